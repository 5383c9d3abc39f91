//! A result split into what the dice did and what the players did.
//!
//! Every step changes the worth of the position. Throws' changes are luck, yours are skill, and
//! the other seat's are its mistakes, so that `start + luck + skill + opponent = end`.

use super::advice::top;
use super::game::{Complete, Info, Nature, Pieces};
use super::measure::Measure;
use super::turn::{Outcome, Rival, Seat, Step, Turn};
use super::words::{count, joined, percent};

/// With fewer decisions than this, a grade would mostly be noise.
pub const ENOUGH_DECISIONS: u32 = 10;
/// A smaller change is rounding.
const NOISE: f64 = 1e-9;

/// A throw and what it changed.
#[derive(Clone, Debug)]
pub struct Swing {
    /// How many steps came before it.
    pub at: usize,
    pub told: String,
    pub change: f64,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub at: usize,
    pub played: String,
    pub best: String,
    pub cost: f64,
    pub cost_in_words: String,
}

/// How many choices mattered, and how many of them were made best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    pub decisions: u32,
    pub best: u32,
}

impl Accuracy {
    pub fn sum(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), |a, b| Self {
            decisions: a.decisions + b.decisions,
            best: a.best + b.best,
        })
    }

    /// The share of best moves, once there are enough decisions to judge by.
    pub fn share(self) -> Option<f64> {
        (self.decisions >= ENOUGH_DECISIONS)
            .then(|| f64::from(self.best) / f64::from(self.decisions))
    }
}

#[derive(Clone, Debug)]
pub struct Review {
    pub info: &'static Info,
    rival: Rival,
    pub outcome: Option<Outcome>,
    /// The worth of each position, from the first that counts. Never empty.
    pub worths: Vec<f64>,
    /// How many steps came before that first position.
    pub skipped: usize,
    pub luck: f64,
    pub skill: f64,
    pub opponent: f64,
    pub luckiest: Option<Swing>,
    pub unluckiest: Option<Swing>,
    /// Costliest first.
    pub mistakes: Vec<Mistake>,
    pub accuracy: Accuracy,
}

impl Review {
    pub fn of<G: Complete>(positions: &[G], steps: &[Step<G::Move>], solver: &G::Solver) -> Self {
        let info = G::INFO;
        let skipped = usize::from(info.measure == Measure::Par).min(steps.len());
        let worths: Vec<f64> =
            positions[skipped..].iter().map(|game| game.worth(solver, Seat::You)).collect();
        let (mut luck, mut skill, mut opponent) = (0.0, 0.0, 0.0);
        let (mut high, mut low) = ((NOISE, None), (-NOISE, None));
        let (mut mistakes, mut accuracy) = (Vec::new(), Accuracy::default());
        for (at, pair) in (skipped..).zip(worths.windows(2)) {
            let change = pair[1] - pair[0];
            match steps[at] {
                Step::Throw(..) => {
                    luck += change;
                    if change > high.0 {
                        high = (change, Some(at));
                    } else if change < low.0 {
                        low = (change, Some(at));
                    }
                }
                Step::Move(Seat::Them, _) if change > NOISE => opponent += change,
                Step::Move(Seat::You, played) if info.nature != Nature::Luck => {
                    let offered = positions[at].worths(solver, Seat::You);
                    let (top, tie) = (top(&offered), info.nature.tie());
                    let mattered = offered.iter().any(|&(_, worth)| top - worth > tie);
                    accuracy.decisions += u32::from(mattered);
                    match offered.iter().find(|&&(_, worth)| top - worth <= NOISE) {
                        Some((best, _)) if -change > tie => {
                            skill += change;
                            let cost_in_words = info.measure.cost(pair[0], pair[1]);
                            mistakes.push(Mistake {
                                at,
                                played: played.to_string(),
                                best: best.to_string(),
                                cost: -change,
                                cost_in_words,
                            });
                        }
                        // A tie is never a mistake. Luck takes its rounding, so the sum holds.
                        _ => {
                            accuracy.best += u32::from(mattered);
                            luck += change;
                        }
                    }
                }
                Step::Move(..) => luck += change,
            }
        }
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let swing = |(change, at): (f64, Option<usize>)| {
            let at = at?;
            Some(Swing {
                at,
                told: positions[at + 1].narrate(&positions[at], steps[at]).into_iter().next()?,
                change,
            })
        };
        Self {
            info,
            rival: positions[0].rival(),
            outcome: positions
                .last()
                .map(G::turn)
                .and_then(Turn::verdict)
                .map(|verdict| verdict.outcome),
            worths,
            skipped,
            luck,
            skill,
            opponent,
            luckiest: swing(high),
            unluckiest: swing(low),
            mistakes,
            accuracy,
        }
    }

