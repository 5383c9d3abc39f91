//! The widget that draws pieces in cells.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::rc::Rc;

use glam::{Vec2, Vec3, Vec4, vec2};
use lru::LruCache;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;

use super::crisp::Crisp;
use super::fit::{ACROSS, DOWN, Fit, Samples, complement, fit};
use super::outline;
use super::piece::{Piece, Shape, corners};
use super::sprite::{Raster, Sprite, Tracer, body_and_mark, bounds, rgb};
use crate::rules::material::Material;
use crate::ui::display::Depth;
use crate::ui::palette::Palette;
use crate::ui::theme::ThemeName;

/// The area that it is rendered in is the arena: nothing is drawn outside that, or over text.
pub struct Pieces<'a> {
    pub pieces: &'a [Piece],
    pub palette: &'a Palette,
}

impl Widget for Pieces<'_> {
    fn render(self, arena: Rect, buffer: &mut Buffer) {
        let outlines_only = self.palette.ascii || self.palette.depth == Depth::None;
        let (outlined, solid): (Vec<&Piece>, Vec<&Piece>) =
            self.pieces.iter().partition(|piece| outlines_only || piece.is_chip());
        let output = Raster::Cells { shadows: self.palette.depth == Depth::True };
        let layer = |piece| Layer::new(piece, arena, self.palette.name, output);
        let layers: Vec<Layer> = solid.into_iter().map(layer).collect();
        let touched = layers.iter().map(|layer| layer.area).reduce(Rect::union).unwrap_or_default();
        for position in touched.intersection(arena).positions() {
            if buffer[position].symbol() == " " {
                self.paint(&layers, position, &mut buffer[position]);
            }
        }
        for (index, layer) in layers.iter().enumerate() {
            for (position, character) in layer.characters() {
                if !layers[index + 1..].iter().any(|above| above.hides(position)) {
                    self.letter(layer, position, character, &mut buffer[position]);
                }
            }
        }
        for piece in outlined {
            outline::draw(piece, self.palette, arena, buffer);
        }
    }
}

impl Pieces<'_> {
    fn paint(&self, layers: &[Layer], position: Position, cell: &mut Cell) {
        let mut samples = [[Vec4::ZERO; ACROSS]; DOWN];
        let here = layers.iter().filter(|layer| layer.area.contains(position));
        let covers = here.map(|layer| (layer.piece, layer.lay_over(position, &mut samples)));
        let Some((top, 1..)) = covers.max_by_key(|&(_, cover)| cover) else { return };
        // Where the felt's colour is unknown it cannot be ink, and eighths have no complements.
        let felt = rgb(cell.bg).filter(|_| self.palette.depth == Depth::True);
        let least_gain = if top.is_tumbling() { HASTY } else { CAREFUL };
        let Fit { glyph, ink, paper } = fit(&samples, felt.is_some(), least_gain);
        let is_ink_darker = (ink - paper).truncate().element_sum() < 0.0;
        let [ink, paper] = [ink, paper].map(|part| self.colour(part, felt, top));
        // Some terminals have bright colours only as ink, so a piece is ink wherever it can be.
        let (glyph, ink, paper) = match (ink, paper) {
            (None, None) => return,
            (ink, paper) if ink == paper && self.palette.depth == Depth::Basic => ('█', ink, None),
            (ink, paper) if ink == paper => (' ', None, paper),
            (None, paper) => (complement(glyph).unwrap_or(glyph), paper, None),
            (ink, paper) if self.palette.depth == Depth::Basic && is_ink_darker => {
                (complement(glyph).unwrap_or(glyph), paper, ink)
            }
            (ink, paper) => (glyph, ink, paper),
        };
        cell.set_char(glyph);
        cell.fg = ink.unwrap_or(cell.fg);
        cell.bg = paper.unwrap_or(cell.bg);
        cell.modifier = Modifier::empty();
    }

    /// The colour for part of a cell, or None to leave the felt there.
    fn colour(&self, part: Vec4, felt: Option<Vec3>, piece: &Piece) -> Option<Color> {
        let lit = part.truncate().max_element();
        match felt {
            // A sliver of a piece, spread over a cell, would be a smudge beside its outline.
            Some(felt) if !piece.is_tumbling() && part.w < 0.6 && lit < 0.15 => {
                Some(true_colour(stepped(Vec4::W * (part.w - lit), felt)))
            }
            Some(felt) if !piece.is_tumbling() => Some(true_colour(stepped(part, felt))),
            _ if part.w < 0.6 => {
                let shadow = ((part.w - lit) * 5.0).round() / 5.0;
                felt.map(|felt| true_colour(felt * (1.0 - shadow)))
            }
            _ => Some(self.nearest_tone(part.truncate() / part.w, piece)),
        }
    }

    /// One of a few tones of the piece's own. With few colours, the nearest of them all would often
    /// change its hue. On a tumbling die, a few are all that the eye can follow, and save bytes.
    fn nearest_tone(&self, colour: Vec3, piece: &Piece) -> Color {
        let finish = self.palette.theme().finish(piece.material);
        let [body, mark] = body_and_mark(finish);
        let as_it_is = |tone| (tone, true_colour(tone));
        let tones: &[(Vec3, Color)] = match self.palette.depth {
            Depth::Basic => &[
                (body, finish.body.basic),
                (body * 0.65, finish.basic_shade),
                (mark * piece.light, finish.mark.basic),
            ],
            Depth::Indexed => &[body, body * 0.7, mark * piece.light].map(as_it_is),
            Depth::True if piece.is_tumbling() => {
                &[body, body * 0.84, body * 0.68, body * 0.52, body.midpoint(mark) * 0.9, mark]
                    .map(as_it_is)
            }
            Depth::True | Depth::None => return true_colour(colour),
        };
        let distance = |(tone, _): &&(Vec3, Color)| tone.distance_squared(colour);
        let nearest = tones.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(Color::Reset, |&(_, shown)| shown)
    }

    fn letter(&self, layer: &Layer, position: Position, character: char, cell: &mut Cell) {
        let mut samples = [[Vec4::ZERO; ACROSS]; DOWN];
        layer.lay_over(position, &mut samples);
        let body: Vec4 = samples.as_flattened().iter().sum();
        let body = self.nearest_tone(body.truncate() / body.w.max(f32::EPSILON), layer.piece);
        let lettering = self.palette.lettering(layer.piece.material);
        // With 16 colours the shade may be too dark to read on.
        let style = if self.palette.depth == Depth::Basic { lettering } else { lettering.bg(body) };
        cell.set_char(character).set_style(style);
    }
}

