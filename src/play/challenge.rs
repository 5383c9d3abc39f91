//! A finished match as a code that fits in a chat.
//!
//! The code is base32, which survives a change of case. Its bytes are a version, the deflated
//! match, and a checksum of both. `docs/recordings.md` specifies it.

use data_encoding::BASE32_NOPAD;
use jiff::Timestamp;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::rules::input::BadInput;
use crate::rules::position::Position;
use crate::rules::setup::Catalog;
use crate::rules::turn::Step;
use crate::session::header::{Header, Origin};
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::timeline::Session;

const VERSION: u8 = 1;
const COMMAND: &str = "tossup race";
const LONGEST_CODE: usize = 20_000;
const MOST_STEPS: usize = 30_000;

#[derive(Clone, Debug)]
pub struct Challenge {
    pub seed: Seed,
    pub played: Match,
}

/// In an order that no version can change.
fn sorted_moves(position: &Position) -> Vec<String> {
    let mut moves = position.moves();
    moves.sort_unstable();
    moves
}

fn damaged(why: &str) -> BadInput {
    BadInput(format!("that code {why}. Ask for the whole line again, and paste it as it is"))
}

impl Challenge {
    /// The match that ended last.
    pub fn latest(session: &Session) -> Option<Self> {
        let played = session
            .entries()
            .iter()
            .rev()
            .filter_map(|entry| entry.place())
            .map(|(id, _)| session.get(id))
            .find(|played| played.verdict().is_some())?;
        Some(Self { seed: session.header.seed.clone(), played: played.clone() })
    }

    pub fn code(&self) -> Result<String, BadInput> {
        let played = &self.played;
        let mut bytes =
            format!("{}\n{}\n{}\n", played.setup.text().0, self.seed.as_str(), played.number)
                .into_bytes();
        for (step, position) in played.steps().iter().zip(played.positions()) {
            let moves = sorted_moves(position);
            if let (Step::Move(_, text), 2..) = (step, moves.len()) {
                bytes.extend(
                    moves
                        .iter()
                        .position(|other| other == text)
                        .and_then(|index| u8::try_from(index).ok()),
                );
            }
        }
        let mut bytes = [vec![VERSION], compress_to_vec(&bytes, 10)].concat();
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        let code = BASE32_NOPAD.encode(&bytes).to_lowercase();
        if code.len() > LONGEST_CODE || played.steps().len() > MOST_STEPS {
            return Err(BadInput(format!(
                "that match is too long for a code, which holds {MOST_STEPS} moves and throws"
            )));
        }
        Ok(code)
    }

    /// To paste into a chat. It gives nothing of the match away.
    pub fn line(&self) -> Result<String, BadInput> {
        Ok(format!(
            "Race me at {} on the same dice: {COMMAND} {}",
            self.played.setup.info().name,
            self.code()?
        ))
    }

