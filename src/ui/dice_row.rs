//! A row of dice that a player chooses among, each in a slot of its own with a label under it.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::action::{Action, Target};
use super::layout::{bottom_lines, row_of, top_lines};
use super::pieces::throw::Roll;
use super::pieces::{DieSize, Piece};
use super::surface::Surface;
use crate::rules::material::Material;
use crate::rules::seat::Seat;

const NAME_WIDTH: u16 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieState {
    /// It can be chosen.
    Loose,
    Chosen,
    /// It was chosen from an earlier roll.
    Aside,
    /// It cannot be chosen.
    Useless,
    Flying,
}

/// For each place on the table, the game's slot that lies there. A game does not know which of two
/// equal dice was chosen, so those swap slots to stay where the player left them.
#[derive(Clone, Copy)]
pub struct Places<const N: usize>([usize; N]);

impl<const N: usize> Default for Places<N> {
    fn default() -> Self {
        Self(std::array::from_fn(|place| place))
    }
}

impl<const N: usize> Places<N> {
    /// Takes something from the order of slots to the order of places.
    pub fn of<T: Copy>(self, by_slot: [T; N]) -> [T; N] {
        self.0.map(|slot| by_slot[slot])
    }

    /// The faces in the chosen places.
    pub fn faces<T: Copy>(self, dice: [T; N], chosen: [bool; N]) -> impl Iterator<Item = T> {
        self.of(dice).into_iter().zip(chosen).filter_map(|(face, chosen)| chosen.then_some(face))
    }

    /// Swaps equal dice until the `wanted` slots lie in the `chosen` places.
    pub fn arrange<T: PartialEq>(&mut self, dice: [T; N], wanted: [bool; N], chosen: [bool; N]) {
        let slots = &mut self.0;
        for place in (0..N).filter(|&place| chosen[place]) {
            let is_twin = |&other: &usize| {
                !chosen[other] && wanted[slots[other]] && dice[slots[other]] == dice[slots[place]]
            };
            if let Some(twin) = (0..N).find(is_twin).filter(|_| !wanted[slots[place]]) {
                slots.swap(place, twin);
            }
        }
    }
}

pub struct DiceRow<'a> {
    /// Each one's face, or 0 before it is thrown.
    pub dice: &'a [(u8, DieState)],
    /// What each is made of and what is written over it, for dice that are not all alike.
    pub special: &'a [(Material, Line<'a>)],
    pub owner: Seat,
    /// What a chosen die is called.
    pub chosen_label: &'a str,
    /// Whether they can be chosen now, and so show their keys.
    pub choosing: bool,
    pub cursor: Option<usize>,
    /// The dice that a hint means.
    pub lit: Option<Vec<bool>>,
    pub time: f32,
    pub salt: usize,
}

