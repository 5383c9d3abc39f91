//! What the terminal can show, as far as its environment says.

use crate::ui::display::{Depth, Display, Graphics};

/// Terminals that have true colour, and say so in `TERM` even when ssh drops `COLORTERM`.
const TRUE_COLOUR: [&str; 7] =
    ["kitty", "ghostty", "alacritty", "foot", "wezterm", "direct", "truecolor"];

pub fn display() -> Display {
    #[cfg(windows)]
    let is_vt_console = crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    let is_vt_console = false;
    Environment(&|name| std::env::var(name).unwrap_or_default()).display(is_vt_console)
}

/// Reads a variable. One that is empty is as good as unset.
struct Environment<'a>(&'a dyn Fn(&str) -> String);

impl Environment<'_> {
    fn get(&self, name: &str) -> String {
        self.0(name)
    }

    fn has(&self, name: &str) -> bool {
        !self.get(name).is_empty()
    }

    /// A Windows console that takes VT sequences has true colour, whatever its variables say.
    fn display(&self, is_vt_console: bool) -> Display {
        let claimed = if is_vt_console { Depth::True } else { self.claimed_depth() };
        Display::of_terminal(self.depth(claimed), self.is_ascii(), self.graphics())
    }

    /// The supports-color crate would take forcing for a ceiling, and an empty `NO_COLOR` for set.
    fn claimed_depth(&self) -> Depth {
        let term = self.get("TERM");
        let program = self.get("TERM_PROGRAM");
        if ["truecolor", "24bit"].contains(&self.get("COLORTERM").as_str())
            || TRUE_COLOUR.iter().any(|name| term.contains(name))
            || program == "iTerm.app"
            || self.has("WT_SESSION")
        {
            Depth::True
        } else if term.contains("256") || program == "Apple_Terminal" {
            Depth::Indexed
        } else if term == "xterm" {
            // Docker says this for any terminal.
            Depth::Indexed
        } else {
            Depth::Basic
        }
    }

    fn depth(&self, claimed: Depth) -> Depth {
        let floor = match self.get("FORCE_COLOR").parse::<u8>() {
            Ok(3..) => Depth::True,
            Ok(2) => Depth::Indexed,
            _ => Depth::Basic,
        };
        if self.has("NO_COLOR") || ["vt100", "vt220"].contains(&self.get("TERM").as_str()) {
            Depth::None
        } else if self.has("STY") {
            // GNU screen 4 passes `COLORTERM` through, and then turns true colour into noise.
            claimed.max(floor).min(Depth::Indexed)
        } else {
            claimed.max(floor)
        }
    }

    fn is_ascii(&self) -> bool {
        // Containers often set no locale at all, and can still show anything.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find(|name| self.has(name));
        let is_utf8 = |name| self.get(name).to_lowercase().replace('-', "").contains("utf8");
        self.get("TERM") == "linux" || !locale.is_none_or(is_utf8)
    }

    fn graphics(&self) -> Graphics {
        let term = self.get("TERM");
        // Through ssh, only `TERM` tells of a multiplexer.
        let is_multiplexed = term.starts_with("tmux") || term.starts_with("screen");
        if is_multiplexed || self.has("TMUX") || self.has("STY") {
            Graphics::Blocked
        } else if self.has("ZELLIJ") || self.has("SSH_CONNECTION") || self.has("SSH_TTY") {
            Graphics::Relayed
        } else {
            Graphics::Unknown
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(environment: &str, is_vt_console: bool) -> Display {
        let variable = |wanted: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(name, _)| name == wanted).unwrap_or_default().1.into()
        };
        Environment(&variable).display(is_vt_console)
    }

    #[test]
    fn misleading_terminals_are_corrected_and_forcing_sets_a_floor() {
        for (environment, depth) in [
            ("TERM=screen COLORTERM=truecolor STY=1.pts", Depth::Indexed),
            ("TERM=xterm-kitty", Depth::True),
            ("TERM=xterm-256color WT_SESSION=1", Depth::True),
            ("TERM=xterm", Depth::Indexed),
            ("TERM=vt100", Depth::None),
            ("TERM=linux", Depth::Basic),
            ("TERM=alacritty NO_COLOR=1", Depth::None),
            ("COLORTERM=truecolor NO_COLOR=", Depth::True),
            ("COLORTERM=truecolor FORCE_COLOR=1", Depth::True),
            ("TERM=tmux-256color CLICOLOR_FORCE=1", Depth::Indexed),
            ("TERM=linux FORCE_COLOR=2", Depth::Indexed),
            ("TERM=linux FORCE_COLOR=3", Depth::True),
        ] {
            assert_eq!(detect(environment, false).depth, depth, "{environment}");
        }
        assert_eq!(detect("", true).depth, Depth::True);
        assert_eq!(detect("NO_COLOR=1", true).depth, Depth::None);
    }

    #[test]
    fn ascii_is_for_the_console_and_for_a_locale_that_is_not_utf8() {
        let ascii = |environment| detect(environment, false).ascii;
        assert!(ascii("TERM=linux LANG=C.UTF-8") && ascii("LANG=en_GB.UTF-8 LC_ALL=C"));
        assert!(ascii("LANG=de_DE.ISO-8859-1"));
        assert!(!ascii("TERM=xterm") && !ascii("LANG=C LC_CTYPE=ja_JP.utf8"));
    }

    #[test]
    fn pictures_are_for_terminals_that_are_close_at_hand() {
        for (environment, graphics) in [
            ("TERM=xterm-kitty", Graphics::Unknown),
            ("TERM=xterm", Graphics::Unknown),
            ("TERM=xterm-kitty SSH_TTY=/dev/pts/1", Graphics::Relayed),
            ("TERM=xterm-kitty TMUX=/tmp/x", Graphics::Blocked),
            ("TERM=tmux-256color SSH_TTY=/dev/pts/1", Graphics::Blocked),
        ] {
            assert_eq!(detect(environment, false).graphics, graphics, "{environment}");
        }
    }
}
