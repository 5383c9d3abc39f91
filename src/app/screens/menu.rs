//! The title menu, with a preview of whatever is under the cursor.

use std::f32::consts::TAU;
use std::time::Duration;

use ratatui::layout::Alignment;

use super::history::History;
use super::lab::Lab;
use super::options::OptionsDialog;
use super::prompt::Prompt;
use super::settings::SettingsPage;
use super::statistics::StatisticsPage;
use super::table::Table;
use crate::app::context::Context;
use crate::app::message::{Answer, Effect, Slot};
use crate::app::page::{Nav, Page};
use crate::engine::daily;
use crate::engine::words::joined;
use crate::games::{self, CATALOG};
use crate::store::archive::Stored;
use crate::ui::emblem::{self, Token};
use crate::ui::font;
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::motion::ease_out;
use crate::ui::stage::{Stage, wrap};
use crate::ui::theme::Material::{Copper, Gold, Silver, Theirs, Wood, Yours};

const PREVIEW: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Continue,
    /// By its place in the catalog.
    Game(usize),
    Daily,
    Lab,
    History,
    Statistics,
    Seed,
    Settings,
}

pub struct Menu {
    /// An item and not a row, because Continue arrives late and must not shift it.
    cursor: Item,
    asked: bool,
    last: Option<Stored>,
    /// What is left of the preview's throw.
    preview: Duration,
}

impl Default for Menu {
    fn default() -> Self {
        Self { cursor: Item::Game(0), asked: false, last: None, preview: Duration::ZERO }
    }
}

impl Menu {
    fn items(&self, context: &Context) -> Vec<Item> {
        let resumable = self.last.is_some() || !context.arcade.session.events().is_empty();
        let games = (0..CATALOG.len()).map(Item::Game);
        let others =
            [Item::Daily, Item::Lab, Item::History, Item::Statistics, Item::Seed, Item::Settings];
        resumable.then_some(Item::Continue).into_iter().chain(games).chain(others).collect()
    }

    fn row(&self, items: &[Item]) -> usize {
        items.iter().position(|&item| item == self.cursor).unwrap_or(0)
    }

    /// An item's name, what to say about it, and the pieces that stand for it.
    fn describe(&self, item: Item, context: &Context) -> (&'static str, String, &'static [Token]) {
        use Token::{Coin, Die};
        let (name, about, emblem): (_, &str, &[Token]) = match item {
            Item::Game(index) => (
                CATALOG[index].rules.info.name,
                CATALOG[index].rules.info.tagline,
                CATALOG[index].emblem,
            ),
            Item::Continue => {
                let (about, game) = match (context.arcade.session.current(), &self.last) {
                    (Some(played), _) => (
                        format!("Back to {}.", played.setup.info().name),
                        Some(played.setup.info()),
                    ),
                    (None, Some(Stored { digest, date, .. })) => (
                        format!(
                            "Carry on from {date}: {}, {}.",
                            digest.game_names(),
                            digest.result()
                        ),
                        digest.games.last().copied(),
                    ),
                    (None, None) => (String::new(), None),
                };
                return (
                    "Continue",
                    about,
                    game.map_or(&[Coin(Gold, "?")], |info| games::entry(info.id).emblem),
                );
            }
            Item::Daily => (
                "Daily run",
                "Five games in five minutes, with the same dice for everyone today.",
                &[
                    Coin(Gold, "1"),
                    Die(Yours, 2),
                    Coin(Silver, "3"),
                    Die(Theirs, 4),
                    Coin(Copper, "5"),
                ],
            ),
            Item::Lab => (
                "Lab",
                "Watch a strategy play thousands of matches, and the average close in on the exact figure.",
                &[Die(Yours, 1), Die(Yours, 3), Die(Yours, 6)],
            ),
            Item::History => (
                "History",
                "Every past session. Watch it again, carry on with it, or play its seed afresh.",
                &[Die(Wood, 2), Coin(Copper, "H"), Die(Wood, 5)],
            ),
            Item::Statistics => (
                "Statistics",
                "Your record in every game, your skill over time, and whether the dice are fair.",
                &[Coin(Silver, "2"), Coin(Gold, "1"), Coin(Copper, "3")],
            ),
            Item::Seed => (
                "Choose a seed",
                "Type or paste a seed to meet the same dice as a friend. It counts as practice.",
                &[Coin(Gold, "?"), Coin(Silver, "?")],
            ),
            Item::Settings => (
                "Settings",
                "Theme, colours, motion, mouse and keys.",
                &[Die(Yours, 4), Coin(Gold, "H"), Die(Theirs, 2)],
            ),
        };
        (name, about.into(), emblem)
    }

