//! The points times the heat, in figures as large as there is room for.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::Line;

use super::show::Moment;
use crate::play::report::Tone;
use crate::rules::words::thousands;
use crate::ui::draw::{line, remark};
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, Number, Phrase, Words, quiet, strong};
use crate::ui::widgets::{BigText, PixelText};

const SIGNS: [&str; 2] = ["×", "="];
/// The columns that a sign takes between two figures.
const SIGN_WIDTH: u16 = 3;

/// The points, the heat and their product.
pub struct Sum([Term; 3]);

struct Term {
    number: u32,
    label: &'static str,
    tone: Tone,
    /// It has room for this number, so that counting up does not shake the line.
    room_for: u32,
}

impl Term {
    fn figure(&self) -> Phrase {
        Phrase::new(self.tone, thousands(self.number))
    }
}

impl Sum {
    /// `label` is for a product that has not been banked.
    pub fn new(Moment { haul, product, .. }: Moment, label: &'static str, target: u32) -> Self {
        let (label, tone) =
            if product.is_some() { ("banked", Tone::Good) } else { (label, Tone::Quiet) };
        let term = |number: u32, label, tone, usual| Term {
            number,
            label,
            tone,
            room_for: number.max(usual),
        };
        Self([
            term(haul.points, "points", Tone::Notable, 1000),
            term(haul.heat, "heat", Tone::Bad, 10),
            term(product.unwrap_or(haul.product()), label, tone, haul.product().max(target)),
        ])
    }

    pub fn blocks(&self) -> Vec<Block> {
        let [points, heat, product] = self.0.each_ref().map(|term| Number {
            note: quiet(term.label).into(),
            ..Number::new(Words::new(), term.figure())
        });
        let [times, makes] = SIGNS.map(|sign| Number::new(Words::new(), quiet(sign)));
        [points, times, heat, makes, product].map(Block::from).into()
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let all = &self.0;
        let [points, heat, product] = all.each_ref().map(Term::figure);
        let in_a_line = [points, quiet(" × "), heat, quiet(" heat = "), product];
        let width =
            |term: &Term, scale: u16| scale * PixelText::new(&thousands(term.room_for)).width();
        let fits = |&(count, scale): &(usize, u16)| {
            let across: u16 = all[..count].iter().map(|term| width(term, scale) + SIGN_WIDTH).sum();
            across - SIGN_WIDTH <= area.width && 3 * scale < area.height && !palette.ascii
        };
        // Where all three do not fit, the product goes in a line under the other two.
        let Some((count, scale)) = [(3, 2), (3, 1), (2, 1)].into_iter().find(fits) else {
            return remark(&in_a_line, surface, area);
        };
        let [figures, labels] = bottom_lines(centred(area, area.width, 3 * scale + 1), 1);
        let widths = all[..count].iter().map(|term| Constraint::Length(width(term, scale)));
        let columns = Layout::horizontal(widths).spacing(SIGN_WIDTH).flex(Flex::Center);
        let (places, gaps) = columns.split_with_spacers(figures);
        for (term, &place) in all.iter().zip(places.iter()) {
            let style = palette.tone(term.tone);
            surface.render(BigText { text: &thousands(term.number), style, palette }, place);
            let label = Line::styled(if count == all.len() { term.label } else { "" }, palette.dim);
            surface.render(label.centered(), Rect { y: labels.y, height: 1, ..place });
        }
        for (sign, &gap) in SIGNS.into_iter().zip(&gaps[1..count]) {
            remark(&[strong(sign)], surface, gap);
        }
        if count < all.len() {
            surface.render(line(&in_a_line, palette).centered(), labels);
        }
    }
}
