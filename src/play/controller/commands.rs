//! Carries out a command, and then everything that needs no person.

use super::{Command, Controller, ForcedMoves, Refused, Seated, Waiting};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, Next};
use crate::rules::game_move::GameMove;
use crate::rules::info::Nature;
use crate::rules::position::{NO_MOVE_IS_DUE, NOT_A_CHOICE};
use crate::rules::setup::Setup;
use crate::rules::turn::Turn;
use crate::session::event::{Event, MatchId};
use crate::session::played::Match;

impl Controller {
    /// Carries out a command, and gives the events that followed. A refused one changes nothing.
    pub fn send(&mut self, command: Command, known: &Knowledge) -> Result<Vec<Event>, Refused> {
        let before = self.session.entries().len();
        match (command, &self.waiting) {
            (Command::Wake, _) => {}
            (Command::Sit(setup), _) if self.info.picks_games() => self.sit(setup, None),
            (Command::Sit(_), _) => return Err("these matches are the same for everyone".into()),
            (Command::Move(choice), Waiting::Move) => {
                self.in_play().now().check(&choice)?;
                self.play(choice);
            }
            (Command::Typed(text), Waiting::Move) => {
                self.play(self.in_play().now().read_move(&text)?)
            }
            (Command::Hint, _) => self.hint(known)?,
            (Command::Move(_) | Command::Typed(_), _) => return Err(NO_MOVE_IS_DUE.into()),
            (Command::Choose(index), Waiting::Choice(offer)) => {
                let choice = offer.choices.get(index).ok_or(NOT_A_CHOICE)?;
                self.session.add(Event::Note(choice.note.clone()));
            }
            (Command::Next, Waiting::Start) => _ = self.start(),
            (Command::Next, Waiting::Next) => self.leave_match(),
            (Command::Choose(_) | Command::Next, _) => return Err("that is not due".into()),
        }
        self.waiting = self.advance(known).unwrap_or_else(Waiting::Work);
        self.observe();
        Ok(self.session.events_from(before).collect())
    }

    /// At the open match with this setup, or else before a new one.
    fn sit(&mut self, setup: Setup, number: Option<u32>) {
        let open = self.session.open(setup.game());
        let open = open.filter(|open| open.setup == setup && !self.info.is_done(open));
        self.seated = Some(match open {
            Some(open) => Seated::At(open.id),
            None => Seated::Before {
                blank: Box::new(Match::new(self.session.next_id(), 0, setup)),
                number,
            },
        });
    }

    fn leave_match(&mut self) {
        let setup = self.table().map(|played| played.setup.clone());
        self.seated = None;
        if self.info.picks_games()
            && let Some(setup) = setup
        {
            self.sit(setup, None);
        }
    }

    /// Starts the match on the table, unless it has started.
    fn start(&mut self) -> MatchId {
        let id = match self.seated.as_ref().expect("only a match on the table is started") {
            Seated::At(id) => return *id,
            Seated::Before { blank, number } => self.session.start(&blank.setup, *number),
        };
        self.seated = Some(Seated::At(id));
        let game = self.session.get(id).setup.game();
        if self.early_hints.contains(&game) {
            self.early_hints.retain(|&hinted| hinted != game);
            self.session.add(Event::Hint(id));
        }
        id
    }

    fn in_play(&self) -> &Match {
        self.table().expect("a move is only due at a table")
    }

    fn play(&mut self, choice: GameMove) {
        let id = self.start();
        self.session.play(id, choice);
    }

    pub fn may_hint(&self, known: &Knowledge) -> Result<(), Refused> {
        if self.waiting != Waiting::Move {
            return Err("there is no move to make just now".into());
        }
        if let Coach::Silent(why) = self.coach() {
            return Err(Refused::Because(format!("there are no hints: {why}")));
        }
        let position = self.in_play().now();
        if position.info().nature == Nature::Luck {
            return Err("this game is pure luck: no move changes the odds".into());
        }
        if position.moves().len() == 1 {
            return Err("there is only one move to make".into());
        }
        known.solver(&self.in_play().setup).map(drop).map_err(Refused::Until)
    }

    fn hint(&mut self, known: &Knowledge) -> Result<(), Refused> {
        self.may_hint(known)?;
        let played = self.in_play();
        if self.has_started() {
            self.session.add(Event::Hint(played.id));
        } else {
            self.early_hints.push(played.setup.game());
        }
        Ok(())
    }

    pub(super) fn observe(&mut self) {
        for event in self.session.events_from(self.observed) {
            self.mode.observe(&event).expect("a mode takes the events that it asked for");
        }
        self.observed = self.session.entries().len();
    }

    /// Does everything that needs no person.
    fn advance(&mut self, known: &Knowledge) -> Result<Waiting, Missing> {
        loop {
            self.observe();
            if self.table().is_some_and(|played| !self.info.is_done(played)) {
                match self.step(known)? {
                    Some(waiting) => return Ok(waiting),
                    None => continue,
                }
            }
            if let Some(note) = self.mode.due(&self.session, known)? {
                self.session.add(Event::Note(note));
                continue;
            }
            if self.seated.is_some() {
                return Ok(Waiting::Next);
            }
            match self.mode.next(known)? {
                Next::AnyGame => return Ok(Waiting::Game),
                Next::Match { setup, number } => self.sit(setup, number),
                Next::Choice(offer) => return Ok(Waiting::Choice(offer)),
                Next::Over => return Ok(Waiting::Over),
            }
        }
    }

    /// Takes one step in the match on the table, or says what that has to wait for.
    fn step(&mut self, known: &Knowledge) -> Result<Option<Waiting>, Missing> {
        let automatic = self.forced_moves == ForcedMoves::Played;
        let position = self.in_play().now();
        if position.person_to_move().is_some() {
            let is_unasked = automatic
                || position.is_a_formality()
                || self.has_started() && self.info.plays_out(self.in_play());
            let moves = if is_unasked { position.moves() } else { Vec::new() };
            let [forced] = moves.as_slice() else { return Ok(Some(Waiting::Move)) };
            self.play(forced.clone());
            return Ok(None);
        }
        if !self.has_started() && !automatic {
            return Ok(Some(Waiting::Start));
        }
        let id = self.start();
        if let Turn::Chance(_) = self.in_play().now().turn() {
            self.session.throw(id);
            return Ok(None);
        }
        let setup = &self.session.get(id).setup;
        let policy = setup.opponent_policy().expect("a computer that is to move has a strategy");
        // A rule of thumb plays on without the solver.
        let solver = known.solver(setup);
        let moved = self.session.delegate(id, policy, solver.as_ref().ok().copied());
        match solver {
            Err(missing) if !moved => Err(missing),
            _ => Ok(None),
        }
    }
}
