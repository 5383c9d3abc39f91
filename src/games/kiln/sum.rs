//! The points times the heat, in figures as large as there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::show::Moment;
use crate::rules::words::thousands;
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::palette::Palette;
use crate::ui::widgets::{BigText, PixelText};

/// The columns that a sign takes between two figures.
const SIGN: u16 = 3;

pub struct Sum<'a> {
    pub moment: Moment,
    /// For a product that has not been banked.
    pub label: &'static str,
    pub target: u32,
    pub palette: &'a Palette,
}

struct Term {
    number: u32,
    label: &'static str,
    style: Style,
    /// It has room for this number, so that counting up does not shake the line.
    room_for: u32,
}

impl Sum<'_> {
    fn terms(&self) -> [Term; 3] {
        let palette = self.palette;
        let Moment { haul, product, .. } = self.moment;
        let (label, style) =
            if product.is_some() { ("banked", palette.good) } else { (self.label, palette.dim) };
        let term = |number: u32, label, style, usual: u32| Term {
            number,
            label,
            style,
            room_for: number.max(usual),
        };
        [
            term(haul.points, "points", palette.accent, 1000),
            term(haul.heat, "heat", palette.bad, 10),
            term(product.unwrap_or(haul.product()), label, style, haul.product().max(self.target)),
        ]
    }

    fn in_a_line(&self) -> Line<'static> {
        let [points, heat, product] =
            self.terms().map(|term| Span::styled(thousands(term.number), term.style));
        let sign = |text| Span::styled(text, self.palette.dim);
        Line::from_iter([points, sign(" × "), heat, sign(" heat = "), product]).centered()
    }
}

impl Widget for Sum<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let palette = self.palette;
        let all = self.terms();
        let width =
            |term: &Term, scale: u16| scale * PixelText::new(&term.room_for.to_string()).width();
        let fits = |&(count, scale): &(usize, u16)| {
            let across: u16 = all[..count].iter().map(|term| width(term, scale) + SIGN).sum();
            across - SIGN <= area.width && 3 * scale < area.height && !palette.ascii
        };
        // Where all three do not fit, the product goes in a line under the other two.
        let Some((count, scale)) = [(3, 2), (3, 1), (2, 1)].into_iter().find(fits) else {
            return self.in_a_line().render(centred(area, area.width, 1), buffer);
        };
        let area = centred(area, area.width, 3 * scale + 1);
        let [figures, labels] = bottom_lines(area, 1);
        let columns = Layout::horizontal(
            all[..count].iter().map(|term| Constraint::Length(width(term, scale))),
        );
        let (places, gaps) = columns.spacing(SIGN).flex(Flex::Center).split_with_spacers(figures);
        for (term, &place) in all.iter().zip(places.iter()) {
            BigText { text: &term.number.to_string(), style: term.style, palette }
                .render(place, buffer);
            let label = if count == all.len() { term.label } else { "" };
            Line::styled(label, palette.dim)
                .centered()
                .render(Rect { y: labels.y, height: 1, ..place }, buffer);
        }
        for (sign, &gap) in ["×", "="].into_iter().zip(&gaps[1..count]) {
            Line::styled(sign, palette.strong)
                .centered()
                .render(centred(gap, gap.width, 1), buffer);
        }
        if count < all.len() {
            self.in_a_line().render(labels, buffer);
        }
    }
}
