use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::rules::{Move, Phase, ShutTheBox, Tiles};
use crate::rules::game::{Game, Wording};
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::draw::{Draw, put};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, centred, row_of, top_lines};
use crate::ui::motion::{SHIFT, THROW};
use crate::ui::pieces::{DieSize, Movement, Token};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, FeltLayout, Mark, Number, Pieces, Slot, good, notable, plain, quiet};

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

    fn tile(&self, scene: &Scene<ShutTheBox>, tile: u8) -> Slot {
        let Scene { now, next, time, .. } = *scene;
        let choosing = scene.choosing && now.phase != Phase::Ready;
        let is_chosen = choosing && self.chosen(now).has(tile);
        let is_lit = matches!(scene.lit, Some(Move::Shut(tiles)) if tiles.has(tile));
        let movement = match (now.open.has(tile), next.open.has(tile)) {
            (_, true) => Movement::Still,
            (true, false) => Movement::Fall { time },
            (false, false) => Movement::Fallen,
        };
        let material = if is_chosen { Material::Gold } else { Material::Wood };
        let mut slot = Slot::new(Token::Tile(material, tile), movement);
        slot.label = notable(if is_chosen { "✓" } else { "" }).into();
        if is_lit {
            slot.mark = Mark::Hinted;
        } else if is_chosen {
            slot.mark = Mark::Chosen;
        }
        if !now.open.has(tile) {
            slot.told += ", shut";
        } else if choosing && tile >= 10 {
            slot.key = scene.key(action_for(tile));
        }
        slot.has_cursor = choosing && now.open.iter().nth(self.cursor) == Some(tile);
        slot.action = now.open.has(tile).then_some(Action::Click(Target::Piece(tile.into())));
        slot.dimmed_if(scene.lit.is_some() && !is_lit)
    }

    /// The sum to make, and how near the chosen tiles come.
    fn working(&self, scene: &Scene<ShutTheBox>) -> Number {
        let now = scene.now;
        let mut working = Number { action: Some(Action::Confirm), ..Number::default() };
        if let Phase::Rolled(sum) = now.phase {
            working.label = notable("Make").into();
            working.value = notable(sum);
            let chosen = if scene.choosing { self.chosen(now) } else { Tiles::default() };
            match chosen.sum() {
                0 => {}
                total if total == sum => working.note.push(good(format!("{chosen} fits"))),
                _ => working.note.push(plain(format!("{chosen} so far"))),
            }
        }
        working.note.push(quiet(format!("\n{}", now.standing())));
        working
    }
}

impl GameScreen for ShutTheBoxScreen {
    type Game = ShutTheBox;
    type Felt = ShutTheBoxFelt;

