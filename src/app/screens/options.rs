//! A game's options, stepped with the arrows or typed.

use ratatui::layout::Alignment;

use crate::app::context::Context;
use crate::app::page::{Nav, Page};
use crate::engine::game::{GameId, Info};
use crate::engine::options::Kind;
use crate::engine::words::capital;
use crate::games;
use crate::ui::key::{Action, Control, Key};
use crate::ui::look::Role;
use crate::ui::stage::Stage;

const LONGEST_TYPED: usize = 23;

pub struct OptionsDialog {
    info: &'static Info,
    cursor: usize,
    /// Digits and commas that are not applied yet.
    typed: String,
}

impl OptionsDialog {
    pub fn new(game: GameId) -> Self {
        Self { info: games::entry(game).rules.info, cursor: 0, typed: String::new() }
    }

    fn takes_digits(&self) -> bool {
        self.info.options.get(self.cursor).is_some_and(|spec| !matches!(spec.kind, Kind::Choice(_)))
    }
}

impl Page for OptionsDialog {
    fn about(&self) -> (&'static str, &'static str) {
        (self.info.name, self.info.rules)
    }

    fn floats(&self) -> bool {
        true
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![
            Control::across("change"),
            Control::new(Action::Confirm, "done"),
            Control::up_down("choose").when(self.info.options.len() > 1),
            Control::digits(0, 9, "type").when(self.takes_digits()),
        ]
    }

    fn typed(&mut self, key: Key, _: &mut Context) -> Option<Nav> {
        match key {
            Key::Char(c @ ('0'..='9' | ',')) if self.takes_digits() => {
                self.typed.extend((self.typed.len() < LONGEST_TYPED).then_some(c))
            }
            Key::Backspace => _ = self.typed.pop(),
            _ => return None,
        }
        Some(Nav::Stay)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        let (mut setup, specs) = (context.setup(self.info.id), self.info.options);
        // Going back never loses anything: it keeps the changes, unless they would cost a match.
        if action == Action::Back
            && let Some(open) = context.arcade.session.displaced_by(&setup)
        {
            context.choose(open.setup.clone());
            context.tell("the options are unchanged, to keep the match in play");
        }
        let Some(spec) = specs
            .get(self.cursor)
            .filter(|_| !matches!(action, Action::Back | Action::Quit | Action::Help))
        else {
            return Nav::Unknown;
        };
        if !self.typed.is_empty() {
            if let Err(why) = setup.options.set(spec.key, &self.typed) {
                context.tell(why);
                return Nav::Stay;
            }
            self.typed.clear();
        }
        let mut nav = Nav::Stay;
        match action {
            Action::Left | Action::Right => setup.options.step(spec, action.direction()),
            Action::Throw => setup.options.step(spec, 1),
            Action::Up | Action::Down => self.cursor = action.step(self.cursor, specs.len()),
            Action::Pick(row) => self.cursor = row.min(specs.len() - 1),
            Action::Confirm | Action::Options => nav = Nav::Back,
            _ => nav = Nav::Unknown,
        }
        context.choose(setup);
        nav
    }

    fn draw(&self, context: &Context, stage: &mut Stage) {
        let (setup, count) = (context.setup(self.info.id), self.info.options.len());
        let mut dialog = stage.dialog(&format!("{} options", self.info.name), 44, count as i32 + 4);
        dialog.rows(0, count as i32).list(count, self.cursor, 1, |row, index| {
            let (spec, value) = &setup.options.all()[index];
            let shown = if index == self.cursor && !self.typed.is_empty() {
                format!("{}_", self.typed)
            } else {
                value.to_string()
            };
            row.stepper(spec.label, &shown, index == self.cursor);
        });

        let (role, note) = match self.info.options.get(self.cursor) {
            _ if context.arcade.session.displaced_by(&setup).is_some() => (
                Role::Bad,
                format!(
                    "Playing with these gives up the match in play. {} keeps it.",
                    dialog.key(Action::Back)
                ),
            ),
            Some(spec) => (Role::Dim, capital(&spec.allowed()) + "."),
            None => (Role::Dim, "This game has no options.".into()),
        };
        dialog.padded(1).paragraph(count as i32 + 1, Alignment::Left, role, &note);
    }
}
