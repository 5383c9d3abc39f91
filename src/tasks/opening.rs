//! What to show first, and how a link says so.

use super::batch::MOST_STRATEGIES;
use super::job::Job;
use crate::analysis::pricing::Chapter;
use crate::games::CATALOG;
use crate::play::challenge::Challenge;
use crate::play::link::Link;
use crate::play::mode::{ModeInfo, Under};
use crate::play::modes::class::{Classwork, OWN_DICE};
use crate::play::modes::puzzles::search::Source;
use crate::play::modes::{self, MODES, race};
use crate::play::request::{ModeId, Request};
use crate::rules::input::{BadInput, same_name, yes_or_no};
use crate::rules::pairs::Pairs;
use crate::rules::setup::Setup;
use crate::session::file_id::FileId;
use crate::session::seed::Seed;
use crate::session::terms::{Name, Terms};

#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    Home,
    Table(Setup),
    /// The session that this opens, or the replay that it loads.
    Job(Job),
    Page(Page),
    Playbook(Chapter),
    /// With the strategies that were asked for.
    Lab(Setup, Vec<String>),
    /// Asks who is playing, and then opens the match that a class was set.
    Class(Classwork),
    /// Asks for a friend's line.
    Race,
}

/// A screen that belongs to no session.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Page {
    Playbook,
    Lab,
    History,
    Stats,
    Settings,
    Collection,
    Teach,
}

/// Removes a pair, and gives its value.
fn take(link: &mut Link, wanted: &str) -> Option<String> {
    let index = link.pairs.iter().position(|(key, _)| same_name(key, wanted))?;
    Some(link.pairs.remove(index).1)
}

/// Removes a flag, and says whether it was on.
fn take_flag(link: &mut Link, wanted: &str) -> bool {
    take(link, wanted).is_some_and(|value| yes_or_no(&value) != Some(false))
}

impl Opening {
    pub fn for_a_class(
        setup: Setup,
        seed: Option<Seed>,
        has_own_dice: bool,
        name: Option<Name>,
    ) -> Result<Self, BadInput> {
        let unseeded = || BadInput("a class needs a seed, so that all meet the same dice".into());
        let work = Classwork { setup, seed: seed.ok_or_else(unseeded)?, has_own_dice };
        Ok(match name {
            Some(name) => Self::Job(Job::Open(work.request(name))),
            None => Self::Class(work),
        })
    }

    /// For pasted text that holds a challenge, a link or a command.
    pub fn find(text: &str) -> Option<Result<Self, BadInput>> {
        if Challenge::is_in(text) {
            return Some(Ok(Self::Job(Job::race(text))));
        }
        Link::find(text).map(|link| Self::of(link?))
    }

    pub fn of(mut link: Link) -> Result<Self, BadInput> {
        // Which face to show is the host's affair.
        take(&mut link, "plain");
        link.words.retain(|word| !same_name(word, "plain"));
        let hex = take(&mut link, "seed-hex").map(|hex| Seed::from_hex(&hex));
        let seed = take(&mut link, "seed").map(|text| text.parse()).or(hex).transpose()?;
        let name = take(&mut link, "name").filter(|name| !name.trim().is_empty());
        let name = name.map(|name| name.parse()).transpose()?;
        let terms = Terms { name, no_coach: take_flag(&mut link, "no-coach") };
        if take_flag(&mut link, "class") {
            let has_own_dice = take_flag(&mut link, OWN_DICE);
            let game = take(&mut link, "game");
            let words = link.words.iter().chain(&game).skip_while(|word| same_name(word, "play"));
            let words = Vec::from_iter(words.map(String::as_str));
            let not_a_game = |why| BadInput(format!("a class plays one game: {why}"));
            CATALOG.split(&words).map_err(not_a_game)?;
            return Self::for_a_class(setup(&words, &link)?, seed, has_own_dice, terms.name);
        }
        let is_usual = seed.is_none() && terms == Terms::default();
        let words = Vec::from_iter(link.words.iter().map(String::as_str));
        let first = words.first().map_or(String::new(), |word| word.to_lowercase());
        let file = || FileId::new(words.get(1).copied().unwrap_or(FileId::LAST));
        let names_a_listed_game =
            CATALOG.split(&words).is_ok_and(|(game, _)| !modes::is_a_table_of_one(game.info.id));
        let job = match first.as_str() {
            "" if is_usual && link.pairs.is_empty() => return Ok(Self::Home),
            "race" if words.len() > 1 => Job::race(format!("#race/{}", words[1..].join(" "))),
            "race" if link.pairs.is_empty() => return Ok(Self::Race),
            "lab" if words.len() > 1 || !link.pairs.is_empty() => return lab(link),
            "replay" => Job::Load(file()),
            "resume" => {
                let file = file();
                let table = take(&mut link, "table").map(|line| CATALOG.setup(&line));
                Job::Resume(file, table.transpose()?)
            }
            "playbook" if words.len() > 1 => {
                let (game, rest) = CATALOG.split(&words[1..])?;
                return Ok(Self::Playbook(Chapter::new(game, &pairs(rest, &link)?)?));
            }
            _ if first == "play" || names_a_listed_game => {
                let setup = setup(&words[usize::from(first == "play")..], &link)?;
                if is_usual {
                    return Ok(Self::Table(setup));
                }
                Job::Play(Request { seed, ..Request::new(ModeId::FREE) }, setup)
            }
            name => match name.parse() {
                Ok(page) => return Ok(Self::Page(page)),
                Err(_) => Job::Open(request(name, link, seed)?),
            },
        };
        Ok(Self::Job(job.on(&terms)))
    }
}

