//! The built program, through pipes and a real pseudo-terminal.

#[cfg(unix)]
mod bots;
mod class;
mod coach;
mod commands;
mod days;
mod friends;
mod frozen;
#[cfg(unix)]
mod keyboard;
mod layers;
mod modes;
mod plain;
mod readers;
mod released;
mod sim;
#[cfg(unix)]
mod terminal;

mod support {
    pub mod home;
    #[cfg(unix)]
    pub mod pty;
}
