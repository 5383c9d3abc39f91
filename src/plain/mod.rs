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
use self::menu::Greeting;
use crate::tasks::Launch;

impl Conversation {
    pub fn new(launch: Launch) -> Self {
        // Read out in full, the menu would bury a warning.
        let greeting = if launch.warnings.is_empty() { Greeting::Menu } else { Greeting::Brief };
        Self::greeting_with(greeting, launch)
    }

    /// For a host that goes on when one is over, and has that one's last words still on show.
    pub fn after_another(launch: Launch) -> Self {
        Self::greeting_with(Greeting::Brief, launch)
    }

    fn greeting_with(greeting: Greeting, launch: Launch) -> Self {
        Self::of(async move |console| {
            let Launch { free_play, opening, output, settings, saving, warnings } = launch;
            warnings.into_iter().for_each(|warning| console.aside("warning", warning));
            let face = Face::new(console, settings, saving);
            menu::open(face, free_play, opening, output, greeting).await
        })
    }
}
