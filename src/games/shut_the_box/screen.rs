use std::f32::consts::PI;
use std::time::Duration;

use ratatui::layout::Alignment;
use ratatui::text::Span;

use super::rules::{Move, Phase, ShutTheBox, Tiles};
use crate::engine::game::Game;
use crate::engine::words::joined;
use crate::ui::die::{Die, Size, in_turn};
use crate::ui::emblem::Token;
use crate::ui::font::{self, Lettering};
use crate::ui::key::{Action, Control, Own};
use crate::ui::look::{Depth, Role};
use crate::ui::motion::ease;
use crate::ui::stage::Stage;
use crate::ui::table::{Intent, SHIFT, Scene, THROW, Table};
use crate::ui::theme::Material;

// With 0 for ten, these carry on along the keyboard's row of digits.
const ELEVEN: Own = Own("eleven", '-');
const TWELVE: Own = Own("twelve", '=');

#[derive(Default)]
pub struct ShutTheBoxTable {
    /// An index into the open tiles.
    cursor: usize,
    /// None until the player touches a tile.
    chosen: Option<Tiles>,
}

impl ShutTheBoxTable {
    /// Where only one way fits, it is chosen already.
    fn chosen(&self, game: &ShutTheBox) -> Tiles {
        match (self.chosen, &game.moves()[..]) {
            (Some(chosen), _) => chosen,
            (None, &[Move::Shut(only)]) => only,
            (None, _) => Tiles::default(),
        }
    }

    fn toggle(&mut self, game: &ShutTheBox, tile: u8) -> Intent<Move> {
        let Some(place) = game.open.iter().position(|open| open == tile) else {
            return Intent::Refuse(format!("there is no open tile {tile}"));
        };
        (self.cursor, self.chosen) = (place, Some(self.chosen.unwrap_or_default().toggled(tile)));
        Intent::Handled
    }
}

impl Table for ShutTheBoxTable {
    type Game = ShutTheBox;

    const EMBLEM: &'static [Token] =
        &[Token::Die(Material::Wood, 4), Token::Die(Material::Wood, 5)];
    const KEYS: &'static [Own] = &[ELEVEN, TWELVE];

    fn controls(&self, game: &ShutTheBox) -> Vec<Control> {
        let rolled = game.phase != Phase::Ready;
        let mut controls = vec![
            Control::new(Action::Throw, "roll").when(!rolled),
            Control::digits(1, 9, "tile").when(rolled),
            Control::new(Action::Confirm, "shut").when(rolled),
            Control::up_down("ways").when(rolled),
        ];
        for (tile, action, label) in [
            (10, Action::Digit(0), "ten"),
            (11, Action::Own(ELEVEN), "eleven"),
            (12, Action::Own(TWELVE), "twelve"),
        ] {
            if tile <= game.tiles {
                controls.push(Control::new(action, label).when(rolled));
            }
        }
        controls.extend([
            Control::across("move").when(rolled),
            Control::new(Action::Throw, "pick").when(rolled),
            Control::new(Action::Erase, "clear").when(rolled),
        ]);
        controls
    }

    fn act(&mut self, game: &ShutTheBox, action: Action) -> Intent<Move> {
        let Phase::Rolled(sum) = game.phase else {
            return if action == Action::Throw {
                Intent::Play(Move::Roll)
            } else {
                Intent::Unknown
            };
        };
        let chosen = self.chosen(game);
        match action {
            Action::Confirm | Action::Throw if chosen.sum() == sum => {
                *self = Self::default();
                return Intent::Play(Move::Shut(chosen));
            }
            Action::Confirm => {
                return Intent::Refuse(format!(
                    "choose tiles that make {sum}, not {}",
                    chosen.sum()
                ));
            }
            Action::Throw => {
                return self.toggle(game, game.open.iter().nth(self.cursor).unwrap_or_default());
            }
            Action::Digit(digit) => return self.toggle(game, if digit == 0 { 10 } else { digit }),
            Action::Own(ELEVEN) => return self.toggle(game, 11),
            Action::Own(TWELVE) => return self.toggle(game, 12),
            Action::Pick(tile) => return self.toggle(game, tile as u8),
            Action::Left | Action::Right => {
                self.cursor = action.step(self.cursor, game.open.iter().count())
            }
            Action::Up | Action::Down => {
                let ways = game.open.ways(sum);
                let next = ways
                    .iter()
                    .position(|&way| way == chosen)
                    .map_or(0, |at| action.step(at, ways.len()));
                self.chosen = ways.get(next).copied();
            }
            Action::Erase => self.chosen = Some(Tiles::default()),
            _ => return Intent::Unknown,
        }
        Intent::Handled
    }

