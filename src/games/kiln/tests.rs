use std::collections::{BTreeSet, HashMap};

use super::show::Show;
use crate::games::testing::*;
use crate::rules::game::{Game, Wording};
use crate::rules::kiln::boss::Boss;
use crate::rules::kiln::dice::{Hand, KilnDice, KilnDie};
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::list::UPGRADES;
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::Kiln;
use crate::rules::kiln::table::{Haul, Keep, KilnTable};
use crate::rules::kiln::upgrades::{Owned, Upgrade};

#[test]
fn plain_dice_reach_the_published_figures() {
    assert_near(value("kiln target=5500"), 0.70165, 5e-6);
    assert_near(value("kiln target=2000"), 0.97743, 5e-6);
}

type Throws = Vec<(f64, Vec<Keep>)>;

/// Plain expectimax over every order in which the dice can land, and every keep.
struct BruteForce {
    table: KilnTable,
    throws: HashMap<(Hand, u8), Throws>,
    seen: HashMap<(u8, u32, Haul, Hand, u8), f64>,
}

impl BruteForce {
    fn every_throw(&self, hand: Hand, throw: u8) -> Throws {
        let ways = 6u32.pow(hand.len() as u32);
        let mut rolls: HashMap<KilnDice, f64> = HashMap::new();
        for number in 0..ways {
            let die = |(place, kind): (usize, Upgrade)| {
                let first_of_its_kind = hand.iter().position(|&it| it == kind).unwrap();
                let place = if kind.lands_alike() { first_of_its_kind } else { place };
                KilnDie { kind, face: kind.face((number / 6u32.pow(place as u32) % 6 + 1) as u8) }
            };
            let mut roll: KilnDice = hand.into_iter().enumerate().map(die).collect();
            roll.sort();
            *rolls.entry(roll).or_default() += 1.0 / f64::from(ways);
        }
        rolls.into_iter().map(|(roll, chance)| (chance, self.table.keeps(roll, throw))).collect()
    }

    fn start(&mut self, turn: u8, need: u32) -> f64 {
        match (need, turn > self.table.turns()) {
            (0, _) => 1.0,
            (_, true) => 0.0,
            _ => self.throwing(turn, need, Haul::default(), self.table.full_hand(), 1),
        }
    }

    fn throwing(&mut self, turn: u8, need: u32, haul: Haul, hand: Hand, throw: u8) -> f64 {
        if let Some(&chance) = self.seen.get(&(turn, need, haul, hand, throw)) {
            return chance;
        }
        if !self.throws.contains_key(&(hand, throw)) {
            self.throws.insert((hand, throw), self.every_throw(hand, throw));
        }
        let mut mean = 0.0;
        let mut worths: HashMap<(Haul, Hand), (u32, Option<f64>)> = HashMap::new();
        for index in 0..self.throws[&(hand, throw)].len() {
            let (chance, keeps) = self.throws[&(hand, throw)][index].clone();
            let (mut richest, mut onward) = (0, None::<f64>);
            for keep in keeps {
                let (banked, throwing) =
                    *worths.entry((keep.haul, keep.left)).or_insert_with(|| {
                        let haul = haul.plus(keep.haul);
                        let banked = self.table.banked(haul, &keep.left, throw)
                            * self.table.turn_factor(turn, need);
                        let goes_on =
                            !keep.left.is_empty() && throw < self.table.throws() && banked < need;
                        (
                            banked,
                            goes_on.then(|| self.throwing(turn, need, haul, keep.left, throw + 1)),
                        )
                    });
                richest = richest.max(banked);
                onward = onward.into_iter().chain(throwing).reduce(f64::max);
            }
            let banking = self.start(turn + 1, need.saturating_sub(richest));
            mean += chance
                * match onward {
                    Some(throwing) if richest < self.table.least_bank(need) => throwing,
                    _ => banking.max(onward.unwrap_or(0.0)),
                };
        }
        self.seen.insert((turn, need, haul, hand, throw), mean);
        mean
    }
}

