//! The two lanes of a race to a goal, with the rival's portrait beside them.

use ratatui::layout::{Constraint, Layout, Rect};

use super::draw::{Draw, goal};
use super::surface::Surface;
use super::view::{Block, Meter, MeterKind, Meters, notable, plain, quiet, strong};
use crate::play::report::Tone;
use crate::rules::goal_race::GoalRace;
use crate::rules::material::Material;
use crate::rules::medal::Medal;
use crate::rules::seat::Seat;

pub struct RaceLanes {
    lanes: [Meter; 2],
    portrait: Option<Medal>,
}

/// One player's way to the goal: what is banked, what is at risk, and what is still to go.
fn lane(race: GoalRace, seat: Seat, banking: f32) -> Meter {
    let to_move = race.mover == seat && race.winner().is_none();
    let banked = race.banked[seat];
    let at_risk = if to_move { race.at_risk } else { 0 };
    let name = race.opponent.name(seat);
    let name = if to_move { notable(format!("▶ {name}")) } else { plain(format!("  {name}")) };
    // A bank is counted up.
    let counted = (banking * f32::from(at_risk)).round() as u16;
    let more = if at_risk > counted { format!(" + {}", at_risk - counted) } else { String::new() };
    let share = |points: f32| f64::from(points) / f64::from(race.goal);
    Meter {
        label: name.into(),
        figure: vec![
            strong(banked + counted),
            notable(more),
            quiet(format!(" of {}", race.goal)).extra(),
        ],
        share: Some(share(f32::from(banked) + banking * f32::from(at_risk))),
        at_risk: share((banked + at_risk).into()),
        mark: None,
        tone: [Tone::Good, Tone::Bad][seat],
    }
}

impl RaceLanes {
    /// `banking` goes from 0 to 1, while what is at risk is being banked.
    pub fn new(race: GoalRace, banking: f32) -> Self {
        let portrait = race.opponent.medal();
        Self { lanes: Seat::BOTH.map(|seat| lane(race, seat, banking)), portrait }
    }

    pub fn blocks(&self) -> Vec<Block> {
        let lanes = Meters { kind: MeterKind::Goal, meters: self.lanes.to_vec() };
        [lanes.into()].into_iter().chain(self.portrait.map(Block::from)).collect()
    }

    /// How many of a table's rows to give them.
    pub fn height(table: Rect) -> u16 {
        match table.height {
            ..10 => 2,
            10..22 => 4,
            22..32 => 6,
            _ => 8,
        }
    }

    pub fn draw(&self, surface: &mut Surface, mut area: Rect) {
        if area.height >= 4
            && area.width >= 36
            && let Some(drawing) = &self.portrait
        {
            let width = (2 + area.height / 4 * 10).min(area.width / 3);
            let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]);
            let [lanes, portrait] = area.layout(&columns);
            drawing.draw(surface, Rect { x: portrait.x + 1, ..portrait });
            area = lanes;
        }
        // With only two lines, the lanes lie side by side.
        let halves = if area.height < 4 {
            Layout::horizontal([Constraint::Fill(1); 2]).spacing(2)
        } else {
            Layout::vertical([Constraint::Fill(1); 2])
        };
        for (seat, place) in Seat::BOTH.into_iter().zip(area.layout::<2>(&halves)) {
            let style = surface.palette.material(Material::of_dice(seat));
            goal(&self.lanes[seat], style, surface, Rect { height: place.height.min(3), ..place });
        }
    }
}
