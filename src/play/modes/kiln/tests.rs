use std::sync::Arc;

use strum::VariantArray;

use super::INFO;
use super::autoplay::{Picking, raise_at};
use super::balance::Counts;
use super::cards::Card;
use super::climb::{CARDS, Climb, Raise, TABLES};
use super::collection::{Collection, Standing};
use super::odds::{FAIR_CHANCE, best, deal, solve, weigh_card_now};
use super::par::{DARING, par};
use super::plan::{feats_done, open_stake};
use super::run::{Due, KilnRun};
use super::sets::StartingSet;
use super::terms::{Stake, Terms};
use crate::analysis::advice::rank;
use crate::analysis::digest::{Digest, RunDigest};
use crate::analysis::records::Records;
use crate::games::{CATALOG, testing};
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::plan::Plan;
use crate::play::report::{Offer, Tone};
use crate::play::request::Request;
use crate::rules::game::Game;
use crate::rules::info::GameId;
use crate::rules::kiln::boss::Boss;
use crate::rules::kiln::deeds::Deeds;
use crate::rules::kiln::edition::Edition::{self, First, Second};
use crate::rules::kiln::feats::Feats;
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::Kiln;
use crate::rules::kiln::powers::Family;
use crate::rules::kiln::table::{KilnTable, LARGEST_TARGET};
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::pairs::Pairs;
use crate::rules::progress::finish;
use crate::rules::turn::Stream;
use crate::session::dice::StreamKey;
use crate::session::header::{Header, Origin};

fn stream(number: u64) -> Stream {
    StreamKey::of_simulation(&"kiln".parse().unwrap(), GameId("kiln")).stream(number)
}

fn climb(edition: Edition) -> Climb {
    Climb::new(Terms::new(edition, Stake::First), StartingSet::Potter, &mut stream(0))
}

fn owning(options: &str) -> Climb {
    let build = testing::position::<Kiln>(&format!("kiln {options}")).table.build;
    let mut climb = climb(Second);
    climb.take(build);
    climb
}

fn card(id: &str) -> Card {
    Card::New(Upgrade::listed(id))
}

fn clear(climb: &mut Climb, raise: Raise) {
    climb.settle(raise, climb.here(climb.build, raise).target, Deeds::default());
}

fn with_settings(settings: Pairs) -> Controller {
    let header = Header { mode: Some("kiln".into()), settings, ..testing::header("elm") };
    Controller::new(header, &CATALOG).unwrap()
}

fn controller(edition: u16, stake: u16) -> Controller {
    with_settings(Pairs::default().with("stake", stake).with("upgrades", edition))
}

fn priced(controller: &Controller, known: &mut Knowledge) -> Offer {
    let Waiting::Choice(offer) = controller.waiting() else { panic!("it waits for no solver") };
    known.get_now(|known| {
        let mut offer = offer.clone();
        controller.mode().price(&mut offer, known).map(|()| offer)
    })
}

/// Plays to the end with the best moves, and the choices that `choose` makes.
fn play(controller: &mut Controller, mut choose: impl FnMut(&Offer, &KilnRun) -> usize) {
    let mut twin = KilnRun::new(&controller.session().header, &CATALOG).unwrap();
    let mut known = Knowledge::default();
    let mut command = Command::Wake;
    loop {
        for event in controller.send(command, &known).unwrap() {
            twin.follow(&event).unwrap();
        }
        command = match controller.waiting().clone() {
            Waiting::Over => return,
            Waiting::Choice(_) => Command::Choose(choose(&priced(controller, &mut known), &twin)),
            Waiting::Work(missing) => {
                known.learn(finish(missing.work_out()).unwrap());
                Command::Wake
            }
            Waiting::Move => {
                let played = controller.table().unwrap();
                let solver = known.get_now(|known| known.solver(&played.setup).cloned());
                Command::Move(rank(played.now(), &solver).remove(0).choice)
            }
            _ => Command::Next,
        };
    }
}

fn records_of(digests: Vec<Digest>) -> Records {
    let now = "2027-03-02T12:00:00Z".parse().unwrap();
    Records::new(digests.into_iter().map(Arc::new).collect(), now, |time| {
        jiff::tz::TimeZone::UTC.to_datetime(time)
    })
}

fn planned(request: Request, records: &Records) -> String {
    match (INFO.plan)(&request, records) {
        Ok(Plan::Begin(beginning)) => beginning.settings.to_string(),
        Ok(Plan::Resume(_)) => "resumed".into(),
        Err(why) => why.0,
    }
}