    fn enter(&self, context: &mut Context) -> Nav {
        let daily_under_way = context
            .daily
            .as_ref()
            .is_some_and(|run| daily::is_under_way(&games::daily_course(), &run.session));
        let effect = match (self.cursor, &self.last) {
            (Item::Continue, Some(last)) if context.arcade.session.events().is_empty() => {
                return super::history::resume(&last.path, context);
            }
            (Item::Continue, _) => return Nav::Home(Table::carry_on(Slot::Arcade, context)),
            (Item::Game(index), _) => {
                return Nav::Push(
                    Table::open(Slot::Arcade, context.setup(CATALOG[index].rules.info.id), context)
                        .into(),
                );
            }
            (Item::Daily, _) if daily_under_way => {
                return Nav::Home(Table::carry_on(Slot::Daily, context));
            }
            (Item::Daily, _) => Effect::OpenDaily,
            (Item::Lab, _) => return Nav::Push(Lab::default().into()),
            (Item::History, _) => return Nav::Push(History::open(context).into()),
            (Item::Statistics, _) => return Nav::Push(StatisticsPage::open(context).into()),
            (Item::Seed, _) => return Nav::Push(Prompt::seed("").into()),
            (Item::Settings, _) => return Nav::Push(SettingsPage::default().into()),
        };
        context.effects.push(effect);
        Nav::Stay
    }

    fn draw_list(&self, context: &Context, stage: &mut Stage) {
        let items = self.items(context);
        let spacing = if stage.height >= 2 * items.len() as i32 { 2 } else { 1 };
        let mut stage = stage.centred(stage.width, spacing * (items.len() as i32 - 1) + 1);
        stage.list(items.len(), self.row(&items), spacing, |row, index| {
            let item = items[index];
            let role = match item {
                Item::Continue => Role::Good,
                Item::Game(_) => Role::Strong,
                _ => Role::Text,
            };
            row.put(4, 0, role, self.describe(item, context).0);
            if let Item::Game(index) = item {
                row.put(1, 0, Role::Dim, index + 1);
                let setup = context.setup(CATALOG[index].rules.info.id);
                if context.arcade.session.open_with(&setup).is_some() {
                    row.put_right(row.width - 1, 0, Role::Dim, "in play");
                }
            }
        });
    }

    fn draw_preview(&self, context: &Context, time: f32, stage: &mut Stage) {
        let (_, about, tokens) = self.describe(self.cursor, context);
        stage.fill(stage.look.felt());
        stage.clickable(Action::Confirm);
        let words = (stage.height / 4).max(5);
        emblem::draw(&mut stage.rows(0, stage.height - words), tokens, time);
        let mut text = stage.rows(stage.height - words, words);
        let mut text = text.padded(2);
        let rows = text.paragraph(words / 4 - 1, Alignment::Center, Role::Strong, &about);
        if let Item::Game(index) = self.cursor {
            let setup = context.setup(CATALOG[index].rules.info.id);
            let options = joined(
                setup.options.all().iter().map(|(spec, value)| format!("{} {value}", spec.key)),
                " · ",
            );
            let mut line = text.rows(words / 4 + rows.max(2), 2);
            line.clickable(Action::Options);
            line.paragraph(0, Alignment::Center, Role::Dim, &options);
        }
    }
}

