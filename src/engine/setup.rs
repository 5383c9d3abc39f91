//! A game of any type with its options chosen: all that it takes to begin, solve or simulate it.

use std::any::Any;
use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::game::{Complete, GameId, Info, Odds};
use super::options::{Keys, Options};
use super::simulation::{AnyExperiment, Experiment};
use super::strategy::{self, Named};
use super::trail::{AnyTrail, Trail};
use super::words::BadInput;

type Checked<T> = Result<T, BadInput>;

/// A game's constructors, with its type erased so that a catalog can list it.
pub struct Rules {
    pub info: &'static Info,
    pub strategies: fn() -> Vec<Named>,
    begin: fn(&Options) -> Box<dyn AnyTrail>,
    position: fn(&Options, &Keys) -> Checked<Box<dyn AnyTrail>>,
    solve: fn(&Options) -> Solver,
    experiment: fn(&Options, &Keys, &str) -> Checked<Arc<dyn AnyExperiment>>,
}

impl Rules {
    pub const fn of<G: Complete>() -> Self {
        Self {
            info: G::INFO,
            strategies: strategy::listed::<G>,
            begin: |options| Box::new(Trail::from(G::start(options))),
            position: |options, keys| Ok(Box::new(Trail::from(G::position(options, keys)?))),
            solve: |options| Solver(Arc::new(G::start(options).solve())),
            experiment: |options, keys, strategy| {
                Ok(Arc::new(Experiment::<G>::new(options, keys, strategy)?))
            },
        }
    }
}

/// Finds a game by its id. The catalog provides it.
pub type Lookup = fn(&str) -> Option<&'static Rules>;

#[derive(Clone)]
pub struct Setup {
    pub rules: &'static Rules,
    pub options: Options,
}

impl Setup {
    pub fn new(rules: &'static Rules) -> Self {
        Self { rules, options: Options::defaults(rules.info.options) }
    }

    /// Reads `KEY=VALUE` options, and hands back the pairs whose key is among `others`.
    pub fn parse(
        rules: &'static Rules,
        pairs: &[impl AsRef<str>],
        others: &[&str],
    ) -> Result<(Self, Keys), BadInput> {
        let (mut setup, mut rest) = (Self::new(rules), Keys::default());
        for (key, value) in Keys::parse(pairs)?.0 {
            if others.contains(&key.as_str()) {
                rest.0.push((key, value));
            } else if !setup.options.set(&key, &value)? {
                let options = rules.info.options.iter().map(|spec| spec.key);
                let known: Vec<&str> = options.chain(others.iter().copied()).collect();
                return Err(BadInput::unknown(&format!("{} option", rules.info.id), &key, &known));
            }
        }
        Ok((setup, rest))
    }

    pub fn info(&self) -> &'static Info {
        self.rules.info
    }

    pub fn game(&self) -> GameId {
        self.rules.info.id
    }

    pub fn begin(&self) -> Box<dyn AnyTrail> {
        (self.rules.begin)(&self.options)
    }

    pub fn position(&self, keys: &Keys) -> Result<Box<dyn AnyTrail>, BadInput> {
        (self.rules.position)(&self.options, keys)
    }

    /// Slow for some games. Solvers may use rayon, so call this from outside its pool.
    pub fn solve(&self) -> Solver {
        (self.rules.solve)(&self.options)
    }

    /// A strategy at this game, from the position that `keys` describe or else from the start.
    pub fn experiment(
        &self,
        keys: &Keys,
        strategy: &str,
    ) -> Result<Arc<dyn AnyExperiment>, BadInput> {
        (self.rules.experiment)(&self.options, keys, strategy)
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.game() == other.game() && self.options == other.options
    }
}

impl Eq for Setup {}

impl Hash for Setup {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game().hash(state);
        self.options.all().iter().for_each(|(_, value)| value.hash(state));
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.game(), self.options)
    }
}

/// What [`Odds::solve`] worked out for one [`Setup`]. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Solver(Arc<dyn Any + Send + Sync>);

impl Solver {
    pub fn of<G: Odds>(&self) -> &G::Solver {
        self.0.downcast_ref().expect("a solver is only used with the setup that made it")
    }
}

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Solves each setup once, when it is first asked for.
#[derive(Default)]
pub struct Solvers(HashMap<Setup, Solver>);

impl Solvers {
    pub fn get(&mut self, setup: &Setup) -> &Solver {
        self.0.entry(setup.clone()).or_insert_with(|| setup.solve())
    }
}
