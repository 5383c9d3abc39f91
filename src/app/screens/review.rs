//! The whole review of one match: its worth as it went, the sum, and the moments that mattered.

use ratatui::layout::Alignment;

use super::replay::Replay;
use crate::app::context::Context;
use crate::app::page::{Nav, Page};
use crate::engine::measure::Measure;
use crate::engine::review::Review;
use crate::engine::seed::Seed;
use crate::engine::session::{MatchId, Snapshot};
use crate::engine::words::joined;
use crate::ui::chart::{self, Point, Scale, Series};
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::stage::Stage;

/// More than any chart has dots for.
const MOST_POINTS: usize = 1000;

/// A throw or a decision that is worth a second look.
struct Highlight {
    at: usize,
    role: Role,
    label: &'static str,
    told: String,
    change: String,
}

pub struct ReviewPage {
    snapshot: Snapshot,
    id: MatchId,
    review: Review,
    highlights: Vec<Highlight>,
    cursor: usize,
}

impl ReviewPage {
    pub fn new(snapshot: Snapshot, id: MatchId, review: Review) -> Self {
        let measure = review.info.measure;
        let mistakes = review.costliest().iter().map(|mistake| Highlight {
            at: mistake.at,
            role: Role::Bad,
            label: "Mistake",
            told: format!("{}, where {} was best", mistake.played, mistake.best),
            change: format!("cost {}", mistake.cost_in_words),
        });
        let swings = [
            ("Luckiest", Role::Good, "gave", &review.luckiest),
            ("Unluckiest", Role::Accent, "cost", &review.unluckiest),
        ];
        let swings = swings.into_iter().filter_map(|(label, role, verb, swing)| {
            let swing = swing.as_ref()?;
            Some(Highlight {
                at: swing.at,
                role,
                label,
                told: swing.told.clone(),
                change: format!("{verb} {}", measure.amount(swing.change)),
            })
        });
        let highlights = mistakes.chain(swings).collect();
        Self { snapshot, id, review, highlights, cursor: 0 }
    }

    fn draw_chart(&self, stage: &mut Stage) {
        let Review { worths, skipped, info, .. } = &self.review;
        let measure = info.measure;
        // A miss is drawn just under the worst of the rest, not a hundred below it.
        let counted =
            chart::extent(worths.iter().copied().filter(|&worth| !measure.is_miss(worth)), 2.0);
        let range = match measure {
            Measure::Chance => [0.0, 1.0],
            Measure::Par if measure.is_miss(self.review.end()) => {
                [counted[0].floor() - 1.0, counted[1].ceil()]
            }
            _ => [counted[0].floor(), counted[1].ceil()],
        };
        let point = |index: usize| (index as f64, worths[index].max(range[0]));
        let line: Vec<Point> = (0..worths.len())
            .step_by(worths.len().div_ceil(MOST_POINTS))
            .chain([worths.len() - 1])
            .map(point)
            .collect();
        let chosen = self.highlights.get(self.cursor);
        let step = Vec::from_iter(
            chosen
                .into_iter()
                .flat_map(|moment| [0, 1].map(|end| point(moment.at - skipped + end))),
        );
        let role = chosen.map_or(Role::Accent, |moment| moment.role);
        let series = [
            Series { points: &line, role: Role::Text, joined: true },
            Series { points: &step, role, joined: true },
            Series { points: &step, role, joined: false },
        ];
        let up = |worth: f64| match measure {
            Measure::Par if worth == range[0] && measure.is_miss(self.review.end()) => {
                "miss".into()
            }
            Measure::Par => format!("{:.0}", worth.abs()),
            _ => measure.mean(worth, 0),
        };
        let across = |step: f64| if step == 0.0 { "start" } else { "end" }.into();
        chart::lines(
            stage,
            &series,
            Scale { range: [0.0, (worths.len() - 1).max(1) as f64], label: &across },
            Scale { range, label: &up },
        );
    }

    fn draw_highlights(&self, spacing: i32, stage: &mut Stage) {
        stage.list(self.highlights.len(), self.cursor, spacing, |row, index| {
            let Highlight { role, label, told, change, .. } = &self.highlights[index];
            let (indent, taken) = if row.width > 60 {
                (13, row.put_right(row.width - 1, 0, *role, change) + 2)
            } else {
                (0, 0)
            };
            let indent = indent.max(row.put(1, 0, *role, format!("{label}:")) + 2);
            row.columns(indent, row.width - taken - indent).put_fitted(Role::Text, told);
        });
    }
}

impl Page for ReviewPage {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "Review",
            "Every position has an exact value, so a result splits exactly. The value at the start, plus luck (what each throw changed), skill (what your moves gave up) and your opponent's mistakes, equals the result.\nSkill is never above zero: best play loses nothing. Choose a moment to see it in the replay.",
        )
    }

    fn seed<'a>(&'a self, _: &'a Context) -> &'a Seed {
        &self.snapshot.0.seed
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![
            Control::new(Action::Confirm, "watch"),
            Control::up_down("choose").when(self.highlights.len() > 1),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Nav {
        match action {
            Action::Pick(row) if row != self.cursor => self.cursor = row,
            Action::Confirm | Action::Throw | Action::Pick(_) => {
                let at = self.highlights.get(self.cursor).map_or(0, |moment| moment.at);
                return Nav::Push(
                    Replay::paused_at(self.snapshot.clone(), self.snapshot.0.moment(self.id, at))
                        .into(),
                );
            }
            Action::Up | Action::Down => {
                self.cursor = action.step(self.cursor, self.highlights.len())
            }
            Action::Review => return Nav::Back,
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let (review, cramped) = (&self.review, stage.is_cramped());
        let mut page = stage.page(&format!("Review: {}", review.info.name));
        let top = page.paragraph(0, Alignment::Left, Role::Strong, &review.sentence());
        if cramped {
            let sum = joined(
                review.sum().into_iter().map(|(label, figure)| format!("{label} {figure}")),
                ", ",
            );
            let top = top + page.paragraph(top, Alignment::Left, Role::Dim, &sum);
            let top = top + page.paragraph(top, Alignment::Left, Role::Text, &review.grade());
            return self.draw_highlights(1, &mut page.rows(top, page.height));
        }
        let spacing = 1 + page.height / 40;
        let (listed, side) = (spacing * self.highlights.len() as i32, 24.max(page.width / 6));
        let mut middle = page.rows(top + 1, page.height - top - listed - 1 - i32::from(listed > 0));
        self.draw_chart(&mut middle.columns(0, middle.width - side - 3));
        let mut sum = middle.columns(middle.width - side, side);
        sum.put(0, 0, Role::Accent, format!("In {}", review.info.measure.title()));
        let (rows, mut y) = (review.sum(), spacing);
        for (index, (label, figure)) in rows.iter().enumerate() {
            if index + 1 == rows.len() {
                sum.rule(y);
                y += spacing;
            }
            sum.entry(y, label, Role::Strong, figure);
            y += spacing;
        }
        sum.paragraph(y + 1, Alignment::Left, Role::Text, &review.grade());
        self.draw_highlights(spacing, &mut page.rows(page.height - listed, listed));
    }
}
