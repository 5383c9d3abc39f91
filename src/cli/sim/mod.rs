//! `tossup sim`

mod bot;
mod findings;
mod process;
mod tour;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use color_eyre::{Report, Result};
use signal_hook::consts::TERM_SIGNALS;

use self::bot::Bot;
use self::findings::{Finding, Subject};
use super::args::SimArgs;
use super::output;
use super::progress::{self, BAR};
use crate::analysis::comparison::{Comparison, Player, play_in_turn};
use crate::analysis::simulation::{Experiment, Progress};
use crate::rules::input::BadInput;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::Verdict;
use crate::rules::words::{count, thousands};
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;

const MOST_PLAYERS: usize = 8;

pub fn run(args: &SimArgs, seed: Seed, out: &mut dyn Write) -> Result<ExitCode> {
    if args.strategy.len() + args.bot.len() > MOST_PLAYERS {
        return Err(BadInput(format!(
            "at most {MOST_PLAYERS} strategies and bots can be compared"
        ))
        .into());
    }
    if let Some(threads) = args.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global()?;
    }
    let progress = Arc::new(Progress::default());
    let stopped_by = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    let signals = [TERM_SIGNALS, &[signal_hook::consts::SIGHUP]].concat();
    #[cfg(not(unix))]
    let signals = TERM_SIGNALS.to_vec();
    for signal in signals {
        signal_hook::flag::register_usize(signal, Arc::clone(&stopped_by), signal as usize)?;
        signal_hook::flag::register(signal, Arc::clone(&progress.stop))?;
    }

    match args.game.tour_goal()? {
        Some(goal) => tour::simulate(args, goal, seed, &progress, out)?,
        None => simulate_game(args, seed, &progress, out)?,
    }

    let done = progress.done.load(Ordering::Relaxed);
    if done < args.games {
        out.flush()?;
        output::remark(
            "note",
            format_args!(
                "interrupted after {} of {}",
                thousands(done),
                count(thousands(args.games), "match")
            ),
        );
        return Ok(ExitCode::from(128 + stopped_by.load(Ordering::SeqCst) as u8));
    }
    Ok(ExitCode::SUCCESS)
}

fn simulate_game(
    args: &SimArgs,
    seed: Seed,
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<()> {
    let setup = args.game.position()?;
    let info = setup.info();
    let mut names: Vec<String> =
        args.strategy.iter().map(|name| name.trim().to_lowercase()).collect();
    if names.is_empty() && args.bot.is_empty() {
        names.push((setup.rules.strategies)().swap_remove(0).name);
    }
    let experiment = |name: &String| Experiment::new(&setup, setup.policy(name)?);
    let experiments: Vec<Experiment> = names.iter().map(experiment).collect::<Result<_, _>>()?;
    let for_bots = Experiment::new(&setup, setup.default_policy())?;
    args.bot.iter().try_for_each(|command| bot::words(command).map(drop))?;
    names.extend_from_slice(&args.bot);

    let Some(solver) = solve(&setup, progress) else {
        output::remark("note", format_args!("{} was still being solved", info.name));
        return Ok(());
    };
    let start = |command| Bot::start(command, for_bots.clone(), &solver, progress);
    let mut bots: Vec<Bot> =
        args.bot.iter().map(String::as_str).map(start).collect::<Result<_>>()?;
    let mut comparison = Comparison::new(names.len());

    if let ([only], [], false) = (experiments.as_slice(), bots.as_slice(), args.each) {
        let key = StreamKey::of_simulation(&seed, info.id);
        comparison.totals[0] = progress::show(BAR, args.games, progress, || {
            only.run(&solver, key, args.games, progress)
        });
    } else {
        let mut players = players(&experiments, &mut bots, &solver, progress);
        let each = |verdicts: &[Verdict]| {
            comparison.add(verdicts, info.measure);
            if args.each {
                findings::write_rows(
                    comparison.totals[0].tally.games,
                    &names,
                    verdicts,
                    info.measure,
                    out,
                )?;
            }
            Ok(())
        };
        progress::show(BAR, args.games, progress, || {
            play_in_turn(&setup, &seed, args.games, &mut players, progress, each)
        })?;
    }
    bots.iter_mut().try_for_each(Bot::finish)?;
    if args.each {
        return Ok(());
    }

    let finding = |index: usize| {
        let exact =
            experiments.get(index).and_then(|experiment| experiment.exact(&solver, progress));
        let finding = Finding::new(&names[index], &comparison.totals[index], info.measure, exact);
        match index.checked_sub(experiments.len()) {
            Some(bot) => finding.with_losses(bots[bot].losses.clone()),
            None => finding,
        }
    };
    let findings: Vec<Finding> = (0..names.len()).map(finding).collect();

    let subject = Subject {
        game: info.id.0,
        options: setup.options.pairs(),
        position: setup.position().cloned().unwrap_or_default(),
        seed,
        name: info.name,
        measure: info.measure,
        score: info.score,
    };
    Ok(findings::write(&subject, &findings, &comparison.differences, args.format.format(), out)?)
}

/// A solver cannot be stopped, so it is left to run on a thread that nobody waits for.
fn solve(setup: &Setup, progress: &Progress) -> Option<Solver> {
    let setup = setup.clone();
    let (sender, solved) = std::sync::mpsc::channel();
    thread::spawn(move || sender.send(setup.solve()));
    let glances = std::iter::repeat_with(|| solved.recv_timeout(Duration::from_millis(20)).ok());
    progress::show("{spinner} Solving, {elapsed}", 0, progress, || {
        glances.take_while(|_| !progress.is_stopped()).flatten().next()
    })
}

fn players<'a>(
    experiments: &'a [Experiment],
    bots: &'a mut [Bot],
    solver: &'a Solver,
    progress: &'a Progress,
) -> Vec<Player<'a, Report>> {
    let mut players: Vec<Player<Report>> = Vec::new();
    for experiment in experiments {
        players.push(Box::new(move |chance| {
            let finished = experiment.finish(experiment.setup.begin(), solver, chance, progress);
            Ok(finished.map(|(verdict, _)| verdict))
        }));
    }
    for bot in bots {
        players.push(Box::new(|chance| bot.play(chance)));
    }
    players
}
