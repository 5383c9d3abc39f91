//! What the terminal can show, as far as its environment says.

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
    /// It is known to have kitty's graphics protocol, and to be close at hand.
    pub pictures: bool,
}

/// Terminals that have true colour, and say so in `TERM` even when ssh drops `COLORTERM`.
const TRUE_COLOUR: [&str; 5] = ["kitty", "ghostty", "alacritty", "foot", "wezterm"];

impl Display {
    /// `claimed` is the depth by the usual conventions, which is corrected here where terminals
    /// are known to mislead. `variable` reads the environment, with "" for one that is not set.
    pub fn detect(claimed: Depth, variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let is_set = |name: &str| !variable(name).is_empty();
        let depth = if is_set("NO_COLOR") || ["vt100", "vt220"].contains(&term.as_str()) {
            Depth::None
        } else if is_set("STY") {
            // GNU screen 4 passes `COLORTERM` through, and then turns true colour into noise.
            claimed.clamp(Depth::Basic, Depth::Indexed)
        } else if is_set("WT_SESSION") || TRUE_COLOUR.iter().any(|name| term.contains(name)) {
            Depth::True
        } else if term == "xterm" {
            // Docker says this for any terminal.
            claimed.max(Depth::Indexed)
        } else {
            claimed.max(Depth::Basic)
        };

        // Containers often set no locale at all, and can still show anything.
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].map(&variable).into_iter().find(|name| !name.is_empty());
        let is_utf8 = |locale: String| locale.to_lowercase().replace('-', "").contains("utf8");
        let ascii = term == "linux" || !locale.is_none_or(is_utf8);

        // Multiplexers do not carry pictures as they are, and over ssh they cost too much.
        let relayed =
            ["TMUX", "STY", "ZELLIJ", "SSH_CONNECTION", "SSH_TTY"].into_iter().any(is_set);
        let pictures = ["xterm-kitty", "xterm-ghostty"].contains(&term.as_str()) && !relayed;
        Self { depth, ascii, pictures }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(claimed: Depth, environment: &str) -> Display {
        Display::detect(claimed, |wanted| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(name, _)| name == wanted).unwrap_or_default().1.into()
        })
    }

    #[test]
    fn misleading_terminals_are_corrected() {
        for (claimed, environment, depth) in [
            (Depth::True, "TERM=screen STY=1.pts", Depth::Indexed),
            (Depth::Basic, "TERM=xterm-kitty", Depth::True),
            (Depth::Basic, "TERM=foot", Depth::True),
            (Depth::Indexed, "TERM=xterm-256color WT_SESSION=1", Depth::True),
            (Depth::Basic, "TERM=xterm", Depth::Indexed),
            (Depth::Basic, "TERM=vt100", Depth::None),
            (Depth::Basic, "TERM=linux", Depth::Basic),
            (Depth::None, "TERM=alacritty NO_COLOR=1", Depth::None),
        ] {
            assert_eq!(detect(claimed, environment).depth, depth, "{environment}");
        }
    }

    #[test]
    fn ascii_is_for_the_console_and_for_a_locale_that_is_not_utf8() {
        let ascii = |environment| detect(Depth::Basic, environment).ascii;
        assert!(
            ascii("TERM=linux LANG=C.UTF-8")
                && ascii("LANG=en_GB.UTF-8 LC_ALL=C")
                && ascii("LANG=de_DE.ISO-8859-1")
        );
        assert!(!ascii("TERM=xterm") && !ascii("LANG=C LC_CTYPE=ja_JP.utf8"));
    }

    #[test]
    fn pictures_are_for_terminals_that_are_close_at_hand() {
        let pictures = |environment| detect(Depth::True, environment).pictures;
        assert!(pictures("TERM=xterm-kitty") && pictures("TERM=xterm-ghostty"));
        assert!(
            !pictures("TERM=xterm-kitty TMUX=/tmp/x")
                && !pictures("TERM=xterm-kitty SSH_TTY=/dev/pts/1")
                && !pictures("TERM=xterm")
        );
    }
}
