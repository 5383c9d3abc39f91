//! Playing a match: one screen for every game and mode, around each game's own table.

mod ending;
mod hint;

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use self::ending::Ending;
use self::hint::Hint;
use crate::app::board::{Board, highlight};
use crate::app::effect::{Effect, Route, Snapshot, Task};
use crate::app::header::{page, remark};
use crate::app::insight::Insight;
use crate::app::playback::Playback;
use crate::app::screen::{Activity, Event, Keys, Screen};
use crate::app::shared::Shared;
use crate::games;
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::mode::Coach;
use crate::play::request::ModeId;
use crate::rules::game::Highlight;
use crate::rules::info::Nature;
use crate::rules::position::Position;
use crate::rules::setup::Setup;
use crate::rules::turn::Step;
use crate::session::event::{Event as Happened, MatchId};
use crate::session::played::Match;
use crate::ui::action::{Action, Control};
use crate::ui::game_screen::{AnyGameScreen, AnyScene, Intent};
use crate::ui::keymap::Scope;
use crate::ui::surface::Surface;
use crate::ui::widgets::Confetti;

pub struct Table {
    mode: ModeId,
    playback: Playback,
    /// None until the mode has a match ready.
    seat: Option<Seated>,
    /// "practice" or "branch"
    practice: Option<&'static str>,
    confetti: Duration,
}

/// What belongs to the match on the table.
struct Seated {
    id: MatchId,
    setup: Setup,
    screen: Box<dyn AnyGameScreen>,
    insight: Insight,
    hint: Option<Hint>,
    ending: Option<Ending>,
}

pub enum Message {
    Act(Action),
    /// Bring the table to rest.
    Skip,
    Tick(Duration),
    Refresh,
}

impl Table {
    pub fn init(mode: ModeId, shared: &Shared) -> Self {
        let playback = Playback::at(shared.controller(mode), usize::MAX);
        Self { mode, playback, seat: None, practice: None, confetti: Duration::ZERO }
    }

    fn play(&self, command: Command) -> Effect {
        Effect::Play(self.mode, command)
    }

