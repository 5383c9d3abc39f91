//! `tossup sim`

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use color_eyre::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use signal_hook::consts::SIGINT;

use super::args::{SimArgs, Table};
use super::output::{self, cell, text_cell};
use crate::engine::dice::Key;
use crate::engine::game::GameId;
use crate::engine::scoreboard::{DASH, Tally};
use crate::engine::seed::Seed;
use crate::engine::setup::Setup;
use crate::engine::simulation::simulate;
use crate::engine::words::count;

#[derive(Serialize)]
struct Finding {
    game: GameId,
    strategy: String,
    seed: Seed,
    #[serde(flatten)]
    tally: Tally,
    mean: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    exact: Option<f64>,
}

pub fn run(args: &SimArgs, seed: Seed, out: &mut dyn Write) -> Result<ExitCode> {
    let (setup, keys) = args.game.position()?;
    let strategy = args
        .strategy
        .as_ref()
        .map_or_else(|| (setup.rules.strategies)().remove(0).name, |name| name.to_lowercase());
    let experiment = setup.experiment(&keys, &strategy)?;
    if let Some(threads) = args.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let stop = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, Arc::clone(&stop))?;

    let solver = setup.solve();
    // indicatif draws on stderr, and only if that is a terminal.
    let bar = ProgressBar::new(args.games).with_style(ProgressStyle::with_template(
        "{wide_bar} {human_pos}/{human_len}, {eta} left",
    )?);
    let hidden = bar.is_hidden();
    let progress = |games| {
        if !hidden {
            bar.inc(games)
        }
    };
    let totals = simulate(
        &*experiment,
        &solver,
        Key::of_simulation(&seed, setup.game()),
        args.games,
        &stop,
        progress,
    );
    bar.finish_and_clear();

    let (tally, mean) = (totals.tally, totals.mean());
    let [low, high] = [-1.0, 1.0].map(|side| Some(mean? + side * totals.margin(tally.games)));
    let finding = Finding {
        game: setup.game(),
        strategy,
        seed,
        tally,
        mean,
        low,
        high,
        exact: experiment.exact(&solver),
    };
    match args.table {
        Table { json: true, .. } => output::json(out, &finding)?,
        Table { csv: true, .. } => finding.as_csv(out)?,
        _ => finding.as_sentences(&setup, out)?,
    }
    if stop.load(Ordering::Relaxed) && tally.games < args.games {
        output::remark(
            "note",
            format_args!("interrupted after {} of {}", tally.games, count(args.games, "match")),
        );
        return Ok(ExitCode::from(128 + SIGINT as u8));
    }
    Ok(ExitCode::SUCCESS)
}

impl Finding {
    fn as_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let [games, wins, losses, draws] =
            [self.tally.games, self.tally.wins, self.tally.losses, self.tally.draws]
                .map(|n| n.to_string());
        let [mean, low, high, exact] = [self.mean, self.low, self.high, self.exact].map(cell);
        let row = [
            self.game.to_string(),
            text_cell(&self.strategy),
            text_cell(&self.seed),
            games,
            wins,
            losses,
            draws,
            mean,
            low,
            high,
            exact,
        ];
        output::csv(
            out,
            [
                "game", "strategy", "seed", "games", "wins", "losses", "draws", "mean", "low",
                "high", "exact",
            ],
            &[row],
        )
    }

    fn as_sentences(&self, setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
        let (info, Tally { games, wins, losses, draws }) = (setup.info(), self.tally);
        let figure =
            |value: Option<f64>| value.map_or(DASH.into(), |value| info.measure.mean(value, 4));
        writeln!(
            out,
            "{}, {}. Strategy {}, seed {}.",
            info.name, setup.options, self.strategy, self.seed
        )?;
        writeln!(out, "{}: {wins} won, {losses} lost, {draws} drawn.", count(games, "match"))?;
        let title = info.measure.mean_title();
        writeln!(
            out,
            "{title}: {}. 95% interval: {} to {}.",
            figure(self.mean),
            figure(self.low),
            figure(self.high)
        )?;
        if self.low == self.high && self.mean != self.exact {
            writeln!(out, "Every result was the same, so that interval says little. Play more.")?;
        }
        match self.exact {
            Some(_) => writeln!(out, "Exact: {}.", figure(self.exact)),
            None => writeln!(out, "No exact figure is known for this strategy."),
        }
    }
}