    /// Takes a code or its whole line, whatever a chat has done to spaces, quotes and capitals.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, BadInput> {
        let letters = |text: &str| {
            text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
        };
        let typed = letters(text);
        let code = typed.split_once(&letters(COMMAND)).map_or(typed.as_str(), |(_, code)| code);
        if code.len() > LONGEST_CODE {
            return Err(BadInput(format!("a code has at most {LONGEST_CODE} characters")));
        }
        let bytes = BASE32_NOPAD.decode(code.as_bytes()).unwrap_or_default();
        let checked = bytes
            .split_last_chunk()
            .filter(|&(body, sum)| crc32fast::hash(body) == u32::from_be_bytes(*sum));
        match checked.and_then(|(body, _)| body.split_first()) {
            Some((&VERSION, packed)) => Self::unpack(packed, catalog),
            Some(_) => Err(BadInput("that code needs a newer version of Tossup".into())),
            None => Err(damaged("has been cut short or altered")),
        }
    }

    fn unpack(packed: &[u8], catalog: &Catalog) -> Result<Self, BadInput> {
        let unsound = || damaged("does not hold a whole match");
        let bytes = decompress_to_vec_with_limit(packed, MOST_STEPS).map_err(|_| unsound())?;
        let [setup, seed, number, choices] =
            bytes.splitn(4, |&byte| byte == b'\n').collect::<Vec<_>>()[..]
        else {
            return Err(unsound());
        };
        let setup = catalog.setup(&String::from_utf8_lossy(setup)).map_err(|why| {
            BadInput(format!("that code may need a newer version of Tossup: {why}"))
        })?;
        let seed: Seed = String::from_utf8_lossy(seed).parse()?;
        let number = String::from_utf8_lossy(number).parse().map_err(|_| unsound())?;

        let mut session =
            Session::new(Header::new(seed.clone(), Origin::Chosen, Timestamp::UNIX_EPOCH));
        let id = session.start(&setup, Some(number));
        let mut choices = choices.iter();
        while session.get(id).steps().len() <= MOST_STEPS {
            session.throw(id);
            let played = session.get(id);
            let moves = sorted_moves(played.now());
            let choice = match moves.len() {
                0 if choices.len() == 0 && !played.steps().is_empty() => {
                    return Ok(Self { seed, played: played.clone() });
                }
                1 => moves.first(),
                _ => choices.next().and_then(|&index| moves.get(usize::from(index))),
            };
            session.play(id, choice.ok_or_else(unsound)?).expect("a listed move is legal");
        }
        Err(unsound())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::games::CATALOG;
    use crate::games::testing::{every_setup, play_by, session, setup};
    use crate::rules::policy::Policy;
    use crate::rules::setup::Setup;

    fn challenge(setup: &Setup, policy: Policy) -> Challenge {
        let mut session = session("walrus-lantern-crumpet-417");
        for _ in 0..2 {
            play_by(&mut session, setup, policy, usize::MAX);
        }
        Challenge::latest(&session).unwrap()
    }

    fn sample() -> Challenge {
        challenge(&setup("pig"), Policy::Optimal)
    }

    #[test]
    fn every_match_comes_back_whole_and_an_ordinary_one_is_short() {
        for setup in every_setup() {
            let sent = challenge(&setup, Policy::Random);
            let read = Challenge::read(&sent.line().unwrap(), &CATALOG).unwrap();
            assert_eq!(
                (&read.seed, read.played.number, read.played.steps()),
                (&sent.seed, 2, sent.played.steps())
            );
        }
        for line in
            CATALOG.ids().into_iter().filter(|&id| id != "match-coins").chain(["five-dice vs=owl"])
        {
            let length =
                challenge(&setup(line), setup(line).default_policy()).line().unwrap().len();
            assert!(length < 300, "{line}: {length}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_code_survives_a_chat(noise in prop::collection::vec((any::<prop::sample::Index>(), "[ \t\r\n\"'`“”‘’>\u{200b}\u{a0}]"), 0..20), shout in any::<bool>()) {
            let sent = sample();
            let mut code: Vec<String> = sent.code().unwrap().chars().map(String::from).collect();
            for (place, mark) in noise {
                code.insert(place.index(code.len() + 1), mark);
            }
            let code = if shout { code.concat().to_uppercase() } else { code.concat() };
            prop_assert_eq!(Challenge::read(&code, &CATALOG).unwrap().played.steps().to_vec(), sent.played.steps());
        }

        #[test]
        fn a_cut_or_altered_code_is_refused(place in any::<prop::sample::Index>(), letter in "[a-z0-9]", how in 0..3) {
            let code = sample().code().unwrap();
            let at = place.index(code.len());
            let changed = match how {
                0 => code[..at].to_owned(),
                1 => [&code[..at], &letter, &code[at + 1..]].concat(),
                _ => [&code[..at], &letter, &code[at..]].concat(),
            };
            prop_assume!(changed != code);
            prop_assert!(Challenge::read(&changed, &CATALOG).unwrap_err().0.contains("cut short or altered"));
        }

        #[test]
        fn a_forged_code_gives_a_finished_match_or_an_error(game in prop::sample::select(CATALOG.ids()), choices in prop::collection::vec(0..3_u8, 0..40)) {
            let packed = compress_to_vec(&[format!("{game}\nx\n1\n").as_bytes(), &choices].concat(), 1);
            prop_assert!(Challenge::unpack(&packed, &CATALOG).map_or(true, |read| read.played.verdict().is_some()));
        }
    }
}
