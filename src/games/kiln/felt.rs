//! Where the parts of the table go.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

use super::fire;
use super::sum::Sum;
use crate::ui::draw::{Draw, goal, labelled_dice, line};
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, Choices, FeltLayout, Meter, MeterKind, Meters, Pieces, Prose};

pub struct KilnFelt {
    pub target: Meter,
    pub charms: Choices,
    pub dice: Pieces,
    pub sum: Sum,
    pub status: Vec<Prose>,
    pub is_lit: bool,
}

impl FeltLayout for KilnFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        vec![
            vec![Meters { kind: MeterKind::Goal, meters: vec![self.target.clone()] }.into()],
            vec![self.charms.clone().into()],
            vec![self.dice.clone().into()],
            self.sum.blocks(),
            self.status.iter().cloned().map(Block::from).collect(),
        ]
    }

    fn is_ablaze(&self) -> bool {
        self.is_lit
    }

    fn draw(&self, surface: &mut Surface, whole: Rect) {
        let palette = surface.palette;
        let area = centred(whole, 110, whole.height);
        let (sum, gap) = match area.height {
            ..14 => (1, 0),
            14..20 => (4, 0),
            20..32 => (4, 1),
            _ => (7, 1),
        };
        let charms = if area.height > 9 { self.charms.height(area.width, surface).most } else { 0 };
        let rows = [
            Constraint::Length(2),
            Constraint::Length(charms.min(area.height / 7)),
            Constraint::Fill(1),
            Constraint::Length(sum),
            Constraint::Length(1),
        ];
        let [target, charms, dice, sum, status] = area.layout(&Layout::vertical(rows).spacing(gap));
        goal(
            &self.target,
            palette.good,
            surface,
            target.inner(Margin::new(1 + area.width / 50, 0)),
        );
        self.charms.draw(surface, charms);
        let [dice, _] = bottom_lines(dice, (gap == 0 && dice.height > 7).into());
        labelled_dice(&self.dice, surface, dice);
        fire::draw(self.is_lit, surface, bottom_lines(whole, whole.bottom() - sum.y)[1]);
        // What an upgrade does is read whole, over the sum if need be.
        if let [only] = &self.status[..]
            && let lines @ 2.. = only.height(area.width, surface).least
        {
            let [_, place] = bottom_lines(area, lines.max(status.bottom() - sum.y));
            surface.fill(place, palette.well);
            surface.remove_pictures(place);
            return only.draw(surface, place);
        }
        self.sum.draw(surface, sum);

        // The last remark has what the first leaves.
        let widths = self.status.iter().map(|remark| line(&remark.words, palette).width() as u16);
        let mut widths = Vec::from_iter(widths.map(Constraint::Max));
        if let [Constraint::Max(first), _] = widths[..] {
            widths[0] = Constraint::Length(first);
        }
        let places = Layout::horizontal(widths).flex(Flex::SpaceEvenly).split(status);
        for (remark, &place) in self.status.iter().zip(places.iter()) {
            remark.draw(surface, place);
        }
    }
}
