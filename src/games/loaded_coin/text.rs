use super::rules::{BIAS, Bet, CAP, FLIPS, LoadedCoin};
use crate::engine::game::{Best, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::{Side, Step};
use crate::engine::words::count;

pub const INFO: Info = Info {
    id: GameId("loaded-coin"),
    name: "Loaded Coin",
    tagline: "The coin favours heads, and you know it. How much do you dare to stake?",
    rules: "The coin lands heads more often than tails: 60 times in 100, unless you change it. You start with 25 coins, and stake any number of them on heads at each flip, at even money.\n\
        The match ends when the flips run out, at 0, or at the cap of 250. Ending above 25 wins.\n\
        The Kelly stake makes a purse grow fastest. The best stake also minds the cap and the flips left.",
    pieces: Pieces::Coins,
    nature: Nature::SKILL,
    measure: Measure::Coins,
    score: "final purse",
    best: Best::Highest,
    value: "Expected final purse",
    options: &[FLIPS, BIAS],
    position: &["purse", "left"],
};

impl Text for LoadedCoin {
    fn narrate(&self, before: &Self, _: Step<Bet>) -> Vec<String> {
        let Some(side) = self.side else { return Vec::new() };
        let (purse, change) = (self.purse, self.purse.abs_diff(before.purse));
        vec![match side {
            Side::Heads if purse == CAP => {
                format!("Heads. You won {change} and hit the cap of {CAP}.")
            }
            Side::Heads => format!("Heads. You won {change}, making {purse}."),
            Side::Tails if purse == 0 => format!("Tails. You lost {change}, and are broke."),
            Side::Tails => format!("Tails. You lost {change}, leaving {purse}."),
        }]
    }

    fn situation(&self) -> String {
        format!(
            "Purse {}, with {} left. The Kelly stake is {}.",
            self.purse,
            count(self.left, "flip"),
            self.kelly().0
        )
    }

    fn choices(&self) -> String {
        format!("bet 0 up to bet {}", self.purse)
    }
}
