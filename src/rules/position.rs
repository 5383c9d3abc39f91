//! A position of any game. Moves cross this boundary as text.

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;
use serde_json::{Map, Value};

use super::game::{Fraction, Game, Highlight, Narration, Odds, Players, Readout, Refusal, Wording};
use super::info::{Info, Nature};
use super::playbook::{Argument, Lapse, PlayMap, RuleId, Ruling};
use super::policy::Policy;
use super::seat::{Opponent, Seat};
use super::solver::Solver;
use super::turn::{Chance, Step, Stream, Turn, Verdict};

/// A long match looks up after this many steps, to see whether it should stop.
pub const STEPS_AT_A_TIME: u32 = 4096;

pub type GamePosition = Box<dyn AnyPosition>;

dyn_clone::clone_trait_object!(AnyPosition);

/// The methods of [`Narration`] and the traits under it, which document them, with the types hidden.
pub trait AnyPosition: Wording + Any + Debug + DynClone + Send + Sync {
    fn info(&self) -> &'static Info;
    fn turn(&self) -> Turn;
    fn round(&self) -> u32;
    fn opponent(&self) -> Opponent;
    fn purse(&self) -> Option<i32>;
    fn feat(&self) -> Option<i32>;
    fn moves(&self) -> Vec<String>;
    fn is_a_formality(&self) -> bool;
    fn is_left_to_chance(&self) -> bool;
    /// Plays a move in any letter case and spacing, and gives its standard text. A refused move
    /// changes nothing.
    fn play(&mut self, text: &str) -> Result<String, Refusal>;
    fn land(&mut self, faces: &[u8]);

    fn worth(&self, solver: &Solver, seat: Seat) -> f64;
    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(String, f64)>;
    fn result_bounds(&self) -> [i32; 2];
    fn fraction(&self, solver: &Solver) -> Option<Fraction>;
    fn describe(&self) -> Map<String, Value>;
    fn expect(
        &self,
        solver: &Solver,
        players: [Policy; 2],
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<f64>;
    fn is_obvious(&self, best: &str) -> bool;
    /// The moves that a policy picks among.
    fn shortlist(&self, policy: Policy, solver: &Solver) -> Vec<String>;
    /// The move that a policy makes, unless it needs a solver that it was not given.
    fn choose(
        &self,
        policy: Policy,
        solver: Option<&Solver>,
        chance: &mut dyn Chance,
    ) -> Option<String>;
    /// Plays on at full speed, for at most so many steps, and says how many it took. It stops early
    /// at the end, or at a seat that has no policy.
    fn play_on(
        &mut self,
        players: [Option<Policy>; 2],
        solver: &Solver,
        chance: &mut dyn Chance,
        most: u32,
    ) -> u32;
    /// Plays whole matches from here. Now and then it asks whether to go on, with how many are
    /// done. The loop is compiled for each game, which is what makes a simulation fast.
    fn play_matches(
        &self,
        players: [Policy; 2],
        solver: &Solver,
        stream: Stream,
        matches: usize,
        may_go_on: &mut dyn FnMut(usize) -> bool,
    ) -> Vec<Verdict>;

    fn narrate(&self, before: &dyn AnyPosition, step: &Step) -> Vec<String>;
    fn highlight(&self, before: &dyn AnyPosition) -> Option<Highlight>;
    fn readouts(&self, solver: &Solver) -> Vec<Readout>;
    fn move_name(&self, text: &str) -> String;
    fn doing(&self, text: &str) -> String;
    fn reason(&self, solver: &Solver, best: &str, other: &str) -> String;

    /// What the playbook does here.
    fn ruling(&self) -> Option<Ruling>;
    /// Why it does that rather than this, in this position's numbers.
    fn argument(&self, other: &str, on_trial: Option<RuleId>) -> Option<Argument>;
    /// What is wrong with playing this instead.
    fn lapse(&self, played: &str) -> Option<Lapse>;
    /// Each rule's sentence, for a match that starts here.
    fn rule_texts(&self) -> Vec<String>;
    fn play_map(&self, solver: &Solver) -> Option<PlayMap>;
}

impl dyn AnyPosition {
    /// The position as its own type, for the game's own code.
    pub fn game<G: Narration>(&self) -> &G {
        let any: &dyn Any = self;
        any.downcast_ref().expect("a game is only given its own positions")
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.turn().verdict()
    }

