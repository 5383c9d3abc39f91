//! The traits that a game implements: its rules, its odds and its words.

use std::fmt::{Debug, Display};

use num_rational::Ratio;
use serde_json::{Map, Value};

use super::info::Info;
use super::input::BadInput;
use super::options::{OptionSpec, Options};
use super::pairs::Pairs;
use super::playbook::{Argument, Contents, Lapse, PlayMap, RuleId, RuleInfo};
use super::seat::{Opponent, Seat};
use super::turn::{Step, Turn};

/// Why a move is not allowed, as the end of a sentence.
pub type Refusal = &'static str;

/// The rules, as a position that moves and faces carry forward. A position holds no generator
/// and no history: the session draws the dice, and keeps every position that it passes through.
pub trait Game: Copy + Debug + PartialEq + Send + Sync + 'static {
    type Move: Copy + Debug + PartialEq + Display + Send + Sync;

    fn start(options: &Options) -> Self;

    fn turn(&self) -> Turn;

    /// Reads a move from its first word and the rest, both trimmed and in lower case.
    fn parse(verb: &str, rest: &str) -> Option<Self::Move>;

    /// Moves to put through [`Game::check`], which must include every legal one.
    fn candidates(&self) -> Vec<Self::Move>;

    /// Whether the seat to move may play this.
    fn check(&self, choice: Self::Move) -> Result<(), Refusal>;

    /// Plays a move that passed [`Game::check`].
    fn play(&mut self, choice: Self::Move);

    /// Takes the faces that [`Turn::Chance`] asked for.
    fn land(&mut self, faces: &[u8]);

    /// How many turns [`Seat::You`] has finished. A race keeps two players level by it.
    fn round(&self) -> u32;

    fn opponent(&self) -> Opponent {
        Opponent::Nobody
    }

    /// The coin count, in a game that is played for coins.
    fn purse(&self) -> Option<i32> {
        None
    }

    /// What a finished match offers as a personal best.
    fn feat(&self) -> Option<i32> {
        self.turn().verdict().map(|verdict| verdict.score)
    }

    /// Every legal move. There are none unless it is a seat's turn.
    fn moves(&self) -> Vec<Self::Move> {
        let Turn::Seat(_) = self.turn() else { return Vec::new() };
        let mut moves = self.candidates();
        moves.retain(|&choice| self.check(choice).is_ok());
        moves
    }

    /// Reads a move in any letter case and spacing.
    fn read(text: &str) -> Option<Self::Move> {
        let text = text.trim().to_ascii_lowercase();
        let verb_end = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
        let (verb, rest) = text.split_at(verb_end);
        Self::parse(verb, rest.trim())
    }

    /// The move that a person means, in a game where they may leave some of it unsaid.
    fn meant(&self, typed: Self::Move) -> Self::Move {
        typed
    }

    /// Whether every choice in a game of skill has been made, and only chance is left.
    fn is_left_to_chance(&self) -> bool {
        false
    }

    /// Whether a move that is the only one here is made unasked, even on a screen.
    fn is_a_formality(&self) -> bool {
        false
    }

    fn after(mut self, choice: Self::Move) -> Self {
        self.play(choice);
        self
    }
}

pub type Fraction = Ratio<u128>;