/// Strategies may be given one by one, or with commas.
fn lab(mut link: Link) -> Result<Opening, BadInput> {
    let mut lists = Vec::from_iter(std::iter::from_fn(|| take(&mut link, "strategy")));
    let (named, words): (Vec<&str>, Vec<&str>) =
        link.words[1..].iter().map(String::as_str).partition(|word| word.starts_with("strategy="));
    lists.extend(named.iter().map(|word| word.replacen("strategy=", "", 1)));
    let names = lists.iter().flat_map(|list| list.split(','));
    let names = Vec::from_iter(names.map(|name| name.trim().to_lowercase()));
    if names.len() > MOST_STRATEGIES {
        return Err(BadInput(format!("the Lab compares at most {MOST_STRATEGIES} strategies")));
    } else if words.is_empty() {
        return Err(BadInput("name a game for the Lab, such as pig".into()));
    }
    let setup = setup(&words, &link)?;
    names.iter().try_for_each(|name| setup.policy(name).map(drop))?;
    Ok(Opening::Lab(setup, names))
}

fn setup(words: &[&str], link: &Link) -> Result<Setup, BadInput> {
    let (rules, rest) = CATALOG.split(words)?;
    Setup::with_options(rules, &pairs(rest, link)?)
}

fn pairs(words: &[&str], link: &Link) -> Result<Pairs, BadInput> {
    let pairs = link.pairs.iter().map(|(key, value)| format!("{key}={value}"));
    Pairs::parse(&Vec::from_iter(words.iter().map(|&word| word.into()).chain(pairs)))
}

fn request(name: &str, mut link: Link, seed: Option<Seed>) -> Result<Request, BadInput> {
    let places = || modes::listed().filter(|mode| mode.under.is_none());
    let named = match name {
        "" => Some(modes::info(ModeId::FREE)),
        "race" => Some(&race::INFO),
        _ => places().find(|mode| same_name(mode.id.0, name)),
    };
    let Some(named) = named else {
        let modes = places().map(|mode| mode.id.0);
        let pages = <Page as strum::VariantNames>::VARIANTS.iter().copied();
        let choices = Vec::from_iter(["play", "race"].into_iter().chain(modes).chain(pages));
        return Err(BadInput::unknown("place to go", name, &choices));
    };
    let is_meant = |mode: &&ModeInfo| match mode.under {
        Some(Under::Flag(command)) => command == named.id.0 && take(&mut link, mode.id.0).is_some(),
        Some(Under::Key(command, wanted)) => {
            command == named.id.0 && link.pairs.iter().any(|(key, _)| key == wanted)
        }
        None => false,
    };
    let mode = MODES.iter().find(is_meant).unwrap_or(named);
    let words = Vec::from_iter(link.words.iter().skip(1).map(String::as_str));
    let settings = pairs(&words, &link)?;
    let keys = settings.iter().map(|(key, _)| key).chain(seed.as_ref().map(|_| "seed"));
    let stray = keys.into_iter().find(|key| !mode.keys.contains(key));
    match stray {
        Some(_) if mode.keys.is_empty() => Err(BadInput(format!("{} has no options", mode.id))),
        Some(key) => Err(BadInput::unknown(&format!("{} option", mode.id), key, mode.keys)),
        None => by_ids(Request { seed, settings, ..Request::new(mode.id) }),
    }
}

/// The same request with an id for any game or rule that was typed, so that its records are
/// kept together however it was spelled.
pub fn by_ids(request: Request) -> Result<Request, BadInput> {
    let mut settings = Pairs::default();
    for (key, value) in request.settings.iter() {
        let id = match key {
            "game" => Source::named(value, &CATALOG)?.setup().game().0,
            "rule" => CATALOG.rule(value)?.1.id.0,
            _ => value,
        };
        settings = settings.with(key, id);
    }
    Ok(Request { settings, ..request })
}
