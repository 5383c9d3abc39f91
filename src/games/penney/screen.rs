use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::rules::{Penney, Pick, Run};
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::rules::turn::Side;
use crate::rules::words::count;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, top_line};
use crate::ui::motion::{QUICK_THROW, SHIFT};
use crate::ui::pieces::throw::toss;
use crate::ui::pieces::{Legend, Piece, Token};
use crate::ui::surface::Surface;

const HEADS: GameKey = GameKey("heads", 'h');
const TAILS: GameKey = GameKey("tails", 't');

#[derive(Clone, Default)]
pub struct PenneyScreen {
    draft: Vec<Side>,
}

fn metal(side: Side) -> Material {
    if side == Side::Heads { Material::Gold } else { Material::Silver }
}

fn coin(side: Side, area: Rect) -> Piece {
    Piece::coin(Legend::Side(side), metal(side), area.width.saturating_sub(1), area)
}

/// So many slots for coins from the left of an area, as large as fit.
fn slots(area: Rect, count: u16) -> Vec<Rect> {
    let width = (2 * area.height + 1).max(4).min(area.width / count);
    Layout::horizontal(vec![Constraint::Length(width); count.into()]).split(area).to_vec()
}

impl GameScreen for PenneyScreen {
    type Game = Penney;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Silver, Legend::Side(Side::Tails)),
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
    ];
    const KEYS: &'static [GameKey] = &[HEADS, TAILS];

    /// Your run, or else the one to beat.
    fn tokens(game: &Penney) -> Vec<Token> {
        let Some(run) = game.first_pick() else { return Self::EMBLEM.into() };
        run.sides().map(|side| Token::Coin(metal(side), Legend::Side(side))).collect()
    }

    fn controls(&self, game: &Penney) -> Vec<Control> {
        let whole = self.draft.len() == usize::from(game.length);
        vec![
            Control::new(Action::Confirm, "pick").when(whole),
            Control::new(Action::Game(HEADS), "heads").when(!whole),
            Control::new(Action::Game(TAILS), "tails").when(!whole),
            Control::new(Action::Erase, "undo").when(!self.draft.is_empty()),
            Control::up_down("heads, tails").when(!whole),
        ]
    }

    fn update(&mut self, game: &Penney, action: Action) -> Intent<Pick> {
        let length = usize::from(game.length);
        match action {
            Action::Game(HEADS | TAILS) | Action::Up | Action::Down
                if self.draft.len() == length =>
            {
                return Intent::Refuse("the run is complete: pick it, or undo".into());
            }
            Action::Game(HEADS) | Action::Up => self.draft.push(Side::Heads),
            Action::Game(TAILS) | Action::Down => self.draft.push(Side::Tails),
            Action::Erase | Action::Left => _ = self.draft.pop(),
            Action::Click(Target::Piece(place)) => match self.draft.get_mut(place) {
                Some(side) => *side = side.other(),
                None => self.draft.resize(length.min(place + 1), Side::Heads),
            },
            Action::Confirm | Action::Throw if self.draft.len() < length => {
                return Intent::Refuse(format!("choose {length} tosses first"));
            }
            Action::Confirm | Action::Throw => {
                return Intent::Play(Pick(self.draft.drain(..).fold(Run::default(), Run::then)));
            }
            _ => return Intent::Unknown,
        }
        Intent::Handled
    }

    fn choose(&mut self, _: &Penney, Pick(run): Pick) {
        self.draft = run.sides().collect();
    }

    fn duration(before: &Penney, _: &Penney) -> Duration {
        if before.picker().is_some() { SHIFT } else { QUICK_THROW }
    }

    fn view(&self, scene: &Scene<Penney>, surface: &mut Surface, area: Rect) {
        let area = area.inner(Margin::new(1 + area.width / 50, 0));
        let ribbon_height = match area.height {
            ..10 => 1,
            10..14 => 2,
            height => 4 + height / 26 * 2,
        };
        let [upper, ribbon] = bottom_lines(area, ribbon_height);
        let [runs, air] =
            upper.layout(&Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]));
        let places: [Rect; 2] =
            runs.layout(&Layout::vertical([Constraint::Length(runs.height / 2); 2]));
        for seat in Seat::BOTH {
            self.view_run(scene, seat, surface, places[seat]);
        }
        view_ribbon(scene, surface, ribbon);

        let up = |game: &Penney| game.recent.sides().last().unwrap_or(Side::Heads);
        let [_, floor] =
            bottom_lines(air.inner(Margin::new(1, air.height / 10)), air.height * 2 / 3);
        let coin = Piece::coin(Legend::Side(up(scene.next)), Material::Copper, u16::MAX, floor);
        let time = if scene.next.tosses > scene.now.tosses { scene.time } else { 1.0 };
        surface.pieces(&[toss(coin, up(scene.next) != up(scene.now), time, air)], air);
        surface.on_click(air, Action::Confirm);
    }
}

