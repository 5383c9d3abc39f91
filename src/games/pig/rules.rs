use crate::rules::game::{Game, Refusal};
use crate::rules::goal_race::GoalRace;
use crate::rules::options::{Contender, OptionSpec, Options};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::Turn;

pub const GOAL: OptionSpec = OptionSpec::number("goal", "Goal", 10..=200, 100);
const MOUSE: Contender =
    Contender::rival(Rival::Mouse, "hold-at-10", "Timid: holds as soon as it has 10.");
const GOAT: Contender =
    Contender::rival(Rival::Goat, "hold-at-45", "Reckless: rolls on until it has 45.");
const FOX: Contender =
    Contender::rival(Rival::Fox, "hold-at-20", "Holds at 20, whatever the scores.");
pub const VS: OptionSpec = OptionSpec::opponent(&[
    FOX.called("hold-at-20"),
    MOUSE.called("hold-at-10"),
    Contender::OWL.called("optimal"),
    Contender::HUMAN,
    MOUSE,
    GOAT,
    FOX,
    Contender::OWL,
]);
/// The face that loses the turn total.
pub const BUST: u8 = 1;
pub const SIDES: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    Roll,
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pig {
    pub race: GoalRace,
    pub rolling: bool,
    /// The face on the table, and who rolled it.
    pub die: Option<(Seat, u8)>,
}

impl Game for Pig {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self { race: GoalRace::new(options.number(&GOAL), options), rolling: false, die: None }
    }

    fn turn(&self) -> Turn {
        self.race.turn(self.rolling.then_some(1))
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll" | "r", "") => Some(Move::Roll),
            ("hold" | "h", "") => Some(Move::Hold),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        vec![Move::Roll, Move::Hold]
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
        match choice {
            Move::Hold if self.race.at_risk == 0 => Err("there is nothing to hold yet"),
            _ => Ok(()),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => self.rolling = true,
            Move::Hold => self.race.end_turn(self.race.at_risk),
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.rolling = false;
        self.die = Some((self.race.mover, faces[0]));
        self.race.at_risk += u16::from(faces[0]);
        if faces[0] == BUST {
            self.race.end_turn(0);
        } else if self.race.at_risk >= self.race.needed() {
            self.race.end_turn(self.race.at_risk);
        }
    }

    fn round(&self) -> u32 {
        self.race.turns[Seat::You]
    }

    fn opponent(&self) -> Opponent {
        self.race.opponent
    }

    fn feat(&self) -> Option<i32> {
        self.race.turns_to_win()
    }
}
