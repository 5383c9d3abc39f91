//! The root's `view`: the screens that show, any notice, and the line of keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Block, Padding};

use super::header::remark;
use super::key_line;
use super::model::{Model, SMALLEST, fits};
use crate::ui::display::Graphics;
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::surface::{ListPlace, Overlay, Surface};
use crate::ui::widgets::{KeyBar, height_of, wrapped};

/// Past this size the arcade sits in the middle, since figures would only drift from their labels.
const LARGEST: (u16, u16) = (184, 56);

/// `has_pixels` is whether the host knows how large its cells are, which pictures need. `last_list`
/// is from the overlay of the frame before.
pub fn view(
    model: &Model,
    buffer: &mut Buffer,
    has_pixels: bool,
    last_list: Option<ListPlace>,
) -> Overlay {
    let shared = &model.shared;
    let palette = shared.settings.palette(shared.display);
    let whole = buffer.area;
    let mut surface = Surface {
        buffer,
        palette: &palette,
        keymap: &shared.settings.keymap,
        scope: model.keys().scope,
        pictures: has_pixels && shared.settings.wants_pictures(shared.display),
        layers: shared.display.graphics == Graphics::Canvas,
        touch: shared.display.touch,
        last_list,
        overlay: Overlay::default(),
    };
    if model.top().floats() {
        surface.expect_a_cover();
    }
    surface.buffer.set_style(whole, palette.panel);
    // The window may have changed since the model last heard of it.
    if fits(whole.as_size()) {
        view_arcade(model, &mut surface, centred(whole, LARGEST.0, LARGEST.1));
    } else {
        let size = whole.as_size();
        let why =
            format!("Tossup needs {SMALLEST}, and this window is {size}. Your game is waiting.");
        remark(&why, &mut surface, whole);
    }
    palette.reduce(surface.buffer);
    surface.overlay
}

fn view_arcade(model: &Model, surface: &mut Surface, area: Rect) {
    let [body, key_line] = bottom_lines(area, u16::from(!model.shared.display.buttons));
    let lowest_shown = model.screens.iter().rposition(|open| !open.screen.floats()).unwrap_or(0);
    if model.is_opening {
        remark("Opening...", surface, body);
    } else {
        for open in &model.screens[lowest_shown..] {
            open.screen.view(&model.shared, surface, body);
        }
    }
    if let Some(notice) = &model.notice {
        view_notice(notice, surface, body);
    }
    if key_line.is_empty() {
        return;
    }

    let key_line = key_line.inner(Margin::new(1, 0));
    let hints = key_line::hints(model);
    let bar = KeyBar { hints: &hints, cursor: model.key_cursor, palette: surface.palette };
    surface.render_clickable(&bar, key_line);
    match bar.places(key_line).into_iter().find(|&(index, _)| Some(index) == model.key_cursor) {
        Some((_, place)) => surface.focus(place),
        None => _ = surface.overlay.cursor.get_or_insert(key_line.as_position()),
    }
}

fn view_notice(text: &str, surface: &mut Surface, body: Rect) {
    let words = wrapped(text).block(Block::new().padding(Padding::horizontal(1)));
    let [_, place] = bottom_lines(body, height_of(&words, body.width - 2).min(body.height / 2));
    surface.fill(place, surface.palette.panel.patch(surface.palette.chosen));
    surface.render(words, place);
    surface.remove_pictures(place);
}
