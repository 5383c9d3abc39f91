//! The controller's face in plain mode: it says what happened, and asks for what is waited for.

use std::io;

use color_eyre::Result;

use super::console::Console;
use super::narrator::{Narrator, read_out, read_panel, read_parts, replay};
use super::prompts;
use crate::analysis::advice::Mark;
use crate::analysis::simulation::Progress;
use crate::cli::{friends, output, review};
use crate::play::controller::{Command, Controller, ForcedMoves, Refused, Waiting};
use crate::play::knowledge::{Knowledge, Missing};
use crate::rules::info::Nature;
use crate::rules::input::yes_or_no;
use crate::rules::setup::Setup;
use crate::rules::turn::Step;
use crate::rules::words::{capital, quoted, sentence};
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::session::timeline::{Entry, Kind};
use crate::store::archive::Archive;
use crate::store::home::Home;
use crate::store::journal::Journal;
use crate::store::saved::{Saved, closing_words};
use crate::ui::settings::Settings;

/// How the player left a session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Played out, with no wish for more.
    Done,
    Menu,
    Quit,
}

/// A session that is being played.
pub struct Playing {
    pub controller: Controller,
    journal: Journal,
    narrator: Narrator,
    saving_failed: bool,
    /// The last match that was introduced.
    introduced: Option<MatchId>,
}

impl Playing {
    pub fn new(Saved { mut controller, journal, remark, .. }: Saved) -> Self {
        remark.into_iter().for_each(|remark| output::remark("note", remark));
        controller.forced_moves = ForcedMoves::Played;
        let mut narrator = Narrator::new(&controller);
        while narrator.told < controller.session().entries().len() {
            narrator.skip(controller.session());
        }
        Self { controller, journal, narrator, saving_failed: false, introduced: None }
    }

    pub fn is_unplayed(&self) -> bool {
        self.controller.session().entries().is_empty()
    }
}

pub struct Face<'a> {
    pub console: Console<'a>,
    pub home: Home,
    pub settings: Settings,
    known: Knowledge,
}

impl<'a> Face<'a> {
    pub fn new(console: Console<'a>, home: Home, settings: Settings) -> Self {
        Self {
            console,
            known: Knowledge { saving: home.saving, ..Knowledge::default() },
            home,
            settings,
        }
    }

    /// Plays a game until the player has had enough.
    pub fn sit(&mut self, playing: &mut Playing, setup: Setup) -> Result<Exit> {
        prompts::introduce_table(&setup, playing.controller.session(), &mut self.console)?;
        self.send(playing, Command::Sit(setup))?;
        self.play(playing)
    }

    /// Picks free play up where it stopped.
    pub fn carry_on(&mut self, playing: &mut Playing) -> Result<Exit> {
        let session = playing.controller.session();
        let Some(current) = session.current() else { return Ok(Exit::Menu) };
        self.console.say(format_args!(
            "Carrying on with {}.\n{}",
            current.setup.info().name,
            Scoreboard::of(session)
        ))?;
        let setup = current.setup.clone();
        if current.verdict().is_some()
            && let Some(exit) = self.ask_again(&playing.controller)?
        {
            return Ok(exit);
        }
        self.sit(playing, setup)
    }

    /// Plays a run, which is a session of its own, and any that it leads to.
    pub fn visit(&mut self, saved: Saved) -> Result<Exit> {
        if let Some(question) = &saved.question
            && !self.asks_yes(question)?
        {
            return Ok(Exit::Done);
        }
        let mut playing = Playing::new(saved);
        let entry = playing.controller.entry;
        let played = self.console.say(format_args!(
            "{}. Seed {}. {}",
            entry.name,
            playing.controller.session().header.seed,
            entry.tagline
        ));
        let exit = played.map_err(Into::into).and_then(|()| {
            self.send(&mut playing, Command::Wake)?;
            self.play(&mut playing)
        });
        let is_over = *playing.controller.waiting() == Waiting::Over;
        let summary =
            is_over.then(|| self.with_knowledge(|known| playing.controller.summary(known)));
        let told = summary.iter().try_for_each(|summary| read_out(summary, &mut self.console));
        self.close(playing)?;
        told?;
        match summary.and_then(|summary| summary.sequel) {
            Some((label, request)) if self.asks_yes(&format!("{}?", capital(&label)))? => {
                self.visit(Saved::open(&self.home, &request, &Progress::default())?)
            }
            _ => exit,
        }
    }

