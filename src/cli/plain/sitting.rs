//! Playing a session's matches in plain mode.

use std::io;

use super::console::Console;
use crate::cli::output;
use crate::engine::advice::HINTED_MOVES;
use crate::engine::daily::{self, Summary};
use crate::engine::game::Nature;
use crate::engine::scoreboard::Scoreboard;
use crate::engine::session::{EventKind, MatchId, Origin, Session};
use crate::engine::setup::{Setup, Solvers};
use crate::engine::trail::AnyTrail;
use crate::engine::turn::{Rival, Turn};
use crate::engine::words::quoted;
use crate::games;
use crate::store::archive;
use crate::store::home::Home;
use crate::store::journal::{Journal, Playable};

/// How the player left a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting {
    /// Played out, with no wish for more.
    Done,
    Menu,
    Quit,
}

pub struct Sitting {
    pub session: Session,
    pub journal: Journal,
    /// How many of the session's events have been recorded and told.
    told: usize,
    saving_failed: bool,
    solvers: Solvers,
}

impl Sitting {
    pub fn new(Playable { session, journal, note }: Playable) -> Self {
        note.into_iter().for_each(|note| output::remark("note", note));
        Self {
            told: session.events().len(),
            session,
            journal,
            saving_failed: false,
            solvers: Solvers::default(),
        }
    }

    /// Plays a game until the player has had enough.
    pub fn play(&mut self, setup: &Setup, console: &mut Console) -> io::Result<Parting> {
        let info = setup.info();
        console.say(format_args!(
            "{}, with {}. Seed {}.\n{}",
            info.name, setup.options, self.session.seed, info.tagline
        ))?;
        if self.session.displaced_by(setup).is_some() {
            console.say("Playing with these options gives up the match that you left.")?;
        }
        console.say("Type help, hint, score or quit at any move.")?;
        loop {
            match self.play_match(setup, console)? {
                Parting::Done if again(console)? => {}
                parting => return Ok(parting),
            }
        }
    }

    /// Picks a session up where it stopped.
    pub fn carry_on(&mut self, home: &Home, console: &mut Console) -> io::Result<Parting> {
        if self.session.origin == Origin::Daily {
            return self.play_daily(home, console);
        }
        let Some(current) = self.session.current() else { return Ok(Parting::Menu) };
        let (setup, over) = (current.setup.clone(), current.verdict().is_some());
        console.say(format_args!(
            "Carrying on with {}.\n{}",
            setup.info().name,
            Scoreboard::of(&self.session)
        ))?;
        if over && !again(console)? { Ok(Parting::Done) } else { self.play(&setup, console) }
    }

    fn play_daily(&mut self, home: &Home, console: &mut Console) -> io::Result<Parting> {
        let course = games::daily_course();
        console.say(format_args!(
            "The daily run. Seed {}. The coach is away until the end.",
            self.session.seed
        ))?;
        while let Some(leg) = daily::next_leg(&course, &self.session) {
            let (setup, info) = (&course[leg], course[leg].info());
            console.say(format_args!(
                "\nGame {} of {}: {}, with {}.\n{}",
                leg + 1,
                daily::LENGTH,
                info.name,
                setup.options,
                info.tagline
            ))?;
            match self.play_match(setup, console)? {
                Parting::Done => {}
                parting => return Ok(parting),
            }
        }
        let summary = Summary::of(
            &course,
            &self.session,
            archive::daily_standing(home, &self.journal.header, games::lookup),
        );
        console.say(format_args!("\n{}", summary.headline()))?;
        for daily::Leg { yours, best, review, .. } in &summary.legs {
            let (name, score) = (review.info.name, review.info.score);
            console.say(format_args!(
                "{name}: a {}, {score} {}. Best play: a {}, {score} {}.",
                yours.outcome, yours.score, best.outcome, best.score
            ))?;
            console.say(format_args!("  {}", review.sentence()))?;
        }
        console.say(format_args!("\nTo share:\n{}\n", summary.postcard().join("\n")))?;
        Ok(Parting::Done)
    }