#[test]
fn a_raise_multiplies_the_score_and_earns_rare_cards_only_if_it_is_cleared() {
    let rare = |climb: &Climb, number| {
        let deck = climb.shuffled(&mut stream(number));
        deck[..CARDS].iter().filter(|it| it.upgrade().row().is_rare).count()
    };
    for (&raise, (score, least)) in
        Raise::VARIANTS.iter().zip([(6500, 0), (13_000, 2), (26_000, 3)])
    {
        let (mut won, mut lost) = (climb(First), climb(First));
        clear(&mut won, raise);
        lost.settle(raise, 0, Deeds::default());
        assert_eq!(
            (won.score, won.cleared, won.lives, lost.score, lost.lives),
            (score, 1, 3, 0, 2)
        );
        assert_eq!((0..50).map(|number| rare(&won, number)).min(), Some(least));
        assert_eq!((0..50).map(|number| rare(&lost, number)).min(), Some(0));
    }
}

#[test]
fn twice_the_target_earns_a_rare_card_in_the_second_edition() {
    for (edition, short_by, rare) in [(Second, 0, 1), (Second, 50, 0), (First, 0, 0)] {
        let mut climb = climb(edition);
        let target = climb.here(climb.build, Raise::None).target;
        climb.settle(Raise::None, 2 * target - short_by, Deeds::default());
        assert_eq!(climb.rare_cards, rare);
    }
}

#[test]
fn targets_never_fall_or_pass_the_limit_and_each_room_ends_on_its_own_boss() {
    for (&stake, &set) in
        Stake::VARIANTS.iter().flat_map(|it| StartingSet::VARIANTS.iter().map(move |set| (it, set)))
    {
        for number in 0..20 {
            let mut climb = Climb::new(Terms::new(Second, stake), set, &mut stream(number));
            let (mut bosses, mut last) = (Vec::new(), 0);
            for table in 1..=TABLES {
                let here = climb.here(climb.build, Raise::Quadruple);
                let is_a_return = stake >= Stake::BossesReturn && [5, 8].contains(&table);
                let due = if is_a_return {
                    bosses.last().copied()
                } else {
                    (table % 3 == 0).then(|| climb.boss())
                };
                assert_eq!(here.boss, due);
                assert!((last..=LARGEST_TARGET).contains(&here.target));
                assert!(is_a_return || !due.is_some_and(|it| bosses.contains(&it)));
                bosses.extend(due);
                last = here.target;
                clear(&mut climb, Raise::None);
            }
            assert_eq!(climb.outcome(), Some(true));
        }
    }
}

#[test]
fn growth_is_capped_for_each_table_and_a_lost_table_forfeits_it() {
    let start = owning("charm1=triplets charm2=comet:2 charm3=kindling charm4=midas");
    let before = testing::position::<Kiln>("kiln target=90000 dice=4,4,4,2,3,6");
    let after = before.after(Move::Bank);
    for (triples, is_won, values) in
        [(1, true, [1050, 1, 6, 100]), (3, true, [1400, 1, 6, 100]), (3, false, [700, 2, 4, 100])]
    {
        let (mut climb, mut deeds) = (start, Deeds::default());
        (0..triples).for_each(|_| deeds.note(&before, &after));
        climb.settle(Raise::None, if is_won { 30_000 } else { 0 }, deeds);
        assert_eq!(Vec::from_iter(climb.build.owned().map(|it| it.value)), values);
    }
}

#[test]
fn a_full_kind_of_slot_brings_a_glaze_and_bosses_a_glaze_and_a_slot() {
    let mut climb = owning("charm1=midas charm2=opener charm3=echo");
    let glazes = |climb: &Climb, number| {
        let deck = climb.shuffled(&mut stream(number));
        deck[..CARDS].iter().filter(|it| matches!(it, Card::Glaze(_))).count()
    };
    assert!((0..20).all(|number| glazes(&climb, number) == 0));
    climb.build = climb.fittings(card("devil"))[0].build;
    assert!((0..20).all(|number| glazes(&climb, number) == 1));
    assert!(!climb.could_offer(Card::Glaze(Upgrade::listed("echo"))));
    (0..6).for_each(|_| clear(&mut climb, Raise::None));
    assert_eq!((climb.build.charms[0].to_string(), climb.room), ("midas:200".into(), 5));
}

#[test]
fn a_full_build_gives_one_up_or_stays_as_it_is() {
    let climb = owning("charm1=opener charm2=midas charm3=devil charm4=scar:900");
    let fittings = climb.fittings(card("stairs"));
    let given_up = Vec::from_iter(fittings.iter().map(|it| it.given_up.unwrap().row().id));
    assert_eq!(given_up, ["opener", "midas", "devil", "scar", "stairs"]);
    assert_eq!(fittings[4].build, climb.build);
    assert!(!climb.shuffled(&mut stream(0)).contains(&card("scar")));
}

