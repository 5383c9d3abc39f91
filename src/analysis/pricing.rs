//! What each rule of a playbook is worth, and a rule's worked example.

use super::advice::Advice;
use super::progress::{Progress, breathe};
use super::simulation::Experiment;
use crate::rules::input::BadInput;
use crate::rules::pairs::Pairs;
use crate::rules::playbook::{Contents, RuleInfo};
use crate::rules::policy::Policy;
use crate::rules::setup::{Catalog, Rules, Setup};
use crate::rules::solver::Solver;
use crate::rules::words::{capital, thousands};

/// Where there is no exact mean.
const SIMULATED_MATCHES: u64 = 10_240;

/// A game's playbook, with the options that its rules are read and priced with.
#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    pub setup: Setup,
    pub contents: Contents,
}

impl Chapter {
    pub fn new(game: &'static Rules, options: &Pairs) -> Result<Self, BadInput> {
        let none = || BadInput(format!("{} is pure luck, and has no playbook", game.info.name));
        let contents = (game.playbook)().ok_or_else(none)?;
        let mut setup = Setup::with_options(game, options)?;
        for (key, value) in Pairs::parse(&[contents.priced_with])?.iter() {
            if options.text(key).is_none() {
                setup.options.set(key, value)?;
            }
        }
        Experiment::new(&setup, Policy::Optimal)?;
        Ok(Self { setup, contents })
    }

    pub fn all(catalog: &Catalog) -> Vec<Self> {
        catalog.games.iter().filter_map(|game| Self::new(game, &Pairs::default()).ok()).collect()
    }

    /// With the options that someone plays by, except for their opponent.
    pub fn for_player(setup: &Setup) -> Option<Self> {
        Self::new(setup.rules, &setup.options.pairs().without("vs")).ok()
    }

    /// Each rule, with its sentence for these options.
    pub fn rules(&self) -> Vec<(&'static RuleInfo, String)> {
        self.contents.rules.iter().copied().zip(self.setup.begin().rule_texts()).collect()
    }

    /// Slow. It is cut short if the work is stopped.
    pub async fn price(&self, solver: &Solver, progress: &Progress) -> Prices {
        let mut prices = Prices { with_rules: Vec::new(), best: 0.0, is_exact: true };
        let policies = (1..=self.contents.rules.len()).map(Policy::Playbook);
        for policy in policies.chain([Policy::Optimal]) {
            let experiment = Experiment::new(&self.setup, policy).expect("a chapter can be played");
            let mut mean = experiment.exact(solver, progress);
            if mean.is_none() {
                prices.is_exact = false;
                mean = experiment.sample(solver, SIMULATED_MATCHES, progress).await.results.mean();
            }
            prices.with_rules.push(mean.unwrap_or_default());
            progress.add(1);
            breathe().await;
        }
        prices.best = prices.with_rules.pop().unwrap_or_default();
        prices
    }
}

/// Mean results, in the game's measure.
#[derive(Clone, Debug)]
pub struct Prices {
    /// With the first rule, with the first two, and so on.
    pub with_rules: Vec<f64>,
    pub best: f64,
    pub is_exact: bool,
}

impl Prices {
    /// How the figures were come by, unless they are exact.
    pub fn caveat(&self) -> Option<String> {
        let matches = thousands(SIMULATED_MATCHES);
        (!self.is_exact).then(|| format!("Means of {matches} matches."))
    }
}

/// The best move in a rule's example, and the verdict on it.
pub fn worked(example: &Setup, solver: &Solver) -> (String, String) {
    let position = example.begin();
    let advice = Advice::of(&position, solver).expect("an example has a choice that matters");
    let choice = position.ruling().expect("its rule speaks in an example").choice;
    let doing = capital(&position.doing(&choice));
    let verdict = format!("{doing} is best. {}", advice.reason(solver, Some(&choice)));
    (choice, verdict)
}
