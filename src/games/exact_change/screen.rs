use std::time::Duration;

use super::felt::ExactChangeFelt;
use super::rules::{ExactChange, HIGHEST, Move, coin_name};
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::ui::action::{Action, Control, GameKey, HARDER, Target};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::motion::{QUICK_THROW, THROW, reel};
use crate::ui::pieces::{Legend, Movement, Token};
use crate::ui::view::{Ground, Number, Pieces, Slot, good, notable, plain, quiet, strong};

#[derive(Clone, Default)]
pub struct ExactChangeScreen {
    /// None until the arrows move it, so that a second press of the throw key pays nothing.
    cursor: Option<usize>,
}

/// A coin's metal, and how many sizes it is below the largest. The four American ones keep their
/// real order of size, with the dime smallest.
fn mint(cents: u8) -> (Material, u16) {
    match cents {
        1 => (Material::Copper, 2),
        2..=4 => (Material::Copper, 1),
        10 => (Material::Silver, 3),
        5..=15 => (Material::Silver, 1),
        25 => (Material::Silver, 0),
        16..=39 => (Material::Gold, 1),
        _ => (Material::Gold, 0),
    }
}

fn coin(cents: u8) -> Slot {
    let (metal, smaller_by) = mint(cents);
    let mut coin = Slot::still(Token::Coin(metal, Legend::Number(cents)));
    coin.look.smaller_by = smaller_by;
    coin
}

impl GameScreen for ExactChangeScreen {
    type Game = ExactChange;
    type Felt = ExactChangeFelt;

    const TO_TOUCH: &'static str = "Touch a coin to pay it.";
    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Silver, Legend::Number(25)),
        Token::Coin(Material::Silver, Legend::Number(10)),
        Token::Coin(Material::Copper, Legend::Number(1)),
    ];
    const KEYS: &'static [GameKey] = &[HARDER];

    fn tokens(game: &ExactChange) -> Vec<Token> {
        game.coins.iter().map(|&value| Token::Coin(mint(value).0, Legend::Number(value))).collect()
    }

    fn controls(&self, game: &ExactChange) -> Vec<Control> {
        let confirm = match self.cursor {
            Some(_) => Control::new(Action::Confirm, "pay"),
            // It takes the place of "start", where a second tap would give the match away.
            None => Control::new(Action::Confirm, "stop short").aside().when(game.paid > 0),
        };
        vec![
            Control::digits(1, game.coins.len() as u8, "pay"),
            confirm,
            Control::across("pick"),
            Control::new(Action::Erase, "unpick").for_keys().when(self.cursor.is_some()),
        ]
    }

    fn update(&mut self, game: &ExactChange, action: Action) -> Intent<Move> {
        let kinds = game.coins.len();
        let place = match (action, self.cursor) {
            (Action::Left | Action::Right, cursor) => {
                self.cursor = Some(cursor.map_or(0, |cursor| action.step_round(cursor, kinds)));
                return Intent::Handled;
            }
            (Action::Erase, _) => {
                self.cursor = None;
                return Intent::Handled;
            }
            (Action::Confirm, None) => return Intent::Play(Move::Done),
            (Action::Confirm | Action::Throw, cursor) => cursor,
            (Action::Click(Target::Piece(place)), _) => Some(place),
            (Action::Digit(digit), _) => {
                self.cursor = None;
                usize::from(digit).checked_sub(1)
            }
            _ => return Intent::Unknown,
        };
        match place.and_then(|place| game.coins.get(place)) {
            Some(&cents) => Intent::PlayAtOnce(Move::Pay(cents)),
            None => Intent::Refuse(format!("invalid entry: the coins are on keys 1 to {kinds}")),
        }
    }

    fn duration(before: &ExactChange, after: &ExactChange) -> Duration {
        match before.target {
            None => THROW,
            Some(_) if after.used > before.used => QUICK_THROW,
            Some(_) => Duration::ZERO,
        }
    }

    fn view(&self, scene: &Scene<ExactChange>) -> ExactChangeFelt {
        let now = scene.now;
        let price = match now.target {
            Some(target) => format!("{target}¢"),
            None if scene.time < 1.0 => format!("{}¢", reel(scene.time, scene.salt, HIGHEST)),
            None => "??¢".into(),
        };
        let mut label = vec![quiet("Price")];
        label.extend(now.par().map(|par| quiet(format!(", par {par}")).extra()));
        let is_hidden = now.hidden && now.turn().verdict().is_none();
        let paid = if is_hidden { "??¢".into() } else { format!("{}¢", now.paid) };
        ExactChangeFelt {
            price: Number::new(label, notable(price)),
            paid: Number::new(quiet("Paid"), strong(paid)),
            tray: tray(scene),
            till: self.till(scene),
        }
    }
}

impl ExactChangeScreen {
    fn till(&self, scene: &Scene<ExactChange>) -> Pieces {
        Pieces::of(scene.now.coins.iter().enumerate().map(|(place, &cents)| {
            let is_lit = scene.lit == Some(Move::Pay(cents));
            let name = coin_name(cents).unwrap_or_default();
            Slot {
                label: if is_lit { good(name) } else { plain(name) }.into(),
                key: (place + 1).to_string(),
                has_cursor: scene.choosing && self.cursor == Some(place),
                action: Some(Action::Click(Target::Piece(place))),
                ..coin(cents).dimmed_if(scene.lit.is_some() && !is_lit)
            }
        }))
    }
}

/// The coins that have been paid, of which the last may be on its way.
fn tray(scene: &Scene<ExactChange>) -> Pieces {
    let totals = scene.past().chain([scene.next]).map(|game| game.paid);
    let steps = totals.clone().zip(totals.skip(1)).map(|(before, after)| after - before);
    let mut tray = Pieces::of(steps.filter(|&cents| cents > 0).map(coin)).on(Ground::Tray);
    if scene.next.used > scene.now.used
        && let Some(last) = tray.slots.last_mut()
    {
        last.look.movement = Movement::Hop { time: scene.time };
    }
    tray
}
