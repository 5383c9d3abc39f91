use super::odds::ExpectedPurses;
use super::playbook::PLAYBOOK;
use super::rules::{BIAS, Bet, CAP, FLIPS, LoadedCoin};
use crate::rules::game::{Highlight, Narration, Playbook, Readout, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::turn::{Side, Step};
use crate::rules::words::count;

const INFO: Info = Info {
    id: GameId("loaded-coin"),
    name: "Loaded Coin",
    medal: Medal(Art::Injustice, Enamel::Violet),
    tagline: "The coin favours heads, and you know it. How much do you dare to stake?",
    rules: "The coin lands heads more often than tails: 60 times in 100, unless you change it. You start with 25 coins, and stake any number of them on heads at each flip, at even money.\n\
        The match ends when the flips run out, at 0, or at the cap of 250. Ending above 25 wins.\n\
        Best play seeks the largest average purse, not the most wins.",
    pieces: PieceKind::Coins,
    nature: Nature::SKILL,
    measure: Measure::Purse,
    score: "final purse",
    best: Some(Best::Highest("final purse")),
    value: "Expected final purse",
    options: &[FLIPS, BIAS],
    opening: &[FLIPS],
    position: &["purse", "left"],
};

const WITH_NO_EDGE: &str = "This coin does not favour heads. How much do you dare to stake?\n\
    You stake any number of your coins on heads at each flip, at even money. The match ends when the flips run out, at 0, or at the cap of 250. Ending above 25 wins.\n\
    Best play seeks the largest average purse, not the most wins.";

impl Wording for LoadedCoin {
    fn situation(&self) -> String {
        format!("Purse {}, with {} left.", self.purse, count(self.left, "flip"))
    }

    fn tip(&self) -> Option<String> {
        Some(format!(
            "The Kelly stake, which grows a typical purse fastest, is {}.",
            self.kelly().0
        ))
    }

    fn standing(&self) -> String {
        format!("purse {}", self.purse)
    }

    fn own_rules(&self) -> Option<&'static str> {
        (self.edge() == 0).then_some(WITH_NO_EDGE)
    }

    fn choices(&self) -> String {
        format!("a stake from 0 to {}", self.purse)
    }

    fn brief(&self) -> String {
        format!("{} with {} left", self.standing(), count(self.left, "flip"))
    }
}

impl Narration for LoadedCoin {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, before: &Self, step: Step<Bet>) -> Vec<String> {
        let (Step::Throw(..), Some(side)) = (step, self.side) else { return Vec::new() };
        let purse = self.purse;
        let change = purse.abs_diff(before.purse);
        vec![match side {
            Side::Heads if purse == CAP => {
                format!("Heads. You won {change} and hit the cap of {CAP}.")
            }
            Side::Heads => format!("Heads. You won {change}, making {purse}."),
            Side::Tails if purse == 0 => format!("Tails. You lost {change}, and are broke."),
            Side::Tails => format!("Tails. You lost {change}, leaving {purse}."),
        }]
    }

    fn readouts(&self, _: &Vec<ExpectedPurses>) -> Vec<Readout> {
        vec![("Heads".into(), format!("{}%", self.bias))]
    }

    fn move_name(&self, Bet(stake): Bet) -> String {
        format!("stake {stake}")
    }

    fn doing(&self, Bet(stake): Bet) -> String {
        format!("staking {stake}")
    }

    fn reason(&self, _: &Vec<ExpectedPurses>, Bet(best): Bet, Bet(other): Bet) -> String {
        let flips = count(self.left, "flip");
        let could_reach_the_cap =
            f64::from(self.purse) * 2_f64.powi(self.left.into()) >= CAP.into();
        if self.edge() == 0 {
            format!("with {}% heads, a stake loses more often than it wins", self.bias)
        } else if other == 0 {
            format!("a stake of nothing wastes a flip with {}% heads", self.bias)
        } else if other > best && other > self.useful() {
            format!("you lack only {} of {CAP}, so more can only be lost", self.useful())
        } else if other > best && other == self.purse {
            "one tails would leave nothing to stake".into()
        } else if other > best {
            format!("{flips} leave time to reach {CAP} with less at risk")
        } else if could_reach_the_cap {
            format!("a stake of {other} is too careful to reach {CAP} in {flips}")
        } else {
            format!("each coin staked gains on average, and with {flips} left none is worth saving")
        }
    }

    fn highlight(&self, _: &Self) -> Option<Highlight> {
        (self.purse == CAP).then(|| Highlight::Triumph("The cap!".into()))
    }
}
