//! A finished match as a line that fits in a chat or a form. `docs/recordings.md` specifies its code.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::code::{self, Code, LONGEST_CODE, letters};
use super::link::{Link, WebAddress, unwrapped};
use super::report::{Share, ShareKind};
use crate::rules::game_move::GameMove;
use crate::rules::input::BadInput;
use crate::rules::position::GamePosition;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::turn::Step;
use crate::session::aid::Aid;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;
use crate::session::terms::Name;

/// A code's version says what it is for. It takes the oldest that can hold it.
const RACE: u8 = 1;
const HAND_IN: u8 = 2;
const ANSWER: u8 = 3;
/// These have a line for each player, with their name and all the help that they had.
const FULL_RACE: u8 = 4;
const FULL_HAND_IN: u8 = 5;
const FULL_ANSWER: u8 = 6;
/// The line of a player with no name and no help.
const NOTHING_TO_TELL: &str = "0\n";
/// What a chat may put before a code that has lost its command.
const MOST_WORDS_BEFORE: usize = 100;
const COMMAND: &str = "tossup race";
/// What a hand-in says before its name.
pub const HAND_IN_FROM: &str = "Hand-in from";
/// Letters that a chat may put round a code.
const MOST_AROUND_IT: usize = 2000;
const MOST_STEPS: usize = 30_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub seed: Seed,
    pub sender: Contestant,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contestant {
    pub name: Option<Name>,
    pub aid: Aid,
    pub played: Match,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Race,
    /// For a teacher.
    HandIn,
    /// For this challenger, whose match was raced.
    Answer(Box<Contestant>),
}

impl Contestant {
    /// A digit for the help that they had, and then their name.
    fn line(&self) -> String {
        let Aid { hints, coach, known_dice } = self.aid;
        let digit = u8::from(hints) + 2 * u8::from(coach) + 4 * u8::from(known_dice);
        let name = self.name.as_ref().map_or(String::new(), Name::to_string);
        format!("{digit}{name}\n")
    }

    fn of_line(line: &str, played: Match) -> Option<Self> {
        let (digit, name) = line.split_at_checked(1)?;
        let digit: u8 = digit.parse().ok()?;
        let aid = Aid { hints: digit & 1 > 0, coach: digit & 2 > 0, known_dice: digit & 4 > 0 };
        Some(Self { name: name.parse().ok(), aid, played })
    }
}

/// In an order that no version can change.
fn sorted_moves(position: &GamePosition) -> Vec<GameMove> {
    let mut moves = position.moves();
    moves.sort_by_cached_key(GameMove::to_string);
    moves
}

