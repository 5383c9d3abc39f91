use super::rules::{COINS, MatchCoins, Move, Phase, VS};
use crate::rules::game::{Game, Narration, Readout, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::seat::Seat;
use crate::rules::turn::Step;
use crate::rules::words::{count, either, percent};

const INFO: Info = Info {
    id: GameId("match-coins"),
    name: "Match Coins",
    medal: Medal(Art::Coinflip, Enamel::Gold),
    tagline: "Toss a coin each. If they match, you take one. Quit while you are ahead, if you can.",
    rules: "Each player tosses a coin. If the faces match, you take a coin from the other purse. If they differ, you give one up.\n\
        Stop any time after the first toss. The fuller purse wins, and equal purses draw.\n\
        Vegas is a silly way to stop: the result stands, but you come home in debt.",
    pieces: PieceKind::Coins,
    nature: Nature::Luck,
    measure: Measure::Purse,
    score: "final purse",
    best: Some(Best::Highest("final purse")),
    value: "Chance of taking every coin if nobody stops",
    options: &[COINS, VS],
    opening: &[COINS],
    position: &["purse", "stop"],
};

const TO_THE_LAST_COIN: &str = "Toss a coin each, until one of you has every coin.\n\
    If the faces match, you take a coin from the other purse. If they differ, you give one up.";

impl MatchCoins {
    fn purses(&self) -> String {
        format!("Purses: {}.", self.opponent().holdings(self.coins))
    }
}

impl Wording for MatchCoins {
    fn situation(&self) -> String {
        self.purses()
    }

    fn standing(&self) -> String {
        let [yours, theirs] = self.coins;
        match self.phase {
            Phase::Slapped => "and get your hand slapped".into(),
            _ => format!("{} to {theirs}", count(yours, "coin")),
        }
    }

    fn own_rules(&self) -> Option<&'static str> {
        (!self.may_stop).then_some(TO_THE_LAST_COIN)
    }

    fn choices(&self) -> String {
        either(self.moves().into_iter().map(|choice| match choice {
            Move::Toss => "toss (y)",
            Move::Stop => "stop (n)",
            Move::Vegas => "vegas",
        }))
    }
}

impl Narration for MatchCoins {
    const INFO: &'static Info = &INFO;

    fn narrate(&self, before: &Self, _: Step<Move>) -> Vec<String> {
        let name = |seat| self.opponent().name(seat);
        let tossed = |seat| format!("{} tossed {}.", name(seat), self.sides[seat]);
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
                vec![self.purses(), "Vegas, with no coins? You get your hand slapped.".into()]
            }
            _ => Vec::new(),
        }
    }

    fn readouts(&self, (): &()) -> Vec<Readout> {
        let share = f64::from(self.coins[Seat::You]) / f64::from(self.all_coins());
        vec![(format!("Take all {}", self.all_coins()), percent(share))]
    }
}