    /// The match on the table, as far as it has been shown.
    fn scene<'a>(&self, controller: &'a Controller) -> Option<(&'a Match, AnyScene<'a>)> {
        let played = controller.table()?;
        let session = controller.session();
        if self.playback.is_behind(session) {
            let shown = self.playback.scene(session).filter(|(shown, _)| shown.id == played.id);
            return shown.or(Some((played, AnyScene::still(&played.positions()[..1]))));
        }
        // A match that is done before its end was one decision, and that stays on show.
        let is_cut_short = played.verdict().is_none() && controller.mode().is_done(played);
        let past = if is_cut_short { &played.positions()[..1] } else { played.positions() };
        Some((
            played,
            AnyScene { choosing: *controller.waiting() == Waiting::Move, ..AnyScene::still(past) },
        ))
    }

    /// Whether a throw or the computer's move is still to be shown.
    fn is_hiding(&self, controller: &Controller) -> bool {
        let is_news = |event: Happened| match event {
            Happened::Step(id, Step::Move(seat, _)) => {
                !controller.session().get(id).now().opponent().is_person(seat)
            }
            Happened::Step(..) | Happened::Result(..) => true,
            _ => false,
        };
        controller.session().events_from(self.playback.shown).any(is_news)
    }

    /// Catches up with the controller, once `progress` has moved the playback on.
    fn follow(&mut self, shared: &Shared, progress: impl FnOnce(&mut Playback)) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        if matches!(controller.waiting(), Waiting::Choice(_) | Waiting::Over) {
            return vec![Effect::Replace(Route::Session(self.mode))];
        }
        let mut effects = Vec::from_iter(controller.wants(&shared.known).map(Effect::Need));
        let was_hiding = self.is_hiding(controller);
        let shown_before = self.playback.shown;
        progress(&mut self.playback);
        let Some((played, scene)) = self.scene(controller) else {
            self.seat = None;
            return effects;
        };
        let is_new_table = self
            .seat
            .as_ref()
            .is_none_or(|seat| seat.id != played.id || seat.setup != played.setup);
        let has_a_choice = is_new_table && scene.now().moves().len() > 1;
        if has_a_choice || was_hiding && !self.is_hiding(controller) {
            effects.push(Effect::Revealed);
        }
        if is_new_table {
            self.seat = Some(Seated::at(played));
        }
        if self.playback.shown > shown_before
            && matches!(highlight(scene), Some(Highlight::Triumph(_)))
        {
            self.confetti = shared.settings.motion.animate(Confetti::LENGTH);
        }
        let is_over = *controller.waiting() == Waiting::Next
            && !self.playback.is_behind(controller.session());
        let Some(seat) = &mut self.seat else { return effects };
        if let (Coach::Speaks, Ok(solver)) =
            (controller.mode().coach(), shared.known.solver(&played.setup))
        {
            seat.insight.follow(played, scene, solver);
        }
        if is_over && seat.ending.is_none() {
            match Ending::of(controller, shared) {
                Ok(ending) => seat.ending = Some(ending),
                Err(missing) => effects.push(Effect::Need(missing)),
            }
            effects.push(Effect::Revealed);
        }
        effects
    }

    fn refresh(&mut self, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        self.practice = controller.practice(&shared.known);
        let chosen = controller.table().map(|played| shared.setup(played.setup.game()));
        if let Some(setup) = chosen.filter(|setup| {
            controller.picks_games()
                && controller.table().is_some_and(|played| played.setup != *setup)
        }) {
            return vec![self.play(Command::Sit(setup))];
        }
        self.follow(shared, |playback| {
            playback.advance(controller, Duration::ZERO, shared.settings.motion)
        })
    }

    /// Lets the card's pause run down, and says if that has brought the card up.
    fn run_pause(&mut self, elapsed: Duration, shared: &Shared) -> Option<Effect> {
        let ending = self.seat.as_mut()?.ending.as_mut()?;
        let has_come_up = ending.tick(elapsed);
        if has_come_up && ending.card.triumph {
            self.confetti = shared.settings.motion.animate(Confetti::LENGTH);
        }
        has_come_up.then_some(Effect::Revealed)
    }

    /// The position that the game's own keys apply to. After a match of one throw, they apply to
    /// the next.
    fn open_position(&self, controller: &Controller) -> Option<Position> {
        let played = controller.table()?;
        let plays_straight_on =
            games::entry(played.setup.game()).one_throw && controller.picks_games();
        match controller.waiting() {
            Waiting::Move => Some(played.now().clone()),
            Waiting::Next if plays_straight_on => Some(played.setup.begin()),
            _ => None,
        }
    }

    /// What the game's screen would make of an action, and how it would then stand.
    fn intent(
        &self,
        action: Action,
        controller: &Controller,
    ) -> Option<(Intent<String>, Box<dyn AnyGameScreen>)> {
        let mut screen = self.seat.as_ref()?.screen.clone();
        let intent = screen.update(&self.open_position(controller)?, action);
        (intent != Intent::Unknown).then_some((intent, screen))
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        let Some(played) = controller.table() else { return vec![Effect::Pass(action)] };
        if let Some((intent, screen)) = self.intent(action, controller) {
            return self.carry_out(intent, screen, controller);
        }
        let is_over = *controller.waiting() == Waiting::Next;
        let goes_on = matches!(action, Action::Throw | Action::Confirm);
        vec![match (action, controller.mode().coach()) {
            _ if goes_on && is_over => return self.play_again(action, controller),
            _ if goes_on && *controller.waiting() == Waiting::Start => self.play(Command::Next),
            _ if goes_on && matches!(controller.waiting(), Waiting::Work(_)) => {
                Effect::notify("the computer is still working out its odds")
            }
            (Action::Up | Action::Down, _) if is_over => {
                self.seat.iter_mut().flat_map(|seat| &mut seat.ending).for_each(Ending::lift);
                return Vec::new();
            }
            (Action::Hint, _) => return self.toggle_hint(played, shared),
            (Action::Share, _) if is_over => return self.share(),
            (Action::Coach | Action::Review, Coach::Silent(why)) => Effect::notify(why),
            (Action::Coach, _) => shared.toggle_coach(),
            (Action::Review, _) if is_over => {
                Effect::Open(Route::Review(Snapshot::of(controller.clone()), played.id))
            }
            (Action::Review, _) => Effect::notify("the review opens when the match is over"),
            (Action::Options, _) if controller.picks_games() => {
                Effect::Open(Route::Options(played.setup.game()))
            }
            (Action::Options, _) => {
                Effect::notify("these matches have the same options for everyone")
            }
            _ => Effect::Pass(action),
        }]
    }

    fn carry_out(
        &mut self,
        intent: Intent<String>,
        screen: Box<dyn AnyGameScreen>,
        controller: &Controller,
    ) -> Vec<Effect> {
        let position = self.open_position(controller);
        let mode = self.mode;
        let Some((seat, mut position)) = self.seat.as_mut().zip(position) else {
            return Vec::new();
        };
        let moving = |text| Effect::Play(mode, Command::Move(text));
        vec![match intent {
            Intent::Play(text) | Intent::PlayAtOnce(text) => {
                // A move that is refused must leave the cursor as it was.
                if let Err(why) = position.play(&text) {
                    return vec![Effect::notify(why)];
                }
                seat.screen = screen;
                seat.hint = None;
                let leave_result = (*controller.waiting() == Waiting::Next)
                    .then_some(Effect::Play(mode, Command::Next));
                return leave_result.into_iter().chain([moving(text)]).collect();
            }
            Intent::Ask(text, question) => Effect::Open(Route::Question(
                question.into(),
                [("Yes".into(), vec![moving(text)]), ("No".into(), Vec::new())],
            )),
            Intent::Adjust(spec, by) if controller.picks_games() => {
                let mut setup = seat.setup.clone();
                setup.options.step(spec, by);
                Effect::Choose(setup)
            }
            Intent::Adjust(..) => Effect::Pass(Action::KeyBar),
            Intent::Leave => Effect::Close,
            Intent::Refuse(why) => Effect::Notify(why),
            Intent::Handled | Intent::Unknown => {
                seat.screen = screen;
                return Vec::new();
            }
        }]
    }

    /// In free play the throw key also opens the next match, where that is no choice and the game
    /// does not put it as a question.
    fn play_again(&self, action: Action, controller: &Controller) -> Vec<Effect> {
        let mut effects = vec![self.play(Command::Next)];
        if let Some(seat) =
            self.seat.as_ref().filter(|_| action == Action::Throw && controller.picks_games())
        {
            let start = seat.setup.begin();
            if start.person_to_move().is_none() {
                effects.push(self.play(Command::Next));
            } else if let (Intent::Play(text), 1) = (
                (games::entry(seat.setup.game()).screen)().update(&start, action),
                start.moves().len(),
            ) {
                effects.push(self.play(Command::Move(text)));
            }
        }
        effects
    }

    fn toggle_hint(&mut self, played: &Match, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        let request = self.play(Command::Hint);
        let Some(seat) = &mut self.seat else { return Vec::new() };
        if seat.hint.take().is_some() {
            return Vec::new();
        }
        if controller.may_hint(&shared.known).is_ok() {
            seat.hint = shared
                .known
                .solver(&played.setup)
                .ok()
                .map(|solver| Hint::of(played.now(), solver));
        }
        // If there is to be no hint, the controller says why.
        vec![request]
    }

    fn share(&self) -> Vec<Effect> {
        match self.seat.as_ref().and_then(|seat| seat.ending.as_ref()?.card.share.clone()) {
            Some(text) => vec![
                Effect::Do(Task::Copy(text.clone())),
                Effect::Do(Task::Keep(text)),
                Effect::notify("copied. It is also printed when you quit"),
            ],
            None => vec![Effect::Pass(Action::Share)],
        }
    }
}

