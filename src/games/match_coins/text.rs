use super::rules::{COINS, MatchCoins, Move, Phase, VS};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::{Seat, Step};
use crate::engine::words::{count, either};

pub const INFO: Info = Info {
    id: GameId("match-coins"),
    name: "Match Coins",
    tagline: "Toss a coin each. If they match, you take one. Quit while you are ahead, if you can.",
    rules: "Each player tosses a coin. If the faces match, you take a coin from the other purse. If they differ, you give one up.\n\
        Stop any time after the first toss. The fuller purse wins, and equal purses draw.\n\
        Vegas is a silly way to stop: the result stands, but you come home in debt.",
    pieces: Pieces::Coins,
    nature: Nature::Luck,
    measure: Measure::Coins,
    score: "final purse",
    best: Best::Highest,
    value: "Chance of taking every coin if nobody stops",
    options: &[COINS, VS],
    position: &["purse"],
};

impl MatchCoins {
    fn purses(&self) -> String {
        format!("Purses: {}.", self.rival().holdings(self.amounts()))
    }
}

impl Text for MatchCoins {
    fn narrate(&self, before: &Self, _: Step<Move>) -> Vec<String> {
        let name = |seat| self.rival().name(seat);
        let tossed = |seat| format!("{} tossed {}.", name(seat), self.coins[seat].side);
        match (before.phase, self.phase) {
            (Phase::InAir(Seat::You), _) => vec![tossed(Seat::You)],
            (Phase::InAir(Seat::Them), _) => {
                let matched = if self.taker() == Seat::You { "A match!" } else { "No match." };
                vec![tossed(Seat::Them), format!("{matched} {} took a coin.", name(self.taker()))]
            }
            (_, Phase::Stopped | Phase::Vegas) => vec![self.purses()],
            (_, Phase::InDebt(debt)) => {
                vec![format!("Vegas took it all, and you owe {}.", count(debt, "coin"))]
            }
            (_, Phase::Slapped) => {
                vec![self.purses(), "Vegas, with no coins? A slap on the hand.".into()]
            }
            _ => Vec::new(),
        }
    }

    fn situation(&self) -> String {
        self.purses()
    }

    fn choices(&self) -> String {
        either(self.moves().into_iter().map(|choice| match choice {
            Move::Toss => "toss (y)",
            Move::Stop => "stop (n)",
            Move::Vegas => "vegas",
        }))
    }
}