    pub fn close(&mut self, Playing { controller, journal, .. }: Playing) -> Result<()> {
        let (path, closed) = journal.close();
        if let Err(error) = closed {
            output::remark("warning", format_args!("not all of this session was saved: {error}"));
        }
        self.known.records = None;
        Ok(self.console.say(closing_words(&controller, path.as_deref()))?)
    }

    fn play(&mut self, playing: &mut Playing) -> Result<Exit> {
        loop {
            let command = match playing.controller.waiting().clone() {
                Waiting::Game => return Ok(Exit::Menu),
                Waiting::Over => return Ok(Exit::Done),
                Waiting::Start => Command::Next,
                Waiting::Work(missing) => {
                    self.fetch(missing);
                    Command::Wake
                }
                Waiting::Next => {
                    let card = self.with_knowledge(|known| playing.controller.card(known));
                    // The result itself has just been told, if there was one.
                    match playing.controller.table().and_then(Match::verdict) {
                        Some(_) => read_parts(&card.parts, &mut self.console)?,
                        None => read_out(&card, &mut self.console)?,
                    }
                    if playing.controller.picks_games()
                        && let Some(exit) = self.ask_again(&playing.controller)?
                    {
                        return Ok(exit);
                    }
                    Command::Next
                }
                Waiting::Move | Waiting::Choice(_) => match self.ask(playing)? {
                    Some(exit) => return Ok(exit),
                    None => continue,
                },
            };
            self.send(playing, command)?;
        }
    }

    /// Asks for a move or a choice, and acts on the answer.
    fn ask(&mut self, playing: &mut Playing) -> Result<Option<Exit>> {
        self.introduce(playing)?;
        let controller = &playing.controller;
        let question = match (controller.waiting(), controller.table()) {
            (Waiting::Choice(offer), _) => {
                self.console.say("")?;
                read_panel(controller.mode(), &mut self.console)?;
                prompts::offer_question(offer)
            }
            (_, Some(played)) => {
                controller
                    .mode()
                    .alongside(played.now())
                    .into_iter()
                    .try_for_each(|told| self.console.say(told))?;
                prompts::move_question(played)
            }
            (_, None) => return Ok(Some(Exit::Menu)),
        };
        let Some(answer) = self.console.ask(question)? else { return Ok(Some(Exit::Quit)) };
        match (answer.to_lowercase().as_str(), controller.table()) {
            ("quit" | "q", _) => return Ok(Some(Exit::Quit)),
            ("menu", _) => return Ok(Some(Exit::Menu)),
            ("help" | "?", _) => prompts::help(controller, &mut self.console)?,
            ("score", Some(played)) => {
                self.console.say(format_args!("This match: {}.", played.now().standing()))?;
                self.console
                    .say(format_args!("This session: {}", Scoreboard::of(controller.session())))?
            }
            ("score", None) => read_panel(controller.mode(), &mut self.console)?,
            ("card", Some(played)) => {
                played.now().details().into_iter().try_for_each(|line| self.console.say(line))?
            }
            ("coach", _) => {
                self.settings.coach = !self.settings.coach;
                self.console.say(if self.settings.coach {
                    "Moves will be marked."
                } else {
                    "Moves will not be marked."
                })?;
            }
            ("hint", _) => self.hint(playing)?,
            (_, table) => {
                let number =
                    || answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                let command = if table.is_some() {
                    Command::Move(answer.clone())
                } else {
                    Command::Choose(number().unwrap_or(usize::MAX))
                };
                if let Some(why) = self.send(playing, command)? {
                    self.console.say(format_args!("Invalid entry {}: {why}.", quoted(&answer)))?;
                }
            }
        }
        Ok(None)
    }

    /// Says which match of a run this is, once.
    fn introduce(&mut self, playing: &mut Playing) -> io::Result<()> {
        let controller = &playing.controller;
        let Some(played) = controller.table().filter(|_| !controller.picks_games()) else {
            return Ok(());
        };
        if playing.introduced.replace(played.id) == Some(played.id) {
            return Ok(());
        }
        prompts::introduce_match(controller.mode(), played, &mut self.console)
    }

    fn hint(&mut self, playing: &mut Playing) -> Result<()> {
        if let Some(why) = self.send(playing, Command::Hint)? {
            return Ok(self.console.say(sentence(why))?);
        }
        let Some(played) = playing.controller.table() else { return Ok(()) };
        let solver = played.setup.solve_with(&mut self.known.solvers);
        Ok(prompts::hint(played.now(), &solver, &mut self.console)?)
    }

