//! A rule's lesson: the idea, then one position to answer, and then five to try.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Text};

use crate::analysis::pricing::Worked;
use crate::app::board::fresh_screen;
use crate::app::effect::Effect;
use crate::app::header::page;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::play::knowledge::Missing;
use crate::rules::game_move::GameMove;
use crate::rules::playbook::RuleInfo;
use crate::rules::setup::Setup;
use crate::ui::action::{Action, Control};
use crate::ui::game_screen::{AnyGameScreen, AnyScene, Intent};
use crate::ui::keymap::Scope;
use crate::ui::layout::centred;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

/// The lines that a game needs to draw its table.
const LEAST_TABLE: u16 = 7;
const WIDEST: u16 = 96;

enum Stage {
    Idea,
    /// The game's own screen takes the answer.
    Question(Box<dyn AnyGameScreen>),
    /// With the move that was made, unless the player asked to be shown.
    Answered(Option<GameMove>),
}

pub struct Lesson {
    rule: &'static RuleInfo,
    example: Setup,
    stage: Stage,
    /// Once it is answered, and the solver has arrived.
    worked: Option<Worked>,
}

impl Lesson {
    pub fn init(rule: &'static RuleInfo) -> Self {
        let (game, _) = CATALOG.rule(rule.id.0).expect("every rule comes from the catalog");
        Self { rule, example: game.own_setup(rule.example), stage: Stage::Idea, worked: None }
    }

    fn follow(&mut self, shared: &Shared) -> Result<(), Missing> {
        let solver = shared.known.solver(&self.example)?;
        if let (Stage::Answered(answer), None) = (&self.stage, &self.worked) {
            self.worked = Some(Worked::of(self.rule, &self.example, solver, answer.as_ref()));
        }
        Ok(())
    }

    fn move_on(&mut self, stage: Stage, shared: &Shared) -> Vec<Effect> {
        self.stage = stage;
        let mut effects = Effect::needs_of(self.follow(shared));
        effects.push(Effect::Revealed);
        effects
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        let position = self.example.begin();
        let next = match (&mut self.stage, action) {
            (Stage::Idea, Action::Confirm | Action::Throw) => {
                Stage::Question(fresh_screen(&self.example))
            }
            (Stage::Question(_), Action::Hint) => Stage::Answered(None),
            (Stage::Question(screen), _) => match screen.update(&position, action) {
                Intent::Play(answer) | Intent::PlayAtOnce(answer) | Intent::Ask(answer, _) => {
                    match position.check(&answer) {
                        Ok(()) => Stage::Answered(Some(answer)),
                        Err(why) => return Some(vec![Effect::notify(why)]),
                    }
                }
                Intent::Refuse(why) => return Some(vec![Effect::Notify(why)]),
                Intent::Handled => return Some(Vec::new()),
                Intent::Adjust(..) | Intent::Leave | Intent::Unknown => return None,
            },
            (_, Action::Confirm | Action::Throw | Action::Drill) => {
                return Some(vec![Effect::drill(self.rule)]);
            }
            _ => return None,
        };
        Some(self.move_on(next, shared))
    }

    fn view_example(&self, surface: &mut Surface, felt: Rect) {
        surface.fill(felt, surface.palette.felt);
        let positions = [self.example.begin()];
        let still = AnyScene::still(&positions);
        let table = felt.inner(Margin::new(0, felt.height / 14));
        if let Stage::Question(screen) = &self.stage {
            return screen.view(AnyScene { choosing: true, ..still }, surface, table);
        }
        let lit = self.worked.as_ref().map(|worked| &worked.best);
        fresh_screen(&self.example).view(AnyScene { lit, ..still }, surface, table);
        surface.on_click(felt, Action::Confirm);
    }
}

impl Screen for Lesson {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(action) => self.act(action, shared),
            ScreenEvent::Changed => Some(Effect::needs_of(self.follow(shared))),
            _ => None,
        }
    }

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let title = format!("{}: {}", self.example.info().name, self.rule.name);
        let inside = centred(page(&title, shared, surface, area), WIDEST, 30);
        let rule = Line::styled(self.example.rule_text(self.rule), palette.strong);
        let mut statement = Text::from(rule);
        let verdict = match (&self.stage, &self.worked) {
            (Stage::Idea, _) => {
                statement.push_line(Line::styled(self.rule.why, palette.text));
                Line::styled("Next, try it on this position.", palette.dim)
            }
            (Stage::Question(_), _) => Line::styled("What would you do here?", palette.accent),
            (Stage::Answered(_), None) => Line::styled("Working out the odds...", palette.dim),
            (Stage::Answered(_), Some(worked)) => {
                let style = if worked.is_right == Some(false) { palette.bad } else { palette.good };
                Line::styled(&worked.verdict, style)
            }
        };
        let (statement, verdict) = (wrapped(statement), wrapped(verdict).centered());
        let mut statement_lines = height_of(&statement, inside.width);
        let least_lines = if inside.height > LEAST_TABLE + 3 { 2 } else { 1 };
        let verdict_lines = height_of(&verdict, inside.width).max(least_lines);
        // A small window has room for the idea or for the example.
        if statement_lines + LEAST_TABLE + 3 > inside.height {
            if let Stage::Idea = self.stage {
                surface.on_click(inside, Action::Confirm);
                return surface.render(statement, centred(inside, inside.width, statement_lines));
            }
            statement_lines = 0;
        }
        let gap = u16::from(statement_lines + verdict_lines + 16 <= inside.height);
        let rows = [
            Constraint::Length(statement_lines),
            Constraint::Fill(1),
            Constraint::Length(verdict_lines),
        ];
        let [top, felt, foot] = inside.layout(&Layout::vertical(rows).spacing(gap));
        surface.render(statement, top);
        self.view_example(surface, felt.outer(Margin::new(1, 0)).intersection(area));
        surface.render(verdict, foot);
    }

    fn keys(&self, _: &Shared) -> Keys {
        let info = self.example.info();
        let (scope, controls) = match &self.stage {
            Stage::Idea => (Scope::Study, vec![Control::new(Action::Confirm, "try it")]),
            Stage::Question(screen) => {
                let mut controls = screen.controls(&self.example.begin());
                controls.push(Control::new(Action::Hint, "show me"));
                (Scope::Game(info.id), controls)
            }
            Stage::Answered(_) => (Scope::Study, vec![Control::new(Action::Confirm, "try five")]),
        };
        Keys { title: info.name, help: info.rules, scope, controls }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        match &self.stage {
            Stage::Question(screen) => {
                let intent = screen.clone().update(&self.example.begin(), action);
                matches!(intent, Intent::Play(_) | Intent::Ask(..) | Intent::Refuse(_))
            }
            _ => matches!(action, Action::Confirm | Action::Throw),
        }
    }
}
