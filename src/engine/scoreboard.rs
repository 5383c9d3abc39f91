//! The score of a session at any point in its timeline.

use std::fmt;

use serde::Serialize;

use super::game::{GameId, Info};
use super::session::{EventKind, Session};
use super::turn::Outcome;
use super::words::{count, percent};

/// Stands for a figure that does not exist yet.
pub const DASH: &str = "-";

/// Results in a row that were all the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak(pub Option<(Outcome, u64)>);

impl fmt::Display for Streak {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.map_or(DASH.into(), |(outcome, length)| count(length, &outcome.to_string())))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

    pub fn percent(self) -> String {
        self.share().map_or(DASH.into(), percent)
    }
}

/// A tally that also knows the order of its results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Form {
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(skip)]
    pub streak: Streak,
    /// The most wins in a row.
    pub longest_streak: u64,
}

impl Form {
    pub fn add(&mut self, outcome: Outcome) {
        self.tally.add(outcome);
        let length = self.streak.0.filter(|run| run.0 == outcome).map_or(0, |run| run.1) + 1;
        self.streak = Streak(Some((outcome, length)));
        if outcome == Outcome::Win {
            self.longest_streak = self.longest_streak.max(length);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scoreboard {
    pub total: Form,
    /// In the order first finished.
    pub by_game: Vec<(&'static Info, Form)>,
    pub results: Vec<Outcome>,
    /// The purse of the last match played for coins.
    pub coins: Option<i32>,
    events: usize,
}

impl Scoreboard {
    pub fn of(session: &Session) -> Self {
        let mut board = Self::default();
        board.seek(session, session.events().len());
        board
    }

    /// Moves to the score after so many events. Going forward counts only what is new.
    pub fn seek(&mut self, session: &Session, events: usize) {
        if events < self.events {
            *self = Self::default();
        }
        let new = &session.events()[self.events..events];
        let purse =
            new.iter().rev().find_map(|event| session.get(event.id).trail.purse(event.steps));
        self.coins = purse.or(self.coins);
        for event in new.iter().filter(|event| event.kind == EventKind::Result) {
            let played = session.get(event.id);
            if let Some(verdict) = played.verdict() {
                self.add(played.setup.info(), verdict.outcome);
            }
        }
        self.events = events;
    }

    fn add(&mut self, info: &'static Info, outcome: Outcome) {
        self.total.add(outcome);
        self.results.push(outcome);
        let row = self.by_game.iter().position(|row| row.0.id == info.id).unwrap_or_else(|| {
            self.by_game.push((info, Form::default()));
            self.by_game.len() - 1
        });
        self.by_game[row].1.add(outcome);
    }

    pub fn form(&self, game: GameId) -> Form {
        self.by_game.iter().find(|row| row.0.id == game).map(|row| row.1).unwrap_or_default()
    }
}

/// In sentences, for plain mode and for the shell after quitting.
impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Form { tally, streak, .. } = self.total;
        let coins = self.coins.map_or(DASH.into(), |coins| coins.to_string());
        write!(
            f,
            "Score {}. Games {}. Won {}. Coins {coins}. Streak {streak}.",
            tally.wins,
            tally.games,
            tally.percent()
        )?;
        for (info, Form { tally, streak, .. }) in &self.by_game {
            write!(
                f,
                "\n{}: won {} of {}, {}. Streak {streak}.",
                info.name,
                tally.wins,
                tally.games,
                tally.percent()
            )?;
        }
        Ok(())
    }
}
