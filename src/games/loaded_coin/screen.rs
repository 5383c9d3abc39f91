use std::time::Duration;

use super::rules::{Bet, CAP, LoadedCoin, START};
use crate::engine::turn::Side;
use crate::ui::emblem::Token;
use crate::ui::key::{Action, Control, Own};
use crate::ui::look::Role;
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, Scene, THROW, Table};
use crate::ui::theme::Material;
use crate::ui::{chart, coin};

const KELLY: Own = Own("kelly", 'k');
const ALL_IN: Own = Own("all-in", 'a');
const BIG_STEP: i16 = 5;

pub struct LoadedCoinTable {
    /// It carries over from flip to flip.
    stake: u16,
    /// Whether a digit goes on the end of the stake, instead of replacing it.
    typing: bool,
}

impl Default for LoadedCoinTable {
    fn default() -> Self {
        Self { stake: START / 5, typing: false }
    }
}

impl Table for LoadedCoinTable {
    type Game = LoadedCoin;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Gold, "H"),
        Token::Coin(Material::Gold, "H"),
        Token::Coin(Material::Copper, "T"),
    ];
    const KEYS: &'static [Own] = &[KELLY, ALL_IN];

    fn controls(&self, _: &LoadedCoin) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, "flip"),
            Control::across("stake"),
            Control::new(Action::Own(KELLY), "Kelly"),
            Control::new(Action::Own(ALL_IN), "all in"),
            Control::digits(0, 9, "type"),
        ]
    }

    fn act(&mut self, game: &LoadedCoin, action: Action) -> Intent<Bet> {
        let (stake, typing) = (self.stake.min(game.purse), std::mem::take(&mut self.typing));
        self.stake = match action {
            Action::Throw | Action::Confirm => return Intent::Play(Bet(stake)),
            Action::Left | Action::Right => stake.saturating_add_signed(action.direction()),
            Action::Up | Action::Down => {
                stake.saturating_add_signed(-BIG_STEP * action.direction())
            }
            Action::Own(KELLY) => game.kelly().0,
            Action::Own(_) => game.purse,
            Action::Pick(stake) => stake as u16,
            Action::Erase => stake / 10,
            Action::Digit(digit) => match u16::from(digit) + if typing { 10 * stake } else { 0 } {
                typed if typed > game.purse => {
                    return Intent::Refuse(format!("{typed} is more than you have"));
                }
                typed => typed,
            },
            _ => return Intent::Unknown,
        }
        .min(game.purse);
        self.typing = matches!(action, Action::Digit(_) | Action::Erase);
        Intent::Handled
    }

    fn pace(before: &LoadedCoin, _: &LoadedCoin) -> Duration {
        before.bet.map_or(Duration::ZERO, |_| THROW)
    }

    fn draw(&self, scene: &Scene<LoadedCoin>, stage: &mut Stage) {
        let mut stage = stage.padded(1 + stage.width / 40);
        let (now, roomy) = (scene.now, stage.height > 10);
        let (upper, side) = (stage.height - if roomy { 4 } else { 2 }, stage.width * 3 / 8);
        let flight = scene.coming.and_then(|(next, time)| Some((next.side?, time)));
        stage.put_centred(side / 2, 0, Role::Dim, format!("{}% heads", now.bias));
        let mut air = stage.part(0, 1, side, upper - 1);
        air.clickable(Action::Throw);
        coin::toss(&mut air, Material::Gold, now.side.unwrap_or(Side::Heads), flight);
        draw_chart(scene, &mut stage.part(side + 1, 0, stage.width - side - 1, upper));

        let stake = match scene.coming {
            _ if scene.choosing => Some(self.stake.min(now.purse)),
            // Winnings past the cap are lost, so there the change does not tell the stake.
            Some((next, _)) if next.purse < CAP => Some(next.purse.abs_diff(now.purse)),
            _ => None,
        };
        draw_stake(now, stake, &mut stage.rows(upper + i32::from(roomy), 3));
    }
}

/// The purse after each flip so far, green above the start and red below.
fn draw_chart(scene: &Scene<LoadedCoin>, stage: &mut Stage) {
    let now = scene.now;
    let purses: Vec<u16> =
        scene.past.iter().filter(|game| game.bet.is_none()).map(|game| game.purse).collect();
    let highest = purses.iter().copied().max().unwrap_or(START);
    let top = [2 * START, 4 * START].into_iter().find(|&top| highest <= top).unwrap_or(CAP);
    stage.put(4, 0, Role::Dim, format!("Flip {} of {}", now.flipped(), now.flips));
    stage.put_right(stage.width, 0, Role::Accent, now.purse);
    let rows = stage.height - 1;
    let start_row = 1 + ((1.0 - f64::from(START) / f64::from(top)) * f64::from(rows)) as i32;
    for (y, label) in [(1, top), (rows, 0), (start_row, START)] {
        stage.put_right(3, y, Role::Dim, format!("{label:3}"));
    }
    let mut plot = stage.part(4, 1, stage.width - 4, rows);
    let floor = plot.look.shadow();
    plot.paint(0, 0, plot.width, 2 * rows, |_, _| floor);
    plot.put(0, start_row - 1, Role::Line, "╌".repeat(plot.width as usize));
    // With more flips than columns, the chart scrolls.
    let places = (usize::from(now.flips) + 1).min(plot.width as usize);
    let column = |&purse: &u16| {
        (
            f64::from(purse) / f64::from(top),
            [Role::Bad, Role::Dim, Role::Good][(purse.cmp(&START) as isize + 1) as usize],
        )
    };
    let columns: Vec<_> =
        purses[purses.len().saturating_sub(places)..].iter().map(column).collect();
    chart::columns(&mut plot, &columns, places);
}

/// A slider over the purse, with the Kelly stake marked under it.
fn draw_stake(game: &LoadedCoin, stake: Option<u16>, stage: &mut Stage) {
    let (purse, last) = (i32::from(game.purse.max(1)), (stage.width - 1).max(1));
    let column = |stake: u16| (i32::from(stake) * last + purse / 2) / purse;
    stage.rule(1);
    let Some(stake) = stake else { return };
    let taken = stage.put(0, 0, Role::Accent, format!("Stake {stake}"));
    stage.put(taken, 0, Role::Dim, format!(" of {} on heads", game.purse));
    stage.put(0, 1, Role::Accent, format!("{}●", "━".repeat(column(stake) as usize)));
    let kelly = format!("Kelly {}", game.kelly().0);
    if stage.height > 2 {
        let x = column(game.kelly().0);
        stage.put(x, 2, Role::Dim, format!("▲ {kelly}"));
    } else {
        stage.put_right(stage.width, 0, Role::Dim, kelly);
    }
    for x in 0..stage.width {
        stage.part(x, 1, 1, 1).clickable(Action::Pick(((x * purse + last / 2) / last) as usize));
    }
}
