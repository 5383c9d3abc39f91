use super::rules::{BUST, FIRST, GOAL, Move, Pig, VS};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::Step;

pub const INFO: Info = Info {
    id: GameId("pig"),
    name: "Pig",
    tagline: "Roll as often as you dare. A 1 takes the whole turn away.",
    rules: "Roll one die as often as you like, adding each face to your turn total.\n\
        A 1 loses that total and ends your turn. Hold to bank it and pass the die.\n\
        The first to reach the goal, turn total included, wins at once.",
    pieces: Pieces::Dice,
    nature: Nature::SKILL,
    measure: Measure::Chance,
    score: "points",
    best: Best::Highest,
    value: "The mover's chance of winning when both play best",
    options: &[GOAL, FIRST, VS],
    position: &["me", "them", "turn"],
};

impl Text for Pig {
    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        let (name, banked) = (self.rival().name(before.mover), self.banked[before.mover]);
        let told = match step {
            Step::Move(_, Move::Roll) => return Vec::new(),
            Step::Move(_, Move::Hold) => format!("held {}, making {banked}", before.at_risk),
            Step::Throw(_, faces) => match faces[0] {
                BUST if before.at_risk == 0 => "rolled a 1, and the turn is over".into(),
                BUST => format!("rolled a 1 and lost {}", before.at_risk),
                face if self.winner().is_some() => format!("rolled a {face} and reached {banked}"),
                face => format!("rolled a {face}. Turn total {}", self.at_risk),
            },
        };
        vec![format!("{name} {told}.")]
    }

    fn situation(&self) -> String {
        let banked = self.rival().holdings(self.banked);
        format!("{banked}, goal {}. {} at risk.", self.goal, self.at_risk)
    }
}