#[test]
fn the_solver_agrees_with_brute_force_for_every_upgrade_and_boss() {
    let (mut upgrades, mut bosses) = (BTreeSet::new(), BTreeSet::new());
    for line in [
        "target=4000 pair1=gold charm1=high-five charm2=couple boss=frost",
        "target=5000 pair1=ember charm1=devil charm2=snake-eyes boss=clock",
        "target=5000 pair1=iron charm1=stairs charm2=fistful boss=miser",
        "target=5000 pair1=glass pair2=sixes charm1=bellows charm2=tightrope boss=thief",
        "target=6000 pair1=mirror charm1=closer charm2=furnace charm3=last-gasp boss=glutton",
        "target=7000 pair1=lead charm1=opener charm2=underdog charm3=avalanche boss=magpie",
        "target=8000 pair1=glass charm1=daredevil charm2=hat-trick charm3=early-bird boss=gale",
        "target=7000 pair1=wild charm1=opener charm2=straggler boss=clock",
        "target=9000 pair1=ruby pair2=sixes charm1=midas charm2=quick-draw charm3=nest-egg boss=clock",
        "edition=2 target=20000 pair1=bronze:5 charm1=triplets charm2=anvil charm3=echo boss=magpie",
        "edition=2 target=15000 pair1=oak charm1=ladder:900 charm2=river charm3=acorn boss=damp",
        "edition=2 target=30000 charm1=twins charm2=crucible charm3=feast charm4=brimful charm5=thunder boss=clock",
        "edition=2 target=300000 charm1=steps charm2=rainbow charm3=comet charm4=kindling boss=gale",
        "edition=2 target=15000 flame=20 charm1=needle charm2=scar charm3=finale boss=miser",
    ] {
        let line = format!("kiln {line}");
        let table = position::<Kiln>(&line).table;
        let mut search = BruteForce { table, throws: HashMap::new(), seen: HashMap::new() };
        let searched = search.start(1, table.target);
        assert!((0.2..0.9999).contains(&searched), "{line}: {searched}");
        assert_near(value(&line), searched, 2e-6);
        upgrades.extend(table.kinds().into_iter().chain(table.charms().into_iter().map(|it| it.0)));
        bosses.extend(table.boss.map(Boss::id));
    }
    assert_eq!(
        (upgrades.len(), bosses.len()),
        (UPGRADES.len(), Boss::all(Edition::LATEST).count())
    );
}

#[test]
fn the_real_rules_play_out_to_the_solvers_chance() {
    for line in [
        "kiln target=60000 pair1=mirror pair2=wild pair3=glass charm1=last-gasp charm2=stairs boss=glutton",
        "kiln target=15000 pair1=gold pair2=iron pair3=ruby charm1=early-bird boss=frost",
        "kiln edition=2 target=90000 pair1=gold charm1=twins charm2=echo charm3=last-gasp boss=miser",
    ] {
        assert_simulates(line, "optimal", 400, value(line));
    }
}

fn banks(line: &str) -> u32 {
    position::<Kiln>(&format!("kiln target=5000000 {line}")).bankable()
}

#[test]
fn a_turn_banks_its_points_times_its_heat() {
    for (line, expected) in [
        ("dice=1,5,2,3,4,4", 150 * 2),
        ("dice=1,1,1,1,2,3", 2000 * 4),
        ("dice=2,2,3,3,6,6", 750 * 10),
        ("dice=6,5,4,3,2,1", 1500 * 10),
        ("dice=x,x,4,4,4,2 points=200 heat=2", 600 * 5),
        ("dice=1,2,3,4,6,6 pair1=gold", 350),
        ("dice=5,5,1,2,3,3 pair1=glass pair2=gold", (200 + 250) * 4 * 3),
        ("dice=star,4,4,2,3,6 pair1=wild", 400 * 3),
        ("dice=2,3,1,1,4,6 pair1=iron", 200 * (2 + 6)),
        ("dice=1,5,2,3,4,4 pair1=ruby", 150 * 4),
        ("dice=2,3,4,5,3,3 charm1=stairs", 600 * 4),
        ("dice=4,4,4,2,3,6 charm1=hat-trick charm2=underdog", (400 + 3 * 350) * 2 * 3),
        ("dice=1,1,1,2,3,4 boss=frost", 1000 * 2),
        ("dice=1,5,2,3,4,4 boss=miser", 100),
        ("dice=1,2,3,4,6,6 pair1=gold boss=thief", 100),
        ("dice=1,2,3,4,6,6 charm1=opener charm2=midas boss=magpie", 200),
        ("dice=1,2,3,4,6,6 charm1=last-gasp boss=clock turn=2", 200),
        ("edition=2 dice=1,2,3,4,6,6", 100),
        ("edition=2 dice=1,5,2,3,4,4", 150 * 4),
        ("edition=2 dice=2,2,3,3,6,6", 750 * 16),
        ("edition=2 dice=1,5,2,3,4,4 turn=2 banked=249950", 150 * 4),
        ("edition=2 dice=1,5,2,3,4,4 turn=2 banked=250000", 150 * 12),
        ("edition=2 dice=1,5,2,3,4,4 turn=2 banked=250000 boss=damp", 150 * 4),
        ("edition=2 dice=1,5,2,3,4,4 boss=miser", 100 * 4),
        ("edition=2 dice=3,3,2,4,6,1 charm1=twins", 250 * 6),
        ("edition=2 dice=2,3,4,6,6,2 charm1=steps:400", 400 * 6),
        ("edition=2 dice=2,3,4,5,3,3 charm1=stairs charm2=ladder", 1300 * 8),
        ("edition=2 dice=1,2,3,4,6,6 charm1=echo charm2=acorn:350", 800),
        ("edition=2 dice=1,2,3,4,6,6 charm1=acorn:350 boss=magpie", 300),
    ] {
        assert_eq!(banks(line), expected, "{line}");
    }
}

