//! A rule's lesson: the idea, then one position to answer, and then five to try.

use crate::analysis::pricing::Worked;
use crate::app::board::fresh_screen;
use crate::app::effect::Effect;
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
use crate::ui::view::{Felt, Panel, Prose, Sheet, View, bad, good, notable, plain, quiet, strong};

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

    fn example(&self, shared: &Shared) -> Felt {
        let keymap = &shared.settings.keymap;
        let positions = [self.example.begin()];
        let still = AnyScene::still(&positions);
        if let Stage::Question(screen) = &self.stage {
            return screen.view(AnyScene { choosing: true, ..still }, keymap);
        }
        let lit = self.worked.as_ref().map(|worked| &worked.best);
        fresh_screen(&self.example).view(AnyScene { lit, ..still }, keymap).doing(Action::Confirm)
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

    /// A small window has room for the idea or for the example.
    fn view(&self, shared: &Shared) -> View {
        let title = format!("{}: {}", self.example.info().name, self.rule.name);
        let sheet = Sheet { is_a_report: true, ..Sheet::titled(title) };
        let rule = strong(self.example.rule_text(self.rule));
        let example = self.example(shared);
        let verdict = match (&self.stage, &self.worked) {
            (Stage::Idea, _) => {
                let idea = Prose::body(vec![rule, plain(format!("\n{}", self.rule.why))]);
                let next = Prose::remark(quiet("Next, try it on this position."));
                return View::Sheet(
                    sheet.with(idea).with(Panel::spare(example)).with(Panel::spare(next)),
                );
            }
            (Stage::Question(_), _) => notable("What would you do here?"),
            (Stage::Answered(_), None) => quiet("Working out the odds..."),
            (Stage::Answered(_), Some(worked)) if worked.is_right == Some(false) => {
                bad(&worked.verdict)
            }
            (Stage::Answered(_), Some(worked)) => good(&worked.verdict),
        };
        let sheet = sheet.with(Panel::spare(Prose::body(rule))).with(example);
        View::Sheet(sheet.with_foot(Prose::remark(verdict)))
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
