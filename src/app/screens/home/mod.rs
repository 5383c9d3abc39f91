//! Home: what there is to chase and the games to play, with a preview of each. A row's own
//! variations are listed by this screen too.

mod items;

use std::ops::Range;
use std::time::Duration;

use self::items::{Item, Listing, Section, Tool};
use crate::app::effect::{Effect, Folder, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games;
use crate::play::controller::Command;
use crate::play::modes;
use crate::play::request::{ModeId, Request};
use crate::rules::info::{GameId, Info};
use crate::rules::setup::Setup;
use crate::tasks::Task;
use crate::tasks::{Job, Opening, Page};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::motion::THROW;
use crate::ui::view::{Choice, Menu, Pieces, View, good, plain, strong};

const ABOUT: &str = "An arcade of coin and dice games. Every game knows its exact odds, so after a match it can tell you what was luck and what was skill.\n\
    Every session is recorded from its seed, and can be watched again or carried on later.";

const PLACES: [Folder; 3] = [Folder::Play, Folder::Learn, Folder::You];

pub struct Home {
    /// None at the top.
    folder: Option<Folder>,
    listings: Vec<Listing>,
    /// An item and not a row, because the first row arrives late and must not shift it.
    cursor: Item,
    /// Until the player does something, the cursor may go to that row by itself.
    touched: bool,
    /// The game whose table free play was last seen at.
    visited: Option<GameId>,
    /// What is left of the preview's throw.
    preview: Duration,
}

fn game_at(index: usize) -> Option<&'static Info> {
    games::numbered().nth(index).map(|cabinet| cabinet.rules.info)
}

