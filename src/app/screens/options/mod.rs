//! A game's options, stepped with the arrows or typed.

mod rivals;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Row;

use self::rivals::Rivals;
use crate::app::effect::Effect;
use crate::app::header::dialog;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::options::{OptionKind, OptionSpec};
use crate::rules::setup::Setup;
use crate::rules::words::{inert, sentence};
use crate::tasks::{Output, Task};
use crate::ui::action::{Action, Control, Target};
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::rows::{Rows, pitch};
use crate::ui::settings_file::option_entries;
use crate::ui::surface::Surface;
use crate::ui::widgets::wrapped;

/// Enough for eight coins of two digits.
const LONGEST_TYPED: usize = 23;
/// Well past that with spaces, so that a list that is too long is refused instead of cut.
const LONGEST_PASTED: usize = 100;

pub struct OptionsDialog {
    setup: Setup,
    cursor: usize,
    /// Digits and commas that are not applied yet.
    typed: String,
    /// A touch screen is showing its keyboard.
    has_a_field: bool,
    rivals: Rivals,
}

impl OptionsDialog {
    pub fn init(game: GameId, shared: &Shared) -> Self {
        let setup = shared.setup(game);
        let rivals = Rivals::of(&setup, shared);
        Self { setup, cursor: 0, typed: String::new(), has_a_field: false, rivals }
    }

    fn spec(&self) -> Option<&'static OptionSpec> {
        self.setup.info().options.get(self.cursor)
    }

    fn takes_digits(&self) -> bool {
        let kind = self.spec().map(|spec| &spec.kind);
        matches!(kind, Some(OptionKind::Number { .. } | OptionKind::Set { .. }))
    }

    fn gives_up_a_match(&self, shared: &Shared) -> bool {
        let open = shared.free_play().session().open(self.setup.game());
        open.is_some_and(|open| open.setup != self.setup)
    }

    fn apply_typed(&mut self) -> Result<(), BadInput> {
        if let Some(spec) = self.spec().filter(|_| !self.typed.is_empty()) {
            self.setup.options.set(spec.key, &self.typed)?;
            self.typed.clear();
        }
        Ok(())
    }

    /// Keeps the options for now, and for the next launch.
    fn keep(&self, shared: &Shared) -> Vec<Effect> {
        if self.setup == shared.setup(self.setup.game()) {
            return vec![Effect::Close];
        }
        let save = Task::Save(option_entries(&self.setup));
        vec![Effect::Close, Effect::Choose(self.setup.clone()), Effect::Do(save)]
    }

    /// Takes an action once whatever was typed has been applied, unless that is refused.
    fn after_typed(&mut self, action: Action, shared: &Shared) -> Vec<Effect> {
        if let Err(refusal) = self.apply_typed() {
            return vec![Effect::notify(refusal)];
        }
        self.has_a_field = false;
        match action {
            Action::Confirm | Action::Options => return self.keep(shared),
            Action::Up | Action::Down => {
                self.cursor = action.step_round(self.cursor, self.setup.info().options.len())
            }
            Action::Click(Target::Row(row)) => self.cursor = row,
            Action::Left => self.step(-1),
            _ => self.step(1),
        }
        Vec::from_iter(self.rivals.follow(&self.setup, shared))
    }

    fn step(&mut self, by: i16) {
        if let Some(spec) = self.spec() {
            self.setup.options.step(spec, by);
        }
    }

    /// Going back never loses anything: it keeps the changes, unless they would cost a match.
    fn go_back(&mut self, shared: &Shared) -> Vec<Effect> {
        let refusal = self.apply_typed().err().map(Effect::notify);
        if self.gives_up_a_match(shared) {
            let why = "the options are unchanged, to keep the match in play";
            return vec![Effect::Close, Effect::notify(why)];
        }
        self.keep(shared).into_iter().chain(refusal).collect()
    }

    fn view_options(&self, surface: &mut Surface, area: Rect) {
        let options = self.setup.options.all();
        let row = |index: usize| {
            let (spec, value) = &options[index];
            let shown = match index == self.cursor {
                true if !self.typed.is_empty() => format!("{}_  ", self.typed),
                true => format!("‹ {} ›", value.label()),
                false => format!("{}  ", value.label()),
            };
            Row::new([Line::from(format!(" {}", spec.label)), Line::from(shown).right_aligned()])
        };
        let widths = [Constraint::Length(15), Constraint::Fill(1)];
        let chosen = Rows::new(options.len(), self.cursor).view(row, widths, surface, area);
        let columns = Layout::horizontal([widths[0], widths[1], Constraint::Length(4)]);
        let [_, less, more] = chosen.layout(&columns);
        surface.on_click(less, Action::Left);
        surface.on_click(more, Action::Right);
    }
}

