//! `tossup sim`

mod bot;
mod findings;
mod process;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use color_eyre::Result;
use rayon::prelude::*;
use signal_hook::consts::TERM_SIGNALS;

use self::bot::Bot;
use self::findings::{Benchmark, Subject};
use super::args::SimArgs;
use super::output;
use super::progress::{self, BAR};
use crate::analysis::comparison::{Comparison, Player, play_in_turn};
use crate::analysis::simulation::Experiment;
use crate::games::CATALOG;
use crate::play::modes::kiln::autoplay::Picking;
use crate::play::modes::kiln::{self, Terms};
use crate::play::modes::tour;
use crate::play::modes::tour::Deck;
use crate::play::modes::tour::odds::{Picker, TourOdds};
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::measure::Measure;
use crate::rules::pairs::Pairs;
use crate::rules::policy::OPTIMAL;
use crate::rules::progress::Progress;
use crate::rules::progress::advance;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::{Chance, Verdict};
use crate::rules::words::{count, thousands};
use crate::session::seed::Seed;
use crate::store::spreadsheet::match_rows;

const MOST_PLAYERS: usize = 8;

pub fn run(args: &SimArgs, seed: Seed, out: &mut dyn Write) -> Result<ExitCode> {
    if args.strategy.len() + args.bot.len() > MOST_PLAYERS {
        let why = format!("at most {MOST_PLAYERS} strategies and bots can be compared");
        return Err(BadInput(why).into());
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

    let mut simulation = Simulation { args, progress: &progress, out };
    match (args.game.tour_goal()?, args.game.kiln_run()?) {
        (Some(goal), _) => simulation.of_tour(goal, seed)?,
        (_, Some(terms)) => simulation.of_kiln(terms, seed)?,
        (None, None) => simulation.of_game(seed)?,
    }

    let done = progress.done.load(Ordering::Relaxed);
    if done < args.games() {
        out.flush()?;
        let asked = count(thousands(args.games()), "match");
        output::remark("note", format_args!("interrupted after {} of {asked}", thousands(done)));
        return Ok(ExitCode::from(128 + stopped_by.load(Ordering::SeqCst) as u8));
    }
    Ok(ExitCode::SUCCESS)
}

struct Simulation<'a> {
    args: &'a SimArgs,
    progress: &'a Progress,
    out: &'a mut dyn Write,
}

/// Takes every player's verdict on one match.
type Tell<'a> = &'a mut dyn FnMut(&[Verdict]) -> Result<()>;

