//! What the home screen lists, and what it says of each.

use crate::analysis::digest::Digest;
use crate::analysis::habits::Habit;
use crate::app::effect::Folder;
use crate::app::shared::Shared;
use crate::games::{self, CATALOG, Cabinet};
use crate::play::mode::Status;
use crate::play::modes::{self, TODAY};
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::material::Material::{Copper, Gold, Silver, Theirs, Wood, Yours};
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::setup::Setup;
use crate::rules::turn::Side;
use crate::rules::words::capital;
use crate::session::header::Origin;
use crate::ui::action::Action;
use crate::ui::keymap::{Keymap, Scope};
use crate::ui::pieces::Legend;
use crate::ui::pieces::Token::{self, Coin, Die};

const HEADS: Legend = Legend::Side(Side::Heads);
/// Modes take these in turn, so that a new one needs none of its own.
const MODE_EMBLEMS: [&[Token]; 6] = [
    &[Coin(Gold, HEADS), Die(Yours, 5), Coin(Silver, Legend::Side(Side::Tails))],
    &[Coin(Gold, Legend::Number(20)), Die(Yours, 3), Coin(Gold, Legend::Number(50))],
    &[Die(Yours, 5), Coin(Gold, Legend::Unknown), Die(Yours, 2)],
    &[Die(Theirs, 1), Die(Theirs, 2), Die(Theirs, 3)],
    &[Token::Tile(Wood, 3), Coin(Silver, Legend::Unknown), Token::Tile(Wood, 5)],
    &[Coin(Gold, HEADS), Die(Yours, 2), Token::Tile(Wood, 7), Die(Theirs, 4)],
];

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Continue,
    /// A session to open.
    Play(Request),
    Folder(Folder),
    Playbook,
    /// The past days of a mode that has a seed a day.
    Calendar(ModeId),
    /// By its place among the numbered games.
    Game(usize),
    Tool(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Tool {
    Lab,
    Teach,
    Collection,
    History,
    Statistics,
    Seed,
    Settings,
}

/// Where on the screen something is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Rows,
    Games,
    Foot,
}

impl Item {
    pub fn section(&self) -> Section {
        match self {
            Self::Game(_) => Section::Games,
            Self::Tool(Tool::History | Tool::Statistics | Tool::Settings)
            | Self::Folder(Folder::More) => Section::Foot,
            _ => Section::Rows,
        }
    }
}

pub struct Listing {
    pub item: Item,
    pub name: String,
    pub about: String,
    pub status: Status,
    pub emblem: Vec<Token>,
    pub medal: Medal,
}

impl Listing {
    /// The key that opens it from anywhere in the list.
    pub fn key(&self, keymap: &Keymap) -> Option<String> {
        let of_mode =
            |mode| modes::info(mode).key.map(|_| keymap.label(Action::Mode(mode), Scope::Home));
        match self.item {
            Item::Folder(Folder::Of(mode)) => of_mode(mode),
            Item::Play(ref request) if *request == Request::new(request.mode) => {
                of_mode(request.mode)
            }
            Item::Playbook => Some(keymap.label(Action::Playbook, Scope::Home)),
            Item::Game(index @ ..9) => Some((index + 1).to_string()),
            _ => None,
        }
    }
}

/// Whether the player has neither finished "Start here" nor found their own way in.
fn is_new_here(shared: &Shared) -> bool {
    const ENOUGH_MATCHES: u64 = 3;
    let Ok(records) = shared.known.records() else { return false };
    let matches: u64 = records.all().map(|digest| digest.results.tally.games).sum();
    matches < ENOUGH_MATCHES && records.runs(modes::start::INFO.id.0).played == 0
}

pub fn list(folder: Option<Folder>, shared: &Shared) -> Vec<Listing> {
    let mut listings = Vec::new();
    match folder {
        None => {
            listings.extend(resumption(shared));
            listings.extend(is_new_here(shared).then(|| mode(modes::start::INFO.id, shared)));
            listings.extend(TODAY.iter().map(|&(head, under)| row(head, under, shared)));
            listings.push(playbook(shared));
            listings.extend(
                games::numbered().enumerate().map(|(index, cabinet)| game(index, cabinet, shared)),
            );
            listings.extend([
                tool(Tool::History),
                tool(Tool::Statistics),
                more(),
                tool(Tool::Settings),
            ]);
        }
        Some(Folder::Of(head)) => {
            let Listing { status, emblem, medal, .. } = mode(head, shared);
            listings.extend(status.variations.into_iter().map(|variation| Listing {
                item: Item::Play(variation.request),
                name: variation.name,
                about: variation.about,
                status: Status::new(variation.brief, &status.detail),
                emblem: emblem.clone(),
                medal,
            }));
            let under = TODAY.iter().filter(|(id, _)| *id == head).flat_map(|(_, under)| *under);
            listings.extend(under.map(|&id| mode(id, shared)));
            listings.extend((head == modes::kiln::INFO.id).then(|| tool(Tool::Collection)));
            listings.push(calendar(head));
        }
        Some(Folder::Play) => {
            listings = list(None, shared);
            listings.retain(|listing| {
                listing.item != Item::Playbook && listing.item.section() != Section::Foot
            });
            let others = under_more().filter(|&id| id != modes::start::INFO.id);
            listings.extend(others.map(|id| mode(id, shared)));
            listings.push(tool(Tool::Seed));
        }
        Some(Folder::Learn) => {
            listings.push(playbook(shared));
            listings.extend(TODAY.iter().flat_map(|(_, under)| *under).map(|&id| mode(id, shared)));
            listings.extend([
                tool(Tool::Lab),
                tool(Tool::Teach),
                mode(modes::start::INFO.id, shared),
            ]);
        }
        Some(Folder::You) => {
            listings.extend([tool(Tool::Statistics), tool(Tool::History)]);
            listings.extend([calendar(TODAY[0].0), tool(Tool::Settings)]);
        }
        Some(Folder::More) => {
            listings.extend(under_more().map(|id| mode(id, shared)));
            listings.extend([tool(Tool::Lab), tool(Tool::Teach), tool(Tool::Seed)]);
        }
    }
    listings
}

