use std::cmp::Ordering;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Sparkline, SparklineBar};

use super::rules::{Bet, CAP, LoadedCoin, START};
use crate::rules::material::Material;
use crate::rules::turn::Side;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, is_upright, top_line};
use crate::ui::motion::THROW;
use crate::ui::pieces::throw::toss;
use crate::ui::pieces::{Legend, Piece, Token};
use crate::ui::surface::Surface;
use crate::ui::widgets::Figures;

const KELLY: GameKey = GameKey("kelly", 'k');
const ALL_IN: GameKey = GameKey("all-in", 'a');
const BIG_STEP: i16 = 5;

#[derive(Clone)]
pub struct LoadedCoinScreen {
    /// It carries over from flip to flip.
    stake: u16,
    /// Whether a digit goes on the end of the stake, instead of replacing it.
    typing: bool,
}

impl Default for LoadedCoinScreen {
    fn default() -> Self {
        Self { stake: START / 5, typing: false }
    }
}

impl GameScreen for LoadedCoinScreen {
    type Game = LoadedCoin;

    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Copper, Legend::Side(Side::Tails)),
    ];
    const KEYS: &'static [GameKey] = &[KELLY, ALL_IN];

    fn controls(&self, _: &LoadedCoin) -> Vec<Control> {
        vec![
            Control::new(Action::Throw, "flip"),
            Control::across("stake"),
            Control::new(Action::Game(KELLY), "Kelly"),
            Control::new(Action::Game(ALL_IN), "all in"),
            Control::digits(0, 9, "type"),
        ]
    }

    fn update(&mut self, game: &LoadedCoin, action: Action) -> Intent<Bet> {
        let stake = self.stake.min(game.purse);
        let was_typing = std::mem::take(&mut self.typing);
        let wanted = match action {
            Action::Throw | Action::Confirm => return Intent::Play(Bet(stake)),
            Action::Down if stake == 0 => return Intent::Unknown,
            Action::Left | Action::Right => stake.saturating_add_signed(action.direction()),
            Action::Up | Action::Down => {
                stake.saturating_add_signed(-BIG_STEP * action.direction())
            }
            Action::Game(KELLY) => game.kelly().0,
            Action::Game(ALL_IN) => game.purse,
            Action::Click(Target::Point(stake)) => stake as u16,
            Action::Erase => stake / 10,
            Action::Digit(digit) => {
                let typed = u16::from(digit) + if was_typing { 10 * stake } else { 0 };
                if typed > game.purse {
                    return Intent::Refuse(format!("{typed} is more than you have"));
                }
                typed
            }
            _ => return Intent::Unknown,
        };
        self.stake = wanted.min(game.purse);
        self.typing = matches!(action, Action::Digit(_) | Action::Erase);
        Intent::Handled
    }

    fn choose(&mut self, _: &LoadedCoin, Bet(stake): Bet) {
        *self = Self { stake, typing: false };
    }

    fn duration(before: &LoadedCoin, _: &LoadedCoin) -> Duration {
        before.bet.map_or(Duration::ZERO, |_| THROW)
    }

    fn view(&self, scene: &Scene<LoadedCoin>, surface: &mut Surface, area: Rect) {
        let Scene { now, next, .. } = *scene;
        let area = area.inner(Margin::new(1 + area.width / 50, 0));
        let is_roomy = area.height > 10;
        let rows =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2 + u16::from(is_roomy))]);
        let [upper, slider] = area.layout(&rows.spacing(u16::from(is_roomy)));
        let [air, chart] = match is_upright(upper) {
            true => bottom_lines(upper, upper.height / 3),
            false => upper
                .layout(&Layout::horizontal([Constraint::Fill(3), Constraint::Fill(5)]).spacing(2)),
        };

        let [_, floor] = bottom_lines(air, (air.height * 2).div_ceil(3));
        let up = |game: &LoadedCoin| game.side.unwrap_or(Side::Heads);
        let diameter = floor.width.saturating_sub(2);
        let coin = Piece::coin(Legend::Side(up(next)), Material::Gold, diameter, floor);
        surface.pieces(&[toss(coin, up(next) != up(now), scene.time, air)], air);
        surface.on_click(air, Action::Throw);
        view_purses(scene, surface, chart);

        // Winnings past the cap are lost, so there the change does not tell the stake.
        let riding = (scene.time < 1.0 && next.purse < CAP).then(|| next.purse.abs_diff(now.purse));
        view_stake(scene, riding.unwrap_or(self.stake.min(now.purse)), surface, slider);
    }
}

