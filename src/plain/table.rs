//! The dialogue at a table: it asks for whatever the controller is waiting for.

use std::ops::ControlFlow::{self, Break, Continue};

use super::console::Exit;
use super::face::Face;
use super::narrator::{read_out, read_panel, read_parts};
use super::playing::Playing;
use super::prompts;
use crate::play::card;
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::report::{Part, Placement, ShareKind};
use crate::rules::input::yes_or_no;
use crate::rules::kiln::upgrades::Owned;
use crate::rules::setup::Setup;
use crate::rules::words::{capital, quoted, sentence};
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::store::open_session::{BEGUN_ELSEWHERE, OpenSession};
use crate::tasks::{Job, Task};

impl Face {
    /// Plays a game until the player has had enough.
    pub async fn sit(&mut self, playing: &mut Playing, setup: Setup) -> Exit {
        prompts::introduce_table(&setup, playing.controller().session(), &self.console);
        playing.told.throw = false;
        playing.send(Command::Sit(setup), self).await;
        self.play(playing).await
    }

    /// Picks free play up where it stopped.
    pub async fn carry_on(&mut self, playing: &mut Playing) -> Exit {
        let session = playing.controller().session();
        let Some(current) = session.current() else { return Exit::Menu };
        let mut setup = current.setup.clone();
        self.console.say(format_args!("Carrying on with {}.", setup.info().name));
        self.console.say(Scoreboard::of(session));
        if current.verdict().is_some() {
            match self.ask_again(playing.controller(), Some(current)).await {
                Break(exit) => return exit,
                Continue(harder) => setup = harder.unwrap_or(setup),
            }
        }
        self.sit(playing, setup).await
    }

    /// Plays a run, which is a session of its own. It gives the job that opens any sequel.
    pub async fn visit(&mut self, opened: OpenSession) -> (Exit, Option<Job>) {
        if let Some(question) = &opened.question
            && !self.asks_yes(question).await
        {
            return (Exit::Done, None);
        }
        let entry = opened.controller.info;
        let seed = &opened.controller.session().header.seed;
        let is_over = opened.controller.mode().run().is_some_and(|run| run.over);
        let tagline = if is_over { "" } else { entry.tagline };
        self.console.say(format!("{}. Seed {seed}. {tagline}", entry.name).trim_end());
        let mut playing = Playing::new(opened, &self.console);
        playing.send(Command::Wake, self).await;
        let exit = self.play(&mut playing).await;
        if let Some(file) = playing.opened.rival_try.take() {
            self.console.aside("note", BEGUN_ELSEWHERE);
            return (exit, Some(Job::Resume(file, None)));
        }
        let mut sequel = None;
        if *playing.controller().waiting() == Waiting::Over {
            let mut summary = self.knowing(|known| playing.controller().summary(known)).await;
            let just_told = playing.controller().session().last_finished().map(card::bare);
            if !is_over && just_told.is_some_and(|result| result.title == summary.title) {
                summary.title.clear();
            }
            read_out(&summary, self.settings.web_address.as_ref(), &self.console);
            if let Some(line) = summary.share.filter(|share| share.kind == ShareKind::HandIn) {
                self.console.task(Task::HandIn(line.text(true, None))).await;
            }
            sequel = summary.sequel;
        }
        self.close(playing.opened).await;
        let next = match sequel {
            Some((label, request)) if self.asks_yes(&format!("{}?", capital(&label))).await => {
                Some(Job::Open(request))
            }
            _ => None,
        };
        self.forget_ranking();
        (exit, next)
    }

    async fn play(&mut self, playing: &mut Playing) -> Exit {
        loop {
            if playing.opened.rival_try.is_some() {
                return Exit::Done;
            }
            let controller = playing.controller();
            let command = match controller.waiting().clone() {
                Waiting::Game => return Exit::Menu,
                Waiting::Over => return Exit::Done,
                Waiting::Start => Command::Next,
                Waiting::Work(missing) => {
                    self.learn(missing).await;
                    Command::Wake
                }
                Waiting::Next => {
                    let mut card = self.knowing(|known| controller.card(known)).await;
                    // A card may repeat the last step, which has just been told.
                    if let Some(played) = controller.table()
                        && let Some(last) = played.steps().len().checked_sub(1)
                    {
                        for line in played.narrate(last) {
                            card.parts.retain(|part| *part != Part::plain(&line));
                        }
                    }
                    // The result itself has just been told, if there was one.
                    match (&card.placement, controller.table().and_then(Match::verdict)) {
                        (&Placement::Beside { yours, .. }, _) => self.read_answer(card, yours),
                        (_, Some(_)) => read_parts(&card.parts, &self.console),
                        (_, None) => read_out(&card, None, &self.console),
                    }
                    let again = match controller.info.picks_games() {
                        true => self.ask_again(controller, controller.table()).await,
                        false => Continue(None),
                    };
                    match again {
                        Break(exit) => return exit,
                        Continue(Some(harder)) => Command::Sit(harder),
                        Continue(None) => Command::Next,
                    }
                }
                Waiting::Move | Waiting::Choice(_) => match self.ask(playing).await {
                    Some(exit) => return exit,
                    None => continue,
                },
            };
            playing.send(command, self).await;
        }
    }