    /// Records what follows from a command, and only then says it. It gives any refusal.
    fn send(&mut self, playing: &mut Playing, command: Command) -> Result<Option<String>> {
        let events = loop {
            match playing.controller.send(command.clone(), &self.known) {
                Ok(events) => break events,
                Err(Refused::Because(why)) => return Ok(Some(why)),
                Err(Refused::Until(missing)) => self.fetch(missing),
            }
        };
        if events.is_empty() {
            return Ok(None);
        }
        let saved = playing.journal.append(&events);
        match (&saved, playing.saving_failed) {
            (Err(error), false) => output::remark("warning", format_args!("not saving: {error}")),
            (Ok(()), true) => output::remark("note", "saving again, and nothing was lost"),
            _ => {}
        }
        playing.saving_failed = saved.is_err();
        if let Some(remark) = playing.controller.recorded_as(playing.journal.header().clone()) {
            output::remark("note", remark);
            self.known.records = None;
        }
        self.tell(playing)?;
        Ok(None)
    }

    fn tell(&mut self, playing: &mut Playing) -> io::Result<()> {
        let controller = &playing.controller;
        let session = controller.session();
        while let Some(entry) = session.entries().get(playing.narrator.told) {
            let told = playing.narrator.tell_next(session);
            match *entry {
                Entry::InMatch { id, kind: Kind::Start, .. } => {
                    if !controller.picks_games() && playing.introduced.replace(id) != Some(id) {
                        prompts::introduce_match(
                            playing.narrator.mode(),
                            session.get(id),
                            &mut self.console,
                        )?;
                    }
                }
                Entry::InMatch { id, kind: Kind::Step, steps }
                    if self.settings.coach && controller.marks_moves() =>
                {
                    self.mark(session.get(id), steps - 1)?;
                    told.into_iter().try_for_each(|sentence| self.console.say(sentence))?;
                }
                _ => told.into_iter().try_for_each(|sentence| self.console.say(sentence))?,
            }
        }
        Ok(())
    }

    fn mark(&mut self, played: &Match, at: usize) -> io::Result<()> {
        let position = &played.positions()[at];
        let Step::Move(_, text) = &played.steps()[at] else { return Ok(()) };
        // Checked first, so that a move with nothing to mark never waits for the solver.
        if position.info().nature == Nature::Luck || !position.is_a_choice() {
            return Ok(());
        }
        let solver = played.setup.solve_with(&mut self.known.solvers);
        match Mark::explained(position, text, &solver) {
            Some((mark, reason)) => self.console.say(format_args!("{} {reason}", mark.sentence())),
            None => Ok(()),
        }
    }

    fn with_knowledge<T>(&mut self, attempt: impl Fn(&Knowledge) -> Result<T, Missing>) -> T {
        loop {
            match attempt(&self.known) {
                Ok(result) => return result,
                Err(missing) => self.fetch(missing),
            }
        }
    }

    fn fetch(&mut self, missing: Missing) {
        match missing {
            Missing::Solver(setup) => _ = setup.solve_with(&mut self.known.solvers),
            // A folder that cannot be listed is no reason not to play.
            Missing::Records => {
                self.known.records = Some(
                    Archive::open(&self.home, &Progress::default()).unwrap_or_default().records(),
                )
            }
        }
    }

    /// After a match in free play. None for another.
    fn ask_again(&mut self, controller: &Controller) -> Result<Option<Exit>> {
        loop {
            let answer = self.console.ask("Play again? Type y for yes.")?.unwrap_or_default();
            match answer.to_lowercase().as_str() {
                "review" => review::run(controller, false, self.console.out)?,
                "replay" => replay(controller, &mut self.console)?,
                "challenge" => friends::challenge(controller, self.console.out)?,
                "score" => self.console.say(Scoreboard::of(controller.session()))?,
                "help" | "?" => {
                    self.console.say("Type y, n, review, replay, challenge, score or menu.")?
                }
                "menu" => return Ok(Some(Exit::Menu)),
                "quit" | "q" => return Ok(Some(Exit::Quit)),
                other => return Ok((yes_or_no(other) != Some(true)).then_some(Exit::Done)),
            }
        }
    }

    fn asks_yes(&mut self, question: &str) -> io::Result<bool> {
        let answer = self.console.ask(format_args!("{question} Type y for yes."))?;
        Ok(answer.and_then(|answer| yes_or_no(&answer)) == Some(true))
    }
}
