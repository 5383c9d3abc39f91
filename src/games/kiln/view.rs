//! What the table shows: the target's bar, the dice, the points times the heat, and the charms.

use std::array::from_fn;

use super::felt::KilnFelt;
use super::show::{Beat, Moment, Show};
use super::sum::Sum;
use crate::play::report::Tone;
use crate::rules::game::Game;
use crate::rules::kiln::dice::{DICE, KilnDice};
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::{Kiln, Phase};
use crate::rules::kiln::table::Cause;
use crate::rules::kiln::upgrades::{Owned, Upgrade};
use crate::rules::seat::Seat;
use crate::rules::words::thousands;
use crate::ui::action::{Action, GameKey, Target};
use crate::ui::dice_row::{DiceRow, DieState, Places};
use crate::ui::game_screen::Scene;
use crate::ui::view::{
    Choice, ChoiceKind, Choices, Meter, Phrase, Pieces, Prose, Role, Words, bad, good, notable,
    plain, quiet, strong,
};

pub const BANK: GameKey = GameKey("bank", 'b');

/// What a player has picked so far. All but `kept` go by place.
pub struct Choosing {
    pub chosen: [bool; DICE],
    pub kept: KilnDice,
    pub cursor: Option<usize>,
}

impl Choosing {
    /// Until a die is chosen, the sum is what banking would make.
    fn previews_a_bank(&self) -> bool {
        self.kept.is_empty()
    }
}

pub struct Showing<'a> {
    scene: &'a Scene<'a, Kiln>,
    places: Places<DICE>,
    choosing: Option<Choosing>,
    scorers: [bool; DICE],
    lit: Option<[bool; DICE]>,
    reading: Option<Upgrade>,
    /// The dice that the show is about, by slot.
    counted: [bool; DICE],
    moment: Moment,
    /// The name of what is being counted, or has been picked.
    combination: String,
}

impl<'a> Showing<'a> {
    pub fn new(
        scene: &'a Scene<'a, Kiln>,
        places: Places<DICE>,
        choosing: Option<Choosing>,
        scorers: [bool; DICE],
        lit: Option<[bool; DICE]>,
        reading: Option<Upgrade>,
    ) -> Self {
        let game = scene.now;
        let playing = Show::between(game, scene.next);
        // A turn that has been banked stays on show until the next is thrown.
        let is_between_turns = game.phase == Phase::Ready && scene.time >= 1.0;
        let before = if is_between_turns { scene.past().nth_back(1) } else { None };
        let ended = before.and_then(|before| Show::between(before, game));
        let picked = choosing.as_ref().and_then(|choosing| game.keep_of(choosing.kept));
        let moment = match (&playing, &ended) {
            (Some(show), _) => show.at(scene.time),
            (None, Some(show)) => Moment { poured: 0, ..show.at(1.0) },
            (None, None) if choosing.as_ref().is_some_and(Choosing::previews_a_bank) => {
                Moment { haul: game.as_banked(), ..Moment::default() }
            }
            (None, None) => {
                let haul = picked.map_or(game.haul, |keep| game.haul.plus(keep.haul));
                Moment { haul: game.in_this_turn(haul), ..Moment::default() }
            }
        };
        let (counted, combination) = match playing.or(ended) {
            Some(show) => (from_fn(|slot| show.slots.contains(&slot)), show.name),
            None => {
                ([false; DICE], picked.map_or(String::new(), |keep| game.combination(&keep.dice)))
            }
        };
        Self { scene, places, choosing, scorers, lit, reading, counted, moment, combination }
    }

    pub fn felt(&self) -> KilnFelt {
        let previews_a_bank = self.choosing.as_ref().is_some_and(Choosing::previews_a_bank);
        let label = match self.scene.now.check(Move::Bank) {
            _ if self.moment.beat.is_some() || !previews_a_bank => "so far",
            Ok(()) => "to bank",
            Err(_) => "too little",
        };
        KilnFelt {
            target: self.target(),
            charms: self.charms(),
            dice: self.dice(),
            sum: Sum::new(self.moment, label, self.scene.now.table.target),
            status: self.status(),
            is_lit: self.scene.now.is_lit(),
        }
    }

    fn target(&self) -> Meter {
        let game = self.scene.now;
        let table = game.table;
        let banked = game.banked.saturating_add(self.moment.poured);
        let left = table.turns() + 1 - game.turn.min(table.turns() + 1);
        let turn = match game.throw.max(self.scene.next.throw.min(1)) {
            _ if game.needed() == 0 || left == 0 => String::new(),
            0 => format!("Turn {}/{}", game.turn, table.turns()),
            throw => {
                format!("Turn {}/{} · throw {throw}/{}", game.turn, table.turns(), table.throws())
            }
        };
        let in_hand = match self.moment.product {
            Some(_) if self.scene.time >= 1.0 => 0,
            Some(_) => self.moment.haul.product() - self.moment.poured,
            None if self.choosing.is_some() => game.bankable(),
            None => self.moment.haul.product(),
        };
        let share = |amount: u32| f64::from(amount) / f64::from(table.target);
        Meter {
            label: if left == 1 { bad(turn) } else { quiet(turn) }.into(),
            figure: vec![
                good(thousands(banked)),
                strong(format!(" of {}", thousands(table.target))),
            ],
            share: Some(share(banked)),
            at_risk: share(banked.saturating_add(in_hand)),
            tone: Tone::Good,
            mark: table.flame_at().map(share),
        }
    }

