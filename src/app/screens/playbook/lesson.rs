//! A rule's lesson: the idea, then one worked position, and then five to try.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Text};

use crate::analysis::pricing::worked;
use crate::app::board::fresh_screen;
use crate::app::effect::Effect;
use crate::app::header::page;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::rules::playbook::RuleInfo;
use crate::rules::setup::Setup;
use crate::ui::action::{Action, Control};
use crate::ui::game_screen::AnyScene;
use crate::ui::keymap::Scope;
use crate::ui::layout::centred;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

/// The lines that a game needs to draw its table.
const LEAST_TABLE: u16 = 7;
const WIDEST: u16 = 96;

pub struct Lesson {
    rule: &'static RuleInfo,
    example: Setup,
    /// The best move and the verdict, once the solver has arrived.
    answer: Option<(String, String)>,
    is_answered: bool,
}

impl Lesson {
    pub fn init(rule: &'static RuleInfo) -> Self {
        let (game, _) = CATALOG.rule(rule.id.0).expect("every rule comes from the catalog");
        Self { rule, example: game.own_setup(rule.example), answer: None, is_answered: false }
    }

    fn shown_answer(&self) -> Option<&(String, String)> {
        self.answer.as_ref().filter(|_| self.is_answered)
    }
}

impl Screen for Lesson {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(Action::Confirm | Action::Throw) if !self.is_answered => {
                self.is_answered = true;
                Some(vec![Effect::Revealed])
            }
            ScreenEvent::Action(Action::Confirm | Action::Throw | Action::Drill) => {
                Some(vec![Effect::drill(self.rule)])
            }
            ScreenEvent::Changed => match shared.known.solver(&self.example) {
                Ok(solver) => {
                    self.answer.get_or_insert_with(|| worked(&self.example, solver));
                    Some(Vec::new())
                }
                Err(missing) => Some(vec![Effect::Need(missing)]),
            },
            _ => None,
        }
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let title = format!("{}: {}", self.example.info().name, self.rule.name);
        let inside = centred(page(&title, shared, surface, area), WIDEST, 30);
        let idea = wrapped(Text::from_iter([
            Line::styled(self.example.rule_text(self.rule), palette.strong),
            Line::styled(self.rule.why, palette.text),
        ]));
        let verdict = match self.shown_answer() {
            Some((_, verdict)) => Line::styled(verdict, palette.good),
            None => Line::styled("What would you do here?", palette.accent),
        };
        let verdict = wrapped(verdict).centered();
        let mut idea_lines = height_of(&idea, inside.width);
        let verdict_lines = height_of(&verdict, inside.width).max(2);
        // A small window has room for the idea or for the example.
        if idea_lines + LEAST_TABLE + 3 > inside.height {
            if !self.is_answered {
                return surface.render(idea, centred(inside, inside.width, idea_lines));
            }
            idea_lines = 0;
        }
        let gap = u16::from(idea_lines + verdict_lines + 14 <= inside.height);
        let rows = [
            Constraint::Length(idea_lines),
            Constraint::Fill(1),
            Constraint::Length(verdict_lines),
        ];
        let [top, felt, foot] = inside.layout(&Layout::vertical(rows).spacing(gap));
        surface.render(idea, top);
        surface.fill(felt, palette.felt);
        let positions = [self.example.begin()];
        let lit = self.shown_answer().map(|(best, _)| best.as_str());
        let scene = AnyScene { lit, ..AnyScene::still(&positions) };
        let table = felt.inner(Margin::new(0, felt.height / 14));
        fresh_screen(&self.example).view(scene, surface, table);
        surface.on_click(felt, Action::Confirm);
        surface.render(verdict, foot);
    }

    fn keys(&self, _: &Shared) -> Keys {
        let next = if self.is_answered { "try five" } else { "show me" };
        let controls = vec![Control::new(Action::Confirm, next)];
        let info = self.example.info();
        Keys { title: info.name, help: info.rules, scope: Scope::Study, controls }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        self.is_answered && matches!(action, Action::Confirm | Action::Throw)
    }
}