pub fn decimal(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// A rule of thumb that a game offers.
pub struct Strategy<G: Game> {
    /// A final `N` stands for a number, which `choose` is given.
    pub name: &'static str,
    pub about: &'static str,
    /// The numbers to offer in menus.
    pub examples: &'static [u16],
    /// Where the rules refuse its choice, it makes the first legal move instead.
    pub choose: fn(&G, u16) -> G::Move,
}

/// A rule's move. None where it has nothing to say.
type Say<G> = Option<<G as Game>::Move>;

pub struct Rule<G: Game> {
    pub info: RuleInfo,
    /// The rule in one sentence, with the figures for this match's options.
    pub text: fn(&G) -> String,
    /// Its move, given that of the rules before it.
    pub play: fn(&G, Say<G>) -> Say<G>,
    /// Why it makes that move, in this position's numbers: "you are 22 behind, so hold at 24".
    pub applied: fn(&G, G::Move) -> String,
    /// Where it has nothing to say, the condition that fails: "they still need 1500". None if it
    /// only agrees with the rules before it.
    pub unmet: fn(&G, Say<G>) -> Option<String>,
}

/// A few rules that a person can keep in their head. They are asked in order, and each may overrule
/// those before it. None uses a solver, so the solver can say what each is worth, and where it fails.
pub struct Playbook<G: Odds> {
    pub rules: &'static [Rule<G>],
    /// The options of the match by which the rules are priced.
    pub priced_with: &'static str,
    /// Who found the rules, where someone else did.
    pub credit: Option<&'static str>,
    /// Whether a rule's reason for the first move is any argument against the second.
    pub rules_out: fn(&G, RuleId, G::Move, G::Move) -> bool,
    /// What is wrong with playing the second move, where a rule makes the first.
    pub lapse: fn(&G, RuleId, G::Move, G::Move) -> Lapse,
    /// A picture of best play, from the start of a match.
    pub map: fn(&G, &G::Solver) -> PlayMap,
}

impl<G: Odds> Playbook<G> {
    /// The move that the first so many rules make, and the last of them to speak.
    pub fn ruling(&self, game: &G, known: usize) -> Option<(&'static Rule<G>, G::Move)> {
        let mut ruling = None;
        for rule in &self.rules[..known] {
            let so_far = ruling.map(|(_, choice)| choice);
            if let Some(choice) = (rule.play)(game, so_far) {
                ruling = Some((rule, choice));
            }
        }
        ruling.filter(|&(_, choice)| game.check(choice).is_ok())
    }

    /// The same for all the rules.
    pub fn whole(&self, game: &G) -> Option<(&'static Rule<G>, G::Move)> {
        self.ruling(game, self.rules.len())
    }

    /// The argument for the whole playbook's move. It starts from the rule on trial, if one is.
    pub fn argument(&self, game: &G, other: G::Move, on_trial: Option<RuleId>) -> Option<Argument> {
        let (deciding, choice) = self.whole(game)?;
        let by = |rule: &Rule<G>, lead: &str| Argument {
            told: format!("{lead}{}: {}.", rule.info.name, (rule.applied)(game, choice)),
            is_enough: (self.rules_out)(game, rule.info.id, choice, other),
        };
        let Some(place) = self.rules.iter().position(|rule| Some(rule.info.id) == on_trial) else {
            return Some(by(deciding, ""));
        };
        let tried = &self.rules[place];
        let name = tried.info.name;
        let so_far = self.ruling(game, place).map(|(_, choice)| choice);
        let own = (tried.play)(game, so_far);
        if own.is_none()
            && let Some(why) = (tried.unmet)(game, so_far)
        {
            Some(by(deciding, &format!("{name} does not apply: {why}. ")))
        } else if own.or(so_far) == Some(choice) {
            Some(by(tried, ""))
        } else {
            Some(by(deciding, &format!("{name} gives way to ")))
        }
    }

    pub fn contents(&self) -> Contents {
        let rules = self.rules.iter().map(|rule| &rule.info).collect();
        Contents { rules, priced_with: self.priced_with, credit: self.credit }
    }
}

/// How both seats play, for working out what that comes to.
pub struct Players<'a, G: Game> {
    /// The moves that the seat to move picks from, all equally likely.
    pub shortlist: &'a dyn Fn(&G) -> Vec<G::Move>,
    /// Each seat's strategy, by name.
    pub names: [&'static str; 2],
    /// Whether the answer is no longer wanted, for a game in which it takes a while.
    pub is_stopped: &'a dyn Fn() -> bool,
}

/// How a game yields puzzles.
#[derive(Debug)]
pub struct PuzzleSource {
    /// The options of the matches that are searched. They all have one solver.
    pub options: &'static [&'static str],
    /// The strategy that most people play by.
    pub rule_of_thumb: &'static str,
    /// How much better than the next the best move must be.
    pub clear_by: f64,
    /// How much there is to take in at its table, from 0 to 1.
    pub complexity: f64,
    /// The game in two lines of 54 columns, for someone's first puzzle.
    pub primer: &'static str,
}

/// The exact worth of every position.
pub trait Odds: Game {
    /// Whatever is worked out once for a set of options.
    type Solver: Send + Sync + 'static;

    /// The options that the solver depends on.
    const SOLVED_BY: &'static [OptionSpec] = &[];
    /// Strategies besides `optimal` and `random`, which every game of skill gets for free.
    const STRATEGIES: &'static [Strategy<Self>] = &[];
    const PUZZLES: Option<PuzzleSource> = None;

    /// One that is slow takes a breath between its parts, so that it can be stopped.
    fn solve(&self) -> impl Future<Output = Self::Solver>;

    /// Roughly how much memory a solver holds, if it is enough to matter.
    fn solver_bytes(_solver: &Self::Solver) -> usize {
        0
    }

    /// The game's measure for a seat, if everyone plays best from here. Higher is better. It is
    /// defined on chance's turn and after the end too.
    fn worth(&self, solver: &Self::Solver, seat: Seat) -> f64;

    /// The worth of each legal move. A game overrides this when the moves share their work.
    fn worths(&self, solver: &Self::Solver, seat: Seat) -> Vec<(Self::Move, f64)> {
        self.worths_by_playing(solver, seat)
    }

    fn worths_by_playing(&self, solver: &Self::Solver, seat: Seat) -> Vec<(Self::Move, f64)> {
        let weigh = |choice| (choice, self.after(choice).worth(solver, seat));
        self.moves().into_iter().map(weigh).collect()
    }

