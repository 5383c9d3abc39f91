//! The built program, through pipes and a real pseudo-terminal.

mod commands;
mod frozen;
#[cfg(unix)]
mod keyboard;
mod layers;
mod plain;
mod released;
mod sim;
#[cfg(unix)]
mod terminal;

mod support {
    pub mod home;
    #[cfg(unix)]
    pub mod pty;
}
