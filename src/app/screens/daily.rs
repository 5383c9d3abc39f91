//! The end of the daily run: your results beside best play's, and lines to send to a friend.

use std::sync::Arc;

use ratatui::layout::Alignment;

use super::review::ReviewPage;
use crate::app::context::Context;
use crate::app::message::{Answer, Effect, Slot};
use crate::app::page::{Nav, Page};
use crate::engine::daily::{LENGTH, Summary};
use crate::engine::seed::Seed;
use crate::engine::session::Snapshot;
use crate::engine::turn::{Outcome, Verdict};
use crate::ui::coin::Disc;
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::stage::Stage;
use crate::ui::theme::Material;

pub struct DailyEnd {
    snapshot: Snapshot,
    summary: Option<Summary>,
    cursor: usize,
}

impl DailyEnd {
    pub fn open(context: &mut Context) -> Self {
        let snapshot = Snapshot(Arc::new(context.sitting(Slot::Daily).session.clone()));
        context.effects.push(Effect::SumUpDaily(snapshot.clone()));
        Self { snapshot, summary: None, cursor: 0 }
    }
}

fn put_verdict(row: &mut Stage, x: i32, Verdict { outcome, score }: Verdict) {
    row.put(x, 0, if outcome == Outcome::Win { Role::Good } else { Role::Bad }, outcome);
    row.put_right(x + 8, 0, Role::Text, score);
}

impl Page for DailyEnd {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "Daily run",
            "Everyone meets the same dice on the same day, by UTC. Best play is what perfect choices would have made of them, without seeing ahead.\nThe first try of a day counts toward your streak. The lines to share are printed again when you quit, where they are easy to copy.",
        )
    }

    fn seed<'a>(&'a self, _: &'a Context) -> &'a Seed {
        &self.snapshot.0.seed
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![Control::new(Action::Confirm, "review"), Control::up_down("choose")]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Nav {
        match action {
            Action::Pick(row) if row != self.cursor => self.cursor = row,
            Action::Confirm | Action::Review | Action::Pick(_) => {
                let Some(leg) =
                    self.summary.as_ref().and_then(|summary| summary.legs.get(self.cursor))
                else {
                    return Nav::Stay;
                };
                return Nav::Push(
                    ReviewPage::new(self.snapshot.clone(), leg.id, leg.review.clone()).into(),
                );
            }
            Action::Up | Action::Down => self.cursor = action.step(self.cursor, LENGTH),
            // The key that led here may still be down.
            Action::Throw => {}
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn receive(&mut self, answer: Answer) -> Option<Answer> {
        let Answer::Summary(summary) = answer else { return Some(answer) };
        self.summary = Some(summary);
        None
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let cramped = stage.is_cramped();
        let mut page = stage.page("Daily run");
        let Some(summary) = &self.summary else {
            return page.say("Playing the same dice perfectly...");
        };
        let (spacing, mut y) = (1 + page.height / 40, 0);
        if !cramped {
            let rows = page.height - 7 - 5 * spacing - 4 * (spacing - 1);
            let mut felt = page.rows(0, rows);
            felt.fill(felt.look.felt());
            let (middle, pitch) = (felt.width / 2, (felt.width / LENGTH as i32).min(2 * rows + 3));
            for (index, leg) in (0..).zip(&summary.legs) {
                let won = leg.yours.outcome == Outcome::Win;
                let coin = Disc::new(
                    if won { Material::Gold } else { Material::Silver },
                    (2 * rows - 3).min(pitch - 3),
                    if won { "won" } else { "lost" },
                );
                Disc { light: if won { 1.0 } else { 0.75 }, ..coin }.draw(
                    &mut felt,
                    middle + pitch * (index - LENGTH as i32 / 2),
                    rows,
                    0.0,
                );
            }
            page.paragraph(
                rows + spacing - 1,
                Alignment::Center,
                Role::Strong,
                &summary.headline(),
            );
            y = rows + 2 * spacing;
        }
        let mut page = page.centred(76, page.height);
        let (yours, best) = if cramped { (16, 28) } else { (18, 31) };
        for (x, heading) in [(yours, "You"), (best, "Best play"), (44, "Score counts")] {
            page.put(x, y, Role::Dim, heading);
        }
        page.put_right(page.width - 1, y, Role::Dim, if cramped { "" } else { "Best moves" });
        page.rows(y + spacing, LENGTH as i32 * spacing).list(
            summary.legs.len(),
            self.cursor,
            spacing,
            |row, index| {
                let leg = &summary.legs[index];
                row.put(1, 0, Role::Text, leg.review.info.name);
                put_verdict(row, yours, leg.yours);
                put_verdict(row, best, leg.best);
                if !cramped {
                    row.put(44, 0, Role::Dim, leg.review.info.score);
                    row.put_right(
                        row.width - 1,
                        0,
                        Role::Text,
                        format!(
                            "{} of {}",
                            leg.review.accuracy.best, leg.review.accuracy.decisions
                        ),
                    );
                }
            },
        );
        for (y, line) in (page.height - 3 - (spacing - 1)..).zip(summary.postcard()) {
            page.put(1, y, Role::Accent, line);
        }
    }
}
