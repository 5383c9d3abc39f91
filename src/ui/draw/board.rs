//! A game's table with its caption, the coach's words and the sidebar, and the card that it ends on.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::header::{header, seed_line};
use super::room::Draw;
use super::sheet::Rows;
use super::sidebar;
use super::words::{fitted, line, paragraph, what_fits, without_extras};
use crate::ui::action::Action;
use crate::ui::layout::{bottom_lines, centred, is_cramped, is_tall};
use crate::ui::surface::Surface;
use crate::ui::view::{Board, Phrase, Sheet, plain};
use crate::ui::widgets::{Confetti, KeyBar, KeyHint, height_of, panel};

/// `keys` are those of the line of keys, the first of which a card repeats.
pub fn board(board: &Board, keys: &[KeyHint], surface: &mut Surface, mut area: Rect) {
    if let Some(timeline) = &board.timeline {
        let [above, line] = bottom_lines(area, timeline.height(area.width, surface).most);
        timeline.draw(surface, line.inner(Margin::new(1, 0)));
        area = above;
    }
    let is_small = is_cramped(area) && !is_tall(area);
    // An answer goes beside the table, where there is room, so that its position stays in view.
    let card = if is_small || board.verdict.is_none() { board.card.as_ref() } else { None };
    surface.pictures &= card.is_none();

    let felt = frame(board, surface, area);
    surface.fill(felt, surface.palette.felt);
    match &board.caption {
        None => board.felt.draw_within(surface, felt),
        // The card has the verdict for its title.
        Some(_) if is_small && card.is_some() && board.verdict.is_some() => {
            board.felt.draw_within(surface, bottom_lines(felt, 2)[0])
        }
        Some(caption) if is_small => small_table(board, caption, surface, felt),
        Some(caption) if is_tall(area) => table(board, caption, &[], surface, felt),
        Some(caption) => table(board, caption, &board.coaching, surface, felt),
    }
    if !is_cramped(area)
        && let Some(verdict) = board.verdict
    {
        let edge = felt.outer(Margin::new(1, 1)).intersection(surface.buffer.area);
        for place in edge.positions().filter(|&place| !felt.contains(place)) {
            surface.buffer[place].set_style(surface.palette.tone(verdict));
        }
    }
    if let Some(card) = card {
        result_card(card, keys, surface, felt);
    }
    surface.render(Confetti { time: board.confetti, palette: surface.palette }, felt);
}

/// Draws the header and the sidebar, and gives the felt.
fn frame(board: &Board, surface: &mut Surface, area: Rect) -> Rect {
    let palette = surface.palette;
    let seed = seed_line(&board.seed, palette);
    let title = match &board.tag {
        Some(tag) => format!("{} · {tag}", board.name),
        None => board.name.into(),
    };
    let fits = |right: &Line| title.chars().count() + right.width() + 3 <= area.width.into();
    if is_tall(area) {
        let body = header(&title, if fits(&seed) { seed } else { Line::default() }, surface, area);
        let [felt, below] = bottom_lines(body, sidebar::height_under(board, body));
        sidebar::under(board, surface, below);
        return felt;
    }
    if is_cramped(area) {
        let figures = board.standing.0.iter().cloned();
        let words = figures.flat_map(|(label, figure)| [plain(" "), label, plain(" "), figure]);
        let standing = line(&Vec::from_iter(words.skip(1)), palette);
        // That it is practice matters more than the name.
        let title = match &board.tag {
            Some(tag) if !fits(&standing) => tag,
            _ => &title,
        };
        return header(title, standing, surface, area);
    }
    let body = header("TOSSUP", seed, surface, area);
    let sidebar_width = match body.width {
        ..100 => 22,
        100..160 => 30,
        _ => 38,
    };
    let columns = [Constraint::Fill(1), Constraint::Length(sidebar_width)];
    let [table, side] = body.layout(&Layout::horizontal(columns));
    sidebar::beside(board, surface, side);
    surface.panel(&title, table).outer(Margin::new(1, 0))
}

