use std::f32::consts::TAU;
use std::time::Duration;

use super::rules::{ExactChange, HIGHEST, Move};
use crate::engine::game::Game;
use crate::ui::coin::Disc;
use crate::ui::emblem::Token;
use crate::ui::font;
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::motion::{arc, between, during, ease, flicker};
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, Scene, THROW, Table};
use crate::ui::theme::Material;

const DROP: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct ExactChangeTable {
    /// None until the arrows move it, so that a second press of the throw key pays nothing.
    cursor: Option<usize>,
}

/// A coin's metal, and its diameter in sevenths of the largest. The four American ones keep their
/// real order of size, with the dime smallest.
fn mint(cents: u8) -> (Material, i32) {
    match cents {
        1 => (Material::Copper, 5),
        2..=4 => (Material::Copper, 6),
        10 => (Material::Silver, 4),
        5..=15 => (Material::Silver, 6),
        25 => (Material::Silver, 7),
        16..=39 => (Material::Gold, 6),
        _ => (Material::Gold, 7),
    }
}

fn draw_coin(stage: &mut Stage, cents: u8, largest: i32, (x, y): (i32, i32), angle: f32) {
    let (metal, sevenths) = mint(cents);
    let diameter = if largest < 6 { 0 } else { ((largest * sevenths + 7) / 14 * 2).max(4) };
    // Small coins are lettered in text, where two characters centre better than one.
    let legend = if cents < 10 && (1..16).contains(&diameter) {
        format!("{cents}¢")
    } else {
        cents.to_string()
    };
    Disc::new(metal, diameter, &legend).draw(stage, x, y, angle);
}

