//! A position's moves ranked, and a move that was made held against the best.

use crate::rules::game::{decimal, top};
use crate::rules::game_move::GameMove;
use crate::rules::info::Nature;
use crate::rules::playbook::{RuleId, RuleInfo};
use crate::rules::position::GamePosition;
use crate::rules::seat::Seat;
use crate::rules::solver::Solver;
use crate::rules::words::{capital, sentence};

/// A move that gives up less than this share of a blunder is as good as right.
pub const NEAR_ENOUGH: f64 = 0.05;
/// A decision is close if the next best move gives up less than this share of a blunder.
const CLOSE: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub choice: GameMove,
    pub worth: f64,
}

/// The legal moves of the person to move, best first. There are none if no person is.
pub fn rank(position: &GamePosition, solver: &Solver) -> Vec<Ranked> {
    let Some(seat) = position.person_to_move() else { return Vec::new() };
    let worths = position.worths(solver, seat);
    let best = top(&worths);
    // Rounding must not decide the order of moves that are equally good.
    let rounded = |worth: f64| if best - worth <= Nature::SKILL.tie() { best } else { worth };
    let mut ranked: Vec<Ranked> = worths
        .into_iter()
        .map(|(choice, worth)| Ranked { choice, worth: rounded(worth) })
        .collect();
    ranked.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    ranked
}

/// The moves of a position in which the choice matters.
#[derive(Clone, Debug)]
pub struct Advice {
    pub position: GamePosition,
    /// Best first, and never all equal. Among the best, the playbook's comes first.
    pub moves: Vec<Ranked>,
    on_trial: Option<RuleId>,
}

impl Advice {
    pub fn of(position: &GamePosition, solver: &Solver) -> Option<Self> {
        if position.info().nature == Nature::Luck {
            return None;
        }
        let moves = rank(position, solver);
        let mut advice = Self { position: position.clone(), moves, on_trial: None };
        advice.runner_up()?;
        advice.lead_with_the_playbook();
        Some(advice)
    }

    /// So that a verdict, its rule and a habit all name one move. The two tie, so their worths stay.
    fn lead_with_the_playbook(&mut self) {
        let Some(ruling) = self.position.ruling() else { return };
        let is_its_move = |ranked: &Ranked| ranked.choice == ruling.choice && self.is_best(ranked);
        if let Some(place) = self.moves.iter().position(is_its_move) {
            self.moves[place].choice = self.moves[0].choice.clone();
            self.moves[0].choice = ruling.choice;
        }
    }

    /// For a drill, whose reasons all start from its own rule.
    pub fn testing(self, on_trial: Option<&RuleInfo>) -> Self {
        Self { on_trial: on_trial.map(|rule| rule.id), ..self }
    }

    pub fn best(&self) -> &Ranked {
        &self.moves[0]
    }

    /// The best of the moves that are worse than the best.
    pub fn runner_up(&self) -> Option<&Ranked> {
        self.moves.iter().find(|ranked| !self.is_best(ranked))
    }

    pub fn is_best(&self, ranked: &Ranked) -> bool {
        self.best().worth - ranked.worth <= self.position.info().nature.tie()
    }

    pub fn name(&self, ranked: &Ranked) -> String {
        self.position.move_name(&ranked.choice)
    }

    /// "is as good" or "costs 2.2%"
    pub fn judge(&self, ranked: &Ranked) -> String {
        let measure = self.position.info().measure;
        if self.is_best(ranked) {
            "is as good".into()
        } else {
            format!("costs {}", measure.cost(self.best().worth, ranked.worth))
        }
    }

    fn is_visibly_worse(&self, ranked: &Ranked) -> bool {
        let measure = self.position.info().measure;
        measure.level(ranked.worth) != measure.level(self.best().worth)
    }

    /// The move that the best is held against, when no worse one was played.
    pub fn comparison(&self) -> &Ranked {
        let visible = self.moves.iter().find(|ranked| self.is_visibly_worse(ranked));
        visible.or(self.runner_up()).expect("the moves are never all equal")
    }

    fn find(&self, choice: &GameMove) -> Option<&Ranked> {
        self.moves.iter().find(|ranked| ranked.choice == *choice)
    }

    fn severity(&self, ranked: &Ranked) -> f64 {
        let measure = self.position.info().measure;
        if self.is_best(ranked) { 0.0 } else { measure.severity(self.best().worth, ranked.worth) }
    }

