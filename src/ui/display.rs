//! What the terminal or the page can show, and how it is worked.

/// How many colours there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    Basic,
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub depth: Depth,
    /// It cannot show block characters.
    pub ascii: bool,
    pub graphics: Graphics,
    /// It has real buttons in place of the line of keys, and none of a terminal's settings.
    pub is_a_page: bool,
}

impl Display {
    pub const PAGE: Self =
        Self { depth: Depth::True, ascii: false, graphics: Graphics::Known, is_a_page: true };

    pub const fn of_terminal(depth: Depth, ascii: bool, graphics: Graphics) -> Self {
        Self { depth, ascii, graphics, is_a_page: false }
    }
}

/// How it can show pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// It has said that it has kitty's graphics protocol.
    Known,
    /// It is close at hand, and has not said so.
    Unknown,
    /// Zellij may not carry pictures, and over ssh they cost too much, so it is never asked.
    Relayed,
    /// tmux and screen take the protocol's commands for a title, and show nothing.
    Blocked,
}
