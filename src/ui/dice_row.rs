//! A row of dice that a player chooses among, each in a slot of its own with a label under it.

use super::action::{Action, Target};
use super::pieces::{Movement, Token};
use super::view::{Mark, Phrase, Pieces, Slot, Words, quiet};
use crate::rules::material::Material;
use crate::rules::seat::Seat;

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

    /// The slot in each place, and then whether each place is chosen.
    pub fn marks(self, chosen: Option<[bool; N]>) -> Vec<u8> {
        let slots = self.0.into_iter().map(|slot| slot as u8);
        slots.chain(chosen.into_iter().flatten().map(u8::from)).collect()
    }

    /// Marks that are not of so many dice give the usual order.
    pub fn restored(marks: &[u8]) -> (Self, Option<[bool; N]>) {
        let Some((slots, chosen)) = marks.split_first_chunk::<N>() else {
            return Default::default();
        };
        if !(0..N as u8).all(|slot| slots.contains(&slot)) {
            return Default::default();
        }
        let chosen = <[u8; N]>::try_from(chosen).ok();
        (Self(slots.map(usize::from)), chosen.map(|chosen| chosen.map(|mark| mark > 0)))
    }

    /// Swaps equal dice until the `wanted` slots lie in the `chosen` places.
    pub fn arrange<T: PartialEq>(&mut self, dice: [T; N], wanted: [bool; N], chosen: [bool; N]) {
        let slots = &mut self.0;
        for place in (0..N).filter(|&place| chosen[place]) {
            let is_twin = |&other: &usize| {
                !chosen[other] && wanted[slots[other]] && dice[slots[other]] == dice[slots[place]]
            };
            if !wanted[slots[place]]
                && let Some(twin) = (0..N).find(is_twin)
            {
                slots.swap(place, twin);
            }
        }
    }
}

pub struct DiceRow<'a> {
    /// Each one's face, or 0 before it is thrown.
    pub dice: &'a [(u8, DieState)],
    /// What each is made of and what is written over it, for dice that are not all alike.
    pub special: &'a [(Material, Words)],
    pub owner: Seat,
    /// What a chosen die is called.
    pub chosen_label: Phrase,
    /// Whether they can be chosen now, and so show their keys.
    pub choosing: bool,
    pub cursor: Option<usize>,
    /// The dice that a hint means.
    pub lit: Option<Vec<bool>>,
    pub time: f32,
    pub salt: usize,
}

impl DiceRow<'_> {
    pub fn pieces(&self) -> Pieces {
        let slots = (0..self.dice.len()).map(|place| self.slot(place));
        let pieces = Pieces { has_badges: true, ..Pieces::of(slots) };
        if self.choosing { pieces } else { pieces.doing(Action::Throw) }
    }

    fn slot(&self, place: usize) -> Slot {
        let (face, state) = self.dice[place];
        let (material, name) = match (self.special.get(place), state) {
            (Some(special), _) => special.clone(),
            (None, DieState::Chosen | DieState::Aside) => (Material::Gold, Words::new()),
            (None, _) => (Material::of_dice(self.owner), Words::new()),
        };
        let is_lit = self.lit.as_ref().is_some_and(|lit| lit[place]);
        let (mark, label) = match state {
            DieState::Chosen if self.choosing || !is_lit => {
                (Mark::Chosen, self.chosen_label.clone().into())
            }
            _ if is_lit => (Mark::Hinted, quiet("").into()),
            DieState::Aside => (Mark::Aside, quiet("aside").into()),
            _ => (Mark::None, quiet("").into()),
        };
        let is_dimmed = match state {
            DieState::Aside | DieState::Useless => true,
            DieState::Loose => self.lit.is_some() && !is_lit,
            DieState::Chosen | DieState::Flying => false,
        };
        let time = if state == DieState::Flying { self.time } else { 1.0 };
        let movement = Movement::roll(self.owner, time, self.salt);
        let mut slot = Slot::new(Token::Die(material, face), movement).dimmed_if(is_dimmed);
        if self.choosing {
            slot.action = Some(Action::Click(Target::Piece(place)));
        }
        if self.choosing && matches!(state, DieState::Loose | DieState::Chosen) {
            slot.key = (place + 1).to_string();
        }
        Slot { name, label, mark, has_cursor: self.cursor == Some(place), ..slot }
    }
}
