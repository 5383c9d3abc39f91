//! What to show first, and how a link says so.

use super::job::Job;
use crate::analysis::pricing::Chapter;
use crate::games::CATALOG;
use crate::play::challenge::Challenge;
use crate::play::link::Link;
use crate::play::modes::puzzles::search::Source;
use crate::play::modes::{self, MODES};
use crate::play::request::{ModeId, Request};
use crate::rules::input::{BadInput, same_name};
use crate::rules::pairs::Pairs;
use crate::rules::setup::Setup;
use crate::session::file_id::FileId;
use crate::session::seed::Seed;

#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    Home,
    Table(Setup),
    /// The session that this opens, or the replay that it loads.
    Job(Job),
    Page(Page),
    Playbook(Chapter),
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
}

/// Removes a pair, and gives its value.
fn take(link: &mut Link, wanted: &str) -> Option<String> {
    let index = link.pairs.iter().position(|(key, _)| same_name(key, wanted))?;
    Some(link.pairs.remove(index).1)
}

impl Opening {
    /// For pasted text that holds a challenge, a link or a command.
    pub fn find(text: &str) -> Option<Result<Self, BadInput>> {
        if Challenge::is_in(text) {
            return Some(Ok(Self::Job(Job::Race(text.into()))));
        }
        Link::find(text).map(|link| Self::of(link?))
    }

    pub fn of(mut link: Link) -> Result<Self, BadInput> {
        // Which face to show is the host's affair.
        take(&mut link, "plain");
        link.words.retain(|word| !same_name(word, "plain"));
        let hex = take(&mut link, "seed-hex").map(|hex| Seed::from_hex(&hex));
        let seed = take(&mut link, "seed").map(|text| text.parse()).or(hex).transpose()?;
        let words = Vec::from_iter(link.words.iter().map(String::as_str));
        let first = words.first().map_or(String::new(), |word| word.to_lowercase());
        let file = || FileId::new(words.get(1).copied().unwrap_or(FileId::LAST));
        let job = match first.as_str() {
            "" if seed.is_none() && link.pairs.is_empty() => return Ok(Self::Home),
            "race" if words.len() > 1 => Job::Race(format!("#race/{}", words[1..].join(" "))),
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
            "play" => return Self::at_a_table(&words[1..], &link, seed),
            _ if CATALOG.split(&words).is_ok() => return Self::at_a_table(&words, &link, seed),
            name => match name.parse() {
                Ok(page) => return Ok(Self::Page(page)),
                Err(_) => Job::Open(request(name, link, seed)?),
            },
        };
        Ok(Self::Job(job))
    }

    fn at_a_table(words: &[&str], link: &Link, seed: Option<Seed>) -> Result<Self, BadInput> {
        let (rules, rest) = CATALOG.split(words)?;
        let setup = Setup::with_options(rules, &pairs(rest, link)?)?;
        Ok(match seed {
            Some(seed) => Self::Job(Job::Play(seed, setup)),
            None => Self::Table(setup),
        })
    }
}

fn pairs(words: &[&str], link: &Link) -> Result<Pairs, BadInput> {
    let pairs = link.pairs.iter().map(|(key, value)| format!("{key}={value}"));
    Pairs::parse(&Vec::from_iter(words.iter().map(|&word| word.into()).chain(pairs)))
}

/// A mode is named by its command, or as `rush` is by a flag, or as `drill` is by its first key.
fn request(name: &str, mut link: Link, seed: Option<Seed>) -> Result<Request, BadInput> {
    let is_named = |id: ModeId| same_name(id.0, name) || name.is_empty() && id == ModeId::FREE;
    let Some(named) = MODES.iter().find(|mode| is_named(mode.id)) else {
        let modes = modes::listed().map(|mode| mode.id.0);
        let pages = <Page as strum::VariantNames>::VARIANTS.iter().copied();
        let choices = Vec::from_iter(["play", "race"].into_iter().chain(modes).chain(pages));
        return Err(BadInput::unknown("place to go", name, &choices));
    };
    let mut flagged = MODES.iter().filter(|mode| mode.command == format!("{name} --{}", mode.id));
    let flagged = flagged.find(|mode| take(&mut link, mode.id.0).is_some());
    let is_given = |wanted: &&str| link.pairs.iter().any(|(key, _)| key == wanted);
    let keyed = MODES.iter().find(|it| it.command == name && it.keys.first().is_some_and(is_given));
    let mode = flagged.or(keyed).unwrap_or(named);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(fragment: &str) -> Result<Opening, BadInput> {
        Opening::of(Link::from_fragment(fragment)?)
    }

    #[test]
    fn a_link_means_what_its_command_does() {
        let open = |request| Opening::Job(Job::Open(request));
        let mode = |id| Request::new(ModeId(id));
        let seed = "room-5".parse().unwrap();
        let pig = CATALOG.setup("pig goal=50").unwrap();
        for (fragment, command, expected) in [
            (
                "play/pig?goal=50&seed=room-5",
                "play pig goal=50 --seed Room-5",
                Opening::Job(Job::Play(Seed::clone(&seed), pig.clone())),
            ),
            ("Pig?GOAL=50&plain", "pig goal=50 --plain", Opening::Table(pig)),
            (
                "puzzles?date=2026-12-01).",
                "puzzles --date 2026-12-01",
                open(mode("puzzles").with("date", "2026-12-01")),
            ),
            (
                "puzzles?rush&seed=room%2D5",
                "puzzles --rush --seed-hex 726f6f6d2d35",
                open(mode("rush").on(&seed)),
            ),
            (
                "puzzles?rule=Keep+Pace&seed=room-5",
                "puzzles --rule keep-pace --seed room-5",
                open(mode("drill").with("rule", "keep-pace").on(&seed)),
            ),
            (
                "puzzles?rush&game=five-dice",
                "puzzles --rush --game 'Five Dice'",
                open(mode("rush").with("game", "five-dice")),
            ),
            ("daily", "daily", open(mode("daily"))),
            ("tour?seed=room-5", "tour --seed=room-5", open(mode("tour").on(&seed))),
            ("?seed=room-5", "--seed room-5", open(mode("free").on(&seed))),
            ("lab", "lab", Opening::Page(Page::Lab)),
            ("", "--plain", Opening::Home),
        ] {
            assert_eq!(opening(fragment).as_ref(), Ok(&expected), "{fragment}");
            assert_eq!(Opening::find(&format!("tossup {command}")), Some(Ok(expected)));
        }
    }

    #[test]
    fn a_bad_link_names_its_cause() {
        for (fragment, cause) in [
            ("play/pgi", "Did you mean pig?"),
            ("play", "unknown game"),
            ("play/pig?goal=5", "from 10 to 200"),
            ("play/pig?goal=50&goal=60", "given twice"),
            ("puzzles?rule=keep-pase", "Did you mean keep-pace?"),
            ("puzzles?rush&game=loaded-coin", "Loaded Coin has no puzzles"),
            ("tuor", "Did you mean tour?"),
            ("daily?seed=x", "unknown daily option \"seed\""),
            ("tour?seed=%1B", "control characters"),
            (&"x".repeat(30_000), "at most"),
        ] {
            assert!(opening(fragment).unwrap_err().0.contains(cause), "{cause}");
        }
    }
}
