use std::time::Duration;

use super::rules::{BUST, Move, Pig};
use crate::engine::game::Game;
use crate::engine::turn::Seat;
use crate::ui::die::{self, Die, Size};
use crate::ui::emblem::Token;
use crate::ui::font;
use crate::ui::key::{Action, Control, Own};
use crate::ui::look::Role;
use crate::ui::motion::{between, ease};
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, SHIFT, Scene, Table};
use crate::ui::theme::Material;

const HOLD: Own = Own("hold", 'h');
/// As quick as a throw may be, since a turn has many.
const ROLL: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct PigTable;

impl Table for PigTable {
    type Game = Pig;

    const EMBLEM: &'static [Token] = &[
        Token::Die(Material::Yours, 6),
        Token::Die(Material::Yours, 5),
        Token::Die(Material::Theirs, BUST),
    ];
    const KEYS: &'static [Own] = &[HOLD];

    fn controls(&self, game: &Pig) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, "roll"),
            Control::new(Action::Own(HOLD), "hold").when(game.at_risk > 0),
        ]
    }

    fn act(&mut self, _: &Pig, action: Action) -> Intent<Move> {
        match action {
            Action::Throw => Intent::Play(Move::Roll),
            Action::Own(HOLD) | Action::Confirm => Intent::Play(Move::Hold),
            _ => Intent::Unknown,
        }
    }

    fn pace(before: &Pig, after: &Pig) -> Duration {
        match (before.rolling, after.rolling) {
            (true, _) => ROLL,
            (_, true) => Duration::ZERO,
            _ => SHIFT,
        }
    }

    fn draw(&self, scene: &Scene<Pig>, stage: &mut Stage) {
        let mut stage = stage.padded(1 + stage.width / 40);
        let (lane, top) = ((stage.height / 5).clamp(2, 7), i32::from(stage.height > 12));
        for seat in Seat::BOTH {
            draw_lane(
                scene,
                seat,
                &mut stage.rows(top + lane * seat as i32, lane - i32::from(lane > 2)),
            );
        }
        let below = top + 2 * lane;
        draw_turn(scene, &mut stage.rows(below, stage.height - below));
    }
}

/// A roll only banks points when it wins.
fn is_hold(now: &Pig, next: &Pig) -> bool {
    next.banked != now.banked && next.winner().is_none()
}

/// One player's race: what is banked, then what is at risk, then the way still to go.
fn draw_lane(scene: &Scene<Pig>, seat: Seat, stage: &mut Stage) {
    let (now, look, width) = (scene.now, stage.look, stage.width);
    let moving = now.mover == seat && now.winner().is_none();
    let (banked, at_risk) = (now.banked[seat], if moving { now.at_risk } else { 0 });
    let name = now.rival().name(seat);
    stage.put(
        0,
        0,
        if moving { Role::Accent } else { Role::Text },
        if moving { format!("▶ {name}") } else { format!("  {name}") },
    );
    let goal = stage.put_right(width, 0, Role::Dim, format!(" of {}", now.goal));
    let risk = if at_risk > 0 {
        stage.put_right(width - goal, 0, Role::Accent, format!(" + {at_risk}"))
    } else {
        0
    };
    stage.put_right(width - goal - risk, 0, Role::Strong, banked);

    let column = |points: u16| {
        (i32::from(points.min(now.goal)) * width + i32::from(now.goal) - 1) / i32::from(now.goal)
    };
    let (mut safe, reach) = (column(banked), column(banked + at_risk));
    if let Some((_, time)) = scene.coming.filter(|(next, _)| moving && is_hold(now, next)) {
        safe = between(safe, reach, ease(time));
    }
    let (rows, track) = (stage.height - 1, look.shadow());
    for y in 1..=rows {
        stage.put(0, y, Role::Line, if track.is_some() { " " } else { "·" }.repeat(width as usize));
    }
    stage.paint(0, 2, width, 2 * rows, |x, y| {
        if x < safe {
            Some(
                look.lit(
                    die::material(seat),
                    if y == 2 * rows - 1 && !look.ascii { 0.8 } else { 1.0 },
                ),
            )
        } else {
            track
        }
    });
    for y in 1..=rows {
        stage.put(safe, y, Role::Accent, "░".repeat((reach - safe).max(0) as usize));
    }
}

/// The die, the turn total, and the rolls that made it.
fn draw_turn(scene: &Scene<Pig>, stage: &mut Stage) {
    let (now, half) = (scene.now, stage.width / 2);
    let (game, time) = scene.coming.filter(|(next, _)| !is_hold(now, next)).unwrap_or((now, 1.0));
    let (seat, face) = game.die.unwrap_or((now.mover, 0));
    let size = Size::within(half - 4, if stage.height < 6 { 3 } else { stage.height * 7 / 10 });
    let top = (stage.height - size.rows + 1) / 2;
    stage.columns(0, half).clickable(Action::Throw);
    Die { material: die::material(seat), size, face }.tumble(
        stage,
        (half - size.width) / 2,
        top,
        time,
        2 * top,
        scene.salt,
    );

    let mut side = stage.columns(half, half);
    side.clickable(Action::Own(HOLD));
    let rows = if side.height < 8 { 1 } else { (side.height / 2).max(5) };
    let y = (side.height - rows - 3).max(0) * 2 / 3;
    side.put_centred(half / 2, y, Role::Dim, "At risk");
    font::figure(
        &mut side.rows(y + 1, rows),
        if now.at_risk > 0 { Role::Accent } else { Role::Dim },
        &now.at_risk.to_string(),
    );
    let this_turn = scene
        .past
        .windows(2)
        .rev()
        .take_while(|pair| pair[1].turns == now.turns && pair[0].turns == now.turns);
    let landed = this_turn.filter(|pair| pair[0].rolling).filter_map(|pair| pair[1].die);
    let chip =
        Size::within(if side.height > 20 { 7 } else { 3 }, if side.height > 20 { 4 } else { 1 });
    let rolls: Vec<(Seat, u8)> = landed.take((half / (chip.width + 1)) as usize).collect();
    let left = (half + 1 - (chip.width + 1) * rolls.len() as i32) / 2;
    for (index, &(seat, face)) in (0..).zip(rolls.iter().rev()) {
        Die { material: die::material(seat), size: chip, face }.draw(
            &mut side,
            left + (chip.width + 1) * index,
            y + rows + 1 + i32::from(rows > 1),
        );
    }
}
