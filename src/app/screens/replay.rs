//! Watching a session again, on the same tables, with a timeline to move along.

use std::time::Duration;

use super::prompt::Prompt;
use super::review::ReviewPage;
use super::table::Table;
use crate::app::board::{Board, COACH_AWAY, COACH_BUSY, flourish};
use crate::app::context::Context;
use crate::app::message::Slot;
use crate::app::page::{Nav, Page};
use crate::app::playback::{Playback, next_edge};
use crate::engine::daily;
use crate::engine::review::Review;
use crate::engine::seed::Seed;
use crate::engine::session::{MatchId, Session, Snapshot};
use crate::games;
use crate::ui::key::{Action, Control};
use crate::ui::keymap::Scope;
use crate::ui::look::Role;
use crate::ui::settings::Setting;
use crate::ui::stage::Stage;

const SPEEDS: [(&str, f32); 7] =
    [("1/4", 0.25), ("1/2", 0.5), ("1", 1.0), ("2", 2.0), ("4", 4.0), ("8", 8.0), ("16", 16.0)];
const NORMAL_SPEED: usize = 2;

pub struct Replay {
    snapshot: Snapshot,
    playback: Playback,
    playing: bool,
    /// It is a daily run that is not over, so the coach must stay away.
    sealed: bool,
    speed: usize,
    /// Of the match in view, once its result is showing.
    review: Option<(MatchId, Review)>,
    flourish: Duration,
}

impl Replay {
    pub fn from_start(snapshot: Snapshot) -> Self {
        Self { playing: true, ..Self::paused_at(snapshot, 1) }
    }

    pub fn paused_at(snapshot: Snapshot, events: usize) -> Self {
        let playback = Playback::at(&snapshot.0, events);
        let sealed = daily::is_under_way(&games::daily_course(), &snapshot.0);
        Self {
            snapshot,
            playback,
            sealed,
            playing: false,
            speed: NORMAL_SPEED,
            review: None,
            flourish: Duration::ZERO,
        }
    }

    fn session(&self) -> &Session {
        &self.snapshot.0
    }

    /// The first event only starts a match, so the timeline begins after it.
    fn seek(&mut self, events: usize) {
        self.playback.seek(&self.snapshot.0, events.max(1));
        self.flourish = Duration::ZERO;
    }

    /// The point that a column of the timeline stands for.
    fn point(&self, column: i32, columns: i32) -> usize {
        1 + self.session().events().len().saturating_sub(1) * column as usize
            / (columns - 1).max(1) as usize
    }

    fn draw_timeline(&self, stage: &mut Stage) {
        let (session, shown) = (self.session(), self.playback.shown);
        let (events, wide) = (session.events().len(), stage.width > 60);
        let state = match (self.playback.is_behind(session), self.playing) {
            (false, _) => "Ended",
            (true, true) => "Playing",
            (true, false) => "Paused",
        };
        let speed = SPEEDS[self.speed].0;
        let left = stage.put(
            0,
            0,
            Role::Accent,
            if wide { format!("{state:7} {speed:>3}× ") } else { format!("{state:7} {speed}× ") },
        );
        stage.columns(0, left).clickable(Action::Throw);
        let right = stage.put_right(
            stage.width,
            0,
            Role::Dim,
            format!(" {shown:0$}/{events}", events.to_string().len()),
        );
        let mut line = stage.columns(left, stage.width - left - right);
        let (columns, starts_before) = (line.width, |point| {
            session.matches().partition_point(|played| played.first_event < point)
        });
        let head = (0..columns).find(|&x| self.point(x, columns) >= shown).unwrap_or(0);
        for x in 0..columns {
            let point = self.point(x, columns);
            let starts = x == 0 || starts_before(point) > starts_before(self.point(x - 1, columns));
            let (role, glyph) = match (x < head, starts) {
                _ if x == head => (Role::Strong, "●"),
                (true, true) => (Role::Accent, "╋"),
                (true, false) => (Role::Accent, "━"),
                (false, true) => (Role::Dim, "┼"),
                (false, false) => (Role::Line, "─"),
            };
            line.put(x, 0, role, glyph);
            line.columns(x, 1).clickable(Action::Pick(point));
        }
    }
}

