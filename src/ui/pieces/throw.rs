//! How pieces get to where they come to rest. Each throw is worked out backwards from there, so
//! it always ends on the face that the dice stream gave.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec2, Vec3, vec2};
use ratatui::layout::Rect;

use super::piece::Piece;
use crate::rules::seat::Seat;
use crate::ui::motion::{arc, during, ease, scatter};

/// The corners of an area, in units.
fn corners(area: Rect) -> [Vec2; 2] {
    [
        vec2(area.x.into(), f32::from(2 * area.y)),
        vec2(area.right().into(), f32::from(2 * area.bottom())),
    ]
}

/// How far a piece can rise before it leaves the arena.
fn headroom(piece: &Piece, arena: Rect) -> f32 {
    (piece.centre.y - piece.reach().y - corners(arena)[0].y).max(0.0)
}

/// A throw of dice that will rest in one row.
pub struct Roll {
    pub arena: Rect,
    pub thrower: Seat,
    pub time: f32,
    pub salt: usize,
}

impl Roll {
    /// The dice as they are at this time, given where they will rest, from left to right. `kept`
    /// are dice in the same row that stay where they are.
    ///
    /// With the row to themselves, your dice roll in from the left and theirs from the right.
    /// Otherwise each comes up or down its own lane, so as to pass through none.
    pub fn dice(&self, resting: &[Piece], kept: &[Piece]) -> Vec<Piece> {
        let heading = match (self.thrower, kept.is_empty()) {
            (Seat::You, true) => Vec2::X,
            (Seat::Them, true) => Vec2::NEG_X,
            (Seat::You, false) => Vec2::NEG_Y,
            (Seat::Them, false) => Vec2::Y,
        };
        let [low, high] = corners(self.arena);
        let entry = low.dot(heading).min(high.dot(heading));
        let way_in = |die: &Piece| die.centre.dot(heading) - entry + die.size.x;
        let distance = resting.iter().map(way_in).fold(0.0, f32::max);
        let rolling = |(index, die): (usize, &Piece)| {
            self.rolling(die, heading, distance, self.time_of(index, resting.len()), index)
        };
        let moving: Vec<Piece> = resting.iter().enumerate().map(rolling).collect();
        moving.iter().map(|die| self.squeezed(*die, moving.iter().chain(kept))).collect()
    }

    /// How far along one die is. The one with furthest to go leaves first, and settles first.
    pub fn time_of(&self, index: usize, count: usize) -> f32 {
        let order = if self.thrower == Seat::You { count - 1 - index } else { index };
        let lag = (0.3 / count as f32).min(0.08);
        during(self.time, lag * order as f32, 1.0 - lag * (count - 1 - order) as f32)
    }

    fn rolling(&self, die: &Piece, heading: Vec2, distance: f32, time: f32, index: usize) -> Piece {
        if time >= 1.0 {
            return *die;
        }
        let luck = |which: usize| scatter(97 * self.salt + 7 * index + which);
        let left = (1.0 - time).powi(2);
        // A lane is short, so a die comes up it at once and does its rolling there.
        let way_to_go = if heading.x == 0.0 { left.powi(4) } else { left };
        // A cube that rolls over its edges turns a quarter for each of its own lengths.
        let quarters = (distance / die.size.x).clamp(4.0, 7.0) + luck(0);
        let over =
            Quat::from_axis_angle(Vec3::Z.cross(heading.extend(0.0)), -left * quarters * FRAC_PI_2);
        let skew = Quat::from_axis_angle(
            heading.extend(0.0),
            left * 2.2 * luck(1).signum() * (0.5 + luck(1).abs()),
        );
        let spin = Quat::from_rotation_z(left.powf(0.8) * 1.3 * luck(2));
        let mut die = Piece {
            centre: die.centre - heading * distance * way_to_go,
            rotation: spin * over * skew,
            moving: true,
            ..*die
        };
        let bounce = (3.0 * PI * time.powf(1.3)).sin().abs() * (1.0 - time).powi(2);
        die.lift = (0.9 * die.size.x * bounce)
            .min(headroom(&die, self.arena).max(0.12 * die.size.x * bounce));
        die
    }

    /// A cube on its corner is wider than on its face. Where that would take it into a neighbour
    /// or out of the arena, it is drawn a little smaller.
    fn squeezed<'a>(&self, die: Piece, row: impl Iterator<Item = &'a Piece>) -> Piece {
        if !die.moving {
            return die;
        }
        let gaps = row.map(|other| (other.centre.x - die.centre.x).abs()).filter(|&gap| gap > 0.0);
        let room = vec2(
            gaps.fold(f32::INFINITY, f32::min) / 2.0,
            f32::from(self.arena.height) + 0.1 * die.size.x,
        );
        let share = (room / die.reach()).min_element().min(1.0);
        Piece { size: die.size * share, ..die }
    }
}

/// A coin that rises, spins, lands and wobbles flat. `turned` says that it comes down on the
/// other side from the one that it left on.
pub fn toss(coin: Piece, turned: bool, time: f32, arena: Rect) -> Piece {
    const LANDS: f32 = 0.72;
    if time >= 1.0 || time <= 0.0 && !turned {
        return coin;
    }
    let air = during(time, 0.0, LANDS);
    let settling = during(time, LANDS, 1.0);
    let half_turns = if turned { 5.0 } else { 6.0 };
    let spin = Quat::from_rotation_x((1.0 - air) * half_turns * PI);
    // The point where its rim touches the felt runs round as the tilt dies away.
    let tilt = 0.55 * during(time, LANDS - 0.1, LANDS) * (1.0 - settling).powi(2);
    let wobble = Quat::from_axis_angle(Vec2::from_angle(0.6 + 9.0 * settling).extend(0.0), tilt);
    let rise = headroom(&coin, arena).min(coin.size.x) + 0.12 * coin.size.x;
    let size = coin.size * (1.0 - 0.12 * arc(air));
    Piece { rotation: wobble * spin, lift: rise * arc(air), size, moving: true, ..coin }
}

/// A piece that hops from one place to another, turning over so many times on the way.
pub fn hop(from: Piece, to: Piece, turns: f32, time: f32, arena: Rect) -> Piece {
    if time >= 1.0 {
        return to;
    }
    let along = ease(time);
    let mut piece = Piece {
        centre: from.centre.lerp(to.centre, along),
        size: from.size.lerp(to.size, along),
        rotation: Quat::from_rotation_y(2.0 * PI * turns * along),
        moving: true,
        ..if time < 0.5 { from } else { to }
    };
    piece.lift = arc(time) * headroom(&piece, arena).min(0.25 * from.centre.distance(to.centre));
    piece
}

/// A tile that swings forward on its bottom edge, and ends hanging just past it.
pub fn fall(tile: Piece, time: f32) -> Piece {
    if time <= 0.0 {
        return tile;
    }
    let angle = ease(time) * 0.55 * PI;
    let centre = tile.centre + vec2(0.0, tile.size.y / 2.0 * (1.0 - angle.cos()));
    Piece {
        centre,
        rotation: Quat::from_rotation_x(-angle),
        light: 1.0 - 0.25 * time,
        moving: time < 1.0,
        ..tile
    }
}