    const TO_TOUCH: &'static str = "Touch tiles that add up to the roll.";
    const EMBLEM: &'static [Token] = &[
        Token::Tile(Material::Wood, 9),
        Token::Die(Material::Yours, 4),
        Token::Die(Material::Yours, 5),
    ];
    const KEYS: &'static [GameKey] = &[ELEVEN, TWELVE];

    fn tokens(game: &ShutTheBox) -> Vec<Token> {
        game.open.iter().map(|tile| Token::Tile(Material::Wood, tile)).collect()
    }

    fn controls(&self, game: &ShutTheBox) -> Vec<Control> {
        let rolled = game.phase != Phase::Ready;
        let adds_up = game.phase == Phase::Rolled(self.chosen(game).sum());
        let shutting = match game.phase {
            _ if adds_up => self.chosen(game).to_string(),
            Phase::Rolled(sum) => format!("Tiles must make {sum}"),
            _ => "Nothing to shut yet".into(),
        };
        let mut controls = vec![
            Control::new(Action::Throw, "roll")
                .saying(if rolled { "Shut some tiles first" } else { "" })
                .when(!rolled),
            Control::digits(1, 9, "tile").when(rolled),
            Control::new(Action::Confirm, "shut").saying(shutting).ready_if(adds_up).when(rolled),
        ];
        for tile in 10..=game.tiles {
            let key = Control::new(action_for(tile), tile).for_keys();
            controls.push(key.when(rolled && game.open.has(tile)));
        }
        controls.extend([
            Control::up_down("ways").when(rolled),
            Control::across("move").when(rolled),
            Control::new(Action::Throw, "pick").for_keys().when(rolled),
            Control::new(Action::Erase, "clear").for_keys().when(rolled),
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

    fn marks(&self) -> Vec<u8> {
        self.chosen.unwrap_or_default().iter().collect()
    }

    fn restore(&mut self, marks: &[u8]) {
        self.chosen = Tiles::of(marks).filter(|tiles| !tiles.is_empty());
    }

    fn duration(before: &ShutTheBox, _: &ShutTheBox) -> Duration {
        match before.phase {
            Phase::Ready => Duration::ZERO,
            Phase::Rolling => THROW,
            Phase::Rolled(_) => SHIFT,
        }
    }

    fn view(&self, scene: &Scene<ShutTheBox>) -> ShutTheBoxFelt {
        let Scene { now, next, .. } = *scene;
        let count =
            if next.dice.is_empty() { next.dice_for(next.open).into() } else { next.dice.len() };
        let time = if next.open == now.open { scene.time } else { 1.0 };
        let die = |index: usize| {
            let face = next.dice.get(index).copied().unwrap_or(0);
            Slot::new(
                Token::Die(Material::Yours, face),
                Movement::roll(Seat::You, time, scene.salt),
            )
        };
        ShutTheBoxFelt {
            tiles: Pieces::of((1..=now.tiles).map(|tile| self.tile(scene, tile))),
            dice: Pieces::of((0..count).map(die)).doing(Action::Throw),
            working: self.working(scene),
        }
    }
}

pub struct ShutTheBoxFelt {
    tiles: Pieces,
    dice: Pieces,
    working: Number,
}

impl FeltLayout for ShutTheBoxFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let floor = vec![self.dice.clone().into(), self.working.clone().into()];
        vec![vec![self.tiles.clone().into()], floor]
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let area = area.inner(Margin::new(0, u16::from(area.height > 15)));
        // In a narrow window the tiles stand in two lines, so that each can be wide.
        let is_folded = area.width < 50 && area.height > 13;
        let tiles_height = if is_folded {
            (area.height * 2 / 3).min(14) / 2 * 2
        } else {
            (area.height * 9 / 20).clamp(4, 13)
        };
        let [tiles, floor] = top_lines(area, tiles_height);
        let [arena, working] =
            floor.layout(&Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]));
        let all = &self.tiles.slots;
        if is_folded {
            let [upper, lower] = top_lines(tiles, tiles.height / 2);
            let (low, high) = all.split_at(all.len().div_ceil(2));
            draw_tiles(low, is_folded, surface, upper);
            draw_tiles(high, is_folded, surface, lower);
        } else {
            draw_tiles(all, is_folded, surface, tiles);
        }
        self.working.draw(surface, working);

        let size = DieSize::fitting(2, arena.inner(Margin::new(2, arena.height / 24)));
        let places = row_of(arena, self.dice.slots.len(), size.columns, size.gap());
        put(&self.dice.slots, size.columns, &places, surface, arena);
        surface.on_click(arena, self.dice.action);
    }
}

fn draw_tiles(tiles: &[Slot], is_folded: bool, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let [arena, keys] = bottom_lines(area, 1);
    // A fallen tile hangs below the others, if there is a row for it.
    let [standing, hanging] = bottom_lines(arena, u16::from(arena.height > 3 && !is_folded));
    let pitch = (area.width / tiles.len() as u16).min(if is_folded { 8 } else { 13 });
    let places = row_of(standing, tiles.len(), pitch - 1 - pitch / 10, 1 + pitch / 10);
    for (tile, place) in tiles.iter().zip(places) {
        if tile.look.movement != Movement::Fallen || !hanging.is_empty() {
            put(std::slice::from_ref(tile), place.width, &[place], surface, arena);
        }
        let under = centred(Rect { x: place.x, width: place.width, ..keys }, 3, 1);
        let label = match tile.mark {
            Mark::Hinted => Line::styled("▲", palette.good),
            Mark::Chosen => Line::styled("✓", palette.accent),
            _ if tile.key.is_empty() && tile.has_cursor => Line::raw("↑"),
            _ => Line::styled(&tile.key, palette.dim),
        };
        surface.render(label.centered(), under);
        surface.on_click(Rect { width: pitch, ..place.union(under) }, tile.action);
        if tile.has_cursor {
            surface.buffer.set_style(under, palette.chosen);
            surface.focus(under);
        }
    }
}