    /// The playbook's rule and its move, whether or not that is best.
    fn ruling(&self) -> Option<(&'static RuleInfo, &Ranked)> {
        let ruling = self.position.ruling()?;
        Some((ruling.rule, self.find(&ruling.choice)?))
    }

    /// The rule that makes the best move. None where the position is an exception.
    pub fn rule(&self) -> Option<&'static RuleInfo> {
        self.ruling().filter(|(_, ranked)| self.is_best(ranked)).map(|(rule, _)| rule)
    }

    /// Why the best move beats the one played or, failing that, its comparison, and then the cost.
    pub fn reason(&self, solver: &Solver, played: Option<&GameMove>) -> String {
        let measure = self.position.info().measure;
        let (best, worse) = match played.and_then(|choice| self.find(choice)) {
            // A drill teaches its rule's move, even to someone who found one as good.
            Some(played) if self.is_best(played) && self.on_trial.is_none() => {
                (played, self.comparison())
            }
            Some(played) if !self.is_best(played) => (self.best(), played),
            _ => (self.best(), self.comparison()),
        };
        if !self.is_visibly_worse(worse) && self.on_trial.is_none() {
            return format!(
                "There is almost nothing in it: {} or {}, the {} is {}.",
                self.name(best),
                self.name(worse),
                measure.title(),
                measure.level(best.worth)
            );
        }
        let doing = capital(&self.position.doing(&worse.choice));
        let loss = measure.loss(best.worth, worse.worth, self.position.match_noun());
        format!("{} {doing} loses {loss}.", self.why(solver, best, worse))
    }

    /// A rule, where one makes the better move and tells against the worse. Otherwise the cause.
    fn why(&self, solver: &Solver, best: &Ranked, worse: &Ranked) -> String {
        let cause = || self.position.reason(solver, &best.choice, &worse.choice);
        let argument = match self.ruling() {
            Some((rule, its_move)) if its_move == worse => {
                return format!("An exception to {}: {}.", rule.name, cause());
            }
            Some((_, its_move)) if its_move == best => {
                self.position.argument(&worse.choice, self.on_trial)
            }
            _ => None,
        };
        match argument {
            Some(argument) if argument.is_enough => argument.told,
            Some(argument) if self.on_trial.is_some() => {
                format!("{} {}", argument.told, sentence(cause()))
            }
            _ => sentence(cause()),
        }
    }

    /// Whether a person might well get it wrong.
    fn is_close(&self) -> bool {
        self.runner_up().is_some_and(|next| self.severity(next) < CLOSE)
            && !self.position.is_obvious(&self.best().choice)
    }

    pub fn mark(&self, played: &GameMove) -> Mark {
        let ranked = self.find(played).expect("a move that was played was legal");
        let best = self.best();
        let is_best = self.is_best(ranked);
        Mark {
            played: ranked.choice.clone(),
            best: best.choice.clone(),
            played_name: self.name(ranked),
            best_doing: self.position.doing(&best.choice),
            cost: if is_best { 0.0 } else { best.worth - ranked.worth },
            severity: self.severity(ranked),
            rule: self.rule(),
            is_close: !is_best || self.is_close(),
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
    pub played: GameMove,
    pub best: GameMove,
    pub played_name: String,
    /// The best move, as the subject of a sentence.
    pub best_doing: String,
    pub cost: f64,
    /// The cost, in blunders.
    pub severity: f64,
    /// The rule that makes the best move.
    pub rule: Option<&'static RuleInfo>,
    /// Whether it was close enough to get wrong, as any mistake was.
    pub is_close: bool,
}

impl Mark {
    /// For the move that a seat made from a position, if the choice mattered.
    pub fn of(position: &GamePosition, played: &GameMove, solver: &Solver) -> Option<Self> {
        Some(Advice::of(position, solver)?.mark(played))
    }

    /// The same, with the reason that the best move is best.
    pub fn explained(
        position: &GamePosition,
        played: &GameMove,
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

    /// "That was best: roll." or "Slip. Rolling was better." It looks back, so as not to be taken for
    /// a hint.
    pub fn sentence(&self) -> String {
        match self.quality() {
            Quality::Best => format!("That was best: {}.", self.played_name),
            quality => format!("{quality}. {} was better.", capital(&self.best_doing)),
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