    fn dice(&self) -> Pieces {
        let Self { scene, places, .. } = *self;
        let is_flying = scene.time < 1.0 && !self.counted.contains(&true);
        let game = if is_flying { scene.next } else { scene.now };
        let chosen =
            self.choosing.as_ref().map_or(places.of(self.counted), |choosing| choosing.chosen);
        let (dice, aside) = (places.of(game.dice()), places.of(game.aside));
        let state = |place: usize| match aside[place] {
            _ if chosen[place] => DieState::Chosen,
            true => DieState::Aside,
            false if is_flying => DieState::Flying,
            false if self.scorers[place] || dice[place].face == 0 => DieState::Loose,
            false => DieState::Useless,
        };
        let slots: [usize; DICE] = places.of(from_fn(|slot| slot));
        let over = |place: usize| {
            let kind = dice[place].kind;
            let is_lit = |beat: &Beat| {
                [Cause::Kept(slots[place]), Cause::Die(slots[place]), Cause::Upgrade(kind)]
                    .contains(&beat.cause)
            };
            match self.moment.beat.filter(is_lit) {
                Some(beat) => {
                    Phrase::new(ink(beat), beat.label().split(' ').next().unwrap_or_default())
                        .banner()
                }
                None if kind == Upgrade::PLAIN => plain(""),
                None if self.reading == Some(kind) => notable(kind.name()).banner(),
                None => quiet(kind.name()),
            }
        };
        let special: [_; DICE] = from_fn(|place| (dice[place].kind.material(), over(place).into()));
        let row = DiceRow {
            dice: &from_fn::<_, DICE, _>(|place| (dice[place].face, state(place))),
            special: &special,
            owner: Seat::You,
            // A special die keeps its own colour, so its label must say it louder.
            chosen_label: if self.choosing.is_some() { good("keep").banner() } else { plain("") },
            choosing: self.choosing.is_some(),
            cursor: self.choosing.as_ref().and_then(|choosing| choosing.cursor),
            lit: self.lit.map(Vec::from),
            time: if is_flying { scene.time } else { 1.0 },
            salt: scene.salt,
        };
        row.pieces()
    }

    /// What is adding to the score, or else what each choice would mean.
    fn status(&self) -> Vec<Prose> {
        let words = match (self.moment.beat, self.reading, &self.choosing) {
            (Some(beat), ..) => self.told(beat),
            (None, Some(upgrade), _) => {
                let text = self.scene.now.table.build.get(upgrade).map(Owned::text);
                vec![
                    notable(format!("{}: ", upgrade.name())).extra(),
                    notable(text.unwrap_or_default()),
                ]
            }
            (None, None, Some(choosing)) => return self.choices(choosing),
            (None, None, None) => Vec::from_iter(self.scene.now.table.boss_told().map(bad)),
        };
        vec![Prose::remark(words)]
    }

    fn told(&self, beat: Beat) -> Words {
        let name = match beat.cause {
            Cause::Faces => &self.combination,
            Cause::Die(slot) => self.scene.now.dice()[slot].kind.name(),
            Cause::Kept(_) => return strong(&self.combination).into(),
            Cause::Flame => "The flame",
            Cause::Upgrade(upgrade) => upgrade.name(),
            Cause::AllSix => "All six!",
            Cause::Boss(boss) => boss.name(),
        };
        vec![strong(format!("{name} ")), Phrase::new(ink(beat), beat.label())]
    }

    fn choices(&self, choosing: &Choosing) -> Vec<Prose> {
        let game = self.scene.now;
        let throwing = match game.keep_of(choosing.kept) {
            Some(keep) if keep.left.is_empty() => "All six: that banks".into(),
            Some(keep) => format!("Throw: {}", game.risk(keep.left)),
            None if choosing.kept.is_empty() => "Keep dice to throw on".into(),
            None if game.table.boss.is_some() => "Those cannot be kept".into(),
            None => "Not all of those score".into(),
        };
        let mark = if self.scene.lit == Some(Move::Bank) { "▶ " } else { "" };
        let mut banking = vec![good(format!("{mark}Bank ")), good(thousands(game.bankable()))];
        if game.check(Move::Bank).is_err() {
            let least = thousands(game.least_bank());
            banking = vec![bad(format!("Need {least}")), bad(" to bank").extra()];
        } else if !choosing.previews_a_bank() {
            let haul = game.as_banked();
            banking
                .insert(1, good(format!("{} × {} = ", thousands(haul.points), haul.heat)).extra());
        }
        let throwing = Prose::remark(strong(throwing)).doing(Action::Throw);
        vec![throwing, Prose::remark(banking).doing(Action::Game(BANK))]
    }

    fn charms(&self) -> Choices {
        let table = self.scene.now.table;
        let chip = |(index, owned): (usize, Owned)| {
            let charm = owned.upgrade;
            let mut chip = Choice::chip(owned);
            let mut working =
                table.charms().into_iter().map(|(shown, _)| shown).chain(table.kinds());
            if !working.any(|upgrade| upgrade == charm) {
                chip.title = Phrase { role: Role::Struck, ..quiet(charm.name()) };
            }
            let beat = self.moment.beat.filter(|beat| beat.cause == Cause::Upgrade(charm));
            Choice {
                tone: beat.map(ink),
                is_selected: self.reading == Some(charm),
                action: Some(Action::Click(Target::Row(index))),
                ..chip
            }
        };
        Choices {
            kind: ChoiceKind::Chips,
            choices: table.build.owned().enumerate().map(chip).collect(),
        }
    }
}

/// Points and heat each have their tone, wherever they are shown.
fn ink(beat: Beat) -> Tone {
    if beat.is_heat() { Tone::Bad } else { Tone::Notable }
}