impl Home {
    pub fn init(folder: Option<Folder>, shared: &Shared) -> Self {
        Self {
            folder,
            listings: items::list(folder, shared),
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
        self.listings = items::list(self.folder, shared);
        let table = shared.free_play().table().map(|played| played.setup.game());
        let is_unfinished = items::to_continue(shared).is_some_and(|digest| digest.is_unfinished());
        let begins_with_the_start =
            self.listings[0].item == Item::Play(Request::new(modes::start::INFO.id));
        if std::mem::replace(&mut self.visited, table) != table {
            let index = games::numbered().position(|entry| Some(entry.rules.info.id) == table);
            self.cursor = Item::Game(index.unwrap_or(0));
        } else if !self.touched && table.is_none() && (is_unfinished || begins_with_the_start) {
            self.cursor = self.listings[0].item.clone();
        }
        self.cursor = self.listings[self.row()].item.clone();
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        let is_in_the_foot = self.cursor.section() == Section::Foot;
        Some(match (action, self.cursor.clone()) {
            (Action::Confirm | Action::Throw, item) => self.enter(item, shared),
            (Action::Digit(digit @ 1..), _) => {
                self.enter(Item::Game(usize::from(digit) - 1), shared)
            }
            (Action::Mode(mode), _) => vec![open(Request::new(mode), shared)],
            (Action::Playbook, _) => self.enter(Item::Playbook, shared),
            (Action::Click(Target::Row(row)), _) => {
                self.enter(self.listings.get(row)?.item.clone(), shared)
            }
            (Action::Options | Action::Right, Item::Game(index)) => {
                vec![Effect::Open(Route::Options(game_at(index)?.id))]
            }
            (Action::Click(Target::Tab(tab)), _) => {
                self.folder = Some(*PLACES.get(tab)?);
                self.refresh(shared);
                Vec::new()
            }
            (Action::First, _) => self.select(0, shared),
            (Action::Last, _) => self.select(self.listings.len() - 1, shared),
            (Action::Left | Action::Right, _) if !is_in_the_foot => return None,
            (Action::Up | Action::Down | Action::Left | Action::Right, _) => {
                self.select(action.step_round(self.row(), self.listings.len()), shared)
            }
            _ => return None,
        })
    }

    fn select(&mut self, row: usize, shared: &Shared) -> Vec<Effect> {
        self.cursor = self.listings[row].item.clone();
        self.preview = shared.settings.motion.animate(THROW);
        Vec::new()
    }

    fn enter(&mut self, item: Item, shared: &Shared) -> Vec<Effect> {
        self.cursor = item.clone();
        vec![match item {
            Item::Game(index) => {
                return game_at(index).map_or(Vec::new(), |info| sit(info.id, shared));
            }
            Item::Continue => {
                match (shared.free_play().session().current(), items::to_continue(shared)) {
                    (Some(open), _) if open.verdict().is_none() => {
                        return sit_at(open.setup.clone());
                    }
                    (_, Some(digest)) => shared.resume(&digest.file),
                    (_, None) => Effect::Open(Route::Session(ModeId::FREE)),
                }
            }
            Item::Play(request) => open(request, shared),
            // A mode's variations are not known until the records have been read.
            Item::Folder(Folder::Of(mode)) if shared.known.records.is_none() => {
                open(Request::new(mode), shared)
            }
            Item::Folder(folder) => Effect::Open(Route::Folder(folder)),
            Item::Calendar(mode) => Effect::Open(Route::Calendar(mode)),
            Item::Playbook => Effect::Open(Route::Page(Page::Playbook)),
            Item::Tool(Tool::Lab) => Effect::Open(Route::Page(Page::Lab)),
            Item::Tool(Tool::Teach) if shared.display.is_a_page => Effect::Do(Task::Teach),
            Item::Tool(Tool::Teach) => Effect::Open(Route::Page(Page::Teach)),
            Item::Tool(Tool::Collection) => Effect::Open(Route::Page(Page::Collection)),
            Item::Tool(Tool::History) => Effect::Open(Route::Page(Page::History)),
            Item::Tool(Tool::Statistics) => Effect::Open(Route::Page(Page::Stats)),
            Item::Tool(Tool::Seed) => Effect::Open(Route::Seed(String::new())),
            Item::Tool(Tool::Settings) => Effect::Open(Route::Page(Page::Settings)),
        }]
    }
}

fn open(request: Request, shared: &Shared) -> Effect {
    match shared.opened(&request) {
        Some(route) => Effect::Open(route),
        None => Effect::Start(Job::Open(request.on_any(shared.free_play().chosen_seed()))),
    }
}

fn sit_at(setup: Setup) -> Vec<Effect> {
    vec![
        Effect::Play(ModeId::FREE, Command::Sit(setup)),
        Effect::Open(Route::Session(ModeId::FREE)),
    ]
}

/// Goes to a game's table, after offering any match of it that an earlier session left open.
fn sit(game: GameId, shared: &Shared) -> Vec<Effect> {
    let sit = sit_at(shared.setup(game));
    let Some((digest, open)) = items::left_open(game, shared) else { return sit };
    let question =
        format!("You left a match of {} unfinished. Carry on with it?", open.info().name);
    let resume = vec![Effect::Start(Job::Resume(digest.file.clone(), Some(open)))];
    vec![Effect::Open(Route::Question(
        question,
        [("Carry on".into(), resume), ("Start a new match".into(), sit)],
    ))]
}

/// `time` is how far the pieces of the row under the cursor are through their throw.
fn choice(listing: &Listing, row: usize, cursor: usize, time: f32, shared: &Shared) -> Choice {
    let title = match listing.item {
        Item::Continue => good(&listing.name),
        _ if listing.item.section() == Section::Foot => plain(&listing.name),
        _ => strong(&listing.name),
    };
    Choice {
        key: listing.key(&shared.settings.keymap).unwrap_or_default(),
        figure: plain(&listing.status.brief),
        text: plain(&listing.about).into(),
        notes: listing.status.detail.lines().map(String::from).collect(),
        glows: match &listing.item {
            Item::Folder(Folder::Of(mode)) | Item::Play(Request { mode, .. }) => {
                games::glows(*mode)
            }
            _ => false,
        },
        medal: Some(listing.medal),
        pieces: Pieces::emblem(&listing.emblem, if row == cursor { time } else { 1.0 }),
        ..Choice::row(row, cursor, title)
    }
}

impl Screen for Home {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(action) => return self.act(action, shared),
            ScreenEvent::Paste(text) => {
                let link =
                    Opening::find(&text).map(|found| found.map_or_else(Effect::notify, Effect::Go));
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

    fn view(&self, shared: &Shared) -> View {
        let time = 1.0 - self.preview.div_duration_f32(THROW);
        let cursor = self.row();
        let choices = |rows: Range<usize>| {
            rows.map(|row| choice(&self.listings[row], row, cursor, time, shared)).collect()
        };
        // The games lie together, between the rows and the tools.
        let count = self.listings.len();
        let is_a_game = |listing: &Listing| listing.item.section() == Section::Games;
        let first_game = self.listings.iter().position(is_a_game).unwrap_or(count);
        let first_tool = self.listings.iter().rposition(is_a_game).map_or(count, |last| last + 1);
        let place = PLACES.iter().position(|&place| Some(place) == self.folder);
        View::Menu(Menu {
            title: match self.folder {
                Some(Folder::Of(mode)) => Some(modes::info(mode).name),
                Some(Folder::More) => Some("More"),
                _ => None,
            },
            tabs: if place.is_some() { PLACES.map(Into::into).into() } else { Vec::new() },
            open_tab: place.unwrap_or(0),
            seed: shared.free_play().session().header.seed.to_string(),
            rows: choices(0..first_game),
            games: choices(first_game..first_tool),
            tools: choices(first_tool..count),
            time,
        })
    }

    fn keys(&self, _: &Shared) -> Keys {
        let is_game = matches!(self.cursor, Item::Game(_));
        let enter = if matches!(
            self.cursor,
            Item::Playbook | Item::Calendar(_) | Item::Tool(_) | Item::Folder(_)
        ) {
            "open"
        } else {
            "play"
        };
        let mut controls = vec![
            Control::new(Action::Confirm, enter).for_keys(),
            Control::up_down("choose"),
            Control::new(Action::Options, "options").for_keys().when(is_game),
            Control::digits(1, games::numbered().count().min(9) as u8, "game")
                .when(matches!(self.folder, None | Some(Folder::Play))),
        ];
        // The list shows these keys itself.
        let keyed = modes::listed().filter(|mode| mode.key.is_some());
        controls
            .extend(keyed.map(|mode| Control::new(Action::Mode(mode.id), mode.name).when(false)));
        controls.push(Control::new(Action::Playbook, "Playbook").when(false));
        let (title, help) = match self.cursor {
            Item::Game(index) => game_at(index).map(|info| (info.name, info.rules)),
            Item::Play(Request { mode, .. }) | Item::Folder(Folder::Of(mode)) => {
                Some((modes::info(mode).name, modes::info(mode).rules))
            }
            _ => None,
        }
        .unwrap_or(("Tossup", ABOUT));
        Keys { title, help, scope: Scope::Home, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.preview.is_zero())
    }
}
