use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use strum::VariantArray;

use super::INFO;
use super::autoplay::Picking;
use super::climb::{CARDS, Climb, Raise, Stake, StartingSet, TABLES};
use super::odds::{FAIR_CHANCE, best, deal, weigh_card_now};
use super::reports::open_stake;
use super::run::setup;
use crate::analysis::advice::rank;
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::games::{CATALOG, testing};
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::mode::Plan;
use crate::play::request::Request;
use crate::rules::info::GameId;
use crate::rules::kiln::boss::Boss;
use crate::rules::kiln::table::LARGEST_TARGET;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::pairs::Pairs;
use crate::rules::policy::Policy;
use crate::rules::turn::{Stream, Turn};
use crate::session::dice::StreamKey;
use crate::session::header::{Header, Origin};

fn stream(number: u64) -> Stream {
    StreamKey::of_simulation(&"kiln".parse().unwrap(), GameId("kiln")).stream(number)
}

fn climb(number: u64) -> Climb {
    Climb::new(Stake::FIRST, StartingSet::Potter, &mut stream(number))
}

fn upgrade(id: &str) -> Upgrade {
    Upgrade::with_id(id).unwrap()
}

fn controller(stake: u16) -> Controller {
    let settings = Pairs::default().with("stake", stake).with("upgrades", 1);
    let header = Header { mode: Some("kiln".into()), settings, ..testing::header("elm") };
    Controller::new(header, &CATALOG).unwrap()
}

#[test]
fn a_raise_multiplies_the_score_and_earns_rare_cards_only_if_it_is_cleared() {
    let rare = |climb: &Climb, number| {
        climb.shuffled(&mut stream(number))[..CARDS].iter().filter(|it| it.row().is_rare).count()
    };
    for (&raise, (score, least)) in
        Raise::VARIANTS.iter().zip([(6500, 0), (13_000, 2), (26_000, 3)])
    {
        let (mut won, mut lost) = (climb(0), climb(0));
        won.settle(raise, true);
        lost.settle(raise, false);
        assert_eq!((won.score, won.cleared, lost.score, lost.lives), (score, 1, 0, 2));
        assert_eq!((0..50).map(|number| rare(&won, number)).min(), Some(least));
        assert_eq!((0..50).map(|number| rare(&lost, number)).min(), Some(0));
    }
}

#[test]
fn every_third_table_has_its_own_boss_and_no_target_is_past_the_limit() {
    let mut climb =
        Climb::new(Stake::all().next_back().unwrap(), StartingSet::Potter, &mut stream(1));
    let mut bosses: Vec<Boss> = Vec::new();
    for table in 1..=TABLES {
        let here = climb.here(climb.build, Raise::Quadruple);
        assert_eq!(here.boss, (table % 3 == 0).then(|| climb.boss()));
        assert!(here.target <= LARGEST_TARGET && !here.boss.is_some_and(|it| bosses.contains(&it)));
        bosses.extend(here.boss);
        climb.settle(Raise::None, true);
    }
    assert_eq!(climb.outcome(), Some(true));
}

#[test]
fn a_full_build_gives_one_up_or_stays_as_it_is() {
    let mut climb = Climb::new(Stake::FIRST, StartingSet::Stoker, &mut stream(0));
    for id in ["opener", "midas", "devil"] {
        let [only] = climb.fittings(upgrade(id))[..] else { panic!("there is room for {id}") };
        climb.build = only.build;
    }
    let fittings = climb.fittings(upgrade("stairs"));
    let given_up = Vec::from_iter(fittings.iter().map(|it| it.given_up.unwrap().row().id));
    assert_eq!(given_up, ["opener", "midas", "devil", "stairs"]);
    assert_eq!(fittings[3].build, climb.build);
    assert!(climb.shuffled(&mut stream(0)).iter().all(|&card| !climb.owns(card)));
}

#[test]
fn a_boss_is_met_with_a_fair_card_where_the_top_three_have_none() {
    let mut climb = climb(0);
    climb.cleared = 2;
    let mut deck = Vec::from_iter(
        Upgrade::all().filter(|&card| !climb.owns(card)).map(|card| weigh_card_now(&climb, card)),
    );
    deck.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    assert!(deck[CARDS - 1].chance < FAIR_CHANCE);
    let cards = deal(&climb, &Vec::from_iter(deck.iter().map(|it| it.card)));
    assert_eq!(cards[..2], [deck[0].card, deck[1].card]);
    assert!(weigh_card_now(&climb, cards[2]).chance >= FAIR_CHANCE);
}

#[test]
fn a_pick_waits_for_no_odds_and_its_cards_then_turn_over_with_the_solvers() {
    let (mut controller, mut known) = (controller(1), Knowledge::default());
    for command in [Command::Wake, Command::Choose(0), Command::Choose(0)] {
        controller.send(command, &known).unwrap();
    }
    let Waiting::Choice(offer) = controller.waiting() else { panic!("it waits for no solver") };
    let priced = known.get_now(|known| {
        let mut offer = offer.clone();
        controller.mode().price(&mut offer, known).map(|()| offer)
    });
    let cards = priced.turned_over.unwrap();
    assert_eq!(cards.choices[0].title, "Nest egg");
    let chance = |rest: &str| Some(testing::value(&format!("kiln charm1=nest-egg {rest}")));
    assert_eq!(
        cards.choices[0].chances,
        [("This table", chance("target=6500")), ("The boss", chance("target=18000 boss=glutton"))]
    );
    assert_eq!(priced.choices[2].chances, [("Chance", chance("target=26000"))]);
}

