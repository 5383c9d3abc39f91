//! Why one move beats another, from how the round ends after each with best play.

use std::collections::BTreeMap;

use super::card::{Category, DICE, EXTRA_FIVE_ALIKE, PAR_DICE, UPPER_NEEDED, upper_bonus};
use super::rules::{FiveDice, Move};
use super::solver::Solver;
use crate::rules::game::{Game, Odds};
use crate::rules::handful::{Handful, SIDES};
use crate::rules::words::short;

/// A smaller difference in points may not show, to one decimal.
const VISIBLE: f64 = 0.1;

/// What to expect from the rest of a round.
#[derive(Default)]
struct Expected {
    /// For each box, the chance of scoring something in it.
    hits: [f64; Category::ALL.len()],
    /// For each box, the points that it pays on average, counting rounds that end elsewhere.
    points: [f64; Category::ALL.len()],
    /// The points from any box, and the bonuses that come with them.
    paid: f64,
    /// The worth, through the bonus, of putting more or fewer than three dice in an upper box.
    pace: f64,
    /// The chance of five alike that earn extra.
    extras: f64,
}

/// A bonus is the cause where it accounts for all that `best` gains. Otherwise a box is.
pub fn cause(game: &FiveDice, solver: &&'static Solver, best: Move, other: Move) -> String {
    let worth = |choice| game.after(choice).worth(solver, game.mover);
    let gain = worth(best) - worth(other);
    let [ours, theirs] = [best, other].map(|choice| Expected::of(game, solver, choice));
    let [better, worse] = [best, other].map(briefly);
    let needed = UPPER_NEEDED.saturating_sub(game.card().upper);
    if needed > 0 && ours.pace - theirs.pace >= gain {
        return format!("the upper bonus needs {needed} more, and {better} helps more");
    }
    if (ours.extras - theirs.extras) * f64::from(EXTRA_FIVE_ALIKE) >= gain {
        let chance = whole_percent(ours.extras);
        return format!("five alike earn 100 extra, and {better} has a {chance} chance");
    }
    let aim = most(|index| ours.points[index] - theirs.points[index]);
    let (name, at) = (aim.label(), aim.index());
    let [paid, paid_instead] = [ours.paid, theirs.paid];
    match (best, other) {
        (Move::Score(taken), Move::Score(spared)) => {
            let has_a_bonus = paid > f64::from(game.offer(taken).unwrap_or_default());
            let with = if has_a_bonus { ", with its bonus," } else { "" };
            between_boxes(&(taken.label() + with), &spared.label(), paid - paid_instead, gain)
        }
        (Move::Score(taken), _) if paid > paid_instead + VISIBLE => {
            format!(
                "{} is a sure {paid}, and {worse} averages only {paid_instead:.1}",
                taken.label()
            )
        }
        (_, Move::Score(_)) if paid > paid_instead + VISIBLE => {
            format!("rolling on averages {paid:.1}, where {worse} pays {paid_instead}")
        }
        (_, Move::Score(_)) => format!("{worse} is worth saving for a better hand"),
        // Any dice make Chance, so how often says nothing.
        (Move::Keep(_), _) if aim != Category::Chance && ours.hits[at] > theirs.hits[at] + 0.01 => {
            let instead = match theirs.hits[at] {
                ..0.005 => "hardly ever".into(),
                share => format!("only {}", whole_percent(share)),
            };
            let often = whole_percent(ours.hits[at]);
            format!("with {better} you make {name} {often} of the time, with {worse} {instead}")
        }
        (Move::Keep(_), _) if paid > paid_instead + VISIBLE => {
            format!(
                "with {better} this round averages {paid:.1}, with {worse} only {paid_instead:.1}"
            )
        }
        _ => {
            let spared = most(|index| theirs.hits[index] - ours.hits[index]);
            format!("{} is worth saving, and {worse} tends to use it up", spared.label())
        }
    }
}

/// A move by its dice or its box, since a verdict has little room.
fn briefly(choice: Move) -> String {
    match choice {
        Move::Keep(kept) if kept.size() == 1 => format!("a {kept}"),
        Move::Keep(kept) if kept.size() > 1 => kept.to_string(),
        Move::Keep(_) | Move::Roll => "a fresh roll".into(),
        Move::Score(category) => category.label(),
    }
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `now` is how much more the box that is taken pays, and the rest of the `gain` comes later.
fn between_boxes(taken: &str, spared: &str, now: f64, gain: f64) -> String {
    let later = short(gain - now);
    if now > gain {
        format!("{taken} pays {now} more now, and gives up only {later} later")
    } else if now > 0.0 {
        format!("{taken} pays {now} more now, and gives up nothing later")
    } else if now < 0.0 {
        format!("saving {spared} costs {} now, but is worth {later} later", -now)
    } else {
        format!("both pay the same, and saving {spared} is worth {later} later")
    }
}

/// The box with the highest figure, given its index.
fn most(figure: impl Fn(usize) -> f64) -> Category {
    let higher = |a: &Category, b: &Category| figure(a.index()).total_cmp(&figure(b.index()));
    Category::ALL.into_iter().max_by(higher).unwrap_or(Category::Chance)
}

impl Expected {
    fn of(game: &FiveDice, solver: &&'static Solver, choice: Move) -> Self {
        let mut expected = Self::default();
        let mut keeps = BTreeMap::new();
        let mut follow =
            |game: &FiveDice, choice, chance, keeps: &mut BTreeMap<_, f64>| match choice {
                Move::Keep(kept) => *keeps.entry(kept).or_default() += chance,
                Move::Score(category) => expected.add(game, solver, category, chance),
                Move::Roll => {}
            };
        follow(game, choice, 1.0, &mut keeps);
        for rerolls in (0..game.rerolls).rev() {
            for (hand, chance) in landed(std::mem::take(&mut keeps)) {
                let mut game = *game;
                game.dice.iter_mut().zip(hand.faces()).for_each(|(slot, face)| *slot = face);
                game.rerolls = rerolls;
                let worths = game.worths(solver, game.mover);
                if let Some((best, _)) = worths.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
                    follow(&game, best, chance, &mut keeps);
                }
            }
        }
        expected
    }

    fn add(&mut self, game: &FiveDice, solver: &Solver, category: Category, chance: f64) {
        let card = game.card();
        let points = game.offer(category).unwrap_or_default();
        self.points[category.index()] += chance * f64::from(points);
        let total = game.after(Move::Score(category)).cards[game.mover].total;
        self.paid += chance * f64::from(total - card.total);
        if points > 0 {
            self.hits[category.index()] += chance;
        }
        if card.filled.extra(game.hand()) > 0 {
            self.extras += chance;
        }
        if let Category::Upper(face) = category {
            let to_come = |points| {
                let upper = card.upper + points;
                let boxes = solver.to_come(card.filled.with(category, points), upper);
                f64::from(boxes) + f64::from(upper_bonus(card.upper, upper))
            };
            self.pace += chance * (to_come(points) - to_come(PAR_DICE * face));
        }
    }
}

/// The chance of each hand of five, once these hands are topped up.
fn landed(mut hands: BTreeMap<Handful, f64>) -> BTreeMap<Handful, f64> {
    while let Some(&hand) = hands.keys().find(|hand| hand.size() < DICE) {
        let chance = hands.remove(&hand).unwrap_or_default();
        for face in 1..=SIDES {
            *hands.entry(hand.with(face)).or_default() += chance / f64::from(SIDES);
        }
    }
    hands
}
