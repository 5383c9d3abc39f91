//! How the home screen looks.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Spacing};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::Line;
use ratatui::widgets::Table;

use super::choices::{row, row_widths};
use super::header::{header, seed_line};
use super::room::Draw;
use super::tiles;
use super::words::{paragraph, span};
use crate::rules::material::Material;
use crate::ui::action::Action;
use crate::ui::layout::{bottom_lines, centred, is_tall};
use crate::ui::pieces::throw::toss;
use crate::ui::pieces::{Legend, Piece};
use crate::ui::surface::Surface;
use crate::ui::view::{Choice, ChoiceKind, Choices, Menu, quiet};
use crate::ui::widgets::{Logo, height_of, panel};

const LIST_WIDTH: u16 = 33;
/// The modes, with Continue or Start here above them and the Playbook below.
const USUAL_TODAY: usize = 4;

fn all(menu: &Menu) -> impl Iterator<Item = &Choice> {
    menu.rows.iter().chain(&menu.games).chain(&menu.tools)
}

/// A newcomer with something to continue has one more than usual.
fn rows_today(menu: &Menu) -> usize {
    if menu.title.is_some() { USUAL_TODAY } else { menu.rows.len().max(USUAL_TODAY) }
}

pub fn menu(menu: &Menu, surface: &mut Surface, area: Rect) {
    let Some(selected) = all(menu).find(|choice| choice.is_selected) else { return };
    // Nine games, three lines of border, and the foot. A row's variations take the same room.
    let least_height = 13 + rows_today(menu) as u16;
    if area.width < 72 || area.height < least_height {
        return small_menu(menu, selected, surface, area);
    }
    let logo_height = match area.height - least_height {
        spare @ 0..4 => spare,
        4..18 => 4,
        _ => 8,
    };
    let width = if logo_height > 4 { 132 } else { 108 };
    let area = centred(area, width, logo_height + least_height + 18);
    let margin = area.height.saturating_sub(logo_height + least_height).min(2);
    let rows =
        [Constraint::Length(logo_height + margin), Constraint::Fill(1), Constraint::Length(1)];
    let [top, middle, bottom] = area.layout(&Layout::vertical(rows));
    let columns = [Constraint::Length(LIST_WIDTH + area.width / 100 * 6), Constraint::Fill(1)];
    let [left, right] = middle.layout(&Layout::horizontal(columns));

    logo(if menu.title.is_some() { 1.0 } else { menu.time }, surface, top);
    lists(menu, surface, left);
    let felt = surface.panel(&selected.title.text, right).outer(Margin::new(1, 0));
    preview(menu, selected, surface, felt);
    foot(menu, surface, bottom);
}

fn lists(menu: &Menu, surface: &mut Surface, area: Rect) {
    let games = menu.games.len();
    // With room to spare the games spread out, and with more the rows above them do too.
    let spread_if = |lines: usize| 1 + u16::from(usize::from(area.height) > lines);
    // The first row comes once the records are read, and must not push the games down.
    let rows = if menu.title.is_some() { menu.rows.len() } else { rows_today(menu) };
    let spacing = spread_if(2 * (rows + games));
    if let Some(title) = menu.title {
        return list(menu, title, &menu.rows, spacing, surface, area);
    }
    let heights = [Constraint::Length(spacing * (rows as u16 - 1) + 3), Constraint::Fill(1)];
    let [top, bottom] = area.layout(&Layout::vertical(heights).spacing(Spacing::Overlap(1)));
    list(menu, "Today", &menu.rows, spacing, surface, top);
    list(menu, "Games", &menu.games, spread_if(2 * games + rows + 1), surface, bottom);
}

fn list(
    menu: &Menu,
    title: &str,
    choices: &[Choice],
    spacing: u16,
    surface: &mut Surface,
    area: Rect,
) {
    let palette = surface.palette;
    surface.render(panel(title, palette).merge_borders(MergeStrategy::Fuzzy), area);
    let area = area.inner(Margin::new(1, 1));
    let rows = choices.iter().map(|choice| row(choice, palette).bottom_margin(spacing - 1));
    surface.render(Table::new(rows, row_widths(all(menu))), Rect { width: area.width - 1, ..area });
    for (choice, line) in choices.iter().zip(area.rows().step_by(spacing.into())) {
        mark(choice, surface, line);
    }
}

fn mark(choice: &Choice, surface: &mut Surface, place: Rect) {
    surface.on_click(place, choice.action);
    if choice.is_selected {
        surface.buffer.set_style(place, surface.palette.chosen);
        surface.focus(place);
    }
}

fn foot(menu: &Menu, surface: &mut Surface, area: Rect) {
    let widths = menu.tools.iter().map(|tool| Constraint::Length(tool.title.text.len() as u16 + 2));
    let columns = Layout::horizontal(widths.chain([Constraint::Fill(1)]));
    let places = columns.split(area.inner(Margin::new(1, 0)));
    for (tool, &place) in menu.tools.iter().zip(places.iter()) {
        surface.render(Line::from(span(&tool.title, surface.palette)).centered(), place);
        mark(tool, surface, place);
    }
    header("", seed_line(&menu.seed, surface.palette), surface, places[menu.tools.len()]);
}

fn small_menu(menu: &Menu, selected: &Choice, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let body =
        header(menu.title.unwrap_or("TOSSUP"), seed_line(&menu.seed, palette), surface, area);
    if (is_tall(area) || menu.title.is_none()) && tiles::height(menu) <= body.height {
        let grid_width = tiles::WIDTH.max(area.width * 3 / 5);
        let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(grid_width)]);
        let [felt, grid] = if is_tall(area) {
            bottom_lines(body, tiles::height(menu))
        } else if area.width < tiles::WIDTH + 20 {
            [Rect::ZERO, body]
        } else {
            body.layout(&columns.spacing(1))
        };
        preview(menu, selected, surface, felt);
        return tiles::draw(menu, surface, grid);
    }
    let about = paragraph(&selected.text, palette).centered();
    let [list, felt] = bottom_lines(body, height_of(&about, body.width - 2).max(3));
    let rows = Choices { kind: ChoiceKind::Rows, choices: all(menu).cloned().collect() };
    rows.draw(surface, centred(list, 38, list.height));
    surface.fill(felt, palette.felt);
    surface.render(about, felt.inner(Margin::new(1, 0)));
}

fn logo(time: f32, surface: &mut Surface, area: Rect) {
    let logo = Logo(surface.palette);
    surface.render(&logo, area);
    if let Some(slot) = logo.coin_slot(area) {
        let coin = Piece::coin(Legend::Blank, Material::Silver, u16::MAX, slot);
        surface.pieces(&[Piece { lift: 0.0, ..toss(coin, false, time, slot) }], slot);
    }
}

fn preview(menu: &Menu, choice: &Choice, surface: &mut Surface, felt: Rect) {
    let palette = surface.palette;
    surface.fill(felt, palette.felt);
    surface.on_click(felt, choice.action);
    let about = paragraph(&choice.text, palette).centered().style(palette.strong);
    let status = paragraph(&[quiet(choice.notes.join("\n"))], palette).centered();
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
    if menu.games.iter().any(|game| game.is_selected) {
        surface.on_click(detail, Action::Options);
    }
    // The felt is bare for one frame, so that the answer to a key never waits for pieces.
    if menu.time > 0.0 && !pieces.is_empty() {
        choice.pieces.draw(surface, pieces);
    }
}
