use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::Line;

use super::rules::{BUST, Move, Pig};
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::action::{Action, Control, GameKey};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::row_of;
use crate::ui::motion::{QUICK_THROW, SHIFT, ease};
use crate::ui::pieces::throw::Roll;
use crate::ui::pieces::{DieSize, Piece, Token};
use crate::ui::race_lanes::RaceLanes;
use crate::ui::surface::Surface;
use crate::ui::widgets::BigText;

const HOLD: GameKey = GameKey("hold", 'h');

#[derive(Clone, Default)]
pub struct PigScreen;

impl GameScreen for PigScreen {
    type Game = Pig;

    const EMBLEM: &'static [Token] = &[
        Token::Die(Material::Yours, 6),
        Token::Die(Material::Yours, 5),
        Token::Die(Material::Theirs, BUST),
    ];
    const KEYS: &'static [GameKey] = &[HOLD];

    fn controls(&self, game: &Pig) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, "roll"),
            Control::new(Action::Game(HOLD), "hold").or_enter_if(true).when(game.race.at_risk > 0),
        ]
    }

    fn update(&mut self, _: &Pig, action: Action) -> Intent<Move> {
        match action {
            Action::Throw => Intent::Play(Move::Roll),
            Action::Game(HOLD) | Action::Confirm => Intent::Play(Move::Hold),
            _ => Intent::Unknown,
        }
    }

    fn duration(before: &Pig, after: &Pig) -> Duration {
        match (before.rolling, after.rolling) {
            (true, _) => QUICK_THROW,
            (false, true) => Duration::ZERO,
            (false, false) => SHIFT,
        }
    }

    fn view(&self, scene: &Scene<Pig>, surface: &mut Surface, area: Rect) {
        let Scene { now, next, time, .. } = *scene;
        let edge = area.x;
        let area = area.inner(Margin::new(1 + area.width / 50, 0));
        let rows =
            Layout::vertical([Constraint::Length(RaceLanes::height(area)), Constraint::Fill(1)]);
        let [lanes, turn] = area.layout(&rows.spacing(u16::from(area.height > 12)));
        let [arena, side] = turn.layout(&Layout::horizontal([Constraint::Fill(1); 2]));

        // A roll only banks points when it wins.
        let is_holding = next.race.banked != now.race.banked && next.race.winner().is_none();
        let banking = if is_holding { ease(time) } else { 0.0 };
        RaceLanes { race: now.race, banking }.view(surface, lanes);

        // A set position does not say what was rolled last, so it shows a roll that could have been.
        let could_have_been = match now.race.at_risk {
            total @ ..=6 => total as u8,
            total => 2 + (total % 4) as u8,
        };
        let (thrower, face) = next.die.unwrap_or((now.race.mover, could_have_been));
        let size = DieSize::fitting(1, arena.inner(Margin::new(2, arena.height / 24)));
        let die = Piece::die(face, Material::of_dice(thrower), size, arena);
        // Whoever throws, it comes over the table's left edge, since there is text to its right.
        let arena = arena.union(Rect { x: edge, ..arena });
        let time = if is_holding { 1.0 } else { time };
        let roll = Roll { arena, thrower: Seat::You, time, salt: scene.salt };
        surface.pieces(&roll.dice(&[die], &[]), arena);
        surface.on_click(arena, Action::Throw);

        view_turn(scene, surface, side);
        surface.on_click(side, Action::Game(HOLD));
    }
}

/// The turn total, and the rolls that made it.
fn view_turn(scene: &Scene<Pig>, surface: &mut Surface, area: Rect) {
    let now = scene.now;
    let palette = surface.palette;
    let rolls_height = if area.height > 9 { 3 } else { 1 };
    let rows = Layout::vertical([
        Constraint::Length(1),
        Constraint::Max(if area.width < 24 { 7 } else { 8 }),
        Constraint::Length(u16::from(area.height > 7)),
        Constraint::Length(rolls_height),
    ]);
    let [label, figure, _, rolls] = area.layout(&rows.flex(Flex::Center));
    surface.render(Line::styled("At risk", palette.dim).centered(), label);
    let style = if now.race.at_risk > 0 { palette.accent } else { palette.dim };
    surface.render(BigText { text: &now.race.at_risk.to_string(), style, palette }, figure);
    surface.focus(label);

    let steps = scene.past().rev().zip(scene.past().rev().skip(1));
    let this_turn = steps.take_while(|(_, before)| before.race.turns == now.race.turns);
    let landed = this_turn.filter(|(_, before)| before.rolling).filter_map(|(after, _)| after.die);
    let mut faces: Vec<(Seat, u8)> = landed.take((rolls.width / 4).into()).collect();
    faces.reverse();
    let size = DieSize::fitting(faces.len(), rolls);
    let slots = row_of(rolls, faces.len(), size.columns, 1);
    let dice = faces
        .into_iter()
        .zip(slots)
        .map(|((seat, face), slot)| Piece::die(face, Material::of_dice(seat), size, slot));
    surface.pieces(&dice.collect::<Vec<_>>(), rolls);
}
