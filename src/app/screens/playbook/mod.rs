//! The Playbook: each game's rules, what they are worth, how well they are kept, and a map of best
//! play to explore.

mod lesson;
mod map;
mod view;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::lesson::Lesson;
use crate::analysis::pricing::{Chapter, Prices};
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::play::knowledge::Missing;
use crate::rules::info::GameId;
use crate::rules::playbook::{PlayMap, RuleInfo};
use crate::tasks::{Job, Output};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::View;

const HELP: &str = "A few rules for each game, which together come close to best play. Where two disagree, the later one wins. Each figure is the result of playing by that rule and those before it.\n\
    A rule is learned once you have kept it in 7 of your last 10 chances, in matches or puzzles. It lapses if you stop. Chances over 30 days old do not count, and nor do matches with a hint.\n\
    The map shows best play. The chosen rule's part of it is lit, and a dot marks where the playbook does something else. A heading with (+3) has that many more to scroll to.";

#[derive(Default)]
pub struct PlaybookScreen {
    chapters: Vec<Chapter>,
    chapter: usize,
    rule: usize,
    /// The cursor on the map, while that is being explored.
    spot: Option<usize>,
    map: Option<Arc<PlayMap>>,
    prices: HashMap<GameId, Prices>,
    being_priced: Option<GameId>,
}

impl PlaybookScreen {
    /// Unless a chapter is asked for, it opens at the costliest habit, or else at the first game
    /// that has puzzles.
    pub fn init(asked_for: Option<Chapter>, shared: &Shared) -> Self {
        let setups = CATALOG.games.iter().map(|rules| shared.setup(rules.info.id));
        let mut chapters = Vec::from_iter(setups.filter_map(|setup| Chapter::for_player(&setup)));
        let habit = shared.reviews().and_then(|reviews| reviews.costliest_habit());
        let game = asked_for
            .as_ref()
            .map(|chapter| chapter.setup.game())
            .or(habit.map(|habit| habit.game.id));
        let is_first = |chapter: &Chapter| match game {
            Some(game) => chapter.setup.game() == game,
            None => chapter.setup.rules.puzzles.is_some(),
        };
        let chapter = chapters.iter().position(is_first).unwrap_or(0);
        if let Some(asked_for) = asked_for {
            chapters[chapter] = asked_for;
        }
        let mut rules = chapters[chapter].contents.rules.iter();
        let rule = rules.position(|&rule| habit.is_some_and(|habit| habit.rule == rule));
        Self { chapters, chapter, rule: rule.unwrap_or(0), ..Self::default() }
    }

    fn chapter(&self) -> &Chapter {
        &self.chapters[self.chapter]
    }

    fn rule(&self) -> &'static RuleInfo {
        self.chapter().contents.rules[self.rule]
    }

    fn turn_to(&mut self, chapter: usize) {
        self.chapter = chapter;
        self.rule = 0;
        self.spot = None;
        self.map = None;
    }

    /// Asks for the map, and then for the prices, which take longer.
    fn follow(&mut self, shared: &Shared) -> Result<Vec<Effect>, Missing> {
        let chapter = self.chapter().clone();
        let solver = shared.known.solver(&chapter.setup)?.clone();
        if self.map.is_none() {
            let input = (chapter.setup.clone(), solver.clone());
            self.map = Some(shared.known.result_of(input, |(setup, solver)| {
                setup.begin().play_map(solver).expect("a chapter's game has a playbook")
            })?);
        }
        let game = chapter.setup.game();
        if self.prices.contains_key(&game) || self.being_priced.replace(game) == Some(game) {
            return Ok(Vec::new());
        }
        Ok(vec![Effect::Start(Job::Price(chapter, solver))])
    }

    /// Puts the cursor on the map, and chooses the rule that speaks there.
    fn explore(&mut self, spot: Option<usize>) {
        let Some(map) = &self.map else { return };
        let Some(there) = spot.and_then(|spot| map.spots.get(spot)?.as_ref()) else { return };
        let mut rules = self.chapter().contents.rules.iter();
        self.rule = rules.position(|rule| rule.id == there.rule).unwrap_or(self.rule);
        self.spot = spot;
    }

    fn act(&mut self, action: Action) -> Option<Vec<Effect>> {
        let rules = self.chapter().contents.rules.len();
        let lesson = vec![Effect::Open(Route::Lesson(self.rule()))];
        match (action, self.spot) {
            (Action::Confirm, _) => return Some(lesson),
            (Action::Click(Target::Row(row)), None) if row == self.rule => return Some(lesson),
            (Action::Drill, _) => return Some(vec![Effect::drill(self.rule())]),
            (Action::Click(Target::Row(row)), _) => (self.rule, self.spot) = (row, None),
            (Action::Click(Target::Tab(tab)), _) => self.turn_to(tab),
            (Action::Click(Target::Point(spot)), _) => self.explore(Some(spot)),
            (Action::Throw | Action::Back, Some(_)) => self.spot = None,
            (Action::Throw, None) => {
                let rule = self.rule().id;
                self.explore(self.map.as_ref().and_then(|map| map::first_spot(map, rule)));
            }
            (_, Some(spot)) if action.direction() != 0 => {
                self.explore(map::step(self.map.as_ref()?, spot, action))
            }
            (Action::Up | Action::Down, _) => self.rule = action.step_round(self.rule, rules),
            (Action::Left | Action::Right, _) => {
                self.turn_to(action.step_round(self.chapter, self.chapters.len()))
            }
            _ => return None,
        }
        Some(Vec::new())
    }
}

impl Screen for PlaybookScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let mut effects = Vec::new();
        match event {
            ScreenEvent::Action(action) => effects = self.act(action)?,
            ScreenEvent::Done(Output::Priced(game, prices)) => _ = self.prices.insert(game, prices),
            ScreenEvent::Changed => {}
            _ => return None,
        }
        if effects.is_empty() {
            effects = self.follow(shared).unwrap_or_else(|missing| vec![Effect::Need(missing)]);
        } else {
            // A drill takes the place of the pricing, which must then be asked for again.
            self.being_priced = None;
        }
        Some(effects)
    }

    fn view(&self, shared: &Shared) -> View {
        View::Sheet(view::sheet(self, shared))
    }

    fn keys(&self, _: &Shared) -> Keys {
        let (map, up_down, across) = match self.spot {
            Some(_) => ("rules", "row", "column"),
            None => ("map", "rule", "game"),
        };
        let controls = vec![
            Control::new(Action::Confirm, "lesson"),
            Control::new(Action::Throw, map).for_keys().when(self.map.is_some()),
            Control::across(across),
            Control::up_down(up_down),
            Control::new(Action::Drill, "drill"),
        ];
        Keys { title: "Playbook", help: HELP, scope: Scope::Study, controls }
    }
}