/// The modes that have no row at the top, nor lie under one.
fn under_more() -> impl Iterator<Item = ModeId> {
    let is_elsewhere = |id| TODAY.iter().any(|(head, under)| *head == id || under.contains(&id));
    modes::listed().map(|mode| mode.id).filter(move |&id| !is_elsewhere(id))
}

fn calendar(mode: ModeId) -> Listing {
    Listing {
        item: Item::Calendar(mode),
        name: "Past days".into(),
        about: "See how an earlier day's puzzles or run went, or play one that you missed.".into(),
        status: Status::default(),
        emblem: [7, 8, 9].map(|day| Token::Tile(Wood, day)).into(),
        medal: Medal::CALENDAR,
    }
}

/// The session played most recently, passing over finished runs and "Start here", which has its own row.
pub fn to_continue(shared: &Shared) -> Option<&Digest> {
    shared.known.records().ok()?.latest(|digest| {
        let is_the_start = digest.header.mode.as_deref() == Some(modes::start::INFO.id.0);
        !is_the_start && (digest.run.is_none() || digest.is_unfinished())
    })
}

/// The match that the last session to play a game left open, unless this one has played it since.
pub fn left_open(game: GameId, shared: &Shared) -> Option<(&Digest, Setup)> {
    let session = shared.free_play().session();
    let has_played = session.matches().iter().any(|played| played.setup.game() == game);
    if has_played || session.header.origin == Origin::Chosen {
        return None;
    }
    let played_it = |digest: &Digest| {
        let is_free_play = modes::of(&digest.header).is_ok_and(|mode| mode.id == ModeId::FREE);
        is_free_play && digest.games.iter().any(|played| played.game == game.0)
    };
    let digest = shared.known.records().ok()?.latest(played_it)?;
    let open = digest.open.iter().find(|setup| setup.game() == game.0)?;
    Some((digest, open.read(&CATALOG).ok()?))
}

fn resumption(shared: &Shared) -> Option<Listing> {
    let here = shared.free_play().session().current();
    let digest =
        to_continue(shared).filter(|_| here.is_none_or(|played| played.verdict().is_some()));
    let (game, brief, about) = match (digest, here) {
        (Some(digest), _) => {
            let last = digest
                .open
                .last()
                .map(|setup| setup.game())
                .or(digest.games.last().map(|game| &*game.game));
            let game = last.and_then(|id| CATALOG.get(id)).map(|rules| rules.info);
            let name = modes::name_of(digest, &CATALOG);
            let date = shared.known.records().ok()?.time_of(digest);
            let brief =
                game.filter(|_| digest.run.is_none()).map_or(name.clone(), |info| info.name.into());
            (game, brief, format!("Carry on from {date}. {name}: {}.", digest.result()))
        }
        (None, Some(played)) => {
            let info = played.setup.info();
            (Some(info), info.name.into(), format!("Back to {}.", info.name))
        }
        (None, None) => return None,
    };
    let emblem = game.map_or(MODE_EMBLEMS[0], |info| games::cabinet(info.id).emblem);
    Some(Listing {
        item: Item::Continue,
        name: "Continue".into(),
        about,
        status: Status::new(brief, ""),
        emblem: emblem.into(),
        medal: game.map_or(modes::start::INFO.medal, |info| info.medal),
    })
}

fn mode(id: ModeId, shared: &Shared) -> Listing {
    let entry = modes::info(id);
    let status = entry.status.zip(shared.known.records.as_ref());
    let status = status.map(|(status, records)| status(records)).unwrap_or_default();
    let place = modes::listed().position(|mode| mode.id == id).unwrap_or(0);
    let mut emblem = match (&status.pieces, CATALOG.get(id.0)) {
        (Some(own), _) => games::tokens(own),
        (None, Some(table)) => games::cabinet(table.info.id).emblem.into(),
        (None, None) => MODE_EMBLEMS[place % MODE_EMBLEMS.len()].into(),
    };
    emblem.truncate(4);
    Listing {
        item: Item::Play(Request::new(id)),
        name: entry.name.into(),
        about: entry.tagline.into(),
        status,
        emblem,
        medal: entry.medal,
    }
}

