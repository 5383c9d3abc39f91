//! The largest coin first, and a check for the sets of coins where that fails.

use std::cmp::Ordering;

use super::rules::{ExactChange, Fewest, HIGHEST, Move};
use crate::rules::game::{Game, Narration, Playbook, Rule};
use crate::rules::playbook::{Lapse, MapAxis, PlayMap, RuleId, RuleInfo, Spot};
use crate::rules::words::count;

const LARGEST_FIRST: Rule<ExactChange> = Rule {
    info: RuleInfo {
        id: RuleId("largest-first"),
        name: "Largest first",
        why: "A large coin does the work of several small ones. With 1, 5, 10 and 25, as with most real money, this always makes par.",
        example: "target=41",
    },
    text: |_| "Pay the largest coin that fits what you still owe.".into(),
    play: |game, _| Some(game.fitting().next().map_or(Move::Done, Move::Pay)),
    applied: |game, choice| {
        let owed = game.owed().unwrap_or_default();
        format!("you owe {owed}, and the largest that fits is {}", game.move_name(choice))
    },
    unmet: |_, _| None,
};

const COUNT_BOTH_WAYS: Rule<ExactChange> = Rule {
    info: RuleInfo {
        id: RuleId("count-both-ways"),
        name: "Count both ways",
        why: "Where a set of coins has a gap, the largest can leave a heap of pennies. With no nickel, 30 is a quarter and five pennies, or just three dimes.",
        example: "coins=1,10,25 target=30",
    },
    text: |game| {
        let fewest = game.fewest();
        let makes_par = |owed| game.largest_first(owed, owed) == fewest[usize::from(owed)];
        if (1..=HIGHEST).all(makes_par) {
            return "With these coins the largest first always makes par, so this rule does not apply.".into();
        }
        "Count the coins, largest first, with and without the largest that fits. If without is fewer, pay the next coin down.".into()
    },
    play: |game, _| {
        let [(_, with), (next, without)] = game.both_ways()?;
        (without < with).then_some(Move::Pay(next))
    },
    applied: |game, _| {
        let [(largest, with), (_, without)] = game.both_ways().unwrap_or_default();
        let owed = game.owed().unwrap_or_default();
        let first = format!("{owed} takes {} with the {largest} first", count(with, "coin"));
        match without.cmp(&with) {
            Ordering::Less => format!("{first}, and only {without} without it"),
            Ordering::Equal => format!("{first}, and no fewer without it"),
            Ordering::Greater => format!("{first}, but {without} without it"),
        }
    },
    unmet: |game, _| game.both_ways().is_none().then(|| "only one coin fits".into()),
};

pub const PLAYBOOK: Playbook<ExactChange> = Playbook {
    rules: &[LARGEST_FIRST, COUNT_BOTH_WAYS],
    // With the usual coins, the second rule has nothing to add.
    priced_with: "coins=1,10,25",
    credit: None,
    rules_out,
    lapse,
    map,
};

impl ExactChange {
    /// How many coins pay an amount largest first, using none above `highest`.
    fn largest_first(&self, mut owed: u8, highest: u8) -> u8 {
        let mut used = 0;
        for coin in self.coins.iter().rev().filter(|&&coin| coin <= highest) {
            used += owed / coin;
            owed %= coin;
        }
        used
    }

    /// The two largest coins that fit, each with the count of a payment that starts from it.
    fn both_ways(&self) -> Option<[(u8, u8); 2]> {
        let (owed, mut fitting) = (self.owed()?, self.fitting());
        Some([fitting.next()?, fitting.next()?].map(|coin| (coin, self.largest_first(owed, coin))))
    }
}

/// The two counts speak only of the two largest coins that fit.
fn rules_out(game: &ExactChange, rule: RuleId, _: Move, other: Move) -> bool {
    match other {
        Move::Done => false,
        Move::Pay(_) if rule == LARGEST_FIRST.info.id => true,
        Move::Pay(coin) => game.fitting().take(2).any(|counted| counted == coin),
    }
}

fn lapse(game: &ExactChange, _: RuleId, right: Move, played: Move) -> Lapse {
    let habit = match (right, played) {
        (_, Move::Done) => "You stop too soon",
        (_, Move::Pay(coin)) if Some(coin) > game.owed() => "You overpay",
        (Move::Pay(right), Move::Pay(coin)) if coin > right => "You trust the largest coin",
        _ => "You pay too small a coin",
    };
    let owed = game.owed().unwrap_or_default();
    let [right, played] = [right, played].map(|choice| game.doing(choice));
    Lapse { habit, instance: format!("{played} with {owed} owed, where {right} is right") }
}

fn map(start: &ExactChange, fewest: &Fewest) -> PlayMap {
    let spot = |units, tens| {
        let owed = (10 * tens + units) as u8;
        let mut game = *start;
        game.target = Some(owed);
        let par = fewest[usize::from(owed)];
        let makes_par =
            |choice| game.after(choice).owed().is_some_and(|rest| fewest[usize::from(rest)] < par);
        let best = game.fitting().find(|&coin| makes_par(Move::Pay(coin)))?;
        let (rule, ours) = PLAYBOOK.whole(&game)?;
        let plainly = game.largest_first(owed, owed);
        Some(Spot {
            figure: best.to_string(),
            heat: f64::from(best) / f64::from(*game.coins.last()?),
            rule: rule.info.id,
            agrees: makes_par(ours),
            told: format!(
                "Par for {owed} is {}, starting with {}. Largest first takes {plainly}, and the playbook starts with {}.",
                count(par, "coin"),
                game.move_name(Move::Pay(best)),
                game.move_name(ours)
            ),
        })
    };
    let [units, tens] = [MapAxis::new("Cents", 0..10), MapAxis::new("Tens", (0..100).step_by(10))];
    PlayMap::new("The coin that best play pays first", units, tens, spot)
}
