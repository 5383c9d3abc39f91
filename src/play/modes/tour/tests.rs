use std::collections::BTreeSet;

use strum::{IntoEnumIterator, VariantArray};

use std::sync::{Arc, LazyLock};

use super::best_of::{Weighed, one_pile, three_piles};
use super::charm::{Charm, Held, Payout};
use super::deal::{Deal, win_chance};
use super::deck::{Deck, VERSION};
use super::odds::{Picker, TourOdds};
use super::offers;
use super::reports::{self, Split};
use super::run::{Stage, Tour};
use super::state::{TABLES, TABLES_IN_A_ROOM, buy_in};
use crate::analysis::totals::Histogram;
use crate::games::CATALOG;
use crate::games::testing::{self, assert_near, assert_simulates, solver};
use crate::play::knowledge::{Knowledge, Learned};
use crate::play::report::Choice;
use crate::play::report::Offer;
use crate::rules::info::GameId;
use crate::rules::pairs::Pairs;
use crate::rules::policy::Policy;
use crate::rules::turn::{Chance, Turn};
use crate::session::dice::StreamKey;
use crate::session::event::Event;
use crate::session::header::Header;
use crate::session::session::Session;

fn deck() -> &'static Arc<Deck> {
    static DECK: LazyLock<Arc<Deck>> = LazyLock::new(|| Deck::new(&CATALOG).into());
    &DECK
}

fn cards() -> impl Iterator<Item = usize> {
    0..deck().piles.iter().map(Vec::len).sum()
}

fn key() -> StreamKey {
    StreamKey::of_simulation(&"tour".parse().unwrap(), GameId("tour"))
}

#[test]
fn the_deck_is_varied_and_its_prizes_are_a_little_generous() {
    let deals = || {
        (0..TABLES).flat_map(|table| {
            cards().map(move |index| (table, deck().deal(index, table, Held::default())))
        })
    };
    let paid = |(table, (bet, payout)): (usize, (&Deal, Payout))| {
        payout.worth(bet.chance) / f64::from(buy_in(table))
    };
    let returns: Vec<f64> = deals().map(paid).collect();
    assert!(returns.iter().all(|paid| (0.4..2.2).contains(paid)));
    // A card in a small pile is offered more often than one in a large pile.
    let mean_of = |pile: &Vec<usize>| {
        let offered = (0..TABLES).flat_map(|table| pile.iter().map(move |&index| (table, index)));
        let dealt = |(table, index)| paid((table, deck().deal(index, table, Held::default())));
        offered.map(dealt).sum::<f64>() / (TABLES * pile.len()) as f64
    };
    let mean = deck().piles.iter().map(mean_of).sum::<f64>() / 3.0;
    assert!((1.0..1.15).contains(&mean), "{mean}");
    let middling = deals().filter(|(_, (bet, _))| (0.2..=0.8).contains(&bet.chance)).count();
    let games: BTreeSet<_> = deals().map(|(_, (bet, _))| bet.setup.game()).collect();
    assert!(
        cards().count() >= 100 && games.len() == 7 && 3 * middling >= 2 * returns.len(),
        "{} {middling}",
        cards().count()
    );
}

#[test]
fn a_table_offers_three_different_games_in_any_order() {
    let mut stream = key().stream(0);
    let mut first_games = BTreeSet::new();
    for _ in 0..500 {
        let game = |index| deck().deal(index, 0, Held::default()).0.setup.game();
        let games = deck().draw_deals(&mut stream).map(game);
        assert_eq!(BTreeSet::from(games).len(), 3);
        first_games.insert(games[0]);
    }
    assert_eq!(first_games.len(), 7);
}

#[test]
fn a_deal_is_worth_its_cost_at_the_chance_that_it_is_said_to_need() {
    for (payout, needed) in [((12, 0), (2, 3)), ((22, 1), (1, 3))] {
        let payout = Payout { prize: payout.0, refund: payout.1 };
        assert_eq!(payout.break_even(8).into_raw(), needed);
        assert_near(payout.worth(f64::from(needed.0) / f64::from(needed.1)), 8.0, 1e-9);
    }
}

#[test]
fn a_changed_deck_needs_a_new_version() {
    let mut sum = crc32fast::Hasher::new();
    for held in Charm::iter().map(|charm| Held::default().with(charm)) {
        for (table, index) in (0..TABLES).flat_map(|table| cards().map(move |index| (table, index)))
        {
            let (bet, payout) = deck().deal(index, table, held);
            sum.update(format!("{:?} {payout:?}", bet.setup).as_bytes());
        }
    }
    sum.update(format!("{:?}", deck().draw_deals(&mut key().stream(0))).as_bytes());
    assert_eq!((VERSION, sum.finalize()), (2, 890_714_062));
}