    fn pace(before: &ShutTheBox, _: &ShutTheBox) -> Duration {
        match before.phase {
            Phase::Ready => Duration::ZERO,
            Phase::Rolling => THROW,
            Phase::Rolled(_) => SHIFT,
        }
    }

    fn draw(&self, scene: &Scene<ShutTheBox>, stage: &mut Stage) {
        let (now, look) = (scene.now, stage.look);
        let (next, time) = scene.coming.unwrap_or((now, 1.0));
        let choosing = scene.choosing && now.phase != Phase::Ready;
        let chosen = if choosing { self.chosen(now) } else { Tiles::default() };
        let pitch = (stage.width - 2) / i32::from(now.tiles);
        let (left, hinge) =
            ((stage.width - pitch * i32::from(now.tiles) + 1) / 2, (stage.height * 3 / 8).max(2));
        let flap = (hinge / 3).max(1);
        let rail = (!look.ascii && stage.height > 9).then(|| look.lit(Material::Wood, 0.45));
        stage.paint(
            left - 1,
            2 * hinge,
            pitch * i32::from(now.tiles) + 2 - i32::from(pitch != 5),
            1,
            |_, _| rail,
        );
        for tile in 1..=now.tiles {
            let fallen = if next.open.has(tile) {
                0.0
            } else if now.open.has(tile) {
                ease(time)
            } else {
                1.0
            };
            let x = left + pitch * i32::from(tile - 1);
            let mut slot = stage.part(x, 0, pitch, hinge + flap + 1);
            slot.clickable(Action::Pick(tile.into()));
            draw_tile(&mut slot, tile, hinge, flap, fallen, chosen.has(tile));
            if choosing && now.open.iter().nth(self.cursor) == Some(tile) {
                slot.put((pitch - 1) / 2, hinge + i32::from(rail.is_some()), Role::Accent, "▲");
            }
        }

        let mut floor = stage.rows(hinge + flap + i32::from(rail.is_some()), stage.height);
        let (game, time) = if next.open == now.open { (next, time) } else { (now, 1.0) };
        let count =
            if game.dice.is_empty() { game.dice_for(game.open).into() } else { game.dice.len() };
        let size =
            Size::within(floor.width / 4, if floor.height < 6 { 3 } else { floor.height * 3 / 4 });
        let (pitch, top) = (size.width + 2 + size.width / 8, (floor.height - size.rows) * 2 / 3);
        let middle = floor.width * 3 / 10;
        floor.columns(0, 2 * middle).clickable(Action::Throw);
        for index in 0..count {
            let die = Die {
                material: Material::Yours,
                size,
                face: game.dice.get(index).copied().unwrap_or(0),
            };
            let x = middle - (pitch * (count as i32 - 1) + size.width) / 2 + pitch * index as i32;
            die.tumble(
                &mut floor,
                x,
                top,
                in_turn(time, index, count),
                2 * top,
                2 * scene.salt + index,
            );
        }
        let large = if size.rows > 10 { size.rows / 2 } else { 0 };
        if let Phase::Rolled(sum) = now.phase {
            font::figure(
                &mut floor.part(2 * middle, top, floor.width - 2 * middle - 1, large),
                Role::Accent,
                &sum.to_string(),
            );
        }
        let mut notes = floor.part(
            2 * middle,
            top + size.rows / 2 - 1 + large / 3,
            floor.width - 2 * middle - 1,
            3,
        );
        notes.clickable(Action::Confirm);
        let x = notes.width / 2;
        notes.put_centred(x, 2, Role::Dim, format!("{} left open", now.open.sum()));
        if let Phase::Rolled(sum) = now.phase {
            notes.put_centred(x, 0, Role::Accent, format!("Make {sum}"));
            let (role, mark) =
                if chosen.sum() == sum { (Role::Good, " fits") } else { (Role::Text, "") };
            let working = match chosen.iter().count() {
                0 => String::new(),
                1 => format!("Tile {}{mark}", chosen.sum()),
                _ => format!("{} = {}{mark}", joined(chosen.iter(), "+"), chosen.sum()),
            };
            notes.put_centred(x, 1, role, working);
        }
    }
}

