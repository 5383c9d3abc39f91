//! A game of any type with its options chosen: all that it takes to begin or solve a match.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::game::{Narration, PuzzleSource};
use super::info::{GameId, Info};
use super::input::{BadInput, same_name};
use super::options::{OptionSpec, Options};
use super::pairs::Pairs;
use super::playbook::{Contents, RuleInfo};
use super::policy::{self, Listed, Policy};
use super::position::GamePosition;
use super::progress::finish;
use super::solver::{Solver, SolverKey, Solvers, Solving};
use super::words::joined;

/// A game's constructors, with its type hidden so that a catalog can list it.
pub struct Rules {
    pub info: &'static Info,
    pub strategies: fn() -> Vec<Listed>,
    pub policy: fn(&str) -> Result<Policy, BadInput>,
    pub puzzles: Option<PuzzleSource>,
    pub playbook: fn() -> Option<Contents>,
    solved_by: &'static [OptionSpec],
    start: fn(&Options) -> GamePosition,
    position: fn(&Options, &Pairs) -> Result<GamePosition, BadInput>,
    solve: fn(SolverKey, &Options) -> Solving,
}

impl Rules {
    pub const fn of<G: Narration>() -> Self {
        Self {
            info: G::INFO,
            strategies: policy::list::<G>,
            policy: Policy::named::<G>,
            puzzles: G::PUZZLES,
            playbook: || G::PLAYBOOK.map(|playbook| playbook.contents()),
            solved_by: G::SOLVED_BY,
            start: |options| Box::new(G::start(options)),
            position: |options, pairs| Ok(Box::new(G::position(options, pairs)?)),
            solve: |key, options| Box::pin(Solver::new(key, G::start(options))),
        }
    }

    /// With options and a position that the game's own code gives.
    pub fn own_setup(&'static self, pairs: &str) -> Setup {
        let setup = Pairs::parse(&[pairs]).and_then(|pairs| Setup::with_position(self, &pairs));
        setup.expect("a game's own options and positions are valid")
    }
}

/// The games, for the layers that must not name any.
pub struct Catalog {
    /// In menu order.
    pub games: Vec<&'static Rules>,
    /// The matches of the daily run, as [`Catalog::setup`] reads them.
    pub daily_run: &'static [&'static str],
    /// Those of a newcomer's first minute: one of luck, and one with a decision.
    pub first_minute: &'static [&'static str],
    /// The game that a teacher is offered first.
    pub first_for_a_class: GameId,
}

impl Catalog {
    /// By its id exactly.
    pub fn get(&self, id: &str) -> Option<&'static Rules> {
        self.games.iter().copied().find(|rules| rules.info.id.0 == id)
    }

    /// By its id or name, as someone typed it.
    pub fn named(&self, name: &str) -> Result<&'static Rules, BadInput> {
        let is_called = |info: &Info| same_name(info.id.0, name) || same_name(info.name, name);
        let found = self.games.iter().copied().find(|rules| is_called(rules.info));
        found.ok_or_else(|| BadInput::unknown("game", name, &self.ids()))
    }

    /// Every rule of every playbook, with its game.
    pub fn playbook_rules(&self) -> Vec<(&'static Rules, &'static RuleInfo)> {
        let books = self.games.iter().filter_map(|&game| Some((game, (game.playbook)()?)));
        books
            .flat_map(|(game, book)| book.rules.into_iter().map(move |rule| (game, rule)))
            .collect()
    }

    /// A playbook's rule by its id or name, as someone typed it.
    pub fn rule(&self, name: &str) -> Result<(&'static Rules, &'static RuleInfo), BadInput> {
        let all = self.playbook_rules();
        let is_called = |rule: &RuleInfo| same_name(rule.id.0, name) || same_name(rule.name, name);
        let found = all.iter().copied().find(|(_, rule)| is_called(rule));
        let ids = || Vec::from_iter(all.iter().map(|(_, rule)| rule.id.0));
        found.ok_or_else(|| BadInput::unknown("rule", name, &ids()))
    }

    pub fn ids(&self) -> Vec<&'static str> {
        self.games.iter().map(|rules| rules.info.id.0).collect()
    }

    /// Finds the game that some words begin with, and gives the words after its name.
    pub fn split<'a, Word: AsRef<str>>(
        &self,
        words: &'a [Word],
    ) -> Result<(&'static Rules, &'a [Word]), BadInput> {
        const MOST_WORDS: usize = 3;
        let name = |length: usize| joined(words.iter().take(length).map(AsRef::as_ref), " ");
        for length in (2..=MOST_WORDS.min(words.len())).rev() {
            if let Ok(rules) = self.named(&name(length)) {
                return Ok((rules, &words[length..]));
            }
        }
        Ok((self.named(&name(1))?, words.get(1..).unwrap_or_default()))
    }

    /// Reads a game with its options and position, as in `pig goal=50 me=20`.
    pub fn setup(&self, line: &str) -> Result<Setup, BadInput> {
        let (game, pairs) = line.split_once(' ').unwrap_or((line, ""));
        Setup::with_position(self.named(game)?, &Pairs::parse(&[pairs])?)
    }
}

