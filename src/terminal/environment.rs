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
        } else if term.contains("256") || program == "Apple_Terminal" || term == "xterm" {
            // Docker says plain `xterm` for any terminal.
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
mod tests;
