use super::rules::{COINS, ExactChange, Move, TOTAL};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::Step;
use crate::engine::words::{count, joined};

pub const INFO: Info = Info {
    id: GameId("exact-change"),
    name: "Exact Change",
    tagline: "Pay the price to the cent, one coin at a time. Can you do it in par?",
    rules: "You are asked for 1 to 99 cents. Pay it one coin at a time.\n\
        The match ends when you reach or pass the price, or hand in what you have. Only the exact amount wins.\n\
        Par is the fewest coins that would do. With odd sets of coins, the largest first is not always best.",
    pieces: Pieces::Coins,
    nature: Nature::SKILL,
    measure: Measure::Par,
    score: "coins used",
    best: Best::LowestWin,
    value: "Par",
    options: &[COINS, TOTAL],
    position: &["target"],
};

impl Text for ExactChange {
    fn narrate(&self, _: &Self, step: Step<Move>) -> Vec<String> {
        let (Some(target), Some(par)) = (self.target, self.par()) else { return Vec::new() };
        let (paid, off) = (count(self.paid, "cent"), count(self.paid.abs_diff(target), "cent"));
        let used = count(self.used, "coin");
        vec![match (step, self.turn().verdict()) {
            (Step::Move(_, Move::Pay(cents)), None) => {
                format!("You put down {}.", count(cents, "cent"))
            }
            (_, None) => format!("Pay {}. Par is {}.", count(target, "cent"), count(par, "coin")),
            _ if self.paid < target => format!("You paid {paid}, {off} short."),
            _ if self.paid > target => format!("You paid {paid}, {off} over."),
            _ if self.used == par => format!("Exactly {paid} in {used}. That's par!"),
            _ => format!("Exactly {paid} in {used}. Par is {par}."),
        }]
    }

    fn situation(&self) -> String {
        let (target, used) =
            (count(self.target.unwrap_or_default(), "cent"), count(self.used, "coin"));
        if self.hidden {
            format!("Target: {target}. {used} down.")
        } else {
            format!("Target: {target}. Paid so far: {} in {used}.", self.paid)
        }
    }

    fn choices(&self) -> String {
        format!("{} or done (an empty line)", joined(self.coins.iter(), ", "))
    }
}
