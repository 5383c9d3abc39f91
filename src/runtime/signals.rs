//! Signals, as inputs to the loop, so that the terminal is restored and the recording closed
//! however the program is told to stop. Windows has none of these.

use std::io;
use std::sync::mpsc::Sender;

use super::input::Input;

/// The exit status for a lost terminal: 128 and SIGHUP's number.
pub const HANG_UP: u8 = 129;

#[cfg(unix)]
pub(super) fn forward(sender: &Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    super::input::spawn(sender, move |sender| {
        for signal in &mut signals {
            _ = sender.send(match signal {
                SIGTSTP => Input::Suspend,
                SIGCONT => Input::Continue,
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

/// Stops the process until the shell continues it.
#[cfg(unix)]
pub(super) fn stop() {
    _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
}

/// Makes a write past the file size limit fail like one to a full disk, instead of killing us.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