/// A colour laid over the felt, in steps, so that neighbours are alike and fewer colours have to be
/// sent. Brightness has coarser steps than hue, or greys would come out tinted.
fn stepped(part: Vec4, felt: Vec3) -> Vec3 {
    let change = part.truncate() - felt * part.w;
    let brightness = (change.y * 28.0).round() / 28.0;
    felt + brightness + ((change - change.y) * 64.0).round() / 64.0
}

/// How much squared error a cell's second colour must remove to be worth its bytes.
const CAREFUL: f32 = 0.02;
const HASTY: f32 = 0.25;

fn true_colour(colour: Vec3) -> Color {
    let [red, green, blue] = (colour * 255.0 + 0.5).to_array().map(|channel| channel as u8);
    Color::Rgb(red, green, blue)
}

/// A piece's sprite, and where it lies.
struct Layer<'a> {
    piece: &'a Piece,
    area: Rect,
    sprite: Rc<Sprite>,
}

/// All that a sprite depends on, with its place taken from the corner of its own area.
#[derive(PartialEq, Eq, Hash)]
struct SpriteKey(Shape, Material, ThemeName, Raster, Size, [u32; 10]);

thread_local! {
    /// Most pieces are at rest, and need not be traced again for each frame.
    static AT_REST: RefCell<LruCache<SpriteKey, Rc<Sprite>>> = RefCell::new(LruCache::new(NonZeroUsize::new(64).expect("it is not zero")));
}

impl<'a> Layer<'a> {
    fn new(piece: &'a Piece, arena: Rect, theme: ThemeName, output: Raster) -> Self {
        let area = bounds(piece).intersection(arena);
        // Fewer samples will do for a die that has only a few tones, and for a large piece, which
        // has few cells on its edges for its size.
        let coarse = piece.is_tumbling() || piece.moving && piece.size.x > 13.0;
        let cell = vec2(ACROSS as f32, DOWN as f32) / if coarse { 2.0 } else { 1.0 };
        let trace = || Rc::new(Tracer::new(piece, theme, output, 1.0).trace(area, cell));
        if piece.moving {
            return Self { piece, area, sprite: trace() };
        }
        let Vec2 { x, y } = piece.centre - corners(area)[0];
        let [i, j, k, w] = piece.rotation.to_array();
        let pose = [x, y, piece.size.x, piece.size.y, piece.lift, piece.light, i, j, k, w];
        let pose = pose.map(f32::to_bits);
        let key = SpriteKey(piece.shape, piece.material, theme, output, area.as_size(), pose);
        let sprite = AT_REST.with_borrow_mut(|all| Rc::clone(all.get_or_insert(key, trace)));
        Self { piece, area, sprite }
    }

    /// Lays its pixels in a cell over what is there, and says how much of the cell they cover.
    fn lay_over(&self, position: Position, samples: &mut Samples) -> u32 {
        let across = self.sprite.width / usize::from(self.area.width);
        let down = self.sprite.height / usize::from(self.area.height);
        let left = usize::from(position.x - self.area.x) * across;
        let top = usize::from(position.y - self.area.y) * down;
        let mut cover = 0;
        for (y, row) in samples.iter_mut().enumerate() {
            let pixels = &self.sprite.pixels[(top + y * down / DOWN) * self.sprite.width + left..];
            for (x, sample) in row.iter_mut().enumerate() {
                let pixel = pixels[x * across / ACROSS];
                if pixel[3] > 0 {
                    let colour = Vec4::from_array(pixel.map(f32::from)) * (1.0 / 255.0);
                    *sample = sample.lerp(colour.with_w(1.0), colour.w);
                    cover += u32::from(pixel[3]);
                }
            }
        }
        cover
    }

    fn hides(&self, position: Position) -> bool {
        let mut samples = [[Vec4::ZERO; ACROSS]; DOWN];
        self.area.contains(position)
            && self.lay_over(position, &mut samples) > 0
            && samples[DOWN / 2][ACROSS / 2].w > 0.9
    }

    fn characters(&self) -> Vec<(Position, char)> {
        let mut characters = Crisp::of(self.piece).map_or(Vec::new(), |crisp| crisp.characters());
        characters.retain(|&(position, _)| self.area.contains(position));
        characters
    }
}