    /// The mover's best move, where one look shows that no other ties with it.
    fn clear_best(&self, _solver: &Self::Solver) -> Option<Self::Move> {
        None
    }

    /// The least and the most that a match from here can end on, in the game's measure. A game
    /// whose measure is not a chance must override it.
    fn result_bounds(&self) -> [i32; 2] {
        [0, 1]
    }

    /// This position's value as a fraction, where one is known. A game of luck always gives it.
    fn fraction(&self, _solver: &Self::Solver) -> Option<Fraction> {
        None
    }

    /// Builds the position that `pairs` describe, or says why it cannot arise.
    fn position(options: &Options, _pairs: &Pairs) -> Result<Self, BadInput> {
        Ok(Self::start(options))
    }

    /// What [`Odds::position`] needs to set the mover this same decision.
    fn describe(&self) -> Map<String, Value> {
        Map::new()
    }

    /// The exact mean result from the start with these players, where it can be worked out.
    fn expect(&self, _solver: &Self::Solver, _players: &Players<Self>) -> Option<f64> {
        None
    }

    /// Whether a decision is too plain to be a puzzle, whatever the figures say.
    fn is_obvious(&self, _best: Self::Move) -> bool {
        false
    }
}

/// The fields of a `json!` object, for [`Odds::describe`].
pub fn fields(object: Value) -> Map<String, Value> {
    match object {
        Value::Object(fields) => fields,
        _ => Map::new(),
    }
}

/// A label and its figure.
pub type Readout = (String, String);

/// Something rare enough to mark on the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Highlight {
    Triumph(String),
    Disaster(String),
}

/// Options to try next, for a player who has mastered those of the match just played.
pub struct Harder {
    /// What they are called: "awkward coins".
    pub name: &'static str,
    /// Why to try them, in a sentence.
    pub invitation: String,
    pub option: &'static OptionSpec,
    pub value: String,
}

/// A position in words. None of it needs the game's own types, so any position has these methods.
pub trait Wording {
    /// What the seat to move needs to know.
    fn situation(&self) -> String;

    /// What the coach adds to that, in plain mode.
    fn tip(&self) -> Option<String> {
        None
    }

    /// Whether the situation at a choice gives the whole throw that led to it.
    fn restates_its_throw(&self) -> bool {
        false
    }

    /// Where [`Seat::You`] stands, in a few words: "54 to 31".
    fn standing(&self) -> String;

    /// What can be typed. It names every move or none, since an example could be the answer.
    fn choices(&self) -> String;

    /// A decision's position, in a few words.
    fn brief(&self) -> String {
        self.standing()
    }

    /// More than a prompt has room for, such as a scorecard.
    fn details(&self) -> Vec<String> {
        Vec::new()
    }

    /// The rules of a match that starts here, if those in [`Info`] would be untrue of it. The first
    /// paragraph takes the place of the tagline.
    fn own_rules(&self) -> Option<&'static str> {
        None
    }

    /// What a finished match has earned. A game that has any lists `HARDER` among its screen's keys.
    fn harder(&self) -> Option<Harder> {
        None
    }

    /// What one match of it is called.
    fn match_noun(&self) -> &'static str {
        "match"
    }

    /// Its options as a player reads them, if a label for each would say too much.
    fn own_labels(&self) -> Option<Vec<String>> {
        None
    }
}

/// A game's steps, moves and figures in sentences.
pub trait Narration: Odds + Wording {
    const INFO: &'static Info;
    /// Every game of skill has one, unless its rules change from match to match.
    const PLAYBOOK: Option<Playbook<Self>> = None;

    /// Tells the step that led from `before` to this position. The table shows the last sentence.
    fn narrate(&self, before: &Self, step: Step<Self::Move>) -> Vec<String>;

    /// The sidebar's figures. None may give away a best move.
    fn readouts(&self, _solver: &Self::Solver) -> Vec<Readout> {
        Vec::new()
    }

    /// A move as a player reads it, in lower case unless it holds a name.
    fn move_name(&self, choice: Self::Move) -> String {
        choice.to_string()
    }

    /// A move as the subject of a sentence: "holding".
    fn doing(&self, choice: Self::Move) -> String {
        self.move_name(choice)
    }

    /// What makes `best` better than `other`, which may be any worse move. It must argue for the one
    /// against the other, and cites no rule. It has no capital and no stop.
    fn reason(&self, _solver: &Self::Solver, _best: Self::Move, _other: Self::Move) -> String {
        String::new()
    }

    fn highlight(&self, _before: &Self) -> Option<Highlight> {
        None
    }
}

/// The highest worth on offer.
pub fn top<M>(worths: &[(M, f64)]) -> f64 {
    worths.iter().map(|&(_, worth)| worth).fold(f64::NEG_INFINITY, f64::max)
}
