use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

/// The test runs itself again inside a pseudo-terminal, and that copy panics.
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if env::var_os("PANIC_ON_SCREEN").is_some() {
        std::mem::forget(FullScreen::enter().unwrap());
        panic!("the dice fell off");
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    // macOS sets PENDIN on leaving raw mode.
    let modes = || pty.master.get_termios().unwrap().local_flags.bits() & !libc::PENDIN;
    let before = modes();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env("PANIC_ON_SCREEN", "1");
    command.cwd(env::temp_dir());
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
    assert_eq!(child.wait().unwrap().exit_code(), 101);
    let output = String::from_utf8_lossy(&output);
    let order = ["\x1b[?1049h", "\x1b[?1049l", "\x1b[?25h", "the dice fell off"]
        .map(|text| output.find(text).expect(text));
    assert!(order.is_sorted(), "{output:?}");
    assert_eq!(modes(), before);
}
