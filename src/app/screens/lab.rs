//! The lab: a strategy plays match after match, while its scores pile up and its average closes in
//! on the exact figure.

use std::time::Duration;

use ratatui::layout::Alignment;

use super::options::OptionsDialog;
use crate::app::context::Context;
use crate::app::message::{Answer, Effect, Job};
use crate::app::page::{Nav, Page};
use crate::engine::dice::Key;
use crate::engine::options::Keys;
use crate::engine::scoreboard::DASH;
use crate::engine::setup::Setup;
use crate::engine::simulation::Totals;
use crate::engine::strategy::Named;
use crate::engine::words::{capital, count};
use crate::games::CATALOG;
use crate::ui::chart::{self, Point, Scale, Series};
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::stage::Stage;

const MATCHES: u64 = 100_000;
/// Each batch adds this fraction, so the average moves steadily along a logarithmic axis.
const GROWTH: u64 = 14;
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);
/// The average is too wild to chart before this many matches.
const CHARTED_FROM: u64 = 10;
/// More than any run has batches.
const STREAMS_PER_RUN: u64 = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Row {
    #[default]
    Game,
    Strategy,
}

/// One strategy's matches so far.
#[derive(Default)]
struct Run {
    of: Option<(Setup, Named)>,
    totals: Totals,
    /// The number of matches and their mean, after each batch.
    means: Vec<(u64, f64)>,
    exact: Option<f64>,
    pending: Option<Job>,
    wait: Duration,
    /// Why it cannot be run.
    fault: Option<String>,
}

#[derive(Default)]
pub struct Lab {
    game: usize,
    strategy: usize,
    row: Row,
    paused: bool,
    /// Counts the runs, so that each has fresh dice.
    runs: u64,
    run: Run,
}

impl Lab {
    fn strategies(&self) -> Vec<Named> {
        (CATALOG[self.game].rules.strategies)()
    }

    fn is_done(&self) -> bool {
        self.run.totals.tally.games >= MATCHES || self.run.fault.is_some()
    }
}

