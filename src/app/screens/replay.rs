//! Watching a session again, on the same tables, with a timeline to move along.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::board::{Board, fresh_screen};
use crate::app::effect::{Effect, Route};
use crate::app::header::{page, remark};
use crate::app::live_odds::LiveOdds;
use crate::app::playback::{Playback, next_edge};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::card;
use crate::play::knowledge::Missing;
use crate::play::mode::Coach;
use crate::session::event::MatchId;
use crate::session::session::Session;
use crate::tasks::{Job, Snapshot};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::layout::{bottom_lines, top_line};
use crate::ui::rows::pitch;
use crate::ui::surface::Surface;

const SPEEDS: [(&str, f32); 7] =
    [("1/4", 0.25), ("1/2", 0.5), ("1", 1.0), ("2", 2.0), ("4", 4.0), ("8", 8.0), ("16", 16.0)];
const NORMAL_SPEED: usize = 2;
const HELP: &str = "The session is played again from its seed and its moves. Marks on the timeline are where matches start. Choose any point on it to go there.\n\
    Play from here starts a new practice session at this point, with the same dice to come. The original is left as it is.";

pub struct Replay {
    snapshot: Snapshot,
    playback: Playback,
    live_odds: LiveOdds,
    /// The luck and skill of the match in view, once its result is showing.
    verdict: Option<(MatchId, String)>,
    playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl Replay {
    pub fn init(snapshot: Snapshot, paused_at: Option<usize>) -> Self {
        let playback =
            Playback::at(&snapshot, paused_at.unwrap_or(0).max(first_point(snapshot.session())));
        Self {
            snapshot,
            playback,
            live_odds: LiveOdds::default(),
            verdict: None,
            playing: paused_at.is_none(),
            speed: NORMAL_SPEED,
        }
    }

    fn session(&self) -> &Session {
        self.snapshot.session()
    }

    fn seek(&mut self, events: usize) {
        self.playback.seek(&self.snapshot, events.max(first_point(self.snapshot.session())));
    }

    /// The point just after the start of the match with this index, or else the end.
    fn start_of(&self, index: usize) -> usize {
        let session = self.session();
        session.matches().get(index).map_or(usize::MAX, |played| session.moment(played.id, 0))
    }

    fn previous_match(&self) -> usize {
        // While playing, the start of this match is never more than a moment behind.
        let begun_earlier = self.session().started_by(self.playback.shown.saturating_sub(1));
        self.start_of(begun_earlier.saturating_sub(1 + usize::from(self.playing)))
    }

    /// Asks the solver about whatever is now in view.
    fn follow(&mut self, shared: &Shared) -> Result<(), Missing> {
        let session = self.snapshot.session();
        self.playing &= self.playback.is_behind(session);
        let in_view =
            self.playback.scene(session).filter(|_| self.snapshot.coach() == Coach::Speaks);
        let Some((played, scene)) = in_view else { return Ok(()) };
        let solver = shared.known.solver(&played.setup);
        let solver = solver.inspect_err(|_| self.live_odds = LiveOdds::default())?;
        self.live_odds.follow(played, scene, solver);
        let is_told = self.verdict.as_ref().is_some_and(|(id, _)| *id == played.id);
        if scene.now().verdict().is_some() && !is_told {
            self.verdict = Some((played.id, shared.known.review(played)?.sentence()));
        }
        Ok(())
    }

    /// A run that is not over must not be looked into.
    fn unless_sealed(&self, effect: Effect) -> Vec<Effect> {
        match self.snapshot.coach() {
            Coach::Speaks => vec![effect],
            Coach::Silent(why) => vec![Effect::notify(why)],
        }
    }

    fn pause_at(&mut self, events: usize) {
        self.seek(events);
        self.playing = false;
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        let shown = self.playback.shown;
        let events = self.session().entries().len();
        match action {
            Action::Throw | Action::Confirm if !self.playback.is_behind(self.session()) => {
                self.seek(0);
                self.playing = true;
            }
            Action::Throw | Action::Confirm => {
                self.playing = !self.playing;
                self.playback.finish_beat(&self.snapshot);
            }
            Action::Left if self.playback.is_mid_beat() => self.pause_at(shown),
            Action::Left => self.pause_at(shown.saturating_sub(1)),
            Action::Right => self.pause_at(next_edge(self.session(), shown)),
            Action::Up => self.speed = Action::Down.step(Some(self.speed), SPEEDS.len())?,
            Action::Down => self.speed = Action::Up.step(Some(self.speed), SPEEDS.len())?,
            Action::NextMatch => self.seek(self.start_of(self.session().started_by(shown))),
            Action::PreviousMatch => self.seek(self.previous_match()),
            Action::First => self.seek(0),
            Action::Last => self.seek(usize::MAX),
            Action::Digit(tenths) => self.seek(events * usize::from(tenths) / 10),
            Action::Click(Target::Point(point)) => self.seek(point),
            Action::GoTo => return Some(vec![Effect::Open(Route::GoTo(events))]),
            Action::Coach => return Some(self.unless_sealed(shared.toggle_coach())),
            Action::Review => return Some(self.review()),
            Action::Share => {
                let (played, _) = self.playback.scene(self.session())?;
                return Some(vec![shared.send(self.snapshot.to_send(Some(played.id)))]);
            }
            Action::Branch => return Some(self.branch()),
            _ => return None,
        }
        Some(Effect::needs_of(self.follow(shared)))
    }

    fn review(&mut self) -> Vec<Effect> {
        self.playing = false;
        self.playback.finish_beat(&self.snapshot);
        let Some((played, _)) = self.playback.scene(self.session()) else { return Vec::new() };
        self.unless_sealed(Effect::Open(Route::Review(self.snapshot.clone(), played.id)))
    }

    fn branch(&self) -> Vec<Effect> {
        if !self.snapshot.can_branch() {
            let why = "only free play and the daily run can be played from the middle";
            return vec![Effect::notify(why)];
        }
        self.unless_sealed(Effect::Start(Job::Branch(self.snapshot.clone(), self.playback.shown)))
    }

    fn view_timeline(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let session = self.session();
        let events = session.entries().len();
        let state = match (self.playback.is_behind(session), self.playing) {
            (false, _) => "Ended",
            (true, true) => "Playing",
            (true, false) => "Paused",
        };
        let status = format!("{state:7} {:>3}×", SPEEDS[self.speed].0);
        let count =
            format!("{:width$}/{events}", self.playback.shown, width = events.to_string().len());
        // With two lines, the timeline has the whole of the second.
        let [words, below] = top_line(area);
        let widths =
            [Constraint::Length(12), Constraint::Fill(1), Constraint::Length(count.len() as u16)];
        let [left, between, right] = words.layout(&Layout::horizontal(widths).spacing(1));
        let line = if below.is_empty() { between } else { below };
        surface.render(Span::styled(status, palette.accent), left);
        surface.render(Span::styled(count, palette.dim), right);

        let point = |column: u16| {
            1 + events.saturating_sub(1) * usize::from(column) / usize::from(line.width - 1).max(1)
        };
        let head =
            (0..line.width).find(|&column| point(column) >= self.playback.shown).unwrap_or(0);
        for (column, place) in (0..).zip(line.columns()) {
            let starts = column == 0
                || session.started_by(point(column)) > session.started_by(point(column - 1));
            let mark = match (column < head, starts) {
                _ if column == head => Span::styled("●", palette.strong),
                (true, true) => Span::styled("╋", palette.accent),
                (true, false) => Span::styled("━", palette.accent),
                (false, true) => Span::styled("┼", palette.dim),
                (false, false) => Span::styled("─", palette.line),
            };
            surface.render(mark, place);
            let whole_height = Rect { y: area.y, height: area.height, ..place };
            surface.on_click(whole_height, Action::Click(Target::Point(point(column))));
        }
        surface.focus(Rect { x: line.x + head, ..line });
    }
}

/// Before its first match has started, a session has nothing to show.
fn first_point(session: &Session) -> usize {
    session.matches().first().map_or(0, |played| session.moment(played.id, 0))
}

impl Screen for Replay {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(action) => return self.act(action, shared),
            ScreenEvent::Tick(elapsed) => {
                let elapsed = elapsed.mul_f32(SPEEDS[self.speed].1);
                self.playback.advance(&self.snapshot, elapsed, shared.settings.motion);
            }
            ScreenEvent::Changed => {}
            _ => return None,
        }
        Some(Effect::needs_of(self.follow(shared)))
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let Some((played, scene)) = self.playback.scene(self.session()) else {
            let inside = page("Replay", shared, surface, area);
            return remark("Nothing was played in this session.", surface, inside);
        };
        let palette = surface.palette;
        let caption = scene.now().verdict().map(|_| {
            let result = card::bare(played);
            let verdict = self.verdict.as_ref().filter(|(id, _)| *id == played.id);
            let split = verdict.map_or("", |(_, sentence)| sentence);
            Line::from_iter([
                Span::styled(format!("{}. ", result.title), palette.tone(result.tone)),
                Span::styled(split, palette.text),
            ])
        });
        let tag = format!("replay, {} of {}", played.id, self.session().matches().len());
        let is_coached = shared.settings.coach && self.snapshot.coach() == Coach::Speaks;
        let board = Board {
            controller: &self.snapshot,
            playback: &self.playback,
            played,
            scene,
            screen: &*fresh_screen(&played.setup),
            live_odds: is_coached.then_some(&self.live_odds),
            tag: Some(&tag),
            caption,
            hint: None,
            ranking: None,
        };
        let [above, timeline] = bottom_lines(area, pitch(surface));
        board.view(shared, surface, above);
        // The table's own places for clicks mean nothing in a replay.
        surface.on_click(area, Action::Throw);
        self.view_timeline(surface, timeline.inner(Margin::new(1, 0)));
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let in_view = self.playback.scene(self.session());
        let is_finished = in_view.is_some_and(|(played, _)| played.verdict().is_some());
        let controls = vec![
            Control::new(Action::Throw, if self.playing { "pause" } else { "play" }),
            Control::across("step"),
            Control::up_down("speed").when(self.playing),
            Control::new(Action::Branch, "play from here")
                .when(!self.playing && self.snapshot.can_branch()),
            Control::new(Action::Review, "review"),
            Control::new(Action::Share, "send").when(is_finished),
            Control::new(Action::NextMatch, "next"),
            Control::new(Action::PreviousMatch, "previous"),
            Control::new(Action::GoTo, "go to"),
            Control::digits(0, 9, "jump by tenths"),
            Control::new(Action::First, "start"),
            Control::new(Action::Last, "end"),
            shared.coach_key(),
        ];
        Keys { title: "Replay", help: HELP, scope: Scope::Replay, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(self.playing)
    }
}
