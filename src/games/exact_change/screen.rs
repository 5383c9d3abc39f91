use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use super::rules::{ExactChange, HIGHEST, Move, coin_name};
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::ui::action::{Action, Control, GameKey, HARDER, Target};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, is_upright, row_of, top_line, top_lines};
use crate::ui::motion::{QUICK_THROW, THROW, reel};
use crate::ui::pieces::throw::hop;
use crate::ui::pieces::{Legend, Piece, Token};
use crate::ui::surface::Surface;
use crate::ui::widgets::{BigText, panel};

#[derive(Clone, Default)]
pub struct ExactChangeScreen {
    /// None until the arrows move it, so that a second press of the throw key pays nothing.
    cursor: Option<usize>,
}

/// A coin's metal, and how many sizes it is below the largest. The four American ones keep their
/// real order of size, with the dime smallest.
fn mint(cents: u8) -> (Material, u16) {
    match cents {
        1 => (Material::Copper, 2),
        2..=4 => (Material::Copper, 1),
        10 => (Material::Silver, 3),
        5..=15 => (Material::Silver, 1),
        25 => (Material::Silver, 0),
        16..=39 => (Material::Gold, 1),
        _ => (Material::Gold, 0),
    }
}

/// A coin whose largest kin would be `largest` across.
fn coin(cents: u8, largest: u16, area: Rect) -> Piece {
    let (metal, smaller_by) = mint(cents);
    let diameter = (largest * (8 - smaller_by) + 8) / 16 * 2;
    Piece::coin(Legend::Number(cents), metal, diameter.max(largest.min(4)), area)
}

/// How many rows a coin lies in.
fn rows_for(diameter: u16) -> u16 {
    diameter / 2 + u16::from(diameter < 10 && diameter.is_multiple_of(4))
}

impl GameScreen for ExactChangeScreen {
    type Game = ExactChange;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Silver, Legend::Number(25)),
        Token::Coin(Material::Silver, Legend::Number(10)),
        Token::Coin(Material::Copper, Legend::Number(1)),
    ];
    const KEYS: &'static [GameKey] = &[HARDER];

    fn tokens(game: &ExactChange) -> Vec<Token> {
        game.coins.iter().map(|&value| Token::Coin(mint(value).0, Legend::Number(value))).collect()
    }

    fn controls(&self, game: &ExactChange) -> Vec<Control> {
        let confirm = match self.cursor {
            Some(_) => Control::new(Action::Confirm, "pay"),
            // It takes the place of "start", where a second tap would give the match away.
            None => Control::new(Action::Confirm, "hand in").when(game.paid > 0),
        };
        vec![
            Control::digits(1, game.coins.len() as u8, "pay"),
            confirm,
            Control::across("pick"),
            Control::new(Action::Erase, "unpick").when(self.cursor.is_some()),
        ]
    }

    fn update(&mut self, game: &ExactChange, action: Action) -> Intent<Move> {
        let kinds = game.coins.len();
        let place = match (action, self.cursor) {
            (Action::Left | Action::Right, cursor) => {
                self.cursor = Some(cursor.map_or(0, |cursor| action.step_round(cursor, kinds)));
                return Intent::Handled;
            }
            (Action::Erase, _) => {
                self.cursor = None;
                return Intent::Handled;
            }
            (Action::Confirm, None) => return Intent::Play(Move::Done),
            (Action::Confirm | Action::Throw, cursor) => cursor,
            (Action::Click(Target::Piece(place)), _) => Some(place),
            (Action::Digit(digit), _) => {
                self.cursor = None;
                usize::from(digit).checked_sub(1)
            }
            _ => return Intent::Unknown,
        };
        match place.and_then(|place| game.coins.get(place)) {
            Some(&cents) => Intent::PlayAtOnce(Move::Pay(cents)),
            None => Intent::Refuse(format!("invalid entry: the coins are on keys 1 to {kinds}")),
        }
    }

    fn duration(before: &ExactChange, after: &ExactChange) -> Duration {
        match before.target {
            None => THROW,
            Some(_) if after.used > before.used => QUICK_THROW,
            Some(_) => Duration::ZERO,
        }
    }

    fn view(&self, scene: &Scene<ExactChange>, surface: &mut Surface, area: Rect) {
        let area = area.inner(Margin::new(1, 0));
        let kinds = scene.now.coins.len() as u16;
        let largest = (area.height * 3 / 4).min(area.width / kinds - 1).clamp(2, 22) / 2 * 2;
        let [counter, till] = bottom_lines(area, rows_for(largest) + 1);
        let columns = Layout::horizontal([Constraint::Percentage(30), Constraint::Fill(1)]);
        let [price, tray] = match is_upright(area) {
            true => top_lines(counter, (counter.height * 2 / 5).max(4)),
            false => counter.layout(&columns.spacing(1)),
        };
        view_price(scene, surface, price);
        let in_till = self.view_till(scene, largest, surface, till);
        let inside = view_tray(surface, tray);

        let totals = scene.past().chain([scene.next]).map(|game| game.paid);
        let steps = totals.clone().zip(totals.skip(1)).map(|(before, after)| after - before);
        let paid: Vec<u8> = steps.filter(|&cents| cents > 0).collect();
        let (size, slots) = tray_slots(paid.len(), largest, inside);
        let mut in_tray: Vec<Piece> =
            paid.iter().zip(slots).map(|(&cents, slot)| coin(cents, size, slot)).collect();
        let arriving = in_tray.pop_if(|_| scene.next.used > scene.now.used);
        let falling = arriving.zip(paid.last()).and_then(|(to, cents)| {
            let from = in_till[scene.now.coins.iter().position(|kind| kind == cents)?];
            Some(hop(from, to, 1.0, scene.time, area))
        });
        let pieces: Vec<Piece> = in_till.into_iter().chain(in_tray).chain(falling).collect();
        surface.pieces(&pieces, bottom_lines(area, 1)[0]);
    }
}

