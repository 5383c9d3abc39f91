//! What the table holds, and how it keeps up with the controller.

use std::time::Duration;

use super::ending::Ending;
use super::hint::Hint;
use super::puzzle::Puzzle;
use crate::analysis::records::{Practice, Records};
use crate::app::board::{fresh_screen, highlight};
use crate::app::effect::{Effect, Route};
use crate::app::live_odds::LiveOdds;
use crate::app::playback::Playback;
use crate::app::shared::Shared;
use crate::games;
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::request::ModeId;
use crate::rules::game::Highlight;
use crate::rules::setup::Setup;
use crate::rules::turn::Step;
use crate::session::event::{Event, MatchId};
use crate::session::played::Match;
use crate::session::session::Session;
use crate::ui::game_screen::{AnyGameScreen, AnyScene};
use crate::ui::motion::CONFETTI;

pub struct TableScreen {
    pub(super) mode: ModeId,
    /// Whether the player picks the games here, and their options.
    pub(super) is_free: bool,
    pub(super) playback: Playback,
    /// None until the mode has a match ready.
    pub(super) on_show: Option<MatchOnShow>,
    pub(super) practice: Option<Practice>,
    pub(super) confetti: Duration,
}

/// What belongs to the match on the table.
pub(super) struct MatchOnShow {
    pub(super) id: MatchId,
    pub(super) setup: Setup,
    pub(super) screen: Box<dyn AnyGameScreen>,
    pub(super) live_odds: LiveOdds,
    pub(super) hint: Option<Hint>,
    pub(super) puzzle: Option<Puzzle>,
    pub(super) ending: Option<Ending>,
    /// Whether the player has never met this game before.
    pub(super) is_a_first: bool,
}

impl TableScreen {
    pub fn init(mode: ModeId, shared: &Shared) -> Self {
        let controller = shared.controller(mode);
        let is_free = controller.info.picks_games();
        let playback = Playback::at(controller, usize::MAX);
        Self { mode, is_free, playback, on_show: None, practice: None, confetti: Duration::ZERO }
    }

    pub(super) fn play(&self, command: Command) -> Effect {
        Effect::Play(self.mode, command)
    }

    pub(super) fn ending(&self) -> Option<&Ending> {
        self.on_show.as_ref()?.ending.as_ref()
    }

    /// Whether a match here is a single throw, after which a key goes straight on to the next.
    pub(super) fn plays_straight_on(&self, controller: &Controller) -> bool {
        let is_one_throw = |played: &Match| games::cabinet(played.setup.game()).one_throw;
        self.is_free && controller.table().is_some_and(is_one_throw)
    }

