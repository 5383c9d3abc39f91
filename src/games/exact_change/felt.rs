//! Where the price, the tray and the till go.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets;

use crate::ui::draw::{Draw, line};
use crate::ui::layout::{bottom_lines, is_upright, row_of, top_lines};
use crate::ui::pieces::throw::hop;
use crate::ui::pieces::{Movement, Piece};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, FeltLayout, Number, Pieces};
use crate::ui::widgets::panel;

pub struct ExactChangeFelt {
    pub price: Number,
    pub paid: Number,
    pub tray: Pieces,
    pub till: Pieces,
}

/// How many rows a coin lies in.
fn rows_for(diameter: u16) -> u16 {
    diameter / 2 + u16::from(diameter < 10 && diameter.is_multiple_of(4))
}

impl FeltLayout for ExactChangeFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let figures = vec![self.price.clone().into(), self.paid.clone().into()];
        vec![figures, vec![self.tray.clone().into()], vec![self.till.clone().into()]]
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let area = area.inner(Margin::new(1, 0));
        let kinds = self.till.slots.len() as u16;
        let largest = (area.height * 3 / 4).min(area.width / kinds - 1).clamp(2, 22) / 2 * 2;
        let [counter, till] = bottom_lines(area, rows_for(largest) + 1);
        let columns = Layout::horizontal([Constraint::Percentage(30), Constraint::Fill(1)]);
        let [figures, tray] = if is_upright(area) {
            top_lines(counter, (counter.height * 2 / 5).max(4))
        } else {
            counter.layout(&columns.spacing(1))
        };
        self.draw_figures(surface, figures);
        let mut pieces = self.draw_till(largest, surface, till);
        let (size, places) = tray_places(self.tray.slots.len(), largest, draw_tray(surface, tray));
        for (coin, place) in self.tray.slots.iter().zip(places) {
            let resting = coin.look.resting(size, place);
            let kind = self.till.slots.iter().position(|kind| kind.look.token == coin.look.token);
            pieces.push(match (coin.look.movement, kind) {
                (Movement::Hop { time }, Some(kind)) => hop(pieces[kind], resting, 1.0, time, area),
                _ => resting,
            });
        }
        surface.pieces(&pieces, bottom_lines(area, 1)[0]);
    }
}

impl ExactChangeFelt {
    fn draw_figures(&self, surface: &mut Surface, area: Rect) {
        let halves: [Rect; 2] = if area.width > 30 && area.width > 3 * area.height {
            area.layout(&Layout::horizontal([Constraint::Fill(1); 2]))
        } else {
            area.layout(&Layout::vertical([Constraint::Fill(1); 2]))
        };
        for (number, half) in [&self.price, &self.paid].into_iter().zip(halves) {
            // Large figures leave a row under them, and do not shrink as they get longer.
            let height = (half.height - u16::from(half.height > 5)).min(1 + half.width / 4);
            number.draw(surface, Rect { height, ..half });
        }
    }

    /// Labels the coins that can be paid, and gives them.
    fn draw_till(&self, largest: u16, surface: &mut Surface, area: Rect) -> Vec<Piece> {
        let palette = surface.palette;
        let coins = &self.till.slots;
        let width = (area.width / coins.len() as u16).min(largest.max(8) + 4);
        let mut pieces = Vec::new();
        for (coin, place) in coins.iter().zip(row_of(area, coins.len(), width, 0)) {
            let [above, under] = bottom_lines(place, 1);
            pieces.push(coin.look.resting(largest, above));
            let mut label = line(&coin.label, palette);
            label.spans.insert(0, Span::styled(format!("{} ", coin.key), palette.accent));
            if label.width() > width.into() {
                label.spans.truncate(1);
            }
            surface.render(label.centered(), under);
            surface.on_click(place, coin.action);
            if coin.has_cursor {
                surface.buffer.set_style(under, palette.chosen);
                surface.focus(under);
            }
        }
        pieces
    }
}

/// Gives the floor of the tray.
fn draw_tray(surface: &mut Surface, area: Rect) -> Rect {
    let palette = surface.palette;
    let has_its_own_colour = palette.well.bg != palette.felt.bg;
    let tray = if has_its_own_colour {
        widgets::Block::new().style(palette.well)
    } else {
        panel("", palette)
    };
    let area = area.inner(Margin::new(0, u16::from(area.height > 7)));
    let floor = tray.inner(area);
    surface.render(tray, area);
    floor
}

/// The largest size at which so many coins lie apart in the tray, and a place for each. There is
/// always room for a few more, so that the size does not change with every coin.
fn tray_places(coins: usize, largest: u16, tray: Rect) -> (u16, Vec<Rect>) {
    let grid = |diameter: u16| {
        let rows = rows_for(diameter);
        let width = diameter.max(3) + 1;
        let lines = Layout::vertical(vec![Constraint::Length(rows); (tray.height / rows).into()])
            .flex(Flex::Center)
            .split(tray);
        let across = usize::from(tray.width / width);
        lines.iter().flat_map(|&line| row_of(line, across, width, 0)).collect::<Vec<_>>()
    };
    let fits = |&diameter: &u16| grid(diameter).len() >= coins.max(4);
    let diameter = (2..=largest).rev().step_by(2).find(fits).unwrap_or(2);
    (diameter, grid(diameter))
}
