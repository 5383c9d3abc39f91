//! How the home screen looks.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Margin, Rect, Spacing};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, Table};

use super::items::{Item, Listing, Section};
use super::tiles;
use crate::app::header::{header, seed_line};
use crate::app::shared::Shared;
use crate::rules::material::Material;
use crate::ui::action::{Action, Target};
use crate::ui::layout::{bottom_lines, centred, is_tall};
use crate::ui::pieces::throw::toss;
use crate::ui::pieces::{Legend, Piece, emblem};
use crate::ui::rows::Rows;
use crate::ui::surface::Surface;
use crate::ui::widgets::{Logo, height_of, panel, share_lines, wrapped};

const LIST_WIDTH: u16 = 33;

/// The modes, with Continue or Start here above them and the Playbook below.
const USUAL_TODAY: usize = 4;

pub struct HomeView<'a> {
    /// Of the row that has been opened. None at the top.
    pub title: Option<&'a str>,
    pub listings: &'a [Listing],
    pub cursor: usize,
    /// How far the preview's pieces are through their throw.
    pub time: f32,
    pub shared: &'a Shared,
}

impl HomeView<'_> {
    fn count(&self, section: Section) -> usize {
        self.listings.iter().filter(|listing| listing.item.section() == section).count()
    }

    /// A newcomer with something to continue has one more than usual.
    fn rows_today(&self) -> usize {
        if self.title.is_some() { USUAL_TODAY } else { self.count(Section::Rows).max(USUAL_TODAY) }
    }

    pub fn view(&self, surface: &mut Surface, area: Rect) {
        // Nine games, three lines of border, and the foot. A row's variations take the same room.
        let least_height = 13 + self.rows_today() as u16;
        if surface.touch && area.height <= 2 * least_height
            || area.width < 72
            || area.height < least_height
        {
            return self.view_small(surface, area);
        }
        let logo_height = match area.height - least_height {
            spare @ 0..4 => spare,
            4..18 => 4,
            _ => 8,
        };
        let area =
            centred(area, if logo_height > 4 { 132 } else { 108 }, logo_height + least_height + 18);
        let margin = area.height.saturating_sub(logo_height + least_height).min(2);
        let rows =
            [Constraint::Length(logo_height + margin), Constraint::Fill(1), Constraint::Length(1)];
        let [logo, middle, foot] = area.layout(&Layout::vertical(rows));
        let columns = [Constraint::Length(LIST_WIDTH + area.width / 100 * 6), Constraint::Fill(1)];
        let [lists, preview] = middle.layout(&Layout::horizontal(columns));

        view_logo(if self.title.is_some() { 1.0 } else { self.time }, surface, logo);
        self.view_lists(surface, lists);
        let listing = &self.listings[self.cursor];
        let felt = surface.panel(&listing.name, preview);
        view_preview(listing, self.time, surface, felt);
        self.view_foot(surface, foot);
    }

    fn view_lists(&self, surface: &mut Surface, area: Rect) {
        let rows = self.count(Section::Rows);
        let games = rows..rows + self.count(Section::Games);
        // With room to spare the games spread out, and with more the rows above them do too.
        let spread_if = |lines: usize| 1 + u16::from(usize::from(area.height) > lines);
        // The first row comes once the records are read, and must not push the games down.
        let most_rows = if self.title.is_some() { rows } else { self.rows_today() };
        let spacing = spread_if(2 * (most_rows + games.len()));
        if let Some(title) = self.title {
            return self.view_list(title, 0..rows, spacing, surface, area);
        }
        let stack = Layout::vertical([
            Constraint::Length(spacing * (most_rows as u16 - 1) + 3),
            Constraint::Fill(1),
        ]);
        let [top, bottom] = area.layout(&stack.spacing(Spacing::Overlap(1)));
        self.view_list("Today", 0..rows, spacing, surface, top);
        self.view_list(
            "Games",
            games.clone(),
            spread_if(2 * games.len() + most_rows + 1),
            surface,
            bottom,
        );
    }

    fn view_list(
        &self,
        title: &str,
        rows: Range<usize>,
        spacing: u16,
        surface: &mut Surface,
        area: Rect,
    ) {
        surface.render(panel(title, surface.palette).merge_borders(MergeStrategy::Fuzzy), area);
        let area = area.inner(Margin::new(1, 1));
        let spaced = |listing| row(listing, surface).bottom_margin(spacing - 1);
        let table = Table::new(self.listings[rows.clone()].iter().map(spaced), self.widths());
        surface.render(table, Rect { width: area.width - 1, ..area });
        for (index, line) in rows.zip(area.rows().step_by(spacing.into())) {
            self.mark(index, surface, line);
        }
    }

    fn widths(&self) -> [Constraint; 3] {
        let longest = self.listings.iter().map(|listing| listing.name.len()).max().unwrap_or(0);
        [Constraint::Length(2), Constraint::Length(longest as u16), Constraint::Fill(1)]
    }

    fn mark(&self, index: usize, surface: &mut Surface, place: Rect) {
        surface.on_click(place, Action::Click(Target::Row(index)));
        if index == self.cursor {
            surface.buffer.set_style(place, surface.palette.chosen);
            surface.focus(place);
        }
    }

    fn seed_line(&self, surface: &Surface) -> Line<'static> {
        seed_line(&self.shared.free_play().session().header.seed, surface)
    }

    fn view_foot(&self, surface: &mut Surface, area: Rect) {
        let first = self.listings.len() - self.count(Section::Foot);
        let foot = &self.listings[first..];
        let widths = foot.iter().map(|listing| Constraint::Length(listing.name.len() as u16 + 2));
        let places = Layout::horizontal(widths.chain([Constraint::Fill(1)]))
            .split(area.inner(Margin::new(1, 0)));
        for ((index, listing), &place) in (first..).zip(foot).zip(places.iter()) {
            surface.render(Line::styled(&listing.name, surface.palette.text).centered(), place);
            self.mark(index, surface, place);
        }
        header(Line::default(), self.seed_line(surface), self.shared, surface, places[foot.len()]);
    }

    fn view_small(&self, surface: &mut Surface, area: Rect) {
        let Self { listings, cursor, .. } = *self;
        let palette = surface.palette;
        let title = Line::from(Span::styled(self.title.unwrap_or("TOSSUP"), palette.accent));
        let body = header(title, self.seed_line(surface), self.shared, surface, area);
        let has_room_for_tiles = surface.touch || is_tall(area) || self.title.is_none();
        if let Some(spare) =
            body.height.checked_sub(tiles::height(listings)).filter(|_| has_room_for_tiles)
        {
            let grid_width = tiles::WIDTH.max(area.width * 3 / 5);
            let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(grid_width)]);
            let [preview, grid] = match is_tall(area) {
                true => bottom_lines(body, body.height - spare),
                false if area.width < tiles::WIDTH + 20 => [Rect::ZERO, body],
                false => body.layout(&columns.spacing(1)),
            };
            view_preview(&listings[cursor], self.time, surface, preview);
            return tiles::view(listings, cursor, surface, grid);
        }
        let about = wrapped(listings[cursor].about.as_str()).centered();
        let [list, felt] = bottom_lines(body, height_of(&about, body.width - 2).max(3));
        let rows = Vec::from_iter(listings.iter().map(|listing| row(listing, surface)));
        let list = centred(list, 38, list.height);
        Rows::new(rows.len(), cursor).view(|at| rows[at].clone(), self.widths(), surface, list);
        surface.fill(felt, palette.felt);
        surface.render(about, felt.inner(Margin::new(1, 0)));
    }
}

