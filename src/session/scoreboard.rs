//! The score of a session at any point in its timeline.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::session::{Logged, LoggedKind, Session};
use crate::rules::info::Info;
use crate::rules::turn::Outcome;
use crate::rules::words::{count, percent};

/// Results in a row that were all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    pub outcome: Outcome,
    pub length: u64,
}

impl fmt::Display for Streak {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&count(self.length, &self.outcome.to_string()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome) {
        self.games += 1;
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Loss => self.losses += 1,
            Outcome::Draw => self.draws += 1,
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }

    pub fn share(self) -> Option<f64> {
        (self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }
}

/// A tally that also knows the order of its results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub tally: Tally,
    /// The streak that it began with, which can carry on that of earlier results.
    opening: Option<Streak>,
    pub streak: Option<Streak>,
    /// The most wins in a row.
    pub longest_streak: u64,
}

impl Results {
    pub fn add(&mut self, outcome: Outcome) {
        let streak = Some(Streak { outcome, length: 1 });
        let longest_streak = u64::from(outcome == Outcome::Win);
        let mut one = Self { tally: Tally::default(), opening: streak, streak, longest_streak };
        one.tally.add(outcome);
        self.append(one);
    }

    /// Adds results that came later.
    pub fn append(&mut self, later: Self) {
        let Some(mut joint) = later.opening else { return };
        let unbroken = joint.length == later.tally.games;
        if let Some(before) = self.streak.filter(|before| before.outcome == joint.outcome) {
            joint.length += before.length;
        }
        let all_so_far = Streak { outcome: joint.outcome, length: self.tally.games };
        if self.opening.is_none_or(|opening| opening == all_so_far) {
            self.opening = Some(joint);
        }
        if joint.outcome == Outcome::Win {
            self.longest_streak = self.longest_streak.max(joint.length);
        }
        self.longest_streak = self.longest_streak.max(later.longest_streak);
        self.streak = if unbroken { Some(joint) } else { later.streak };
        self.tally.merge(later.tally);
    }
}

/// "won 3 of 4, 75.0%. Streak 2 wins."
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "won {} of {}", self.tally.wins, self.tally.games)?;
        match self.tally.share().zip(self.streak) {
            Some((share, streak)) => write!(f, ", {}. Streak {streak}.", percent(share)),
            None => write!(f, "."),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scoreboard {
    pub total: Results,
    /// In the order first finished.
    pub by_game: Vec<(&'static Info, Results)>,
    /// Won less lost, over every table that is played for coins. None until there has been one.
    pub coins_won: Option<i64>,
}

impl Scoreboard {
    pub fn of(session: &Session) -> Self {
        let mut board = Self::default();
        for entry in session.entries() {
            board.count(session, entry);
        }
        board
    }

    pub fn count(&mut self, session: &Session, entry: &Logged) {
        let Logged::InMatch { id, kind, steps } = *entry else { return };
        let played = session.get(id);
        let purse = |steps: usize| played.positions()[steps].purse();
        if kind == LoggedKind::Step
            && let Some((after, before)) = purse(steps).zip(purse(steps - 1))
        {
            *self.coins_won.get_or_insert(0) += i64::from(after - before);
        }
        if kind == LoggedKind::Result
            && let Some(verdict) = played.verdict()
        {
            self.add(played.setup.info(), verdict.outcome);
        }
    }

    fn add(&mut self, info: &'static Info, outcome: Outcome) {
        self.total.add(outcome);
        let row = self.by_game.iter().position(|row| row.0.id == info.id).unwrap_or_else(|| {
            self.by_game.push((info, Results::default()));
            self.by_game.len() - 1
        });
        self.by_game[row].1.add(outcome);
    }
}

/// In sentences, for plain mode and for the shell after quitting. A figure that does not exist yet
/// is left out.
impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tally = self.total.tally;
        write!(f, "Score {}. Games {}.", tally.wins, tally.games)?;
        if let Some(share) = tally.share() {
            write!(f, " Won {}.", percent(share))?;
        }
        match self.coins_won {
            Some(lost @ ..0) => write!(f, " Coins lost {}.", -lost)?,
            Some(won) => write!(f, " Coins won {won}.")?,
            None => {}
        }
        if let Some(streak) = self.total.streak {
            write!(f, " Streak {streak}.")?;
        }
        self.by_game.iter().try_for_each(|(info, results)| write!(f, "\n{}: {results}", info.name))
    }
}

#[cfg(test)]
mod tests;
