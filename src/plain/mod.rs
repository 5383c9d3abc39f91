//! Plain mode: the whole arcade in short sentences. It is given a line, and gives back lines and
//! tasks. It reads and writes nothing itself.

mod console;
mod face;
pub mod lists;
mod menu;
mod narrator;
pub mod playbook;
mod playing;
mod prompts;
mod table;

pub use console::{Conversation, Heard, LONGEST_LINE, Pause, Said};

use self::face::Face;
use crate::tasks::Launch;

impl Conversation {
    pub fn new(launch: Launch) -> Self {
        Self::of(async move |console| {
            let Launch { free_play, opening, output, settings, saving, warnings } = launch;
            warnings.into_iter().for_each(|warning| console.aside("warning", warning));
            menu::open(Face::new(console, settings, saving), free_play, opening, output).await
        })
    }
}
