//! Home: the modes and games to play, what there is to chase, and a preview of each.

mod items;
mod tiles;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use self::items::{Item, Listing, Tool};
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::GAMES;
use crate::play::controller::Command;
use crate::play::modes;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::tasks::{Job, Opening, Page};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::motion::THROW;
use crate::ui::surface::Surface;

const ABOUT: &str = "An arcade of coin and dice games. Every game knows its exact odds, so after a match it can tell you what was luck and what was skill.\n\
    Every session is recorded from its seed, and can be watched again or carried on later.";

pub struct Home {
    listings: Vec<Listing>,
    /// An item and not a row, because Continue arrives late and must not shift it.
    cursor: Item,
    /// Until the player does something, the cursor may go to Continue by itself.
    touched: bool,
    /// The game whose table free play was last seen at.
    visited: Option<GameId>,
    /// What is left of the preview's throw.
    preview: Duration,
}

impl Home {
    pub fn init(shared: &Shared) -> Self {
        Self {
            listings: items::list(shared),
            cursor: Item::Game(0),
            touched: false,
            visited: None,
            preview: shared.settings.motion.animate(THROW),
        }
    }

    fn row(&self) -> usize {
        self.listings.iter().position(|listing| listing.item == self.cursor).unwrap_or(0)
    }

    fn refresh(&mut self, shared: &Shared) {
        self.listings = items::list(shared);
        let table = shared.free_play().table().map(|played| played.setup.game());
        if std::mem::replace(&mut self.visited, table) != table {
            self.cursor = Item::Game(
                GAMES.iter().position(|entry| Some(entry.rules.info.id) == table).unwrap_or(0),
            );
        } else if !self.touched
            && table.is_none()
            && items::to_continue(shared).is_some_and(|digest| digest.is_unfinished())
        {
            self.cursor = Item::Continue;
        }
        self.cursor = self.listings[self.row()].item;
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        Some(match (action, self.cursor) {
            (Action::Confirm | Action::Throw, item) => self.enter(item, shared),
            (Action::Digit(digit @ 1..), _) if usize::from(digit) <= GAMES.len() => {
                self.enter(Item::Game(usize::from(digit) - 1), shared)
            }
            (Action::Mode(mode), _) => self.enter(Item::Mode(mode), shared),
            (Action::Playbook, _) => self.enter(Item::Playbook, shared),
            (Action::Click(Target::Row(row)), _) => {
                self.enter(self.listings.get(row)?.item, shared)
            }
            (Action::Options | Action::Right, Item::Game(index)) => {
                vec![Effect::Open(Route::Options(GAMES[index].rules.info.id))]
            }
            (Action::First, _) => self.select(0, shared),
            (Action::Last, _) => self.select(self.listings.len() - 1, shared),
            (Action::Up | Action::Down, _) | (Action::Left | Action::Right, Item::Tool(_)) => {
                self.select(action.step_round(self.row(), self.listings.len()), shared)
            }
            _ => return None,
        })
    }

    fn select(&mut self, row: usize, shared: &Shared) -> Vec<Effect> {
        self.cursor = self.listings[row].item;
        self.preview = shared.settings.motion.animate(THROW);
        Vec::new()
    }

    fn enter(&mut self, item: Item, shared: &Shared) -> Vec<Effect> {
        self.cursor = item;
        vec![match item {
            Item::Game(index) => return sit(GAMES[index].rules.info.id, shared),
            Item::Continue => {
                match (shared.free_play().session().current(), items::to_continue(shared)) {
                    (Some(open), _) if open.verdict().is_none() => {
                        return sit(open.setup.game(), shared);
                    }
                    (_, Some(digest)) => shared.resume(&digest.file),
                    (_, None) => Effect::Open(Route::Session(ModeId::FREE)),
                }
            }
            Item::Mode(mode) => {
                let request = Request::new(mode);
                let live = shared.live(&request);
                let request = Request { seed: shared.free_play().chosen_seed(), ..request };
                live.map_or(Effect::Start(Job::Open(request)), Effect::Open)
            }
            Item::Playbook => Effect::Open(Route::Page(Page::Playbook)),
            Item::Tool(Tool::Lab) => Effect::Open(Route::Page(Page::Lab)),
            Item::Tool(Tool::History) => Effect::Open(Route::Page(Page::History)),
            Item::Tool(Tool::Statistics) => Effect::Open(Route::Page(Page::Stats)),
            Item::Tool(Tool::Seed) => Effect::Open(Route::Seed(String::new())),
            Item::Tool(Tool::Settings) => Effect::Open(Route::Page(Page::Settings)),
        }]
    }
}

/// Goes to a game's table, after offering any match of it that an earlier session left open.
fn sit(game: GameId, shared: &Shared) -> Vec<Effect> {
    let sit = vec![
        Effect::Play(ModeId::FREE, Command::Sit(shared.setup(game))),
        Effect::Open(Route::Session(ModeId::FREE)),
    ];
    let Some((digest, open)) = items::left_open(game, shared) else { return sit };
    let question =
        format!("You left a match of {} unfinished. Carry on with it?", open.info().name);
    let resume = vec![Effect::Start(Job::Resume(digest.file.clone(), Some(open)))];
    vec![Effect::Open(Route::Question(
        question,
        [("Carry on".into(), resume), ("Start a new match".into(), sit)],
    ))]
}

impl Screen for Home {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(action) => return self.act(action, shared),
            ScreenEvent::Paste(text) => {
                let link =
                    Opening::find(&text).map(|it| it.map_or_else(Effect::notify, Effect::Go));
                return Some(vec![link.unwrap_or(Effect::Open(Route::Seed(text)))]);
            }
            ScreenEvent::Changed => self.refresh(shared),
            ScreenEvent::Interrupt => {
                self.touched = true;
                self.preview = Duration::ZERO;
            }
            ScreenEvent::Tick(elapsed) => {
                self.preview = self.preview.saturating_sub(shared.settings.motion.hasten(elapsed))
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let time = 1.0 - self.preview.div_duration_f32(THROW);
        view::view(&self.listings, self.row(), time, shared, surface, area);
    }

    fn keys(&self, _: &Shared) -> Keys {
        let is_game = matches!(self.cursor, Item::Game(_));
        let enter =
            if matches!(self.cursor, Item::Playbook | Item::Tool(_)) { "open" } else { "play" };
        let mut controls = vec![
            Control::new(Action::Confirm, enter),
            Control::up_down("choose"),
            Control::new(Action::Options, "options").when(is_game),
            Control::digits(1, GAMES.len().min(9) as u8, "game"),
        ];
        // The list shows these keys itself.
        let keyed = modes::listed().filter(|mode| mode.key.is_some());
        controls
            .extend(keyed.map(|mode| Control::new(Action::Mode(mode.id), mode.name).when(false)));
        controls.push(Control::new(Action::Playbook, "Playbook").when(false));
        let (title, help) = match self.cursor {
            Item::Game(index) => (GAMES[index].rules.info.name, GAMES[index].rules.info.rules),
            Item::Mode(mode) => (modes::info(mode).name, modes::info(mode).rules),
            Item::Continue | Item::Playbook | Item::Tool(_) => ("Tossup", ABOUT),
        };
        Keys { title, help, scope: Scope::Home, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.preview.is_zero())
    }
}
