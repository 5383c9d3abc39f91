//! One suite for every game, on matches that start from a position, as puzzles and deals do.

use std::collections::BTreeSet;

use crate::analysis::simulation::Experiment;
use crate::games::testing::*;
use crate::games::{CATALOG, cabinet};
use crate::play::modes::tour::deal::Deal;
use crate::rules::game_move::GameMove;
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::progress::Progress;
use crate::rules::seat::Seat;
use crate::rules::setup::Setup;
use crate::rules::turn::Turn;
use crate::session::dice::StreamKey;
use crate::ui::action::Action;
use crate::ui::game_screen::Intent;

/// Every deal of the Tour, and every easier form of one.
fn deals() -> Vec<Setup> {
    let forms = |deal: Deal| [Some(deal.setup), deal.easier.map(|(_, easier)| easier.setup)];
    Deal::all(&CATALOG).into_iter().flat_map(forms).flatten().collect()
}

/// The first positions of a random match.
fn positions(setup: &Setup) -> Vec<GamePosition> {
    let mut session = session("positions");
    let id = play_at_random(&mut session, setup, 40);
    session.get(id).positions().to_vec()
}

/// Seat 0's choices in a random match of every setup, each set as a puzzle is.
fn puzzles() -> Vec<Setup> {
    let mut all = Vec::new();
    for setup in every_setup() {
        for position in positions(&setup) {
            if position.is_a_choice() && position.turn() == Turn::Seat(Seat::You) {
                all.push(setup.clone().starting_at(Pairs::from(position.describe())).unwrap());
            }
        }
    }
    all
}

#[test]
fn no_strategy_makes_a_move_that_the_rules_refuse() {
    let mut tried = 0;
    for setup in [every_setup(), deals()].concat() {
        let solver = solver(&setup);
        for position in positions(&setup) {
            for strategy in (setup.rules.strategies)() {
                let picks = position.shortlist(setup.policy(&strategy.name).unwrap(), &solver);
                assert_eq!(picks.is_empty(), position.moves().is_empty());
                for pick in picks {
                    let played = position.check(&pick);
                    assert!(played.is_ok(), "{} plays {pick} in {position:?}", strategy.name);
                    tried += 1;
                }
            }
        }
    }
    assert!(tried > 10_000, "{tried}");
}

#[test]
fn an_exact_mean_from_a_position_is_what_a_simulation_finds() {
    let mut compared = 0;
    for setup in deals().into_iter().chain(puzzles().into_iter().step_by(25)) {
        let solver = solver(&setup);
        let key = StreamKey::of_simulation(&"exact".parse().unwrap(), setup.game());
        for strategy in (setup.rules.strategies)() {
            let policy = setup.policy(&strategy.name).unwrap();
            let Ok(experiment) = Experiment::new(&setup, policy) else { continue };
            let Some(exact) = experiment.exact(&solver, &Progress::default()) else { continue };
            let totals = experiment.run(&solver, key, 200, &Progress::default());
            let [low, high] = totals.results.interval(setup.begin().result_bounds()).unwrap();
            let error = (totals.results.mean().unwrap() - exact).abs();
            // Only the interval allows for a rare result that has yet to come up.
            let is_near =
                (low..=high).contains(&exact) || error <= 4.9 * standard_error(&totals.results);
            assert!(is_near, "{setup:?}, {}", strategy.name);
            compared += 1;
        }
    }
    assert!(compared > 200, "{compared}");
}

/// Those of some moves that name dice, tiles, coins or a box, and are more than a verb.
fn particular(moves: impl IntoIterator<Item = GameMove>) -> BTreeSet<String> {
    let texts = moves.into_iter().map(|choice| choice.to_string());
    texts.filter(|text| text.contains(|c: char| !c.is_ascii_alphabetic())).collect()
}

#[test]
fn a_prompt_names_every_move_or_none() {
    // The Kiln sets no puzzles, and lists the richest keep of each size.
    for position in puzzles().iter().filter(|it| it.game().0 != "kiln").map(Setup::begin) {
        let prompt = position.choices().replace([',', ';'], "");
        let words: Vec<&str> = prompt.split(' ').collect();
        let phrases = (1..=7).flat_map(|length| words.windows(length));
        let named = particular(phrases.flat_map(|words| position.read_move(&words.join(" "))));
        let moves = position.moves();
        let ends_of_a_range = particular([moves[0].clone(), moves[moves.len() - 1].clone()]);
        let is_fair = [BTreeSet::new(), ends_of_a_range, particular(moves)].contains(&named);
        assert!(is_fair, "{prompt} names {named:?}");
    }
}

#[test]
fn a_puzzles_screen_starts_with_nothing_picked_for_the_position() {
    for puzzle in puzzles() {
        let position = puzzle.begin();
        let first_move = |position: &GamePosition, action| match (cabinet(puzzle.game()).screen)()
            .update(position, action)
        {
            Intent::Play(text) | Intent::PlayAtOnce(text) => Some(text),
            _ => None,
        };
        let moves = particular(position.moves());
        let opening = Setup::new(puzzle.rules).begin();
        for action in [Action::Confirm, Action::Throw] {
            // A fixed default, such as a first stake, is the same whatever the answer.
            let fixed = first_move(&opening, action);
            let played =
                first_move(&position, action).filter(|choice| moves.contains(&choice.to_string()));
            assert!(
                fixed.is_some_and(|text| moves.len() > 1 && !particular([text]).is_empty())
                    || played.is_none()
                    || moves.len() == 1,
                "{played:?} in {puzzle:?}"
            );
        }
    }
}

#[test]
fn the_words_for_a_match_are_true_of_its_position() {
    let told = |line: &str| {
        let setup = setup(line);
        [&setup.labels(". "), setup.tagline(), setup.how_to_play()].join(" ")
    };
    for (game, position, untrue) in [
        ("match-coins coins=3", "purse=2 stop=no", &["Coins each", "Quit", "Stop", "Vegas"][..]),
        ("exact-change", "par=yes", &["Only the exact amount wins"]),
        ("penney", "mine=HHT theirs=THH", &["Pick a run", "player picks", "First to pick"]),
        ("pig first=them", "me=20", &["First to roll"]),
        ("farkle first=them", "me=500", &["First to roll"]),
        ("shut-the-box", "open=1,2,3,7", &["Tiles: 9"]),
        ("loaded-coin", "bias=45 left=3", &["Flips: 30", "favours heads", "start with 25"]),
    ] {
        let [usual, posed] = [told(game), told(&format!("{game} {position}"))];
        for words in untrue {
            assert!(usual.contains(words) && !posed.contains(words), "{words}: {posed}");
        }
    }
}

#[test]
fn ways_to_shut_tiles_are_listed_in_dictionary_order() {
    let choices = setup("shut-the-box roll=6").begin().choices();
    assert_eq!(choices, "shut 1 2 3, shut 1 5, shut 2 4 or shut 6");
}
