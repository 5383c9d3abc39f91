use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::games::CATALOG;
use crate::games::testing::{self, every_setup, play_by, session, setup};
use crate::rules::policy::Policy;

fn challenge(setup: &Setup, policy: Policy) -> Challenge {
    let mut session = session("walrus-lantern-crumpet-417");
    for _ in 0..2 {
        play_by(&mut session, setup, policy, usize::MAX);
    }
    testing::challenge(&session)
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
            (&read.seed, read.sender.played.number, read.sender.played.steps()),
            (&sent.seed, 2, sent.sender.played.steps())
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

#[test]
fn every_kind_of_code_comes_back_with_its_names_and_the_help_that_each_player_had() {
    let setups = Vec::from_iter(every_setup());
    for (digit, setup) in (0..16).zip(setups.iter().cycle()) {
        let aid =
            |digit| Aid { hints: digit & 1 > 0, coach: digit & 2 > 0, known_dice: digit & 4 > 0 };
        let name = (digit >= 8).then(|| "=Zoë \"O'Neill\", 李".parse().unwrap());
        let mut sent = challenge(setup, Policy::Random);
        sent.sender = Contestant { name, aid: aid(digit), ..sent.sender };
        let challenger = challenge(setup, setup.default_policy()).sender;
        let challenger = Contestant { aid: aid(digit * 3), ..challenger };
        for purpose in [Purpose::Race, Purpose::HandIn, Purpose::Answer(Box::new(challenger))] {
            let sent = Challenge { purpose, ..sent.clone() };
            assert_eq!(Challenge::read(&sent.line(None).unwrap(), &CATALOG).unwrap(), sent);
        }
    }
}

/// They are of Exact Change on the seed `till-32`, and came from the build that released them.
#[test]
fn released_codes_say_what_they_did() {
    let read = |code| Challenge::read(code, &CATALOG).unwrap();
    let race = read(
        "aeatoagi75sxqyldoqwwg2dbnztwkiddn5uw44z5gewdklbrgawdenjaorxxiylmhvzwq33xnyfhi2lmnqwtgmqkgefacaibabbmknmd",
    );
    assert_eq!((&race.purpose, race.sender.aid), (&Purpose::Race, Aid::default()));
    assert_eq!(race.sender.played.verdict().unwrap().score, 4);

    let hand_in = read(
        "aiatyagd75sxqyldoqwwg2dbnztwkiddn5uw44z5gewdklbrgawdenjaorxxiylmhvzwq33xnyfhi2lmnqwtgmqkgefdcqlemefacaibadlkwhnx",
    );
    assert_eq!((hand_in.purpose, hand_in.sender.name), (Purpose::HandIn, "Ada".parse().ok()));
    assert_eq!(hand_in.sender.aid, Aid { hints: true, ..Aid::default() });

    let answer = read(
        "amatyagd75sxqyldoqwwg2dbnztwkiddn5uw44z5gewdklbrgawdenjaorxxiylmhvzwq33xnyfhi2lmnqwtgmqkgefdccqcamaacaibaagf7ij4",
    );
    assert_eq!(answer.sender.aid, Aid { known_dice: true, ..Aid::default() });
    assert_eq!(answer.sender.played.verdict().unwrap().score, 3);
    assert_eq!(answer.purpose, Purpose::Answer(Box::new(race.sender)));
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
        prop_assert_eq!(Challenge::read(&code, &CATALOG).unwrap().sender.played.steps().to_vec(), sent.sender.played.steps());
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
        let sent = testing::challenge(&session);
        let (code, _) = Code::at_start_of(&sent.code().unwrap()).unwrap();
        let whole = decompress_to_vec_with_limit(&code.body, MOST_STEPS).unwrap();
        let read = |bytes: &[u8]| Challenge::unpack(&Code { version: RACE, body: compress_to_vec(bytes, 1) }, &CATALOG);
        prop_assert_eq!(read(&whole).unwrap().sender.played.steps().to_vec(), sent.sender.played.steps());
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
                    Challenge::is_in(&pasted)
                        && read.sender.played.steps() == sent.sender.played.steps()
                );
            }
        }
    }
    assert!(!Challenge::is_in("walrus-lantern-crumpet-417"));
}
