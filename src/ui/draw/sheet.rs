//! A sheet's rows of panels, as a page of its own or in a dialog.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::Line;

use super::header::header;
use super::list::scrollbar;
use super::room::{Draw, Room, stacked};
use super::tabs;
use crate::ui::layout::{bottom_lines, centred, is_cramped, is_upright, spaced_off, top_line};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, Panel, Priority, Prose, Sheet};
use crate::ui::widgets::Confetti;

/// A page of text and figures is no larger than this, so that they stay near each other.
const LARGEST: (u16, u16) = (132, 40);
const REPORT_WIDTH: u16 = 80;
/// A panel's borders and margins, across and down.
const FRAME: (u16, u16) = (4, 2);

pub fn sheet(sheet: &Sheet, surface: &mut Surface, area: Rect) {
    let is_roomy = !is_cramped(area);
    // Panels that have titles stand in frames of their own, in place of the sheet's.
    let has_frames = is_roomy && sheet.rows.iter().flatten().any(|panel| !panel.title.is_empty());
    let subtitle = Line::styled(&sheet.subtitle, surface.palette.strong);
    let mut body = if has_frames {
        header(&sheet.title, subtitle, surface, centred(area, 150, 48))
    } else if is_roomy {
        let body = header("TOSSUP", subtitle, surface, area);
        surface.panel(&sheet.title, centred(body, LARGEST.0, LARGEST.1))
    } else {
        header(&sheet.title, subtitle, surface, area).inner(Margin::new(1, 0))
    };
    let whole = body;
    if !sheet.tabs.is_empty() {
        let [line, below] = top_line(body);
        tabs::draw(&sheet.tabs, sheet.open_tab, surface, line);
        body = spaced_off(below, 12);
    }
    if sheet.is_a_report {
        body = centred(body, REPORT_WIDTH, body.height);
        surface.focus(body);
    }
    let margin = Margin::new(has_frames.into(), 0);
    let [body, foot] = bottom_lines(body, foot_height(sheet, body.inner(margin), surface));
    Rows::fitting(sheet, has_frames, surface, body).draw(surface, body);
    sheet.foot.draw(surface, foot.inner(margin));
    surface.render(Confetti { time: sheet.confetti, palette: surface.palette }, whole);
}

pub fn dialog(sheet: &Sheet, surface: &mut Surface, area: Rect) {
    let room = area.inner(Margin::new(FRAME.0 / 2, FRAME.1 / 2));
    let foot_lines = foot_height(sheet, centred(room, 40, room.height), surface);
    let [room, _] = bottom_lines(room, foot_lines);
    let rows = Rows::fitting(sheet, false, surface, room);
    let widths = rows.lines.iter().flatten().map(|panel| panel.width().most);
    let width = widths.fold(40, u16::max).min(room.width);
    let rooms = rows.heights(surface, width);
    let gaps = (rooms.len() + usize::from(foot_lines > 0)).saturating_sub(1) as u16;
    let height = rooms.into_iter().fold(Room::exactly(gaps + foot_lines), Room::plus).most;

    let place = centred(area, width + FRAME.0, height.saturating_add(FRAME.1));
    surface.float(place, area);
    let inside = surface.panel(&sheet.title, place);
    surface.focus(inside);
    let [body, foot] = bottom_lines(inside, foot_lines);
    rows.draw(surface, body);
    sheet.foot.draw(surface, foot);
}

/// It has lines to spare if it can, so that the rest stays put as the selection moves.
fn foot_height(sheet: &Sheet, area: Rect, surface: &Surface) -> u16 {
    let Room { least, most, .. } = sheet.foot.height(area.width, surface);
    let usual = if is_upright(area) { 4 } else { 1 + u16::from(area.height > 12) };
    if most == 0 {
        0
    } else {
        most.min(area.height * 2 / 5).max(least.min(area.height / 2)).max(usual)
    }
}

/// Lines of panels. A row whose panels do not fit side by side is a line for each.
pub struct Rows<'a> {
    sheet: &'a Sheet,
    has_frames: bool,
    lines: Vec<Vec<Panel>>,
}

