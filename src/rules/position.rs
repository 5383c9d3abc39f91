//! A position of any game.

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;
use serde_json::{Map, Value};

use super::game::{Fraction, Game, Highlight, Narration, Odds, Players, Readout, Refusal, Wording};
use super::game_move::GameMove;
use super::info::{Info, Nature};
use super::playbook::{Argument, Lapse, PlayMap, RuleId, Ruling};
use super::policy::Policy;
use super::seat::{Opponent, Seat};
use super::solver::Solver;
use super::turn::{Chance, Step, Stream, Turn, Verdict};

/// A long match looks up after this many steps, to see whether it should stop.
pub const STEPS_AT_A_TIME: u32 = 4096;

pub const NO_MOVE_IS_DUE: Refusal = "no move is due";
pub const NOT_A_CHOICE: Refusal = "it is not one of the choices";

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
    fn moves(&self) -> Vec<GameMove>;
    fn is_a_formality(&self) -> bool;
    fn is_left_to_chance(&self) -> bool;
    /// The move that some text means here, in any letter case and spacing. It may not be legal.
    fn parse_move(&self, text: &str) -> Option<GameMove>;
    fn check(&self, choice: &GameMove) -> Result<(), Refusal>;
    fn play(&mut self, choice: &GameMove);
    fn land(&mut self, faces: &[u8]);

    fn worth(&self, solver: &Solver, seat: Seat) -> f64;
    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(GameMove, f64)>;
    fn result_bounds(&self) -> [i32; 2];
    fn fraction(&self, solver: &Solver) -> Option<Fraction>;
    fn describe(&self) -> Map<String, Value>;
    fn expect(
        &self,
        solver: &Solver,
        players: [Policy; 2],
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<f64>;
    fn is_obvious(&self, best: &GameMove) -> bool;
    /// The moves that a policy picks among.
    fn shortlist(&self, policy: Policy, solver: &Solver) -> Vec<GameMove>;
    /// The move that a policy makes, unless it needs a solver that it was not given.
    fn choose(
        &self,
        policy: Policy,
        solver: Option<&Solver>,
        chance: &mut dyn Chance,
    ) -> Option<GameMove>;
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
    fn move_name(&self, choice: &GameMove) -> String;
    fn doing(&self, choice: &GameMove) -> String;
    fn reason(&self, solver: &Solver, best: &GameMove, other: &GameMove) -> String;

    /// What the playbook does here.
    fn ruling(&self) -> Option<Ruling>;
    /// Why it does that rather than this, in this position's numbers.
    fn argument(&self, other: &GameMove, on_trial: Option<RuleId>) -> Option<Argument>;
    /// What is wrong with playing this instead.
    fn lapse(&self, played: &GameMove) -> Option<Lapse>;
    /// Each rule's sentence, for a match that starts here.
    fn rule_texts(&self) -> Vec<String>;
    fn play_map(&self, solver: &Solver) -> Option<PlayMap>;
}

impl dyn AnyPosition {
    /// The position as its own type, for the game's own code.
    pub fn game<G: Narration>(&self) -> &G {
        self.downcast().expect("a game is only given its own positions")
    }

    /// None if it is of another game.
    pub fn downcast<G: Any>(&self) -> Option<&G> {
        let any: &dyn Any = self;
        any.downcast_ref()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.turn().verdict()
    }