    pub fn start(&self) -> f64 {
        self.worths[0]
    }

    pub fn end(&self) -> f64 {
        self.worths[self.worths.len() - 1]
    }

    /// The three mistakes most worth a look.
    pub fn costliest(&self) -> &[Mistake] {
        &self.mistakes[..self.mistakes.len().min(3)]
    }

    /// The sum as labels and figures, leaving out what cannot apply.
    pub fn sum(&self) -> Vec<(&'static str, String)> {
        let measure = self.info.measure;
        let signed = |change: f64| match change {
            c if c.abs() <= NOISE => "0".to_string(),
            c => format!("{}{}", if c > 0.0 { '+' } else { '-' }, measure.size(c)),
        };
        let skill = if measure.is_miss(self.end()) { "missed".into() } else { signed(self.skill) };
        let par = measure == Measure::Par;
        [
            (true, if par { "Par" } else { "Start" }, measure.level(self.start())),
            (!par, "Luck", signed(self.luck)),
            (self.info.nature != Nature::Luck, "Skill", skill),
            (self.opponent > 0.0, "Their mistakes", signed(self.opponent)),
            (
                true,
                if self.outcome.is_some() { "Result" } else { "Now" },
                measure.level(self.end()),
            ),
        ]
        .into_iter()
        .filter_map(|(applies, label, figure)| applies.then_some((label, figure)))
        .collect()
    }

    pub fn grade(&self) -> String {
        let Accuracy { decisions, best } = self.accuracy;
        let word = match self.accuracy.share() {
            _ if self.info.nature == Nature::Luck => {
                return "No grade: this game is pure luck.".into();
            }
            None => {
                return format!(
                    "No grade: {} is too few to judge by.",
                    count(decisions, "decision")
                );
            }
            Some(1.0) => "perfect",
            Some(0.9..) => "sharp",
            Some(0.75..) => "sound",
            Some(0.5..) => "uneven",
            Some(_) => "wild",
        };
        format!("Grade: {word}. {best} of {decisions} decisions were best.")
    }

    /// The changes alone, where a sentence has no room.
    pub fn brief(&self) -> String {
        let sum = self.sum();
        let changes = sum[1..sum.len() - 1]
            .iter()
            .take(2)
            .map(|(label, figure)| format!("{label}: {figure}."));
        joined(changes, " ")
    }

    /// The whole review in a line.
    pub fn sentence(&self) -> String {
        let measure = self.info.measure;
        let name = self.rival.name(Seat::You);
        let (you, your) =
            if self.rival == Rival::Person { ("player 1", "player 1's") } else { ("you", "your") };
        let pieces = if self.info.pieces == Pieces::Dice { "the dice" } else { "the tosses" };
        let of = if measure == Measure::Chance { " of winning chance" } else { "" };
        let amount = measure.amount(self.luck) + of;
        // An amount straight after "player 1" would read as one number with it.
        let luck = match (self.rival, self.luck < -NOISE) {
            (Rival::Person, true) => format!("{pieces} took {amount} from {you}"),
            (Rival::Person, false) => format!("{pieces} gave {amount} to {you}"),
            (_, true) => format!("{pieces} cost {you} {amount}"),
            (_, false) => format!("{pieces} gave {you} {amount}"),
        };
        let clean =
            if self.accuracy.share().is_some() { "played perfectly" } else { "made no mistake" };
        let result = match self.outcome {
            Some(Outcome::Win) => format!("{name} won"),
            Some(Outcome::Loss) => format!("{name} lost"),
            Some(Outcome::Draw) => format!("{name} drew"),
            None => return format!("Unfinished. {}", self.brief()),
        };
        match (self.info.nature, measure) {
            (Nature::Luck, Measure::Chance) => {
                format!("Pure luck: {your} chance was {}.", percent(self.start()))
            }
            (Nature::Luck, _) if self.luck == 0.0 => {
                format!("Pure luck: {pieces} left {you} even.")
            }
            (Nature::Luck, _) => format!("Pure luck: {luck}."),
            (_, Measure::Par) => match self.mistakes.first() {
                None => format!("{result}, on par, with no coin wasted."),
                Some(_) if measure.is_miss(self.end()) => {
                    format!("{result} with a miss. Par was {}.", measure.level(self.start()))
                }
                Some(_) => format!("{result}, {} over par.", measure.amount(self.skill)),
            },
            _ if self.mistakes.is_empty() => {
                let and = if self.outcome == Some(Outcome::Loss) { "but" } else { "and" };
                format!("{result}, {and} {clean}: {luck}.")
            }
            _ => format!(
                "{result}: {luck}, and {} cost {}.",
                count(self.mistakes.len(), "mistake"),
                measure.size(self.skill)
            ),
        }
    }
}
