use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use super::rating::Rating;
use super::search::{Generator, Puzzle};
use super::{cycle, day, drill, mistakes, rush};
use crate::analysis::digest::PuzzleTry;
use crate::analysis::records::Records;
use crate::games::CATALOG;
use crate::games::testing::{self, solver};
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::knowledge::{Knowledge, Learned, Missing};
use crate::play::mode::ModeInfo;
use crate::play::plan::Plan;
use crate::play::request::Request;
use crate::rules::pairs::Pairs;
use crate::rules::progress::finish;
use crate::rules::setup::SetupText;
use crate::session::header::{Header, Origin};

/// Plays a run, and gives its puzzles. `is_right` says which to solve, by their number.
fn play(
    entry: &ModeInfo,
    header: Header,
    is_right: impl Fn(usize) -> bool,
) -> (Controller, Vec<Puzzle>) {
    let mut controller =
        Controller::new(Header { mode: Some(entry.id.0.into()), ..header }, &CATALOG).unwrap();
    let mut known = Knowledge::default();
    let mut puzzles = Vec::new();
    loop {
        let command = match controller.waiting().clone() {
            Waiting::Over => return (controller, puzzles),
            Waiting::Work(Missing::Solver(setup)) => {
                known.learn(Learned::Solver(solver(&setup)));
                Command::Wake
            }
            Waiting::Work(missing) => {
                known.learn(finish(missing.work_out()).unwrap());
                Command::Wake
            }
            Waiting::Move => {
                let setup = controller.table().unwrap().setup.clone();
                let puzzle = Puzzle::of(setup.clone(), &solver(&setup)).unwrap();
                let choice =
                    puzzle.advice.moves[usize::from(!is_right(puzzles.len()))].choice.clone();
                puzzles.push(puzzle);
                Command::Move(choice)
            }
            Waiting::Next => Command::Next,
            _ => Command::Wake,
        };
        controller.send(command, &known).unwrap();
    }
}

#[test]
fn each_day_has_one_clear_puzzle_from_each_game_from_easy_to_hard_and_many_are_traps() {
    let mut traps = BTreeMap::new();
    for number in 0..30 {
        let (controller, puzzles) =
            play(&day::INFO, testing::header(&format!("day-{number}")), |number| number != 2);
        let difficulties: Vec<u16> = puzzles.iter().map(|puzzle| puzzle.difficulty).collect();
        assert!(
            difficulties.is_sorted() && difficulties[4] >= difficulties[0] + 400,
            "{difficulties:?}"
        );
        let run = controller.digest().run.unwrap();
        assert_eq!((run.score, controller.digest().tally.games), (4, 0));
        for Puzzle { setup, advice, is_trap, .. } in puzzles {
            let least = if setup.info().measure.is_share() { 0.005 } else { 0.5 };
            assert!(advice.moves[0].worth - advice.moves[1].worth >= least, "{setup:?}");
            traps.entry(setup.game()).or_insert_with(Vec::new).push(is_trap);
        }
    }
    assert_eq!(traps.len(), 5);
    for (game, traps) in traps {
        assert!(
            traps.len() == 30 && traps.iter().filter(|&&trap| trap).count() >= 10,
            "{game}: {traps:?}"
        );
    }
}

fn daily(date: Date) -> Vec<Puzzle> {
    let request = Request::new(day::INFO.id).with("date", date);
    let Ok(Plan::Begin(beginning)) = (day::INFO.plan)(&request, &Records::default()) else {
        panic!("it begins")
    };
    let header = testing::header(&format!("puzzles-{date}"));
    play(&day::INFO, Header { settings: beginning.settings, ..header }, |_| true).1
}

