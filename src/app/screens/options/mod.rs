//! A game's options, stepped with the arrows or typed.

mod rivals;

use self::rivals::Rivals;
use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::options::{OptionKind, OptionSpec, Value};
use crate::rules::setup::Setup;
use crate::rules::words::{inert, sentence};
use crate::tasks::{Output, Task};
use crate::ui::action::{Action, Control, Target};
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::settings_file::option_entries;
use crate::ui::view::{Entry, Field, Form, Prose, Sheet, View, bad, plain, quiet};

/// Enough for eight coins of two digits.
const LONGEST_TYPED: usize = 23;
/// Well past that with spaces, so that a list that is too long is refused instead of cut.
const LONGEST_PASTED: usize = 100;

pub struct OptionsDialog {
    setup: Setup,
    cursor: usize,
    /// Digits and commas that are not applied yet.
    typed: Option<String>,
    rivals: Rivals,
}

fn is_typed(spec: &OptionSpec) -> bool {
    matches!(spec.kind, OptionKind::Number { .. } | OptionKind::Set { .. })
}

impl OptionsDialog {
    pub fn init(game: GameId, shared: &Shared) -> Self {
        let setup = shared.setup(game);
        let rivals = Rivals::of(&setup, shared);
        Self { setup, cursor: 0, typed: None, rivals }
    }

    fn spec(&self) -> Option<&'static OptionSpec> {
        self.setup.info().options.get(self.cursor)
    }

    fn takes_digits(&self) -> bool {
        self.spec().is_some_and(is_typed)
    }

    fn gives_up_a_match(&self, shared: &Shared) -> bool {
        let open = shared.free_play().session().open(self.setup.game());
        open.is_some_and(|open| open.setup != self.setup)
    }

    fn apply_typed(&mut self) -> Result<(), BadInput> {
        if let (Some(spec), Some(typed)) = (self.spec(), &self.typed)
            && !typed.is_empty()
        {
            self.setup.options.set(spec.key, typed)?;
        }
        self.typed = None;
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
        match action {
            Action::Confirm | Action::Options => return self.keep(shared),
            Action::Up | Action::Down => {
                self.cursor = action.step_round(self.cursor, self.setup.info().options.len())
            }
            Action::Click(Target::Row(row)) => self.cursor = row,
            Action::Click(Target::Step(row, by)) => {
                self.cursor = row;
                self.step(by);
            }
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

    fn take(&mut self, text: &str) {
        self.typed = Some(inert(text).chars().take(LONGEST_PASTED).collect());
    }

    fn form(&self) -> Form {
        let mut fields = Vec::new();
        for (spec, value) in self.setup.options.all() {
            let entry = if is_typed(spec) { Entry::SteppedOrTyped } else { Entry::Stepped };
            let field = Field::new(plain(spec.label), plain(value.label()), entry);
            fields.push(field.among(spec.offered().iter().map(Value::label)));
        }
        if let (Some(field), Some(typed)) = (fields.get_mut(self.cursor), &self.typed) {
            field.value = plain(typed);
            field.entry = Entry::BeingTyped;
        }
        Form { fields, cursor: self.cursor }
    }
}

impl Screen for OptionsDialog {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Key(Key::Char(character @ ('0'..='9' | ','))) if self.takes_digits() => {
                let typed = self.typed.get_or_insert_default();
                if typed.len() < LONGEST_TYPED {
                    typed.push(character);
                }
            }
            ScreenEvent::Key(Key::Backspace | Key::Delete) => {
                _ = self.typed.as_mut().map(String::pop)
            }
            ScreenEvent::Paste(text) if self.takes_digits() => self.take(text.trim()),
            ScreenEvent::Edit(row, text) => {
                // What was typed in another field is applied, unless it is refused.
                if row != self.cursor {
                    _ = self.apply_typed();
                    self.cursor = row;
                }
                self.take(&text);
            }
            ScreenEvent::Action(
                action @ (Action::Left
                | Action::Right
                | Action::Throw
                | Action::Up
                | Action::Down
                | Action::Click(Target::Row(_) | Target::Step(..))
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

    fn view(&self, shared: &Shared) -> View {
        let about = match self.spec() {
            _ if self.gives_up_a_match(shared) => {
                bad("Playing with these options gives up the match in play.")
            }
            Some(spec) if is_typed(spec) => quiet(sentence(spec.allowed())),
            Some(_) => {
                plain(self.setup.options.contender().map_or("", |contender| contender.habit))
            }
            None => quiet("This game has no options."),
        };
        let mut sheet = Sheet::titled(self.setup.info().name).with(self.form());
        sheet.rows.extend(self.rivals.panel(&self.setup).map(|panel| vec![panel]));
        // It keeps its lines while it is blank, so that the dialog keeps its size.
        View::Dialog(sheet.with_foot(Prose::remark(vec![about, plain(" ")])))
    }

    fn keys(&self, _: &Shared) -> Keys {
        let info = self.setup.info();
        let controls = vec![
            Control::new(Action::Confirm, "done"),
            Control::across("change"),
            Control::up_down("choose").when(info.options.len() > 1),
            Control::digits(0, 9, "type").when(self.takes_digits()),
        ];
        Keys { title: info.name, help: info.rules, scope: Scope::Everywhere, controls }
    }

    fn floats(&self) -> bool {
        true
    }
}
