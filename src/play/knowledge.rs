//! The slow things that play depends on. Whoever needs one says that it is [`Missing`], and is asked
//! again once a job has worked it out.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use crate::analysis::best_play::best_play;
use crate::analysis::records::Records;
use crate::analysis::review::Review;
use crate::rules::progress::finish;
use crate::rules::setup::Setup;
use crate::rules::solver::{Solver, Solvers};
use crate::session::played::Match;
use crate::session::seed::Seed;

/// More than any one report needs at once.
const RESULTS_KEPT: usize = 32;

type Anything = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub struct Knowledge {
    solvers: Solvers,
    pub records: Option<Records>,
    /// Whether what is played now will be among the records.
    pub saving: bool,
    /// The newest first.
    results: VecDeque<(Calculation, Anything)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Missing {
    Solver(Box<Setup>),
    Records,
    /// The records again, with the matches that their reviews left out.
    Reviews,
    Result(Calculation),
}

pub enum Learned {
    Solver(Solver),
    Records(Records),
    Result(Calculation, Anything),
}

/// A function and all that it is given, with their types hidden.
#[derive(Clone)]
pub struct Calculation {
    function: TypeId,
    input: Anything,
    run: Arc<dyn Fn() -> Anything + Send + Sync>,
}

impl PartialEq for Calculation {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.input, &other.input)
    }
}

impl fmt::Debug for Calculation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad("Calculation")
    }
}

impl Missing {
    /// Slow. None for the records, which only storage can give.
    pub async fn work_out(self) -> Option<Learned> {
        match self {
            Self::Solver(setup) => Some(Learned::Solver(setup.solve_in_parts().await)),
            Self::Result(calculation) => {
                let result = (calculation.run)();
                Some(Learned::Result(calculation, result))
            }
            Self::Records | Self::Reviews => None,
        }
    }
}

impl Knowledge {
    pub fn new(saving: bool) -> Self {
        Self { saving, ..Self::default() }
    }

    pub fn learn(&mut self, learned: Learned) {
        match learned {
            Learned::Solver(solver) => self.solvers.insert(solver),
            Learned::Records(records) => self.records = Some(records),
            Learned::Result(calculation, result) => {
                self.results.push_front((calculation, result));
                self.results.truncate(RESULTS_KEPT);
            }
        }
    }

    /// For a command, which can wait: works out whatever an attempt finds missing.
    pub fn get_now<T>(&mut self, mut attempt: impl FnMut(&Self) -> Result<T, Missing>) -> T {
        loop {
            match attempt(self) {
                Ok(result) => return result,
                Err(missing) => {
                    self.learn(finish(missing.work_out()).expect("it needs no records"))
                }
            }
        }
    }

    pub fn solver(&self, setup: &Setup) -> Result<&Solver, Missing> {
        let missing = || Missing::Solver(Box::new(setup.clone()));
        self.solvers.get(&setup.solver_key()).ok_or_else(missing)
    }

    /// They must fit in [`Solvers`] together.
    pub fn has_solved<'a>(
        &self,
        setups: impl IntoIterator<Item = &'a Setup>,
    ) -> Result<(), Missing> {
        setups.into_iter().try_for_each(|setup| self.solver(setup).map(drop))
    }

    pub fn records(&self) -> Result<&Records, Missing> {
        self.records.as_ref().ok_or(Missing::Records)
    }

    /// What any slow function gives. It must depend on its input alone.
    pub fn result_of<In, Out, Function>(
        &self,
        input: In,
        function: Function,
    ) -> Result<Arc<Out>, Missing>
    where
        In: PartialEq + Send + Sync + 'static,
        Out: Send + Sync + 'static,
        Function: Fn(&In) -> Out + Send + Sync + 'static,
    {
        let id = TypeId::of::<Function>();
        let is_it = |calculation: &Calculation| {
            calculation.function == id && calculation.input.downcast_ref() == Some(&input)
        };
        let kept = self.results.iter().find(|(calculation, _)| is_it(calculation));
        kept.and_then(|(_, result)| Arc::clone(result).downcast().ok()).ok_or_else(|| {
            let input = Arc::new(input);
            let given = Arc::clone(&input);
            let run = Arc::new(move || Arc::new(function(&given)) as Anything);
            Missing::Result(Calculation { function: id, input, run })
        })
    }

    pub fn review(&self, played: &Match) -> Result<Arc<Review>, Missing> {
        let input = (self.solver(&played.setup)?.clone(), played.clone());
        self.result_of(input, |(solver, played)| Review::of(played, solver))
    }

    /// What best play makes of the dice that a match had.
    pub fn best_play(&self, seed: &Seed, played: &Match) -> Result<Arc<Match>, Missing> {
        let input = (self.solver(&played.setup)?.clone(), seed.clone(), played.clone());
        self.result_of(input, |(solver, seed, played)| best_play(seed, played, solver))
    }
}