    /// Whether a person is to move, and has more than one move.
    pub fn is_a_choice(&self) -> bool {
        self.person_to_move().is_some() && self.moves().len() > 1
    }

    /// The seat to move, if a person sits in it.
    pub fn person_to_move(&self) -> Option<Seat> {
        match self.turn() {
            Turn::Seat(seat) if self.opponent().is_person(seat) => Some(seat),
            _ => None,
        }
    }
}

fn known<G: Narration>(text: &str) -> G::Move {
    G::read(text).expect("the text came from one of this game's moves")
}

/// Takes a step, or gives back the turn that it cannot take: the end, or a seat with no policy.
#[inline(always)]
fn step<G: Narration>(
    game: &mut G,
    players: [Option<Policy>; 2],
    solver: &G::Solver,
    chance: &mut (impl Chance + ?Sized),
) -> Result<(), Turn> {
    match game.turn() {
        Turn::Chance(throw) => game.land(&chance.faces(throw)),
        Turn::Seat(seat) => {
            let policy = players[seat].ok_or(Turn::Seat(seat))?;
            let choice = policy.choose(game, seat, Some(solver), chance);
            game.play(choice.expect("a seat to move has a move"));
        }
        over => return Err(over),
    }
    Ok(())
}

/// A call on `self` here is to the game's own method of that name, which has the types.
impl<G: Narration> AnyPosition for G {
    fn info(&self) -> &'static Info {
        G::INFO
    }

    fn turn(&self) -> Turn {
        Game::turn(self)
    }

    fn round(&self) -> u32 {
        Game::round(self)
    }

    fn opponent(&self) -> Opponent {
        Game::opponent(self)
    }

    fn purse(&self) -> Option<i32> {
        Game::purse(self)
    }

    fn feat(&self) -> Option<i32> {
        Game::feat(self)
    }

    fn moves(&self) -> Vec<String> {
        self.moves().iter().map(G::Move::to_string).collect()
    }

    fn is_left_to_chance(&self) -> bool {
        G::INFO.nature == Nature::Luck || Game::is_left_to_chance(self)
    }

    fn is_a_formality(&self) -> bool {
        Game::is_a_formality(self)
    }

    fn play(&mut self, text: &str) -> Result<String, Refusal> {
        let Turn::Seat(_) = self.turn() else { return Err("no move is due") };
        let choice = self.meant(G::read(text).ok_or("it is not one of the choices")?);
        self.check(choice)?;
        self.play(choice);
        Ok(choice.to_string())
    }

    fn land(&mut self, faces: &[u8]) {
        Game::land(self, faces);
    }

    fn worth(&self, solver: &Solver, seat: Seat) -> f64 {
        self.worth(solver.of::<G>(), seat)
    }

    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(String, f64)> {
        let worths = self.worths(solver.of::<G>(), seat);
        worths.into_iter().map(|(choice, worth)| (choice.to_string(), worth)).collect()
    }

    fn result_bounds(&self) -> [i32; 2] {
        Odds::result_bounds(self)
    }

    fn fraction(&self, solver: &Solver) -> Option<Fraction> {
        self.fraction(solver.of::<G>())
    }

    fn describe(&self) -> Map<String, Value> {
        Odds::describe(self)
    }