#[derive(Clone)]
pub struct Setup {
    pub rules: &'static Rules,
    pub options: Options,
    /// Where the match starts, if not at the beginning: as it was asked for, and as it came out.
    from: Option<(Pairs, GamePosition)>,
}

impl Setup {
    pub fn new(rules: &'static Rules) -> Self {
        Self { rules, options: Options::defaults(rules.info.options), from: None }
    }

    pub fn with_options(rules: &'static Rules, pairs: &Pairs) -> Result<Self, BadInput> {
        Self::read(rules, pairs, &[])
    }

    /// Takes the keys of a position as well as options.
    pub fn with_position(rules: &'static Rules, pairs: &Pairs) -> Result<Self, BadInput> {
        Self::read(rules, pairs, rules.info.position)
    }

    fn read(rules: &'static Rules, pairs: &Pairs, places: &[&str]) -> Result<Self, BadInput> {
        let mut setup = Self::new(rules);
        let mut position = Pairs::default();
        for (key, value) in pairs.iter() {
            if let Some(place) = places.iter().find(|place| same_name(place, key)) {
                position = position.with(place, value);
            } else if !setup.options.set(key, value)? {
                let options = rules.info.options.iter().map(|spec| spec.key);
                let known: Vec<&str> = options.chain(places.iter().copied()).collect();
                return Err(BadInput::unknown(&format!("{} option", rules.info.id), key, &known));
            }
        }
        setup.starting_at(position)
    }

    /// The same game from another position. No pairs at all mean the beginning.
    pub fn starting_at(self, pairs: Pairs) -> Result<Self, BadInput> {
        if pairs.is_empty() {
            return Ok(Self { from: None, ..self });
        }
        let pairs = pairs.in_order(self.info().position);
        let position = (self.rules.position)(&self.options, &pairs)?;
        Ok(Self { from: Some((pairs, position)), ..self })
    }

