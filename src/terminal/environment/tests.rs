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
