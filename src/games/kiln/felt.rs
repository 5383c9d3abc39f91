//! Where the parts of the table go.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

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

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let area = centred(area, 110, area.height);
        let (sum, gap) = match area.height {
            ..14 => (1, 0),
            14..20 => (4, 0),
            20..32 => (4, 1),
            _ => (7, 1),
        };
        let has_charms = !self.charms.choices.is_empty() && area.height > 9;
        let rows = [
            Constraint::Length(2),
            Constraint::Length(has_charms.into()),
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
