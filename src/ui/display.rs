//! What the terminal can show.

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
}

/// Whether it has kitty's graphics protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// It has, and is close at hand.
    Known,
    Unknown,
    /// tmux and screen take the protocol's commands for a title, and show nothing.
    Blocked,
}