    fn expect(
        &self,
        solver: &Solver,
        players: [Policy; 2],
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<f64> {
        let solver = solver.of::<G>();
        let shortlist = |game: &G| match game.turn() {
            Turn::Seat(seat) => players[seat].shortlist(game, seat, Some(solver)),
            _ => Vec::new(),
        };
        let names = players.map(Policy::name::<G>);
        self.expect(solver, &Players { shortlist: &shortlist, names, is_stopped })
    }

    fn is_obvious(&self, best: &str) -> bool {
        self.is_obvious(known::<G>(best))
    }

    fn shortlist(&self, policy: Policy, solver: &Solver) -> Vec<String> {
        let Turn::Seat(seat) = self.turn() else { return Vec::new() };
        let moves = policy.shortlist(self, seat, Some(solver.of::<G>()));
        moves.iter().map(G::Move::to_string).collect()
    }

    fn choose(
        &self,
        policy: Policy,
        solver: Option<&Solver>,
        chance: &mut dyn Chance,
    ) -> Option<String> {
        let Turn::Seat(seat) = self.turn() else { return None };
        let choice = policy.choose(self, seat, solver.map(Solver::of::<G>), chance)?;
        Some(choice.to_string())
    }

    fn play_on(
        &mut self,
        players: [Option<Policy>; 2],
        solver: &Solver,
        chance: &mut dyn Chance,
        most: u32,
    ) -> u32 {
        let solver = solver.of::<G>();
        (0..most).find(|_| step(self, players, solver, chance).is_err()).unwrap_or(most)
    }

    fn play_matches(
        &self,
        players: [Policy; 2],
        solver: &Solver,
        mut stream: Stream,
        matches: usize,
        may_go_on: &mut dyn FnMut(usize) -> bool,
    ) -> Vec<Verdict> {
        let solver = solver.of::<G>();
        let mut verdicts = Vec::with_capacity(matches);
        let mut game = *self;
        while verdicts.len() < matches && may_go_on(verdicts.len()) {
            for _ in 0..STEPS_AT_A_TIME {
                if let Err(Turn::Over(verdict)) =
                    step(&mut game, players.map(Some), solver, &mut stream)
                {
                    verdicts.push(verdict);
                    game = *self;
                    if verdicts.len() == matches {
                        break;
                    }
                }
            }
        }
        verdicts
    }

    fn narrate(&self, before: &dyn AnyPosition, step: &Step) -> Vec<String> {
        let step = match step {
            Step::Move(seat, text) => Step::Move(*seat, known::<G>(text)),
            Step::Throw(seat, faces) => Step::Throw(*seat, *faces),
        };
        self.narrate(before.game(), step)
    }

    fn highlight(&self, before: &dyn AnyPosition) -> Option<Highlight> {
        self.highlight(before.game())
    }

    fn readouts(&self, solver: &Solver) -> Vec<Readout> {
        self.readouts(solver.of::<G>())
    }

    fn move_name(&self, text: &str) -> String {
        self.move_name(known::<G>(text))
    }

    fn reason(&self, solver: &Solver, best: &str, other: &str) -> String {
        self.reason(solver.of::<G>(), known::<G>(best), known::<G>(other))
    }

    fn doing(&self, text: &str) -> String {
        self.doing(known::<G>(text))
    }

    fn ruling(&self) -> Option<Ruling> {
        let (rule, choice) = G::PLAYBOOK?.whole(self)?;
        Some(Ruling { rule: &rule.info, choice: choice.to_string() })
    }

    fn argument(&self, other: &str, on_trial: Option<RuleId>) -> Option<Argument> {
        G::PLAYBOOK?.argument(self, known::<G>(other), on_trial)
    }

    fn lapse(&self, played: &str) -> Option<Lapse> {
        let (rule, choice) = G::PLAYBOOK?.whole(self)?;
        Some((G::PLAYBOOK?.lapse)(self, rule.info.id, choice, known::<G>(played)))
    }

    fn rule_texts(&self) -> Vec<String> {
        let rules = G::PLAYBOOK.map(|playbook| playbook.rules).unwrap_or_default();
        rules.iter().map(|rule| (rule.text)(self)).collect()
    }

    fn play_map(&self, solver: &Solver) -> Option<PlayMap> {
        Some((G::PLAYBOOK?.map)(self, solver.of::<G>()))
    }
}