#[test]
fn an_upgrades_words_give_its_value_and_fit_two_lines_of_the_smallest_window() {
    for upgrade in Upgrade::all(Edition::LATEST) {
        let grown = Owned { upgrade, value: 12_350 };
        assert_eq!(grown.text().contains("12,350"), grown.boost().is_some(), "{upgrade:?}");
        assert!(Owned::from(upgrade).text().chars().count() <= 74, "{}", grown.text());
    }
    assert_eq!([Edition::First, Edition::Second].map(|it| Upgrade::all(it).count()), [30, 50]);
}

#[test]
fn a_throw_names_its_combination() {
    for (line, name) in [
        ("dice=4,4,1,4,2,3", "Three 4s and a 1"),
        ("dice=2,2,3,3,6,6", "Three pairs"),
        ("dice=6,5,4,3,2,1", "Six in a row"),
        ("dice=2,3,4,5,5,3 charm1=stairs", "Four in a row and a 5"),
        ("dice=star,6,2,1,1,3 pair1=wild", "Three 1s"),
    ] {
        let game = position::<Kiln>(&format!("kiln target=5000000 {line}"));
        assert_eq!(game.combination(&game.richest().unwrap().0.dice), name);
    }
}

#[test]
fn a_table_of_the_second_edition_ends_as_soon_as_it_cannot_be_won() {
    // Six 1s bank 128,000, and then three times that.
    for (edition, target, is_over) in [(2, 512_000, false), (2, 513_000, true), (1, 513_000, false)]
    {
        let mut game = position::<Kiln>(&format!("kiln edition={edition} target={target}"));
        game.play(Move::Roll);
        game.land(&[2, 2, 3, 3, 4, 6]);
        assert_eq!(game.turn().verdict().is_some(), is_over, "{target}");
    }
}

#[test]
fn nothing_is_asked_where_there_is_one_answer_or_no_hope() {
    for (line, moves) in [
        ("target=3000 dice=1,1,1,2,3,4", &["bank"][..]),
        ("dice=x,x,1,5,2,3 points=200 heat=2 throw=3", &["bank"]),
        ("dice=1,2,3,4,6,6 turn=3", &["keep 1"]),
        ("dice=x,x,x,x,5,2 points=300 heat=4 turn=3", &["bank"]),
        ("dice=x,x,x,x,5,2 points=400 heat=4 turn=3", &["keep 5"]),
        ("dice=1,1,5,2,3,4 boss=glutton", &["bank", "keep 1 1 5"]),
        ("dice=1,1,2,3,4,4", &["bank", "keep 1", "keep 1 1"]),
        ("edition=2 target=20000 dice=1,2,3,4,6,6", &["keep 1"]),
        ("edition=2 target=20000 dice=2,2,2,3,4,6", &["bank", "keep 2 2 2"]),
        ("edition=2 target=20000 dice=2,2,2,3,4,6 turn=2 banked=1000", &["bank", "keep 2 2 2"]),
        ("edition=2 target=90000 dice=2,2,2,3,4,6 turn=2 banked=9000", &["keep 2 2 2"]),
    ] {
        assert_eq!(setup(&format!("kiln {line}")).begin().moves(), moves, "{line}");
    }
}

#[test]
fn a_bare_face_means_a_plain_die_or_the_only_kind_that_shows_it() {
    let roll = setup("kiln target=90000 pair1=gold pair2=wild dice=5,1,star,5,1,3").begin();
    for (typed, meant) in [
        ("keep 1", Some("keep 1")),
        ("Keep GOLD1, *", Some("keep gold 1 wild star")),
        ("k 1155", Some("keep 1 gold 1 gold 5 wild 5")),
        ("keep 5", None),
        ("keep gold", None),
        ("keep 1111111", None),
    ] {
        assert_eq!(
            roll.read_move(typed).ok().map(|choice| choice.to_string()).as_deref(),
            meant,
            "{typed}"
        );
    }
}