impl PenneyScreen {
    /// A seat's run, lit as far as the tosses have matched it.
    fn view_run(&self, scene: &Scene<Penney>, seat: Seat, surface: &mut Surface, area: Rect) {
        let now = scene.now;
        let palette = surface.palette;
        let is_picking = now.picker() == Some(seat);
        let drafting = scene.choosing && is_picking;
        let hinted = scene.lit.filter(|_| is_picking && self.draft.is_empty()).map(|Pick(run)| run);
        let sides: Vec<Side> = match hinted.or(scene.next.picks[seat]) {
            Some(run) => run.sides().collect(),
            None if drafting => self.draft.clone(),
            None => Vec::new(),
        };
        let progress = now.progress(seat);
        let state = match now.winner() {
            _ if hinted.is_some() => Span::styled("the best run", palette.good),
            _ if drafting => Span::styled("pick a run", palette.dim),
            Some(winner) if winner == seat => Span::styled("✓ came up", palette.good),
            _ if now.tosses > 0 => {
                Span::styled(format!("{progress} of {}", now.length), palette.dim)
            }
            _ => Span::raw(""),
        };
        let [heading, row] = top_line(area);
        let style = if drafting { palette.accent } else { palette.strong };
        let name = Span::styled(format!("{}  ", now.opponent().name(seat)), style);
        surface.render(Line::from_iter([name, state]), heading);

        let mut pieces = Vec::new();
        for (place, slot) in slots(row, now.length.into()).into_iter().enumerate() {
            pieces.push(match sides.get(place) {
                Some(&side) if now.tosses == 0 || place < progress.into() => coin(side, slot),
                Some(&side) => coin(side, slot).dimmed(),
                None => {
                    Piece::coin(Legend::Unknown, Material::Silver, slot.width - 1, slot).dimmed()
                }
            });
            if drafting {
                surface.on_click(slot, Action::Click(Target::Piece(place)));
            }
            if drafting && place <= self.draft.len() {
                surface.focus(slot);
            }
        }
        surface.pieces(&pieces, row);
    }
}

/// The latest tosses, with those that still count for someone lit.
fn view_ribbon(scene: &Scene<Penney>, surface: &mut Surface, area: Rect) {
    let now = scene.now;
    let [heading, row] = if area.height > 1 { top_line(area) } else { [Rect::ZERO, area] };
    let words = match now.tosses {
        0 => "The first run to come up wins".into(),
        tosses => count(tosses, "toss"),
    };
    surface.render(Line::styled(words, surface.palette.dim), heading);
    surface.fill(row, surface.palette.well);
    let slots = slots(row, row.width / (2 * row.height + 1).max(4));
    let tossing = scene.past().rev().take_while(|game| game.tosses > 0);
    let tossed = tossing.filter_map(|game| game.recent.sides().last());
    let newest_first: Vec<Side> = tossed.take(slots.len()).collect();
    let counting = usize::from(now.progress(Seat::You).max(now.progress(Seat::Them)));
    let piece = |((age, &side), slot): ((usize, &Side), Rect)| {
        if age < counting { coin(side, slot) } else { coin(side, slot).dimmed() }
    };
    let pieces: Vec<Piece> = newest_first.iter().enumerate().rev().zip(slots).map(piece).collect();
    surface.pieces(&pieces, row);
}