impl Page for Replay {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "Replay",
            "The session is played again from its seed and its moves. Marks on the timeline are where matches start. Digits jump along it in tenths, and a click goes anywhere.\nPlay from here starts a new practice session at this point, with the same dice to come. The original is left as it is.",
        )
    }

    fn scope(&self) -> Scope {
        Scope::Replay
    }

    fn seed<'a>(&'a self, _: &'a Context) -> &'a Seed {
        &self.session().seed
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, if self.playing { "pause" } else { "play" }),
            Control::across("step"),
            Control::up_down("speed").when(self.playing),
            Control::pair(Action::PreviousMatch, Action::NextMatch, "match"),
            Control::new(Action::Branch, "play from here").when(!self.playing),
            Control::new(Action::Review, "review"),
            Control::new(Action::GoTo, "go to"),
            Control::digits(0, 9, "jump"),
            Control::pair(Action::First, Action::Last, "ends"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        let (snapshot, shown) = (self.snapshot.clone(), self.playback.shown);
        let (session, matches) = (&*snapshot.0, snapshot.0.matches());
        match action {
            Action::Throw | Action::Confirm if !self.playback.is_behind(session) => {
                self.seek(1);
                self.playing = true;
            }
            Action::Throw | Action::Confirm => self.playing = !self.playing,
            Action::Left | Action::Right => {
                let back = shown.saturating_sub(usize::from(!self.playback.is_mid_beat()));
                self.seek(if action == Action::Left { back } else { next_edge(session, shown) });
                self.playing = false;
            }
            Action::Up | Action::Down => {
                self.speed = self
                    .speed
                    .saturating_add_signed((-action.direction()).into())
                    .min(SPEEDS.len() - 1)
            }
            Action::NextMatch => {
                let next =
                    matches.get(matches.partition_point(|played| played.first_event < shown));
                self.seek(next.map_or(usize::MAX, |played| played.first_event + 1));
            }
            Action::PreviousMatch => {
                let earlier =
                    &matches[..matches.partition_point(|played| played.first_event + 1 < shown)];
                // While playing, the start of this match is never more than a moment behind.
                let previous = earlier.iter().rev().nth(self.playing.into());
                self.seek(previous.map_or(1, |played| played.first_event + 1));
            }
            Action::First => self.seek(1),
            Action::Last => self.seek(usize::MAX),
            Action::Digit(tenths) => self.seek(session.events().len() * usize::from(tenths) / 10),
            Action::Pick(point) => self.seek(point),
            Action::GoTo => return Nav::Push(Prompt::point(session.events().len()).into()),
            Action::Coach | Action::Review | Action::Branch if self.sealed => {
                context.tell(COACH_AWAY)
            }
            Action::Coach => _ = context.settings.step(Setting::Coach, 1),
            Action::Review => {
                let in_view = self
                    .playback
                    .scene(session)
                    .and_then(|(played, _)| Some((played, context.solver(&played.setup)?)));
                let Some((played, solver)) = in_view else {
                    context.tell(COACH_BUSY);
                    return Nav::Stay;
                };
                self.playing = false;
                return Nav::Push(
                    ReviewPage::new(
                        snapshot.clone(),
                        played.id,
                        played.trail.review(played.trail.end(), solver),
                    )
                    .into(),
                );
            }
            Action::Branch => {
                context.begin(session.branch(shown));
                context.tell("this is a new practice session. The original is unchanged");
                let in_view = self.playback.scene(session).map(|(played, _)| played.setup.clone());
                in_view.iter().for_each(|setup| context.choose(setup.clone()));
                return Nav::Home(
                    in_view.map(|setup| Table::open(Slot::Arcade, setup, context).into()),
                );
            }
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.playing || !self.flourish.is_zero()
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        let (session, elapsed, motion) =
            (&*self.snapshot.0, elapsed.mul_f32(SPEEDS[self.speed].1), context.settings.motion());
        let before = self.playback.shown;
        self.flourish = self.flourish.saturating_sub(elapsed);
        if self.playing {
            self.playback.advance(session, elapsed, session.events().len(), motion);
        }
        if self.playback.shown != before {
            let verdict = self
                .playback
                .scene(session)
                .and_then(|(played, moment)| played.trail.turn(moment.shown).verdict());
            self.flourish = flourish(verdict, motion);
        }
    }

    fn sync(&mut self, context: &mut Context) {
        let session = &*self.snapshot.0;
        self.playing &= self.playback.is_behind(session);
        let Some((played, moment)) = self.playback.scene(session).filter(|_| !self.sealed) else {
            return;
        };
        let solver = context
            .need_solver(&played.setup)
            .filter(|_| played.trail.turn(moment.shown).verdict().is_some());
        if let Some(solver) =
            solver.filter(|_| self.review.as_ref().is_none_or(|(id, _)| *id != played.id))
        {
            self.review = Some((played.id, played.trail.review(moment.shown, &solver)));
        }
    }

    fn draw(&self, context: &Context, stage: &mut Stage) {
        let Some((played, moment)) = self.playback.scene(self.session()) else {
            return stage.page("Replay").say("Nothing was played in this session.");
        };
        let board = Board {
            title: format!(
                "Replay: {}, match {} of {}",
                played.setup.info().name,
                played.id,
                self.session().matches().len()
            ),
            setup: &played.setup,
            table: &*(games::entry(played.setup.game()).table)(),
            trail: &*played.trail,
            moment,
            score: &self.playback.score,
            review: self
                .review
                .as_ref()
                .filter(|(id, _)| *id == played.id)
                .map(|(_, review)| review),
            caption: Vec::new(),
            coach_away: self.sealed,
            flourish: self.flourish,
        };
        board.draw(context, &mut stage.rows(0, stage.height - 1));
        // The table's own places for clicks mean nothing in a replay.
        stage.rows(0, stage.height - 1).clickable(Action::Throw);
        self.draw_timeline(&mut stage.rows(stage.height - 1, 1).padded(1));
    }
}