fn table(
    board: &Board,
    caption: &[Phrase],
    coaching: &[Phrase],
    surface: &mut Surface,
    felt: Rect,
) {
    let is_coached = !coaching.is_empty();
    let coach_lines = if is_coached { 3 + u16::from(felt.height > 24) } else { 0 };
    let essentials = paragraph(&without_extras(caption), surface.palette);
    let fits_a_line = height_of(&essentials, felt.width - 2) <= 1;
    let caption_lines = if is_coached && felt.height <= 24 && fits_a_line { 1 } else { 2 };
    let rows =
        [Constraint::Fill(1), Constraint::Length(caption_lines), Constraint::Length(coach_lines)];
    let [game, under, coach] = felt.layout(&Layout::vertical(rows));
    board.felt.draw_within(surface, game.inner(Margin::new(0, game.height / 24)));

    let under = under.inner(Margin::new(1, 0));
    let words = fitted(caption, under.as_size(), surface.palette).centered();
    let is_low = !is_coached && height_of(&words, under.width) == 1;
    surface.render(words, if is_low { bottom_lines(under, 1)[1] } else { under });
    if is_coached {
        band(coaching, coach, felt, surface);
    }
}

/// With only two lines to spare, a hint lies over the table, and the coach gets one of them.
fn small_table(board: &Board, caption: &[Phrase], surface: &mut Surface, felt: Rect) {
    let [game, under] = bottom_lines(felt, 2);
    board.felt.draw_within(surface, game);
    let caption = what_fits(caption, under.as_size(), surface.palette);
    let mut words = [caption, board.brief.clone()].concat();
    // What the coach or the mode has to say matters more than what has just been seen.
    if height_of(&paragraph(&words, surface.palette), under.width) > under.height
        && let Some(first) = board.brief.first()
    {
        words = vec![Phrase::new(first.tone, first.text.trim_start())];
    }
    surface.render(paragraph(&words, surface.palette).centered(), under);
    if board.is_hint {
        band(&board.coaching, under, felt, surface);
    }
}

/// The coach's words, at the foot of the felt. A verdict and its reason are never cut: the band
/// grows over the table instead.
fn band(words: &[Phrase], band: Rect, felt: Rect, surface: &mut Surface) {
    let margin = Margin::new(u16::from(band.width > 60), 0);
    let room = band.inner(margin);
    let words = fitted(words, room.as_size(), surface.palette);
    let height = height_of(&words, room.width);
    let [_, band] = bottom_lines(felt, height.max(band.height));
    surface.fill(band, surface.palette.panel);
    if height > room.height {
        surface.remove_pictures(band);
    }
    if height == 1 {
        surface.render(words.centered(), centred(band, band.width, 1));
    } else {
        surface.render(words, band.inner(margin));
    }
}

/// One with room to spare has its keys on it, and some air.
fn result_card(card: &Sheet, keys: &[KeyHint], surface: &mut Surface, felt: Rect) {
    let palette = surface.palette;
    let width = (felt.width * 9 / 10).clamp(40, 68).min(felt.width);
    let rows = Rows::fitting(card, false, surface, felt);
    let text_height = rows.least_height(surface, width - 4);
    let air = u16::from(text_height + 5 <= felt.height);
    let place = centred(felt, width, text_height + 2 + 3 * air);
    surface.float(place, felt);
    let style = palette.tone(card.tone.unwrap_or_default());
    let title = Line::styled(format!(" {} ", card.title), style).centered();
    surface.render(panel("", palette).border_style(style).title(title), place);

    let inside = place.inner(Margin::new(2, 1));
    let [text, line] = bottom_lines(inside, air);
    rows.draw(surface, text.inner(Margin::new(0, air)));
    surface.on_click(felt, Action::Down);
    surface.focus(inside);

    let own = keys.iter().filter(|hint| hint.action.is_some() && hint.is_own);
    let hints = Vec::from_iter(own.take(4).cloned());
    let bar = KeyBar { hints: &hints, cursor: None, palette };
    let used = bar.places(line).last().map_or(0, |(_, last)| last.right().saturating_sub(line.x));
    surface.render_clickable(&bar, centred(line, used, line.height));
}
