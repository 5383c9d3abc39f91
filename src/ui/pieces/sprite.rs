//! A piece and its shadow, traced into pixels.

use glam::{Mat3, Vec2, Vec3, Vec4, vec2, vec3};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::coin::Disc;
use super::crisp::Crisp;
use super::light::{Hit, shade};
use super::piece::{Legend, Piece, Shape, corners};
use super::solid::{Markings, RoundedBox};
use super::strokes::Lettering;
use crate::rules::kiln::list::{BLANK, STAR};
use crate::rules::material::Material;
use crate::ui::theme::{Finish, ThemeName};

/// In a picture, how much of a die's front shows for each unit of its height.
const PICTURE_SLANT: f32 = 0.13;

/// What the pixels are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Raster {
    Picture,
    Cells { shadows: bool },
}

/// Red, green, blue and alpha, row by row, over a rectangle of cells.
pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

/// A piece for the host to show as a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    pub piece: Piece,
    pub arena: Rect,
    pub theme: ThemeName,
}

impl Picture {
    /// The cells that it lies over.
    pub fn area(&self) -> Rect {
        bounds(&self.piece).intersection(self.arena)
    }

    /// For cells of this many pixels. The host stretches it to its cells, so one that is wanted
    /// quickly can have fewer.
    pub fn render(&self, cell: Size, is_fine: bool) -> Sprite {
        // A large piece gets more, or its edge would show the pixels.
        let (least, to_a_column) = if is_fine { (400.0, 18.0) } else { (70.0, 4.5) };
        let most_across = f32::max(least, to_a_column * self.piece.size.x);
        let cell = vec2(cell.width.into(), cell.height.into());
        let fineness = (most_across / (cell.x * self.piece.size.x)).min(1.0);
        let tracer = Tracer::new(&self.piece, self.theme, Raster::Picture, cell.y / (2.0 * cell.x));
        tracer.trace(self.area(), (cell * fineness).ceil())
    }

    /// With square pixels, so many to a unit.
    pub fn traced(&self, pixels: f32) -> Sprite {
        let tracer = Tracer::new(&self.piece, self.theme, Raster::Picture, 1.0);
        tracer.trace(self.area(), vec2(pixels, 2.0 * pixels))
    }
}

/// Where a piece's shadow falls, from its place over the felt, and how far its edge is blurred.
fn shadow_offset_and_blur(piece: &Piece) -> (Vec2, f32) {
    let height = if let Shape::Coin(_) = piece.shape { 0.45 } else { 1.0 } * piece.size.x;
    (vec2(0.07, 0.09) * height + vec2(0.3, 0.1) * piece.lift, 0.09 * height + 0.2 * piece.lift)
}

/// The cells that a piece or its shadow may touch.
pub fn bounds(piece: &Piece) -> Rect {
    // A die shows some of its front, or is stretched, and so reaches further down than across.
    let tallness = if let Shape::Die(_) = piece.shape { piece.size.y / piece.size.x } else { 1.0 };
    let reach = piece.reach() * vec2(1.0, tallness.max(1.0 + PICTURE_SLANT));
    let (offset, blur) = shadow_offset_and_blur(piece);
    let low = (piece.seen_at() - reach) / vec2(1.0, 2.0);
    let high = (piece.centre + reach + offset + blur) / vec2(1.0, 2.0);
    let (low, high) = (low.floor().max(Vec2::ZERO), high.ceil().max(Vec2::ZERO));
    Rect::new(low.x as u16, low.y as u16, (high.x - low.x) as u16, (high.y - low.y) as u16)
}

pub fn rgb(colour: Color) -> Option<Vec3> {
    let Color::Rgb(red, green, blue) = colour else { return None };
    Some(vec3(red.into(), green.into(), blue.into()) / 255.0)
}

pub fn body_and_mark(finish: Finish) -> [Vec3; 2] {
    [finish.body.full, finish.mark.full].map(|colour| rgb(colour).unwrap_or_default())
}