#[test]
fn once_the_cycle_has_begun_no_position_returns_within_90_days() {
    let mut last_seen = BTreeMap::new();
    let mut games = BTreeMap::new();
    let mut returns = Vec::new();
    let mut unordered = Vec::new();
    for number in -90..100 {
        let puzzles = daily(cycle::START + number.days());
        assert_eq!(puzzles.len(), 5);
        let rungs = Vec::from_iter(puzzles.iter().map(|it| (it.setup.game().0, it.difficulty)));
        unordered.extend((number >= 0 && !rungs.is_sorted_by_key(|it| it.1)).then_some(rungs));
        for Puzzle { setup, .. } in puzzles {
            let last = last_seen.insert(setup.text(), number);
            if number >= 0 {
                *games.entry(setup.game().0).or_insert(0) += 1;
                returns.extend(last.filter(|last| number - last <= 90).map(|_| setup));
            }
        }
    }
    assert_eq!(returns, []);
    assert!((3..50).contains(&games["penney"]) && games["five-dice"] == 100, "{games:?}");
    assert!(unordered.len() <= 5, "{unordered:?}");
}

#[test]
fn a_later_day_that_was_played_ahead_with_the_first_generator_keeps_its_puzzles() {
    let header = testing::header("puzzles-2027-03-01");
    let header = Header { settings: Generator::First.settings(), ..header };
    let (controller, puzzles) = play(&day::INFO, header, |_| true);
    assert_eq!(controller.mode().unchecked(), None);
    assert_ne!(puzzles[4].setup, daily(date(2027, 3, 1))[4].setup);
}

#[test]
fn a_fresh_rush_avoids_todays_puzzles() {
    let mut met = 0;
    for today in [date(2026, 12, 26), date(2026, 12, 27), date(2027, 6, 1)] {
        let is_penney = |puzzle: &Puzzle| puzzle.setup.game().0 == "penney";
        let has_one = |day| Some((day, daily(day).into_iter().find(is_penney)?.setup));
        let (today, todays) = today.series(1.day()).find_map(has_one).unwrap();
        let mut records = Records::default();
        records.today = today;
        let rush = |request: Request| {
            let Ok(Plan::Begin(beginning)) = (rush::INFO.plan)(&request, &records) else {
                panic!("it begins")
            };
            let header = Header { settings: beginning.settings, ..testing::header("elm") };
            play(&rush::INFO, header, |number| number < 70).1.into_iter().map(|it| it.setup)
        };
        let fresh = Request::new(rush::INFO.id).with("game", "penney");
        assert!(!rush(fresh.clone()).any(|setup| setup == todays));
        met += rush(fresh.on(&"elm".parse().unwrap())).filter(|setup| *setup == todays).count();
    }
    assert!(met > 0, "the same rush on a chosen seed avoids nothing");
}

#[test]
fn a_missed_puzzle_waits_among_your_mistakes() {
    let header = Header { settings: Generator::First.settings(), ..testing::header("elm") };
    let (controller, puzzles) = play(&day::INFO, header, |number| number > 1);
    let records = Records::default().with(controller.session(), controller.digest());
    assert_eq!(mistakes::INFO.status.unwrap()(&records).brief, "2 waiting");
    let Ok(Plan::Begin(beginning)) =
        (mistakes::INFO.plan)(&Request::new(mistakes::INFO.id), &records)
    else {
        panic!("it begins")
    };
    assert_eq!(beginning.settings.text("puzzle-2"), Some(&*puzzles[0].setup.text().0));
}

#[test]
fn a_rush_gets_harder_never_repeats_and_ends_on_the_third_mistake() {
    let (controller, puzzles) =
        play(&rush::INFO, testing::header("rush"), |number| ![3, 20, 23].contains(&number));
    assert_eq!((puzzles.len(), controller.digest().run.unwrap().score), (24, 21));
    let thirds =
        puzzles.chunks(8).map(|third| third.iter().map(|puzzle| puzzle.difficulty).sum::<u16>());
    assert!(thirds.is_sorted_by(|a, b| a + 8 * 150 < *b));
    assert!(
        puzzles.iter().all(|puzzle| puzzles
            .iter()
            .filter(|other| other.setup == puzzle.setup)
            .count()
            == 1)
    );
}