fn view_logo(time: f32, surface: &mut Surface, area: Rect) {
    let logo = Logo(surface.palette);
    surface.render(&logo, area);
    if let Some(slot) = logo.coin_slot(area) {
        let coin = Piece::coin(Legend::Blank, Material::Silver, u16::MAX, slot);
        surface.pieces(&[Piece { lift: 0.0, ..toss(coin, false, time, slot) }], slot);
    }
}

fn row<'a>(listing: &'a Listing, surface: &Surface) -> Row<'a> {
    let palette = surface.palette;
    let key = listing.key(surface.keymap).filter(|_| !surface.touch).unwrap_or_default();
    let style = match listing.item {
        Item::Continue => palette.good,
        _ if listing.item.section() == Section::Foot => palette.text,
        _ => palette.strong,
    };
    let brief = share_lines(&listing.status.brief, palette).lines.pop().unwrap_or_default();
    Row::new([
        Line::styled(key, palette.accent).right_aligned(),
        Line::styled(&listing.name, style),
        brief.right_aligned(),
    ])
}

fn view_preview(listing: &Listing, time: f32, surface: &mut Surface, felt: Rect) {
    let palette = surface.palette;
    surface.fill(felt, palette.felt);
    surface.on_click(felt, Action::Confirm);
    let about = wrapped(listing.about.as_str()).centered().style(palette.strong);
    let status = wrapped(Text::from(listing.status.detail.as_str())).centered().style(palette.dim);
    // Where the felt is low, the words take only the lines that they need.
    let lines = |words| height_of(words, felt.width.saturating_sub(2));
    let least = if felt.height < 15 { 0 } else { 3 };
    let about_lines = lines(&about).max(least);
    let has_status = felt.height >= 10 && felt.width >= 30;
    let status_lines = if has_status { lines(&status).max(least) } else { 0 };
    let [pieces, words] =
        bottom_lines(felt.inner(Margin::new(0, felt.height / 20)), about_lines + status_lines);
    let [tagline, detail] = bottom_lines(words.inner(Margin::new(1, 0)), status_lines);
    surface.render(about, tagline);
    surface.render(status, detail);
    if let Item::Game(_) = listing.item {
        surface.on_click(detail, Action::Options);
    }
    // The felt is bare for one frame, so that the answer to a key never waits for pieces.
    if time > 0.0 && !pieces.is_empty() {
        surface.pieces(&emblem(&listing.emblem, time, pieces), pieces);
    }
}
