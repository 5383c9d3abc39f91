//! What a class is shown of its own play. It has no names.

use std::collections::HashSet;

use serde::Serialize;

use crate::analysis::class::Class;
use crate::analysis::split::{Answer, Split};
use crate::analysis::totals::Histogram;
use crate::rules::measure::Measure;
use crate::rules::words::{capital, count};

const MOST_STACKS: usize = 26;

/// A dot for each student.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DotPlot {
    /// "Same dice: 12 won, 14 lost"
    pub title: String,
    /// What the scores count, with their mean and median.
    pub about: String,
    pub mean: f64,
    pub median: f64,
    /// From one stack to the next.
    pub step: i32,
    pub stacks: Vec<Stack>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stack {
    pub from: i32,
    pub to: i32,
    pub won: usize,
    /// Or drew.
    pub lost: usize,
}

impl DotPlot {
    /// None for answers to a puzzle.
    pub fn of(class: &Class) -> Option<Self> {
        let verdicts = Vec::from_iter(class.players.iter().filter_map(|it| it.attempt.verdict));
        let mut scores = Histogram::default();
        verdicts.iter().for_each(|verdict| scores.add(verdict.score));
        let (mean, median, highest) = (scores.mean()?, scores.median()?, scores.quantile(1.0)?);
        let stack = |([from, to], all): ([i32; 2], u64)| {
            let wins = verdicts.iter().filter(|it| it.is_win() && (from..=to).contains(&it.score));
            let won = wins.count();
            Stack { from, to: to.min(highest), won, lost: all as usize - won }
        };
        let bins = scores.bins(MOST_STACKS);
        let ([from, to], _) = *bins.first()?;
        let won = verdicts.iter().filter(|verdict| verdict.is_win()).count();
        let dice = if class.assignment.number.is_some() { "Same dice" } else { "Your own dice" };
        let score = capital(class.assignment.setup.info().score);
        Some(Self {
            title: format!("{dice}: {won} won, {} did not", verdicts.len() - won),
            about: format!("{score}, a dot for each student. Mean {mean:.0}, median {median}."),
            mean,
            median,
            step: to - from + 1,
            stacks: bins.into_iter().map(stack).collect(),
        })
    }
}

/// The decision that split the class.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub situation: String,
    /// How many met it.
    pub about: String,
    pub choices: Vec<Choice>,
    pub reason: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename = "ClassChoice")]
pub struct Choice {
    pub name: String,
    pub students: usize,
    /// "wins 66 times in 100"
    pub worth: String,
    /// How much of its bar that fills.
    pub share: f64,
    pub is_best: bool,
}

impl Question {
    pub fn of(split: &Split) -> Self {
        let position = split.position();
        let measure = position.info().measure;
        let worths = split.answers.iter().map(|answer| answer.worth.abs());
        let top = if measure.is_share() { 1.0 } else { worths.fold(f64::EPSILON, f64::max) };
        let whole = |answer: &Answer| (100.0 * answer.worth).round() as i64;
        let looks_tied =
            HashSet::<_>::from_iter(split.answers.iter().map(whole)).len() < split.answers.len();
        let places = usize::from(looks_tied);
        let choice = |&Answer { ref choice, players, worth, is_best }: &Answer| Choice {
            name: capital(&position.move_name(choice)),
            students: players,
            worth: match measure {
                Measure::WinChance => format!("wins {:.places$} times in 100", 100.0 * worth),
                Measure::Purse | Measure::Points => format!("then best play averages {worth:.1}"),
                Measure::Par => format!("at best, {}", measure.level(worth)),
            },
            share: worth.abs() / top,
            is_best,
        };
        let or_its_like = if split.is_one_position { "" } else { ", or one much like it" };
        Self {
            situation: position.situation(),
            about: format!("{} of you met this choice{or_its_like}.", split.faced),
            choices: split.answers.iter().map(choice).collect(),
            reason: split.reason.clone(),
        }
    }
}

/// Why their luck differed, and by how much beside their choices.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Luck {
    pub title: &'static str,
    pub lines: Vec<String>,
}

impl Luck {
    pub fn of(class: &Class) -> Self {
        let measure = class.assignment.setup.info().measure;
        let range = |figures: Vec<f64>| {
            let ends = [f64::min, f64::max].map(|end| figures.iter().copied().reduce(end));
            let [least, most] = ends.map(|end| measure.signed(end.unwrap_or(0.0)));
            format!("from {least} to {most}")
        };
        let attempts = || class.players.iter().map(|player| &player.attempt);
        let luck = range(attempts().map(|attempt| attempt.luck).collect());
        let skill = range(attempts().map(|attempt| attempt.skill).collect());
        let figures = format!(
            "Luck changed your {} by anything {luck}, and your choices by anything {skill}.",
            measure.title()
        );
        let Some(best) = &class.best_play else {
            let why = format!("Here are {}.", count(class.players.len(), "separate sample"));
            let moral = "One result says little about how well you chose.".into();
            return Self { title: "Was it luck or skill?", lines: vec![why, figures, moral] };
        };
        let why = "Every turn's throws were laid out in advance, the same for all. Your choices \
            decided which of them you met, and how much rode on each.";
        let best = format!("On these dice, best play {}.", best.told());
        Self {
            title: "Why did the same dice give different luck?",
            lines: vec![why.into(), figures, best],
        }
    }
}
