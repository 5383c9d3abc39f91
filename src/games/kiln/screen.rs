//! What each key does at the table.

use std::array::from_fn;
use std::time::Duration;

use super::felt::KilnFelt;
use super::show::Show;
use super::view::{BANK, Choosing, Showing};
use crate::rules::game::Game;
use crate::rules::kiln::dice::{DICE, KilnDice, KilnDie};
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::{Kiln, Phase};
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::material::Material;
use crate::rules::words::thousands;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::dice_row::Places;
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::motion::THROW;
use crate::ui::pieces::Token;

const UPGRADES: GameKey = GameKey("upgrades", 'u');

#[derive(Clone, Default)]
pub struct KilnScreen {
    places: Places<DICE>,
    /// By place.
    chosen: [bool; DICE],
    /// None until the arrows move it.
    cursor: Option<usize>,
    /// The upgrade whose words are on show.
    reading: Option<Upgrade>,
}

impl KilnScreen {
    fn places_of(&self, game: &Kiln, dice: &[KilnDie]) -> [bool; DICE] {
        let slots = game.slots_of(dice);
        self.places.of(from_fn(|slot| slots.contains(&slot)))
    }

    /// Where there is only one sensible keep to throw on with, it is chosen already.
    fn chosen(&self, game: &Kiln) -> [bool; DICE] {
        match game.real_keeps()[..] {
            [only] if !self.chosen.contains(&true) => self.places_of(game, &only.dice),
            _ => self.chosen,
        }
    }

    fn kept(&self, game: &Kiln) -> KilnDice {
        let mut kept: KilnDice = self.places.faces(game.dice(), self.chosen(game)).collect();
        kept.sort_unstable();
        kept
    }

    /// By place, the dice of this roll that are in any keep.
    fn scorers(&self, game: &Kiln) -> [bool; DICE] {
        let keeps = game.keeps();
        let scores = |die| keeps.iter().any(|keep| keep.dice.contains(die));
        let dice = game.dice();
        self.places.of(from_fn(|slot| !game.aside[slot] && scores(&dice[slot])))
    }

    fn toggle(&mut self, game: &Kiln, place: usize) -> Intent<Move> {
        match self.scorers(game).get(place) {
            None => Intent::Refuse(format!("the dice are on keys 1 to {DICE}")),
            Some(false) => Intent::Refuse(format!("die {} cannot score in this throw", place + 1)),
            Some(true) => {
                self.chosen[place] ^= true;
                Intent::Handled
            }
        }
    }

    fn throw_on(&mut self, game: &Kiln) -> Intent<Move> {
        let kept = self.kept(game);
        if game.keep_of(kept).is_some_and(|keep| keep.left.is_empty()) {
            return self.play(Move::Bank);
        }
        let slots = game.slots_of(&kept);
        self.places.arrange(game.dice(), from_fn(|slot| slots.contains(&slot)), self.chosen(game));
        self.play(Move::Keep(kept))
    }

    fn play(&mut self, choice: Move) -> Intent<Move> {
        *self = Self { places: self.places, ..Self::default() };
        Intent::Play(choice)
    }

    fn next_way(&mut self, game: &Kiln, action: Action) {
        let ways = game.sensible_keeps();
        let now = ways.iter().position(|way| way.dice == self.kept(game));
        if let Some(way) = ways.get(now.map_or(0, |now| action.step_round(now, ways.len()))) {
            self.choose(game, Move::Keep(way.dice));
        }
    }

    /// None where the arrow leads off the table.
    fn next_scorer(&self, game: &Kiln, action: Action) -> Option<usize> {
        let scorers = self.scorers(game);
        let scorers = Vec::from_iter((0..DICE).filter(|&place| scorers[place]));
        let now = scorers.iter().position(|&place| Some(place) == self.cursor);
        action.step(now, scorers.len()).map(|next| scorers[next])
    }

    fn read(&mut self, upgrade: Option<Upgrade>) -> Intent<Move> {
        self.reading = upgrade.filter(|&upgrade| Some(upgrade) != self.reading);
        Intent::Handled
    }
}

impl GameScreen for KilnScreen {
    type Game = Kiln;
    type Felt = KilnFelt;

