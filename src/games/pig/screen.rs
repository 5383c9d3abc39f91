use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

use super::rules::{BUST, Move, Pig};
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::action::{Action, Control, GameKey};
use crate::ui::draw::{Draw, put};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::row_of;
use crate::ui::motion::{QUICK_THROW, SHIFT, ease};
use crate::ui::pieces::{DieSize, Movement, Token};
use crate::ui::race_lanes::RaceLanes;
use crate::ui::surface::Surface;
use crate::ui::view::{Block, FeltLayout, Ground, Number, Pieces, Slot, notable, quiet};

const HOLD: GameKey = GameKey("hold", 'h');

#[derive(Clone, Default)]
pub struct PigScreen;

impl GameScreen for PigScreen {
    type Game = Pig;
    type Felt = PigFelt;

    const TO_TOUCH: &'static str = "Touch Roll to go on, or Hold to stop.";
    const EMBLEM: &'static [Token] = &[
        Token::Die(Material::Yours, 6),
        Token::Die(Material::Yours, 5),
        Token::Die(Material::Theirs, BUST),
    ];
    const KEYS: &'static [GameKey] = &[HOLD];

    fn controls(&self, game: &Pig) -> Vec<Control> {
        let (banked, at_risk) = (game.race.banked[game.race.mover], game.race.at_risk);
        let (rolling, holding) = match at_risk {
            0 => ("a 1 ends your turn".into(), "Nothing to hold yet".into()),
            _ => (format!("a 1 loses {at_risk}"), format!("and have {}", banked + at_risk)),
        };
        let hold = Control::new(Action::Game(HOLD), "hold").or_enter_if(true).saying(holding);
        vec![Control::new(Action::Throw, "roll").saying(rolling), hold.when(at_risk > 0)]
    }

    fn update(&mut self, _: &Pig, action: Action) -> Intent<Move> {
        match action {
            Action::Throw => Intent::Play(Move::Roll),
            Action::Game(HOLD) | Action::Confirm => Intent::Play(Move::Hold),
            _ => Intent::Unknown,
        }
    }

    fn is_a_bust(before: &Pig, after: &Pig) -> bool {
        before.rolling && after.die.is_some_and(|(_, face)| face == BUST)
    }

    fn duration(before: &Pig, after: &Pig) -> Duration {
        match (before.rolling, after.rolling) {
            (true, _) => QUICK_THROW,
            (false, true) => Duration::ZERO,
            (false, false) => SHIFT,
        }
    }

    fn view(&self, scene: &Scene<Pig>) -> PigFelt {
        let Scene { now, next, time, .. } = *scene;
        // A roll only banks points when it wins.
        let is_holding = next.race.banked != now.race.banked && next.race.winner().is_none();
        // A set position does not say what was rolled last, so it shows a roll that could have been.
        let could_have_been = match now.race.at_risk {
            total @ ..=6 => total as u8,
            total => 2 + (total % 4) as u8,
        };
        let (thrower, face) = next.die.unwrap_or((now.race.mover, could_have_been));
        // Whoever throws, it comes from the left, since there is text to its right.
        let roll = Movement::roll(Seat::You, if is_holding { 1.0 } else { time }, scene.salt);
        let die = Slot::new(Token::Die(Material::of_dice(thrower), face), roll);
        let total = if now.race.at_risk > 0 { notable(now.race.at_risk) } else { quiet(0) };
        PigFelt {
            lanes: RaceLanes::new(now.race, if is_holding { ease(time) } else { 0.0 }),
            die: Pieces::of([die]).doing(Action::Throw),
            at_risk: Number::new(quiet("At risk"), total),
            rolls: rolls_of_this_turn(scene),
        }
    }
}

fn rolls_of_this_turn(scene: &Scene<Pig>) -> Pieces {
    let steps = scene.past().rev().zip(scene.past().rev().skip(1));
    let this_turn = steps.take_while(|(_, before)| before.race.turns == scene.now.race.turns);
    let landed = this_turn.filter(|(_, before)| before.rolling).filter_map(|(after, _)| after.die);
    let die = |(seat, face)| Slot::still(Token::Die(Material::of_dice(seat), face));
    Pieces::of(Vec::from_iter(landed.map(die)).into_iter().rev()).on(Ground::Tray)
}

pub struct PigFelt {
    lanes: RaceLanes,
    die: Pieces,
    at_risk: Number,
    rolls: Pieces,
}

impl FeltLayout for PigFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        vec![
            self.lanes.blocks(),
            vec![self.die.clone().into(), self.at_risk.clone().into()],
            vec![self.rolls.clone().into()],
        ]
    }

    fn draw(&self, surface: &mut Surface, table: Rect) {
        let area = table.inner(Margin::new(1 + table.width / 50, 0));
        let rows = [Constraint::Length(RaceLanes::height(area)), Constraint::Fill(1)];
        let [lanes, turn] =
            area.layout(&Layout::vertical(rows).spacing(u16::from(area.height > 12)));
        let [arena, side] = turn.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        self.lanes.draw(surface, lanes);

        let size = DieSize::fitting(1, arena.inner(Margin::new(2, arena.height / 24)));
        let from_the_edge = arena.union(Rect { x: table.x, ..arena });
        put(&self.die.slots, size.columns, &[arena], surface, from_the_edge);
        surface.on_click(from_the_edge, self.die.action);

        let rows = Layout::vertical([
            Constraint::Max(if side.width < 24 { 8 } else { 9 }),
            Constraint::Length(if side.height > 9 { 3 } else { 1 }),
        ]);
        let [total, rolls] =
            side.layout(&rows.spacing(u16::from(side.height > 7)).flex(Flex::Center));
        self.at_risk.draw(surface, total);
        surface.focus(total);
        surface.on_click(side, Action::Game(HOLD));

        let all = &self.rolls.slots;
        let latest = &all[all.len().saturating_sub((rolls.width / 4).into())..];
        let across = DieSize::fitting(latest.len(), rolls).columns;
        put(latest, across, &row_of(rolls, latest.len(), across, 1), surface, rolls);
    }
}
