//! How much of a session has been shown.
//!
//! The rules settle at once, and this cursor then walks the session's events a *beat* at a time: a
//! step that takes time to show, together with the instant ones before it and any result after it.
//! The scoreboard moves only between beats, so it never tells a result before the piece lands.

use std::time::Duration;

use crate::engine::scoreboard::Scoreboard;
use crate::engine::session::{Event, EventKind, Match, Session};
use crate::games;
use crate::ui::settings::Motion;
use crate::ui::table::Moment;

/// Between beats that follow by themselves, so that each landing can be read.
const REST: Duration = Duration::from_millis(450);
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
    pub score: Scoreboard,
    beat: Option<Beat>,
    rest: Duration,
}

fn pace(session: &Session, event: Event) -> Duration {
    let played = session.get(event.id);
    match event.kind {
        EventKind::Step => {
            (games::entry(played.setup.game()).pace)(&*played.trail, event.steps - 1)
        }
        _ => Duration::ZERO,
    }
}

/// Whether one beat ends and another begins after so many events.
fn is_edge(session: &Session, at: usize) -> bool {
    let events = session.events();
    let (Some(&last), Some(next)) =
        (at.checked_sub(1).and_then(|at| events.get(at)), events.get(at))
    else {
        return true;
    };
    next.kind != EventKind::Result
        && (last.id != next.id || last.kind == EventKind::Start || !pace(session, last).is_zero())
}

pub fn next_edge(session: &Session, after: usize) -> usize {
    (after + 1..session.events().len())
        .find(|&at| is_edge(session, at))
        .unwrap_or(session.events().len())
}

impl Playback {
    pub fn at(session: &Session, events: usize) -> Self {
        let mut playback =
            Self { shown: 0, score: Scoreboard::default(), beat: None, rest: Duration::ZERO };
        playback.seek(session, events);
        playback
    }

    /// Jumps to the edge at or before so many events.
    pub fn seek(&mut self, session: &Session, events: usize) {
        self.shown =
            (0..=events.min(session.events().len())).rfind(|&at| is_edge(session, at)).unwrap_or(0);
        self.score.seek(session, self.shown);
        (self.beat, self.rest) = (None, Duration::ZERO);
    }

    pub fn is_behind(&self, session: &Session) -> bool {
        self.shown < session.events().len()
    }

    pub fn is_mid_beat(&self) -> bool {
        self.beat.is_some()
    }

    /// Lets time pass, but not beyond the edge `until`.
    pub fn advance(&mut self, session: &Session, elapsed: Duration, until: usize, motion: Motion) {
        let mut time = motion.hasten(elapsed);
        while self.shown < until {
            if time < self.rest {
                self.rest -= time;
                return;
            }
            time -= std::mem::take(&mut self.rest);
            let mut beat = self.beat.unwrap_or_else(|| {
                let end = next_edge(session, self.shown);
                Beat {
                    end,
                    length: session.events()[self.shown..end]
                        .iter()
                        .map(|&event| pace(session, event))
                        .sum(),
                    elapsed: Duration::ZERO,
                }
            });
            beat.elapsed += time;
            if motion != Motion::Off && beat.elapsed < beat.length {
                self.beat = Some(beat);
                return;
            }
            time = beat.elapsed.saturating_sub(beat.length);
            self.seek(session, beat.end);
            self.rest = match session.events()[beat.end - 1].kind {
                _ if beat.end == until => Duration::ZERO,
                EventKind::Result => RESULT_REST,
                _ if beat.length.is_zero() => Duration::ZERO,
                // Without motion there is no flight to follow, so each landing stays longer.
                _ if motion == Motion::Off => REST * 3 / 2,
                _ => REST,
            };
        }
    }

    /// The match in view, and the moment that it has reached.
    pub fn scene<'a>(&self, session: &'a Session) -> Option<(&'a Match, Moment)> {
        let (events, salt) = (session.events(), self.shown);
        let (event, shown, coming) = match self.beat {
            Some(Beat { end, length, elapsed }) => {
                let first = events[self.shown];
                (
                    first,
                    first.steps - usize::from(first.kind == EventKind::Step),
                    Some((events[end - 1].steps, elapsed.div_duration_f32(length))),
                )
            }
            None => {
                events.get(self.shown.saturating_sub(1)).map(|&last| (last, last.steps, None))?
            }
        };
        Some((session.get(event.id), Moment { shown, coming, choosing: false, salt }))
    }
}
