use crate::rules::game::{Game, Refusal};
use crate::rules::options::{OptionSpec, Options};
use crate::rules::seat::{Opponent, Seat};
use crate::rules::turn::{Faces, MOST_DICE, Outcome, Turn};

pub const DICE: OptionSpec = OptionSpec::number("dice", "Dice", 1..=MOST_DICE as u16, 4);
pub const SIDES: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    Roll,
}

/// Your die and the computer's in one place.
#[derive(Clone, Copy)]
pub struct Place {
    pub yours: u8,
    pub theirs: u8,
}

impl Place {
    pub fn won(self) -> bool {
        self.yours >= self.theirs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VersusDice {
    pub dice: u8,
    /// Each seat's are empty until it has shaken.
    pub faces: [Faces; 2],
    shaking: bool,
}

impl VersusDice {
    pub fn needed(&self) -> u8 {
        self.dice.div_ceil(2)
    }

    /// Empty until both seats have shaken.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let [yours, theirs] = &self.faces;
        yours.iter().zip(theirs.iter()).map(|(&yours, &theirs)| Place { yours, theirs })
    }

    pub fn places_won(&self) -> u8 {
        self.places().map(|place| u8::from(place.won())).sum()
    }

    /// The computer shakes first.
    fn unshaken(&self) -> Option<Seat> {
        [Seat::Them, Seat::You].into_iter().find(|&seat| self.faces[seat].is_empty())
    }
}

impl Game for VersusDice {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self { dice: options.number(&DICE) as u8, faces: Default::default(), shaking: false }
    }

    fn turn(&self) -> Turn {
        match self.unshaken() {
            _ if !self.shaking => Turn::Seat(Seat::You),
            Some(seat) => Turn::throw(seat, 0, self.dice, SIDES),
            None => {
                let won = self.places_won();
                Turn::over(Outcome::won_if(won >= self.needed()), won)
            }
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        matches!((verb, rest), ("roll" | "r", "")).then_some(Move::Roll)
    }

    fn candidates(&self) -> Vec<Move> {
        vec![Move::Roll]
    }

    fn check(&self, _: Move) -> Result<(), Refusal> {
        Ok(())
    }

    fn play(&mut self, _: Move) {
        self.shaking = true;
    }

    fn land(&mut self, faces: &[u8]) {
        if let Some(seat) = self.unshaken() {
            self.faces[seat] = faces.iter().copied().collect();
        }
    }

    fn round(&self) -> u32 {
        self.unshaken().is_none().into()
    }

    fn opponent(&self) -> Opponent {
        Opponent::Computer
    }
}