impl Page for Lab {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "Lab",
            "A strategy plays up to 100,000 matches by the real rules. The columns count its scores.\nThe line is its average so far. The band lies around the exact figure, and at any point the average should be inside it 95 times in 100. To make the band ten times narrower takes a hundred times the matches.",
        )
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let throw = if self.is_done() {
            "again"
        } else if self.paused {
            "go on"
        } else {
            "pause"
        };
        vec![
            Control::across("change"),
            Control::up_down("choose"),
            Control::new(Action::Throw, throw),
            Control::new(Action::Options, "options"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        match (action, self.row) {
            (Action::Left | Action::Right, Row::Game) => {
                (self.game, self.strategy) = (action.step(self.game, CATALOG.len()), 0)
            }
            (Action::Left | Action::Right, Row::Strategy) => {
                self.strategy = action.step(self.strategy, self.strategies().len())
            }
            (Action::Up | Action::Down, Row::Strategy) | (Action::Pick(0), _) => {
                self.row = Row::Game
            }
            (Action::Up | Action::Down | Action::Pick(_), _) => self.row = Row::Strategy,
            (Action::Throw | Action::Confirm, _) if self.is_done() => self.run = Run::default(),
            (Action::Throw | Action::Confirm, _) => self.paused = !self.paused,
            (Action::Options, _) => {
                return Nav::Push(OptionsDialog::new(CATALOG[self.game].rules.info.id).into());
            }
            (Action::Back, _) => {
                context.effects.push(Effect::StopSimulating);
                return Nav::Back;
            }
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        !self.run.wait.is_zero()
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        self.run.wait = self.run.wait.saturating_sub(context.settings.motion().hasten(elapsed));
    }

    fn sync(&mut self, context: &mut Context) {
        let (setup, strategy) = (
            context.setup(CATALOG[self.game].rules.info.id),
            self.strategies().swap_remove(self.strategy),
        );
        let wanted = Some((setup.clone(), strategy.clone()));
        if self.run.of != wanted {
            let fault = setup
                .experiment(&Keys::default(), &strategy.name)
                .err()
                .map(|why| capital(&why.0) + ".");
            (self.run, self.paused, self.runs) =
                (Run { of: wanted, fault, ..Run::default() }, false, self.runs + 1);
            context.effects.push(Effect::StopSimulating);
        }
        let ready = !self.paused
            && !self.is_done()
            && self.run.pending.is_none()
            && self.run.wait.is_zero();
        let Some(solver) = context.need_solver(&setup).filter(|_| ready) else { return };
        let (played, key) = (
            self.run.totals.tally.games,
            Key::of_simulation(&context.arcade.session.seed, setup.game()),
        );
        let (batch, games) = (
            self.runs * STREAMS_PER_RUN + self.run.means.len() as u64,
            (1 + played / GROWTH).min(MATCHES - played),
        );
        let job =
            Job { setup, strategy: strategy.name, solver, key, batch, games, first: played == 0 };
        context.effects.push(Effect::Simulate(job.clone()));
        self.run.pending = Some(job);
        self.run.wait = context.settings.motion().animate(BETWEEN_BATCHES);
    }

    fn receive(&mut self, answer: Answer) -> Option<Answer> {
        let Answer::Simulated(job, totals, exact) = answer else { return Some(answer) };
        let run = &mut self.run;
        // An answer for a run that has been left is dropped.
        run.pending.take_if(|pending| *pending == job)?;
        run.totals.merge(totals);
        run.exact = run.exact.or(exact);
        run.means.extend(run.totals.mean().map(|mean| (run.totals.tally.games, mean)));
        None
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let cramped = stage.is_cramped();
        let mut page = stage.page("Lab");
        let Some((setup, strategy)) = &self.run.of else { return };
        let rows = [("Game", setup.info().name), ("Strategy", &strategy.name)];
        let side = if cramped { page.width } else { 30 };
        page.part(0, 0, side, 2).list(2, self.row as usize, 1, |row, index| {
            row.stepper(rows[index].0, rows[index].1, index == self.row as usize)
        });
        if !cramped {
            let mut notes = page.part(side + 2, 0, page.width, 3);
            notes.put_fitted(Role::Dim, &setup.options.to_string());
            notes.rows(0, 1).clickable(Action::Options);
            notes.paragraph(1, Alignment::Left, Role::Text, &strategy.about);
        }
        let mut body = page.rows(if cramped { 2 } else { 4 }, page.height);
        match &self.run.fault {
            Some(fault) => body.say(fault),
            None if self.run.means.is_empty() => body.say("Working out the odds..."),
            None => self.run.draw(setup, cramped, &mut body),
        }
    }
}

impl Run {
    fn draw(&self, setup: &Setup, cramped: bool, stage: &mut Stage) {
        let (info, tally, height) = (setup.info(), self.totals.tally, stage.height - 2);
        let figure =
            |value: Option<f64>| value.map_or(DASH.into(), |value| info.measure.mean(value, 2));
        let (mean, spread) = (figure(self.totals.mean()), self.totals.margin(tally.games));
        // Until two results differ, there is no spread to judge by.
        let margin =
            if spread > 0.0 { format!(" +/- {}", figure(Some(spread))) } else { String::new() };
        let split = stage.width * 2 / 5;
        let (left, right) = if cramped { (0, height) } else { (split + 2, height + 1) };
        stage.put(left, right, Role::Strong, format!("Average {mean}{margin}"));
        stage.put_right(stage.width, right, Role::Accent, format!("Exact {}", figure(self.exact)));
        stage.put(
            0,
            height + 1,
            Role::Text,
            format!("{}, {} won", count(tally.games, "match"), tally.percent()),
        );
        let top = i32::from(!cramped);
        if !cramped {
            stage.put(0, 0, Role::Accent, capital(info.score));
            stage.put(
                split + 2,
                0,
                Role::Accent,
                format!("{}, in its 95% band", info.measure.mean_title()),
            );
        }
        self.draw_scores(&mut stage.part(0, top, split - 1, height - top));
        self.draw_average(setup, &mut stage.part(split + 1, top, stage.width, height - top));
    }

    fn draw_scores(&self, stage: &mut Stage) {
        let scores = &self.totals.scores;
        let (Some((&low, _)), Some((&high, _))) =
            (scores.first_key_value(), scores.last_key_value())
        else {
            return;
        };
        let per_column = (high - low) / stage.width.max(1) + 1;
        let mut counts = vec![0; ((high - low) / per_column + 1) as usize];
        scores
            .iter()
            .for_each(|(score, matches)| counts[((score - low) / per_column) as usize] += matches);
        let most = counts.iter().copied().max().unwrap_or(1) as f64;
        let columns: Vec<_> =
            counts.iter().map(|&matches| (matches as f64 / most, Role::Good)).collect();
        let used = stage.width / columns.len() as i32 * columns.len() as i32;
        let mut stage = stage.columns(0, used.max(1));
        chart::columns(&mut stage.rows(0, stage.height - 2), &columns, columns.len());
        stage.rule(stage.height - 2);
        stage.put(0, stage.height - 1, Role::Dim, low);
        stage.put_right(stage.width, stage.height - 1, Role::Dim, high);
    }

    fn draw_average(&self, setup: &Setup, stage: &mut Stage) {
        let along = |matches: u64| (matches as f64).log10();
        let centre = self.exact.or(self.totals.mean()).unwrap_or_default();
        let reach = self.totals.margin(2 * CHARTED_FROM).max(0.1);
        let range = [centre - reach, centre + reach];
        let mean: Vec<Point> = self
            .means
            .iter()
            .filter(|point| point.0 >= CHARTED_FROM)
            .map(|&(matches, mean)| (along(matches), mean.clamp(range[0], range[1])))
            .collect();
        let sizes = || {
            std::iter::successors(Some(2 * CHARTED_FROM + 1), |&matches| {
                (matches < MATCHES).then(|| (matches * 3 / 2).min(MATCHES))
            })
        };
        let [low, high] = [-1.0, 1.0].map(|side| {
            Vec::from_iter(
                sizes()
                    .map(|matches| (along(matches), centre + side * self.totals.margin(matches))),
            )
        });
        let exact = Vec::from_iter(
            self.exact
                .into_iter()
                .flat_map(|exact| [(along(CHARTED_FROM), exact), (along(MATCHES), exact)]),
        );
        let series =
            [(&low, Role::Dim), (&high, Role::Dim), (&exact, Role::Accent), (&mean, Role::Good)]
                .map(|(points, role)| Series { points, role, joined: true });
        let across = Scale {
            range: [along(CHARTED_FROM), along(MATCHES)],
            label: &|at| format!("{:.0}", 10_f64.powf(at)),
        };
        chart::lines(
            stage,
            &series,
            across,
            Scale { range, label: &|value| setup.info().measure.mean(value, 1) },
        );
    }
}