impl Seated {
    fn at(played: &Match) -> Self {
        let screen = (games::entry(played.setup.game()).screen)();
        Self {
            id: played.id,
            setup: played.setup.clone(),
            screen,
            insight: Insight::default(),
            hint: None,
            ending: None,
        }
    }
}

impl Screen for Table {
    type Message = Message;

    fn message(&self, event: Event) -> Option<Message> {
        match event {
            Event::Action(action) => Some(Message::Act(action)),
            Event::Interrupt => Some(Message::Skip),
            Event::Tick(elapsed) => Some(Message::Tick(elapsed)),
            Event::Changed => Some(Message::Refresh),
            _ => None,
        }
    }

    fn update(&mut self, message: Message, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        let motion = shared.settings.motion;
        let (mut effects, pause) = match message {
            Message::Act(action) => return self.act(action, shared),
            Message::Refresh => (self.refresh(shared), Duration::ZERO),
            Message::Skip => (
                self.follow(shared, |playback| playback.seek(controller, usize::MAX)),
                Duration::MAX,
            ),
            Message::Tick(elapsed) => {
                self.confetti = self.confetti.saturating_sub(elapsed);
                let paused = self.run_pause(motion.hasten(elapsed), shared);
                let mut effects =
                    self.follow(shared, |playback| playback.advance(controller, elapsed, motion));
                effects.extend(paused);
                return effects;
            }
        };
        effects.extend(self.run_pause(pause, shared));
        effects
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let controller = shared.controller(self.mode);
        let Some((seat, (played, mut scene))) = self.seat.as_ref().zip(self.scene(controller))
        else {
            let inside = page(controller.entry.name, shared, surface, area);
            return remark("Setting the table...", surface, inside);
        };
        let palette = surface.palette;
        let ending = seat.ending.as_ref();
        scene.lit = seat
            .hint
            .as_ref()
            .and_then(Hint::best)
            .or(ending.and_then(|ending| ending.card.lit.as_deref()));
        let is_thinking = matches!(controller.waiting(), Waiting::Work(_))
            && !self.playback.is_behind(controller.session());
        let thinking = is_thinking.then(|| Line::styled("Working out the odds...", palette.dim));
        let is_coached = shared.settings.coach && controller.mode().coach() == Coach::Speaks;
        let board = Board {
            controller,
            playback: &self.playback,
            played,
            scene,
            screen: &*seat.screen,
            insight: is_coached.then_some(&seat.insight),
            tag: self.practice.or(played.hinted.then_some("practice")),
            caption: thinking.or_else(|| ending?.caption(played, palette)),
            hint: seat.hint.as_ref().map(|hint| hint.lines(palette)),
        };
        surface.pictures &= ending.is_none_or(|ending| !ending.is_up());
        let felt = board.view(shared, surface, area);
        if let Some(ending) = ending.filter(|ending| ending.is_up()) {
            ending.view(&self.keys(shared).controls, surface, felt);
        }
        surface.render(Confetti { left: self.confetti, palette }, felt);
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let controller = shared.controller(self.mode);
        let Some((seat, (played, scene))) = self.seat.as_ref().zip(self.scene(controller)) else {
            return Keys {
                title: controller.entry.name,
                help: controller.entry.rules,
                scope: Scope::Table,
                controls: Vec::new(),
            };
        };
        let info = played.setup.info();
        let is_free = controller.picks_games();
        let speaks = controller.mode().coach() == Coach::Speaks;
        let plays_straight_on = games::entry(info.id).one_throw && is_free;
        let ending = seat.ending.as_ref();
        let is_unbegun = *controller.waiting() == Waiting::Start;

        // The keys go by what has been shown, since those for what follows could give a result
        // away. Through a throw they stay as they were.
        let asked = scene.past.iter().rfind(|position| position.person_to_move().is_some());
        let in_play = asked.is_some() && (ending.is_none() || plays_straight_on);
        let own = seat.screen.controls(asked.unwrap_or(scene.now()));
        let mut controls: Vec<Control> =
            own.into_iter().map(|control| control.when(in_play)).collect();
        controls.retain(|control| {
            is_free || !games::entry(info.id).one_throw || control.actions == [Action::Throw]
        });
        let has_a_choice = asked.is_some_and(|position| position.moves().len() > 1);
        let third = controls
            .iter()
            .enumerate()
            .filter(|(_, control)| control.works)
            .nth(2)
            .map(|(index, _)| index + 1);
        let hint = Control::new(Action::Hint, "hint")
            .when(in_play && has_a_choice && speaks && info.nature != Nature::Luck);
        controls.insert(third.unwrap_or(controls.len()), hint);

        controls.extend(is_unbegun.then(|| Control::new(Action::Throw, "start")));
        if ending.is_some() && !plays_straight_on {
            controls.push(Control::new(Action::Throw, if is_free { "again" } else { "go on" }));
        }
        controls.extend([
            Control::new(Action::Review, "review").when(ending.is_some() && speaks),
            Control::new(Action::Share, "challenge")
                .when(ending.is_some_and(|ending| ending.card.share.is_some())),
            Control::new(
                Action::Down,
                if ending.is_some_and(Ending::is_up) { "table" } else { "card" },
            )
            .when(ending.is_some_and(Ending::has_card)),
            Control::new(Action::Options, "options")
                .when(is_free && (ending.is_some() || !controller.has_started())),
            Control::new(Action::Coach, "coach").when(speaks),
        ]);
        Keys { title: info.name, help: info.rules, scope: Scope::Game(info.id), controls }
    }

    fn motion(&self, shared: &Shared) -> Activity {
        let controller = shared.controller(self.mode);
        let is_pausing = self
            .seat
            .as_ref()
            .and_then(|seat| seat.ending.as_ref())
            .is_some_and(Ending::is_pausing);
        if is_pausing || self.is_hiding(controller) {
            return Activity::Revealing;
        }
        Activity::moving_if(
            self.playback.is_behind(controller.session()) || !self.confetti.is_zero(),
        )
    }

    fn commits(&self, action: Action, shared: &Shared) -> bool {
        let controller = shared.controller(self.mode);
        match self.intent(action, controller) {
            Some((intent, _)) => {
                matches!(intent, Intent::Play(_) | Intent::Ask(..) | Intent::Refuse(_))
            }
            None => {
                matches!(action, Action::Throw | Action::Confirm)
                    && *controller.waiting() != Waiting::Move
            }
        }
    }
}
