//! What each rule of a playbook is worth, and a rule's worked example.

use super::advice::{Advice, NEAR_ENOUGH};
use super::simulation::Experiment;
use crate::rules::game_move::GameMove;
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::playbook::{Contents, RuleInfo};
use crate::rules::policy::Policy;
use crate::rules::progress::{Progress, breathe};
use crate::rules::seat::Opponent;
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
        let Some(contents) = (game.playbook)() else {
            let why = match game.info.nature {
                Nature::Luck => "it is pure luck",
                Nature::Skill { .. } => "good play changes with your dice and the table",
            };
            return Err(BadInput(format!("{} has no playbook, since {why}", game.info.name)));
        };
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

    /// With any options that someone has changed, except for their opponent.
    pub fn for_player(setup: &Setup) -> Option<Self> {
        let defaults = Options::defaults(setup.info().options).pairs();
        let mut changed = setup.options.pairs().without("vs");
        for (key, default) in defaults.iter() {
            if changed.text(key) == Some(default) {
                changed = changed.without(key);
            }
        }
        Self::new(setup.rules, &changed).ok()
    }

    /// What its figures are, with what they most depend on: "Wins against Owl".
    pub fn heading(&self) -> String {
        let info = self.setup.info();
        let title = info.measure.column_title();
        if let Opponent::Rival(rival) = self.setup.options.opponent()
            && info.measure.is_share()
        {
            return format!("{title} against {rival}");
        }
        let defaults = Options::defaults(info.options);
        let mut options = self.setup.options.all().iter();
        match options.find(|(spec, value)| defaults.value(spec) != value) {
            Some((spec, value)) if spec.label == title => format!("{title} of {}", value.label()),
            _ => title.into(),
        }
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

/// A rule's example, worked through.
pub struct Worked {
    pub best: GameMove,
    /// Whether the answer was right, if there was one.
    pub is_right: Option<bool>,
    pub verdict: String,
}

impl Worked {
    pub fn of(
        rule: &RuleInfo,
        example: &Setup,
        solver: &Solver,
        answer: Option<&GameMove>,
    ) -> Self {
        let position = example.begin();
        let advice = Advice::of(&position, solver).expect("an example has a choice that matters");
        let advice = advice.testing(Some(rule));
        let best = advice.best().choice.clone();
        let is_right = answer.map(|answer| advice.mark(answer).severity < NEAR_ENOUGH);
        let lead = match is_right {
            None => "",
            Some(true) if answer == Some(&best) => "Right. ",
            Some(true) => "Near enough. ",
            Some(false) => "No. ",
        };
        let doing = capital(&position.doing(&best));
        let verdict = format!("{lead}{doing} is best. {}", advice.reason(solver, answer));
        Self { best, is_right, verdict }
    }
}