    /// Asks for a move or a choice, and acts on the answer.
    async fn ask(&mut self, playing: &mut Playing) -> Option<Exit> {
        let Playing { opened, narrator, told } = playing;
        let controller = &opened.controller;
        if let Some(played) = controller.table() {
            prompts::introduce_once(played, controller, narrator, told, &self.console);
        }
        let question = match (controller.waiting(), controller.table()) {
            (Waiting::Choice(offer), _) => {
                let priced = |known: &Knowledge| {
                    let mut offer = offer.clone();
                    controller.mode().price(&mut offer, known).map(|()| offer)
                };
                let offer = self.knowing(priced).await;
                prompts::introduce_offer(&offer, controller.mode(), &self.console);
                told.panel = true;
                prompts::offer_question(&offer)
            }
            (_, Some(played)) => {
                prompts::recall_the_throw(played, told, &self.console);
                let news = controller.mode().alongside(played.now());
                let old = std::mem::replace(&mut told.alongside, news.clone());
                self.console.say_all(news.filter(|news| Some(news) != old.as_ref()));
                prompts::move_question(played, controller.marks_moves())
            }
            (_, None) => return Some(Exit::Menu),
        };
        let Some(answer) = self.answer_to(&question).await else { return Some(Exit::Quit) };
        match (answer.to_lowercase().as_str(), controller.table()) {
            ("quit" | "q", _) => return Some(Exit::Quit),
            ("menu", _) => return Some(Exit::Menu),
            ("help" | "?", _) => prompts::help(controller, &self.console),
            ("score", Some(played)) => {
                self.console.say(format_args!(
                    "This {}: {}.",
                    played.now().match_noun(),
                    played.now().standing()
                ));
                let scoreboard = Scoreboard::of(controller.session());
                self.console.say(format_args!("This session: {scoreboard}"));
            }
            ("score", None) => read_panel(&controller.mode().panel(None), &self.console),
            ("card", Some(played)) => self.console.say_all(played.now().details()),
            ("card", None) => {
                if let Waiting::Choice(offer) = controller.waiting() {
                    self.console.say_all(offer.holdings().map(Owned::told))
                }
            }
            ("coach", _) => {
                self.settings.coach = !self.settings.coach;
                let will = if self.settings.coach { "will" } else { "will not" };
                self.console.say(format_args!("Moves {will} be marked."));
            }
            ("hint", _) => match playing.send(Command::Hint, self).await {
                Some(why) => self.console.say(sentence(why)),
                None => {
                    let played = playing.controller().table()?;
                    let solver = self.solver(played).await;
                    prompts::hint(played.now(), &solver, &self.console);
                }
            },
            (_, table) => {
                let index = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                let command = match table {
                    Some(_) => Command::Typed(answer.clone()),
                    None => Command::Choose(index.unwrap_or(usize::MAX)),
                };
                if let Some(why) = playing.send(command, self).await {
                    self.console.say(format_args!("Invalid entry {}: {why}.", quoted(&answer)));
                }
            }
        }
        None
    }

    /// After a match in free play. It goes on to another, with any harder options that were taken.
    async fn ask_again(
        &mut self,
        controller: &Controller,
        played: Option<&Match>,
    ) -> ControlFlow<Exit, Option<Setup>> {
        let (harder, setup) = played.and_then(Match::harder).unzip();
        let or = harder.map_or(String::new(), |harder| format!(" Or a for {}.", harder.name));
        loop {
            let answer = self.console.ask(format!("Play again? Type y for yes.{or}")).await;
            match answer.unwrap_or_default().to_lowercase().as_str() {
                "help" | "?" => {
                    self.console.say("Type y, n, review, replay, challenge, score or menu.")
                }
                "menu" => return Break(Exit::Menu),
                "quit" | "q" => return Break(Exit::Quit),
                "a" if setup.is_some() => return Continue(setup),
                word if self.look_back(word, controller).await => {}
                word if yes_or_no(word) == Some(true) => return Continue(None),
                _ => return Break(Exit::Done),
            }
        }
    }
}
