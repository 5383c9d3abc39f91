//! A result split into what the dice did and what the players did.
//!
//! Every step changes the worth of the position. Throws' changes are luck, yours are skill, and
//! the other seat's are its mistakes, so that `start + luck + skill + opponent = end`.

use serde::{Deserialize, Serialize};

use super::advice::{Mark, NEAR_ENOUGH, Quality};
use super::habits::{Breach, Habit, Occasion};
use crate::rules::info::{Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::position::GamePosition;
use crate::rules::seat::{Opponent, Seat};
use crate::rules::setup::Rules;
use crate::rules::solver::Solver;
use crate::rules::turn::{Outcome, Step};
use crate::rules::words::{capital, count, percent};
use crate::session::played::Match;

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
    /// How many steps came before it.
    pub at: usize,
    pub mark: Mark,
}

/// How many choices mattered, and how many of them were made best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accuracy {
    pub decisions: u32,
    pub best: u32,
}

impl Accuracy {
    /// With fewer decisions than this, a share would mostly be noise.
    const ENOUGH: u32 = 10;

    fn add(&mut self, mark: &Mark) {
        self.decisions += 1;
        self.best += u32::from(mark.quality() == Quality::Best);
    }

    pub fn sum(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), |a, b| Self {
            decisions: a.decisions + b.decisions,
            best: a.best + b.best,
        })
    }

    /// The share of best moves, once there are enough decisions to judge by.
    pub fn share(self) -> Option<f64> {
        (self.decisions >= Self::ENOUGH).then(|| f64::from(self.best) / f64::from(self.decisions))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Perfect,
    Sharp,
    Sound,
    Uneven,
    Wild,
}

impl Grade {
    /// Out of five.
    pub fn stars(self) -> u8 {
        5 - self as u8
    }
}

#[derive(Clone)]
pub struct Review {
    /// Where the match has got to.
    pub last: GamePosition,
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
    /// The same, over the decisions that were close enough to get wrong.
    pub close: Accuracy,
    pub occasions: Vec<Occasion>,
    /// The move, where one move from a set position is all that was played, as in a puzzle.
    answer: Option<String>,
    rules: &'static Rules,
}

impl Review {
    pub fn of(played: &Match, solver: &Solver) -> Self {
        let positions = played.positions();
        let opens_with_task = played.setup.info().measure == Measure::Par;
        let skipped =
            usize::from(opens_with_task && matches!(played.steps(), [Step::Throw(..), ..]));
        let worth = |position: &GamePosition| position.worth(solver, Seat::You);
        let answer = match played.steps() {
            [Step::Move(_, text)] if played.setup.position().is_some() => {
                Some(positions[0].doing(text))
            }
            _ => None,
        };
        let mut review = Self {
            last: played.now().clone(),
            worths: positions[skipped..].iter().map(worth).collect(),
            skipped,
            luck: 0.0,
            skill: 0.0,
            opponent: 0.0,
            luckiest: None,
            unluckiest: None,
            mistakes: Vec::new(),
            accuracy: Accuracy::default(),
            close: Accuracy::default(),
            occasions: Vec::new(),
            answer,
            rules: played.setup.rules,
        };
        for (at, step) in played.steps().iter().enumerate().skip(skipped) {
            let change = review.worths[at + 1 - skipped] - review.worths[at - skipped];
            match step {
                Step::Throw(..) => review.add_throw(played, at, change),
                Step::Move(Seat::You, text) => {
                    let mark = Mark::of(&positions[at], text, solver);
                    mark.iter().for_each(|mark| review.add_decision(mark, &positions[at]));
                    review.add_move(mark, at, change);
                }
                Step::Move(Seat::Them, _) if change > NOISE => review.opponent += change,
                Step::Move(Seat::Them, _) => review.luck += change,
            }
        }
        review.mistakes.sort_by(|a, b| b.mark.cost.total_cmp(&a.mark.cost));
        review
    }

    fn add_throw(&mut self, played: &Match, at: usize, change: f64) {
        self.luck += change;
        let record = if change > 0.0 { &mut self.luckiest } else { &mut self.unluckiest };
        if change.abs() > record.as_ref().map_or(NOISE, |swing| swing.change.abs()) {
            let told = played.narrate(at).into_iter().next().unwrap_or_default();
            *record = Some(Swing { at, told, change });
        }
    }

    fn add_decision(&mut self, mark: &Mark, position: &GamePosition) {
        self.accuracy.add(mark);
        if !mark.is_close {
            return;
        }
        self.close.add(mark);
        let Some(rule) = mark.rule else { return };
        let lapse = (mark.cost > 0.0).then(|| position.lapse(&mark.played)).flatten();
        let cost = position.info().measure.bounded(mark.cost);
        let breach =
            lapse.map(|lapse| Breach { habit: lapse.habit.into(), instance: lapse.instance, cost });
        self.occasions.push(Occasion { rule: rule.id.0.into(), breach });
    }

    fn add_move(&mut self, mark: Option<Mark>, at: usize, change: f64) {
        match mark {
            Some(mark) if mark.quality() != Quality::Best => {
                self.skill += change;
                self.mistakes.push(Mistake { at, mark });
            }
            // A tie is never a mistake. Luck takes its rounding, so the sum holds.
            _ => self.luck += change,
        }
    }

    pub fn start(&self) -> f64 {
        self.worths[0]
    }

    pub fn end(&self) -> f64 {
        self.worths[self.worths.len() - 1]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.last.verdict().map(|verdict| verdict.outcome)
    }

