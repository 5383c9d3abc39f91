//! A piece and its pose.
//!
//! Places are measured in *units*: a cell is one wide and two tall, so a unit is roughly square.
//! x runs right, y runs down, and z comes up off the felt toward the player.

use glam::{Quat, Vec2, Vec3, vec2};
use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use crate::rules::kiln::list::{BLANK, STAR};
use crate::rules::material::Material;
use crate::rules::turn::Side;

/// What is stamped on a coin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Legend {
    Side(Side),
    Number(u8),
    Unknown,
    Star,
    Blank,
}

impl Legend {
    pub fn text(self) -> String {
        match self {
            Self::Side(side) => side.letter().into(),
            Self::Number(number) => number.to_string(),
            Self::Unknown => "?".into(),
            Self::Star => "*".into(),
            Self::Blank => String::new(),
        }
    }

    /// What the other side shows.
    pub fn reverse(self) -> Self {
        match self {
            Self::Side(side) => Self::Side(side.other()),
            same => same,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// With the face that is up at rest, which may be a star or a blank, or 0 before it is thrown.
    Die(u8),
    Coin(Legend),
    Tile(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub shape: Shape,
    pub material: Material,
    /// Where it is over the felt.
    pub centre: Vec2,
    /// Its width and height at rest.
    pub size: Vec2,
    /// How far above the felt it is, which moves it up the screen and away from its shadow.
    pub lift: f32,
    pub rotation: Quat,
    /// 1 in full light, and less for a piece that is out of play.
    pub light: f32,
    pub moving: bool,
}

/// The corners of an area, in units.
pub(super) fn corners(area: Rect) -> [Vec2; 2] {
    let in_units = |x: u16, y: u16| vec2(x.into(), f32::from(2 * y));
    [in_units(area.x, area.y), in_units(area.right(), area.bottom())]
}

/// The middle of an area, in units.
fn middle(area: Rect) -> Vec2 {
    vec2(f32::from(area.x) + f32::from(area.width) / 2.0, f32::from(2 * area.y + area.height))
}

impl Piece {
    /// Below this diameter a coin is lettered in text.
    pub(super) const SMALL_COIN: f32 = 10.0;
    /// Below this width any piece is.
    pub(super) const CHIP: f32 = 3.0;

    fn new(shape: Shape, material: Material, centre: Vec2, size: Vec2) -> Self {
        Self {
            shape,
            material,
            centre,
            size,
            lift: 0.0,
            rotation: Quat::IDENTITY,
            light: 1.0,
            moving: false,
        }
    }

    /// A die of this size, in the middle of an area.
    pub fn die(face: u8, material: Material, size: DieSize, area: Rect) -> Self {
        let corner_x = area.x + area.width.saturating_sub(size.columns) / 2;
        let corner_y = area.y + area.height.saturating_sub(size.rows).div_ceil(2);
        let slot = Rect::new(corner_x, corner_y, size.columns, size.rows);
        let die =
            Self::new(Shape::Die(face), material, middle(slot), vec2(size.side, size.height()));
        Self { light: if face == 0 { 0.9 } else { 1.0 }, ..die }
    }

    /// A coin of at most this diameter, in the middle of an area, and placed so that its
    /// lettering falls on the grid.
    pub fn coin(legend: Legend, material: Material, diameter: u16, area: Rect) -> Self {
        let diameter = f32::from(diameter.min(area.width).min(2 * area.height).max(2) / 2 * 2);
        let mut centre = middle(area).floor();
        if diameter < Self::SMALL_COIN && legend != Legend::Blank {
            centre.x += (legend.text().len() % 2) as f32 / 2.0;
            centre.y = 2.0 * ((centre.y - 0.5) / 2.0).floor() + 1.0;
        }
        Self::new(Shape::Coin(legend), material, centre, Vec2::splat(diameter))
    }

    pub fn tile(number: u8, material: Material, slot: Rect) -> Self {
        let size = vec2(slot.width.into(), f32::from(2 * slot.height));
        Self::new(Shape::Tile(number), material, middle(slot), size)
    }

    pub fn dimmed(self) -> Self {
        Self { light: 0.66, ..self }
    }

    /// Too small for anything but a character or two.
    pub fn is_chip(&self) -> bool {
        self.size.y < 4.0 || self.size.x < Self::CHIP
    }

    pub(super) fn is_tumbling(&self) -> bool {
        self.moving && matches!(self.shape, Shape::Die(_))
    }

    pub(super) fn is_flat(&self) -> bool {
        self.rotation == Quat::IDENTITY
    }

    /// Where its middle is on the screen.
    pub(super) fn seen_at(&self) -> Vec2 {
        self.centre - vec2(0.0, self.lift)
    }

    /// Half of its width, height and thickness, when it is seen from straight above.
    pub(super) fn half(&self) -> Vec3 {
        let half = self.size / 2.0;
        match self.shape {
            Shape::Die(_) => Vec3::splat(half.x),
            Shape::Coin(_) => half.extend(half.x / 11.0),
            Shape::Tile(_) => half.extend(half.x / 4.0),
        }
    }

    /// The radius of its rounded edges.
    pub(super) fn rounding(&self) -> f32 {
        match self.shape {
            Shape::Die(_) => 0.24 * self.half().x,
            Shape::Coin(_) => 0.0,
            Shape::Tile(_) => self.half().z,
        }
    }

    /// How far it reaches from its middle, across and down the screen, in this pose.
    pub(super) fn reach(&self) -> Vec2 {
        let half = self.half();
        if let Shape::Coin(_) = self.shape {
            let normal = (self.rotation * Vec3::Z).truncate();
            return (1.0 - normal * normal).max(Vec2::ZERO).map(f32::sqrt) * half.x
                + normal.abs() * half.z;
        }
        let core = half - self.rounding();
        let corner =
            Vec3::AXES.into_iter().map(|axis| (self.rotation * (axis * core)).abs()).sum::<Vec3>();
        corner.truncate() + self.rounding()
    }

    /// What is turned toward the player, as text.
    pub(super) fn showing(&self) -> String {
        let up = self.rotation.inverse() * Vec3::Z;
        match self.shape {
            Shape::Die(0) => Legend::Unknown.text(),
            Shape::Die(STAR) if up.z > 0.7 => Legend::Star.text(),
            Shape::Die(BLANK) if up.z > 0.7 => Legend::Blank.text(),
            Shape::Die(top) => face_toward(top, up).to_string(),
            Shape::Coin(legend) if up.z < 0.0 => legend.reverse().text(),
            Shape::Coin(legend) => legend.text(),
            Shape::Tile(_) if up.z < 0.5 => String::new(),
            Shape::Tile(number) => number.to_string(),
        }
    }
}

/// The face of a die that looks most nearly along `direction`, when `top` looks along z.
pub(super) fn face_toward(top: u8, direction: Vec3) -> u8 {
    // The other faces lie round a star or a blank as they do round a 2.
    let top = if top > 6 { 2 } else { top };
    let pair = top.min(7 - top);
    let axis = direction.abs().max_position();
    let face = [pair % 3 + 1, (pair + 1) % 3 + 1, top][axis];
    // Opposite faces add up to seven.
    if direction[axis] > 0.0 { face } else { 7 - face }
}

/// Where a face's pips are, on a grid from -1 to 1.
pub(super) fn pips(face: u8) -> &'static [Vec2] {
    const ALL: [Vec2; 7] = [
        vec2(0.0, 0.0),
        vec2(1.0, -1.0),
        vec2(-1.0, 1.0),
        vec2(-1.0, -1.0),
        vec2(1.0, 1.0),
        vec2(-1.0, 0.0),
        vec2(1.0, 0.0),
    ];
    let first = usize::from(face.is_multiple_of(2));
    &ALL[first..first + usize::from(face)]
}

/// One of the sizes at which a die's pips fall on the grid of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DieSize {
    pub columns: u16,
    pub rows: u16,
    /// In units, as are the next two.
    side: f32,
    /// A pip's diameter, or 0 where pips are characters.
    pub(super) pip: f32,
    /// From one pip to the next.
    pub(super) spacing: f32,
}

impl DieSize {
    const fn new(columns: u16, rows: u16, side: f32, pip: f32, spacing: f32) -> Self {
        Self { columns, rows, side, pip, spacing }
    }

