use crate::rules::game::{Game, Refusal};
use crate::rules::options::{Contender, OptionSpec, Options};
use crate::rules::seat::{Opponent, Seat};
use crate::rules::turn::{Outcome, Side, Turn};

pub const COINS: OptionSpec = OptionSpec::number("coins", "Coins each", 1..=999, 20);
pub const VS: OptionSpec = OptionSpec::opponent(&[
    Contender {
        id: "computer",
        opponent: Opponent::Computer,
        strategy: None,
        habit: "Tosses when you do.",
    },
    Contender::HUMAN,
]);
pub const WORST_DEBT: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Ready(Seat),
    InAir(Seat),
    Stopped,
    /// The result is settled, and the debt is still to be drawn.
    Vegas,
    InDebt(u8),
    /// Vegas with an empty purse.
    Slapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    Toss,
    Stop,
    Vegas,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchCoins {
    /// How many are in each seat's purse.
    pub coins: [u16; 2],
    /// How each seat's tossed coin lies.
    pub sides: [Side; 2],
    pub tosses: u32,
    pub phase: Phase,
    /// Otherwise it is played to the last coin.
    pub may_stop: bool,
    opponent: Opponent,
}

impl MatchCoins {
    pub fn all_coins(&self) -> u16 {
        self.coins.iter().sum()
    }

    /// Who takes a coin when the faces lie as they do.
    pub fn taker(&self) -> Seat {
        if self.sides[Seat::You] == self.sides[Seat::Them] { Seat::You } else { Seat::Them }
    }
}

impl Game for MatchCoins {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            coins: [options.number(&COINS); 2],
            sides: [Side::Heads; 2],
            tosses: 0,
            phase: Phase::Ready(Seat::You),
            may_stop: true,
            opponent: options.opponent(),
        }
    }

    fn turn(&self) -> Turn {
        let [yours, theirs] = self.coins;
        let over = Turn::over(Outcome::of_higher(yours, theirs), yours);
        match self.phase {
            Phase::Ready(_) if !self.may_stop && self.coins.contains(&0) => over,
            Phase::Ready(seat) => Turn::Seat(seat),
            Phase::InAir(seat) => Turn::throw(seat, self.tosses, 1, 2),
            Phase::Vegas => Turn::throw(Seat::You, self.tosses, 1, WORST_DEBT),
            Phase::Stopped | Phase::InDebt(_) | Phase::Slapped => over,
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("toss" | "y" | "yes", "") => Some(Move::Toss),
            ("stop" | "n" | "no", "") => Some(Move::Stop),
            ("vegas", "") => Some(Move::Vegas),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        vec![Move::Toss, Move::Stop, Move::Vegas]
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
        match choice {
            Move::Toss if self.coins.contains(&0) => {
                Err("a purse is empty, so the tossing is over")
            }
            Move::Toss => Ok(()),
            _ if !self.may_stop => Err("this match is played to the last coin"),
            _ if self.phase == Phase::Ready(Seat::Them) => Err("player 2 has a coin to toss first"),
            _ if self.tosses == 0 => Err("there is always at least one toss"),
            _ => Ok(()),
        }
    }

    fn play(&mut self, choice: Move) {
        self.phase = match (choice, self.phase) {
            (Move::Toss, Phase::Ready(Seat::Them)) => Phase::InAir(Seat::Them),
            (Move::Toss, _) => Phase::InAir(Seat::You),
            (Move::Stop, _) => Phase::Stopped,
            (Move::Vegas, _) if self.coins[Seat::You] == 0 => Phase::Slapped,
            (Move::Vegas, _) => Phase::Vegas,
        };
    }

    fn land(&mut self, faces: &[u8]) {
        let Phase::InAir(seat) = self.phase else {
            self.phase = Phase::InDebt(faces[0]);
            return;
        };
        self.sides[seat] = Side::drawn(faces[0]);
        self.phase = match (seat, self.opponent) {
            (Seat::You, Opponent::Person) => Phase::Ready(Seat::Them),
            (Seat::You, _) => Phase::InAir(Seat::Them),
            (Seat::Them, _) => {
                let taker = self.taker();
                self.coins[taker] += 1;
                self.coins[taker.other()] -= 1;
                self.tosses += 1;
                Phase::Ready(Seat::You)
            }
        };
    }

    fn round(&self) -> u32 {
        self.tosses
    }

    /// A purse that went to Vegas is no best.
    fn feat(&self) -> Option<i32> {
        match self.phase {
            Phase::InDebt(_) | Phase::Slapped => None,
            _ => self.turn().verdict().map(|verdict| verdict.score),
        }
    }

    fn opponent(&self) -> Opponent {
        self.opponent
    }

    fn purse(&self) -> Option<i32> {
        Some(match self.phase {
            Phase::InDebt(debt) => -i32::from(debt),
            _ => self.coins[Seat::You].into(),
        })
    }
}
