//! The three lessons, one to a tab. A page has its own desk for them.

use crate::app::effect::{Effect, Route};
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::marking::lessons::{COUNT, LESSONS};
use crate::tasks::Opening;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Column, Prose, Row, Sheet, Table, View, plain, quiet};

const TABS: [&str; COUNT] = ["Lesson 1", "Lesson 2", "Lesson 3"];
const HELP: &str = "Each lesson takes 50 minutes. Post its line, and collect what students hand in with any form.\n\
    tossup compare marks the form's export, and draws the class's dots. The page has slides as well, under Learn and Teach.";

#[derive(Default)]
pub struct Teach {
    tab: usize,
    cursor: usize,
}

impl Teach {
    fn plan(&self, shared: &Shared) -> Vec<(String, String)> {
        let mut plan = LESSONS[self.tab].plan(shared.settings.web_address.as_ref());
        let print = format!("tossup teach {} prints the handout and its answers.", self.tab + 1);
        plan.push(("Print".into(), print));
        plan
    }
}

impl Screen for Teach {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let ScreenEvent::Action(action) = event else { return None };
        let (lesson, rows) = (&LESSONS[self.tab], self.plan(shared).len());
        (self.tab, self.cursor) = match action {
            Action::Left | Action::Right => (action.step_round(self.tab, TABS.len()), 0),
            Action::Click(Target::Tab(tab)) if tab < TABS.len() => (tab, 0),
            Action::Up | Action::Down => (self.tab, action.step_round(self.cursor, rows)),
            Action::Click(Target::Row(row)) if row < rows => (self.tab, row),
            Action::Throw => {
                let address = shared.settings.web_address.as_ref();
                return Some(vec![Effect::Share(lesson.work().link().to_share(address))]);
            }
            Action::Confirm => {
                let opening = Opening::of(lesson.lab());
                let Ok(Opening::Lab(setup, strategies)) = opening else { return None };
                let lab = Route::Lab(setup.game(), strategies);
                return Some(vec![Effect::Choose(setup), Effect::Open(lab)]);
            }
            _ => return None,
        };
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let plan = self.plan(shared);
        let rows = plan.iter().map(|(label, text)| Row::of([quiet(label), plain(text)]));
        let title = format!("Teach: {}", LESSONS[self.tab].title);
        let sheet = Sheet { tabs: TABS.into(), open_tab: self.tab, ..Sheet::titled(title) };
        let table = Table::new([Column::figure(""), Column::text("")], rows);
        let in_full = Prose::body(plain(&plan[self.cursor].1));
        View::Sheet(sheet.with(table.with_cursor(self.cursor)).with_foot(in_full))
    }

    fn keys(&self, _: &Shared) -> Keys {
        let controls = vec![
            Control::new(Action::Throw, "copy the line"),
            Control::new(Action::Confirm, "lab"),
            Control::across("lesson"),
            Control::up_down("read"),
        ];
        Keys { title: "Teach", help: HELP, scope: Scope::Study, controls }
    }
}