    const ALL: [Self; 12] = [
        Self::new(3, 1, 3.0, 0.0, 0.0),
        Self::new(5, 3, 4.0, 0.0, 1.0),
        Self::new(7, 3, 6.0, 0.0, 2.0),
        Self::new(9, 5, 8.0, 0.0, 2.0),
        Self::new(10, 5, 10.0, 2.0, 3.0),
        Self::new(12, 6, 12.0, 2.0, 3.0),
        Self::new(15, 8, 15.0, 3.0, 4.0),
        Self::new(17, 9, 17.0, 3.0, 5.0),
        Self::new(20, 11, 20.0, 4.0, 6.0),
        Self::new(23, 12, 23.0, 5.0, 7.0),
        Self::new(26, 14, 26.0, 6.0, 7.0),
        Self::new(32, 17, 32.0, 6.0, 9.0),
    ];

    /// The largest at which so many dice fit side by side in an area, with room to bounce if
    /// there is any to spare.
    pub fn fitting(count: usize, area: Rect) -> Self {
        let count = count.max(1) as u16;
        let fits = |size: &&Self| {
            let width = count * size.columns + (count - 1) * size.least_gap();
            width <= area.width && size.rows + size.rows / 6 * 2 <= area.height
        };
        *Self::ALL.iter().rfind(fits).unwrap_or(&Self::ALL[0])
    }

    /// The largest that takes no more columns than this.
    pub fn across(columns: u16) -> Self {
        *Self::ALL.iter().rfind(|size| size.columns <= columns).unwrap_or(&Self::ALL[0])
    }

    /// In units. Characters fall on the middles of rows, so a die that has them is centred on one.
    fn height(self) -> f32 {
        let rows = f32::from(2 * self.rows);
        if self.pip == 0.0 { rows.min(self.side.max(6.0)) } else { rows }
    }

    /// A die that is narrower than its columns brings its own gap.
    fn least_gap(self) -> u16 {
        if self.side < self.columns.into() { 0 } else { 1 + self.columns / 14 }
    }

    /// A gap that looks well between two.
    pub fn gap(self) -> u16 {
        1 + self.columns / 4
    }

    pub(super) fn of(piece: &Piece) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.side == piece.size.x)
    }
}
