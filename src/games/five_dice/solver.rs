//! The expected points still to come from every score card, worked back from the full one.
//!
//! A round is valued over the 462 hands of up to five dice. A hand that will be topped up is worth
//! the mean of its six one-larger hands, and a hand to keep from is worth the best of itself and
//! its one-smaller hands, so each roll takes two short passes. Cards that differ only in their
//! upper total share all that indexing, and go through it side by side in vector lanes.
//!
//! Nothing here fuses or reorders arithmetic, so every path gives the same bits.

#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use multiversion::multiversion;
use rayon::prelude::*;

use super::card::{Category, DICE, Filled, UPPER_NEEDED, upper_bonus};
use super::rules::{REROLLS, ROUNDS};
use crate::rules::handful::{Handful, SIDES};
use crate::rules::progress::breathe;
use crate::rules::recent::Recent;

const HANDS: usize = 462;
/// Hands are in order of size, and those from here on have five dice.
const FULL: usize = 210;
const BOXES: usize = Category::ALL.len();
/// Totals of 63 and over are all alike.
const UPPER_TOTALS: usize = UPPER_NEEDED as usize + 1;
/// Sixteen keep a round's working set within a 32 KB cache.
const LANES: usize = 16;
const CARDS_A_BREATH: usize = 512;
const ROUNDS_BYTES: usize = 4_000_000;

type Row = [f32; UPPER_TOTALS];

/// No option changes the answers, so a process keeps the first that it works out.
pub async fn solved() -> &'static Solver {
    static SOLVED: OnceLock<Solver> = OnceLock::new();
    if let Some(solver) = SOLVED.get() {
        return solver;
    }
    let solver = Solver::new(fastest_row).await;
    SOLVED.get_or_init(|| solver)
}

/// Every hand, and how they connect.
struct Hands {
    all: Vec<Handful>,
    /// Each one's place in `all`, by its [`number`].
    places: Vec<u16>,
    larger: Vec<[usize; SIDES as usize]>,
    smaller: Vec<Vec<usize>>,
    five_alike: Vec<usize>,
    /// For each five-dice hand, what each box pays when it is no joker.
    payouts: Vec<[Payout; BOXES]>,
    /// The same box by box, for one card at a time.
    points: [[f32; HANDS - FULL]; BOXES],
    kinds: [[u8; HANDS - FULL]; BOXES],
}

#[derive(Clone, Copy)]
struct Payout {
    points: f32,
    /// All that the rest of the match depends on: the dice counted in an upper box, or whether a
    /// lower one was hit.
    kind: u8,
}

impl Payout {
    fn of(hand: Handful, category: Category) -> Self {
        let points = category.points(hand, false);
        let kind =
            if let Category::Upper(face) = category { hand.showing(face) } else { points.min(1) };
        Self { points: points.into(), kind }
    }
}

impl Hands {
    fn new() -> Self {
        let mut all = Handful([DICE; _]).parts();
        all.retain(|hand| hand.size() <= DICE);
        all.sort_by_cached_key(|&hand| (hand.size(), hand));
        let payouts: Vec<[Payout; BOXES]> = all[FULL..]
            .iter()
            .map(|&hand| Category::ALL.map(|category| Payout::of(hand, category)))
            .collect();
        let five_alike = (FULL..HANDS).filter(|&index| all[index].alike() == DICE).collect();
        let mut places = vec![0; number(Handful([DICE; _]))];
        (0..).zip(&all).for_each(|(place, &hand)| places[number(hand)] = place);
        let points = from_fn(|column| from_fn(|hand| payouts[hand][column].points));
        let kinds = from_fn(|column| from_fn(|hand| payouts[hand][column].kind));
        let (larger, smaller) = (Vec::new(), vec![Vec::new(); HANDS]);
        let mut hands = Self { all, places, five_alike, larger, smaller, payouts, points, kinds };
        for index in 0..FULL {
            let larger = from_fn(|face| hands.index(hands.all[index].with(face as u8 + 1)));
            larger.iter().for_each(|&larger| hands.smaller[larger].push(index));
            hands.larger.push(larger);
        }
        hands
    }

    fn index(&self, hand: Handful) -> usize {
        self.places[number(hand)].into()
    }
}

