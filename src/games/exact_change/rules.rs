use crate::rules::game::{Game, Refusal};
use crate::rules::options::{OptionKind, OptionSpec, Options};
use crate::rules::seat::Seat;
use crate::rules::turn::{Faces, Outcome, Turn};

pub const HIGHEST: u8 = 99;
/// Sets with which the largest coin first often misses par, in the order that they are offered.
pub const AWKWARD: [&[u8]; 3] = [&[1, 5, 18, 25], &[1, 10, 11], &[1, 10, 25]];
pub const COINS: OptionSpec = OptionSpec {
    key: "coins",
    label: "Coins",
    kind: OptionKind::Set {
        most: 8,
        max: HIGHEST,
        presets: &[
            &[1, 5, 10, 25],
            &[1, 2, 5, 10, 20, 50],
            AWKWARD[2],
            AWKWARD[1],
            AWKWARD[0],
            &[1, 3, 7, 16, 40],
        ],
    },
};
pub const TOTAL: OptionSpec = OptionSpec::choice("total", "Running total", &["shown", "hidden"]);

const NAMES: [(u8, &str); 4] = [(1, "penny"), (5, "nickel"), (10, "dime"), (25, "quarter")];

pub fn coin_name(cents: u8) -> Option<&'static str> {
    NAMES.iter().find(|&&(value, _)| value == cents).map(|&(_, name)| name)
}

/// For each amount, the fewest coins that make it.
pub type Fewest = [u8; HIGHEST as usize + 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    #[strum(to_string = "{0}")]
    Pay(u8),
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExactChange {
    /// The value of each kind of coin, ascending.
    pub coins: Faces,
    pub hidden: bool,
    pub target: Option<u8>,
    pub paid: u8,
    pub used: u8,
    /// Only a payment in the fewest coins wins.
    pub needs_par: bool,
    handed_in: bool,
}

impl ExactChange {
    /// Largest-first fails for sets such as 1, 10, 11, so this tries every coin at every amount.
    pub fn fewest(&self) -> Fewest {
        let mut fewest = [0; _];
        for amount in 1..fewest.len() {
            let rests = self.coins.iter().filter_map(|&coin| amount.checked_sub(coin.into()));
            fewest[amount] = 1 + rests.map(|rest| fewest[rest]).min().unwrap_or(0);
        }
        fewest
    }

    pub fn par(&self) -> Option<u8> {
        self.target.map(|target| self.fewest()[usize::from(target)])
    }

    /// What is left to pay, unless the target is undrawn or has been missed.
    pub fn owed(&self) -> Option<u8> {
        if self.handed_in {
            return None;
        }
        let owed = self.target?.checked_sub(self.paid)?;
        let is_over_par = || Some(self.used + self.fewest()[usize::from(owed)]) > self.par();
        (!self.needs_par || !is_over_par()).then_some(owed)
    }

    /// The coins that do not go over, largest first.
    pub fn fitting(&self) -> impl Iterator<Item = u8> {
        let owed = self.owed();
        self.coins.iter().rev().copied().filter(move |&coin| Some(coin) <= owed)
    }
}

impl Game for ExactChange {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            coins: options.members(&COINS).iter().copied().collect(),
            hidden: options.is(&TOTAL, "hidden"),
            needs_par: false,
            target: None,
            paid: 0,
            used: 0,
            handed_in: false,
        }
    }

    fn turn(&self) -> Turn {
        match (self.target, self.owed()) {
            (None, _) => Turn::throw(Seat::You, 0, 1, HIGHEST),
            (_, Some(1..)) => Turn::Seat(Seat::You),
            (_, owed) => Turn::over(Outcome::won_if(owed.is_some()), self.used),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("done" | "", "") => Some(Move::Done),
            ("", cents) => cents.parse().ok().map(Move::Pay),
            (name, "") => {
                NAMES.iter().find(|(_, known)| *known == name).map(|&(cents, _)| Move::Pay(cents))
            }
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        self.coins.iter().rev().map(|&cents| Move::Pay(cents)).chain([Move::Done]).collect()
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
        match choice {
            Move::Pay(cents) if !self.coins.contains(&cents) => Err("there is no such coin"),
            _ => Ok(()),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Pay(cents) => {
                self.paid += cents;
                self.used += 1;
            }
            Move::Done => self.handed_in = true,
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.target = Some(faces[0]);
    }

    fn round(&self) -> u32 {
        self.used.into()
    }
}