    const TO_TOUCH: &'static str = "Touch the bright dice to keep them.";
    const GLOWS: bool = true;
    const EMBLEM: &'static [Token] = &[
        Token::Die(Material::Ember, 6),
        Token::Die(Material::Glass, 5),
        Token::Die(Material::Gold, 1),
    ];
    const KEYS: &'static [GameKey] = &[BANK, UPGRADES];

    fn controls(&self, game: &Kiln) -> Vec<Control> {
        let choosing = game.phase == Phase::Choosing;
        let keep = game.keep_of(self.kept(game));
        let throwing = match &keep {
            _ if !choosing => "six dice".into(),
            Some(keep) if keep.left.is_empty() => "all six: that banks".into(),
            Some(keep) => game.risk(keep.left),
            None if self.kept(game).is_empty() => "Keep some dice first".into(),
            None => "Those cannot be kept".into(),
        };
        let may_bank = choosing && game.check(Move::Bank).is_ok();
        let banking = match thousands(game.least_bank()) {
            _ if !choosing => "Nothing to bank yet".into(),
            _ if may_bank => format!("all that scores: {}", thousands(game.bankable())),
            least if game.is_last_turn() => format!("Last turn: you need {least}"),
            least => format!("Too little: needs {least}"),
        };
        vec![
            Control::digits(1, DICE as u8, "keep").when(choosing),
            Control::new(Action::Throw, "throw")
                .saying(throwing)
                .ready_if(!choosing || keep.is_some()),
            Control::new(Action::Game(BANK), "bank").saying(banking).when(may_bank),
            Control::new(Action::Confirm, "keep this die")
                .for_keys()
                .when(choosing && self.cursor.is_some()),
            Control::up_down("ways").when(choosing),
            Control::new(Action::Game(UPGRADES), "upgrades")
                .for_keys()
                .when(game.table.build.upgrades().count() > 0),
            Control::across("move").when(choosing),
        ]
    }

    fn update(&mut self, game: &Kiln, action: Action) -> Intent<Move> {
        let mut upgrades = game.table.build.upgrades();
        match (action, self.cursor) {
            (Action::Game(UPGRADES), _) => {
                let next = self
                    .reading
                    .and_then(|now| game.table.build.upgrades().position(|upgrade| upgrade == now));
                self.read(upgrades.nth(next.map_or(0, |now| now + 1)))
            }
            (Action::Click(Target::Row(index)), _) => self.read(upgrades.nth(index)),
            (Action::Game(BANK), _) => self.play(Move::Bank),
            (Action::Throw | Action::Confirm, _) if game.phase == Phase::Ready => {
                self.play(Move::Roll)
            }
            (Action::Throw | Action::Confirm, _) if game.phase == Phase::Banking => {
                self.play(Move::Bank)
            }
            _ if game.phase != Phase::Choosing => Intent::Unknown,
            (Action::Throw, _) | (Action::Confirm, None) => self.throw_on(game),
            (Action::Confirm, Some(place)) | (Action::Click(Target::Piece(place)), _) => {
                self.toggle(game, place)
            }
            (Action::Digit(digit), _) => self.toggle(game, usize::from(digit).wrapping_sub(1)),
            (Action::Up | Action::Down, _) => {
                self.next_way(game, action);
                Intent::Handled
            }
            (Action::Left | Action::Right, _) => match self.next_scorer(game, action) {
                Some(place) => {
                    self.cursor = Some(place);
                    Intent::Handled
                }
                None => Intent::Unknown,
            },
            _ => Intent::Unknown,
        }
    }

    fn choose(&mut self, game: &Kiln, hinted: Move) {
        let kept = if let Move::Keep(kept) = hinted { kept } else { KilnDice::new() };
        self.chosen = self.places_of(game, &kept);
        self.cursor = None;
    }

    fn is_a_bust(before: &Kiln, after: &Kiln) -> bool {
        (before.phase, after.phase) == (Phase::Rolling, Phase::Ready)
    }

    fn marks(&self) -> Vec<u8> {
        self.places.marks(Some(self.chosen))
    }

    fn restore(&mut self, marks: &[u8]) {
        let (places, chosen) = Places::restored(marks);
        (self.places, self.chosen) = (places, chosen.unwrap_or_default());
    }

    fn duration(before: &Kiln, after: &Kiln) -> Duration {
        match before.phase {
            Phase::Rolling => THROW,
            _ => Show::between(before, after).map_or(Duration::ZERO, |show| show.length()),
        }
    }

    fn view(&self, scene: &Scene<Kiln>) -> KilnFelt {
        let game = scene.now;
        let is_choosing = scene.choosing && game.phase == Phase::Choosing;
        let choosing = is_choosing.then(|| Choosing {
            chosen: self.chosen(game),
            kept: self.kept(game),
            cursor: self.cursor,
        });
        let lit = match scene.lit {
            Some(Move::Keep(kept)) => Some(self.places_of(game, &kept)),
            _ => None,
        };
        let scorers = self.scorers(game);
        Showing::new(scene, self.places, choosing, scorers, lit, self.reading).felt()
    }
}