impl<'a> Rows<'a> {
    /// The least needed lines give way, from the last. A spare one does so even to spare the rest
    /// from being squeezed.
    pub fn fitting(sheet: &'a Sheet, has_frames: bool, surface: &Surface, area: Rect) -> Self {
        let mut rows = Self { sheet, has_frames, lines: Vec::new() };
        for row in &sheet.rows {
            let width: u16 = row.iter().map(|panel| panel.width().least + FRAME.0).sum();
            if width <= area.width + if has_frames { 0 } else { 6 } && !is_upright(area) {
                rows.lines.push(row.clone());
            } else {
                rows.lines.extend(row.iter().map(|panel| vec![panel.clone()]));
            }
        }
        loop {
            let rooms = rows.heights(surface, area.width);
            let priority_of = |line: &[Panel]| line.iter().map(|panel| panel.priority).min();
            let Some(line) = rows.lines.iter_mut().max_by_key(|line| priority_of(line)) else {
                break;
            };
            let height: u16 = match priority_of(line) {
                Some(Priority::Spare) => rooms.iter().map(|room| room.enough()).sum(),
                Some(Priority::Useful) => rooms.iter().map(|room| room.least).sum(),
                Some(Priority::Always) | None => break,
            };
            if height <= area.height {
                break;
            }
            let briefs = line.drain(..).filter_map(|panel| panel.brief);
            *line = briefs.map(|brief| Prose::body(brief).into()).collect();
            rows.lines.retain(|line| !line.is_empty());
        }
        rows
    }

    fn frame(&self) -> (u16, u16) {
        if self.has_frames { FRAME } else { (0, 0) }
    }

    /// A panel that has no use for more width gets two fifths, and the others share the rest.
    fn side_by_side(&self, line: &[Panel], area: Rect) -> Vec<Rect> {
        let constraint = |panel: &Panel| match panel.width() {
            width if line.len() == 1 || width.takes_all() || width.most == 0 => Constraint::Fill(1),
            width => {
                Constraint::Length((width.least + self.frame().0).max((area.width * 2 / 5).min(40)))
            }
        };
        let gap = if self.has_frames { 0 } else { 2 };
        Layout::horizontal(line.iter().map(constraint)).spacing(gap).split(area).to_vec()
    }

    fn heights(&self, surface: &Surface, width: u16) -> Vec<Room> {
        let (across, down) = self.frame();
        let height = |line: &Vec<Panel>| {
            let places = self.side_by_side(line, Rect::new(0, 0, width, 1));
            let mut room = Room::default();
            for (panel, place) in line.iter().zip(places) {
                room = room.max(panel.height(place.width.saturating_sub(across), surface));
            }
            room.plus(Room::exactly(down))
        };
        self.lines.iter().map(height).collect()
    }

    pub fn least_height(&self, surface: &Surface, width: u16) -> u16 {
        self.heights(surface, width).into_iter().fold(Room::default(), Room::plus).least
    }

    pub fn draw(mut self, surface: &mut Surface, area: Rect) {
        let scrolls =
            self.least_height(surface, area.width) > area.height && !self.sheet.is_a_report;
        if scrolls {
            scrollbar(self.sheet.scroll, self.lines.len(), surface, area);
            self.lines.drain(..self.sheet.scroll.min(self.lines.len() - 1));
        }
        let rooms = self.heights(surface, area.width);
        let wanted =
            rooms.iter().map(|room| if room.takes_all() { room.least + 2 } else { room.most });
        let has_room = wanted.map(|lines| lines + 1).sum::<u16>() <= area.height + 1;
        let has_gaps = !self.has_frames
            && (has_room || scrolls && rooms.iter().all(|room| room.least == room.most));
        let flex = if self.sheet.is_a_report { Flex::Center } else { Flex::Start };
        for (line, strip) in self.lines.iter().zip(stacked(&rooms, has_gaps.into(), flex, area)) {
            for (panel, place) in line.iter().zip(self.side_by_side(line, strip)) {
                self.draw_panel(panel, surface, place);
            }
        }
    }

    fn draw_panel(&self, panel: &Panel, surface: &mut Surface, mut place: Rect) {
        let width = panel.width().most;
        if self.sheet.is_a_report && width > 0 {
            place = centred(place, width.max(26).saturating_add(self.frame().0), place.height);
        }
        if self.has_frames {
            place = surface.panel(&panel.title, place);
        }
        // A table runs right out to its frame.
        if let [Block::Felt(_)] = panel.blocks[..] {
            place = place.outer(Margin::new(1, 0)).intersection(surface.buffer.area);
        }
        panel.draw(surface, place);
    }
}