    /// The match on the table, as far as it has been shown.
    pub(super) fn scene<'a>(
        &self,
        controller: &'a Controller,
    ) -> Option<(&'a Match, AnyScene<'a>)> {
        let played = controller.table()?;
        let session = controller.session();
        if self.playback.is_behind(session) {
            let shown = self.playback.scene(session).filter(|(shown, _)| shown.id == played.id);
            return shown.or(Some((played, AnyScene::still(&played.positions()[..1]))));
        }
        // A match that is done before its end was one decision, and that stays on show.
        let is_cut_short = played.verdict().is_none() && controller.info.is_done(played);
        let past = if is_cut_short { &played.positions()[..1] } else { played.positions() };
        let choosing = *controller.waiting() == Waiting::Move;
        Some((played, AnyScene { choosing, ..AnyScene::still(past) }))
    }

    /// Whether a throw or the computer's move is still to be shown.
    pub(super) fn is_hiding(&self, controller: &Controller) -> bool {
        let is_news = |event: Event| match event {
            Event::Step(id, Step::Move(seat, _)) => {
                !controller.session().get(id).now().opponent().is_person(seat)
            }
            Event::Step(..) | Event::Result(..) => true,
            _ => false,
        };
        controller.session().events_from(self.playback.shown).any(is_news)
    }

    /// Catches up with the controller, once `progress` has moved the playback on.
    pub(super) fn follow(
        &mut self,
        shared: &Shared,
        progress: impl FnOnce(&mut Playback),
    ) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        if matches!(controller.waiting(), Waiting::Choice(_) | Waiting::Over) {
            return vec![Effect::Replace(Route::Session(self.mode))];
        }
        let mut effects = Vec::from_iter(controller.wants(&shared.known).map(Effect::Need));
        let was_hiding = self.is_hiding(controller);
        let shown_before = self.playback.shown;
        progress(&mut self.playback);
        let Some((played, scene)) = self.scene(controller) else {
            self.on_show = None;
            return effects;
        };
        let is_another = |shown: &MatchOnShow| shown.id != played.id || shown.setup != played.setup;
        let is_new_table = self.on_show.as_ref().is_none_or(is_another);
        let has_a_choice = is_new_table && scene.now().moves().len() > 1;
        if has_a_choice || was_hiding && !self.is_hiding(controller) {
            effects.push(Effect::Revealed);
        }
        if is_new_table {
            self.on_show = Some(MatchOnShow::at(played, controller, shared));
        }
        if self.playback.shown > shown_before
            && matches!(highlight(scene), Some(Highlight::Triumph(_)))
        {
            self.confetti = shared.settings.motion.animate(CONFETTI);
        }
        let is_over = *controller.waiting() == Waiting::Next
            && !self.playback.is_behind(controller.session());
        let ends_on_a_line = self.plays_straight_on(controller);
        let Some(on_show) = &mut self.on_show else { return effects };
        if let (true, Ok(solver)) = (controller.marks_moves(), shared.known.solver(&played.setup)) {
            on_show.live_odds.follow(played, scene, solver);
        }
        if (is_new_table || played.steps().is_empty())
            && let Some(records) = &shared.known.records
        {
            on_show.is_a_first = is_a_first(played, controller.session(), records);
        }
        if controller.info.sets_puzzles() && on_show.puzzle.is_none() {
            match Puzzle::of(played, controller, &shared.known) {
                Ok(puzzle) => on_show.puzzle = Some(puzzle),
                Err(missing) => effects.push(Effect::Need(missing)),
            }
        }
        if is_over && on_show.ending.is_none() {
            let ending = if ends_on_a_line {
                Ok(Ending::line(controller))
            } else {
                Ending::of(controller, shared)
            };
            match ending {
                Ok(ending) => on_show.ending = Some(ending),
                Err(missing) => effects.push(Effect::Need(missing)),
            }
            effects.push(Effect::Revealed);
        }
        effects
    }

    pub(super) fn refresh(&mut self, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        self.practice = controller.practice(&shared.known);
        if self.is_free
            && let Some(played) = controller.table()
        {
            let chosen = shared.setup(played.setup.game());
            if chosen != played.setup {
                return vec![self.play(Command::Sit(chosen))];
            }
        }
        self.follow(shared, |playback| {
            playback.advance(controller, Duration::ZERO, shared.settings.motion)
        })
    }

    /// Lets the card's pause run down, and says if that has brought the card up.
    pub(super) fn run_pause(&mut self, elapsed: Duration, shared: &Shared) -> Option<Effect> {
        let ending = self.on_show.as_mut()?.ending.as_mut()?;
        let has_come_up = ending.tick(elapsed);
        if has_come_up && ending.card.triumph {
            self.confetti = shared.settings.motion.animate(CONFETTI);
        }
        let has_cards = shared.controller(self.mode).info.has_cards();
        has_come_up.then(|| if has_cards { Effect::Revealed } else { self.play(Command::Next) })
    }
}

fn is_a_first(played: &Match, session: &Session, records: &Records) -> bool {
    let game = played.setup.game();
    let mut earlier = session.matches().iter().take_while(|other| other.id < played.id);
    let mut elsewhere = records.all().filter(|digest| digest.header != session.header);
    !earlier.any(|other| other.setup.game() == game)
        && !elsewhere.any(|digest| digest.games.iter().any(|met| met.game == game.0))
}

impl MatchOnShow {
    fn at(played: &Match, controller: &Controller, shared: &Shared) -> Self {
        let session = controller.session();
        let mut screen = fresh_screen(&played.setup);
        if !controller.marks_moves() {
            screen.do_without_the_coach();
        }
        if let Some(pieces) = shared.marks.as_ref().and_then(|marks| marks.at(session, played)) {
            screen.restore(pieces);
        }
        Self {
            id: played.id,
            setup: played.setup.clone(),
            screen,
            is_a_first: false,
            live_odds: LiveOdds::default(),
            hint: None,
            puzzle: None,
            ending: None,
        }
    }
}
