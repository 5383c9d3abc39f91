//! Events and reports, in sentences.

use super::console::Console;
use crate::play::controller::Controller;
use crate::play::link::WebAddress;
use crate::play::mode::{Mode, ModeInfo};
use crate::play::report::{Part, Report, ShareKind};
use crate::rules::words::{joined, sentence};
use crate::session::scoreboard::Scoreboard;
use crate::session::session::{Logged, LoggedKind, Session};

/// Tells a session's events in order, each as things then stood.
pub struct Narrator {
    info: &'static ModeInfo,
    mode: Box<dyn Mode>,
    /// How many it has told.
    pub told: usize,
    /// In play, a puzzle's answer is left for its card to tell.
    is_a_replay: bool,
}

impl Narrator {
    pub fn new(controller: &Controller) -> Self {
        Self {
            info: controller.info,
            mode: controller.unplayed_mode(),
            told: 0,
            is_a_replay: false,
        }
    }

    /// The mode as far as has been told, which gives away nothing that is still to come.
    pub fn mode(&self) -> &dyn Mode {
        &*self.mode
    }

    /// Passes over the next event.
    pub fn skip(&mut self, session: &Session) {
        self.mode.observe(&session.event(self.told)).expect("the mode has taken this event before");
        self.told += 1;
    }

    pub fn tell_next(&mut self, session: &Session) -> Vec<String> {
        self.skip(session);
        let (played, kind, steps) = match session.entries()[self.told - 1] {
            Logged::Note(_) if self.info.sets_puzzles() && !self.is_a_replay => return Vec::new(),
            Logged::Note(ref note) => return self.mode.narrate(note),
            Logged::InMatch { id, kind, steps } => (session.get(id), kind, steps),
        };
        let heading = || format!("Match {}: {}.", played.id, played.setup.info().name);
        match kind {
            LoggedKind::Result if self.info.plays_out(played) => {
                vec![format!("{} You {}.", heading(), played.told())]
            }
            _ if self.info.plays_out(played) => Vec::new(),
            LoggedKind::Start if played.setup.position().is_some() => {
                vec![format!("{} {}", heading(), played.positions()[0].situation())]
            }
            LoggedKind::Start => vec![heading()],
            LoggedKind::Step => played.narrate(steps - 1),
            LoggedKind::Hint => Vec::new(),
            LoggedKind::Result => Vec::from_iter(
                played.verdict().map(|end| sentence(end.outcome.headline(played.now().opponent()))),
            ),
        }
    }
}

pub fn replay(controller: &Controller, console: &Console) {
    let session = controller.session();
    console.say(format_args!("Replay of seed {}.", session.header.seed));
    let mut narrator = Narrator { is_a_replay: true, ..Narrator::new(controller) };
    while narrator.told < session.entries().len() {
        console.say_all(narrator.tell_next(session));
    }
    if controller.info.counts_matches() {
        console.say(Scoreboard::of(session))
    }
}

pub fn read_out(report: &Report, address: Option<&WebAddress>, console: &Console) {
    console.say_all((!report.title.is_empty()).then(|| sentence(&report.title)));
    read_parts(&report.parts, console);
    if let Some(share) = &report.share {
        console.say(match share.kind {
            ShareKind::Result => "\nTo share:",
            ShareKind::Answer => "\nTo send back:",
            ShareKind::HandIn => "",
        });
        console.share(share.text(true, address));
        console.say("");
    }
}

/// What the sidebar would show, on one line.
pub fn read_panel(panel: &[Part], console: &Console) {
    let told = joined(panel.iter().flat_map(Part::in_sentences).map(sentence), " ");
    if !told.is_empty() {
        console.say(told)
    }
}

pub fn read_parts(parts: &[Part], console: &Console) {
    console.say_all(parts.iter().flat_map(Part::in_sentences))
}
