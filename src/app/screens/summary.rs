//! The end of a run: how it went, and lines to send to a friend.

use std::time::Duration;

use crate::app::effect::{Effect, Route};
use crate::app::parts;
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::report::{Report, ReportRow, ShareKind};
use crate::play::request::ModeId;
use crate::rules::medal::Medal;
use crate::tasks::{Job, Snapshot, Task};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::motion::{CONFETTI, confetti};
use crate::ui::view::{Panel, Phrase, Priority, Prose, ProseKind, Sheet, View, plain};

pub struct Summary {
    mode: ModeId,
    /// None while something that it needs is being worked out.
    report: Option<Report>,
    /// The row of its table that is selected, which also scrolls a window too small for it all.
    cursor: usize,
    confetti: Duration,
}

impl Summary {
    pub fn init(mode: ModeId) -> Self {
        Self { mode, report: None, cursor: 0, confetti: Duration::ZERO }
    }

    fn rows(&self) -> &[ReportRow] {
        self.report.as_ref().map_or(&[], Report::rows)
    }

    fn shares(&self, kind: ShareKind) -> bool {
        self.report.iter().flat_map(|report| &report.share).any(|share| share.kind == kind)
    }

    fn refresh(&mut self, shared: &Shared) -> Vec<Effect> {
        match shared.controller(self.mode).summary(&shared.known) {
            Ok(report) => {
                if report.triumph {
                    self.confetti = shared.settings.motion.animate(CONFETTI);
                }
                let keep = lines_to_share(&report, shared).map(|text| Effect::Do(Task::Keep(text)));
                self.report = Some(report);
                keep.into_iter().chain([Effect::Revealed]).collect()
            }
            Err(missing) => vec![Effect::Need(missing)],
        }
    }

    fn review(&self, shared: &Shared) -> Option<Effect> {
        let id = self.rows()[self.cursor].played?;
        Some(Effect::Open(Route::Review(Snapshot::of(shared.controller(self.mode).clone()), id)))
    }

    fn sequel(&self, shared: &Shared) -> Option<Effect> {
        let (_, request) = self.report.as_ref()?.sequel.clone()?;
        Some(shared.opened(&request).map_or(Effect::Start(Job::Open(request)), Effect::Replace))
    }
}

fn lines_to_share(report: &Report, shared: &Shared) -> Option<String> {
    let ascii = shared.settings.ascii || shared.display.ascii;
    Some(report.share.as_ref()?.text(ascii, shared.settings.web_address.as_ref()))
}

impl Screen for Summary {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let report = self.report.as_ref();
        let rows = self.rows().len();
        match event {
            ScreenEvent::Changed if report.is_none() => return Some(self.refresh(shared)),
            ScreenEvent::Tick(elapsed) => self.confetti = self.confetti.saturating_sub(elapsed),
            ScreenEvent::Action(Action::Confirm | Action::Throw | Action::Share)
                if self.shares(ShareKind::HandIn) =>
            {
                return Some(vec![Effect::HandIn(lines_to_share(report?, shared)?)]);
            }
            ScreenEvent::Action(action @ (Action::Up | Action::Down)) if rows > 0 => {
                self.cursor = action.step_round(self.cursor, rows)
            }
            ScreenEvent::Action(Action::Click(Target::Row(row))) if row != self.cursor => {
                self.cursor = row
            }
            ScreenEvent::Action(Action::Confirm | Action::Review | Action::Click(_))
                if rows > 0 =>
            {
                return Some(Vec::from_iter(self.review(shared)));
            }
            ScreenEvent::Action(Action::Throw) if self.shares(ShareKind::Answer) => {
                return Some(vec![Effect::Share(lines_to_share(report?, shared)?)]);
            }
            ScreenEvent::Action(Action::Share) => {
                let lines = report.and_then(|report| lines_to_share(report, shared));
                return Some(Vec::from_iter(lines.map(Effect::Share)));
            }
            ScreenEvent::Action(Action::Throw) => return Some(Vec::from_iter(self.sequel(shared))),
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let info = shared.controller(self.mode).info;
        let sheet = Sheet::titled(info.name).wearing(info.medal);
        let Some(report) = &self.report else {
            return View::Sheet(sheet.saying("Adding it all up..."));
        };
        let mut sheet = sheet.with(Prose::remark(Phrase::new(report.tone, &report.title)));
        sheet.rows.extend(parts::rows(&report.parts, self.cursor));
        if let Some(lines) = lines_to_share(report, shared) {
            let quote = Prose::new(ProseKind::Quote, plain(lines)).doing(Action::Share);
            sheet = sheet.with(Panel::from(quote).with_priority(Priority::Useful));
        }
        if report.triumph {
            sheet = sheet.wearing(Medal::WIN);
        }
        View::Sheet(Sheet { is_a_report: true, confetti: confetti(self.confetti), ..sheet })
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let entry = shared.controller(self.mode).info;
        let report = self.report.as_ref();
        let sequel = report.and_then(|report| report.sequel.as_ref());
        let mut controls =
            Vec::from_iter(sequel.map(|(label, _)| Control::new(Action::Throw, label)));
        controls.extend([
            match self.shares(ShareKind::Answer) {
                true => Control::new(Action::Throw, "send my answer"),
                false => Control::new(Action::Share, "copy").when(self.shares(ShareKind::Result)),
            },
            Control::new(Action::Confirm, "review")
                .when(self.rows().get(self.cursor).is_some_and(|row| row.played.is_some())),
            Control::up_down("choose").when(self.rows().len() > 1),
        ]);
        // Copying it is all that there is to do here.
        if self.shares(ShareKind::HandIn) {
            controls = vec![Control::new(Action::Confirm, "copy my line")];
        }
        Keys { title: entry.name, help: entry.rules, scope: Scope::Table, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.confetti.is_zero())
    }

    /// The key that led here may still be down.
    fn commits(&self, action: Action, _: &Shared) -> bool {
        matches!(action, Action::Throw | Action::Confirm)
    }
}
