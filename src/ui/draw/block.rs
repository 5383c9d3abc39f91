//! Any block, and a panel of them.

use ratatui::layout::{Flex, Margin, Rect};

use super::room::{Draw, Room, stacked};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, Felt, Panel};

impl Block {
    pub fn widget(&self) -> &dyn Draw {
        match self {
            Self::Prose(prose) => prose,
            Self::Figures(figures) => figures,
            Self::Headline(headline) => headline,
            Self::Number(number) => number,
            Self::Meters(meters) => meters,
            Self::Slider(slider) => slider,
            Self::Table(table) => table,
            Self::Choices(choices) => choices,
            Self::Form(form) => form,
            Self::Chart(chart) => chart,
            Self::Columns(columns) => columns,
            Self::Map(map) => map,
            Self::Pieces(pieces) => pieces,
            Self::Medal(medal) => medal,
            Self::Felt(felt) => felt,
        }
    }
}

impl Draw for Felt {
    fn height(&self, _: u16, _: &Surface) -> Room {
        Room { is_the_show: true, ..Room::at_least(7) }
    }

    fn width(&self) -> Room {
        Room::at_least(34)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        surface.fill(area, surface.palette.felt);
        self.draw_within(surface, area.inner(Margin::new(0, area.height / 14)));
    }
}

impl Felt {
    /// On felt that has been laid already.
    pub fn draw_within(&self, surface: &mut Surface, area: Rect) {
        self.layout.draw(surface, area);
        surface.on_click(area, self.action);
    }
}

/// Its blocks, one under another, with no frame.
impl Draw for Panel {
    fn height(&self, width: u16, surface: &Surface) -> Room {
        let rooms = self.blocks.iter().map(|block| block.widget().height(width, surface));
        rooms.fold(Room::default(), Room::plus)
    }

    fn width(&self) -> Room {
        self.blocks.iter().map(|block| block.widget().width()).fold(Room::default(), Room::max)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let rooms = self.blocks.iter().map(|block| block.widget().height(area.width, surface));
        let places = stacked(&Vec::from_iter(rooms), 0, Flex::Start, area);
        for (block, place) in self.blocks.iter().zip(places) {
            if !place.is_empty() {
                block.widget().draw(surface, place);
            }
        }
    }
}