/// Its counts, as the digits of one number.
fn number(hand: Handful) -> usize {
    hand.0.iter().fold(0, |number, &count| number * (usize::from(DICE) + 1) + usize::from(count))
}

pub struct Solver {
    hands: Hands,
    rows: Vec<Row>,
    rounds: Recent<(Filled, u8), Round>,
}

/// The worth of every keep in one round, by the rerolls that will be left.
type Round = [[f32; FULL]; REROLLS as usize];

/// The same at one of its rolls.
pub struct Keeps<'a>(&'a Hands, Arc<Round>, u8);

impl Keeps<'_> {
    pub fn worth(&self, kept: Handful) -> f32 {
        self.1[usize::from(self.2)][self.0.index(kept)]
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn fastest_row(solver: &Solver, filled: Filled) -> Row {
    solver.row(filled)
}

fn place(filled: Filled) -> usize {
    usize::from(filled.boxes) << 1 | usize::from(filled.extras)
}

/// `f32::max` minds NaN, which costs two more vector instructions.
#[inline(always)]
fn raise<const L: usize>(best: &mut [f32; L], other: &[f32; L], plus: f32) {
    for (best, other) in best.iter_mut().zip(other) {
        let other = other + plus;
        *best = if *best > other { *best } else { other };
    }
}

impl Solver {
    async fn new(row: fn(&Self, Filled) -> Row) -> Self {
        let rounds = Recent::new(ROUNDS_BYTES, size_of::<Round>());
        let mut solver = Self { hands: Hands::new(), rows: vec![[0.0; _]; 2 << BOXES], rounds };
        for rounds in (0..ROUNDS).rev() {
            let cards: Vec<Filled> = (0..1_u16 << BOXES)
                .filter(|boxes| boxes.count_ones() == rounds)
                .flat_map(|boxes| [false, true].map(|extras| Filled { boxes, extras }))
                .filter(|filled| !filled.extras || filled.has(Category::FiveOfAKind))
                .collect();
            for cards in cards.chunks(CARDS_A_BREATH) {
                let rows: Vec<Row> = cards.par_iter().map(|&filled| row(&solver, filled)).collect();
                for (&filled, row) in cards.iter().zip(rows) {
                    solver.rows[place(filled)] = row;
                }
                breathe().await;
            }
        }
        solver
    }

    /// The points to expect from a card, before a round's first roll.
    #[inline(always)]
    pub fn to_come(&self, filled: Filled, upper: u8) -> f32 {
        self.rows[place(filled)][usize::from(upper.min(UPPER_NEEDED))]
    }

    /// For a roll that will leave `rerolls` more.
    pub fn keeps(&self, filled: Filled, upper: u8, rerolls: u8) -> Keeps<'_> {
        let upper = upper.min(UPPER_NEEDED);
        Keeps(
            &self.hands,
            self.rounds.get((filled, upper), || self.one_round(filled, upper)),
            rerolls,
        )
    }

    /// A lone card has no others to fill the lanes, so its hands go side by side instead.
    fn one_round(&self, filled: Filled, upper: u8) -> Round {
        let mut worths = [[0.0]; HANDS];
        for category in filled.open() {
            let follows = self.following_each(filled, upper, category);
            let hands = worths[FULL..].iter_mut().zip(&self.hands.points[category.index()]);
            if category.is_upper() || category == Category::FiveOfAKind {
                for ((worth, &points), &kind) in hands.zip(&self.hands.kinds[category.index()]) {
                    raise(worth, &follows[usize::from(kind)], points);
                }
            } else {
                hands.for_each(|(worth, &points)| raise(worth, &follows[0], points));
            }
        }
        self.score_jokers(filled, upper, &mut worths);
        from_fn(|rerolls| {
            if rerolls > 0 {
                for (hand, larger) in self.hands.larger.iter().enumerate() {
                    let worth = worths[hand];
                    larger.iter().for_each(|&larger| raise(&mut worths[larger], &worth, -0.0));
                }
            }
            self.roll(&mut worths);
            from_fn(|hand| worths[hand][0])
        })
    }

    #[inline(always)]
    fn row(&self, filled: Filled) -> Row {
        #[repr(align(64))]
        struct Aligned([[f32; LANES]; HANDS]);

        let mut row = [0.0; _];
        let mut worths = Aligned([[0.0; _]; _]);
        let highest = filled.upper_faces().sum::<u8>() * DICE;
        for (lanes, first) in row.chunks_exact_mut(LANES).zip((0..=highest).step_by(LANES)) {
            self.round(filled, first, &mut worths.0);
            lanes.copy_from_slice(&worths.0[0]);
        }
        row
    }

    /// Leaves in `worths` the worth of keeping each hand, for upper totals from `first` on.
    #[inline(always)]
    fn round(&self, filled: Filled, first: u8, worths: &mut [[f32; LANES]; HANDS]) {
        self.score(filled, first, worths);
        self.score_jokers(filled, first, worths);
        self.roll(worths);
        for _ in 0..REROLLS {
            for (hand, smaller) in self.hands.smaller.iter().enumerate() {
                let mut best = worths[hand];
                for &part in smaller {
                    raise(&mut best, &worths[part], -0.0);
                }
                worths[hand] = best;
            }
            self.roll(worths);
        }
    }

    #[inline(always)]
    fn roll<const L: usize>(&self, worths: &mut [[f32; L]; HANDS]) {
        for (hand, larger) in self.hands.larger.iter().enumerate().rev() {
            let [a, b, c, d, e, f] = *larger;
            let [a, b, c, d, e, f] =
                [&worths[a], &worths[b], &worths[c], &worths[d], &worths[e], &worths[f]];
            let mut mean = [0.0; L];
            for i in 0..L {
                mean[i] = ((a[i] + b[i]) + (c[i] + d[i]) + (e[i] + f[i])) / f32::from(SIDES);
            }
            worths[hand] = mean;
        }
    }

    /// Values each five-dice hand by its best box.
    #[inline(always)]
    fn score(&self, filled: Filled, first: u8, worths: &mut [[f32; LANES]; HANDS]) {
        let worths = &mut worths[FULL..];
        let mut open = [(0, [[0.0; LANES]; DICE as usize + 1]); BOXES];
        let mut count = 0;
        for (category, (column, follows)) in filled.open().zip(&mut open) {
            *follows = self.following_each(filled, first, category);
            *column = category.index();
            count += 1;
        }
        for (worth, payouts) in worths.iter_mut().zip(&self.hands.payouts) {
            let mut best = [0.0; LANES];
            for (column, follows) in &open[..count] {
                let Payout { points, kind } = payouts[*column];
                raise(&mut best, &follows[usize::from(kind)], points);
            }
            *worth = best;
        }
    }

    #[inline(always)]
    fn score_jokers<const L: usize>(
        &self,
        filled: Filled,
        first: u8,
        worths: &mut [[f32; L]; HANDS],
    ) {
        let jokers =
            if filled.has(Category::FiveOfAKind) { &self.hands.five_alike[..] } else { &[] };
        for &index in jokers {
            let joker = self.hands.all[index];
            let mut best = [0.0; L];
            for category in filled.open() {
                if let Some(points) = filled.offer(joker, category) {
                    let paid = u16::from(points) + filled.extra(joker);
                    raise(&mut best, &self.following(filled, first, category, points), paid.into());
                }
            }
            worths[index] = best;
        }
    }

    /// What is to come after each [`Payout::kind`] in a box.
    #[inline(always)]
    fn following_each<const L: usize>(
        &self,
        filled: Filled,
        first: u8,
        category: Category,
    ) -> [[f32; L]; DICE as usize + 1] {
        let (step, most) = if let Category::Upper(face) = category { (face, DICE) } else { (1, 1) };
        let mut follows = [[0.0; L]; _];
        for kind in 0..=most {
            follows[usize::from(kind)] = self.following(filled, first, category, kind * step);
        }
        follows
    }

    /// What is to come once `points` go in a box, with any upper bonus that they bring.
    #[inline(always)]
    fn following<const L: usize>(
        &self,
        filled: Filled,
        first: u8,
        category: Category,
        points: u8,
    ) -> [f32; L] {
        let next = filled.with(category, points);
        let mut lanes = [0.0; L];
        if category.is_upper() {
            for (lane, upper) in lanes.iter_mut().zip(first..) {
                *lane = self.to_come(next, upper + points)
                    + f32::from(upper_bonus(upper, upper + points));
            }
        } else {
            lanes.copy_from_slice(&self.rows[place(next)][first.into()..][..L]);
        }
        lanes
    }
}
