//! What plain mode keeps from one session to the next, and what it can say about any of them.

use super::console::Console;
use super::lists;
use super::narrator::{read_out, read_parts, replay};
use crate::analysis::advice::Mark;
use crate::play::controller::Controller;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::ModeInfo;
use crate::play::report::{Part, Report};
use crate::rules::info::Nature;
use crate::rules::input::yes_or_no;
use crate::rules::solver::Solver;
use crate::rules::turn::Step;
use crate::rules::words::sentence;
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::store::open_session::OpenSession;
use crate::tasks::{Job, Output, Reply, Task};
use crate::ui::settings::Settings;

/// So many of a puzzle's moves are read unasked, and the player's own.
const MOVES_READ: usize = 3;

pub struct Face {
    pub console: Console,
    pub settings: Settings,
    pub known: Knowledge,
    /// Every move of the last puzzle, to be read on request.
    ranking: Vec<Part>,
}

impl Face {
    pub fn new(console: Console, settings: Settings, saving: bool) -> Self {
        Self { console, settings, known: Knowledge::new(saving), ranking: Vec::new() }
    }

    pub async fn close(&mut self, mut opened: OpenSession) {
        let closed = self.console.task(Task::Close(opened.controller.info.id)).await;
        if let Some(Reply::Recorded(_, receipt)) = closed {
            opened.recorded(*receipt);
        }
        self.console.say(opened.closing_words());
    }

    /// Does what a word asks of a session, if it is one of those that look back on it.
    pub async fn look_back(&mut self, word: &str, controller: &Controller) -> bool {
        match word {
            "score" => self.console.say(Scoreboard::of(controller.session())),
            "replay" => replay(controller, &self.console),
            "challenge" => self.challenge(controller, None),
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

    pub fn challenge(&self, controller: &Controller, id: Option<MatchId>) {
        let address = self.settings.web_address.as_ref();
        match controller.challenge(id).and_then(|challenge| challenge.line(address)) {
            Ok(line) => self.console.share(line),
            Err(why) => self.console.say(sentence(why)),
        }
    }

    pub fn read_answer(&mut self, mut card: Report, yours: usize) {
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

    pub fn forget_ranking(&mut self) {
        self.ranking.clear();
    }

    /// Asks until the answer is no request for the last puzzle's moves.
    pub async fn answer_to(&self, question: &str) -> Option<String> {
        loop {
            let answer = self.console.ask(question).await?;
            if self.ranking.is_empty() || !answer.eq_ignore_ascii_case("moves") {
                return Some(answer);
            }
            read_parts(&self.ranking, &self.console);
        }
    }

    pub async fn asks_yes(&self, question: &str) -> bool {
        let answer = self.answer_to(&format!("{question} Type y for yes.")).await;
        answer.and_then(|answer| yes_or_no(&answer)) == Some(true)
    }

    pub async fn mark(&mut self, played: &Match, at: usize, mode: &ModeInfo) {
        let position = &played.positions()[at];
        let Step::Move(_, text) = &played.steps()[at] else { return };
        // Checked first, so that a move with nothing to mark never waits for the solver.
        if self.settings.coach && position.info().nature != Nature::Luck && position.is_a_choice() {
            let mark = Mark::explained(position, text, &self.solver(played).await);
            let mark = mark.filter(|(mark, _)| mode.speaks_of(mark));
            self.console.say_all(mark.map(|(mark, why)| format!("{} {why}", mark.sentence())));
        }
    }

    pub async fn solver(&mut self, played: &Match) -> Solver {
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

    pub async fn learn(&mut self, missing: Missing) {
        if let Ok(Output::Learned(learned)) = self.console.job(Job::Learn(missing)).await {
            self.known.learn(learned);
        }
    }

    /// Another session may have been recorded since they were read.
    pub fn forget_records(&mut self) {
        self.known.records = None;
    }
}