impl DiceRow<'_> {
    /// In a narrow window they lie in two lines, if that makes them larger.
    pub fn view(&self, surface: &mut Surface, area: Rect) {
        let count = self.dice.len();
        let half = count.div_ceil(2);
        let [upper, lower] = bottom_lines(area, area.height / 2);
        let size = DieSize::fitting(count, self.names_arena_and_labels(area)[1]);
        let folded = DieSize::fitting(half, self.names_arena_and_labels(lower)[1]);
        if area.width < 50 && lower.height > 3 && folded.columns > size.columns {
            self.view_line(0..half, folded, surface, upper);
            self.view_line(half..count, folded, surface, lower);
        } else {
            self.view_line(0..count, size, surface, area);
        }
    }

    fn view_line(&self, dice: Range<usize>, size: DieSize, surface: &mut Surface, area: Rect) {
        let [names, arena, labels] = self.names_arena_and_labels(area);
        let salt = self.salt + dice.start;
        // In a tall arena, a label comes up to just under its die's shadow.
        let spare_rows = arena.height.saturating_sub(size.rows) / 2;
        let labels = Rect { y: labels.y - spare_rows.saturating_sub(size.rows / 4), ..labels };
        let names = Rect { y: names.y + spare_rows.saturating_sub(size.rows / 6), ..names };
        let mut still = Vec::new();
        let mut flying = Vec::new();
        // A special die needs room for its name, however small it is.
        let slots = match size.columns < NAME_WIDTH && !self.special.is_empty() {
            true => row_of(arena, dice.len(), NAME_WIDTH, 0),
            false => row_of(arena, dice.len(), size.columns, size.gap()),
        };
        for (index, slot) in dice.zip(slots) {
            let (face, state) = self.dice[index];
            let material = match (self.special.get(index), state) {
                (Some((material, _)), _) => *material,
                (None, DieState::Chosen | DieState::Aside) => Material::Gold,
                (None, _) => Material::of_dice(self.owner),
            };
            if let Some((_, name)) = self.special.get(index) {
                let place = Rect { x: slot.x, width: slot.width, ..names };
                surface.render(name.clone().centered(), place);
            }
            let die = Piece::die(face, material, size, slot);
            let is_unlit = self.lit.as_ref().is_some_and(|lit| !lit[index]);
            match state {
                DieState::Flying => flying.push(die),
                DieState::Aside | DieState::Useless => still.push(die.dimmed()),
                DieState::Loose if is_unlit => still.push(die.dimmed()),
                _ => still.push(die),
            }
            let label = Rect { x: slot.x, width: slot.width, ..labels };
            surface.render(self.label(index, slot.width, surface), label);
            let choose = Action::Click(Target::Piece(index));
            surface.on_click(slot.union(label), if self.choosing { choose } else { Action::Throw });
            if self.cursor == Some(index) {
                mark_cursor(slot, label, surface);
            }
        }
        let thrown =
            Roll { arena, thrower: self.owner, time: self.time, salt }.dice(&flying, &still);
        surface.pieces(&[still, thrown].concat(), arena);
    }

    fn names_arena_and_labels(&self, area: Rect) -> [Rect; 3] {
        let [names, rest] = top_lines(area, (!self.special.is_empty()).into());
        let [arena, labels] = bottom_lines(rest, u16::from(rest.height > 3 || !names.is_empty()));
        [names, arena, labels]
    }

    fn label(&self, index: usize, width: u16, surface: &Surface) -> Line<'static> {
        let palette = surface.palette;
        // A bare number under a die would be read as its value.
        let key = match index + 1 {
            _ if !self.choosing || surface.touch => String::new(),
            number if width >= 5 => format!("key {number}"),
            number => format!("[{number}]"),
        };
        let chosen =
            if usize::from(width) >= self.chosen_label.len() { self.chosen_label } else { "▲" };
        let is_lit = self.lit.as_ref().is_some_and(|lit| lit[index]);
        let line = match self.dice[index].1 {
            DieState::Chosen if self.choosing || !is_lit => {
                // A special die keeps its own colour, so its label must say it louder.
                let style =
                    if self.special.is_empty() { palette.accent } else { palette.good.reversed() };
                Line::from(Span::styled(chosen.to_owned(), style))
            }
            _ if is_lit => Line::styled("▲", palette.good),
            DieState::Chosen | DieState::Loose => Line::styled(key, palette.dim),
            DieState::Aside if width > 5 => Line::styled("aside", palette.dim),
            DieState::Aside => Line::styled("✓", palette.dim),
            DieState::Useless | DieState::Flying => Line::default(),
        };
        line.centered()
    }
}

/// On a die's label, or beside the die where it has none.
fn mark_cursor(slot: Rect, label: Rect, surface: &mut Surface) {
    if label.is_empty() {
        let beside = Rect { y: slot.y + slot.height / 2, width: 1, height: 1, ..slot };
        surface.render(Line::styled("▶", surface.palette.accent), beside);
    }
    surface.buffer.set_style(label, surface.palette.chosen);
    surface.focus(if label.is_empty() { slot } else { label });
}
