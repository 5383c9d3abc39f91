//! How much of a session has been shown.
//!
//! The rules settle at once, and this cursor then walks the session's events a *beat* at a time: a
//! step that takes time to show, together with the instant ones before it and any result after it.
//! The scoreboard moves only between beats, so it never tells a result before the piece lands.

use std::time::Duration;

use crate::games;
use crate::play::controller::Controller;
use crate::play::mode::Mode;
use crate::rules::turn::{Step, Turn};
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::session::session::{Logged, LoggedKind, Session};
use crate::ui::game_screen::AnyScene;
use crate::ui::settings::Motion;

/// Between two throws of the computer's, or of chance's own.
const SHORT_REST: Duration = Duration::from_millis(140);
/// When the turn passes, and before a person's move in a replay.
const REST: Duration = Duration::from_millis(500);
/// Before a replay goes on from a result.
const RESULT_REST: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
struct Beat {
    end: usize,
    length: Duration,
    elapsed: Duration,
}

pub struct Playback {
    /// A count of events, and always at the edge of a beat.
    pub shown: usize,
    /// These two know only what has been shown.
    pub score: Scoreboard,
    pub mode: Box<dyn Mode>,
    beat: Option<Beat>,
    rest: Duration,
}

fn duration(session: &Session, entry: &Logged) -> Duration {
    let Logged::InMatch { id, kind: LoggedKind::Step, steps } = *entry else {
        return Duration::ZERO;
    };
    let played = session.get(id);
    let duration = games::cabinet(played.setup.game()).duration;
    duration(&played.positions()[steps - 1], &played.positions()[steps])
}

/// Whether one beat ends and another begins after so many events.
fn is_edge(session: &Session, at: usize) -> bool {
    let Some([last, next]) =
        at.checked_sub(1).and_then(|before| session.entries().get(before..=at))
    else {
        return true;
    };
    let is_another_match = last.place().map(|(id, _)| id) != next.place().map(|(id, _)| id);
    let is_aftermath = next.is(LoggedKind::Result) || next.place().is_none();
    !is_aftermath
        && (is_another_match || last.is(LoggedKind::Start) || !duration(session, last).is_zero())
}

pub fn next_edge(session: &Session, after: usize) -> usize {
    let length = session.entries().len();
    (after + 1..length).find(|&at| is_edge(session, at)).unwrap_or(length)
}

/// How long to leave a beat's end on show, before the next begins by itself.
fn rest_after(session: &Session, end: usize) -> Duration {
    let Logged::InMatch { id, kind: LoggedKind::Step, steps } = session.entries()[end - 1] else {
        return RESULT_REST;
    };
    let played = session.get(id);
    let position = &played.positions()[steps];
    let (Step::Move(seat, _) | Step::Throw(seat, _)) = played.steps()[steps - 1];
    match position.turn() {
        Turn::Chance(_) => SHORT_REST,
        Turn::Seat(next) if next == seat && position.person_to_move().is_none() => SHORT_REST,
        _ => REST,
    }
}

impl Playback {
    pub fn at(controller: &Controller, events: usize) -> Self {
        let mode = controller.unplayed_mode();
        let mut playback =
            Self { shown: 0, score: Scoreboard::default(), mode, beat: None, rest: Duration::ZERO };
        playback.seek(controller, events);
        playback
    }

    /// Jumps to the edge at or before so many events. Going forward counts only what is new.
    pub fn seek(&mut self, controller: &Controller, events: usize) {
        let session = controller.session();
        let events = events.min(session.entries().len());
        let edge = (0..=events).rfind(|&at| is_edge(session, at)).unwrap_or(0);
        if edge < self.shown {
            *self = Self::at(controller, 0);
        }
        for index in self.shown..edge {
            self.score.count(session, &session.entries()[index]);
            self.mode.observe(&session.event(index)).expect("the mode has taken this event before");
        }
        self.shown = edge;
        self.beat = None;
        self.rest = Duration::ZERO;
    }

    pub fn is_behind(&self, session: &Session) -> bool {
        self.shown < session.entries().len()
    }

    pub fn is_mid_beat(&self) -> bool {
        self.beat.is_some()
    }

    /// Lands whatever is in the air.
    pub fn finish_beat(&mut self, controller: &Controller) {
        if self.beat.is_some() {
            // A mode's note may have joined the beat since it began.
            self.seek(controller, next_edge(controller.session(), self.shown));
        }
    }

    pub fn advance(&mut self, controller: &Controller, elapsed: Duration, motion: Motion) {
        let session = controller.session();
        let mut time = motion.hasten(elapsed);
        while self.is_behind(session) {
            if time < self.rest {
                self.rest -= time;
                return;
            }
            time -= std::mem::take(&mut self.rest);
            let mut beat = self.beat.unwrap_or_else(|| {
                let end = next_edge(session, self.shown);
                let entries = &session.entries()[self.shown..end];
                let length = entries.iter().map(|entry| duration(session, entry)).sum();
                Beat { end, length, elapsed: Duration::ZERO }
            });
            beat.elapsed += time;
            self.beat = Some(beat);
            if beat.elapsed < motion.animate(beat.length) {
                return;
            }
            time = beat.elapsed - motion.animate(beat.length);
            let has_a_step = session.entries()[self.shown].is(LoggedKind::Step);
            self.finish_beat(controller);
            let Some(next) = session.entries().get(self.shown) else { return };
            // A match's last move is left on show even if it took no time, as a puzzle's may.
            if !beat.length.is_zero() || has_a_step && next.is(LoggedKind::Start) {
                // Without motion there is no flight to follow, so each landing stays longer.
                let least = if motion == Motion::Off { REST } else { Duration::ZERO };
                self.rest = rest_after(session, self.shown).max(least);
            }
        }
    }

    /// The match in view, and the moment that it has reached.
    pub fn scene<'a>(&self, session: &'a Session) -> Option<(&'a Match, AnyScene<'a>)> {
        let entries = session.entries();
        let Some(Beat { end, length, elapsed }) = self.beat else {
            let (id, steps) =
                entries[..self.shown].iter().rev().chain(entries).find_map(Logged::place)?;
            let played = session.get(id);
            return Some((played, AnyScene::still(&played.positions()[..=steps])));
        };
        let beat = &entries[self.shown..end];
        let (id, first) = beat.iter().find(|entry| entry.is(LoggedKind::Step))?.place()?;
        let (_, last) = beat.iter().rev().find_map(Logged::place)?;
        let played = session.get(id);
        let coming = Some((&played.positions()[first..=last], elapsed.div_duration_f32(length)));
        let still = AnyScene::still(&played.positions()[..first]);
        Some((played, AnyScene { coming, salt: self.shown, ..still }))
    }
}
