//! The two lanes of a race to a goal, with the rival's portrait beside them.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::layout::top_line;
use super::surface::Surface;
use super::widgets::{Drawing, Track};
use crate::rules::goal_race::GoalRace;
use crate::rules::material::Material;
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
            Opponent::Rival(rival) if area.height >= 4 && area.width >= 36 => Some(rival),
            _ => None,
        };
        let portrait_width = rival.map_or(0, |_| (2 + area.height / 4 * 10).min(area.width / 3));
        let [lanes, portrait] = area
            .layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(portrait_width)]));
        if let Some(rival) = rival {
            let drawing = Drawing { name: &rival.to_string(), palette };
            surface.render(drawing, Rect { x: portrait.x + 1, ..portrait });
        }
        // With only two lines, the lanes lie side by side.
        let halves = if area.height < 4 {
            Layout::horizontal([Constraint::Fill(1); 2]).spacing(2)
        } else {
            Layout::vertical([Constraint::Fill(1); 2])
        };
        for (seat, place) in Seat::BOTH.into_iter().zip(lanes.layout::<2>(&halves)) {
            self.view_lane(seat, surface, Rect { height: place.height.min(3), ..place });
        }
    }

    /// One player's way to the goal: what is banked, what is at risk, and what is still to go.
    fn view_lane(&self, seat: Seat, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let race = self.race;
        let to_move = race.mover == seat && race.winner().is_none();
        let banked = race.banked[seat];
        let at_risk = if to_move { race.at_risk } else { 0 };
        let [heading, bar] = top_line(area);
        let name = match to_move {
            true => Span::styled(format!("▶ {}", race.opponent.name(seat)), palette.accent),
            false => Span::styled(format!("  {}", race.opponent.name(seat)), palette.text),
        };

        let more = if at_risk > 0 { format!(" + {at_risk}") } else { String::new() };
        let mut figures = Line::from_iter([
            Span::styled(banked.to_string(), palette.strong),
            Span::styled(more, palette.accent),
            Span::styled(format!(" of {}", race.goal), palette.dim),
        ]);
        // The goal gives way where the figures would run into the name.
        if name.width() + figures.width() >= heading.width.into() {
            figures.spans.pop();
        }
        surface.render(name, heading);
        surface.render(figures.right_aligned(), heading);

        let share = |points: f32| points / f32::from(race.goal);
        let track = Track {
            safe: share(f32::from(banked) + self.banking * f32::from(at_risk)),
            at_risk: share((banked + at_risk).into()),
            style: palette.material(Material::of_dice(seat)),
            palette,
        };
        surface.render(track, bar);
    }
}