#[test]
fn a_reason_between_two_keeps_names_what_sets_them_apart() {
    for (table, better, worse, reason) in [
        ("pair1=ember dice=5,2,1,3,4,4", "keep 1", "keep ember 5", "with 50 more points"),
        ("pair1=ember dice=5,2,1,3,4,4", "keep ember 5", "keep 1", "with 3 more heat"),
        ("pair1=iron dice=1,2,5,3,4,4", "keep 5", "keep iron 1", "with more Iron dice to throw"),
    ] {
        let table = setup(&format!("kiln target=90000 {table}"));
        let [better, worse] = [better, worse].map(|text| table.begin().read_move(text).unwrap());
        let said = table.begin().reason(&table.solve(), &better, &worse);
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn a_reason_to_throw_on_never_pleads_the_risk_of_it() {
    let line = "kiln turn=2 throw=2 points=100 heat=1 dice=x,1,3,3,3,4";
    let told = reason(line, "bank");
    assert!(best(line).starts_with("keep") && told.contains("throwing on"), "{told}");
    assert!(!told.contains("bust "), "{told}");
}

#[test]
fn mirror_dice_that_are_thrown_together_cannot_differ() {
    assert!(refusal("kiln pair1=mirror dice=1,2,3,4,5,6").contains("land alike"));
    assert!(refusal("kiln pair1=mirror pair3=mirror dice=1,1,3,4,5,5").contains("land alike"));
    for possible in
        ["dice=1,1,3,4,5,6", "points=100 heat=1 dice=x,2,3,4,5,6", "boss=thief dice=1,2,3,4,5,5"]
    {
        assert!(setup(&format!("kiln pair1=mirror {possible}")).position().is_some());
    }
}

#[test]
fn a_throw_that_must_bust_is_not_suggested() {
    let roll = setup("kiln target=90000 pair1=glass boss=miser dice=2,3,4,4,4,1").begin();
    assert!(roll.choices().contains("keep 4 4 4 (") && !roll.choices().contains("100%"));
}

#[test]
fn every_keep_that_is_read_out_can_be_typed() {
    let mut session = session("by ear");
    let table = setup("kiln target=90000 pair1=gold pair2=wild charm1=stairs");
    let mut tried = 0;
    for _ in 0..10 {
        let id = play_at_random(&mut session, &table, usize::MAX);
        for position in session.get(id).positions().iter().filter(|it| it.is_a_choice()) {
            for (text, _) in position.choices().split("; ").filter_map(|it| it.split_once(" (")) {
                assert!(position.read_move(text).is_ok(), "{text} in {position:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 50);
}

#[test]
fn the_show_ends_on_what_the_rules_give() {
    let mut session = session("show");
    let table = setup(
        "kiln target=900000 pair1=glass pair2=ember pair3=iron charm1=opener charm2=early-bird charm3=nest-egg boss=frost",
    );
    let mut shown = 0;
    for _ in 0..10 {
        let id = play_at_random(&mut session, &table, usize::MAX);
        for pair in session.get(id).positions().windows(2) {
            let [before, after]: [&Kiln; 2] = [pair[0].game(), pair[1].game()];
            let Some(end) = Show::between(before, after).map(|show| show.at(1.0)) else { continue };
            assert_eq!(end.poured, after.banked - before.banked, "{}", before.situation());
            assert!(end.product.is_some() || end.haul == after.in_this_turn(after.haul));
            shown += 1;
        }
    }
    assert!(shown > 30);
}

#[test]
fn what_cannot_be_a_table_is_refused_with_its_cause() {
    for (line, cause) in [
        ("target=20000050", "50 to 20000000"),
        ("charm1=glass", "unknown value for charm1"),
        ("charm1=scar:70", "steps of 50"),
        ("charm1=devil:0", "from 1 to 50000"),
        ("pair1=wild:2", "no value"),
        ("dice=1,2,3", "all six"),
        ("dice=1,2,3,4,5,6 pair1=glass", "die 1 has no such face"),
        ("dice=x,1,3,4,4,6", "each earlier throw"),
        ("dice=2,2,3,3,4,6", "nothing in that roll scores"),
        ("points=100", "needs the roll"),
        ("banked=500", "before the first turn"),
    ] {
        assert!(refusal(&format!("kiln {line}")).contains(cause), "{line}");
    }
}
