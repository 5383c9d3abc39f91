//! Solvers of any game, and the few that are kept.

use std::any::Any;
use std::pin::Pin;
use std::sync::Arc;

use super::game::Odds;
use super::info::GameId;
use super::options::Value;

/// A game, and the values of those options that its solver depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SolverKey(pub(super) GameId, pub(super) Vec<Value>);

/// A solver that is being worked out. Dropping it stops that.
pub type Solving = Pin<Box<dyn Future<Output = Solver>>>;

/// What [`Odds::solve`] worked out. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Solver {
    key: SolverKey,
    tables: Arc<dyn Any + Send + Sync>,
    bytes: usize,
}

impl Solver {
    pub(super) async fn new<G: Odds>(key: SolverKey, start: G) -> Self {
        let tables = start.solve().await;
        Self { key, bytes: G::solver_bytes(&tables), tables: Arc::new(tables) }
    }

    pub(super) fn of<G: Odds>(&self) -> &G::Solver {
        self.tables.downcast_ref().expect("a solver is only used with the game that made it")
    }
}

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// The latest solvers, as many as fit in a budget. The newest is kept whatever its size.
#[derive(Clone, Default)]
pub struct Solvers(Vec<Solver>);

impl Solvers {
    const MOST: usize = 32;
    const MOST_BYTES: usize = 32_000_000;

    pub fn get(&self, key: &SolverKey) -> Option<&Solver> {
        self.0.iter().find(|solver| solver.key == *key)
    }

    pub fn insert(&mut self, solver: Solver) {
        self.0.retain(|kept| *kept != solver);
        self.0.push(solver);
        while self.0.len() > 1 && (self.0.len() > Self::MOST || self.bytes() > Self::MOST_BYTES) {
            self.0.remove(0);
        }
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|solver| solver.bytes).sum()
    }
}
