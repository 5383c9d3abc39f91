//! Signals, as inputs to the loop, so that the terminal is restored and the recording closed
//! however the program is told to stop. Windows has none of these.

use std::io;
use std::sync::mpsc::Sender;

use super::input::Input;

#[cfg(unix)]
pub(super) fn forward(sender: &Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    let mut signals = signal_hook::iterator::Signals::new([
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH,
    ])?;
    let sender = sender.clone();
    std::thread::spawn(move || {
        for signal in &mut signals {
            _ = sender.send(match signal {
                SIGTSTP => Input::Suspend,
                SIGCONT => Input::Continue,
                SIGWINCH => Input::Redraw,
                fatal => Input::Exit(128 + fatal as u8),
            });
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn forward(_: &Sender<Input>) -> io::Result<()> {
    Ok(())
}

/// Stops the process until the shell continues it. As the terminal would, it stops the whole group,
/// since the shell may be waiting for a script that started us.
///
/// A process that leads its session has no shell to do that, and SIGSTOP would strand it. The
/// kernel drops SIGTSTP in just that case, so this sends SIGTSTP with its default action.
#[cfg(unix)]
#[expect(unsafe_code, reason = "signal-hook can only emulate the default action, with SIGSTOP")]
pub(super) fn stop() {
    // SAFETY: all zeros is a valid `sigaction` that means the default action, and each pointer is
    // to a live local or null. Our own handler is put back as it was found.
    unsafe {
        let default: libc::sigaction = std::mem::zeroed();
        let mut ours: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, &default, &mut ours);
        libc::kill(0, libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
    }
}

/// Makes a write past the file size limit fail like one to a full disk, instead of killing us.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
