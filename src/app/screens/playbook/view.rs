//! How the Playbook looks: the rules on one side and the map on the other, or one at a time.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use super::PlaybookScreen;
use super::map::HeatMap;
use crate::analysis::habits::{Habit, Mastery};
use crate::app::header::{remark, tabbed_page};
use crate::app::shared::Shared;
use crate::ui::layout::{bottom_lines, spaced_off, top_lines};
use crate::ui::rows::{Rows, pitch};
use crate::ui::surface::Surface;
use crate::ui::widgets::{Figures, fitted, height_of, wrapped};

const CAPTION_LINES: u16 = 3;
/// A rule's sentence and how it is kept, in a narrow window.
const RULE_LINES: u16 = 6;

pub fn view(screen: &PlaybookScreen, shared: &Shared, surface: &mut Surface, area: Rect) {
    let games = Vec::from_iter(screen.chapters.iter().map(|chapter| chapter.setup.info().name));
    let body = tabbed_page("Playbook", &games, screen.chapter, shared, surface, area);
    if body.width >= 70 {
        let columns = [Constraint::Length((body.width * 2 / 5).min(42)), Constraint::Fill(1)];
        let [rules, map] = body.layout(&Layout::horizontal(columns).spacing(2));
        view_rules(screen, shared, surface, rules);
        return view_map(screen, surface, map);
    }
    let [rules, map] = top_lines(body, list_height(screen, surface) + RULE_LINES + 1);
    let fits = |map: &HeatMap| map.least_height() + CAPTION_LINES;
    match heat_map(screen, surface) {
        Some(heat) if fits(&heat) <= map.height => {
            view_rules(screen, shared, surface, rules);
            view_map(screen, surface, map);
        }
        _ if screen.spot.is_some() => view_map(screen, surface, body),
        _ => view_rules(screen, shared, surface, body),
    }
}

/// With its heading, and the line for best play.
fn list_height(screen: &PlaybookScreen, surface: &Surface) -> u16 {
    pitch(surface) * screen.chapter().contents.rules.len() as u16 + 2
}

fn view_rules(screen: &PlaybookScreen, shared: &Shared, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let chapter = screen.chapter();
    let rules = chapter.rules();
    let measure = chapter.setup.info().measure;
    let prices = screen.prices.get(&chapter.setup.game());
    let reviews = shared.reviews();
    let keeping = |index: usize| {
        reviews.map(|reviews| reviews.keeping(rules[index].0.id)).unwrap_or_default()
    };

    let row = |index: usize| {
        let mark = match keeping(index).mastery() {
            Mastery::New => Span::styled("·", palette.dim),
            Mastery::Learning => Span::styled("○", palette.accent),
            Mastery::Learned => Span::styled("✓", palette.good),
            Mastery::Lapsed => Span::styled("✗", palette.bad),
        };
        let worth = prices.map_or("…".into(), |prices| measure.price(prices.with_rules[index]));
        Row::new([mark.into(), rules[index].0.name.into(), Line::from(worth).right_aligned()])
    };
    let heading = Row::new(["", "Rule"]);
    let widths = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(7)];
    let room = area.height.saturating_sub(if area.height < 12 { 4 } else { RULE_LINES });
    let [list, words] = top_lines(area, list_height(screen, surface).min(room));
    let [list, best] = bottom_lines(list, 1);
    Rows::new(rules.len(), screen.rule).under(heading).view(row, widths, surface, list);
    // It is wider than its column.
    let over_figures = Line::from(Span::styled(chapter.heading(), palette.dim)).right_aligned();
    surface.render(over_figures, top_lines(list, 1)[0]);
    let worth = prices.map_or("…".into(), |prices| measure.price(prices.best));
    let figures = (Span::styled("  Best play", palette.dim), Span::styled(worth, palette.dim));
    surface.render(Figures(vec![figures]), best);

    let (rule, text) = &rules[screen.rule];
    let habit = reviews.and_then(|reviews| reviews.habit(rule.id)).and_then(Habit::sentence);
    let note =
        prices.and_then(|prices| prices.caveat()).or(chapter.contents.credit.map(String::from));
    let note = wrapped(note.unwrap_or_default()).style(palette.dim);
    let has_room = words.height > RULE_LINES + 3;
    let [words, foot] =
        bottom_lines(words, if has_room { height_of(&note, area.width) } else { 0 });
    surface.render(note, foot);
    let paragraphs = [Span::styled(text, palette.strong)]
        .into_iter()
        .chain([Span::styled(keeping(screen.rule).sentence(), palette.text)])
        .chain(habit.map(|habit| Span::styled(habit, palette.bad)));
    let words = spaced_off(words, 4);
    let spaced = |breaks: usize| {
        let gap = vec![Span::raw("\n"); breaks];
        let all = paragraphs.clone().map(|paragraph| vec![paragraph]);
        Vec::from_iter(all).join(&gap[..])
    };
    let airy = fitted(spaced(2), usize::MAX, words.as_size());
    let fits = height_of(&airy, words.width) <= words.height;
    surface.render(if fits { airy } else { fitted(spaced(1), 1, words.as_size()) }, words);
}

fn heat_map<'a>(screen: &'a PlaybookScreen, surface: &Surface<'a>) -> Option<HeatMap<'a>> {
    let map = screen.map.as_deref()?;
    Some(HeatMap { map, lit: screen.rule().id, cursor: screen.spot, palette: surface.palette })
}

fn view_map(screen: &PlaybookScreen, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let Some(heat) = heat_map(screen, surface) else {
        return remark("Working out best play...", surface, area);
    };
    let caption = match screen.spot.and_then(|spot| heat.map.spots[spot].as_ref()) {
        Some(spot) => Line::styled(&spot.told, palette.strong),
        None => Line::styled(heat.legend(screen.rule().name), palette.dim),
    };
    let [room, _] = bottom_lines(area, CAPTION_LINES);
    let [grid, words] = top_lines(area, heat.height_in(room));
    let words = spaced_off(words, CAPTION_LINES);
    surface.render_clickable(heat, grid);
    surface.render(wrapped(caption), words);
    if screen.spot.is_some() {
        surface.focus(words);
        surface.overlay.list = None;
    }
}
