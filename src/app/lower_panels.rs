//! What lies under the table in a tall window: the coach's words, the log, and two of the sidebar's
//! panels side by side.

use ratatui::layout::{Alignment, Constraint, Layout, Margin, Rect};
use ratatui::text::Span;

use super::sidebar::{Log, Sidebar, framed};
use crate::ui::layout::{bottom_lines, centred, top_lines};
use crate::ui::surface::Surface;
use crate::ui::widgets::{Figures, Parts, fitted, height_of, sentences};

/// With their borders.
const PANEL_ROWS: u16 = 7;
const LEAST_PANEL_ROWS: u16 = 3;
const LEAST_LOG_ROWS: u16 = 5;

/// Of the rows under the header. It does not change in a match, so the pieces keep their places.
pub fn height(sidebar: &Sidebar, body: Rect) -> u16 {
    if sidebar.table.is_some() { (body.height * 3 / 8).min(18) } else { PANEL_ROWS }
}

/// The coach's verdict and its reason are never cut: the panels give way instead.
pub fn view(sidebar: &Sidebar, coaching: Vec<Span>, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let parts = sidebar.mode.panel(sidebar.table.map(|(_, scene)| scene.now()));
    let parts = Parts { parts: &parts, alignment: Alignment::Left, palette };
    let panel_rows = if !sidebar.is_a_run || sidebar.live_odds.is_some() {
        PANEL_ROWS
    } else {
        parts.height(area.width - 4) + 2
    };
    let [band, _] = bottom_lines(area.inner(Margin::new(1, 0)), panel_rows);
    let steps = sidebar.table.map_or(0, |(_, scene)| scene.past.len() - 1);
    let is_coached = !coaching.is_empty();
    let words = fitted(coaching, 2, band.as_size()).centered();
    let lines = if is_coached { height_of(&words, band.width) } else { 0 };
    let [told, below] = top_lines(area, lines + u16::from(is_coached && area.height > 13));
    if let Some(ranking) = sidebar.ranking {
        surface.render(words, centred(told, band.width, lines));
        return surface.render(ranking, below);
    }
    let [spare, panels] = bottom_lines(below, panel_rows);
    match sidebar.table {
        _ if spare.height < LEAST_LOG_ROWS && is_coached => {}
        _ if spare.height < LEAST_LOG_ROWS => {
            let rules = fitted(sentences(sidebar.rules, palette.dim), 0, band.as_size());
            surface.render(rules.centered(), band)
        }
        Some((played, _)) if steps > 0 => surface.render(Log { played, steps, palette }, spare),
        _ => sidebar.render_rules(spare, surface.buffer),
    }
    let told = if spare.height < LEAST_LOG_ROWS { told.union(spare) } else { told };
    surface.render(words, centred(told, band.width, lines));
    if panels.height >= LEAST_PANEL_ROWS {
        view_panels(sidebar, parts, surface, panels);
    }
}

/// The mode's own panel or else the session's, and the odds or else whatever is next.
fn view_panels(sidebar: &Sidebar, parts: Parts, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let has_own = !parts.parts.is_empty();
    let mut lists =
        vec![("This session", sidebar.session_figures()), ("Played", sidebar.game_figures())];
    lists.retain(|(_, figures)| !figures.is_empty());
    let others = usize::from(has_own) + usize::from(sidebar.live_odds.is_some());
    let columns = vec![Constraint::Fill(1); (lists.len() + others).min(2)];
    let mut places = Layout::horizontal(columns).split(area).to_vec();
    if has_own {
        let room = framed(&sidebar.mode.title(), palette, places.remove(0), surface.buffer);
        surface.render(parts, room);
    }
    if let Some(place) = places.pop_if(|_| sidebar.live_odds.is_some()) {
        sidebar.render_odds(place, surface.buffer);
    }
    for ((title, figures), place) in lists.into_iter().zip(places) {
        let room = framed(title, palette, place, surface.buffer);
        surface.render(Figures(figures), room);
    }
}
