use super::card::{Category, UPPER_NEEDED};
use super::rules::{FiveDice, Move, Phase, ROUNDS, VS};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::Step;
use crate::engine::words::{count, either, joined};

pub const INFO: Info = Info {
    id: GameId("five-dice"),
    name: "Five Dice",
    tagline: "Three rolls a round and thirteen boxes to fill. Alone, 250 points wins.",
    rules: "Roll five dice up to three times, keeping any you like. Then score them in an open box. Alone, 250 points wins.\n\
        Ones to sixes add up that face, with 35 more at 63. Three and four of a kind, and chance, add all five dice. Full house pays 25, four in a row 30, five in a row 40, and five of a kind 50.\n\
        Once that box is filled, five alike are a joker, with 100 more if it holds 50. A joker goes in its own upper box, else in any lower box at full value, else as 0 above.",
    pieces: Pieces::Dice,
    // The solver works in single precision.
    nature: Nature::Skill { tie: 0.001 },
    measure: Measure::Points,
    score: "points",
    best: Best::Highest,
    value: "Expected points still to come",
    options: &[VS],
    position: &["dice", "rolls", "upper", "filled", "five-of-a-kind"],
};

impl Text for FiveDice {
    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        let name = self.rival().name(before.mover);
        let (was, card) = (before.card(), &self.cards[before.mover]);
        vec![match step {
            Step::Move(_, Move::Roll | Move::Keep(_)) => return Vec::new(),
            Step::Throw(_, faces) if self.kept == 0 => {
                format!("{name} rolled {}.", joined(faces.iter(), " "))
            }
            Step::Throw(_, faces) => format!(
                "{name} kept {} and rolled {}.",
                joined(before.dice.iter(), " "),
                joined(faces.iter(), " ")
            ),
            Step::Move(_, Move::Score(category)) => {
                let points = card.points(category).unwrap_or_default();
                let bonus = match card.total - was.total - u16::from(points) {
                    0 => String::new(),
                    bonus => format!(" and a bonus of {bonus}"),
                };
                format!("{name} scored {points} in {category}{bonus}. Total {}.", card.total)
            }
        }]
    }

    fn situation(&self) -> String {
        let card = self.card();
        let round = format!(
            "Round {} of {ROUNDS}. Total {}, upper {} of {UPPER_NEEDED}.",
            card.rounds() + 1,
            card.total,
            card.upper
        );
        match self.phase {
            Phase::Choosing => format!(
                "{round} Dice {}, with {} left.",
                joined(self.hand().faces(), " "),
                count(self.rerolls, "roll")
            ),
            _ => round,
        }
    }

    fn choices(&self) -> String {
        let offer = |category| Some(format!("{category} ({})", self.offer(category)?));
        let boxes = format!("score {}", either(Category::ALL.into_iter().filter_map(offer)));
        match self.phase {
            Phase::Choosing if self.rerolls == 0 => boxes,
            Phase::Choosing => format!(
                "keep and up to four dice, as in keep {}; or {boxes}",
                self.hand().commonest()
            ),
            _ => Move::Roll.to_string(),
        }
    }
}