    /// The sum as labels and figures, leaving out what cannot apply.
    pub fn sum(&self) -> Vec<(&'static str, String)> {
        let info = self.last.info();
        let measure = info.measure;
        let mut sum = vec![("Start", measure.level(self.start()))];
        if measure != Measure::Par {
            sum.push(("Luck", measure.signed(self.luck)));
        }
        if info.nature != Nature::Luck && !measure.is_forfeit(self.end()) {
            sum.push(("Skill", measure.signed(self.skill)));
        }
        if self.opponent > 0.0 {
            sum.push(("Their mistakes", measure.signed(self.opponent)));
        }
        let last = if self.outcome().is_some() { "Result" } else { "Now" };
        sum.push((last, measure.level(self.end())));
        sum
    }

    /// By what was given up, in blunders. That is divided by the square root of the number of
    /// decisions, so that a long match may lose more, yet cannot hide a blunder.
    fn grade_over(&self, accuracy: Accuracy) -> Option<Grade> {
        let given_up: f64 = self.mistakes.iter().map(|mistake| mistake.mark.severity).sum();
        let decisions = f64::from(accuracy.decisions);
        (decisions > 0.0 && self.answer.is_none()).then(|| match given_up / decisions.sqrt() {
            _ if self.mistakes.is_empty() => Grade::Perfect,
            ..0.1 => Grade::Sharp,
            ..0.5 => Grade::Sound,
            ..1.0 => Grade::Uneven,
            _ => Grade::Wild,
        })
    }

    /// How many close calls were made best, or near enough.
    pub fn close_calls_right(&self) -> u32 {
        let wrong = self.mistakes.iter().filter(|mistake| mistake.mark.severity >= NEAR_ENOUGH);
        self.close.decisions - wrong.count() as u32
    }

    /// By the close decisions, if there were any. It is no better than their count can bear out,
    /// however little each cost.
    pub fn grade(&self) -> Option<Grade> {
        let by_cost = self.grade_over(self.close).or(self.grade_over(self.accuracy))?;
        let (right, all) = (self.close_calls_right(), self.close.decisions);
        let by_count = if 4 * right >= 3 * all {
            Grade::Perfect
        } else if 2 * right > all {
            Grade::Sound
        } else {
            Grade::Uneven
        };
        Some(by_cost.max(by_count))
    }

    /// The rule whose breaking cost most in this match.
    pub fn costliest_habit(&self) -> Option<Habit> {
        let habits = Habit::all(self.rules, &Vec::from_iter(&self.occasions), 1);
        habits.into_iter().find(|habit| habit.broken > 0)
    }

    pub fn grade_sentence(&self) -> String {
        let Some(grade) = self.grade() else {
            let why = if self.last.info().nature == Nature::Luck {
                "it is pure luck"
            } else if self.answer.is_some() {
                "it is only one move"
            } else {
                "there was nothing to decide"
            };
            return format!("No grade: {why}.");
        };
        let (right, all) = (self.close_calls_right(), self.close.decisions);
        if all < 2 {
            return format!("Grade: {grade}.");
        }
        let nearly = if right > self.close.best { " or nearly" } else { "" };
        let is_low_for_its_count = grade >= Grade::Uneven && 2 * right > all;
        let but =
            if is_low_for_its_count { format!(", but {}", self.worst()) } else { String::new() };
        format!("Grade: {grade}, with {right} of {all} close calls right{nearly}{but}.")
    }

    /// The worst kind of mistake that was made, and how often: "2 blunders".
    fn worst(&self) -> String {
        let qualities = || self.mistakes.iter().map(|mistake| mistake.mark.quality());
        let worst = qualities().max().unwrap_or(Quality::Best);
        let times = qualities().filter(|&quality| quality == worst).count();
        count(times, &worst.to_string().to_lowercase())
    }

    /// The whole review in a line.
    pub fn sentence(&self) -> String {
        let info = self.last.info();
        let measure = info.measure;
        if let Some(answer) = &self.answer {
            let answer = capital(answer);
            return match self.mistakes[..] {
                [] => format!("{answer} was best."),
                _ => format!("{answer} gave up {}.", measure.cost(self.start(), self.end())),
            };
        }
        let Some(outcome) = self.outcome() else {
            let level = measure.level(self.end());
            return format!("Unfinished. The {} is {level}.", measure.title());
        };
        if measure == Measure::Par {
            return match outcome {
                Outcome::Win if self.mistakes.is_empty() => {
                    "You paid it in par, with no coin wasted.".into()
                }
                Outcome::Win => format!("You paid it, {} over par.", measure.amount(self.skill)),
                _ => format!("You missed it. It can be paid in {}.", measure.level(self.start())),
            };
        }
        let luck = self.luck_clause();
        if info.nature == Nature::Luck && measure.is_share() {
            return format!("Pure luck: the chance was {}.", percent(self.start()));
        }
        if info.nature == Nature::Luck {
            return format!("Pure luck: {luck}.");
        }
        let result = format!("{} {}", self.last.opponent().name(Seat::You), outcome.past_tense());
        let given_up = measure.amount(self.skill);
        match self.mistakes.len() {
            0 if outcome == Outcome::Loss => format!("{result}, but made no mistake: {luck}."),
            0 => format!("{result}, and made no mistake: {luck}."),
            moves => format!("{result}: {luck}, and {} gave up {given_up}.", count(moves, "move")),
        }
    }

    fn luck_clause(&self) -> String {
        let info = self.last.info();
        let pieces = if info.pieces == PieceKind::Dice { "the dice" } else { "the tosses" };
        let you = if self.last.opponent() == Opponent::Person { "player 1" } else { "you" };
        let amount = info.measure.amount(self.luck);
        if self.luck > NOISE {
            format!("{pieces} gave {amount} to {you}")
        } else if self.luck < -NOISE {
            format!("{pieces} took {amount} from {you}")
        } else {
            format!("{pieces} left {you} even")
        }
    }
}