#[test]
fn a_win_opens_the_next_stake_and_practice_plays_any_and_opens_none() {
    let wins_by = |origin: Origin, is_aided: bool, stakes: &[u16]| {
        let won = |&stake: &u16| {
            let mut digest = controller(stake).digest();
            (digest.header.origin, digest.is_aided) = (origin, is_aided);
            digest.run = Some(RunDigest { over: true, won: true, ..RunDigest::default() });
            Arc::new(digest)
        };
        Records::new(
            stakes.iter().map(won).collect(),
            "2026-01-02T12:00:00Z".parse().unwrap(),
            |time| jiff::tz::TimeZone::UTC.to_datetime(time),
        )
    };
    let with_wins = |stakes: &[u16]| wins_by(Origin::Fresh, false, stakes);
    for practice in [wins_by(Origin::Chosen, false, &[1]), wins_by(Origin::Fresh, true, &[1])] {
        assert_eq!(open_stake(&practice), Stake::FIRST);
    }
    for (wins, open) in [(&[][..], "1"), (&[1], "2"), (&[1, 3], "4"), (&[1, 2, 3, 4, 5], "5")] {
        assert_eq!(open_stake(&with_wins(wins)).to_string(), open);
    }
    let stake = |request: Request| match (INFO.plan)(&request, &with_wins(&[1])) {
        Ok(Plan::Begin(beginning)) => beginning.settings.text("stake").unwrap().to_owned(),
        Ok(Plan::Resume(_)) => panic!("there is nothing to resume"),
        Err(why) => why.0,
    };
    let (request, seed) = (|| Request::new(INFO.id), "elm".parse().unwrap());
    assert_eq!([stake(request()), stake(request().on(&seed))], ["2", "1"]);
    assert_eq!(stake(request().with("date", "today")), "1");
    assert_eq!(stake(request().with("stake", 5).on(&seed)), "5");
    assert!(stake(request().with("stake", 3)).contains("win at stake 2 first"));
}

/// What one run with the best picks met: for each card whether it was the best of its three, and
/// the chance at each decision.
fn watched_run(number: u64) -> (bool, Vec<(Upgrade, bool)>, Vec<f64>) {
    let (mut climb, mut chance) = (climb(number), stream(1_000_000 + number));
    let (mut cards_met, mut decisions) = (Vec::new(), Vec::new());
    while climb.outcome().is_none() {
        let cards = deal(&climb, &climb.shuffled(&mut chance));
        let pick = best(cards.map(|card| weigh_card_now(&climb, card)));
        cards_met.extend(cards.map(|card| (card, card == pick.card)));
        climb.build = pick.fitting.build;
        let table = setup(climb.here(climb.build, Raise::None), &CATALOG);
        let (mut position, solver) = (table.begin(), table.solve());
        while position.verdict().is_none() {
            if matches!(position.turn(), Turn::Seat(_)) && position.is_a_choice() {
                decisions.push(rank(&position, &solver)[0].worth);
            }
            position.play_on([Some(Policy::Optimal); 2], &solver, &mut chance, 1);
        }
        climb.settle(Raise::None, position.verdict().unwrap().is_win());
    }
    (climb.outcome() == Some(true), cards_met, decisions)
}

#[test]
#[ignore = "it takes minutes: run it after any change to an upgrade or a target"]
fn the_first_stake_is_in_balance() {
    const RUNS: u64 = 400;
    let runs: Vec<_> = (0..RUNS).into_par_iter().map(watched_run).collect();
    let at_random = |number| Picking::Random.play(Stake::FIRST, &CATALOG, &mut stream(number));
    let random = (0..RUNS).into_par_iter().filter(|&number| at_random(number).is_win()).count();
    let share = |part: usize, whole: usize| part as f64 / whole as f64;
    let won = share(runs.iter().filter(|run| run.0).count(), runs.len());
    let mut cards: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (card, is_best) in runs.iter().flat_map(|run| &run.1) {
        let (best, offered) = cards.entry(card.row().id).or_default();
        (*best, *offered) = (*best + usize::from(*is_best), *offered + 1);
    }
    let cards =
        Vec::from_iter(cards.into_iter().map(|(id, (best, offered))| (id, share(best, offered))));
    let decisions = Vec::from_iter(runs.iter().flat_map(|run| &run.2));
    let idle =
        share(decisions.iter().filter(|it| !(0.02..=0.95).contains(**it)).count(), decisions.len());
    println!(
        "best {won:.3}, random {random} of {RUNS}, idle {idle:.3} of {}, {cards:.2?}",
        decisions.len()
    );
    assert!((0.5..=0.75).contains(&won) && share(random, runs.len()) < 0.15 && idle < 0.2);
    assert!(cards.iter().all(|(_, best)| (0.1..=0.7).contains(best)));
}
