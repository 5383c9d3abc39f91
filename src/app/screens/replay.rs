//! Watching a session again, on the same tables, with a timeline to move along.

use crate::app::board::{InView, fresh_screen};
use crate::app::effect::{Effect, Route};
use crate::app::live_odds::LiveOdds;
use crate::app::playback::{Playback, next_edge};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::card;
use crate::play::knowledge::Missing;
use crate::play::mode::Coach;
use crate::session::event::MatchId;
use crate::session::session::{LoggedKind, Session};
use crate::tasks::{Job, Snapshot};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Phrase, Sheet, Slider, View, notable, plain, quiet};

const SPEEDS: [(&str, f32); 7] =
    [("1/4", 0.25), ("1/2", 0.5), ("1", 1.0), ("2", 2.0), ("4", 4.0), ("8", 8.0), ("16", 16.0)];
const NORMAL_SPEED: usize = 2;
/// More than any timeline could show apart.
const MOST_MARKS: usize = 400;
const HELP: &str = "The session is played again from its seed and its moves. Marks on the timeline are where matches start. Choose any point on it to go there.\n\
    Play from here starts a new practice session at this point, with the same dice to come. The original is left as it is.";

pub struct Replay {
    snapshot: Snapshot,
    playback: Playback,
    live_odds: LiveOdds,
    /// The luck and skill of the match in view, once its result is showing.
    verdict: Option<(MatchId, String)>,
    playing: bool,
    /// The points at which matches start.
    starts: Vec<usize>,
    /// An index into [`SPEEDS`].
    speed: usize,
}

impl Replay {
    pub fn init(snapshot: Snapshot, paused_at: Option<usize>) -> Self {
        let playback =
            Playback::at(&snapshot, paused_at.unwrap_or(0).max(first_point(snapshot.session())));
        let session = snapshot.session();
        let playing =
            paused_at.is_none_or(|point| session.entries()[point - 1].is(LoggedKind::Start));
        let marked = session.matches().iter().step_by(1 + session.matches().len() / MOST_MARKS);
        Self {
            starts: marked.map(|played| session.moment(played.id, 0)).collect(),
            snapshot,
            playback,
            live_odds: LiveOdds::default(),
            verdict: None,
            playing,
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
        let (Some((played, scene)), Coach::Speaks) =
            (self.playback.scene(session), self.snapshot.coach())
        else {
            return Ok(());
        };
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

    fn timeline(&self) -> Slider {
        let events = self.session().entries().len();
        let state = match (self.playback.is_behind(self.session()), self.playing) {
            (false, _) => "Ended",
            (true, true) => "Playing",
            (true, false) => "Paused",
        };
        let digits = events.to_string().len();
        Slider {
            name: "Timeline",
            label: vec![
                notable(format!("{state:7} ")),
                quiet("speed ").extra(),
                notable(format!("{:>3}×", SPEEDS[self.speed].0)),
            ],
            figure: quiet(format!("{:digits$}/{events}", self.playback.shown)).into(),
            least: 1,
            value: self.playback.shown,
            most: events,
            ticks: self.starts.clone(),
            pointer: None,
        }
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

    fn view(&self, shared: &Shared) -> View {
        let Some((played, scene)) = self.playback.scene(self.session()) else {
            return View::Sheet(
                Sheet::titled("Replay").saying("Nothing was played in this session."),
            );
        };
        let is_coached = shared.settings.coach && self.snapshot.coach() == Coach::Speaks;
        let in_view = InView {
            controller: &self.snapshot,
            playback: &self.playback,
            played,
            scene,
            screen: &*fresh_screen(&played.setup),
            live_odds: is_coached.then_some(&self.live_odds),
            advice: None,
            ranking: None,
        };
        let mut board = in_view.board(shared);
        board.tag = Some(format!("replay, {} of {}", played.id, self.session().matches().len()));
        board.felt.action = Some(Action::Throw);
        board.timeline = Some(self.timeline());
        if scene.now().verdict().is_some() {
            let result = card::bare(played);
            let mut words = vec![Phrase::new(result.tone, format!("{}. ", result.title))];
            if let Some((id, split)) = &self.verdict
                && *id == played.id
            {
                words.push(plain(split));
            }
            board.caption = Some(words);
        }
        View::Board(Box::new(board))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let in_view = self.playback.scene(self.session());
        let is_finished = in_view.is_some_and(|(played, _)| played.verdict().is_some());
        let controls = vec![
            Control::new(Action::Throw, if self.playing { "pause" } else { "play" }),
            Control::across("step").with_ends("step back", "step on"),
            Control::up_down("speed")
                .with_ends("faster", "slower")
                .out_of_sight()
                .when(self.playing),
            Control::new(Action::Branch, "play from here")
                .out_of_sight()
                .when(!self.playing && self.snapshot.can_branch()),
            Control::new(Action::Review, "review"),
            Control::new(Action::Share, "send").out_of_sight().when(is_finished),
            Control::new(Action::NextMatch, "next").out_of_sight(),
            Control::new(Action::PreviousMatch, "previous").out_of_sight(),
            Control::new(Action::GoTo, "go to").for_keys(),
            Control::digits(0, 9, "jump by tenths"),
            Control::new(Action::First, "start").for_keys(),
            Control::new(Action::Last, "end").for_keys(),
            shared.coach_key(),
        ];
        Keys { title: "Replay", help: HELP, scope: Scope::Replay, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(self.playing)
    }
}