#[test]
fn a_rush_of_one_game_keeps_to_it_and_has_its_own_best() {
    let settings = Pairs::default().with("game", "pig");
    let header = Header { settings, origin: Origin::Fresh, ..testing::header("one") };
    let (controller, puzzles) = play(&rush::INFO, header, |number| number < 4);
    assert!(puzzles.len() == 7 && puzzles.iter().all(|puzzle| puzzle.setup.game().0 == "pig"));
    let records = Records::default().with(controller.session(), controller.digest());
    let best = |game| rush::of_game(&records, game).runs("rush").best;
    assert_eq!([Some("pig"), Some("farkle"), None].map(best), [Some(4), None, None]);
}

#[test]
fn every_rule_has_a_drill_that_it_mostly_decides_and_that_no_one_answer_passes() {
    for (_, rule) in CATALOG.playbook_rules() {
        for seed in ["elm", "oak"] {
            let settings = Pairs::default().with("rule", rule.id);
            let (_, puzzles) =
                play(&drill::INFO, Header { settings, ..testing::header(seed) }, |_| true);
            let setups = Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.setup));
            let told = format!("{}: {setups:?}", rule.id);
            let (mut answers, mut decided) = (BTreeSet::new(), 0);
            for Puzzle { setup, advice, .. } in &puzzles {
                let ruling = setup.begin().ruling().unwrap();
                assert_eq!(advice.mark(&ruling.choice).cost, 0.0, "{told}");
                assert!(!setup.begin().is_obvious(&ruling.choice), "{told}");
                let advice = advice.clone().testing(Some(rule));
                for choice in &advice.moves {
                    let reason = advice.reason(&solver(setup), Some(&choice.choice));
                    assert!(reason.starts_with(rule.name), "{reason} in {setup:?}");
                }
                decided += usize::from(ruling.rule == rule);
                answers.insert(ruling.choice.to_string());
            }
            let different = BTreeSet::from_iter(setups.iter().map(|setup| setup.text()));
            assert!(different.len() == 5 && decided >= 3 && answers.len() > 1, "{told}");
        }
    }
}

#[test]
fn a_mistake_comes_back_on_later_days_until_it_is_solved_twice_running() {
    let mut records = Records::default();
    Arc::get_mut(&mut records.reviews).unwrap().mistakes =
        vec![testing::setup("pig turn=8").text()];
    let mut sit = |today: Date, right: bool| {
        records.today = today;
        let Ok(Plan::Begin(beginning)) =
            (mistakes::INFO.plan)(&Request::new(mistakes::INFO.id), &records)
        else {
            panic!("it begins")
        };
        let started =
            TimeZone::UTC.to_timestamp(today.at(12, records.digests.len() as i8, 0, 0)).unwrap();
        let (controller, puzzles) = play(
            &mistakes::INFO,
            Header { settings: beginning.settings, started, ..testing::header("own") },
            |_| right,
        );
        records = records.with(controller.session(), controller.digest());
        puzzles.len()
    };
    let asked = [(0, true), (0, true), (1, false), (2, true), (5, true), (6, true)]
        .map(|(days, right)| sit(date(2026, 3, 1) + days.days(), right));
    assert_eq!(asked, [1, 0, 1, 1, 1, 0]);
    assert_eq!(super::rating(&records).now(), None);
}

#[test]
fn only_first_tries_move_the_rating_and_by_how_surprising_they_were() {
    let answer = |puzzle: &str, difficulty, right| PuzzleTry {
        puzzle: SetupText(puzzle.into()),
        difficulty,
        right,
    };
    let answers =
        [answer("a x=1", 1200, false), answer("a x=1", 1200, true), answer("b x=1", 1580, false)];
    let rating = Rating::of(&answers);
    assert_eq!(rating.history[..2], [1200.0, 1180.0]);
    assert_eq!((rating.now(), rating.weakest()), (Some(1176), Some("a")));
    assert_eq!(Rating::of(&[]).now(), None);
}