    /// The legal move that some text means.
    pub fn read_move(&self, text: &str) -> Result<GameMove, Refusal> {
        let Turn::Seat(_) = self.turn() else { return Err(NO_MOVE_IS_DUE) };
        let choice = self.parse_move(text).ok_or(NOT_A_CHOICE)?;
        self.check(&choice)?;
        Ok(choice)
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

fn own<G: Game>(choice: &GameMove) -> G::Move {
    choice.of().expect("a game is only asked about its own moves")
}

/// Takes a step, or gives back the turn that it cannot take: the end, or a seat with no policy.
#[inline(always)]
fn step<G: Narration>(
    game: &mut G,
    players: &[Option<Policy>; 2],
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

    fn moves(&self) -> Vec<GameMove> {
        self.moves().into_iter().map(GameMove::new).collect()
    }

    fn is_left_to_chance(&self) -> bool {
        G::INFO.nature == Nature::Luck || Game::is_left_to_chance(self)
    }

    fn is_a_formality(&self) -> bool {
        Game::is_a_formality(self)
    }

    fn parse_move(&self, text: &str) -> Option<GameMove> {
        Some(GameMove::new(self.meant(G::read(text)?)))
    }

    fn check(&self, choice: &GameMove) -> Result<(), Refusal> {
        let Turn::Seat(_) = self.turn() else { return Err(NO_MOVE_IS_DUE) };
        self.check(choice.of().ok_or(NOT_A_CHOICE)?)
    }

    fn play(&mut self, choice: &GameMove) {
        self.play(own::<G>(choice));
    }

    fn land(&mut self, faces: &[u8]) {
        Game::land(self, faces);
    }

    fn worth(&self, solver: &Solver, seat: Seat) -> f64 {
        self.worth(solver.of::<G>(), seat)
    }

    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(GameMove, f64)> {
        let worths = self.worths(solver.of::<G>(), seat);
        worths.into_iter().map(|(choice, worth)| (GameMove::new(choice), worth)).collect()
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

    fn is_obvious(&self, best: &GameMove) -> bool {
        self.is_obvious(own::<G>(best))
    }

    fn shortlist(&self, policy: Policy, solver: &Solver) -> Vec<GameMove> {
        let Turn::Seat(seat) = self.turn() else { return Vec::new() };
        let moves = policy.shortlist(self, seat, Some(solver.of::<G>()));
        moves.into_iter().map(GameMove::new).collect()
    }

    fn choose(
        &self,
        policy: Policy,
        solver: Option<&Solver>,
        chance: &mut dyn Chance,
    ) -> Option<GameMove> {
        let Turn::Seat(seat) = self.turn() else { return None };
        let choice = policy.choose(self, seat, solver.map(Solver::of::<G>), chance)?;
        Some(GameMove::new(choice))
    }

    fn play_on(
        &mut self,
        players: [Option<Policy>; 2],
        solver: &Solver,
        chance: &mut dyn Chance,
        most: u32,
    ) -> u32 {
        let solver = solver.of::<G>();
        (0..most).find(|_| step(self, &players, solver, chance).is_err()).unwrap_or(most)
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
        let players = players.map(Some);
        let mut verdicts = Vec::with_capacity(matches);
        let mut game = *self;
        while verdicts.len() < matches && may_go_on(verdicts.len()) {
            for _ in 0..STEPS_AT_A_TIME {
                if let Err(Turn::Over(verdict)) = step(&mut game, &players, solver, &mut stream) {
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
            Step::Move(seat, choice) => Step::Move(*seat, own::<G>(choice)),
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

    fn move_name(&self, choice: &GameMove) -> String {
        self.move_name(own::<G>(choice))
    }

    fn reason(&self, solver: &Solver, best: &GameMove, other: &GameMove) -> String {
        self.reason(solver.of::<G>(), own::<G>(best), own::<G>(other))
    }

    fn doing(&self, choice: &GameMove) -> String {
        self.doing(own::<G>(choice))
    }

    fn ruling(&self) -> Option<Ruling> {
        let (rule, choice) = G::PLAYBOOK?.whole(self)?;
        Some(Ruling { rule: &rule.info, choice: GameMove::new(choice) })
    }

    fn argument(&self, other: &GameMove, on_trial: Option<RuleId>) -> Option<Argument> {
        G::PLAYBOOK?.argument(self, own::<G>(other), on_trial)
    }

    fn lapse(&self, played: &GameMove) -> Option<Lapse> {
        let (rule, choice) = G::PLAYBOOK?.whole(self)?;
        Some((G::PLAYBOOK?.lapse)(self, rule.info.id, choice, own::<G>(played)))
    }

    fn rule_texts(&self) -> Vec<String> {
        let rules = G::PLAYBOOK.map(|playbook| playbook.rules).unwrap_or_default();
        rules.iter().map(|rule| (rule.text)(self)).collect()
    }

    fn play_map(&self, solver: &Solver) -> Option<PlayMap> {
        Some((G::PLAYBOOK?.map)(self, solver.of::<G>()))
    }
}
