//! The slow things that play depends on. A face fetches each one when it is found to be missing.

use crate::analysis::records::Records;
use crate::rules::setup::Setup;
use crate::rules::solver::{Solver, Solvers};

#[derive(Clone, Default)]
pub struct Knowledge {
    pub solvers: Solvers,
    pub records: Option<Records>,
    /// Whether what is played now will be among the records.
    pub saving: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    Solver(Box<Setup>),
    Records,
}

impl Knowledge {
    pub fn solver(&self, setup: &Setup) -> Result<&Solver, Missing> {
        let missing = || Missing::Solver(Box::new(setup.clone()));
        self.solvers.get(&setup.solver_key()).ok_or_else(missing)
    }

    pub fn records(&self) -> Result<&Records, Missing> {
        self.records.as_ref().ok_or(Missing::Records)
    }
}
