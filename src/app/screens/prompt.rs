//! A line to type or paste: a seed for a new session, or a point in a replay.

use ratatui::layout::Alignment;

use crate::app::context::Context;
use crate::app::page::{Nav, Page};
use crate::engine::seed::LONGEST;
use crate::engine::session::{Origin, Session};
use crate::engine::words::inert;
use crate::ui::key::{Action, Control, Key};
use crate::ui::keymap::Scope;
use crate::ui::look::Role;
use crate::ui::stage::Stage;

/// Room for a seed that normalising will shorten, and to show that a longer one is too long.
const ROOM: usize = 4 * LONGEST;

enum Purpose {
    Seed,
    /// From 1 to this.
    Point(usize),
}

pub struct Prompt {
    purpose: Purpose,
    text: String,
}

impl Prompt {
    pub fn seed(text: &str) -> Self {
        let mut prompt = Self { purpose: Purpose::Seed, text: String::new() };
        prompt.pasted(text);
        prompt
    }

    /// Replies with the number as [`Action::Pick`].
    pub fn point(last: usize) -> Self {
        Self { purpose: Purpose::Point(last), text: String::new() }
    }

    fn add(&mut self, text: &str) {
        let room = ROOM - self.text.chars().count();
        self.text.extend(text.chars().take(room));
    }
}

impl Page for Prompt {
    fn about(&self) -> (&'static str, &'static str) {
        match self.purpose {
            Purpose::Seed => {
                ("Choose a seed", "Type or paste any text. It starts a new session, as practice.")
            }
            Purpose::Point(_) => ("Go to", "Type a point on the timeline."),
        }
    }

    fn scope(&self) -> Scope {
        Scope::Typing
    }

    fn floats(&self) -> bool {
        true
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![Control::new(Action::Confirm, "go")]
    }

    fn typed(&mut self, key: Key, context: &mut Context) -> Option<Nav> {
        match key {
            Key::Char(c) => self.add(c.encode_utf8(&mut [0; 4])),
            Key::Backspace => _ = self.text.pop(),
            Key::Enter => return Some(self.act(Action::Confirm, context)),
            Key::Esc => return Some(Nav::Back),
            _ => {}
        }
        Some(Nav::Stay)
    }

    fn pasted(&mut self, text: &str) -> Nav {
        self.add(text.trim());
        Nav::Stay
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        match self.purpose {
            _ if action != Action::Confirm => return Nav::Unknown,
            Purpose::Seed => match self.text.parse() {
                Ok(seed) => {
                    context.begin(Session::new(seed, Origin::Chosen));
                    context.tell("a new session has begun. Choose a game");
                    return Nav::Back;
                }
                Err(why) => context.tell(why),
            },
            Purpose::Point(last) => match self.text.trim().parse() {
                Ok(point) if (1..=last).contains(&point) => return Nav::Reply(Action::Pick(point)),
                _ => context.tell(format!("type a number from 1 to {last}")),
            },
        }
        Nav::Stay
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let (title, about) = self.about();
        let mut dialog = stage.dialog(title, 44, 4);
        let mut field = dialog.rows(0, 1);
        field.fill(field.look.felt());
        let shown: Vec<char> = inert(&self.text).chars().collect();
        let tail = String::from_iter(
            &shown[shown.len().saturating_sub((field.width - 3).max(0) as usize)..],
        );
        let taken = field.put(1, 0, Role::Strong, tail);
        field.put(1 + taken, 0, Role::Accent, "_");
        let range = if let Purpose::Point(last) = self.purpose {
            format!(" It runs from 1 to {last}.")
        } else {
            String::new()
        };
        dialog.paragraph(2, Alignment::Left, Role::Dim, &format!("{about}{range}"));
    }
}
