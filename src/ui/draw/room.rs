//! What each block tells a layout, and how lines are shared among several.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

use crate::ui::surface::Surface;

pub trait Draw {
    /// In lines, at this width.
    fn height(&self, width: u16, surface: &Surface) -> Room;

    /// In columns. Most blocks suit themselves to any.
    fn width(&self) -> Room {
        Room::exactly(0)
    }

    fn draw(&self, surface: &mut Surface, area: Rect);
}

/// The least that something needs, and the most that it has a use for.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub least: u16,
    pub most: u16,
    /// It grows three times as fast as the rest.
    pub is_the_show: bool,
}

impl Room {
    pub fn new(least: u16, most: u16) -> Self {
        Self { least, most, is_the_show: false }
    }

    pub fn exactly(amount: u16) -> Self {
        Self::new(amount, amount)
    }

    pub fn at_least(least: u16) -> Self {
        Self::new(least, u16::MAX)
    }

    pub fn takes_all(self) -> bool {
        self.most == u16::MAX
    }

    /// Enough not to look squeezed.
    pub fn enough(self) -> u16 {
        self.most.min(self.least + if self.takes_all() { 0 } else { 8 })
    }

    /// For two things, one after the other.
    pub fn plus(self, other: Self) -> Self {
        let least = self.least.saturating_add(other.least);
        Self { least, most: self.most.saturating_add(other.most), ..self.max(other) }
    }

    /// For two things that share it.
    pub fn max(self, other: Self) -> Self {
        let is_the_show = self.is_the_show || other.is_the_show;
        Self { least: self.least.max(other.least), most: self.most.max(other.most), is_the_show }
    }
}

/// One under another. Each has its least, from the first, for as long as there is room, and then they
/// grow together.
pub fn stacked(rooms: &[Room], gap: u16, flex: Flex, area: Rect) -> Vec<Rect> {
    let mut spare = area.height + gap;
    let mut heights = Vec::new();
    for room in rooms {
        if spare > gap {
            heights.push(room.least.min(spare - gap));
        }
        spare = spare.saturating_sub(room.least + gap);
    }
    for _ in 0..spare {
        let growing = (0..heights.len()).filter(|&index| heights[index] < rooms[index].most);
        let pace = |index: usize| if rooms[index].is_the_show { 1 } else { 3 };
        let next =
            growing.min_by_key(|&index| (1 + heights[index] - rooms[index].least) * pace(index));
        let Some(index) = next else { break };
        heights[index] += 1;
    }
    let rows = Layout::vertical(heights.into_iter().map(Constraint::Length));
    rows.spacing(gap).flex(flex).split(area).to_vec()
}