impl Table for ExactChangeTable {
    type Game = ExactChange;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Silver, "25"),
        Token::Coin(Material::Silver, "10"),
        Token::Coin(Material::Copper, "1¢"),
    ];

    fn controls(&self, game: &ExactChange) -> Vec<Control> {
        vec![
            Control::digits(1, game.coins.len() as u8, "pay"),
            Control::new(Action::Confirm, "hand in"),
            Control::across("pick"),
            Control::new(Action::Throw, "drop").when(self.cursor.is_some()),
        ]
    }

    fn act(&mut self, game: &ExactChange, action: Action) -> Intent<Move> {
        let place = match action {
            Action::Left | Action::Right => {
                self.cursor =
                    Some(self.cursor.map_or(0, |cursor| action.step(cursor, game.coins.len())));
                return Intent::Handled;
            }
            Action::Confirm => return Intent::Play(Move::Done),
            Action::Throw => self.cursor,
            Action::Pick(place) => Some(place),
            Action::Digit(digit) => usize::from(digit).checked_sub(1),
            _ => return Intent::Unknown,
        };
        let Some(&cents) = place.and_then(|place| game.coins.get(place)) else {
            return Intent::Refuse(format!(
                "invalid entry: the coins are on keys 1 to {}",
                game.coins.len()
            ));
        };
        Intent::Play(Move::Pay(cents))
    }

    fn pace(before: &ExactChange, after: &ExactChange) -> Duration {
        match before.target {
            None => THROW,
            Some(_) if after.used > before.used => DROP,
            Some(_) => Duration::ZERO,
        }
    }

    fn draw(&self, scene: &Scene<ExactChange>, stage: &mut Stage) {
        let (now, kinds) = (scene.now, scene.now.coins.len() as i32);
        let (next, time) = scene.coming.unwrap_or((now, 1.0));
        // The till runs along the bottom, with the price at the left above it and then the tray.
        let largest = (stage.height * 6 / 7).min((stage.width - 2) / kinds).min(36) / 2 * 2;
        let largest = if stage.height < 10 { 0 } else { largest };
        let till_rows = (largest / 2).max(1);
        let (upper, side) = (stage.height - till_rows - 1, stage.width * 2 / 7);
        draw_price(scene, &mut stage.part(0, 0, side, upper));

        let pitch = ((stage.width - 2) / kinds).min(largest * 3 / 2 + 8);
        let till = |place: usize| {
            (
                (stage.width - pitch * kinds) / 2 + pitch * place as i32 + pitch / 2,
                2 * upper + till_rows,
            )
        };
        let tills: Vec<(i32, i32)> = (0..now.coins.len()).map(till).collect();
        for (place, (&cents, &(x, y))) in now.coins.iter().zip(&tills).enumerate() {
            draw_coin(stage, cents, largest, (x, y), 0.0);
            let role =
                if scene.choosing && Some(place) == self.cursor { Role::Chosen } else { Role::Dim };
            stage.put_centred(
                x,
                stage.height - 1,
                role,
                format!(" {}{} ", if pitch < 8 { "" } else { "key " }, place + 1),
            );
            stage.part(x - pitch / 2, upper, pitch, till_rows + 1).clickable(Action::Pick(place));
        }

        let (tray_width, tray_rows) = (stage.width - side - 1, upper);
        draw_tray(&mut stage.part(side, 0, tray_width, tray_rows));
        let paid: Vec<u8> = scene
            .past
            .iter()
            .chain([next])
            .collect::<Vec<_>>()
            .windows(2)
            .map(|pair| pair[1].paid - pair[0].paid)
            .filter(|&cents| cents > 0)
            .collect();
        // Coins shrink to fit under the rim, and slide together as the tray fills.
        let (size, last) = (largest.min(2 * tray_rows - 4), paid.len().max(2) as i32 - 1);
        let (reach, wobble) =
            (tray_width - size.max(4) - 4, ((2 * tray_rows - 4 - size) / 2).min(size / 4));
        let spot = |index: i32, last: i32| {
            (
                side + 2
                    + size.max(4) / 2
                    + index * reach.min(last * (size * 6 / 7).max(5)) / last.max(1),
                tray_rows + wobble * (index % 2 * 2 - 1),
            )
        };
        for (index, &cents) in (0..).zip(&paid) {
            let (x, y) = spot(index, last);
            if index < now.used.into() {
                let before = spot(index, (i32::from(now.used) - 1).max(1)).0;
                draw_coin(stage, cents, size, (between(before, x, ease(time)), y), 0.0);
            } else {
                let from = tills[now.coins.iter().position(|&coin| coin == cents).unwrap_or(0)];
                let (air, settle) = (during(time, 0.0, 0.75), during(time, 0.75, 1.0));
                let lift = (arc(air) * 0.6 * tray_rows as f32 + arc(settle) * 1.5) as i32;
                draw_coin(
                    stage,
                    cents,
                    size,
                    (between(from.0, x, ease(air)), between(from.1, y, air) - lift),
                    TAU * air,
                );
            }
        }
    }
}

fn draw_price(scene: &Scene<ExactChange>, stage: &mut Stage) {
    let now = scene.now;
    let price = match (now.target, scene.coming) {
        (Some(target), _) => format!("{target}¢"),
        (None, Some((_, time))) => format!("{}¢", flicker(time, scene.salt, HIGHEST)),
        (None, None) => "??¢".into(),
    };
    let paid = if now.hidden && now.turn().verdict().is_none() {
        "??¢".into()
    } else {
        format!("{}¢", now.paid)
    };
    let rows = stage.height / 2;
    for (y, label, role, figure) in [
        (stage.height % 2, "Price", Role::Accent, price),
        (stage.height - rows, "Paid", Role::Strong, paid),
    ] {
        stage.put_centred(stage.width / 2, y, Role::Dim, label);
        font::figure(
            &mut stage.part(1, y + 1, stage.width - 2, (rows - 1).min(stage.width * 5 / 26 + 1)),
            role,
            &figure,
        );
    }
}

fn draw_tray(stage: &mut Stage) {
    let (look, width, height) = (stage.look, stage.width, 2 * stage.height - 2);
    let Some(floor) = look.shadow().filter(|_| !look.ascii && height > 8) else {
        stage.panel("");
        return;
    };
    stage.paint(0, 1, width, height, |x, y| match (x.min(width - 1 - x), y.min(height - 1 - y)) {
        (0, 0) => None,
        (0, _) | (_, 0) | (1, 1) => {
            Some(look.lit(Material::Wood, if y == 0 { 0.72 } else { 0.55 }))
        }
        _ => Some(floor),
    });
}