/// The purse after each flip so far, green above the start and red below.
fn view_purses(scene: &Scene<LoadedCoin>, surface: &mut Surface, area: Rect) {
    let now = scene.now;
    let palette = surface.palette;
    let [heading, plot] = top_line(area);
    let flips = Span::styled(format!("Flip {} of {}", now.flipped(), now.flips), palette.dim);
    let purse = Span::styled(format!("Purse {}", now.purse), palette.accent);
    surface.render(Figures(vec![(flips, purse)]), heading);

    let purses: Vec<u16> =
        scene.past().filter(|game| game.bet.is_none()).map(|game| game.purse).collect();
    let highest = purses.iter().copied().max().unwrap_or(START);
    let top = [2 * START, 4 * START].into_iter().find(|&top| highest <= top).unwrap_or(CAP);
    // With more flips than columns, the chart scrolls.
    let width = usize::from(plot.width / (now.flips + 1)).max(1);
    let shown = &purses[purses.len().saturating_sub(plot.width.into())..];
    let bar = |&purse: &u16| {
        let style = match purse.cmp(&START) {
            Ordering::Less => palette.bad,
            Ordering::Equal => palette.dim,
            Ordering::Greater => palette.good,
        };
        std::iter::repeat_n(SparklineBar::from(u64::from(purse)).style(style), width)
    };
    surface.fill(plot, palette.well);
    surface.render(Sparkline::default().data(shown.iter().flat_map(bar)).max(top.into()), plot);
    surface.render(Line::styled(top.to_string(), palette.dim).right_aligned(), top_line(plot)[0]);
}

/// A slider over the purse, with the Kelly stake marked under it.
fn view_stake(scene: &Scene<LoadedCoin>, stake: u16, surface: &mut Surface, area: Rect) {
    let game = scene.now;
    let palette = surface.palette;
    let [heading, below] = top_line(area);
    let [track, marks] = top_line(below);
    let words = [
        Span::styled(format!("Stake {stake}"), palette.accent),
        Span::styled(format!(" of {} on heads", game.purse), palette.dim),
    ];
    surface.render(Line::from_iter(words), heading);

    let purse = f64::from(game.purse.max(1));
    let last = f64::from(track.width.saturating_sub(1).max(1));
    let place = |stake: u16, line: Rect| {
        Rect { x: line.x + (f64::from(stake) / purse * last).round() as u16, ..line }
            .intersection(line)
    };
    let filled = f64::from(track.width) * f64::from(stake) / purse;
    surface.render(Span::styled("─".repeat(track.width.into()), palette.dim), track);
    surface.render(Span::styled("━".repeat(filled as usize), palette.accent), track);
    surface.render(Span::styled("●", palette.accent), place(stake, track));
    surface.focus(place(stake, track));
    for column in area.columns() {
        let stake = (f64::from(column.x - track.x) / last * purse).round() as usize;
        surface.on_click(column, Action::Click(Target::Point(stake)));
    }

    let (Bet(marked), name, style) =
        scene.lit.map_or((game.kelly(), "Kelly", palette.dim), |best| (best, "Best", palette.good));
    let room = place(marked, marks);
    let label = format!("{name} {marked}");
    if marks.is_empty() {
        surface.render(Line::styled(label, style).right_aligned(), heading);
    } else if usize::from(room.width) > label.len() + 1 {
        surface.render(Span::styled(format!("▲ {label}"), style), room);
    } else {
        let before = Rect { width: room.x + 1 - marks.x, ..marks };
        surface.render(Line::styled(format!("{label} ▲"), style).right_aligned(), before);
    }
}