/// A mode that opens onto its variations, and says what is waiting among them.
fn row(head: ModeId, under: &[ModeId], shared: &Shared) -> Listing {
    let mut listing = mode(head, shared);
    for Listing { name, status, .. } in under.iter().map(|&id| mode(id, shared)) {
        if !status.brief.is_empty() {
            listing.status.detail += &format!("\n{name}: {}.", status.brief);
        }
    }
    Listing { item: Item::Folder(Folder::Of(head)), ..listing }
}

fn more() -> Listing {
    Listing {
        item: Item::Folder(Folder::More),
        name: "More".into(),
        about: "The Tour, the daily run, the Lab, and a seed of your own.".into(),
        status: Status::default(),
        emblem: MODE_EMBLEMS[0].into(),
        medal: modes::tour::INFO.medal,
    }
}

fn playbook(shared: &Shared) -> Listing {
    let rules = Vec::from_iter(CATALOG.playbook_rules().into_iter().map(|(_, rule)| rule));
    let status = shared.reviews().map(|reviews| {
        Status::new(
            format!("{} of {}", reviews.learned(rules.iter().copied()), rules.len()),
            reviews.costliest_habit().and_then(Habit::sentence).unwrap_or_default(),
        )
    });
    Listing {
        item: Item::Playbook,
        name: "Playbook".into(),
        about: "Rules that you can keep in your head, with what each is worth. Learn one a day."
            .into(),
        status: status.unwrap_or_default(),
        emblem: vec![Die(Yours, 6), Coin(Gold, Legend::Number(21)), Die(Theirs, 1)],
        medal: Medal::PLAYBOOK,
    }
}

fn game(index: usize, cabinet: &Cabinet, shared: &Shared) -> Listing {
    let info = cabinet.rules.info;
    let setup = shared.setup(info.id);
    let best =
        info.best.zip(shared.known.records.as_ref().and_then(|records| records.best(&setup)));
    let is_open = shared.free_play().session().open(info.id).is_some()
        || left_open(info.id, shared).is_some();
    let brief = match best {
        _ if is_open => "in play".into(),
        Some((_, best)) => format!("best {best}"),
        None => String::new(),
    };
    let record = best.map_or(String::new(), |(order, best)| {
        format!("\n{}, at your best: {best}", capital(order.counts()))
    });
    let detail = setup.options.labels(" · ") + &record;
    Listing {
        item: Item::Game(index),
        name: info.name.into(),
        about: info.tagline.into(),
        status: Status::new(brief, detail),
        emblem: cabinet.emblem.into(),
        medal: info.medal,
    }
}

fn tool(tool: Tool) -> Listing {
    let (about, emblem): (_, &[Token]) = match tool {
        Tool::Lab => (
            "Watch a strategy play thousands of matches, and the average close in on the exact figure.",
            &[Die(Yours, 1), Die(Yours, 3), Die(Yours, 6)],
        ),
        Tool::Teach => (
            "Three lessons that are ready to run, with a link for the class and its marks.",
            &[Die(Yours, 2), Die(Theirs, 2)],
        ),
        Tool::Collection => (
            "The upgrades that you have found and won with, and the feats that open more.",
            &[Die(Gold, 6), Coin(Copper, Legend::Star), Die(Wood, 0)],
        ),
        Tool::History => (
            "Every past session. Watch it again, carry on with it, or play its seed afresh.",
            &[Die(Wood, 2), Coin(Copper, HEADS), Die(Wood, 5)],
        ),
        Tool::Statistics => (
            "Your record in every game, your skill over time, and whether the dice are fair.",
            &[
                Coin(Silver, Legend::Number(2)),
                Coin(Gold, Legend::Number(1)),
                Coin(Copper, Legend::Number(3)),
            ],
        ),
        Tool::Seed => (
            "Type or paste a seed to meet the same dice as a friend. It counts as practice.",
            &[Coin(Gold, Legend::Unknown), Coin(Silver, Legend::Unknown)],
        ),
        Tool::Settings => (
            "The theme, how things move, the coach and more.",
            &[Die(Yours, 4), Coin(Gold, HEADS), Die(Theirs, 2)],
        ),
    };
    let medal = match tool {
        Tool::Lab => Medal(Art::RoundBottomFlask, Enamel::Teal),
        Tool::Teach => modes::class::INFO.medal,
        Tool::Collection => Medal(Art::Amphora, Enamel::Gold),
        Tool::History => Medal::HISTORY,
        Tool::Statistics => Medal(Art::Progression, Enamel::Green),
        Tool::Seed => Medal(Art::Sprout, Enamel::Green),
        Tool::Settings => Medal(Art::SettingsKnobs, Enamel::Teal),
    };
    Listing {
        medal,
        item: Item::Tool(tool),
        name: tool.to_string(),
        about: about.into(),
        status: Status::default(),
        emblem: emblem.into(),
    }
}
