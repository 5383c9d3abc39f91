//! A position's moves ranked, and a move that was made held against the best.

use crate::rules::game::{decimal, top};
use crate::rules::info::Nature;
use crate::rules::position::GamePosition;
use crate::rules::seat::Seat;
use crate::rules::solver::Solver;

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub text: String,
    pub worth: f64,
}

/// The legal moves of the person to move, best first. There are none if no person is.
pub fn rank(position: &GamePosition, solver: &Solver) -> Vec<Ranked> {
    let Some(seat) = position.person_to_move() else { return Vec::new() };
    let worths = position.worths(solver, seat);
    let best = top(&worths);
    // Rounding must not decide the order of moves that are equally good.
    let rounded = |worth: f64| if best - worth <= Nature::SKILL.tie() { best } else { worth };
    let mut ranked: Vec<Ranked> =
        worths.into_iter().map(|(text, worth)| Ranked { text, worth: rounded(worth) }).collect();
    ranked.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    ranked
}

/// The moves of a position in which the choice matters.
#[derive(Clone, Debug)]
pub struct Advice {
    position: GamePosition,
    /// Best first, and never all equal.
    pub moves: Vec<Ranked>,
}

impl Advice {
    pub fn of(position: &GamePosition, solver: &Solver) -> Option<Self> {
        if position.info().nature == Nature::Luck {
            return None;
        }
        let advice = Self { position: position.clone(), moves: rank(position, solver) };
        advice.runner_up().is_some().then_some(advice)
    }

    pub fn best(&self) -> &Ranked {
        &self.moves[0]
    }

    /// The best of the moves that are worse than the best.
    pub fn runner_up(&self) -> Option<&Ranked> {
        self.moves.iter().find(|choice| !self.is_best(choice))
    }

    pub fn is_best(&self, choice: &Ranked) -> bool {
        self.best().worth - choice.worth <= self.position.info().nature.tie()
    }

    pub fn name(&self, choice: &Ranked) -> String {
        self.position.move_name(&choice.text)
    }

    /// "is as good" or "costs 2.2%"
    pub fn judge(&self, choice: &Ranked) -> String {
        let measure = self.position.info().measure;
        if self.is_best(choice) {
            "is as good".into()
        } else {
            format!("costs {}", measure.cost(self.best().worth, choice.worth))
        }
    }

    fn is_visibly_worse(&self, choice: &Ranked) -> bool {
        let measure = self.position.info().measure;
        measure.level(choice.worth) != measure.level(self.best().worth)
    }

    /// The move that the best is held against, when no worse one was played.
    pub fn comparison(&self) -> &Ranked {
        let visible = self.moves.iter().find(|choice| self.is_visibly_worse(choice));
        visible.or(self.runner_up()).expect("the moves are never all equal")
    }

    /// Why the best move beats the one played or, failing that, its comparison.
    pub fn reason(&self, solver: &Solver, played: Option<&str>) -> String {
        let measure = self.position.info().measure;
        let level = measure.level(self.best().worth);
        let next = self.comparison();
        let played = self.moves.iter().find(|choice| Some(choice.text.as_str()) == played);
        let (best, worse) = match played {
            Some(played) if self.is_best(played) => (played, next),
            Some(played) => (self.best(), played),
            None => (self.best(), next),
        };
        if self.is_visibly_worse(worse) {
            return self.position.reason(solver, &best.text, &worse.text);
        }
        format!(
            "There is almost nothing in it: {} or {}, the {} is {level}.",
            self.name(best),
            self.name(worse),
            measure.title()
        )
    }

    pub fn mark(&self, played: &str) -> Mark {
        let choice = self.moves.iter().find(|choice| choice.text == played);
        let choice = choice.expect("a move that was played was legal");
        let measure = self.position.info().measure;
        let best = self.best();
        let (cost, severity) = if self.is_best(choice) {
            (0.0, 0.0)
        } else {
            (best.worth - choice.worth, measure.severity(best.worth, choice.worth))
        };
        Mark {
            played: choice.text.clone(),
            best: best.text.clone(),
            played_name: self.name(choice),
            best_name: self.name(best),
            cost,
            cost_in_words: measure.cost(best.worth, choice.worth),
            severity,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Quality {
    Best,
    Slip,
    Mistake,
    Blunder,
}

/// A decision, judged by what it gave up.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub played: String,
    pub best: String,
    pub played_name: String,
    pub best_name: String,
    pub cost: f64,
    pub cost_in_words: String,
    /// The cost, in blunders.
    pub severity: f64,
}

impl Mark {
    /// For the move that a seat made from a position, if the choice mattered.
    pub fn of(position: &GamePosition, played: &str, solver: &Solver) -> Option<Self> {
        Some(Advice::of(position, solver)?.mark(played))
    }

    /// The same, with the reason that the best move is best.
    pub fn explained(
        position: &GamePosition,
        played: &str,
        solver: &Solver,
    ) -> Option<(Self, String)> {
        let advice = Advice::of(position, solver)?;
        Some((advice.mark(played), advice.reason(solver, Some(played))))
    }

    pub fn quality(&self) -> Quality {
        match self.severity {
            1.0.. => Quality::Blunder,
            0.25.. => Quality::Mistake,
            _ if self.cost > 0.0 => Quality::Slip,
            _ => Quality::Best,
        }
    }

    /// "Best move: roll." or "Slip: hold, which cost 1.2%. Best: roll."
    pub fn sentence(&self) -> String {
        match self.quality() {
            Quality::Best => format!("Best move: {}.", self.played_name),
            quality => format!(
                "{quality}: {}, which cost {}. Best: {}.",
                self.played_name, self.cost_in_words, self.best_name
            ),
        }
    }

    /// The same for the move just made. It looks back, so as not to be taken for a hint.
    pub fn brief(&self) -> String {
        match self.quality() {
            Quality::Best => format!("That was best: {}.", self.played_name),
            quality => {
                let quality = quality.to_string().to_lowercase();
                format!("Your {quality} cost {}. Best: {}.", self.cost_in_words, self.best_name)
            }
        }
    }
}

/// The seat whose worth to show: that of whoever has the keyboard.
pub fn advised_seat(position: &GamePosition) -> Seat {
    position.person_to_move().unwrap_or(Seat::You)
}

/// A worth as `tossup odds` gives it. In a game of luck no move changes it, and it is a chance.
pub fn quote(position: &GamePosition, worth: f64, solver: &Solver) -> f64 {
    match position.fraction(solver) {
        Some(chance) if position.info().nature == Nature::Luck => decimal(chance),
        _ => position.info().measure.counted(worth),
    }
}
