//! A position of any game. Moves cross this boundary as text.

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;
use serde_json::{Map, Value};

use super::game::{Fraction, Highlight, Narration, Players, Readout, Refusal};
use super::info::Info;
use super::policy::Policy;
use super::seat::{Opponent, Seat};
use super::solver::Solver;
use super::turn::{Chance, Step, Turn, Verdict};

pub type Position = Box<dyn AnyPosition>;

dyn_clone::clone_trait_object!(AnyPosition);

/// The methods of [`Narration`] and the traits under it, which document them, with the types hidden.
pub trait AnyPosition: Any + Debug + DynClone + Send + Sync {
    fn info(&self) -> &'static Info;
    fn turn(&self) -> Turn;
    fn round(&self) -> u32;
    fn opponent(&self) -> Opponent;
    fn purse(&self) -> Option<i32>;
    fn feat(&self) -> Option<i32>;
    fn moves(&self) -> Vec<String>;
    /// Plays a move in any letter case and spacing, and gives its standard text. A refused move
    /// changes nothing.
    fn play(&mut self, text: &str) -> Result<String, Refusal>;
    fn land(&mut self, faces: &[u8]);

    fn worth(&self, solver: &Solver, seat: Seat) -> f64;
    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(String, f64)>;
    fn win_chance(&self, solver: &Solver) -> f64;
    fn quote(&self, worth: f64) -> f64;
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

    fn narrate(&self, before: &dyn AnyPosition, step: &Step) -> Vec<String>;
    fn highlight(&self, before: &dyn AnyPosition) -> Option<Highlight>;
    fn situation(&self) -> String;
    fn standing(&self) -> String;
    fn readouts(&self, solver: &Solver) -> Vec<Readout>;
    fn own_rules(&self) -> Option<&'static str>;
    fn choices(&self) -> String;
    fn brief(&self) -> String;
    fn details(&self) -> Vec<String>;
    fn move_name(&self, text: &str) -> String;
    fn reason(&self, solver: &Solver, best: &str, other: &str) -> String;
    fn sum_up(&self) -> Option<String>;
}

impl dyn AnyPosition {
    /// The position as its own type, for the game's own code.
    pub fn game<G: Narration>(&self) -> &G {
        let any: &dyn Any = self;
        &any.downcast_ref::<Hidden<G>>().expect("a game is only given its own positions").0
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

/// A wrapper, so that a game's own code sees only one method of each name.
#[derive(Clone, Debug)]
struct Hidden<G>(G);

pub fn hide<G: Narration>(game: G) -> Position {
    Box::new(Hidden(game))
}

fn known<G: Narration>(text: &str) -> G::Move {
    G::read(text).expect("the text came from one of this game's moves")
}

impl<G: Narration> AnyPosition for Hidden<G> {
    fn info(&self) -> &'static Info {
        G::INFO
    }

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn round(&self) -> u32 {
        self.0.round()
    }

    fn opponent(&self) -> Opponent {
        self.0.opponent()
    }

    fn purse(&self) -> Option<i32> {
        self.0.purse()
    }

    fn feat(&self) -> Option<i32> {
        self.0.feat()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(G::Move::to_string).collect()
    }

    fn play(&mut self, text: &str) -> Result<String, Refusal> {
        let Turn::Seat(_) = self.turn() else { return Err("no move is due") };
        let choice = G::read(text).ok_or("it is not one of the choices")?;
        self.0.check(choice)?;
        self.0.play(choice);
        Ok(choice.to_string())
    }

    fn land(&mut self, faces: &[u8]) {
        self.0.land(faces);
    }

    fn worth(&self, solver: &Solver, seat: Seat) -> f64 {
        self.0.worth(solver.of::<G>(), seat)
    }

    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(String, f64)> {
        let worths = self.0.worths(solver.of::<G>(), seat);
        worths.into_iter().map(|(choice, worth)| (choice.to_string(), worth)).collect()
    }

    fn win_chance(&self, solver: &Solver) -> f64 {
        self.0.win_chance(solver.of::<G>())
    }

    fn quote(&self, worth: f64) -> f64 {
        self.0.quote(worth)
    }

    fn fraction(&self, solver: &Solver) -> Option<Fraction> {
        self.0.fraction(solver.of::<G>())
    }

    fn describe(&self) -> Map<String, Value> {
        self.0.describe()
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
        self.0.expect(solver, &Players { shortlist: &shortlist, names, is_stopped })
    }

    fn is_obvious(&self, best: &str) -> bool {
        self.0.is_obvious(known::<G>(best))
    }

    fn shortlist(&self, policy: Policy, solver: &Solver) -> Vec<String> {
        let Turn::Seat(seat) = self.turn() else { return Vec::new() };
        policy
            .shortlist(&self.0, seat, Some(solver.of::<G>()))
            .iter()
            .map(G::Move::to_string)
            .collect()
    }

    fn choose(
        &self,
        policy: Policy,
        solver: Option<&Solver>,
        chance: &mut dyn Chance,
    ) -> Option<String> {
        let Turn::Seat(seat) = self.turn() else { return None };
        let choice = policy.choose(&self.0, seat, solver.map(Solver::of::<G>), chance)?;
        Some(choice.to_string())
    }

    fn play_on(
        &mut self,
        players: [Option<Policy>; 2],
        solver: &Solver,
        chance: &mut dyn Chance,
        most: u32,
    ) -> u32 {
        let solver = Some(solver.of::<G>());
        let game = &mut self.0;
        for taken in 0..most {
            match game.turn() {
                Turn::Over(_) => return taken,
                Turn::Chance(throw) => game.land(&chance.faces(throw)),
                Turn::Seat(seat) => {
                    let Some(policy) = players[seat] else { return taken };
                    let choice = policy.choose(game, seat, solver, chance);
                    game.play(choice.expect("a seat to move has a move"));
                }
            }
        }
        most
    }

    fn narrate(&self, before: &dyn AnyPosition, step: &Step) -> Vec<String> {
        let step = match step {
            Step::Move(seat, text) => Step::Move(*seat, known::<G>(text)),
            Step::Throw(seat, faces) => Step::Throw(*seat, *faces),
        };
        self.0.narrate(before.game(), step)
    }

    fn highlight(&self, before: &dyn AnyPosition) -> Option<Highlight> {
        self.0.highlight(before.game())
    }

    fn situation(&self) -> String {
        self.0.situation()
    }

    fn standing(&self) -> String {
        self.0.standing()
    }

    fn readouts(&self, solver: &Solver) -> Vec<Readout> {
        self.0.readouts(solver.of::<G>())
    }

    fn own_rules(&self) -> Option<&'static str> {
        self.0.own_rules()
    }

    fn choices(&self) -> String {
        self.0.choices()
    }

    fn brief(&self) -> String {
        self.0.brief()
    }

    fn details(&self) -> Vec<String> {
        self.0.details()
    }

    fn move_name(&self, text: &str) -> String {
        self.0.move_name(known::<G>(text))
    }

    fn reason(&self, solver: &Solver, best: &str, other: &str) -> String {
        self.0.reason(solver.of::<G>(), known::<G>(best), known::<G>(other))
    }

    fn sum_up(&self) -> Option<String> {
        self.0.sum_up()
    }
}