impl Screen for OptionsDialog {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Key(Key::Char(character @ ('0'..='9' | ','))) if self.takes_digits() => {
                self.typed.extend((self.typed.len() < LONGEST_TYPED).then_some(character))
            }
            ScreenEvent::Key(Key::Backspace | Key::Delete) => _ = self.typed.pop(),
            ScreenEvent::Action(Action::Erase) => self.has_a_field = self.takes_digits(),
            ScreenEvent::Paste(text) if self.takes_digits() => {
                self.typed = inert(text.trim()).chars().take(LONGEST_PASTED).collect()
            }
            ScreenEvent::Action(
                action @ (Action::Left
                | Action::Right
                | Action::Throw
                | Action::Up
                | Action::Down
                | Action::Click(Target::Row(_))
                | Action::Confirm
                | Action::Options),
            ) => return Some(self.after_typed(action, shared)),
            ScreenEvent::Action(Action::Click(Target::Piece(index))) => {
                self.setup = self.rivals.setup(index).clone()
            }
            ScreenEvent::Action(Action::Back) => return Some(self.go_back(shared)),
            ScreenEvent::Done(Output::Rival(beaten)) => self.rivals.rated(beaten),
            ScreenEvent::Changed => {}
            _ => return None,
        }
        Some(Vec::from_iter(self.rivals.follow(&self.setup, shared)))
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let options = pitch(surface) * self.setup.info().options.len() as u16;
        let rivals_height = Some(self.rivals.height(area.width - 4))
            .filter(|height| options + height + 6 <= area.height)
            .unwrap_or(0);
        let width =
            if rivals_height > 0 && area.width >= Rivals::WIDTH + 4 { Rivals::WIDTH } else { 40 };
        let height = options + 3 + rivals_height + u16::from(rivals_height > 0);
        let inside = dialog(self.setup.info().name, width, height, surface, area);
        let rows = [
            Constraint::Length(options),
            Constraint::Fill(1),
            Constraint::Length(rivals_height),
            Constraint::Length(2),
        ];
        let [table, _, rivals, foot] = inside.layout(&Layout::vertical(rows));
        self.view_options(surface, table);
        surface.overlay.typing = self.has_a_field;
        if rivals_height > 0 {
            self.rivals.view(&self.setup, surface, Rect { y: rivals.y - 1, ..rivals });
        }
        let about = match self.spec() {
            _ if self.gives_up_a_match(shared) => {
                Line::styled("Playing with these options gives up the match in play.", palette.bad)
            }
            Some(spec) if self.takes_digits() => {
                Line::styled(sentence(spec.allowed()), palette.dim)
            }
            Some(_) => {
                Line::styled(self.rivals.describe(&self.setup, rivals_height == 0), palette.text)
            }
            None => Line::styled("This game has no options.", palette.dim),
        };
        surface.render(wrapped(about).centered(), foot);
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let info = self.setup.info();
        let typing = match shared.display.touch {
            true => Control::new(Action::Erase, "type"),
            false => Control::digits(0, 9, "type"),
        };
        let controls = vec![
            Control::new(Action::Confirm, "done"),
            Control::across("change"),
            Control::up_down("choose").when(info.options.len() > 1),
            typing.when(self.takes_digits()),
        ];
        Keys { title: info.name, help: info.rules, scope: Scope::Everywhere, controls }
    }

    fn floats(&self) -> bool {
        true
    }
}