impl Simulation<'_> {
    fn of_game(&mut self, seed: Seed) -> Result<()> {
        let Self { args, progress, .. } = *self;
        let setup = args.game.position()?;
        let info = setup.info();
        let mut names = self.strategies(&(setup.rules.strategies)()[0].name);
        let experiment = |name: &String| Experiment::new(&setup, setup.policy(name)?);
        let experiments: Vec<Experiment> =
            names.iter().map(experiment).collect::<Result<_, _>>()?;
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
        let subject = Subject {
            game: info.id,
            options: setup.options.pairs(),
            position: setup.position().cloned().unwrap_or_default(),
            seed,
            name: info.name,
            measure: info.measure,
            bounds: setup.begin().result_bounds(),
            score: info.score,
            players: names,
        };
        let comparison = if let ([only], [], false) = (&experiments[..], &bots[..], args.each) {
            let run = || only.run(&solver, subject.key(), args.games(), progress);
            let totals = progress::show(BAR, args.games(), progress, run);
            Comparison { totals: vec![totals], differences: Vec::new() }
        } else {
            let mut players: Vec<Player> = Vec::new();
            for experiment in &experiments {
                players.push(Box::new(|chance| Ok(experiment.play(&solver, chance, progress))));
            }
            for bot in &mut bots {
                players.push(Box::new(|chance| bot.play(chance)));
            }
            self.compare(&subject, |tell| {
                play_in_turn(&setup, &subject.seed, args.games(), &mut players, progress, tell)
            })?
        };
        bots.iter_mut().try_for_each(Bot::finish)?;
        let exacts = experiments
            .iter()
            .map(|experiment| Benchmark::Exact(experiment.exact(&solver, progress)));
        let losses = bots.iter().map(|bot| Benchmark::Lost(&bot.losses));
        findings::write(&subject, &comparison, exacts.chain(losses), args, self.out)
    }

    fn of_tour(&mut self, goal: u16, seed: Seed) -> Result<()> {
        let names = self.pickers(OPTIMAL, tour::INFO.name)?;
        let pickers: Vec<_> =
            names.iter().map(|name| Picker::named(name)).collect::<Result<_, _>>()?;
        let subject = Subject {
            game: GameId(tour::INFO.id.0),
            options: Pairs::default().with("goal", goal),
            position: Pairs::default(),
            seed,
            name: tour::INFO.name,
            measure: Measure::WinChance,
            bounds: [0, 1],
            score: "final purse",
            players: pickers.iter().map(Picker::to_string).collect(),
        };
        let deck = Arc::new(Deck::new(&CATALOG));
        let solved =
            pickers.into_iter().map(|picker| TourOdds::new(Arc::clone(&deck), goal, picker));
        let exact = |odds: &TourOdds| Some(odds.at_the_start());
        self.of_runs(&subject, &Vec::from_iter(solved), 4096, TourOdds::play, exact)
    }

    fn of_kiln(&mut self, terms: Terms, seed: Seed) -> Result<()> {
        let names = self.pickers(&Picking::Best.to_string(), kiln::INFO.name)?;
        let pickers: Vec<_> =
            names.iter().map(|name| Picking::named(name)).collect::<Result<_, _>>()?;
        let subject = Subject {
            game: GameId(kiln::INFO.id.0),
            options: Pairs::default().with("stake", terms.stake).with("edition", terms.edition),
            position: Pairs::default(),
            seed,
            name: kiln::INFO.name,
            measure: Measure::WinChance,
            bounds: [0, 1],
            score: "score",
            players: names,
        };
        let play = |picking: &Picking, chance: &mut dyn Chance| picking.verdict(terms, chance);
        self.of_runs(&subject, &pickers, rayon::current_num_threads() as u64, play, |_| None)
    }

    /// The strategies for a mode, which no bot can play.
    fn pickers(&self, usual: &str, mode: &str) -> Result<Vec<String>, BadInput> {
        if !self.args.bot.is_empty() {
            let mode = mode.replace("The", "the");
            return Err(BadInput(format!("a bot plays one game, and cannot take {mode}")));
        }
        Ok(self.strategies(usual))
    }

    /// For a mode, whose players each `play` whole runs and may know their `exact` mean.
    fn of_runs<P: Sync>(
        &mut self,
        subject: &Subject,
        players: &[P],
        at_once: u64,
        play: impl Fn(&P, &mut dyn Chance) -> Verdict + Sync,
        exact: fn(&P) -> Option<f64>,
    ) -> Result<()> {
        let Self { args, progress, .. } = *self;
        let key = subject.key();
        let comparison = self.compare(subject, |tell| {
            // Each run has a stream of its own, so every player meets the same luck.
            let run = |number| {
                Vec::from_iter(players.iter().map(|player| play(player, &mut key.stream(number))))
            };
            let firsts = (1..=args.games()).step_by(at_once as usize);
            for first in firsts.take_while(|_| !progress.is_stopped()) {
                let numbers = first..=args.games().min(first + at_once - 1);
                let runs: Vec<Vec<Verdict>> = numbers.into_par_iter().map(run).collect();
                runs.iter().try_for_each(|verdicts| tell(verdicts))?;
            }
            Ok(())
        })?;
        let exacts = players.iter().map(|player| Benchmark::Exact(exact(player)));
        findings::write(subject, &comparison, exacts, args, self.out)
    }

    /// Those that were asked for, or the usual one if nobody else would play.
    fn strategies(&self, usual: &str) -> Vec<String> {
        if self.args.strategy.is_empty() && self.args.bot.is_empty() {
            return vec![usual.into()];
        }
        self.args.strategy.iter().map(|name| name.trim().to_lowercase()).collect()
    }

    /// Counts the matches that `play` tells of, and with `--each` prints them.
    fn compare(
        &mut self,
        subject: &Subject,
        play: impl FnOnce(Tell) -> Result<()>,
    ) -> Result<Comparison> {
        let mut comparison = Comparison::new(subject.players.len());
        let mut tell = |verdicts: &[Verdict]| {
            comparison.add(verdicts, subject.measure);
            self.progress.add(1);
            if self.args.each {
                let number = comparison.totals[0].tally.games;
                match_rows(number, &subject.players, verdicts, subject.measure, self.out)?;
            }
            Ok(())
        };
        progress::show(BAR, self.args.games(), self.progress, || play(&mut tell))?;
        Ok(comparison)
    }
}

/// None if it is stopped first.
fn solve(setup: &Setup, progress: &Progress) -> Option<Solver> {
    let mut solving = setup.solve_in_parts();
    let glances = std::iter::repeat_with(|| advance(solving.as_mut()));
    progress::show("{spinner} Solving, {elapsed}", 0, progress, || {
        glances.take_while(|_| !progress.is_stopped()).flatten().next()
    })
}