#[test]
fn in_the_first_edition_a_boss_is_met_with_a_fair_card_where_the_top_three_have_none() {
    let mut climb = climb(First);
    climb.cleared = 2;
    let mut deck =
        Vec::from_iter(Upgrade::all(First).map(|it| weigh_card_now(&climb, Card::New(it))));
    deck.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    assert!(deck[CARDS - 1].chance < FAIR_CHANCE);
    let cards = deal(&climb, &Vec::from_iter(deck.iter().map(|it| it.card)));
    assert_eq!(cards[..2], [deck[0].card, deck[1].card]);
    assert!(weigh_card_now(&climb, cards[2]).chance >= FAIR_CHANCE);
}

#[test]
fn no_boss_takes_a_build_to_nothing() {
    for build in ["pair1=glass pair2=lead charm1=twins charm2=feast", "charm1=steps charm2=river"] {
        let table =
            testing::position::<Kiln>(&format!("kiln edition=2 target=40000 {build}")).table;
        for boss in Boss::all(Second) {
            let bent = solve(&KilnTable { boss: Some(boss), ..table });
            assert!(bent > solve(&table) / 3.0, "{boss:?} and {build}: {bent}");
        }
    }
}

#[test]
fn a_pick_waits_for_no_odds_and_its_cards_then_turn_over_with_the_solvers() {
    let (mut controller, mut known) = (controller(1, 1), Knowledge::default());
    for command in [Command::Wake, Command::Choose(0), Command::Choose(0)] {
        controller.send(command, &known).unwrap();
    }
    let offer = priced(&controller, &mut known);
    let cards = offer.turned_over().unwrap();
    assert_eq!(cards[0].title, "Nest egg");
    let chance = |rest: &str| testing::value(&format!("kiln charm1=nest-egg {rest}"));
    let [here, boss] = ["target=6500", "target=18000 boss=glutton"].map(|it| Some(chance(it)));
    assert_eq!(cards[0].chances, [("This table", here), ("The boss", boss)]);
    assert_eq!(offer.choices[2].figure, format!("{:.0}%", 100.0 * chance("target=26000")));
}

#[test]
fn a_verdicts_figure_is_on_the_card_that_is_marked_best() {
    let (mut turn, mut verdicts) = (0, 0);
    play(&mut controller(2, 1), |offer, _| {
        let verdict = offer.spread.as_ref().map_or("", |spread| &spread.verdict);
        if let Some((figure, _)) = verdict.split_once(" gave ").and_then(|it| it.1.split_once(','))
        {
            let best =
                offer.turned_over().unwrap().iter().find(|it| it.tone == Tone::Good).unwrap();
            let chance = (100.0 * best.chances.last().unwrap().1.unwrap()).min(99.0);
            assert!(
                format!("{chance:.0}% {:?}", best.notes).contains(figure),
                "{verdict} {best:?}"
            );
            verdicts += 1;
        }
        turn += 1;
        if offer.turned_over().is_some() { 0 } else { turn % offer.choices.len() }
    });
    assert!(verdicts > 0);
}

#[test]
fn the_lesson_changes_no_card_or_die_and_par_is_what_best_play_scores_on_the_seed() {
    let terms = Terms::new(Second, Stake::First);
    let scores = [terms.settings(), terms.settings().with("lesson", "yes")].map(|settings| {
        let mut controller = with_settings(settings);
        play(&mut controller, |_, _| 0);
        let last = controller.session().matches().last().unwrap().clone();
        (controller.mode().run().unwrap().score, last.number, last.now().standing())
    });
    assert_eq!(scores[0], scores[1]);

    let mut controller = with_settings(terms.settings());
    play(&mut controller, |_, run| {
        let climb = &run.climb;
        match run.waiting_for() {
            Due::Upgrade => {
                let cards = deal(climb, &run.deck());
                let best = best(cards.map(|card| weigh_card_now(climb, card)));
                cards.iter().position(|&card| card == best.card).unwrap()
            }
            Due::Swap(card) => {
                let best = weigh_card_now(climb, card).fitting;
                climb.fittings(card).iter().position(|&it| it == best).unwrap()
            }
            Due::Raise => raise_at(climb, DARING) as usize,
            _ => 0,
        }
    });
    assert_eq!(
        controller.mode().run().unwrap().score as u32,
        par(&("elm".parse().unwrap(), terms))
    );
}

