//! The controller's face in plain mode: it says what happened, and asks for what is waited for.

use std::ops::ControlFlow::{self, Break, Continue};

use super::console::Console;
use super::narrator::{Narrator, read_out, read_panel, read_parts, replay};
use super::prompts::Told;
use super::{lists, prompts};
use crate::analysis::advice::Mark;
use crate::play::challenge::Challenge;
use crate::play::controller::{Command, Controller, ForcedMoves, Refused, Waiting};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::report::{Part, Placement, Report};
use crate::rules::info::Nature;
use crate::rules::input::yes_or_no;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::Step;
use crate::rules::words::{capital, quoted, sentence};
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::session::session::{Logged, LoggedKind};
use crate::store::opening::Live;
use crate::tasks::{Job, Output, Reply, Task};
use crate::ui::settings::Settings;

/// So many of a puzzle's moves are read unasked, and the player's own.
const MOVES_READ: usize = 3;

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
    pub live: Live,
    narrator: Narrator,
    heard: Told,
}

impl Playing {
    pub fn new(mut live: Live, console: &Console) -> Self {
        live.remark.iter().for_each(|remark| console.aside("note", remark));
        live.controller.forced_moves = ForcedMoves::Played;
        let mut narrator = Narrator::new(&live.controller);
        while narrator.told < live.controller.session().entries().len() {
            narrator.skip(live.controller.session());
        }
        let alongside = Some(live.controller.info.tagline.into());
        Self { live, narrator, heard: Told { alongside, ..Told::default() } }
    }

    pub fn controller(&self) -> &Controller {
        &self.live.controller
    }
}

pub struct Face {
    pub console: Console,
    pub settings: Settings,
    known: Knowledge,
    /// Every move of the last puzzle, to be read on request.
    ranking: Vec<Part>,
}

impl Face {
    pub fn new(console: Console, settings: Settings, saving: bool) -> Self {
        Self { console, settings, known: Knowledge::new(saving), ranking: Vec::new() }
    }