/// A byte for each move that had a choice.
fn choices_in(played: &Match) -> impl Iterator<Item = u8> {
    played.steps().iter().zip(played.positions()).filter_map(|(step, position)| {
        let Step::Move(_, choice) = step else { return None };
        let moves = sorted_moves(position);
        if moves.len() == 1 {
            return None;
        }
        let index = moves.iter().position(|other| other == choice)?;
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
        session.play(id, choice.clone());
    }
    None
}

fn code_in(text: &str) -> Option<Code> {
    code::find(text, MOST_WORDS_BEFORE).find_map(|found| found.code)
}

fn damaged(why: &str) -> BadInput {
    BadInput(format!("that code {why}. Ask for the whole line again, and paste it as it is"))
}

pub fn cut_short() -> BadInput {
    damaged("has been cut short or altered")
}

impl Challenge {
    /// `coach_may_speak` is whether the session lets it, during play.
    pub fn of(session: &Session, played: &Match, coach_may_speak: bool) -> Self {
        let name = session.header.terms.name.clone();
        let aid = Aid::of(played, coach_may_speak);
        let sender = Contestant { name, aid, played: played.clone() };
        Self { seed: session.header.seed.clone(), sender, purpose: Purpose::Race }
    }

    /// Its version, and the lines that this adds.
    fn players(&self) -> (u8, String) {
        let line = self.sender.line();
        match &self.purpose {
            Purpose::Race if line == NOTHING_TO_TELL => (RACE, String::new()),
            Purpose::Race => (FULL_RACE, line),
            Purpose::HandIn if line.starts_with(['0', '1']) => (HAND_IN, line),
            Purpose::HandIn => (FULL_HAND_IN, line),
            Purpose::Answer(challenger) => match (line.as_str(), challenger.line().as_str()) {
                (NOTHING_TO_TELL, NOTHING_TO_TELL) => (ANSWER, line),
                (racer, challenger) => (FULL_ANSWER, format!("{racer}{challenger}")),
            },
        }
    }

    pub fn code(&self) -> Result<String, BadInput> {
        let played = &self.sender.played;
        let (version, players) = self.players();
        let (setup, seed) = (played.setup.text().0, self.seed.as_str());
        let mut bytes = format!("{setup}\n{seed}\n{}\n{players}", played.number).into_bytes();
        bytes.extend(choices_in(played));
        if let Purpose::Answer(challenger) = &self.purpose {
            bytes.extend(choices_in(&challenger.played));
        }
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
        let game = self.sender.played.setup.info().name;
        let (text, command, kind) = match (&self.purpose, &self.sender.name) {
            (Purpose::Race, _) => {
                (format!("Race me at {game} on the same dice: "), "race", ShareKind::Result)
            }
            (Purpose::Answer(_), _) => {
                (format!("I raced you at {game}. See who won: "), "race", ShareKind::Answer)
            }
            (Purpose::HandIn, None) => ("Hand-in: ".into(), "compare", ShareKind::HandIn),
            (Purpose::HandIn, Some(name)) => {
                // The code has the name whole. Here it has nothing that parts cells or words.
                let mut name = name.to_string();
                name.retain(|c| !c.is_ascii_punctuation() || c == '-');
                (format!("{HAND_IN_FROM} {name}: "), "compare", ShareKind::HandIn)
            }
        };
        let mut share = Share::new(text, Link::to(&[command, &self.code()?]));
        share.kind = kind;
        Ok(share)
    }

    pub fn line(&self, address: Option<&WebAddress>) -> Result<String, BadInput> {
        Ok(self.share()?.text(false, address))
    }

    /// Whether some text is meant as a challenge, even a damaged one.
    pub fn is_in(text: &str) -> bool {
        let text = &unwrapped(text);
        letters(text).contains(&letters(COMMAND))
            || text.contains("#race/")
            || code_in(text).is_some()
    }

    /// Takes a code or its whole line, whatever a chat has done to spaces, quotes and capitals, and
    /// whatever it has put before or after.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, BadInput> {
        if letters(text).len() > LONGEST_CODE + MOST_AROUND_IT {
            return Err(BadInput(format!("a code has at most {LONGEST_CODE} characters")));
        }
        Self::unpack(&code_in(&unwrapped(text)).ok_or_else(cut_short)?, catalog)
    }

    pub fn unpack(code: &Code, catalog: &Catalog) -> Result<Self, BadInput> {
        let players = match code.version {
            RACE => 0,
            HAND_IN | ANSWER | FULL_RACE | FULL_HAND_IN => 1,
            FULL_ANSWER => 2,
            _ => return Err(BadInput("that code needs a newer version of Tossup".into())),
        };
        let unsound = || damaged("does not hold a whole match");
        let bytes = decompress_to_vec_with_limit(&code.body, MOST_STEPS).map_err(|_| unsound())?;
        let mut parts = bytes.splitn(4 + players, |&byte| byte == b'\n');
        let mut line = || parts.next().map(String::from_utf8_lossy).ok_or_else(unsound);
        let setup = catalog.setup(&line()?).map_err(|why| {
            BadInput(format!("that code may need a newer version of Tossup: {why}"))
        })?;
        let seed: Seed = line()?.parse()?;
        let number = line()?.parse().map_err(|_| unsound())?;
        let mut lines = (0..players).map(|_| line()).collect::<Result<Vec<_>, _>>()?;
        // There the one digit is for known dice.
        if code.version == ANSWER && lines[0] == "1" {
            lines[0] = "4".into();
        }

        let mut choices = parts.next().ok_or_else(unsound)?.iter();
        let mut player = |index: usize| {
            let played = play_out(&seed, &setup, number, &mut choices).ok_or_else(unsound)?;
            let line = lines.get(index).map_or(NOTHING_TO_TELL, |line| line);
            Contestant::of_line(line, played).ok_or_else(unsound)
        };
        let sender = player(0)?;
        let purpose = match code.version {
            HAND_IN | FULL_HAND_IN => Purpose::HandIn,
            ANSWER | FULL_ANSWER => Purpose::Answer(Box::new(player(1)?)),
            _ => Purpose::Race,
        };
        if choices.len() > 0 { Err(unsound()) } else { Ok(Self { seed, sender, purpose }) }
    }
}

#[cfg(test)]
mod tests;
