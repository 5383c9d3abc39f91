//! How a player keeps the playbook: which rules are learned, and what breaking them costs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::info::Info;
use crate::rules::playbook::RuleInfo;
use crate::rules::setup::Rules;
use crate::rules::words::capital;

/// A close decision in which a rule made the best move: a chance to keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occasion {
    pub rule: String,
    pub breach: Option<Breach>,
}

/// A [`Lapse`](crate::rules::playbook::Lapse), and what it gave up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breach {
    pub habit: String,
    pub instance: String,
    pub cost: f64,
}

/// How one rule was kept over some matches.
#[derive(Clone, Debug)]
pub struct Habit {
    pub game: &'static Info,
    pub rule: &'static RuleInfo,
    pub kept: usize,
    pub broken: usize,
    /// For each match, in the game's measure.
    pub cost: f64,
    /// The costliest way in which it was broken, with its costliest instance.
    pub told: Option<String>,
}

impl Habit {
    /// One for each rule that came up, the costliest first.
    pub fn all(game: &'static Rules, occasions: &[&Occasion], matches: usize) -> Vec<Self> {
        let rules = (game.playbook)().map(|book| book.rules).unwrap_or_default();
        let habit = |rule: &'static RuleInfo| {
            let its_own = occasions.iter().filter(|occasion| occasion.rule == rule.id.0);
            let breaches =
                Vec::from_iter(its_own.clone().filter_map(|occasion| occasion.breach.as_ref()));
            Self {
                game: game.info,
                rule,
                kept: its_own.count() - breaches.len(),
                broken: breaches.len(),
                cost: breaches.iter().fold(0.0, |sum, breach| sum + breach.cost) / matches as f64,
                told: costliest_way(&breaches),
            }
        };
        let mut habits = Vec::from_iter(rules.into_iter().map(habit));
        habits.retain(|habit| habit.kept + habit.broken > 0);
        habits.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        habits
    }

    /// Its cost on one scale for every game.
    pub fn weight(&self) -> f64 {
        self.game.measure.weight(self.cost)
    }

    /// "You hold too early: at 13, where 21 is right. It costs you 9 matches in 100."
    pub fn sentence(&self) -> Option<String> {
        let cost = self.game.measure.toll(self.cost);
        Some(format!("{}. It costs you {cost}.", self.told.as_ref()?))
    }
}

fn costliest_way(breaches: &[&Breach]) -> Option<String> {
    let mut costs: BTreeMap<&str, f64> = BTreeMap::new();
    for breach in breaches {
        *costs.entry(&breach.habit).or_default() += breach.cost;
    }
    let (habit, _) = costs.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let alike = breaches.iter().filter(|breach| breach.habit == habit);
    let costliest = alike.max_by(|a, b| a.cost.total_cmp(&b.cost))?;
    Some(format!("{habit}: {}", costliest.instance))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Mastery {
    New,
    Learning,
    Learned,
    Lapsed,
}

/// Whether one rule was kept at each of its chances, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keeping {
    pub earlier: Vec<bool>,
    /// In the last [`Keeping::RECENT_DAYS`].
    pub lately: Vec<bool>,
}

impl Keeping {
    pub const RECENT_DAYS: i32 = 30;
    pub const RECENT_CHANCES: usize = 10;
    /// A lesson has this many.
    const FEWEST_CHANCES: usize = 5;

    /// The chances by which it is judged.
    pub fn recent(&self) -> &[bool] {
        latest(&self.lately)
    }

    pub fn mastery(&self) -> Mastery {
        let all = [&self.earlier[..], &self.lately].concat();
        if is_well_kept(self.recent()) {
            Mastery::Learned
        } else if (1..=all.len()).any(|end| is_well_kept(latest(&all[..end]))) {
            Mastery::Lapsed
        } else if all.is_empty() {
            Mastery::New
        } else {
            Mastery::Learning
        }
    }

    /// How many more times running it must be kept to be learned.
    pub fn left_to_learn(&self) -> usize {
        let mut chances = self.lately.clone();
        while !is_well_kept(latest(&chances)) {
            chances.push(true);
        }
        chances.len() - self.lately.len()
    }

    /// "Learned: you kept it 8 of the last 10 times it came up."
    pub fn sentence(&self) -> String {
        let recent = self.recent();
        let kept = recent.iter().filter(|&&kept| kept).count();
        let mastery = capital(&self.mastery().to_string());
        match recent.len() {
            0 if self.earlier.is_empty() => "It has not come up for you yet.".into(),
            0 => format!("{mastery}: it has not come up in {} days.", Self::RECENT_DAYS),
            1 => format!("{mastery}: it has come up once, and you {} it.", ["broke", "kept"][kept]),
            all if kept == 0 => format!("{mastery}: you broke it the last {all} times it came up."),
            all if kept == all => {
                format!("{mastery}: you kept it the last {all} times it came up.")
            }
            all => format!("{mastery}: you kept it {kept} of the last {all} times it came up."),
        }
    }
}

fn latest(chances: &[bool]) -> &[bool] {
    &chances[chances.len().saturating_sub(Keeping::RECENT_CHANCES)..]
}

/// Seven times in ten.
fn is_well_kept(chances: &[bool]) -> bool {
    let kept = chances.iter().filter(|&&kept| kept).count();
    chances.len() >= Keeping::FEWEST_CHANCES && 10 * kept >= 7 * chances.len()
}
