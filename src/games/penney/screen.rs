use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::rules::{Penney, Pick, Run};
use crate::rules::game::Game;
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::rules::turn::Side;
use crate::rules::words::count;
use crate::ui::action::{Action, Control, GameKey, Target};
use crate::ui::draw::{Draw, put};
use crate::ui::game_screen::{GameScreen, Intent, Scene};
use crate::ui::layout::{bottom_lines, top_line};
use crate::ui::motion::{QUICK_THROW, SHIFT};
use crate::ui::pieces::{Legend, Movement, Token};
use crate::ui::surface::Surface;
use crate::ui::view::{
    Block, FeltLayout, Ground, Pieces, Prose, Slot, good, notable, quiet, strong,
};

const HEADS: GameKey = GameKey("heads", 'h');
const TAILS: GameKey = GameKey("tails", 't');
/// More tosses than any table has room for.
const MOST_SHOWN: usize = 20;

#[derive(Clone, Default)]
pub struct PenneyScreen {
    draft: Vec<Side>,
}

fn coin(side: Side) -> Token {
    let metal = if side == Side::Heads { Material::Gold } else { Material::Silver };
    Token::Coin(metal, Legend::Side(side))
}

impl GameScreen for PenneyScreen {
    type Game = Penney;
    type Felt = PenneyFelt;

