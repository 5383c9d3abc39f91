//! A finished match as a line that fits in a chat or a form. `docs/recordings.md` specifies its code.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::code::{Code, LONGEST_CODE, letters};
use super::link::{Link, WebAddress};
use super::report::Share;
use crate::rules::input::BadInput;
use crate::rules::position::GamePosition;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::turn::Step;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::{Logged, Session};
use crate::session::terms::Name;

/// A code's version says what it is for.
const RACE: u8 = 1;
const HAND_IN: u8 = 2;
const ANSWER: u8 = 3;
const COMMAND: &str = "tossup race";
/// What a hand-in says before its name.
pub const HAND_IN_FROM: &str = "Hand-in from";
/// Letters that a chat may put round a code.
const MOST_AROUND_IT: usize = 2000;
const MOST_STEPS: usize = 30_000;

#[derive(Clone, Debug)]
pub struct Challenge {
    pub seed: Seed,
    pub played: Match,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Race,
    /// For a teacher. Only this kind says whether a hint was used.
    HandIn(Option<Name>),
    /// For the friend whose match was raced, by a player who may have met its dice before.
    Answer {
        to: Box<Match>,
        knew_the_dice: bool,
    },
}

/// In an order that no version can change.
fn sorted_moves(position: &GamePosition) -> Vec<String> {
    let mut moves = position.moves();
    moves.sort_unstable();
    moves
}

/// A byte for each move that had a choice.
fn choices_in(played: &Match) -> impl Iterator<Item = u8> {
    played.steps().iter().zip(played.positions()).filter_map(|(step, position)| {
        let Step::Move(_, text) = step else { return None };
        let moves = sorted_moves(position);
        let index = moves.iter().position(|other| other == text).filter(|_| moves.len() > 1)?;
        u8::try_from(index).ok()
    })
}

/// Plays a match to its end, taking as many of the choices as that needs.
fn play_out(
    seed: &Seed,
    setup: &Setup,
    number: u32,
    choices: &mut dyn Iterator<Item = &u8>,
) -> Option<Match> {
    let mut session = Session::scratch(seed);
    let id = session.start(setup, Some(number));
    while session.get(id).steps().len() <= MOST_STEPS {
        session.throw(id);
        let played = session.get(id);
        let moves = sorted_moves(played.now());
        let choice = match moves.len() {
            0 => return (!played.steps().is_empty()).then(|| played.clone()),
            1 => &moves[0],
            _ => moves.get(usize::from(*choices.next()?))?,
        };
        session.play(id, choice).expect("a listed move is legal");
    }
    None
}

fn damaged(why: &str) -> BadInput {
    BadInput(format!("that code {why}. Ask for the whole line again, and paste it as it is"))
}

pub fn cut_short() -> BadInput {
    damaged("has been cut short or altered")
}

impl Challenge {
    pub fn of(session: &Session, played: &Match) -> Self {
        Self { seed: session.header.seed.clone(), played: played.clone(), purpose: Purpose::Race }
    }

    /// The match that ended last.
    pub fn latest(session: &Session) -> Result<Self, BadInput> {
        let places = session.entries().iter().filter_map(Logged::place);
        let played = places.map(|(id, _)| session.get(id)).rfind(|it| it.verdict().is_some());
        let none =
            || BadInput("that session has no finished match: play one to its end first".into());
        Ok(Self::of(session, played.ok_or_else(none)?))
    }

    pub fn code(&self) -> Result<String, BadInput> {
        let played = &self.played;
        let (version, fourth_line, answered) = match &self.purpose {
            Purpose::Race => (RACE, String::new(), None),
            Purpose::HandIn(name) => {
                let name = name.as_ref().map_or(String::new(), Name::to_string);
                (HAND_IN, format!("{}{name}\n", u8::from(played.hinted)), None)
            }
            Purpose::Answer { to, knew_the_dice } => {
                (ANSWER, format!("{}\n", u8::from(*knew_the_dice)), Some(&**to))
            }
        };
        let (setup, seed) = (played.setup.text().0, self.seed.as_str());
        let mut bytes = format!("{setup}\n{seed}\n{}\n{fourth_line}", played.number).into_bytes();
        bytes.extend([played].into_iter().chain(answered).flat_map(choices_in));
        let code = Code { version, body: compress_to_vec(&bytes, 10) }.written();
        if code.len() > LONGEST_CODE || played.steps().len().max(bytes.len()) > MOST_STEPS {
            return Err(BadInput(format!(
                "that match is too long for a code, which holds {MOST_STEPS} moves and throws"
            )));
        }
        Ok(code)
    }