    /// Plays a game until the player has had enough.
    pub async fn sit(&mut self, playing: &mut Playing, setup: Setup) -> Exit {
        prompts::introduce_table(&setup, playing.controller().session(), &self.console);
        self.send(playing, Command::Sit(setup)).await;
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
    pub async fn visit(&mut self, live: Live) -> (Exit, Option<Job>) {
        if let Some(question) = &live.question
            && !self.asks_yes(question).await
        {
            return (Exit::Done, None);
        }
        let entry = live.controller.info;
        let seed = &live.controller.session().header.seed;
        let is_over = live.controller.mode().run().is_some_and(|run| run.over);
        let tagline = if is_over { "" } else { entry.tagline };
        self.console.say(format!("{}. Seed {seed}. {tagline}", entry.name).trim_end());
        let mut playing = Playing::new(live, &self.console);
        self.send(&mut playing, Command::Wake).await;
        let exit = self.play(&mut playing).await;
        let mut sequel = None;
        if *playing.controller().waiting() == Waiting::Over {
            let mut summary = self.knowing(|known| playing.controller().summary(known)).await;
            // In place of a card, its title is the result that has just been told.
            if !is_over && !playing.controller().mode().has_cards() {
                summary.title.clear();
            }
            read_out(&summary, self.settings.web_address.as_ref(), &self.console);
            if let Some(line) = summary.share.filter(|share| share.is_a_hand_in) {
                self.console.task(Task::HandIn(line.text(true, None))).await;
            }
            sequel = summary.sequel;
        }
        self.close(playing.live).await;
        let next = match sequel {
            Some((label, request)) if self.asks_yes(&format!("{}?", capital(&label))).await => {
                Some(Job::Open(request))
            }
            _ => None,
        };
        self.ranking.clear();
        (exit, next)
    }

    pub async fn close(&mut self, mut live: Live) {
        let closed = self.console.task(Task::Close(live.controller.info.id)).await;
        if let Some(Reply::Recorded(_, receipt)) = closed {
            live.recorded(*receipt);
        }
        self.console.say(live.closing_words());
    }

    /// Does what a word asks of a session, if it is one of those that look back on it.
    pub async fn look_back(&mut self, word: &str, controller: &Controller) -> bool {
        match word {
            "score" => self.console.say(Scoreboard::of(controller.session())),
            "replay" => replay(controller, &self.console),
            "challenge" => {
                let line = Challenge::latest(controller.session())
                    .and_then(|it| it.line(self.settings.web_address.as_ref()));
                self.console.say(line.unwrap_or_else(sentence));
            }
            "review" => {
                let (matches, note) = lists::to_review(controller);
                note.iter().for_each(|note| self.console.aside("note", note));
                self.console.say_all(matches.is_empty().then_some(lists::NOTHING_TO_REVIEW));
                for played in matches {
                    let solver = self.solver(played).await;
                    self.console.say_all(lists::review(played, &solver));
                }
            }
            _ => return false,
        }
        true
    }

    async fn play(&mut self, playing: &mut Playing) -> Exit {
        loop {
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
                    let card = self.knowing(|known| controller.card(known)).await;
                    // The result itself has just been told, if there was one.
                    match (&card.placement, controller.table().and_then(Match::verdict)) {
                        (&Placement::Beside { yours, .. }, _) => self.read_answer(card, yours),
                        (_, Some(_)) => read_parts(&card.parts, &self.console),
                        (_, None) => read_out(&card, None, &self.console),
                    }
                    let again = match controller.info.picks_games {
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
            self.send(playing, command).await;
        }
    }

    fn read_answer(&mut self, mut card: Report, yours: usize) {
        let mut unread = 0;
        for part in &mut card.parts {
            if let Part::Table(headings, rows) = part {
                rows[yours].cells[0] += ", your move";
                self.ranking = vec![Part::Table(headings.clone(), rows.clone())];
                let beyond = rows.split_off(MOVES_READ.min(rows.len()));
                let own = yours.checked_sub(MOVES_READ).map(|place| beyond[place].clone());
                unread = beyond.len() - usize::from(own.is_some());
                rows.extend(own);
            }
        }
        read_out(&card, None, &self.console);
        self.console.say_all((unread > 0).then(|| format!("Type moves to hear {unread} more.")));
    }

    /// Asks until the answer is no request for the last puzzle's moves.
    async fn answer_to(&self, question: String) -> Option<String> {
        loop {
            let answer = self.console.ask(question.clone()).await?;
            if self.ranking.is_empty() || !answer.eq_ignore_ascii_case("moves") {
                return Some(answer);
            }
            read_parts(&self.ranking, &self.console);
        }
    }

    /// Asks for a move or a choice, and acts on the answer.
    async fn ask(&mut self, playing: &mut Playing) -> Option<Exit> {
        if let Some(played) = playing.live.controller.table() {
            prompts::introduce_once(
                played,
                &playing.live.controller,
                &playing.narrator,
                &mut playing.heard,
                &self.console,
            );
        }
        let controller = &playing.live.controller;
        let question = match (controller.waiting(), controller.table()) {
            (Waiting::Choice(offer), _) => {
                let priced = |known: &Knowledge| {
                    let mut offer = offer.clone();
                    controller.mode().price(&mut offer, known).map(|()| offer)
                };
                let offer = self.knowing(priced).await;
                prompts::introduce_offer(&offer, controller.mode(), &self.console);
                playing.heard.panel = true;
                prompts::offer_question(&offer)
            }
            (_, Some(played)) => {
                let news = controller.mode().alongside(played.now());
                let old = std::mem::replace(&mut playing.heard.alongside, news.clone());
                self.console.say_all(news.filter(|news| Some(news) != old.as_ref()));
                prompts::move_question(played)
            }
            (_, None) => return Some(Exit::Menu),
        };
        let Some(answer) = self.answer_to(question).await else { return Some(Exit::Quit) };
        match (answer.to_lowercase().as_str(), controller.table()) {
            ("quit" | "q", _) => return Some(Exit::Quit),
            ("menu", _) => return Some(Exit::Menu),
            ("help" | "?", _) => prompts::help(controller, &self.console),
            ("score", Some(played)) => {
                self.console.say(format_args!("This match: {}.", played.now().standing()));
                self.console
                    .say(format_args!("This session: {}", Scoreboard::of(controller.session())));
            }
            ("score", None) => read_panel(&controller.mode().panel(None), &self.console),
            ("card", Some(played)) => self.console.say_all(played.now().details()),
            ("card", None) => {
                if let Waiting::Choice(offer) = controller.waiting() {
                    self.console.say_all(&offer.holdings)
                }
            }
            ("coach", _) => {
                self.settings.coach = !self.settings.coach;
                let will = if self.settings.coach { "will" } else { "will not" };
                self.console.say(format_args!("Moves {will} be marked."));
            }
            ("hint", _) => match self.send(playing, Command::Hint).await {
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
                    Some(_) => Command::Move(answer.clone()),
                    None => Command::Choose(index.unwrap_or(usize::MAX)),
                };
                if let Some(why) = self.send(playing, command).await {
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

    async fn asks_yes(&self, question: &str) -> bool {
        let answer = self.answer_to(format!("{question} Type y for yes.")).await;
        answer.and_then(|answer| yes_or_no(&answer)) == Some(true)
    }

    /// Records what follows from a command, and only then says it. It gives any refusal.
    async fn send(&mut self, playing: &mut Playing, command: Command) -> Option<String> {
        let Playing { live, narrator, heard } = playing;
        let events = loop {
            match live.controller.send(command.clone(), &self.known) {
                Ok(events) if events.is_empty() => return None,
                Ok(events) => break events,
                Err(Refused::Because(why)) => return Some(why),
                Err(Refused::Until(missing)) => self.learn(missing).await,
            }
        };
        let recorded = self.console.task(Task::Record(live.controller.info.id, events)).await;
        if let Some(Reply::Recorded(_, receipt)) = recorded
            && let Some(news) = live.recorded(*receipt)
        {
            self.console.aside(if live.saving_failed { "warning" } else { "note" }, news);
        }
        let controller = &live.controller;
        let session = controller.session();
        while let Some(entry) = session.entries().get(narrator.told) {
            let told = narrator.tell_next(session);
            match *entry {
                Logged::InMatch { id, kind: LoggedKind::Start, .. } => {
                    prompts::introduce_once(
                        session.get(id),
                        controller,
                        narrator,
                        heard,
                        &self.console,
                    );
                    continue;
                }
                // The question that comes next reads this throw.
                Logged::InMatch { id, kind: LoggedKind::Step, .. }
                    if narrator.told == session.entries().len()
                        && *controller.waiting() == Waiting::Move
                        && matches!(session.get(id).steps().last(), Some(Step::Throw(..)))
                        && session.get(id).now().restates_its_throw() =>
                {
                    continue;
                }
                Logged::InMatch { id, kind: LoggedKind::Step, steps }
                    if controller.marks_moves() =>
                {
                    self.mark(session.get(id), steps - 1).await
                }
                _ => {}
            }
            self.console.say_all(told);
        }
        None
    }

    async fn mark(&mut self, played: &Match, at: usize) {
        let position = &played.positions()[at];
        let Step::Move(_, text) = &played.steps()[at] else { return };
        // Checked first, so that a move with nothing to mark never waits for the solver.
        if self.settings.coach && position.info().nature != Nature::Luck && position.is_a_choice() {
            let mark = Mark::explained(position, text, &self.solver(played).await);
            self.console.say_all(mark.map(|(mark, why)| format!("{} {why}", mark.sentence())));
        }
    }

    async fn solver(&mut self, played: &Match) -> Solver {
        self.knowing(|known| known.solver(&played.setup).cloned()).await
    }

    pub async fn knowing<T>(&mut self, attempt: impl Fn(&Knowledge) -> Result<T, Missing>) -> T {
        loop {
            match attempt(&self.known) {
                Ok(result) => return result,
                Err(missing) => self.learn(missing).await,
            }
        }
    }

    async fn learn(&mut self, missing: Missing) {
        if let Ok(Output::Learned(learned)) = self.console.job(Job::Learn(missing)).await {
            self.known.learn(learned);
        }
    }

    /// Another session may have been recorded since they were read.
    pub fn forget_records(&mut self) {
        self.known.records = None;
    }
}