#[test]
fn a_day_keeps_its_edition_and_a_seed_has_everything_open() {
    let (records, request) = (records_of(Vec::new()), || Request::new(INFO.id));
    let seed = "elm".parse().unwrap();
    for (request, settings) in [
        (request().with("date", "2027-01-31"), "stake=1 upgrades=1"),
        (
            request().with("date", "2027-02-01"),
            "stake=1 upgrades=2 feats=all twist=sets lesson=yes",
        ),
        (request().on(&seed).with("edition", 1), "stake=1 upgrades=1"),
        (request().on(&seed), "stake=1 upgrades=2 feats=all lesson=yes"),
        (
            request().on(&seed).with("feats", "Six, boss"),
            "stake=1 upgrades=2 feats=boss,six lesson=yes",
        ),
        (request(), "stake=1 upgrades=2 feats=none lesson=yes"),
        (request().with("feats", "all"), "feats= goes with a seed"),
    ] {
        assert_eq!(planned(request, &records), settings);
    }
}

#[test]
fn feats_come_from_recordings_and_open_cards_and_sets() {
    let shut = Terms { feats: Feats::default(), ..Terms::new(Second, Stake::First) };
    assert_eq!(StartingSet::open_in(shut).count(), 3);
    assert!(!Climb::new(shut, StartingSet::Potter, &mut stream(0)).could_offer(card("echo")));

    let mut controller = with_settings(shut.settings());
    play(&mut controller, |_, _| 0);
    let mut digest = controller.digest();
    assert_eq!(feats_done(&records_of(vec![digest.clone()])), Feats::default(), "it is practice");
    digest.header.origin = Origin::Fresh;
    let (run, records) = (digest.run.clone().unwrap(), records_of(vec![digest]));
    assert_ne!(run.feats, Feats::default());
    let next = planned(Request::new(INFO.id), &records);
    assert!(next.ends_with(&format!("feats={}", run.feats)), "{next}");
    let collection = Collection::of(&records);
    let entry = |upgrade: Upgrade| {
        let mut all = collection.shelves.iter().flat_map(|shelf| &shelf.1);
        all.find(|it| it.name == upgrade.name()).map(|it| it.standing)
    };
    assert!(run.offered.iter().all(|&it| entry(it) >= Some(Standing::Found)));
    assert!((CARDS..collection.upgrades).contains(&collection.found));
}

#[test]
fn a_win_opens_the_next_stake_and_practice_plays_any_and_opens_none() {
    let wins_by = |origin: Origin, is_aided: bool, stakes: &[u16]| {
        let won = |&stake: &u16| {
            let mut digest = controller(1, stake).digest();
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
        assert_eq!(open_stake(&practice), Stake::First);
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

#[test]
#[ignore = "it takes minutes: run it after any change to an upgrade or a target"]
fn every_starting_set_is_in_balance() {
    const RUNS: u64 = 200;
    let counts = |stake, set, picking| {
        Counts::of(Terms::new(Second, stake), set, picking, (0..RUNS).map(stream).collect())
    };
    let (mut all, mut faults) = (Counts::default(), Vec::new());
    let mut check = |what: String, share: f64, bounds: std::ops::RangeInclusive<f64>| {
        println!("{what}: {share:.3}");
        faults.extend((!bounds.contains(&share)).then_some(what));
    };
    for &set in StartingSet::VARIANTS {
        let won = |counts: &Counts| counts.share("wins", "runs");
        let best = counts(Stake::First, set, Picking::Best);
        check(format!("{set}, first stake"), won(&best), 0.5..=0.75);
        check(
            format!("{set}, last stake"),
            won(&counts(Stake::Inferno, set, Picking::Best)),
            0.1..=0.25,
        );
        check(
            format!("{set}, at random"),
            won(&counts(Stake::First, set, Picking::Random)),
            0.0..=0.15,
        );
        check(
            format!("{set}, no decision"),
            best.share("tables with no decision", "tables"),
            0.0..=0.15,
        );
        for choice in ["banks", "smallest keeps"] {
            check(format!("{set}, {choice}"), best.share(choice, "decisions"), 0.25..=0.45);
        }
        all = all.plus(best);
    }
    for family in Family::VARIANTS.iter().map(|family| format!("family {family}")) {
        check(family.clone(), all.share(&family, "wins"), 0.05..=1.0);
    }
    for upgrade in Upgrade::all(Second).map(|upgrade| format!("upgrade {}", upgrade.name())) {
        check(upgrade.clone(), all.share(&upgrade, "wins"), 0.0..=0.4);
    }
    assert_eq!(faults, [""; 0]);
}