    const TO_TOUCH: &'static str = "Touch Heads and Tails to spell your run.";
    const EMBLEM: &'static [Token] = &[
        Token::Coin(Material::Silver, Legend::Side(Side::Tails)),
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
        Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
    ];
    const KEYS: &'static [GameKey] = &[HEADS, TAILS];

    /// Your run, or else the one to beat.
    fn tokens(game: &Penney) -> Vec<Token> {
        let Some(run) = game.first_pick() else { return Self::EMBLEM.into() };
        run.sides().map(coin).collect()
    }

    fn controls(&self, game: &Penney) -> Vec<Control> {
        let whole = self.draft.len() == usize::from(game.length);
        let run = Pick(self.draft.iter().copied().fold(Run::default(), Run::then));
        vec![
            Control::new(Action::Confirm, "pick")
                .saying(if whole && game.check(run).is_err() { "That run is taken" } else { "" })
                .ready_if(game.check(run).is_ok())
                .when(whole),
            Control::new(Action::Game(HEADS), "heads").when(!whole),
            Control::new(Action::Game(TAILS), "tails").when(!whole),
            Control::new(Action::Erase, "undo").aside().when(!self.draft.is_empty()),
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

    fn view(&self, scene: &Scene<Penney>) -> PenneyFelt {
        let Scene { now, next, .. } = *scene;
        let up = |game: &Penney| game.recent.sides().last().unwrap_or(Side::Heads);
        let time = if next.tosses > now.tosses { scene.time } else { 1.0 };
        let legend = next.recent.sides().last().map_or(Legend::Unknown, Legend::Side);
        let tossed = Token::Coin(Material::Copper, legend);
        let tossed = Slot::new(tossed, Movement::toss(up(next) != up(now), time));
        PenneyFelt {
            runs: Seat::BOTH.map(|seat| self.run(scene, seat)),
            are_picked: now.picker().is_none(),
            coin: Pieces::of([tossed]).doing(Action::Confirm),
            tosses: tosses(scene),
        }
    }
}

impl PenneyScreen {
    /// A seat's run, lit as far as the tosses have matched it.
    fn run(&self, scene: &Scene<Penney>, seat: Seat) -> Coins {
        let now = scene.now;
        let is_picking = now.picker() == Some(seat);
        let drafting = scene.choosing && is_picking;
        let hinted = if is_picking && self.draft.is_empty() { scene.lit } else { None };
        let sides: Vec<Side> = match (hinted, scene.next.picks[seat]) {
            (Some(Pick(run)), _) | (None, Some(run)) => run.sides().collect(),
            (None, None) if drafting => self.draft.clone(),
            (None, None) => Vec::new(),
        };
        let progress = now.progress(seat);
        let state = match now.winner() {
            _ if hinted.is_some() => good("The best run"),
            _ if drafting => quiet("pick a run"),
            Some(winner) if winner == seat => good("✓ came up"),
            _ if now.tosses > 0 => quiet(format!("{progress} of {}", now.length)),
            _ => quiet(""),
        };
        let name = if hinted.is_some() {
            String::new()
        } else {
            format!("{}  ", now.opponent().name(seat))
        };
        let slot = |place: usize| {
            let mut slot = match sides.get(place) {
                Some(&side) => {
                    Slot::still(coin(side)).dimmed_if(now.tosses > 0 && place >= progress.into())
                }
                None => Slot::still(Token::Coin(Material::Silver, Legend::Unknown)).dimmed_if(true),
            };
            if drafting {
                slot.action = Some(Action::Click(Target::Piece(place)));
                slot.has_cursor = place == self.draft.len();
            }
            slot
        };
        Coins {
            heading: Prose::body(vec![if drafting { notable(name) } else { strong(name) }, state]),
            row: Pieces::of((0..now.length.into()).map(slot)),
        }
    }
}

/// The latest tosses, with those that still count for someone lit.
fn tosses(scene: &Scene<Penney>) -> Coins {
    let now = scene.now;
    let heading = match now.tosses {
        0 => "The first run to come up wins".into(),
        tosses => count(tosses, "toss"),
    };
    let tossing = scene.past().rev().take_while(|game| game.tosses > 0);
    let tossed = tossing.filter_map(|game| game.recent.sides().last());
    let newest_first = Vec::from_iter(tossed.take(MOST_SHOWN).enumerate());
    let counting = usize::from(now.progress(Seat::You).max(now.progress(Seat::Them)));
    let slot = |(age, side)| Slot::still(coin(side)).dimmed_if(age >= counting);
    let row = Pieces::of(newest_first.into_iter().rev().map(slot)).on(Ground::Tray);
    Coins { heading: Prose::body(quiet(heading)), row }
}

struct Coins {
    heading: Prose,
    row: Pieces,
}

impl Coins {
    /// From the left, as large as fit. A tray shows only as many of the latest as then do.
    fn draw(&self, surface: &mut Surface, area: Rect) {
        let [heading, row] = if area.height > 1 { top_line(area) } else { [Rect::ZERO, area] };
        self.heading.draw(surface, heading);
        let mut slots = &self.row.slots[..];
        let mut width = (2 * row.height + 1).max(4);
        if self.row.ground == Ground::Tray {
            surface.fill(row, surface.palette.well);
            slots = &slots[slots.len().saturating_sub((row.width / width).into())..];
        } else {
            width = width.min(row.width / slots.len() as u16);
        }
        let places = Layout::horizontal(vec![Constraint::Length(width); slots.len()]).split(row);
        put(slots, width - 1, &places, surface, row);
        if let Some(cursor) = slots.iter().position(|slot| slot.has_cursor) {
            surface.focus(places[cursor]);
        }
    }
}

pub struct PenneyFelt {
    runs: [Coins; 2],
    are_picked: bool,
    coin: Pieces,
    tosses: Coins,
}

impl FeltLayout for PenneyFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let [yours, theirs] = &self.runs;
        let [theirs, yours] =
            [theirs, yours].map(|run| [run.heading.clone().into(), run.row.clone().into()]);
        // Until both have picked, the coin would be taken for one more to choose.
        if !self.are_picked {
            return theirs.into_iter().chain(yours).map(|block| vec![block]).collect();
        }
        vec![
            theirs.into(),
            yours.into(),
            vec![self.coin.clone().into()],
            vec![self.tosses.heading.clone().into()],
            vec![self.tosses.row.clone().into()],
        ]
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let area = area.inner(Margin::new(1 + area.width / 50, 0));
        let tosses_height = match area.height {
            ..10 => 1,
            10..14 => 2,
            height => 4 + height / 26 * 2,
        };
        let [upper, tosses] = bottom_lines(area, tosses_height);
        let [runs, air] =
            upper.layout(&Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]));
        let places: [Rect; 2] =
            runs.layout(&Layout::vertical([Constraint::Length(runs.height / 2); 2]));
        for seat in Seat::BOTH {
            self.runs[seat].draw(surface, places[seat]);
        }
        self.tosses.draw(surface, tosses);
        let [_, floor] =
            bottom_lines(air.inner(Margin::new(1, air.height / 10)), air.height * 2 / 3);
        put(&self.coin.slots, u16::MAX, &[floor], surface, air);
        surface.on_click(air, self.coin.action);
    }
}
