//! `tossup odds`

use std::io::Write;

use color_eyre::Result;
use serde::Serialize;

use super::game_args::GameArgs;
use super::output;
use crate::analysis::advice::{Ranked, advised_seat, quote, rank};
use crate::games::CATALOG;
use crate::play::modes::tour::Deck;
use crate::play::modes::tour::odds::{Picker, TourOdds};
use crate::rules::game_move::GameMove;
use crate::rules::info::{Info, Nature};
use crate::rules::measure::{WinChance, four_places};
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::solver::Solver;
use crate::rules::words::inert;

/// A position or a move, and what it is worth.
#[derive(Default, Serialize)]
struct Valued {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<GameMove>,
    value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    miss: bool,
}

#[derive(Serialize)]
struct OddsJson {
    #[serde(flatten)]
    position: Valued,
    moves: Vec<Valued>,
}

impl Valued {
    fn of(position: &GamePosition, worth: f64, solver: &Solver) -> Self {
        let exact =
            position.fraction(solver).map(|exact| format!("{}/{}", exact.numer(), exact.denom()));
        Self { value: quote(position, worth, solver), exact, ..Self::default() }
    }

    fn of_move(
        position: &GamePosition,
        Ranked { choice, worth }: &Ranked,
        solver: &Solver,
    ) -> Self {
        let mut after = position.clone();
        after.play(choice);
        let miss = position.info().measure.is_forfeit(*worth);
        Self { r#move: Some(choice.clone()), miss, ..Self::of(&after, *worth, solver) }
    }

    fn figure(&self, info: &Info) -> String {
        let number = if info.measure.is_share() || info.nature == Nature::Luck {
            WinChance.exact(self.value)
        } else {
            four_places(self.value)
        };
        match self.exact.as_ref().filter(|exact| !exact.ends_with("/1")) {
            Some(exact) => format!("{number} ({exact})"),
            None => number,
        }
    }
}

fn tour(goal: u16, as_json: bool, out: &mut dyn Write) -> std::io::Result<()> {
    let value = TourOdds::new(Deck::new(&CATALOG).into(), goal, Picker::Optimal).at_the_start();
    if as_json {
        let position = Valued { value, ..Valued::default() };
        return output::json(out, &OddsJson { position, moves: Vec::new() });
    }
    let chance = WinChance.exact(value);
    writeln!(out, "The Tour, goal={goal}\nChance of finishing under best play: {chance}")
}

pub fn run(game: &GameArgs, as_json: bool, out: &mut dyn Write) -> Result<()> {
    if let Some(goal) = game.tour_goal()? {
        return Ok(tour(goal, as_json, out)?);
    }
    let setup = game.position()?;
    let position = setup.described()?;
    let solver = setup.solve();
    let info = setup.info();
    let ranked = rank(&position, &solver);
    let moves = ranked.iter().map(|choice| Valued::of_move(&position, choice, &solver)).collect();
    let worth = position.worth(&solver, advised_seat(&position));
    let odds = OddsJson { position: Valued::of(&position, worth, &solver), moves };
    if as_json {
        return Ok(output::json(out, &odds)?);
    }
    let mut words = setup.options.pairs().words();
    words.extend(setup.position().into_iter().flat_map(Pairs::words));
    writeln!(out, "{}, {}", info.name, inert(&words.join(" ")))?;
    writeln!(out, "{}: {}", info.value, odds.position.figure(info))?;
    if info.nature == Nature::Luck {
        return Ok(writeln!(out, "It is pure luck: no move changes the odds.")?);
    }
    let width = ranked.iter().map(|ranked| ranked.choice.to_string().len()).max().unwrap_or(0);
    for (Ranked { choice, worth }, valued) in ranked.iter().zip(&odds.moves) {
        let (best, figure) = (ranked[0].worth, valued.figure(info));
        let verdict = match best - worth > info.nature.tie() {
            true if valued.miss => "a miss".into(),
            true => format!("{figure}, costs {}", info.measure.cost(best, *worth)),
            false => format!("{figure}, best"),
        };
        writeln!(out, "  {:width$}  {verdict}", choice.to_string())?;
    }
    Ok(())
}