#[test]
fn every_deal_is_won_as_often_as_its_chance_says_and_is_short() {
    let all_charms = Charm::iter().fold(Held::default(), Held::with);
    for (index, held) in cards().flat_map(|index| [(index, Held::default()), (index, all_charms)]) {
        let (bet, _) = deck().deal(index, 0, held);
        assert!(bet.chance >= deck().deal(index, 0, Held::default()).0.chance, "{}", bet.title);
        let mut wins = Histogram::default();
        let mut steps = 0;
        let mut stream = key().stream(index as u64);
        let solver = solver(&bet.setup);
        for _ in 0..400 {
            let mut position = bet.setup.begin();
            assert!(!matches!(position.turn(), Turn::Over(_)));
            steps += position.play_on(
                [Some(Policy::Optimal), bet.setup.opponent_policy()],
                &solver,
                &mut stream,
                u32::MAX,
            );
            wins.add(position.verdict().unwrap().is_win().into());
        }
        assert_near(
            wins.mean().unwrap(),
            bet.chance,
            4.0 * (bet.chance * (1.0 - bet.chance) / 400.0).sqrt() + 1e-9,
        );
        assert!(steps / 400 < 60, "{} takes {} steps", bet.title, steps / 400);
    }
    assert_simulates(
        "pig goal=40 vs=owl them=18",
        "optimal",
        4000,
        testing::value("pig goal=40 them=18"),
    );
}

#[test]
fn good_choices_matter_and_the_exact_figures_agree_with_simulation() {
    let shares: Vec<f64> = Vec::from_iter(Picker::VARIANTS.iter().map(|&picker| {
        let odds = TourOdds::new(Arc::clone(deck()), 50, picker);
        let won = (0..20_000).filter(|&run| odds.play(&mut key().stream(run)).is_win()).count();
        assert_near(won as f64 / 20_000.0, odds.at_the_start(), 0.013);
        odds.at_the_start()
    }));
    let [best, random, top_prize, safest] = shares[..] else { panic!("there are four") };
    assert!(
        (0.45..=0.6).contains(&best) && random <= 0.2 && top_prize.max(safest) <= 0.75 * best,
        "{shares:?}"
    );
}

#[test]
fn no_charm_is_always_or_never_right() {
    let odds = TourOdds::new(Arc::clone(deck()), 50, Picker::Optimal);
    let mut right = vec![Histogram::default(); Charm::iter().len()];
    let mut stream = key().stream(0);
    for room in (0..3).cycle().take(6000) {
        let table = room * TABLES_IN_A_ROOM;
        let held = (0..room)
            .fold(Held::default(), |held, _| held.with(deck().draw_charms(held, &mut stream)[0]));
        let purse =
            if room == 0 { 20 } else { buy_in(table) + stream.below(25 * room as u32) as u16 };
        let [a, b] = deck().draw_charms(held, &mut stream);
        right[a as usize].add(
            (odds.with_charm(table, held, purse, a) > odds.with_charm(table, held, purse, b))
                .into(),
        );
    }
    let shares: Vec<_> = Charm::iter()
        .zip(right)
        .map(|(charm, right)| (charm.name(), right.mean().unwrap()))
        .collect();
    assert!(
        shares.len() == 8 && shares.iter().all(|(_, share)| (0.15..0.85).contains(share)),
        "{shares:.2?}"
    );
}

/// A run that always takes the first thing on offer.
fn played(seed: &str, policy: Policy) -> (Tour, Session) {
    let header =
        Header { settings: Pairs::default().with("deck", VERSION), ..testing::header(seed) };
    let mut tour = Tour::new(&header, &CATALOG).unwrap();
    let mut session = Session::new(header);
    while !matches!(tour.stage(), Stage::Over { .. }) {
        let before = session.entries().len();
        let take_the_first = |mut offer: Offer| Event::Note(offer.choices.remove(0).note);
        match tour.stage() {
            Stage::Door => session.add(take_the_first(offers::charms(&tour, deck()))),
            Stage::Deals => session.add(take_the_first(offers::deals(&tour, deck()))),
            _ => {
                let setup = &tour.visits.last().unwrap().offered[0].0;
                testing::play_by(&mut session, setup, policy, usize::MAX);
            }
        }
        session.events_from(before).for_each(|event| tour.follow(&event).unwrap());
    }
    (tour, session)
}

#[test]
fn the_review_blames_only_what_was_done_badly() {
    let mut known = Knowledge::default();
    let splits = [Policy::Optimal, Policy::Random].map(|policy| {
        let (tour, session) = played("split", policy);
        let won = tour.stage() == Stage::Over { won: true };
        known.get_now(|known| Split::of(&tour, won, &session, known))
    });
    assert!(splits[0].play.abs() < 1e-9 && splits[0].choices < 0.0 && splits[1].play < 0.0);
    assert!((0.001..=-splits[0].choices).contains(&splits[0].costliest.0));
}

