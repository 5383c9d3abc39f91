//! The score card: its boxes, what a hand pays in each, and the bonuses.

use std::fmt;

use crate::rules::handful::{Handful, SIDES};
use crate::rules::input::same_name;
use crate::rules::words::capital;

pub const DICE: u8 = 5;
pub const UPPER_NEEDED: u8 = 63;
/// Three dice in each upper box just earn the bonus.
pub const PAR_DICE: u8 = 3;
pub const UPPER_BONUS: u16 = 35;
pub const FIVE_ALIKE: u8 = 50;
pub const EXTRA_FIVE_ALIKE: u16 = 100;

/// A box on the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    /// Ones to sixes.
    Upper(u8),
    ThreeOfAKind,
    FourOfAKind,
    FullHouse,
    SmallStraight,
    LargeStraight,
    FiveOfAKind,
    Chance,
}

use Category::*;

impl Category {
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Upper(1), Upper(2), Upper(3), Upper(4), Upper(5), Upper(6),
        ThreeOfAKind, FourOfAKind, FullHouse, SmallStraight, LargeStraight, FiveOfAKind, Chance,
    ];

    pub fn index(self) -> usize {
        match self {
            Upper(face) => usize::from(face) - 1,
            ThreeOfAKind => 6,
            FourOfAKind => 7,
            FullHouse => 8,
            SmallStraight => 9,
            LargeStraight => 10,
            FiveOfAKind => 11,
            Chance => 12,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Upper(_) => ["ones", "twos", "threes", "fours", "fives", "sixes"][self.index()],
            ThreeOfAKind => "three-of-a-kind",
            FourOfAKind => "four-of-a-kind",
            FullHouse => "full-house",
            SmallStraight => "small-straight",
            LargeStraight => "large-straight",
            FiveOfAKind => "five-of-a-kind",
            Chance => "chance",
        }
    }

    /// As a player reads it: "Large straight".
    pub fn label(self) -> String {
        capital(&self.name().replace('-', " "))
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|category| same_name(category.name(), text))
    }

    pub fn is_upper(self) -> bool {
        matches!(self, Upper(_))
    }

    /// What five dice pay here. A joker counts as any pattern.
    pub fn points(self, hand: Handful, joker: bool) -> u8 {
        let sum = (1..=SIDES).map(|face| face * hand.showing(face)).sum();
        let (fits, points) = match self {
            Upper(face) => (true, face * hand.showing(face)),
            ThreeOfAKind => (hand.alike() >= 3, sum),
            FourOfAKind => (hand.alike() >= 4, sum),
            FullHouse => (hand.0.contains(&3) && hand.0.contains(&2), 25),
            SmallStraight => (hand.has_straight(4), 30),
            LargeStraight => (hand.has_straight(5), 40),
            FiveOfAKind => (hand.alike() == DICE, FIVE_ALIKE),
            Chance => (true, sum),
        };
        if fits || joker { points } else { 0 }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the rest of a match depends on, apart from the upper total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filled {
    /// A bit for each box, by [`Category::index`].
    pub boxes: u16,
    /// The five-of-a-kind box holds 50, so five alike earn extra.
    pub extras: bool,
}

impl Filled {
    pub fn has(self, category: Category) -> bool {
        self.boxes >> category.index() & 1 == 1
    }

    pub fn with(self, category: Category, points: u8) -> Self {
        Self {
            boxes: self.boxes | 1 << category.index(),
            extras: self.extras || category == FiveOfAKind && points > 0,
        }
    }

    pub fn open(self) -> impl Iterator<Item = Category> {
        Category::ALL.into_iter().filter(move |&category| !self.has(category))
    }

    pub fn used(self) -> impl Iterator<Item = Category> {
        Category::ALL.into_iter().filter(move |&category| self.has(category))
    }

    /// The faces whose upper box is filled.
    pub fn upper_faces(self) -> impl Iterator<Item = u8> {
        (1..=SIDES).filter(move |&face| self.has(Upper(face)))
    }

    pub fn is_joker(self, hand: Handful) -> bool {
        self.has(FiveOfAKind) && hand.alike() == DICE
    }

    /// A joker must go in its own upper box, else in a lower box, and only then in another upper box.
    pub fn allows(self, hand: Handful, category: Category) -> bool {
        if self.has(category) {
            return false;
        }
        if !self.is_joker(hand) {
            return true;
        }
        let own = Upper(hand.commonest());
        if !self.has(own) {
            return category == own;
        }
        !category.is_upper() || self.open().all(Category::is_upper)
    }

    /// What a hand would pay in a box, if it may go there.
    pub fn offer(self, hand: Handful, category: Category) -> Option<u8> {
        self.allows(hand, category).then(|| category.points(hand, self.is_joker(hand)))
    }

    /// The bonus that a hand earns wherever it goes.
    pub fn extra(self, hand: Handful) -> u16 {
        if self.extras && self.is_joker(hand) { EXTRA_FIVE_ALIKE } else { 0 }
    }
}

/// The bonus earned as the upper total goes from `before` to `after`.
pub fn upper_bonus(before: u8, after: u8) -> u16 {
    if before < UPPER_NEEDED && after >= UPPER_NEEDED { UPPER_BONUS } else { 0 }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Card {
    pub filled: Filled,
    /// A card that was set up from a position has filled boxes whose points are not known.
    points: [Option<u8>; Category::ALL.len()],
    pub upper: u8,
    /// Bonuses included.
    pub total: u16,
}

impl Card {
    pub fn points(&self, category: Category) -> Option<u8> {
        self.points[category.index()]
    }

    /// Whether the points in every filled box are known, as they are not in a position that was set.
    pub fn is_whole(&self) -> bool {
        self.filled.used().all(|category| self.points(category).is_some())
    }

    pub fn rounds(&self) -> u32 {
        self.filled.boxes.count_ones()
    }

    pub fn score(&mut self, hand: Handful, category: Category) {
        let points = category.points(hand, self.filled.is_joker(hand));
        let upper = self.upper + if category.is_upper() { points } else { 0 };
        self.total += u16::from(points) + upper_bonus(self.upper, upper) + self.filled.extra(hand);
        self.upper = upper;
        self.points[category.index()] = Some(points);
        self.filled = self.filled.with(category, points);
    }
}
