use super::rules::{Move, ONE_DIE, Phase, ShutTheBox, TILES};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::Step;
use crate::engine::words::{all_of, joined};

pub const INFO: Info = Info {
    id: GameId("shut-the-box"),
    name: "Shut the Box",
    tagline: "Flip down tiles that add up to the roll, until none are left or none fit.",
    rules: "Roll two dice, and shut any open tiles that add up to the roll. Once the open tiles add up to 6 or less, you roll one die.\n\
        The match ends when no tiles fit. Shutting them all wins.\n\
        Your score is the sum left open, so lower is better.",
    pieces: Pieces::Dice,
    nature: Nature::SKILL,
    measure: Measure::Chance,
    score: "sum left open",
    best: Best::Lowest,
    value: "Chance of shutting the box",
    options: &[TILES, ONE_DIE],
    position: &["open", "roll"],
};

impl Text for ShutTheBox {
    fn narrate(&self, _: &Self, step: Step<Move>) -> Vec<String> {
        match step {
            Step::Move(_, Move::Roll) => Vec::new(),
            Step::Move(_, Move::Shut(tiles)) => {
                let last = if self.open.is_empty() { ", and with that the box" } else { "" };
                vec![format!("You shut {}{last}.", all_of(tiles.iter()))]
            }
            Step::Throw(_, faces) => {
                let sum: u8 = faces.iter().sum();
                vec![match (self.turn().verdict(), faces.len()) {
                    (Some(end), _) => {
                        format!("Nothing makes {sum}. That leaves {} open.", end.score)
                    }
                    (None, 1) => format!("You rolled {sum}."),
                    (None, _) => format!("You rolled {}, making {sum}.", all_of(faces.iter())),
                }]
            }
        }
    }

    fn situation(&self) -> String {
        let task = if let Phase::Rolled(sum) = self.phase {
            format!(" Make {sum}.")
        } else {
            String::new()
        };
        format!("Open tiles: {}.{task}", joined(self.open.iter(), " "))
    }
}
