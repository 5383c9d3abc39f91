//! How pieces get to where they come to rest. Each throw is worked out backwards from there, so
//! it always ends on the face that the dice stream gave.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec2, Vec3, vec2};
use ratatui::layout::Rect;

use super::piece::{Piece, corners};
use crate::rules::seat::Seat;
use crate::ui::motion::{arc, during, ease, scatter};

/// How far through its toss a coin comes down.
const LANDS: f32 = 0.72;

/// How many times a die has come down, so far through its flight. It is on the felt at each whole one.
pub fn bounces(time: f32) -> f32 {
    3.0 * time.powf(1.3)
}

/// The same for a coin, whose rim taps the felt as it wobbles.
pub fn taps(time: f32) -> f32 {
    if time < LANDS { 0.0 } else { 1.0 + 4.0 * during(time, LANDS, 1.0).powf(1.5) }
}

/// How far a piece can rise before it leaves the arena.
fn headroom(piece: &Piece, arena: Rect) -> f32 {
    (piece.centre.y - piece.reach().y - corners(arena)[0].y).max(0.0)
}

/// When one die of a throw leaves and settles. The one with furthest to go does both first.
pub fn flight(thrower: Seat, index: usize, count: usize) -> [f32; 2] {
    let order = if thrower == Seat::You { count - 1 - index } else { index };
    let lag = (0.3 / count as f32).min(0.08);
    [lag * order as f32, 1.0 - lag * (count - 1 - order) as f32]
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
    /// Otherwise each tumbles in its own place, so as to pass through none.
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
            // One that has no way in to hide in cannot wait its turn.
            let [leaves, settles] = flight(self.thrower, index, resting.len());
            let time = during(self.time, if kept.is_empty() { leaves } else { 0.0 }, settles);
            self.rolling(die, heading, distance, time, index)
        };
        let moving: Vec<Piece> = resting.iter().enumerate().map(rolling).collect();
        moving.iter().map(|die| self.squeezed(*die, heading, moving.iter().chain(kept))).collect()
    }

    fn rolling(&self, die: &Piece, heading: Vec2, distance: f32, time: f32, index: usize) -> Piece {
        if time >= 1.0 {
            return *die;
        }
        let luck = |which: usize| scatter(97 * self.salt + 7 * index + which);
        let left = (1.0 - time).powi(2);
        // A cube that rolls over its edges turns a quarter for each of its own lengths.
        let quarters = (distance / die.size.x).clamp(4.0, 7.0) + luck(0);
        let over =
            Quat::from_axis_angle(Vec3::Z.cross(heading.extend(0.0)), -left * quarters * FRAC_PI_2);
        let lean = left * 2.2 * luck(1).signum() * (0.5 + luck(1).abs());
        let skew = Quat::from_axis_angle(heading.extend(0.0), lean);
        let spin = Quat::from_rotation_z(left.powf(0.8) * 1.3 * luck(2));
        let bounce = (PI * bounces(time)).sin().abs() * left;
        Piece {
            centre: die.centre - Vec2::X * heading.x * distance * left,
            rotation: spin * over * skew,
            lift: 0.9 * die.size.x * bounce,
            moving: true,
            ..*die
        }
    }

    /// A cube on its corner is wider than on its face. Where that would take it into a neighbour,
    /// or out of the arena by any side but its way in, it is drawn a little smaller.
    fn squeezed<'a>(
        &self,
        die: Piece,
        heading: Vec2,
        row: impl Iterator<Item = &'a Piece>,
    ) -> Piece {
        if !die.moving {
            return die;
        }
        let [low, high] = corners(self.arena);
        let gaps = row.map(|other| (other.centre.x - die.centre.x).abs() / 2.0);
        let walls = [(die.centre.x - low.x, Vec2::X), (high.x - die.centre.x, Vec2::NEG_X)];
        let walls = walls.into_iter().filter(|&(_, inward)| inward != heading).map(|wall| wall.0);
        let across = gaps.filter(|&gap| gap > 0.0).chain(walls).fold(f32::INFINITY, f32::min);
        let room = vec2(across, self.arena.height.into());
        let reach = die.reach() * die.size / die.size.x;
        let share = (room / reach).min_element().max(Piece::CHIP / die.size.x).min(1.0);
        let down = room.y.min(reach.y * share);
        let y = die.centre.y.max(low.y + down).min(high.y - down);
        let lift = die.lift.min(y - down - low.y);
        Piece { size: die.size * share, centre: die.centre.with_y(y), lift, ..die }
    }
}

/// A coin that rises, spins, lands and wobbles flat. `turned` says that it comes down on the
/// other side from the one that it left on.
pub fn toss(coin: Piece, turned: bool, time: f32, arena: Rect) -> Piece {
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
    let rise = headroom(&coin, arena).min(coin.size.x) + 0.06 * coin.size.x;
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
    let rotation = Quat::from_rotation_x(-angle);
    Piece { centre, rotation, light: 1.0 - 0.25 * time, moving: time < 1.0, ..tile }
}
