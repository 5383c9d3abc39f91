//! How the home screen looks.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Margin, Rect, Spacing};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, Table};

use super::items::{Item, Listing};
use super::tiles;
use crate::app::header::{header, seed_line};
use crate::app::shared::Shared;
use crate::ui::action::{Action, Target};

use crate::ui::layout::{bottom_lines, centred, is_tall};
use crate::ui::pieces::throw::toss;
use crate::ui::pieces::{Legend, Piece, emblem};
use crate::ui::rows::Rows;
use crate::ui::surface::Surface;
use crate::ui::theme::Material;
use crate::ui::widgets::{Logo, height_of, panel, share_lines, wrapped};

const LIST_WIDTH: u16 = 33;

/// `time` is how far the preview's pieces are through their throw.
pub fn view(
    listings: &[Listing],
    cursor: usize,
    time: f32,
    shared: &Shared,
    surface: &mut Surface,
    area: Rect,
) {
    let games =
        listings.iter().position(|listing| matches!(listing.item, Item::Game(_))).unwrap_or(0);
    let tools =
        listings.iter().position(|listing| matches!(listing.item, Item::Tool(_))).unwrap_or(0);
    // Three lines of border, and the line of tools.
    let least_height = tools as u16 + 4;
    if surface.touch && area.height <= 2 * least_height
        || area.width < 72
        || area.height < least_height
    {
        return view_small(listings, cursor, time, shared, surface, area);
    }
    let logo_height = match area.height - least_height {
        0..4 => area.height - least_height,
        4..18 => 4,
        _ => 8,
    };
    let area =
        centred(area, if logo_height > 4 { 132 } else { 108 }, logo_height + least_height + 18);
    let gap = u16::from(area.height > logo_height + least_height + 2);
    let rows =
        [Constraint::Length(logo_height + 2 * gap), Constraint::Fill(1), Constraint::Length(1)];
    let [logo, middle, foot] = area.layout(&Layout::vertical(rows));
    let [lists, preview] = middle.layout(&Layout::horizontal([
        Constraint::Length(LIST_WIDTH + area.width / 100 * 6),
        Constraint::Fill(1),
    ]));
    // With room to spare the games spread out, and with more the modes do too.
    let spread_if = |lines: usize| 1 + u16::from(usize::from(lists.height) > lines);
    let spacing = spread_if(2 * tools);
    let games_spacing = spread_if(2 * tools - games + 1);
    let stack = Layout::vertical([
        Constraint::Length(spacing * (games as u16 - 1) + 3),
        Constraint::Fill(1),
    ]);
    let [play_panel, games_panel] = lists.layout(&stack.spacing(Spacing::Overlap(1)));

    view_logo(time, surface, logo);
    for (title, rows, spacing, place) in [
        ("Play", 0..games, spacing, play_panel),
        ("Games", games..tools, games_spacing, games_panel),
    ] {
        surface.render(panel(title, surface.palette).merge_borders(MergeStrategy::Fuzzy), place);
        view_rows(listings, rows, cursor, spacing, surface, place.inner(Margin::new(1, 1)));
    }
    let felt = surface.panel(&listings[cursor].name, preview);
    view_preview(&listings[cursor], time, surface, felt);
    view_tools(listings, tools, cursor, shared, surface, foot);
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
        Item::Tool(_) => palette.text,
        Item::Mode(_) | Item::Playbook | Item::Game(_) => palette.strong,
    };
    let brief = share_lines(&listing.status.brief, palette).lines.pop().unwrap_or_default();
    Row::new([
        Line::styled(key, palette.accent).right_aligned(),
        Line::styled(&listing.name, style),
        brief.right_aligned(),
    ])
}

fn widths(listings: &[Listing]) -> [Constraint; 3] {
    let longest = listings.iter().map(|listing| listing.name.len()).max().unwrap_or(0);
    [Constraint::Length(2), Constraint::Length(longest as u16), Constraint::Fill(1)]
}

fn view_rows(
    listings: &[Listing],
    rows: Range<usize>,
    cursor: usize,
    spacing: u16,
    surface: &mut Surface,
    area: Rect,
) {
    let spaced = |listing| row(listing, surface).bottom_margin(spacing - 1);
    let table = Table::new(listings[rows.clone()].iter().map(spaced), widths(listings));
    surface.render(table, Rect { width: area.width - 1, ..area });
    for (index, line) in rows.zip(area.rows().step_by(spacing.into())) {
        mark(index, cursor, surface, line);
    }
}

fn mark(index: usize, cursor: usize, surface: &mut Surface, place: Rect) {
    surface.on_click(place, Action::Click(Target::Row(index)));
    if index == cursor {
        surface.buffer.set_style(place, surface.palette.chosen);
        surface.focus(place);
    }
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
        surface.pieces(&emblem(listing.emblem, time, pieces), pieces);
    }
}

fn view_tools(
    listings: &[Listing],
    first: usize,
    cursor: usize,
    shared: &Shared,
    surface: &mut Surface,
    area: Rect,
) {
    let widths =
        listings[first..].iter().map(|tool| Constraint::Length(tool.name.len() as u16 + 2));
    let places = Layout::horizontal(widths.chain([Constraint::Fill(1)]))
        .split(area.inner(Margin::new(1, 0)));
    for (index, &place) in (first..listings.len()).zip(places.iter()) {
        surface.render(Line::styled(&listings[index].name, surface.palette.text).centered(), place);
        mark(index, cursor, surface, place);
    }
    let seed = seed_line(&shared.free_play().session().header.seed, surface);
    header(Line::default(), seed, shared, surface, places[places.len() - 1]);
}

fn view_small(
    listings: &[Listing],
    cursor: usize,
    time: f32,
    shared: &Shared,
    surface: &mut Surface,
    area: Rect,
) {
    let palette = surface.palette;
    let seed = seed_line(&shared.free_play().session().header.seed, surface);
    let body =
        header(Line::from(Span::styled("TOSSUP", palette.accent)), seed, shared, surface, area);
    if let Some(spare) = body.height.checked_sub(tiles::height(listings)) {
        let grid_width = tiles::WIDTH.max(area.width * 3 / 5);
        let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(grid_width)]);
        let [preview, grid] = match is_tall(area) {
            true => bottom_lines(body, body.height - spare),
            false if area.width < tiles::WIDTH + 20 => [Rect::ZERO, body],
            false => body.layout(&columns.spacing(1)),
        };
        view_preview(&listings[cursor], time, surface, preview);
        return tiles::view(listings, cursor, surface, grid);
    }
    let about = wrapped(listings[cursor].about.as_str()).centered();
    let [list, felt] = bottom_lines(body, height_of(&about, body.width - 2).max(3));
    let rows = Vec::from_iter(listings.iter().map(|listing| row(listing, surface)));
    let list = centred(list, 38, list.height);
    Rows::new(rows.len(), cursor).view(|at| rows[at].clone(), widths(listings), surface, list);
    surface.fill(felt, palette.felt);
    surface.render(about, felt.inner(Margin::new(1, 0)));
}
