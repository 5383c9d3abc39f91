use std::cmp::Ordering;
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::rules::{Bet, CAP, LoadedCoin, START};
use crate::play::report::Tone;
use crate::rules::material::Material;
use crate::rules::turn::Side;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::draw::{Draw, put};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, is_upright};
use crate::ui::motion::THROW;
use crate::ui::pieces::{Legend, Movement, Token};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, Columns, FeltLayout, Pieces, Slider, Slot, good, notable, quiet};

const KELLY: GameKey = GameKey("kelly", 'k');
const ALL_IN: GameKey = GameKey("all-in", 'a');
const BIG_STEP: i16 = 5;

#[derive(Clone)]
pub struct LoadedCoinScreen {
    /// It carries over from flip to flip.
    stake: Option<u16>,
    /// Whether a digit goes on the end of the stake, instead of replacing it.
    typing: bool,
    /// Only then is the Kelly stake shown, or chosen to begin with.
    is_coached: bool,
}

impl Default for LoadedCoinScreen {
    fn default() -> Self {
        Self { stake: Some(START / 5), typing: false, is_coached: true }
    }
}

impl GameScreen for LoadedCoinScreen {
    type Game = LoadedCoin;
    type Felt = LoadedCoinFelt;

    const TO_TOUCH: &'static str = "Slide to choose your stake, then flip.";
    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Copper, Legend::Side(Side::Tails)),
    ];
    const KEYS: &'static [GameKey] = &[KELLY, ALL_IN];

    fn controls(&self, game: &LoadedCoin) -> Vec<Control> {
        let flip = Control::new(Action::Throw, "flip").ready_if(self.stake.is_some());
        let mut controls = vec![
            match self.stake {
                Some(stake) => flip.saying(format!("with {} on heads", stake.min(game.purse))),
                None => flip.saying("Choose a stake first"),
            },
            Control::across("stake"),
        ];
        let all_in = Control::new(Action::Game(ALL_IN), "all in");
        if self.is_coached {
            let kelly = Control::new(Action::Game(KELLY), "Kelly").saying("steady stake");
            controls.extend([kelly.aside(), all_in.aside()]);
        } else {
            controls.push(all_in.for_keys());
        }
        controls.push(Control::digits(0, 9, "type"));
        controls
    }

    fn do_without_the_coach(&mut self) {
        *self = Self { stake: None, typing: false, is_coached: false };
    }

    fn update(&mut self, game: &LoadedCoin, action: Action) -> Intent<Bet> {
        let stake = self.stake.unwrap_or(0).min(game.purse);
        let was_typing = std::mem::take(&mut self.typing);
        let wanted = match action {
            Action::Throw | Action::Confirm if self.stake.is_none() => {
                return Intent::Refuse("choose a stake first".into());
            }
            Action::Throw | Action::Confirm => return Intent::Play(Bet(stake)),
            Action::Down if stake == 0 && self.stake.is_some() => return Intent::Unknown,
            Action::Left | Action::Right => stake.saturating_add_signed(action.direction()),
            Action::Up | Action::Down => {
                stake.saturating_add_signed(-BIG_STEP * action.direction())
            }
            Action::Game(KELLY) if self.is_coached => game.kelly().0,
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
        self.stake = Some(wanted.min(game.purse));
        self.typing = matches!(action, Action::Digit(_) | Action::Erase);
        Intent::Handled
    }

    fn choose(&mut self, _: &LoadedCoin, Bet(stake): Bet) {
        (self.stake, self.typing) = (Some(stake), false);
    }

    fn duration(before: &LoadedCoin, _: &LoadedCoin) -> Duration {
        before.bet.map_or(Duration::ZERO, |_| THROW)
    }

    fn view(&self, scene: &Scene<LoadedCoin>) -> LoadedCoinFelt {
        let Scene { now, next, time, .. } = *scene;
        let up = |game: &LoadedCoin| game.side.unwrap_or(Side::Heads);
        let coin = Token::Coin(Material::Gold, Legend::Side(up(next)));
        let coin = Slot::new(coin, Movement::toss(up(next) != up(now), time));
        // Winnings past the cap are lost, so there the change does not tell the stake.
        let is_riding = time < 1.0 && next.purse < CAP;
        let stake = if is_riding {
            next.purse.abs_diff(now.purse)
        } else {
            self.stake.unwrap_or(0).min(now.purse)
        };
        let pointer = match (scene.lit, now.kelly()) {
            (Some(Bet(best)), _) => Some((best.into(), good(format!("Best {best}")))),
            (None, Bet(kelly)) => {
                self.is_coached.then(|| (kelly.into(), quiet(format!("Kelly {kelly}"))))
            }
        };
        let stake = Slider {
            name: "Stake",
            label: vec![
                notable(format!("Stake {stake}")),
                quiet(format!(" of {} on heads", now.purse)),
            ],
            value: stake.into(),
            most: now.purse.into(),
            pointer,
            ..Slider::default()
        };
        LoadedCoinFelt {
            coin: Pieces::of([coin]).doing(Action::Throw),
            purses: purses(scene),
            stake,
        }
    }
}

/// The purse after each flip so far, good above the start and bad below.
fn purses(scene: &Scene<LoadedCoin>) -> Columns {
    let now = scene.now;
    let purses = scene.past().filter(|game| game.bet.is_none()).map(|game| game.purse);
    let highest = purses.clone().max().unwrap_or(START);
    let top = [2 * START, 4 * START].into_iter().find(|&top| highest <= top).unwrap_or(CAP);
    let tone = |purse: u16| match purse.cmp(&START) {
        Ordering::Less => Tone::Bad,
        Ordering::Equal => Tone::Quiet,
        Ordering::Greater => Tone::Good,
    };
    let places = Vec::from_iter(purses.map(|purse| (purse.into(), tone(purse))));
    Columns {
        title: quiet(format!("Flip {} of {}", now.flipped(), now.flips)),
        figure: notable(format!("Purse {}", now.purse)),
        ahead: usize::from(now.flips + 1).saturating_sub(places.len()),
        places,
        top: Some(top),
        ..Columns::default()
    }
}

pub struct LoadedCoinFelt {
    coin: Pieces,
    purses: Columns,
    stake: Slider,
}

impl FeltLayout for LoadedCoinFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let blocks =
            [self.coin.clone().into(), self.purses.clone().into(), self.stake.clone().into()];
        blocks.map(|block| vec![block]).into()
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let area = area.inner(Margin::new(1 + area.width / 50, 0));
        let gap = u16::from(area.height > 10);
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(2 + gap)]);
        let [upper, slider] = area.layout(&rows.spacing(gap));
        let [air, chart] = if is_upright(upper) {
            bottom_lines(upper, upper.height / 3)
        } else {
            upper.layout(&Layout::horizontal([Constraint::Fill(3), Constraint::Fill(5)]).spacing(2))
        };
        let [_, floor] = bottom_lines(air, (air.height * 2).div_ceil(3));
        put(&self.coin.slots, floor.width.saturating_sub(2), &[floor], surface, air);
        surface.on_click(air, self.coin.action);
        self.purses.draw(surface, chart);
        self.stake.draw(surface, slider);
    }
}
