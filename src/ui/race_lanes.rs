//! The two lanes of a race to a goal, with the rival's portrait beside them.

use ratatui::layout::{Constraint, Layout, Rect};

use super::surface::Surface;
use super::widgets::{Drawing, Lane};
use crate::rules::goal_race::GoalRace;
use crate::rules::seat::{Opponent, Seat};

pub struct RaceLanes {
    pub race: GoalRace,
    /// From 0 to 1, while what is at risk is being banked.
    pub banking: f32,
}

impl RaceLanes {
    /// How many of a table's rows to give them.
    pub fn height(table: Rect) -> u16 {
        match table.height {
            ..10 => 2,
            10..22 => 4,
            22..32 => 6,
            _ => 8,
        }
    }

    pub fn view(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let race = self.race;
        let rival = match race.opponent {
            Opponent::Rival(rival) if area.height >= 4 && area.width >= 50 => Some(rival),
            _ => None,
        };
        let portrait_width = rival.map_or(0, |_| 2 + area.height / 4 * 10);
        let [lanes, portrait] = area
            .layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(portrait_width)]));
        if let Some(rival) = rival {
            surface.render(
                Drawing { name: &rival.to_string(), palette },
                Rect { x: portrait.x + 1, ..portrait },
            );
        }
        // With only two lines, the lanes lie side by side.
        let halves = if area.height < 4 {
            Layout::horizontal([Constraint::Fill(1); 2]).spacing(2)
        } else {
            Layout::vertical([Constraint::Fill(1); 2])
        };
        for (seat, place) in Seat::BOTH.into_iter().zip(lanes.layout::<2>(&halves)) {
            let to_move = race.mover == seat && race.winner().is_none();
            let at_risk = if to_move { race.at_risk } else { 0 };
            let name = race.opponent.name(seat);
            let lane = Lane {
                seat,
                name,
                to_move,
                banked: race.banked[seat],
                at_risk,
                goal: race.goal,
                banking: self.banking,
                palette,
            };
            surface.render(lane, Rect { height: place.height.min(3), ..place });
        }
    }
}