    pub fn info(&self) -> &'static Info {
        self.rules.info
    }

    pub fn game(&self) -> GameId {
        self.rules.info.id
    }

    /// None for a match from the beginning.
    pub fn position(&self) -> Option<&Pairs> {
        self.from.as_ref().map(|(pairs, _)| pairs)
    }

    pub fn begin(&self) -> GamePosition {
        match &self.from {
            Some((_, position)) => position.clone(),
            None => (self.rules.start)(&self.options),
        }
    }

    /// The options that are true of this match, as a player reads them.
    pub fn labels(&self, between: &str) -> String {
        let overridden = if self.from.is_some() { self.info().opening } else { &[] };
        let own = self.begin().own_labels().map(|labels| labels.join(between));
        own.unwrap_or_else(|| self.options.labels_without(overridden, between))
    }

    /// The rules of this match, in paragraphs.
    pub fn how_to_play(&self) -> &'static str {
        self.begin().own_rules().unwrap_or(self.info().rules)
    }

    /// One of its playbook's rules, in the sentence that suits these options.
    pub fn rule_text(&self, wanted: &RuleInfo) -> String {
        let rules = (self.rules.playbook)().map(|book| book.rules).unwrap_or_default();
        let mut texts = rules.into_iter().zip(self.begin().rule_texts());
        texts.find(|(rule, _)| *rule == wanted).map(|(_, text)| text).unwrap_or_default()
    }

    pub fn tagline(&self) -> &'static str {
        let own = self.begin().own_rules().and_then(|rules| rules.lines().next());
        own.unwrap_or(self.info().tagline)
    }

    /// The position as its keys describe it. That is from the mover's side, even with no keys.
    pub fn described(&self) -> Result<GamePosition, BadInput> {
        (self.rules.position)(&self.options, &self.position().cloned().unwrap_or_default())
    }

    /// How the computer plays the second seat, if it has choices to make there.
    pub fn opponent_policy(&self) -> Option<Policy> {
        let policy = (self.rules.policy)(self.options.contender()?.strategy?);
        Some(policy.expect("an opponent plays one of its game's strategies"))
    }

    /// A strategy by its name, or by the name of an opponent who plays it.
    pub fn policy(&self, name: &str) -> Result<Policy, BadInput> {
        let name = name.trim().to_lowercase().replace(['_', ' '], "-");
        let mut as_opponent = self.options.clone();
        let is_opponent = as_opponent.set("vs", &name) == Ok(true);
        let theirs = as_opponent.contender().and_then(|contender| contender.strategy);
        match theirs {
            Some(strategy) if is_opponent => (self.rules.policy)(strategy),
            _ => (self.rules.policy)(&name),
        }
    }

    /// Best play, or in a game of luck its first strategy.
    pub fn default_policy(&self) -> Policy {
        let listed = (self.rules.strategies)().swap_remove(0);
        (self.rules.policy)(&listed.name).expect("a listed strategy exists")
    }

    pub fn solver_key(&self) -> SolverKey {
        let values = self.rules.solved_by.iter().map(|spec| self.options.value(spec).clone());
        SolverKey(self.game(), values.collect())
    }

    /// Slow for some games.
    pub fn solve(&self) -> Solver {
        finish(self.solve_in_parts())
    }

    pub fn solve_in_parts(&self) -> Solving {
        (self.rules.solve)(self.solver_key(), &self.options)
    }

    /// The solver that is kept, or else a new one, which is then kept.
    pub fn solve_with(&self, solvers: &mut Solvers) -> Solver {
        let solver = solvers.get(&self.solver_key()).cloned().unwrap_or_else(|| self.solve());
        solvers.insert(solver.clone());
        solver
    }

    pub fn text(&self) -> SetupText {
        let mut words = vec![self.game().to_string()];
        words.extend(self.options.pairs().words());
        words.extend(self.position().into_iter().flat_map(Pairs::words));
        SetupText(words.join(" "))
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.game() == other.game()
            && self.options == other.options
            && self.position() == other.position()
    }
}

impl Eq for Setup {}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text().0)
    }
}

/// A [`Setup`] as the words of a command, which is how it is stored outside a `start` line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SetupText(pub String);

impl SetupText {
    pub fn game(&self) -> &str {
        self.0.split(' ').next().unwrap_or_default()
    }

    /// None if it is of another game.
    pub fn read_as(&self, rules: &'static Rules) -> Option<Setup> {
        let (game, pairs) = self.0.split_once(' ').unwrap_or((&self.0, ""));
        if game != rules.info.id.0 {
            return None;
        }
        Setup::with_position(rules, &Pairs::parse(&[pairs]).ok()?).ok()
    }

    pub fn read(&self, catalog: &Catalog) -> Result<Setup, BadInput> {
        catalog.setup(&self.0)
    }
}
