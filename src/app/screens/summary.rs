//! The end of a run: how it went, and lines to send to a friend.

use std::time::Duration;

use ratatui::layout::{Alignment, Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Row, Scrollbar, ScrollbarState, StatefulWidget};

use crate::app::effect::{Effect, Route};
use crate::app::header::{page, remark};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games;
use crate::play::report::{Emblem, Part, Report, ReportRow, ShareKind};
use crate::play::request::ModeId;
use crate::tasks::{Job, Snapshot, Task};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::layout::{centred, top_lines};
use crate::ui::pieces::emblem;
use crate::ui::rows::{Rows, pitch};
use crate::ui::surface::Surface;
use crate::ui::widgets::{
    BigText, Confetti, Parts, column_widths, height_of, rows_within, share_lines, table_width,
    wrapped,
};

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
                    self.confetti = shared.settings.motion.animate(Confetti::LENGTH);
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

    /// Beside a table that has more rows than room.
    fn view_scrollbar(&self, surface: &mut Surface, table: Rect) {
        let rows = self.rows().len();
        if rows as u16 * pitch(surface) > table.height + pitch(surface) - 1 {
            let beside = Rect { width: table.width + 2, ..table }.intersection(surface.buffer.area);
            let scrollbar = Scrollbar::default().track_symbol(None).style(surface.palette.dim);
            let mut state = ScrollbarState::new(rows).position(self.cursor);
            scrollbar.begin_symbol(Some("↑")).end_symbol(Some("↓")).render(
                beside,
                surface.buffer,
                &mut state,
            );
        }
    }

    /// The title, the parts and the lines to share, one under another.
    fn view_report(&self, report: &Report, shared: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let alone = |part| Parts {
            parts: std::slice::from_ref(part),
            alignment: Alignment::Center,
            palette,
        };
        let share = lines_to_share(report, shared).map(|text| share_lines(&text, palette));
        let share_width =
            share.as_ref().map_or(0, |text| (text.width() as u16).min(area.width - 2));
        let share = share.map(wrapped);
        let of_parts = report.parts.iter().map(|part| match part {
            Part::Trophy(..) if area.height > 30 => 10,
            Part::Trophy(..) if area.height > 16 => 4,
            _ => alone(part).height(area.width),
        });
        let mut heights: Vec<u16> = [1].into_iter().chain(of_parts).collect();
        heights.extend(share.as_ref().map(|text| height_of(text, share_width)));
        let table = report.parts.iter().position(|part| matches!(part, Part::Table(..)));
        if let Some(table) = table {
            heights[1 + table] += (pitch(surface) - 1) * self.rows().len().saturating_sub(1) as u16;
        }
        shrink(&mut heights, table.map(|part| 1 + part), area.height);
        let gaps = area.height.saturating_sub(heights.iter().sum()) + 1 >= heights.len() as u16;
        let places = Layout::vertical(heights.iter().copied().map(Constraint::Length))
            .spacing(u16::from(gaps))
            .flex(Flex::Center)
            .split(area);

        surface
            .render(Line::styled(&report.title, palette.tone(report.tone)).centered(), places[0]);
        surface.focus(places[0]);
        for (part, &place) in report.parts.iter().zip(&places[1..]) {
            match part {
                Part::Table(headings, rows) => {
                    let rows = rows_within(place.width, headings, rows);
                    let row = |index: usize| {
                        Row::new(rows[index].cells.clone()).style(palette.tone(rows[index].tone))
                    };
                    let heading = (!headings.is_empty()).then(|| Row::new(headings.clone()));
                    let mut widths = column_widths(headings, &rows);
                    widths.iter_mut().rev().skip(1).for_each(|width| *width += 1);
                    let place = centred(place, table_width(headings, &rows), place.height);
                    Rows { heading, count: rows.len(), cursor: self.cursor }
                        .view(row, widths, surface, place);
                    self.view_scrollbar(surface, place);
                }
                Part::Trophy(score, setup) if place.height > 1 => {
                    view_trophy(*score, setup, surface, place)
                }
                _ => surface.render(alone(part), place),
            }
        }
        if let Some((text, &place)) = share.zip(places.get(report.parts.len() + 1)) {
            let place = centred(place, share_width + 2, place.height);
            surface.fill(place, palette.well);
            surface.render(text, place.inner(Margin::new(1, 0)));
            surface.on_click(place, Action::Share);
        }
    }
}

/// The score in large figures, with the pieces that made it under it or else beside it.
fn view_trophy(score: u32, made_by: &Emblem, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let mut tokens = games::tokens(made_by);
    let [figures, pieces] = if area.height > 6 || area.width < 60 {
        top_lines(area, area.height.clamp(4, 5))
    } else {
        tokens.truncate(4);
        area.layout(
            &Layout::horizontal([Constraint::Length(30), Constraint::Max(36)]).flex(Flex::Center),
        )
    };
    surface.render(BigText { text: &score.to_string(), style: palette.accent, palette }, figures);
    surface.pieces(&emblem(&tokens, 1.0, pieces), pieces);
}

fn lines_to_share(report: &Report, shared: &Shared) -> Option<String> {
    let ascii = shared.settings.ascii || shared.display.ascii;
    Some(report.share.as_ref()?.text(ascii, shared.settings.web_address.as_ref()))
}

/// The table gives up rows until the rest fit, and after that the last parts give way.
fn shrink(heights: &mut Vec<u16>, table: Option<usize>, room: u16) {
    const LEAST_ROWS: u16 = 4;
    let excess = heights.iter().sum::<u16>().saturating_sub(room);
    if let Some(rows) = table.map(|table| &mut heights[table]) {
        *rows -= excess.min(rows.saturating_sub(LEAST_ROWS));
    }
    while heights.iter().sum::<u16>() > room && heights.len() > 2 {
        heights.pop();
    }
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

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let inside = page(shared.controller(self.mode).info.name, shared, surface, area);
        match &self.report {
            Some(report) => {
                self.view_report(report, shared, surface, centred(inside, 80, inside.height))
            }
            None => remark("Adding it all up...", surface, inside),
        }
        surface.render(Confetti { left: self.confetti, palette: surface.palette }, inside);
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