enum Body {
    Box(RoundedBox),
    Disc(Disc),
}

pub struct Tracer<'a> {
    piece: &'a Piece,
    body: Body,
    crisp: Option<Crisp>,
    /// From the screen to the piece's own frame, in which it has its resting size.
    scale: Vec2,
    /// How far down the screen a point moves for each unit that it is nearer the felt.
    slant: f32,
    colours: [Vec3; 2],
    gloss: f32,
    /// How much of the felt shows through glass. Cells have too few colours for any to.
    clearness: f32,
    shadows: bool,
}

impl<'a> Tracer<'a> {
    /// `stretch` is how much taller than wide a unit really is.
    pub fn new(piece: &'a Piece, theme: ThemeName, output: Raster, stretch: f32) -> Self {
        let is_picture = output == Raster::Picture;
        let crisp = Crisp::of(piece).filter(|_| !is_picture);
        let half = piece.half();
        let letters = |text: &str, room: Vec2| {
            Lettering::new(if crisp.is_some() { "" } else { text }, room * piece.size)
        };
        let rounded =
            |markings| Body::Box(RoundedBox { half, rounding: piece.rounding(), markings });
        let body = match piece.shape {
            Shape::Die(0) => rounded(Markings::Letters(letters(&piece.showing(), vec2(0.5, 0.45)))),
            Shape::Die(_) if crisp.is_some() => rounded(Markings::None),
            Shape::Die(STAR) => rounded(Markings::Emblem(letters("*", vec2(0.8, 0.8)))),
            Shape::Die(BLANK) => rounded(Markings::Emblem(letters("", Vec2::ZERO))),
            Shape::Die(face) => rounded(Markings::Pips(face)),
            Shape::Tile(number) => {
                let height = (0.6 * piece.size.y).min(piece.size.x) / piece.size.y;
                rounded(Markings::Letters(letters(&number.to_string(), vec2(0.78, height))))
            }
            Shape::Coin(legend) => Body::Disc(Disc {
                radius: half.x,
                half_thickness: half.z,
                letters: [legend, legend.reverse()]
                    .map(|legend: Legend| letters(&legend.text(), vec2(0.54, 0.5))),
                fine: is_picture,
            }),
        };
        let tallness = piece.size.y / piece.size.x;
        let (slant, scale) = match (piece.shape, is_picture) {
            (Shape::Die(_), true) => {
                let shrink = ((1.0 + PICTURE_SLANT) / (tallness * stretch)).max(1.0);
                (PICTURE_SLANT, vec2(1.0, stretch) * shrink)
            }
            // A die that is taller than any front could make it is stretched instead.
            (Shape::Die(_), false) if tallness > 1.2 => (0.0, vec2(1.0, 1.0 / tallness)),
            (Shape::Die(_), false) => (tallness - 1.0, Vec2::ONE),
            (Shape::Coin(_), _) => (0.0, vec2(1.0, stretch) / stretch.min(1.0)),
            (Shape::Tile(_), _) => (0.0, Vec2::ONE),
        };
        let finish = theme.theme().finish(piece.material);
        let is_metal =
            matches!(piece.material, Material::Gold | Material::Silver | Material::Copper);
        Self {
            piece,
            body,
            crisp,
            scale,
            slant,
            colours: body_and_mark(finish).map(|colour| colour * piece.light),
            gloss: piece.light * if is_metal { 0.55 } else { 0.4 },
            clearness: if is_picture { 0.4 } else { 0.0 },
            shadows: output != Raster::Cells { shadows: false },
        }
    }

