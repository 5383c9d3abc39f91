//! A game's table with its caption and the sidebar, for playing and for replay.

use super::live_odds::LiveOdds;
use super::playback::Playback;
use super::shared::Shared;
use super::sidebar;
use crate::analysis::advice::{Mark, Quality};
use crate::games;
use crate::play::controller::Controller;
use crate::play::mode::Mode;
use crate::play::report::Tone;
use crate::rules::game::Highlight;
use crate::rules::info::Nature;
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::words::joined;
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::ui::game_screen::{AnyGameScreen, AnyScene};
use crate::ui::view::{Board, Felt, Panel, Phrase, Words, bad, notable, quiet, sentences};

/// A match, as far as it has been shown.
pub struct InView<'a> {
    pub controller: &'a Controller,
    pub playback: &'a Playback,
    pub played: &'a Match,
    pub scene: AnyScene<'a>,
    pub screen: &'a dyn AnyGameScreen,
    /// None while the coach is silent or hidden.
    pub live_odds: Option<&'a LiveOdds>,
    /// In place of the mark for the last move.
    pub advice: Option<Words>,
    /// In place of the log.
    pub ranking: Option<Panel>,
}

/// A game's screen, with nothing chosen on it yet.
pub fn fresh_screen(setup: &Setup) -> Box<dyn AnyGameScreen> {
    (games::cabinet(setup.game()).screen)()
}

/// The rare thing that has just happened on a table, if anything has.
pub fn highlight(scene: AnyScene) -> Option<Highlight> {
    let ([.., before, now], None) = (scene.past, scene.coming) else { return None };
    now.highlight(&**before)
}

/// What there is to say of a match before its first step.
pub fn opening(played: &Match) -> String {
    match played.setup.position() {
        Some(_) => played.positions()[0].situation(),
        None => played.setup.tagline().into(),
    }
}

/// A felt and how its session stands, with nothing said about it yet.
pub fn silent_board(
    felt: Felt,
    controller: &Controller,
    mode: &dyn Mode,
    score: &Scoreboard,
    position: Option<&GamePosition>,
) -> Board {
    let score = controller.info.counts_matches().then_some(score);
    let panel = mode.panel(position);
    Board {
        name: controller.info.name,
        tag: None,
        seed: controller.session().header.seed.to_string(),
        felt,
        caption: None,
        coaching: Words::new(),
        is_hint: false,
        is_advice: false,
        brief: Words::new(),
        standing: sidebar::standing(mode, &panel, score),
        tally: sidebar::tally(mode, &panel, score),
        track: sidebar::track(&panel),
        stage: sidebar::stage(&panel),
        chance: None,
        to_touch: None,
        scores: Vec::from_iter(sidebar::mode(mode, &panel)),
        notes: Vec::new(),
        timeline: None,
        card: None,
        verdict: None,
        confetti: None,
    }
}

impl InView<'_> {
    pub fn board(&self, shared: &Shared) -> Board {
        let position = self.scene.now();
        let Playback { mode, score, .. } = self.playback;
        let felt = self.screen.view(self.scene, &shared.settings.keymap);
        let mut board = Board {
            name: self.played.setup.info().name,
            caption: Some(self.caption()),
            coaching: self.coaching(),
            is_advice: self.advice.is_some(),
            brief: self.brief(),
            notes: self.notes(),
            ..silent_board(felt, self.controller, mode.as_ref(), score, Some(position))
        };
        if let Some(live_odds) = self.live_odds {
            board.chance = Some(sidebar::chance(live_odds, position));
            board.scores.push(sidebar::odds(live_odds, position));
        }
        // In a run, the mode's own panel takes the place of the session's.
        if self.controller.info.picks_games() {
            board.scores.insert(0, sidebar::session(score, position.purse()));
            board.scores.extend(sidebar::played(score));
        }
        board
    }

    /// The ranking or the log, and whatever of the rules is not being said under the table.
    fn notes(&self) -> Vec<Panel> {
        let steps = self.scene.past.len() - 1;
        let mut panels = Vec::from_iter(self.ranking.clone());
        if panels.is_empty() && steps > 0 {
            panels.push(sidebar::log(self.played, steps));
        }
        let is_introduced = self.advice.is_some() && self.controller.info.sets_puzzles();
        let paragraphs = self.played.setup.how_to_play().lines().skip(is_introduced.into());
        let rules =
            joined(paragraphs.filter(|&paragraph| Some(paragraph) != self.idle_rule()), "\n");
        if !rules.is_empty() {
            panels.push(sidebar::rules(&rules));
        }
        panels
    }

    /// With no move to mark yet, the coach gives the second paragraph of the rules.
    fn idle_rule(&self) -> Option<&'static str> {
        self.live_odds?;
        let is_idle = self.advice.is_none() && self.mark().is_none() && self.alongside().is_none();
        if !is_idle || self.played.setup.info().nature == Nature::Luck {
            return None;
        }
        self.played.setup.how_to_play().lines().take(2).last()
    }

    fn caption(&self) -> Words {
        let told = match self.scene.past.len() - 1 {
            // While a piece is in the air, the last sentence would be stale.
            _ if self.scene.coming.is_some() => String::new(),
            0 => opening(self.played),
            steps => self.played.narrate(steps - 1).pop().unwrap_or_default(),
        };
        let cry = highlight(self.scene).map(|highlight| match highlight {
            Highlight::Triumph(cry) => notable(format!("✦ {cry} ✦ ")),
            Highlight::Disaster(cry) => bad(format!("{cry} ")),
        });
        cry.into_iter().chain(sentences(Tone::Strong, &told)).collect()
    }

    fn mark(&self) -> Option<&(Mark, String)> {
        self.live_odds?.mark.as_ref().filter(|(mark, _)| self.controller.info.speaks_of(mark))
    }

    fn alongside(&self) -> Option<String> {
        self.playback.mode.alongside(self.scene.now())
    }

    fn coaching(&self) -> Words {
        if let Some(advice) = &self.advice {
            return advice.clone();
        }
        if let Some(rule) = self.idle_rule() {
            return sentences(Tone::Quiet, rule);
        }
        let Some((mark, reason)) = self.mark() else {
            return Vec::from_iter(self.alongside().map(notable));
        };
        let tone = match mark.quality() {
            Quality::Best => Tone::Good,
            Quality::Slip => Tone::Notable,
            Quality::Mistake | Quality::Blunder => Tone::Bad,
        };
        vec![Phrase::new(tone, mark.sentence()), quiet(format!(" {reason}"))]
    }

    /// Each on a line of its own, after the caption.
    fn brief(&self) -> Words {
        let mut words = Words::new();
        if let Some((mark, _)) = self.mark()
            && mark.quality() != Quality::Best
        {
            words.push(bad(format!("\n{}", mark.sentence())));
        }
        words.extend(self.alongside().map(|told| notable(format!("\n{told}"))));
        words
    }
}
