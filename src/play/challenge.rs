//! A finished match as a code that fits in a chat.
//!
//! The code is base32, which survives a change of case. Its bytes are a version, the deflated
//! match, and a checksum of both. `docs/recordings.md` specifies it.

use data_encoding::BASE32_NOPAD;
use jiff::Timestamp;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::link::{Link, WebAddress};
use super::report::Share;
use crate::rules::input::BadInput;
use crate::rules::position::GamePosition;
use crate::rules::setup::Catalog;
use crate::rules::turn::Step;
use crate::session::header::{Header, Origin};
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;

const VERSION: u8 = 1;
const COMMAND: &str = "tossup race";
const LONGEST_CODE: usize = 20_000;
/// Letters and words that a chat may put round a code.
const MOST_AROUND_IT: usize = 2000;
const MOST_WORDS_BEFORE: usize = 100;
const MOST_STEPS: usize = 30_000;

#[derive(Clone, Debug)]
pub struct Challenge {
    pub seed: Seed,
    pub played: Match,
}

/// In an order that no version can change.
fn sorted_moves(position: &GamePosition) -> Vec<String> {
    let mut moves = position.moves();
    moves.sort_unstable();
    moves
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}

/// The bytes of the code in some text, without their checksum. It begins after the command or at
/// a word, and ends where its checksum says.
fn checked_bytes(text: &str) -> Option<Vec<u8>> {
    let typed = letters(text);
    let after_command = typed.split_once(&letters(COMMAND)).map(|(_, code)| code.len());
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let from_each_word = words
        .take(MOST_WORDS_BEFORE)
        .scan(typed.len(), |left, word| Some(std::mem::replace(left, *left - word.len())));
    after_command.into_iter().chain(from_each_word).find_map(|length| {
        let rest = typed[typed.len() - length..].bytes();
        let mut code: Vec<u8> = rest.take_while(|digit| !b"0189".contains(digit)).collect();
        code.resize(code.len().next_multiple_of(8), b'A');
        let bytes = BASE32_NOPAD.decode(&code).ok()?;
        let mut sum = crc32fast::Hasher::new();
        let last = bytes.windows(5).position(|window| {
            sum.update(&window[..1]);
            sum.clone().finalize().to_be_bytes() == window[1..]
        })?;
        Some(bytes[..=last].into())
    })
}

fn damaged(why: &str) -> BadInput {
    BadInput(format!("that code {why}. Ask for the whole line again, and paste it as it is"))
}

impl Challenge {
    /// The match that ended last.
    pub fn latest(session: &Session) -> Result<Self, BadInput> {
        let played = session
            .entries()
            .iter()
            .rev()
            .filter_map(|entry| entry.place())
            .map(|(id, _)| session.get(id))
            .find(|played| played.verdict().is_some());
        let none =
            || BadInput("that session has no finished match: play one to its end first".into());
        let played = played.ok_or_else(none)?;
        Ok(Self { seed: session.header.seed.clone(), played: played.clone() })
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
    pub fn share(&self) -> Result<Share, BadInput> {
        let text = format!("Race me at {} on the same dice: ", self.played.setup.info().name);
        Ok(Share::new(text, Link::to(&["race", &self.code()?])))
    }

    pub fn line(&self, address: Option<&WebAddress>) -> Result<String, BadInput> {
        Ok(self.share()?.text(false, address))
    }

    /// Whether some text is meant as a challenge, even a damaged one.
    pub fn is_in(text: &str) -> bool {
        letters(text).contains(&letters(COMMAND))
            || text.contains("#race/")
            || checked_bytes(text).is_some()
    }

    /// Takes a code or its whole line, whatever a chat has done to spaces, quotes and capitals, and
    /// whatever it has put before or after.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, BadInput> {
        if letters(text).len() > LONGEST_CODE + MOST_AROUND_IT {
            return Err(BadInput(format!("a code has at most {LONGEST_CODE} characters")));
        }
        match checked_bytes(text).as_deref() {
            Some([VERSION, packed @ ..]) => Self::unpack(packed, catalog),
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
            let read = Challenge::read(&sent.line(None).unwrap(), &CATALOG).unwrap();
            assert_eq!(
                (&read.seed, read.played.number, read.played.steps()),
                (&sent.seed, 2, sent.played.steps())
            );
        }
        for line in
            CATALOG.ids().into_iter().filter(|&id| id != "match-coins").chain(["five-dice vs=owl"])
        {
            let length =
                challenge(&setup(line), setup(line).default_policy()).line(None).unwrap().len();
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
            // The last letter has bits to spare, so a change there can leave the bytes whole.
            prop_assume!(changed != code && at + 2 < code.len());
            prop_assert!(Challenge::read(&changed, &CATALOG).unwrap_err().0.contains("cut short or altered"));
        }

        #[test]
        fn a_forged_code_is_read_only_if_its_choices_are_exactly_a_match(game in prop::sample::select(CATALOG.ids()), seed in 0..50_u8) {
            let mut session = session(&seed.to_string());
            play_by(&mut session, &setup(game), Policy::Random, usize::MAX);
            let sent = Challenge::latest(&session).unwrap();
            let bytes = checked_bytes(&sent.code().unwrap()).unwrap();
            let whole = decompress_to_vec_with_limit(&bytes[1..], MOST_STEPS).unwrap();
            let read = |bytes: &[u8]| Challenge::unpack(&compress_to_vec(bytes, 1), &CATALOG);
            prop_assert_eq!(read(&whole).unwrap().played.steps().to_vec(), sent.played.steps());
            let cut = &whole[..whole.len() - 1];
            for forged in [cut.to_vec(), [cut, &[255]].concat(), [&whole, &[0][..]].concat()] {
                prop_assert_eq!(read(&forged).unwrap_err(), damaged("does not hold a whole match"));
            }
        }
    }

    #[test]
    fn a_code_is_found_among_what_a_chat_puts_round_it() {
        for setup in every_setup() {
            let sent = challenge(&setup, Policy::Random);
            for text in [sent.code().unwrap(), sent.line(None).unwrap()] {
                for (before, after) in
                    [("", " good luck"), ("[10:41] Ada: ", " 10:41 AM"), ("", ".\n-- Zoë")]
                {
                    let pasted = format!("{before}{text}{after}");
                    let read = Challenge::read(&pasted, &CATALOG).expect(&pasted);
                    assert!(
                        Challenge::is_in(&pasted) && read.played.steps() == sent.played.steps()
                    );
                }
            }
        }
        assert!(!Challenge::is_in("walrus-lantern-crumpet-417"));
    }
}
