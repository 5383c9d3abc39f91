//! A deal: a short match from a position, and the chance that best play wins it.

use super::charm::Charm;
use crate::rules::game::decimal;
use crate::rules::measure::Measure;
use crate::rules::position::GamePosition;
use crate::rules::seat::Seat;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::solver::{Solver, Solvers};

pub struct Deal {
    /// What follows the game's name: "First to 40. Owl starts on 18."
    pub title: String,
    pub setup: Setup,
    pub chance: f64,
    /// What it becomes for a player who holds a charm.
    pub easier: Option<(Charm, Box<Deal>)>,
}

impl Deal {
    /// In the deck's order, with each game's together. It solves a few short games.
    pub fn all(catalog: &Catalog) -> Vec<Self> {
        let mut solvers = Solvers::default();
        let lines = include_str!("deals.txt").lines();
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines
            .map(|line| Self::read(&Vec::from_iter(line.split(" | ")), catalog, &mut solvers))
            .collect()
    }

    fn read(cells: &[&str], catalog: &Catalog, solvers: &mut Solvers) -> Self {
        let setup = catalog.setup(cells[0]).expect("a deal is a valid match");
        let chance = win_chance(&setup.begin(), &setup.solve_with(solvers));
        let charm = cells.get(2).and_then(|name| Charm::named(name));
        let easier =
            charm.map(|charm| (charm, Box::new(Self::read(&cells[3..], catalog, solvers))));
        Self { title: cells[1].into(), setup, chance, easier }
    }
}

/// Seat 0's, under best play, anywhere in a deal's match.
pub fn win_chance(position: &GamePosition, solver: &Solver) -> f64 {
    let worth = position.worth(solver, Seat::You);
    match position.info().measure {
        Measure::WinChance => worth,
        Measure::Par => f64::from(!Measure::Par.is_forfeit(worth)),
        // A deal for coins is played to the last one, and the game knows that chance exactly.
        Measure::Purse | Measure::Points => position.fraction(solver).map_or(0.0, decimal),
    }
}
