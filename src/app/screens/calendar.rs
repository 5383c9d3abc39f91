//! The days of the modes that have a seed a day, a month at a time. Any past day can be opened.

use std::collections::HashMap;

use jiff::ToSpan;
use jiff::civil::Date;

use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::mode::ModeInfo;
use crate::play::modes;
use crate::play::request::{ModeId, Request};
use crate::rules::medal::Medal;
use crate::rules::words::{capital, sentence};
use crate::session::day::Day;
use crate::session::header::Origin;
use crate::tasks::Job;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{
    Choice, ChoiceKind, Choices, Prose, Sheet, View, good, notable, plain, quiet, strong,
};

const HELP: &str = "Choose a day to see how it went, carry on with it, or play it for the first time. A square marks a day that you finished, and a circle one that you began.\n\
    Only today's counts for a streak. An earlier day is practice.";

pub struct Calendar {
    mode: ModeId,
    /// None until the records have said what today is.
    cursor: Option<Date>,
    /// For each day of this mode that was played, whether it was finished, and how it went.
    played: HashMap<Date, (bool, String)>,
}

fn dated_modes() -> Vec<&'static ModeInfo> {
    modes::listed().filter(|mode| mode.keys.contains(&"date")).collect()
}

impl Calendar {
    pub fn init(mode: ModeId) -> Self {
        Self { mode, cursor: None, played: HashMap::new() }
    }

    fn tab(&self) -> usize {
        dated_modes().iter().position(|mode| mode.id == self.mode).unwrap_or(0)
    }

    fn refresh(&mut self, shared: &Shared) {
        let Some(records) = &shared.known.records else { return };
        self.cursor.get_or_insert(records.today);
        self.played.clear();
        for digest in records.all().filter(|digest| digest.header.origin == Origin::Daily) {
            if let Some(day) = Day::of(&digest.header.seed)
                && day.series == self.mode.0
            {
                let shown = records.first_try(day).unwrap_or(digest);
                self.played.entry(day.date).or_insert((!shown.is_unfinished(), shown.result()));
            }
        }
    }

    fn day(&self, date: Date, cursor: Date, today: Date) -> Choice {
        let figure = match self.played.get(&date) {
            Some((true, _)) => good("■"),
            Some((false, _)) => notable("○"),
            None => plain(""),
        };
        if date > today {
            return Choice { title: quiet(date.day()), ..Choice::default() };
        }
        let [day, cursor] = [date, cursor].map(|date| date.day() as usize);
        let title = if date == today { notable(day) } else { strong(day) };
        Choice { figure, touch: Some(Target::Select(day)), ..Choice::row(day, cursor, title) }
    }
}

impl Screen for Calendar {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let action = match event {
            ScreenEvent::Action(action) => action,
            ScreenEvent::Changed => {
                self.refresh(shared);
                return Some(Vec::new());
            }
            _ => return None,
        };
        let (cursor, today) = (self.cursor?, shared.known.records().ok()?.today);
        let modes = dated_modes();
        let step = match action {
            Action::Left | Action::Right => action.direction().days(),
            Action::Up | Action::Down => action.direction().weeks(),
            Action::First => (-1).months(),
            Action::Last => 1.months(),
            Action::Click(Target::Row(day)) if day != cursor.day() as usize => {
                (day as i8 - cursor.day()).days()
            }
            Action::Click(Target::Select(day)) => (day as i8 - cursor.day()).days(),
            Action::Confirm | Action::Click(Target::Row(_)) => {
                let request = Request::new(self.mode).with("date", cursor);
                return Some(vec![Effect::Start(Job::Open(request))]);
            }
            Action::Click(Target::Tab(tab)) => {
                self.mode = modes[tab].id;
                0.days()
            }
            Action::Throw => {
                self.mode = modes[Action::Right.step_round(self.tab(), modes.len())].id;
                0.days()
            }
            _ => return None,
        };
        self.cursor = Some(cursor.saturating_add(step).min(today));
        self.refresh(shared);
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let sheet = Sheet::titled("Past days").wearing(Medal::CALENDAR);
        let (Some(cursor), Some(records)) = (self.cursor, &shared.known.records) else {
            return View::Sheet(sheet.saying("Reading your recordings..."));
        };
        let heading = |name| Choice { title: quiet(name), ..Choice::default() };
        let mut choices = Vec::from(["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"].map(heading));
        let first = cursor.first_of_month();
        choices.extend((0..first.weekday().to_monday_zero_offset()).map(|_| Choice::default()));
        let days = first.series(1.day()).take(cursor.days_in_month() as usize);
        choices.extend(days.map(|date| self.day(date, cursor, records.today)));
        let told = match self.played.get(&cursor) {
            Some((_, result)) => sentence(capital(result)),
            None if cursor == records.today => "Not played yet.".into(),
            None => "Not played. It would be practice.".into(),
        };
        let date = strong(cursor.strftime("%a %-d %b. "));
        let sheet = Sheet {
            subtitle: cursor.strftime("%B %Y").to_string(),
            tabs: dated_modes().iter().map(|mode| mode.name).collect(),
            open_tab: self.tab(),
            ..sheet
        };
        let days = Choices { kind: ChoiceKind::Days, choices };
        View::Sheet(sheet.with(days).with_foot(Prose::remark(vec![date, plain(told)])))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let today = shared.known.records().ok().map(|records| records.today.first_of_month());
        let is_past = self.cursor.map(Date::first_of_month) < today;
        let day = self.cursor.map(|date| date.strftime("%-d %B").to_string());
        let controls = vec![
            Control::new(Action::Confirm, "open").saying(day.unwrap_or_default()),
            Control::across("day"),
            Control::new(Action::Throw, "tab").for_keys(),
            Control::up_down("week"),
            Control::new(Action::First, "month before"),
            Control::new(Action::Last, "month after").when(is_past),
        ];
        Keys { title: "Past days", help: HELP, scope: Scope::Everywhere, controls }
    }
}
