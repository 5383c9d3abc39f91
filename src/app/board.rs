//! A game's table with its caption and sidebar, the same for playing and for watching.

use std::time::Duration;

use super::context::Context;
use super::sidebar;
use crate::engine::review::Review;
use crate::engine::scoreboard::Scoreboard;
use crate::engine::setup::Setup;
use crate::engine::trail::AnyTrail;
use crate::engine::turn::{Outcome, Verdict};
use crate::ui::look::Role;
use crate::ui::motion;
use crate::ui::settings::Motion;
use crate::ui::stage::{Stage, wrap};
use crate::ui::table::{AnyTable, Moment};

pub const COACH_AWAY: &str = "The coach is away until the daily run ends.";
pub const COACH_BUSY: &str = "The coach is still working out the odds.";
const FLOURISH: Duration = Duration::from_millis(800);
/// This far into a step the first pieces land, and the last step's caption would contradict them.
const STALE: f32 = 0.5;

/// How long a result is celebrated.
pub fn flourish(verdict: Option<Verdict>, motion: Motion) -> Duration {
    verdict
        .filter(|end| end.outcome == Outcome::Win)
        .map_or(Duration::ZERO, |_| motion.animate(FLOURISH))
}

pub struct Board<'a> {
    pub title: String,
    pub setup: &'a Setup,
    pub table: &'a dyn AnyTable,
    pub trail: &'a dyn AnyTrail,
    pub moment: Moment,
    pub score: &'a Scoreboard,
    pub review: Option<&'a Review>,
    /// Lines to show instead of the usual caption.
    pub caption: Vec<(Role, String)>,
    /// In a daily run, there are no odds to see.
    pub coach_away: bool,
    /// What is left of the flourish for a win.
    pub flourish: Duration,
}

impl Board<'_> {
    pub fn draw(&self, context: &Context, stage: &mut Stage) {
        if stage.is_cramped() {
            sidebar::draw_folded(self, context, &mut stage.rows(0, 1).padded(1));
            return self.draw_felt(&mut stage.rows(1, stage.height - 1));
        }
        let side = (stage.width / 5).clamp(26, 40);
        self.draw_felt(&mut stage.columns(0, stage.width - side).panel(&self.title));
        sidebar::draw(self, context, &mut stage.columns(stage.width - side, side));
    }

    fn draw_felt(&self, stage: &mut Stage) {
        stage.fill(stage.look.felt());
        let rows = match stage.height {
            ..9 => 1,
            9..15 => 2,
            15..32 => 3,
            _ => 5,
        };
        let mut art = stage.rows(0, stage.height - rows);
        self.table.draw(self.trail, self.moment, &mut art);
        if !self.flourish.is_zero() {
            motion::flourish(&mut art, 1.0 - self.flourish.div_duration_f32(FLOURISH));
        }
        // A caption may take a row from the table. A review that still does not fit is cut down.
        let mut lines: Vec<(Role, String)> = Vec::new();
        for (role, text) in
            if self.caption.is_empty() { self.story() } else { self.caption.clone() }
        {
            let wrapped = if text.chars().count() as i32 <= stage.width {
                vec![text]
            } else {
                wrap(&text, stage.width - 2)
            };
            if lines.is_empty() || (lines.len() + wrapped.len()) as i32 <= rows.max(2) {
                lines.extend(wrapped.into_iter().map(|line| (role, line)));
            } else {
                lines.extend(self.review.map(|review| (role, review.brief())));
            }
        }
        let count = lines.len() as i32;
        for (y, (role, line)) in (stage.height - (rows + count).max(2 * count) / 2..).zip(lines) {
            let mut row = stage.rows(y, 1);
            row.wipe();
            row.fill(row.look.felt());
            row.put_centred(row.width / 2, 0, role, line);
        }
    }

    /// What last happened, and after a result the review in a line.
    fn story(&self) -> Vec<(Role, String)> {
        let Moment { shown, coming, .. } = self.moment;
        let told = (shown.saturating_sub(3)..shown)
            .rev()
            .find_map(|at| self.trail.narrate(at).pop())
            .unwrap_or_default();
        let Some(verdict) = self.trail.turn(shown).verdict() else {
            return match coming {
                None => vec![(Role::Strong, told)],
                Some((_, time)) if time < STALE => vec![(Role::Dim, told)],
                Some(_) => Vec::new(),
            };
        };
        let role = match verdict.outcome {
            Outcome::Win => Role::Good,
            Outcome::Loss => Role::Bad,
            Outcome::Draw => Role::Accent,
        };
        let result = (role, format!("{} {told}", self.trail.rival().announce(verdict.outcome)));
        [result]
            .into_iter()
            .chain(self.review.map(|review| (Role::Text, review.sentence())))
            .collect()
    }
}
