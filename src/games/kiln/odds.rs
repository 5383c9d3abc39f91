use serde_json::{Map, Value, json};

use crate::rules::game::{Game, Odds, Strategy, fields};
use crate::rules::input::{BadInput, items, same_name};
use crate::rules::kiln::dice::{DICE, FACE_NAMES};
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::options::OPTIONS;
use crate::rules::kiln::position::{Kiln, Phase};
use crate::rules::kiln::powers::STEP;
use crate::rules::kiln::solver::KilnSolver;
use crate::rules::kiln::table::{Haul, LARGEST_TARGET};
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::{Pairs, number_within};
use crate::rules::seat::Seat;
use crate::rules::words::joined;

/// What stands in `dice=` for a die that is aside.
const ASIDE: &str = "x";

impl Kiln {
    fn read_roll(&mut self, text: &str) -> Result<(), BadInput> {
        let words = Vec::from_iter(items(text));
        if words.len() != DICE {
            return Err(BadInput(format!(
                "dice must list all six in order, with {ASIDE} for one that is aside"
            )));
        }
        for (slot, (word, kind)) in words.into_iter().zip(self.table.kinds()).enumerate() {
            self.aside[slot] = same_name(word, ASIDE);
            let mut faces = (1..=6).map(|drawn| kind.face(drawn));
            match faces.find(|&face| same_name(FACE_NAMES[usize::from(face)], word)) {
                Some(face) => self.faces[slot] = face,
                None if self.aside[slot] => {}
                None => {
                    return Err(BadInput::impossible(format!("die {} has no such face", slot + 1)));
                }
            }
        }
        let mut mirrored = self.roll();
        mirrored.retain(|die| die.kind.lands_alike());
        if mirrored.iter().any(|die| die.face != mirrored[0].face) {
            return Err(BadInput::impossible("Mirror dice that are thrown together land alike"));
        }
        Ok(())
    }
}

impl Odds for Kiln {
    type Solver = KilnSolver;

    const SOLVED_BY: &'static [OptionSpec] = OPTIONS;
    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "greedy",
        about: "Keeps all that scores, and throws on while three or more dice are left.",
        examples: &[],
        choose: |game, _| match game.richest() {
            Some((keep, _)) if keep.left.len() >= 3 || game.is_last_turn() => Move::Keep(keep.dice),
            _ => Move::Bank,
        },
    }];

    async fn solve(&self) -> KilnSolver {
        KilnSolver::new(self.table)
    }

    fn solver_bytes(solver: &KilnSolver) -> usize {
        solver.bytes()
    }

    fn worth(&self, solver: &KilnSolver, _: Seat) -> f64 {
        self.chance(solver)
    }

    fn worths(&self, solver: &KilnSolver, _: Seat) -> Vec<(Move, f64)> {
        self.chances(solver)
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let number = |key, least, most| {
            pairs.text(key).map_or(Ok(least), |text| number_within(key, text, least..=most))
        };
        game.turn = number("turn", 1, game.table.turns().into())? as u8;
        game.banked = number("banked", 0, game.table.target - STEP)?;
        game.haul = Haul {
            points: number("points", 0, LARGEST_TARGET)?,
            heat: number("heat", 0, LARGEST_TARGET)?,
        };
        if game.banked % STEP != 0 || game.haul.points % STEP != 0 {
            return Err(BadInput::impossible("points come in fifties"));
        }
        if game.turn == 1 && game.banked > 0 {
            return Err(BadInput::impossible("nothing is banked before the first turn"));
        }
        let Some(roll) = pairs.text("dice") else {
            return match ["throw", "points", "heat"]
                .into_iter()
                .find(|key| pairs.text(key).is_some())
            {
                Some(key) => {
                    Err(BadInput(format!("{key}= needs the roll too, as in dice=x,1,3,4,4,6")))
                }
                None => Ok(game),
            };
        };
        game.read_roll(roll)?;
        let aside = DICE - game.roll().len();
        let least_throw = 1 + u32::from(aside > 0);
        game.throw = number("throw", least_throw, game.table.throws().into())? as u8;
        let is_under_way = [aside > 0, game.haul.points > 0, game.haul.heat > 0];
        if usize::from(game.throw) > aside + 1 || is_under_way != [game.throw > 1; 3] {
            return Err(BadInput::impossible(
                "each earlier throw set dice aside, with points and heat",
            ));
        }
        game.size_up();
        if game.phase == Phase::Ready {
            return Err(BadInput::impossible("nothing in that roll scores"));
        }
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        let die = |slot: usize| {
            if self.aside[slot] { ASIDE } else { FACE_NAMES[usize::from(self.faces[slot])] }
        };
        let mut described = fields(json!({ "turn": self.turn, "banked": self.banked }));
        if self.phase != Phase::Ready {
            let Haul { points, heat } = self.haul;
            let dice = joined((0..DICE).map(die), ",");
            described.extend(fields(
                json!({ "throw": self.throw, "points": points, "heat": heat, "dice": dice }),
            ));
        }
        described
    }
}
