//! A piece as a screen describes it: what it is and what it is doing, but not where.

use glam::vec2;
use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use super::piece::{DieSize, Legend, Piece};
use super::throw::{Roll, bounces, fall, flight, hop, taps, toss};
use crate::rules::kiln::list::{BLANK, STAR};
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::motion::during;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Token {
    Die(Material, u8),
    Coin(Material, Legend),
    Tile(Material, u8),
}

impl Token {
    pub fn told(self) -> String {
        match self {
            Self::Die(_, 0) => "die, not thrown".into(),
            Self::Die(_, STAR) => "die, star".into(),
            Self::Die(_, BLANK) => "die, blank".into(),
            Self::Die(_, face) => format!("die, {face}"),
            Self::Coin(_, Legend::Side(side)) => format!("coin, {side}"),
            Self::Coin(_, Legend::Number(number)) => format!("coin, {number}"),
            Self::Coin(..) => "coin".into(),
            Self::Tile(_, number) => format!("tile {number}"),
        }
    }
}

/// Each `time` goes from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Movement {
    Still,
    /// The dice of a row that are rolling are all in one throw. `salt` varies how it looks.
    Roll {
        thrower: Seat,
        time: f32,
        salt: usize,
    },
    /// A coin, which is `turned` if it comes down on the other side.
    Toss {
        turned: bool,
        time: f32,
    },
    /// A coin, from the player's side of the table.
    Hop {
        time: f32,
    },
    /// A tile, until it is `Fallen`.
    Fall {
        time: f32,
    },
    Fallen,
}

impl Movement {
    pub fn roll(thrower: Seat, time: f32, salt: usize) -> Self {
        if time < 1.0 { Self::Roll { thrower, time, salt } } else { Self::Still }
    }

    pub fn toss(turned: bool, time: f32) -> Self {
        if time < 1.0 { Self::Toss { turned, time } } else { Self::Still }
    }

    pub fn hides_the_face(self) -> bool {
        matches!(self, Self::Roll { .. } | Self::Toss { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub token: Token,
    pub movement: Movement,
    /// It is out of play.
    pub is_dimmed: bool,
    /// How many eighths smaller a coin is than the largest of its set.
    pub smaller_by: u16,
}

impl Look {
    /// At rest in the middle of a place, and at most so many columns across. A tile fills it.
    pub fn resting(self, across: u16, place: Rect) -> Piece {
        let piece = match self.token {
            Token::Die(material, face) => {
                Piece::die(face, material, DieSize::across(across), place)
            }
            Token::Tile(material, number) => Piece::tile(number, material, place),
            Token::Coin(material, legend) if self.smaller_by == 0 => {
                Piece::coin(legend, material, across, place)
            }
            Token::Coin(material, legend) => {
                let diameter = (across * (8 - self.smaller_by) + 8) / 16 * 2;
                Piece::coin(legend, material, diameter.max(across.min(4)), place)
            }
        };
        if self.is_dimmed { piece.dimmed() } else { piece }
    }
}

/// The pieces of a row as they are just now, given where each will rest.
pub fn posed(row: &[(Look, Piece)], arena: Rect) -> Vec<Piece> {
    let mut roll = None;
    let (mut thrown, mut kept) = (Vec::new(), Vec::new());
    for &(look, piece) in row {
        if let Movement::Roll { thrower, time, salt } = look.movement {
            roll = Some(Roll { arena, thrower, time, salt });
            thrown.push(piece);
        } else {
            kept.push(piece);
        }
    }
    let mut rolling = roll.map(|roll| roll.dice(&thrown, &kept)).unwrap_or_default().into_iter();
    let pose = |&(look, piece): &(Look, Piece)| match look.movement {
        Movement::Still => piece,
        Movement::Roll { .. } => rolling.next().unwrap_or(piece),
        Movement::Toss { turned, time } => toss(piece, turned, time, arena),
        Movement::Hop { time } => {
            let from = Piece { centre: piece.centre + vec2(0.0, 2.0 * piece.size.y), ..piece };
            hop(from, piece, 1.0, time, arena)
        }
        Movement::Fall { time } => fall(piece, time),
        Movement::Fallen => fall(piece, 1.0),
    };
    row.iter().map(pose).collect()
}

/// How many times one piece of a row has struck the table, in the throw that it is in.
pub fn knocks(row: &[Look], index: usize) -> u8 {
    let is_rolling = |look: &&Look| matches!(look.movement, Movement::Roll { .. });
    match row[index].movement {
        Movement::Roll { thrower, time, .. } => {
            let count = row.iter().filter(is_rolling).count();
            let [leaves, settles] =
                flight(thrower, row[..index].iter().filter(is_rolling).count(), count);
            bounces(during(time, if count == row.len() { leaves } else { 0.0 }, settles)) as u8
        }
        Movement::Toss { time, .. } => taps(time) as u8,
        _ => 0,
    }
}
