use super::rules::{Farkle, GOAL, Move, Phase, SCORING, VS};
use super::scoring::DICE;
use super::solver::Solver;
use crate::rules::game::{Game, Highlight, Narration, Odds, Readout, Wording};
use crate::rules::goal_race::FIRST;
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::turn::Step;
use crate::rules::words::{capital, either, joined, percent};

/// Losing this much in one turn is a moment.
const BIG_TURN: u16 = 600;

const INFO: Info = Info {
    id: GameId("farkle"),
    name: "Farkle",
    tagline: "Set aside what scores, then bank it or roll the rest. Score nothing, and the turn is gone.",
    rules: "Roll six dice, and set aside some that score. Then roll the rest, or bank the turn's points. A roll in which nothing scores loses them. Once all six are aside, roll all six again.\n\
        A 1 scores 100, and a 5 scores 50. Three 1s score 1,000, and three of another face 100 times that face. Only dice from one roll combine.\n\
        With full scoring, each more of a kind doubles the triple, and 1 to 6 or three pairs score 1,500.\n\
        Banking enough to reach the goal wins at once.",
    pieces: PieceKind::Dice,
    nature: Nature::SKILL,
    measure: Measure::WinChance,
    score: "points",
    best: Some(Best::Lowest("turns to win")),
    value: "The mover's chance of winning when both play best",
    options: &[GOAL, SCORING, FIRST, VS],
    opening: &[FIRST],
    position: &["me", "them", "turn", "dice"],
};

impl Farkle {
    /// What a move risks, and how often it then wins.
    fn outlook(&self, solver: &Solver, choice: Move) -> String {
        let after = self.after(choice);
        let wins = percent(after.worth(solver, self.race.mover));
        match choice {
            Move::Bank => format!("banking {} wins {wins}", self.bankable()),
            _ => format!(
                "{} risks {} on a {} miss, and wins {wins}",
                self.move_name(choice).replace("keep", "keeping"),
                after.race.at_risk,
                percent(self.scoring.miss_chance(after.in_play()))
            ),
        }
    }
}

impl Wording for Farkle {
    fn situation(&self) -> String {
        let scores = self.race.situation();
        match self.phase {
            Phase::Choosing => format!(
                "{scores} {} set aside, and the roll is {}.",
                self.race.at_risk,
                joined(self.roll().faces(), " ")
            ),
            _ => scores,
        }
    }

    fn standing(&self) -> String {
        self.race.standing()
    }

    fn choices(&self) -> String {
        let told = |choice: Move| match choice {
            Move::Keep(kept) => format!("{choice} (+{})", self.scoring.points(kept).unwrap_or(0)),
            Move::Bank => format!("bank ({})", self.bankable()),
            Move::Roll => choice.to_string(),
        };
        either(self.moves().into_iter().map(told))
    }

    fn brief(&self) -> String {
        format!("{} with {} aside", joined(self.roll().faces(), " "), self.race.at_risk)
    }
}

impl Narration for Farkle {
    const INFO: &'static Info = &INFO;

    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        let name = self.opponent().name(before.race.mover);
        let told = match step {
            Step::Move(_, Move::Roll) => return Vec::new(),
            Step::Move(_, Move::Keep(kept)) => {
                format!("kept {}, making {}", joined(kept.faces(), " "), self.race.at_risk)
            }
            Step::Move(_, Move::Bank) => {
                format!(
                    "banked {}, making {}",
                    before.bankable(),
                    self.race.banked[before.race.mover]
                )
            }
            Step::Throw(_, faces) => {
                let faces = joined(faces.iter(), " ");
                match (self.phase, before.race.at_risk) {
                    (Phase::Choosing, _) => format!("rolled {faces}"),
                    (_, 0) => format!("rolled {faces}, and nothing scores"),
                    (_, lost) => format!("rolled {faces}, and lost {lost}"),
                }
            }
        };
        vec![format!("{name} {told}.")]
    }

    fn readouts(&self, _: &Solver) -> Vec<Readout> {
        vec![("Six dice miss".into(), percent(self.scoring.miss_chance(DICE)))]
    }

    fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Keep(kept) if usize::from(kept.size()) == 1 => {
                format!("keep a {}", joined(kept.faces(), ""))
            }
            _ => choice.to_string(),
        }
    }

    fn reason(&self, solver: &Solver, best: Move, other: Move) -> String {
        format!("{}; {}.", capital(&self.outlook(solver, best)), self.outlook(solver, other))
    }

    fn highlight(&self, before: &Self) -> Option<Highlight> {
        match (before.phase, self.phase) {
            (Phase::Rolling, Phase::Ready) if before.race.at_risk >= BIG_TURN => {
                Some(Highlight::Disaster("Farkle!".into()))
            }
            (Phase::Rolling, Phase::Choosing) if self.opponent().is_person(self.race.mover) => self
                .scoring
                .points(self.roll())
                .map(|_| Highlight::Triumph("All six score!".into())),
            _ => None,
        }
    }
}
