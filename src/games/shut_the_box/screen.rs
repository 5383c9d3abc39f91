use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Text};

use super::rules::{Move, Phase, ShutTheBox, Tiles};
use crate::rules::game::{Game, Wording};
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, centred, row_of, top_lines};
use crate::ui::motion::{SHIFT, THROW};
use crate::ui::pieces::throw::{Roll, fall};
use crate::ui::pieces::{DieSize, Piece, Token};
use crate::ui::surface::Surface;
use crate::ui::widgets::BigText;

// With 0 for ten, these carry on along the keyboard's row of digits.
const ELEVEN: GameKey = GameKey("eleven", '-');
const TWELVE: GameKey = GameKey("twelve", '=');

#[derive(Clone, Default)]
pub struct ShutTheBoxScreen {
    /// An index into the open tiles.
    cursor: usize,
    /// None until the player touches a tile.
    chosen: Option<Tiles>,
}

fn action_for(tile: u8) -> Action {
    match tile {
        11 => Action::Game(ELEVEN),
        12 => Action::Game(TWELVE),
        _ => Action::Digit(tile % 10),
    }
}

impl ShutTheBoxScreen {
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
        self.cursor = place;
        self.chosen = Some(self.chosen.unwrap_or_default().toggled(tile));
        Intent::Handled
    }

    /// A line of `count` tiles, from the one numbered `first`.
    fn view_tiles(
        &self,
        scene: &Scene<ShutTheBox>,
        first: u8,
        count: u8,
        surface: &mut Surface,
        area: Rect,
    ) {
        let Scene { now, next, .. } = *scene;
        let palette = surface.palette;
        let choosing = scene.choosing && now.phase != Phase::Ready;
        let chosen = if choosing { self.chosen(now) } else { Tiles::default() };
        let [arena, keys] = bottom_lines(area, 1);
        let [standing, _] = bottom_lines(arena, u16::from(arena.height > 3 && count == now.tiles));
        let pitch = (area.width / u16::from(count)).min(if count < now.tiles { 8 } else { 13 });
        let slots = row_of(standing, count.into(), pitch - 1 - pitch / 10, 1 + pitch / 10);
        let mut pieces = Vec::new();
        for (tile, slot) in (first..).zip(slots) {
            let is_lit = matches!(scene.lit, Some(Move::Shut(tiles)) if tiles.has(tile));
            let fallen = match (now.open.has(tile), next.open.has(tile)) {
                (_, true) => 0.0,
                (true, false) => scene.time,
                (false, false) => 1.0,
            };
            let material = if chosen.has(tile) { Material::Gold } else { Material::Wood };
            let piece = fall(Piece::tile(tile, material, slot), fallen);
            if fallen < 1.0 || standing != arena {
                pieces.push(if scene.lit.is_some() && !is_lit { piece.dimmed() } else { piece });
            }

            let is_under_cursor = choosing && now.open.iter().nth(self.cursor) == Some(tile);
            let under = centred(Rect { x: slot.x, width: slot.width, ..keys }, 3, 1);
            let label = match tile {
                _ if is_lit => Line::styled("▲", palette.good),
                _ if chosen.has(tile) => Line::styled("✓", palette.accent),
                10.. if choosing && !surface.touch && now.open.has(tile) => {
                    Line::styled(surface.key(action_for(tile)), palette.dim)
                }
                _ if is_under_cursor => Line::raw("↑"),
                _ => Line::default(),
            };
            surface.render(label.centered(), under);
            let column = Rect { width: pitch, ..slot.union(under) };
            surface.on_click(column, Action::Click(Target::Piece(tile.into())));
            if is_under_cursor {
                surface.buffer.set_style(under, palette.chosen);
                surface.focus(under);
            }
        }
        surface.pieces(&pieces, arena);
    }

    fn view_working(&self, scene: &Scene<ShutTheBox>, surface: &mut Surface, area: Rect) {
        let now = scene.now;
        let palette = surface.palette;
        let figure_height = if area.height < 6 { 0 } else { (area.height - 3).min(8) };
        let rows = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(figure_height),
            Constraint::Length(2),
        ]);
        let [task, figure, notes] = area.layout(&rows.flex(Flex::Center));
        let mut working = Line::default();
        if let Phase::Rolled(sum) = now.phase {
            let words = if figure_height > 0 { "Make".into() } else { format!("Make {sum}") };
            surface.render(Line::styled(words, palette.accent).centered(), task);
            surface
                .render(BigText { text: &sum.to_string(), style: palette.accent, palette }, figure);
            let chosen = if scene.choosing { self.chosen(now) } else { Tiles::default() };
            working = match chosen.sum() {
                0 => working,
                total if total == sum => Line::styled(format!("{chosen} fits"), palette.good),
                total => Line::styled(format!("{chosen} is {total}"), palette.text),
            };
        }
        let standing = Line::styled(now.standing(), palette.dim);
        surface.render(Text::from_iter([working, standing]).centered(), notes);
        surface.on_click(area, Action::Confirm);
    }
}

impl GameScreen for ShutTheBoxScreen {
    type Game = ShutTheBox;

