use std::array::from_fn;
use std::time::Duration;

use super::card::{Category, DICE, Hand};
use super::rules::{FiveDice, Move, Phase};
use super::sheet;
use crate::engine::game::Game;
use crate::ui::die::{self, Die, Size, in_turn};
use crate::ui::emblem::Token;
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::motion::{between, during, ease};
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, SHIFT, Scene, Table};
use crate::ui::theme::Material;

const SLOTS: usize = DICE as usize;
const ROLL: Duration = Duration::from_millis(850);
/// Kept dice have slid to the left by now, and the others are thrown.
const SLID: f32 = 0.22;

type Lifted = [bool; SLOTS];

#[derive(Default)]
pub struct FiveDiceTable {
    /// None until the player touches a die. Until then, those kept last time stay up.
    lifted: Option<Lifted>,
    /// Which dice were up at the last roll, to slide those and not their twins.
    last_lifted: Lifted,
    /// None until the player moves it. Until then, it is on the box that pays most.
    cursor: Option<Category>,
}

fn lifted_hand(game: &FiveDice, lifted: Lifted) -> Hand {
    game.dice.iter().zip(lifted).filter_map(|(&face, up)| up.then_some(face)).collect()
}

fn allowed(game: &FiveDice) -> Vec<Category> {
    Category::ALL.into_iter().filter(|&category| game.offer(category).is_some()).collect()
}

impl FiveDiceTable {
    fn lifted(&self, game: &FiveDice) -> Lifted {
        self.lifted.unwrap_or(from_fn(|slot| slot < game.kept.into() && game.rerolls > 0))
    }

    fn cursor(&self, game: &FiveDice) -> Option<Category> {
        self.cursor.or_else(|| {
            allowed(game).into_iter().rev().max_by_key(|&category| game.offer(category))
        })
    }

    fn toggle(&mut self, game: &FiveDice, slot: usize) -> Intent<Move> {
        let mut lifted = self.lifted(game);
        match lifted.get_mut(slot) {
            _ if game.rerolls == 0 => {
                return Intent::Refuse("there are no rolls left, so choose a box".into());
            }
            None => return Intent::Refuse(format!("the dice are on keys 1 to {DICE}")),
            Some(up) => *up = !*up,
        }
        self.lifted = Some(lifted);
        Intent::Handled
    }

    /// Plays a move, and forgets the cursors unless it will be refused.
    fn commit(&mut self, game: &FiveDice, choice: Move) -> Intent<Move> {
        if game.check(choice).is_ok() {
            *self = Self { last_lifted: self.lifted(game), ..Self::default() };
        }
        Intent::Play(choice)
    }

    /// The slot that each of `next`'s kept dice comes from.
    fn sources(&self, now: &FiveDice, next: &FiveDice) -> Vec<usize> {
        let kept = &next.dice[..next.kept.into()];
        let ours = lifted_hand(now, self.last_lifted) == kept.iter().copied().collect();
        let mut free: Lifted = if ours { self.last_lifted } else { [true; SLOTS] };
        let mut take = |&face: &u8| {
            (0..now.dice.len())
                .find(|&slot| free[slot] && now.dice[slot] == face)
                .inspect(|&slot| free[slot] = false)
        };
        kept.iter().filter_map(&mut take).collect()
    }

