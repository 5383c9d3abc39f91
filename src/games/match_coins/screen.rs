use std::time::Duration;

use super::rules::{MatchCoins, Move, Phase, WORST_DEBT};
use crate::engine::game::Game;
use crate::engine::turn::Seat;
use crate::engine::words::capital;
use crate::ui::coin::{self, Disc};
use crate::ui::emblem::Token;
use crate::ui::font;
use crate::ui::key::{Action, Control, Own};
use crate::ui::look::{Depth, Role};
use crate::ui::motion::{arc, between, during, ease, flicker};
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, Scene, THROW, Table};
use crate::ui::theme::Material;

const STOP: Own = Own("stop", 's');
const VEGAS: Own = Own("vegas", 'v');
const METALS: [Material; 2] = [Material::Gold, Material::Silver];
/// In a toss that settles, the coins have landed by now and the won coin sets off.
const LANDED: f32 = 0.7;

#[derive(Default)]
pub struct MatchCoinsTable;

impl Table for MatchCoinsTable {
    type Game = MatchCoins;

    const EMBLEM: &'static [Token] =
        &[Token::Coin(Material::Gold, "H"), Token::Coin(Material::Silver, "H")];
    const KEYS: &'static [Own] = &[STOP, VEGAS];

    fn controls(&self, game: &MatchCoins) -> Vec<Control> {
        let controls = [
            (Action::Throw, Move::Toss, "toss"),
            (Action::Own(STOP), Move::Stop, "stop"),
            (Action::Own(VEGAS), Move::Vegas, "Vegas"),
        ];
        controls
            .map(|(action, choice, label)| {
                Control::new(action, label).when(game.check(choice).is_ok())
            })
            .into()
    }

    fn act(&mut self, game: &MatchCoins, action: Action) -> Intent<Move> {
        match action {
            Action::Throw => Intent::Play(Move::Toss),
            Action::Own(STOP) => Intent::Play(Move::Stop),
            Action::Own(VEGAS) => match game.check(Move::Vegas) {
                Ok(()) => Intent::Ask(
                    Move::Vegas,
                    "Go to Vegas? The result stands, but no coins come back.",
                ),
                Err(why) => Intent::Refuse(why.into()),
            },
            _ => Intent::Unknown,
        }
    }

    fn pace(before: &MatchCoins, after: &MatchCoins) -> Duration {
        match (before.phase, after.phase) {
            (Phase::InAir(Seat::You), Phase::Ready(_)) => THROW,
            (Phase::InAir(Seat::Them) | Phase::Vegas, _) => Duration::from_secs(1),
            _ => Duration::ZERO,
        }
    }

    fn draw(&self, scene: &Scene<MatchCoins>, stage: &mut Stage) {
        let (next, time) = scene.coming.unwrap_or((scene.now, 1.0));
        let purse_rows = (stage.height / 5).max(1);
        let mut top = stage.rows(0, stage.height - purse_rows);
        match next.phase {
            Phase::InDebt(debt) => {
                let shown = if time < 1.0 { flicker(time, scene.salt, WORST_DEBT) } else { debt };
                top.put_centred(top.width / 2, top.height / 8, Role::Accent, "✦  V E G A S  ✦");
                font::figure(
                    &mut top.centred(top.width, top.height * 3 / 5),
                    Role::Bad,
                    &format!("-{shown}"),
                );
            }
            _ => Seat::BOTH.into_iter().for_each(|seat| draw_coin(scene, seat, &mut top)),
        }
        draw_purses(scene, purse_rows, stage);
    }
}

fn draw_coin(scene: &Scene<MatchCoins>, seat: Seat, stage: &mut Stage) {
    let (now, half) = (scene.now, stage.width / 2);
    let (next, time) = scene.coming.unwrap_or((now, 1.0));
    let settles = next.tosses > now.tosses;
    let flying = match seat {
        Seat::You => {
            next.phase == Phase::Ready(Seat::Them) && now.phase != next.phase
                || settles && now.phase != Phase::Ready(Seat::Them)
        }
        Seat::Them => settles,
    };
    let late = 0.06 * f32::from(u8::from(seat));
    let flight = flying.then(|| {
        (
            next.coins[seat].side,
            if settles { during(time, late, LANDED - 0.06 + late) } else { time },
        )
    });
    let mut side = stage.columns(half * i32::from(u8::from(seat)), half);
    let waiting = scene.choosing && now.phase == Phase::Ready(seat) && now.rival().asks(Seat::Them);
    side.put_centred(
        half / 2,
        0,
        Role::Strong,
        format!("{}{}", if waiting { "▶ " } else { "" }, now.rival().name(seat)),
    );
    let mut air = side.rows(1, side.height - 2);
    air.clickable(Action::Throw);
    coin::toss(&mut air, METALS[seat], now.coins[seat].side, flight);
    let thrown =
        if next.phase == Phase::Ready(Seat::Them) { seat == Seat::You } else { next.tosses > 0 };
    if thrown && flight.is_none_or(|(_, time)| time >= 1.0) {
        side.put_centred(
            half / 2,
            side.height - 1,
            Role::Text,
            capital(&next.coins[seat].side.to_string()),
        );
    }
}

/// Each purse is a roll of coins seen edge on, growing in from its own side.
fn draw_purses(scene: &Scene<MatchCoins>, rows: i32, stage: &mut Stage) {
    let (now, look) = (scene.now, stage.look);
    let (next, time) = scene.coming.unwrap_or((now, 1.0));
    let margin = 5 + stage.width / 50;
    let (room, all) = (stage.width - 2 * margin - 2, i32::from(now.all_coins()));
    let length =
        |amount: u16| ((i32::from(amount) * room + all / 2) / all).max(amount.min(1).into());
    let mut lengths = now.amounts().map(length);
    if let Phase::InDebt(_) = next.phase {
        lengths[Seat::You] = between(lengths[Seat::You], 0, time);
    }
    let (middle, tall) = (stage.height - (rows + 1) / 2, (rows / 2 * 4).clamp(2, 10));
    let lefts = [margin, stage.width - margin - lengths[Seat::Them]];
    for seat in Seat::BOTH {
        let top = 2 * middle + 1 - tall / 2;
        if look.ascii || rows == 1 {
            stage.put(
                lefts[seat],
                middle,
                [Role::Accent, Role::Strong][seat],
                "┃".repeat(lengths[seat].max(0) as usize),
            );
            continue;
        }
        stage.paint(lefts[seat], top, lengths[seat], tall, |x, y| {
            let light = (1.3 - 0.55 * y as f32 / tall as f32) * if x % 2 == 1 { 0.72 } else { 1.0 };
            (x % 2 == 0 || look.depth != Depth::Colourless).then(|| look.lit(METALS[seat], light))
        });
    }
    stage.put_right(margin - 1, middle, Role::Accent, now.purse().unwrap_or_default());
    stage.put(stage.width - margin + 1, middle, Role::Strong, now.coins[Seat::Them].amount);
    if next.tosses > now.tosses && time > LANDED {
        let (taker, time) = (next.taker(), during(time, LANDED, 1.0));
        let [from, to] = [taker.other(), taker].map(|seat| lefts[seat] + lengths[seat] / 2);
        let y = 2 * middle - (arc(time) * 1.5 * tall as f32) as i32;
        let metal = METALS[if time < 0.5 { taker.other() } else { taker }];
        Disc::new(metal, (tall + 3).max(4), "").draw(stage, between(from, to, ease(time)), y, 0.0);
    }
}