    const EMBLEM: &'static [Token] =
        &[Token::Tile(9), Token::Die(Material::Yours, 4), Token::Die(Material::Yours, 5)];
    const KEYS: &'static [GameKey] = &[ELEVEN, TWELVE];

    fn tokens(game: &ShutTheBox) -> Vec<Token> {
        game.open.iter().map(Token::Tile).collect()
    }

    fn controls(&self, game: &ShutTheBox) -> Vec<Control> {
        let rolled = game.phase != Phase::Ready;
        let mut controls = vec![
            Control::new(Action::Throw, "roll").when(!rolled),
            Control::digits(1, 9, "tile").when(rolled),
            Control::new(Action::Confirm, "shut").when(rolled),
        ];
        for tile in 10..=game.tiles {
            controls.push(Control::new(action_for(tile), tile).when(rolled && game.open.has(tile)));
        }
        controls.extend([
            Control::up_down("ways").when(rolled),
            Control::across("move").when(rolled),
            Control::new(Action::Throw, "pick").when(rolled),
            Control::new(Action::Erase, "clear").when(rolled),
        ]);
        controls
    }

    fn update(&mut self, game: &ShutTheBox, action: Action) -> Intent<Move> {
        let Phase::Rolled(sum) = game.phase else {
            return match action {
                Action::Throw => Intent::Play(Move::Roll),
                _ => Intent::Unknown,
            };
        };
        let chosen = self.chosen(game);
        match action {
            Action::Confirm | Action::Throw if chosen.sum() == sum => {
                *self = Self::default();
                return Intent::Play(Move::Shut(chosen));
            }
            Action::Confirm => {
                let made = chosen.sum();
                return Intent::Refuse(format!("choose tiles that make {sum}, not {made}"));
            }
            Action::Throw => {
                return self.toggle(game, game.open.iter().nth(self.cursor).unwrap_or(1));
            }
            Action::Digit(0) => return self.toggle(game, 10),
            Action::Digit(tile) => return self.toggle(game, tile),
            Action::Game(ELEVEN) => return self.toggle(game, 11),
            Action::Game(TWELVE) => return self.toggle(game, 12),
            Action::Click(Target::Piece(tile)) => return self.toggle(game, tile as u8),
            Action::Left => self.cursor = action.step_round(self.cursor, game.open.iter().count()),
            Action::Right => match action.step(Some(self.cursor), game.open.iter().count()) {
                Some(cursor) => self.cursor = cursor,
                None => return Intent::Unknown,
            },
            Action::Up | Action::Down => {
                let ways = game.open.ways_listed(sum);
                let now = ways.iter().position(|&way| way == chosen);
                self.chosen = Some(ways[now.map_or(0, |now| action.step_round(now, ways.len()))]);
            }
            Action::Erase => self.chosen = Some(Tiles::default()),
            _ => return Intent::Unknown,
        }
        Intent::Handled
    }

    fn choose(&mut self, _: &ShutTheBox, hinted: Move) {
        if let Move::Shut(tiles) = hinted {
            self.chosen = Some(tiles);
        }
    }

    fn duration(before: &ShutTheBox, _: &ShutTheBox) -> Duration {
        match before.phase {
            Phase::Ready => Duration::ZERO,
            Phase::Rolling => THROW,
            Phase::Rolled(_) => SHIFT,
        }
    }

    fn view(&self, scene: &Scene<ShutTheBox>, surface: &mut Surface, area: Rect) {
        let Scene { now, next, .. } = *scene;
        let area = area.inner(Margin::new(0, u16::from(area.height > 15)));
        // In a narrow window the tiles stand in two lines, so that each is wide enough to tap.
        let is_folded = area.width < 50 && area.height > 13;
        let tiles_height = if is_folded {
            (area.height * 2 / 3).min(14) / 2 * 2
        } else {
            (area.height * 9 / 20).clamp(4, 13)
        };
        let [tiles, floor] =
            area.layout(&Layout::vertical([Constraint::Length(tiles_height), Constraint::Fill(1)]));
        let [arena, working] =
            floor.layout(&Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]));
        if is_folded {
            let [upper, lower] = top_lines(tiles, tiles.height / 2);
            let half = now.tiles.div_ceil(2);
            self.view_tiles(scene, 1, half, surface, upper);
            self.view_tiles(scene, half + 1, now.tiles - half, surface, lower);
        } else {
            self.view_tiles(scene, 1, now.tiles, surface, tiles);
        }
        self.view_working(scene, surface, working);

        let count =
            if next.dice.is_empty() { next.dice_for(next.open).into() } else { next.dice.len() };
        let size = DieSize::fitting(2, arena.inner(Margin::new(2, arena.height / 24)));
        let die = |(index, slot): (usize, Rect)| {
            let face = next.dice.get(index).copied().unwrap_or(0);
            Piece::die(face, Material::Yours, size, slot)
        };
        let slots = row_of(arena, count, size.columns, size.gap());
        let resting: Vec<Piece> = slots.into_iter().enumerate().map(die).collect();
        let time = if next.open == now.open { scene.time } else { 1.0 };
        let roll = Roll { arena, thrower: Seat::You, time, salt: scene.salt };
        surface.pieces(&roll.dice(&resting, &[]), arena);
        surface.on_click(arena, Action::Throw);
    }
}