    fn draw_dice(&self, scene: &Scene<FiveDice>, stage: &mut Stage) {
        let now = scene.now;
        let lift = if stage.height > 2 { (stage.height / 7).max(1) } else { 0 };
        let size = Size::within(
            (stage.width - 1) / i32::from(DICE) - 1 - stage.width / 60,
            stage.height - lift - 1,
        );
        let pitch = (stage.width / i32::from(DICE)).min(size.width * 5 / 4 + 4);
        let left = (stage.width - pitch * (i32::from(DICE) - 1) - size.width) / 2;
        let stage = &mut stage.centred(stage.width, lift + size.rows + 2);
        let (x, label_row) = (|slot: usize| left + pitch * slot as i32, lift + size.rows);
        // Between rounds, the dice on the table are still the last scorer's.
        let rolling = scene.coming.filter(|(next, _)| next.phase == Phase::Choosing);
        let owner = if now.phase == Phase::Ready && rolling.is_none() {
            scene.past.iter().rev().nth(1).unwrap_or(now)
        } else {
            now
        }
        .mover;
        let die = |game: &FiveDice, slot: usize| Die {
            material: die::material(owner),
            size,
            face: game.dice.get(slot).copied().unwrap_or(0),
        };
        if let Some((next, time)) = rolling {
            let sources = self.sources(now, next);
            let (kept, start) = (sources.len(), if sources.is_empty() { 0.0 } else { SLID });
            for slot in (kept..SLOTS).filter(|_| time > start) {
                let time = in_turn(during(time, start, 1.0), slot - kept, SLOTS - kept);
                die(next, slot).tumble(
                    stage,
                    x(slot),
                    lift,
                    time,
                    2 * lift,
                    SLOTS * scene.salt + slot,
                );
            }
            for (slot, source) in sources.into_iter().enumerate() {
                die(next, slot).draw(
                    stage,
                    between(x(source), x(slot), ease(during(time, 0.0, SLID))),
                    0,
                );
            }
            return;
        }
        let lifted =
            if now.phase == Phase::Choosing { self.lifted(now) } else { Lifted::default() };
        for (slot, up) in lifted.into_iter().enumerate() {
            die(now, slot).draw(stage, x(slot), if up { 0 } else { lift });
            let mut column = stage.columns(x(slot) - (pitch - size.width) / 2, pitch);
            column.clickable(if now.phase == Phase::Choosing {
                Action::Pick(slot)
            } else {
                Action::Throw
            });
            let middle = (pitch - size.width) / 2 + size.width / 2;
            if up {
                column.put_centred(
                    middle,
                    label_row,
                    Role::Accent,
                    if scene.choosing { format!("{} kept", slot + 1) } else { "kept".into() },
                );
            } else if scene.choosing && now.phase == Phase::Choosing && now.rerolls > 0 {
                column.put_centred(middle, label_row, Role::Dim, slot + 1);
            }
        }
    }
}

impl Table for FiveDiceTable {
    type Game = FiveDice;

    const EMBLEM: &'static [Token] = &[
        Token::Die(Material::Yours, 6),
        Token::Die(Material::Yours, 6),
        Token::Die(Material::Yours, 6),
        Token::Die(Material::Yours, 3),
        Token::Die(Material::Yours, 3),
    ];

    fn controls(&self, game: &FiveDice) -> Vec<Control> {
        let choosing = game.phase == Phase::Choosing;
        vec![
            Control::digits(1, DICE, "keep").when(choosing && game.rerolls > 0),
            Control::new(Action::Throw, "roll").when(!choosing || game.rerolls > 0),
            Control::up_down("box").when(choosing),
            Control::new(Action::Confirm, "score").when(choosing),
        ]
    }

    fn act(&mut self, game: &FiveDice, action: Action) -> Intent<Move> {
        let (Some(cursor), boxes) =
            (self.cursor(game).filter(|_| game.phase == Phase::Choosing), allowed(game))
        else {
            return if action == Action::Throw {
                Intent::Play(Move::Roll)
            } else {
                Intent::Unknown
            };
        };
        self.cursor = match action {
            Action::Throw => {
                return self.commit(game, Move::Keep(lifted_hand(game, self.lifted(game))));
            }
            Action::Confirm => return self.commit(game, Move::Score(cursor)),
            Action::Digit(digit) => return self.toggle(game, usize::from(digit).wrapping_sub(1)),
            Action::Pick(slot @ ..SLOTS) => return self.toggle(game, slot),
            // One click moves to a box, and a second scores it.
            Action::Pick(place) => match Category::ALL.get(place - SLOTS) {
                Some(&category) if category == cursor || !boxes.contains(&category) => {
                    return self.commit(game, Move::Score(category));
                }
                category => category.copied(),
            },
            Action::Up | Action::Down => boxes
                .iter()
                .position(|&open| open == cursor)
                .map(|at| boxes[action.step(at, boxes.len())]),
            Action::Left | Action::Right => {
                let across = boxes.iter().filter(|open| open.is_upper() != cursor.is_upper());
                across
                    .min_by_key(|&&open| sheet::row(open).abs_diff(sheet::row(cursor)))
                    .copied()
                    .or(Some(cursor))
            }
            _ => return Intent::Unknown,
        };
        Intent::Handled
    }

    fn pace(_: &FiveDice, after: &FiveDice) -> Duration {
        match after.phase {
            Phase::Rolling => Duration::ZERO,
            Phase::Choosing => ROLL,
            Phase::Ready => SHIFT,
        }
    }

    fn draw(&self, scene: &Scene<FiveDice>, stage: &mut Stage) {
        let rows = sheet::rows(stage.height);
        self.draw_dice(scene, &mut stage.rows(0, stage.height - rows));
        let cursor = self.cursor(scene.now).filter(|_| scene.choosing);
        sheet::draw(
            scene,
            cursor,
            |category| Action::Pick(SLOTS + category.index()),
            &mut stage.rows(stage.height - rows, rows),
        );
    }
}