#[test]
fn a_prize_too_small_to_go_on_with_is_never_called_a_good_bet() {
    let (mut tour, session) = played("ivy", Policy::Optimal);
    let mut known = Knowledge::default();
    let visit = &mut tour.visits[2];
    visit.purse = 4;
    let are_small = visit.offered.each_ref().map(|(_, payout)| payout.prize < 8);
    let card = known.get_now(|known| reports::table_card(&tour, &session.matches()[2], known));
    let said = Vec::from_iter(card.rows().iter().map(|row| row.cells[1].ends_with("too little")));
    assert!(are_small.contains(&true) && said == are_small, "{card:?}");
}

#[test]
fn a_deal_that_the_summary_would_blame_is_never_called_a_good_bet() {
    let odds = TourOdds::new(Arc::clone(deck()), 50, Picker::Optimal);
    let mut known = Knowledge::default();
    let mut outweighed = 0;
    for seed in ["ivy", "turnip-daisy-cider-835"] {
        let (tour, session) = played(seed, Policy::Optimal);
        for (table, visit) in tour.visits.iter().enumerate() {
            let card =
                known.get_now(|known| reports::table_card(&tour, &session.matches()[table], known));
            let finishes = visit.offered.each_ref().map(|(setup, payout)| {
                let chance = win_chance(&setup.begin(), &solver(setup));
                let [lost, won] = odds.either_way(table, visit.held, visit.purse, *payout);
                lost + chance * (won - lost)
            });
            for (row, finish) in card.rows().iter().zip(finishes) {
                let is_blamed = finishes.iter().any(|other| other - finish > 0.005);
                assert!(!is_blamed || !row.cells[1].contains("a good bet"), "{card:?}");
            }
            outweighed += usize::from(format!("{card:?}").contains("outweighs worth"));
        }
    }
    assert!(outweighed > 0);
}

#[test]
fn an_offer_says_when_a_loss_or_even_a_win_ends_the_run() {
    let (mut tour, _) = played("ivy", Policy::Optimal);
    tour.visits.truncate(2);
    let mut offer = |purse| {
        tour.purse = purse;
        offers::deals(&tour, deck())
    };
    assert_eq!(offer(12).question, "Table 3 of 9. Pay 4 for a deal.");
    assert_eq!(offer(7).question, "Table 3: pay 4, and you must win.");
    // The next table costs 8.
    let choices = offer(4).choices;
    let is_small = |choice: &Choice| choice.figure[5..].parse::<u16>().unwrap() < 8;
    assert!(choices.iter().any(is_small) && !choices.iter().all(is_small), "{choices:?}");
    for choice in &choices {
        assert_eq!(choice.notes.last().unwrap() == "too little to go on", is_small(choice));
    }
}

#[test]
fn three_piles_agree_with_trying_every_draw() {
    let pile = |cards: &[(f64, f64)]| {
        Vec::from_iter(cards.iter().map(|&(liking, worth)| Weighed { liking, worth }))
    };
    let piles = [
        pile(&[(1.0, 5.0), (2.0, 1.0), (2.0, 8.0)]),
        pile(&[(2.0, 3.0), (0.0, 9.0)]),
        pile(&[(1.0, 2.0), (2.0, 7.0), (3.0, 4.0), (0.0, 6.0)]),
    ];
    let taken = |draw: usize| {
        let offered = [piles[0][draw % 3], piles[1][draw / 3 % 2], piles[2][draw / 6]];
        one_pile(offered.into(), 3)
    };
    let mean = (0..24).map(taken).sum::<f64>() / 24.0;
    assert!((three_piles(piles.clone()) - mean).abs() < 1e-12);
}

/// Otherwise each would push out another, and the table would wait for ever.
#[test]
fn the_solvers_of_any_three_deals_fit_in_memory_together() {
    let solvers = deck().piles.each_ref().map(|pile| {
        let usual = pile.iter().map(|&index| deck().deal(index, 0, Held::default()).0);
        let deals =
            usual.flat_map(|deal| [deal].into_iter().chain(deal.easier.iter().map(|it| &*it.1)));
        Vec::from_iter(deals.map(|deal| (&deal.setup, solver(&deal.setup))))
    });
    for first in &solvers[0] {
        for second in &solvers[1] {
            for third in &solvers[2] {
                let mut known = Knowledge::default();
                let offered = [first, second, third];
                offered.iter().for_each(|it| known.learn(Learned::Solver(it.1.clone())));
                assert_eq!(known.has_solved(offered.map(|it| it.0)), Ok(()));
            }
        }
    }
}