impl Page for Menu {
    fn about(&self) -> (&'static str, &'static str) {
        match self.cursor {
            Item::Game(index) => (CATALOG[index].rules.info.name, CATALOG[index].rules.info.rules),
            _ => (
                "Tossup",
                "An arcade of coin and dice games. Every game knows its exact odds, so after a match it can tell you what was luck and what was skill.\nEvery session is recorded from its seed, and can be watched again or carried on later.",
            ),
        }
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let game = matches!(self.cursor, Item::Game(_));
        vec![
            Control::new(Action::Confirm, if game { "play" } else { "open" }),
            Control::up_down("choose"),
            Control::new(Action::Options, "options").when(game),
            Control::digits(1, CATALOG.len().min(9) as u8, "game"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        let items = self.items(context);
        self.cursor = match (action, self.cursor) {
            (Action::Confirm | Action::Throw, _) => return self.enter(context),
            (Action::Options | Action::Right, Item::Game(index)) => {
                return Nav::Push(OptionsDialog::new(CATALOG[index].rules.info.id).into());
            }
            (Action::Digit(digit @ 1..), _) if usize::from(digit) <= CATALOG.len() => {
                self.cursor = Item::Game(usize::from(digit) - 1);
                return self.enter(context);
            }
            (Action::Pick(row), _) if row < items.len() => {
                self.cursor = items[row];
                return self.enter(context);
            }
            (Action::Up | Action::Down, _) => items[action.step(self.row(&items), items.len())],
            (Action::First, _) => items[0],
            (Action::Last, _) => items[items.len() - 1],
            _ => return Nav::Unknown,
        };
        self.preview = context.settings.motion().animate(PREVIEW);
        Nav::Stay
    }

    fn pasted(&mut self, text: &str) -> Nav {
        Nav::Push(Prompt::seed(text).into())
    }

    fn skip(&mut self, _: &mut Context) -> bool {
        !std::mem::take(&mut self.preview).is_zero()
    }

    fn is_moving(&self, _: &Context) -> bool {
        !self.preview.is_zero()
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        self.preview = self.preview.saturating_sub(context.settings.motion().hasten(elapsed));
    }

    fn sync(&mut self, context: &mut Context) {
        let visited = context.visited.take();
        self.cursor = CATALOG
            .iter()
            .position(|entry| Some(entry.rules.info.id) == visited)
            .map_or(self.cursor, Item::Game);
        if !std::mem::replace(&mut self.asked, true) {
            context.effects.push(Effect::FindLast);
        }
    }

    fn receive(&mut self, answer: Answer) -> Option<Answer> {
        let Answer::Last(last) = answer else { return Some(answer) };
        self.last = Some(last);
        None
    }

    fn draw(&self, context: &Context, stage: &mut Stage) {
        if stage.is_cramped() {
            let about = self.describe(self.cursor, context).1;
            let rows = (wrap(&about, stage.width - 2).len() as i32).max(3);
            self.draw_list(context, &mut stage.rows(0, stage.height - rows).padded(1));
            let mut felt = stage.rows(stage.height - rows, rows);
            felt.fill(felt.look.felt());
            felt.padded(1).paragraph(0, Alignment::Center, Role::Text, &about);
            return;
        }
        let time = 1.0 - self.preview.div_duration_f32(PREVIEW);
        let scale = (stage.height / 19).min(stage.width / font::LOGO_WIDTH).max(1);
        let logo = scale * font::LOGO_HEIGHT / 2 + scale;
        font::logo(&mut stage.rows(0, logo - 1), TAU * ease_out(time));
        let (side, mut below) =
            ((stage.width / 5).clamp(28, 40), stage.rows(logo, stage.height - logo));
        self.draw_list(context, &mut below.columns(0, side).panel("Games").padded(1));
        self.draw_preview(
            context,
            time,
            &mut below.columns(side, below.width).panel(self.describe(self.cursor, context).0),
        );
    }
}