    fn play_match(&mut self, setup: &Setup, console: &mut Console) -> io::Result<Parting> {
        let (blank, mut id) = (setup.begin(), self.session.open_with(setup));
        loop {
            self.tell(console)?;
            let trail = id.map_or(&*blank, |id| &*self.session.get(id).trail);
            match (trail.next(), id) {
                (Turn::Over(_), Some(id)) => return self.conclude(id, console),
                (Turn::Seat(seat), _) if trail.rival().asks(seat) => {
                    let who = if trail.rival() == Rival::Person {
                        format!("{}, choose", trail.rival().name(seat))
                    } else {
                        "Choose".into()
                    };
                    let answer = match trail.moves().as_slice() {
                        [forced] => Some(forced.clone()),
                        _ => console.ask(format_args!(
                            "{}\n{who}: {}.",
                            trail.situation(),
                            trail.choices()
                        ))?,
                    };
                    let Some(answer) = answer else { return Ok(Parting::Quit) };
                    match answer.to_lowercase().as_str() {
                        "quit" => return Ok(Parting::Quit),
                        "menu" => return Ok(Parting::Menu),
                        "help" | "?" => help(setup, self.session.origin, console)?,
                        "score" => console.say(Scoreboard::of(&self.session))?,
                        "hint" => self.hint(setup, &*blank, console)?,
                        _ => match self.session.play(setup, &answer) {
                            Ok(played) => id = Some(played),
                            Err(why) => console
                                .say(format_args!("Invalid entry {}: {why}.", quoted(&answer)))?,
                        },
                    }
                }
                (turn, _) => {
                    // Only a computer that has stopped for the solver is given it.
                    let stuck = id.is_some() && matches!(turn, Turn::Seat(_));
                    let id = *id.insert(self.session.open_or_start(setup));
                    self.session.advance(id, stuck.then(|| self.solvers.get(setup)));
                }
            }
        }
    }

    fn conclude(&mut self, id: MatchId, console: &mut Console) -> io::Result<Parting> {
        let played = self.session.get(id);
        if self.session.origin != Origin::Daily {
            console.say(
                played.trail.review(played.trail.end(), self.solvers.get(&played.setup)).sentence(),
            )?;
        }
        Ok(Parting::Done)
    }

    fn hint(
        &mut self,
        setup: &Setup,
        blank: &dyn AnyTrail,
        console: &mut Console,
    ) -> io::Result<()> {
        if self.session.origin == Origin::Daily {
            return console.say("There are no hints in the daily run.");
        }
        let trail = self.session.open_with(setup).map_or(blank, |id| &*self.session.get(id).trail);
        let solver = self.solvers.get(setup);
        let (gauges, advice) = (trail.gauges(trail.end(), solver), trail.advice(solver));
        if advice.info.nature != Nature::Luck {
            self.session.hint(setup);
            self.tell(console)?;
        }
        gauges
            .iter()
            .try_for_each(|(label, figure)| console.say(format_args!("{label}: {figure}.")))?;
        if advice.info.nature == Nature::Luck {
            return console.say("It is pure luck: no move changes the odds.");
        }
        advice.moves.iter().take(HINTED_MOVES).try_for_each(|choice| match advice.cost(choice) {
            None => console.say(format_args!(
                "Best: {}, for {}.",
                choice.text,
                advice.info.measure.level(choice.worth)
            )),
            Some(cost) => console.say(format_args!("Worse: {}, which costs {cost}.", choice.text)),
        })
    }

    /// Records what has happened, and only then says it.
    fn tell(&mut self, console: &mut Console) -> io::Result<()> {
        let from = std::mem::replace(&mut self.told, self.session.events().len());
        if from == self.told {
            return Ok(());
        }
        let saved = self.journal.append(&self.session.lines_from(from));
        match (&saved, self.saving_failed) {
            (Err(error), false) => output::remark("warning", format_args!("not saving: {error}")),
            (Ok(()), true) => output::remark("note", "saving again, and nothing was lost"),
            _ => {}
        }
        self.saving_failed = saved.is_err();
        // The game was announced before its match began.
        self.session.events()[from..]
            .iter()
            .filter(|event| event.kind != EventKind::Start)
            .flat_map(|&event| self.session.narrate(event))
            .try_for_each(|sentence| console.say(sentence))
    }

    pub fn close(self, console: &mut Console) -> io::Result<()> {
        let farewell = format!("{}\n{}", Scoreboard::of(&self.session), self.journal.farewell());
        if let Err(error) = self.journal.close() {
            output::remark("warning", format_args!("not all of this session was saved: {error}"));
        }
        console.say(farewell)
    }
}

fn again(console: &mut Console) -> io::Result<bool> {
    let answer = console.ask("Play again? Type y for yes.")?.unwrap_or_default();
    Ok(matches!(answer.to_lowercase().as_str(), "y" | "yes"))
}

fn help(setup: &Setup, origin: Origin, console: &mut Console) -> io::Result<()> {
    console.say(setup.info().rules)?;
    let hint = if origin == Origin::Daily { "" } else { "hint ranks the moves, " };
    console.say(format_args!("At any move, {hint}score reads the scoreboard, menu keeps this match for later, and quit leaves."))
}
