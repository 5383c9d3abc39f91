//! The root's `view`, and how a terminal draws it with any notice and the line of keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, Padding};

use super::key_line;
use super::model::{Model, SMALLEST, fits};
use crate::ui::draw;
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::surface::{ListPlace, Overlay, Surface};
use crate::ui::view::{Sheet, View, plain};
use crate::ui::widgets::{KeyBar, height_of, wrapped};

/// Past this size the arcade sits in the middle, since figures would only drift from their labels.
const LARGEST: (u16, u16) = (184, 56);

/// The screen on show, and then any dialogs over it.
pub fn view(model: &Model) -> Vec<View> {
    if model.is_opening {
        return vec![View::Sheet(Sheet::default().saying("Opening..."))];
    }
    let lowest = model.screens.iter().rposition(|open| !open.screen.floats()).unwrap_or(0);
    model.screens[lowest..].iter().map(|open| open.screen.view(&model.shared)).collect()
}

/// `has_pixels` is whether the terminal has said how large its cells are, which pictures need.
/// `last_list` is from the overlay of the frame before.
pub fn draw(
    model: &Model,
    buffer: &mut Buffer,
    has_pixels: bool,
    last_list: Option<ListPlace>,
) -> Overlay {
    let shared = &model.shared;
    let views = view(model);
    let mut palette = shared.settings.palette(shared.display);
    if views.first().is_some_and(View::glows) {
        palette = palette.glowing();
    }
    let whole = buffer.area;
    let may_have_pictures = has_pixels && !model.top().floats();
    let mut surface = Surface {
        buffer,
        palette: &palette,
        pictures: may_have_pictures && shared.settings.wants_pictures(shared.display),
        is_saving: model.is_saving(),
        last_list,
        overlay: Overlay::default(),
    };
    surface.buffer.set_style(whole, palette.panel);
    // The window may have changed since the model last heard of it.
    if fits(whole.as_size()) {
        draw_arcade(model, views, &mut surface, centred(whole, LARGEST.0, LARGEST.1));
    } else {
        let size = whole.as_size();
        let why =
            format!("Tossup needs {SMALLEST}, and this window is {size}. Your game is waiting.");
        draw::remark(&[plain(why)], &mut surface, whole);
    }
    palette.reduce(surface.buffer);
    surface.overlay
}

fn draw_arcade(model: &Model, views: Vec<View>, surface: &mut Surface, area: Rect) {
    let [body, key_line] = bottom_lines(area, 1);
    let hints = key_line::hints(model);
    let card_keys = if model.top().floats() { &[] } else { &hints[..] };
    for view in views {
        match view {
            View::Menu(menu) => draw::menu(&menu, surface, body),
            View::Board(board) => draw::board(&board, card_keys, surface, body),
            View::Sheet(sheet) => draw::sheet(&sheet, surface, body),
            View::Dialog(sheet) => draw::dialog(&sheet, surface, body),
        }
    }
    if let Some(notice) = model.notice() {
        draw_notice(notice, surface, body);
    }
    let key_line = key_line.inner(Margin::new(1, 0));
    let bar = KeyBar { hints: &hints, cursor: model.key_cursor, palette: surface.palette };
    surface.render_clickable(&bar, key_line);
    match bar.places(key_line).into_iter().find(|&(index, _)| Some(index) == model.key_cursor) {
        Some((_, place)) => surface.focus(place),
        None => _ = surface.overlay.cursor.get_or_insert(key_line.as_position()),
    }
}

fn draw_notice(text: &str, surface: &mut Surface, body: Rect) {
    let words = wrapped(text).block(Block::new().padding(Padding::horizontal(1)));
    let [_, place] = bottom_lines(body, height_of(&words, body.width - 2).min(body.height / 2));
    surface.fill(place, surface.palette.panel.patch(surface.palette.chosen));
    surface.render(words, place);
    surface.remove_pictures(place);
}