    /// To paste into a chat or a form. It gives nothing of the match away.
    pub fn share(&self) -> Result<Share, BadInput> {
        let game = self.played.setup.info().name;
        let (text, command) = match &self.purpose {
            Purpose::Race => (format!("Race me at {game} on the same dice: "), "race"),
            Purpose::Answer { .. } => (format!("I raced you at {game}. See who won: "), "race"),
            Purpose::HandIn(None) => ("Hand-in: ".into(), "compare"),
            Purpose::HandIn(Some(name)) => {
                // The code has the name whole. Here it has nothing that parts cells or words.
                let mut name = name.to_string();
                name.retain(|c| !c.is_ascii_punctuation() || c == '-');
                (format!("{HAND_IN_FROM} {name}: "), "compare")
            }
        };
        let mut share = Share::new(text, Link::to(&[command, &self.code()?]));
        share.is_a_hand_in = matches!(self.purpose, Purpose::HandIn(_));
        Ok(share)
    }

    pub fn line(&self, address: Option<&WebAddress>) -> Result<String, BadInput> {
        Ok(self.share()?.text(false, address))
    }

    /// Whether some text is meant as a challenge, even a damaged one.
    pub fn is_in(text: &str) -> bool {
        letters(text).contains(&letters(COMMAND))
            || text.contains("#race/")
            || Code::within(text, COMMAND).is_some()
    }

    /// Takes a code or its whole line, whatever a chat has done to spaces, quotes and capitals, and
    /// whatever it has put before or after.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, BadInput> {
        if letters(text).len() > LONGEST_CODE + MOST_AROUND_IT {
            return Err(BadInput(format!("a code has at most {LONGEST_CODE} characters")));
        }
        Self::unpack(&Code::within(text, COMMAND).ok_or_else(cut_short)?, catalog)
    }

    pub fn unpack(code: &Code, catalog: &Catalog) -> Result<Self, BadInput> {
        if !(RACE..=ANSWER).contains(&code.version) {
            return Err(BadInput("that code needs a newer version of Tossup".into()));
        }
        let unsound = || damaged("does not hold a whole match");
        let bytes = decompress_to_vec_with_limit(&code.body, MOST_STEPS).map_err(|_| unsound())?;
        let mut parts = bytes.splitn(4 + usize::from(code.version != RACE), |&it| it == b'\n');
        let mut line = || parts.next().map(String::from_utf8_lossy).ok_or_else(unsound);
        let setup = catalog.setup(&line()?).map_err(|why| {
            BadInput(format!("that code may need a newer version of Tossup: {why}"))
        })?;
        let seed: Seed = line()?.parse()?;
        let number = line()?.parse().map_err(|_| unsound())?;
        let fourth_line = if code.version == RACE { "0".into() } else { line()? };
        let (flag, name) = fourth_line.split_at_checked(1).ok_or_else(unsound)?;

        let mut choices = parts.next().ok_or_else(unsound)?.iter();
        let mut next_match = || play_out(&seed, &setup, number, &mut choices).ok_or_else(unsound);
        let mut played = next_match()?;
        played.hinted = code.version == HAND_IN && flag == "1";
        let purpose = match code.version {
            HAND_IN => Purpose::HandIn(name.parse().ok()),
            ANSWER => Purpose::Answer { to: Box::new(next_match()?), knew_the_dice: flag == "1" },
            _ => Purpose::Race,
        };
        if choices.len() > 0 { Err(unsound()) } else { Ok(Self { seed, played, purpose }) }
    }
}

#[cfg(test)]
mod tests;