/// A tile that stands on the row `hinge`, and swings toward the player as it falls.
fn draw_tile(stage: &mut Stage, tile: u8, hinge: i32, flap: i32, fallen: f32, chosen: bool) {
    let (look, number) = (stage.look, tile.to_string());
    // Five pixels just hold a large digit, so at that pitch the tiles touch, if shading can part them.
    let width = if stage.width == 5 && look.depth != Depth::Colourless {
        5
    } else {
        stage.width - 1 - stage.width / 12
    };
    let (material, upright) =
        (if chosen { Material::Gold } else { Material::Wood }, (fallen * PI).cos());
    let full = 2 * hinge - if chosen { 0 } else { 2 };
    if look.ascii {
        let (inside, top) = (
            (stage.width - 3).max(1) as usize,
            hinge - (full as f32 * upright / 2.0).round() as i32,
        );
        for y in top.min(hinge)..=hinge {
            let line = if y == top && hinge > 2 || y == hinge {
                format!("+{}+", "-".repeat(inside))
            } else {
                format!("|{:inside$}|", "")
            };
            stage.put(
                0,
                y,
                if chosen {
                    Role::Accent
                } else if fallen < 1.0 {
                    Role::Text
                } else {
                    Role::Line
                },
                line,
            );
        }
        if top < hinge {
            stage.put_centred(
                inside as i32 / 2 + 1,
                (top + hinge) / 2,
                if chosen { Role::Accent } else { Role::Strong },
                number,
            );
        }
        return;
    }
    if upright < 0.0 {
        let height = (-upright * (2 * flap) as f32).round() as i32;
        return stage.paint(0, 2 * hinge + 1, width, height, |x, y| {
            (y < height - 1 || width <= 3 || x % (width - 1).max(1) != 0)
                .then(|| look.lit(material, if x == width - 1 { 0.4 } else { 0.55 }))
        });
    }
    let height = (full as f32 * upright).round() as i32;
    let scale = ((width - 2) / Lettering::new(&number, 1).width)
        .min((2 * hinge - 4) / 7)
        .min((width - 2) / 3);
    let letters = (scale > 0).then(|| Lettering::new(&number, scale));
    stage.paint(0, 2 * hinge - height, width, height, |x, y| {
        let standing = y * full / height;
        match &letters {
            _ if y == 0 && hinge > 2 && width > 3 && (x == 0 || x == width - 1) => None,
            Some(l)
                if l.covers(
                    x - (width - l.width) / 2,
                    standing - (2 * hinge - 2 - l.height) / 2,
                ) =>
            {
                Some(look.mark(material))
            }
            _ => Some(look.lit(
                material,
                (0.6 + 0.4 * upright)
                    * if x == width - 1 && width > 3 {
                        0.76
                    } else if y == 0 {
                        1.25
                    } else {
                        1.0
                    },
            )),
        }
    });
    if letters.is_none() && upright > 0.7 {
        stage.spans(
            (width - number.len() as i32) / 2,
            hinge - (height + 2) / 4,
            Alignment::Left,
            vec![Span::styled(number, look.lettering(material, 1.0))],
        );
    }
}