    /// Over an area of cells, each of so many pixels.
    pub fn trace(&self, area: Rect, cell: Vec2) -> Sprite {
        let width = usize::from(area.width) * cell.x as usize;
        let height = usize::from(area.height) * cell.y as usize;
        let step = vec2(1.0, 2.0) / cell;
        let corner = corners(area)[0] + step / 2.0;
        let turn = Mat3::from_quat(self.piece.rotation);
        let turn_back = turn.transpose();
        let direction = turn_back * vec3(0.0, -self.slant, -1.0).normalize();
        // A direction of exactly 0 along an axis would make the box's arithmetic divide by it.
        let direction =
            Vec3::select(direction.abs().cmplt(Vec3::splat(1e-6)), Vec3::splat(1e-6), direction);
        let pixel = step.x * self.scale.x;
        let shadow = Shadow::of(self.piece, self.scale, area);
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            for column in 0..width {
                let point = corner + step * vec2(column as f32, row as f32);
                let origin = turn_back * ((point - self.piece.seen_at()) * self.scale).extend(0.0);
                let hit = match &self.body {
                    Body::Box(solid) => solid.trace(origin, direction, pixel),
                    Body::Disc(disc) => disc.trace(origin, direction, pixel),
                };
                let lit = hit.map_or(Vec4::ZERO, |hit| self.colour(hit, point, turn));
                let shade = if self.shadows && lit.w < 1.0 { shadow.at(point) } else { 0.0 };
                let alpha = lit.w + shade * (1.0 - lit.w);
                let colour = lit.truncate() * (lit.w / alpha.max(f32::EPSILON));
                let channels = (colour.extend(alpha) * 255.0 + 0.5).to_array();
                pixels.push(channels.map(|channel| channel as u8));
            }
        }
        Sprite { width, height, pixels }
    }

    fn colour(&self, hit: Hit, point: Vec2, turn: Mat3) -> Vec4 {
        let [body, mark] = self.colours;
        if self.crisp.as_ref().is_some_and(|crisp| crisp.covers(point)) {
            return mark.extend(hit.coverage);
        }
        // From 0 on a face to 1 where two faces meet.
        let edge = (3.5 * (1.0 - hit.normal.abs().max_element())).min(1.0);
        let lit = |colour: Vec3| shade(colour.lerp(mark, hit.mark), turn * hit.normal, self.gloss);
        match self.piece.material {
            // Its pips and edges glow, whichever way they face.
            Material::Ember => lit(body).lerp(mark, hit.mark.max(0.8 * edge)).extend(hit.coverage),
            // The felt shows through it, and light gathers in its edges.
            Material::Glass => {
                let solid = (1.0 - self.clearness * (1.0 - edge)).max(hit.mark);
                lit(body)
                    .lerp(Vec3::splat(self.piece.light), 0.6 * edge * (1.0 - hit.mark))
                    .extend(hit.coverage * solid)
            }
            _ => lit(body).extend(hit.coverage),
        }
    }
}

/// A blurred shape on the felt, as wide and as tall as the piece above it.
struct Shadow {
    centre: Vec2,
    core: Vec2,
    rounding: f32,
    blur: f32,
    depth: f32,
    /// The corners of the sprite. It thins out toward their edges, so as never to end in a line.
    within: [Vec2; 2],
}

impl Shadow {
    fn of(piece: &Piece, scale: Vec2, area: Rect) -> Self {
        let (offset, blur) = shadow_offset_and_blur(piece);
        let reach = piece.reach() / scale;
        let is_square = piece.is_flat() && !matches!(piece.shape, Shape::Coin(_));
        let rounding = reach.min_element() * if is_square { 0.3 } else { 1.0 };
        let depth = 0.42 / (1.0 + 1.5 * piece.lift / piece.size.x);
        let centre = piece.centre + offset;
        Self { centre, core: reach - rounding, rounding, blur, depth, within: corners(area) }
    }

    fn at(&self, point: Vec2) -> f32 {
        let outside =
            ((point - self.centre).abs() - self.core).max(Vec2::ZERO).length() - self.rounding;
        let share = (0.5 - outside / (2.0 * self.blur)).clamp(0.0, 1.0);
        let to_edge = (point - self.within[0]).min(self.within[1] - point).min_element();
        self.depth * share * share * (3.0 - 2.0 * share) * (to_edge / self.blur).min(1.0)
    }
}