impl ExactChangeScreen {
    /// Labels the coins that can be paid, and gives them.
    fn view_till(
        &self,
        scene: &Scene<ExactChange>,
        largest: u16,
        surface: &mut Surface,
        area: Rect,
    ) -> Vec<Piece> {
        let palette = surface.palette;
        let coins = scene.now.coins;
        let width = (area.width / coins.len() as u16).min(largest.max(8) + 4);
        let slots = row_of(area, coins.len(), width, 0);
        let mut pieces = Vec::new();
        for (place, (&cents, slot)) in coins.iter().zip(slots).enumerate() {
            let [above, label] = bottom_lines(slot, 1);
            let is_lit = scene.lit == Some(Move::Pay(cents));
            let piece = coin(cents, largest, above);
            pieces.push(if scene.lit.is_some() && !is_lit { piece.dimmed() } else { piece });

            let key = if surface.touch { String::new() } else { format!("{} ", place + 1) };
            let name = coin_name(cents)
                .filter(|name| name.len() + key.len() <= width.into())
                .unwrap_or_default();
            let words = [
                Span::styled(key, palette.accent),
                Span::styled(name, if is_lit { palette.good } else { palette.text }),
            ];
            surface.render(Line::from_iter(words).centered(), label);
            surface.on_click(slot, Action::Click(Target::Piece(place)));
            if scene.choosing && self.cursor == Some(place) {
                surface.buffer.set_style(label, palette.chosen);
                surface.focus(label);
            }
        }
        pieces
    }
}

fn view_price(scene: &Scene<ExactChange>, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let now = scene.now;
    let price = match now.target {
        Some(target) => format!("{target}¢"),
        None if scene.time < 1.0 => format!("{}¢", reel(scene.time, scene.salt, HIGHEST)),
        None => "??¢".into(),
    };
    let is_hidden = now.hidden && now.turn().verdict().is_none();
    let paid = if is_hidden { "??¢".into() } else { format!("{}¢", now.paid) };
    let par = now.par().map_or("Price".into(), |par| format!("Price, par {par}"));
    let halves: [Rect; 2] = area.layout(&match area.width > 30 && area.width > 3 * area.height {
        true => Layout::horizontal([Constraint::Fill(1); 2]),
        false => Layout::vertical([Constraint::Max(area.height / 2); 2]).flex(Flex::SpaceAround),
    });
    let figures = [(par, price, palette.accent), ("Paid".into(), paid, palette.strong)];
    for ((label, text, style), half) in figures.into_iter().zip(halves) {
        let [heading, figure] = top_line(half);
        let label = if label.len() > heading.width.into() { "Price".into() } else { label };
        surface.render(Line::styled(label, palette.dim).centered(), heading);
        // Large figures leave a row under them, and a column at each side.
        let gap = u16::from(figure.height > 4);
        let figure = figure.inner(Margin::new(gap, 0));
        let height = (figure.height - gap).min(figure.width / 4);
        surface.render(BigText { text: &text, style, palette }, Rect { height, ..figure });
    }
}

/// Gives the floor of the tray.
fn view_tray(surface: &mut Surface, area: Rect) -> Rect {
    let palette = surface.palette;
    let has_its_own_colour = palette.well.bg != palette.felt.bg;
    let tray =
        if has_its_own_colour { Block::new().style(palette.well) } else { panel("", palette) };
    let area = area.inner(Margin::new(0, u16::from(area.height > 7)));
    let floor = tray.inner(area);
    surface.render(tray, area);
    floor
}

/// The largest size at which so many coins lie apart in the tray, and a slot for each. There is
/// always room for a few more, so that the size does not change with every coin.
fn tray_slots(coins: usize, largest: u16, tray: Rect) -> (u16, Vec<Rect>) {
    let grid = |diameter: u16| {
        let rows = rows_for(diameter);
        let width = diameter.max(3) + 1;
        let lines = Layout::vertical(vec![Constraint::Length(rows); (tray.height / rows).into()])
            .flex(Flex::Center)
            .split(tray);
        let across = usize::from(tray.width / width);
        lines.iter().flat_map(|&line| row_of(line, across, width, 0)).collect::<Vec<_>>()
    };
    let fits = |&diameter: &u16| grid(diameter).len() >= coins.max(4);
    let diameter = (2..=largest).rev().step_by(2).find(fits).unwrap_or(2);
    (diameter, grid(diameter))
}
