//! `tossup puzzles --list`

use std::io::Write;

use color_eyre::Result;
use serde_json::json;

use super::output;
use crate::games::CATALOG;
use crate::play::modes::puzzles::search::{Puzzle, Source, Wanted};
use crate::play::modes::puzzles::trial::RuleTrial;
use crate::rules::options::Options;
use crate::rules::solver::{Solver, Solvers};
use crate::rules::words::capital;
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;

/// Each round has a puzzle from every game, and every other round is all traps.
const DIFFICULTIES: [u16; 4] = [1300, 1100, 1800, 1500];

fn find(count: usize, seed: &Seed) -> Vec<(Puzzle, Solver)> {
    let key = StreamKey::of_mode(seed, "worksheet");
    let sources = Source::all(&CATALOG);
    let mut solvers = Solvers::default();
    let mut found = Vec::new();
    let mut unlike = Vec::new();
    for (number, source) in sources.iter().cycle().take(count).enumerate() {
        let round = number / sources.len();
        let wanted = Wanted {
            difficulty: DIFFICULTIES[round % DIFFICULTIES.len()],
            at_least: 0,
            trap: round.is_multiple_of(2),
            unlike: unlike.clone(),
        };
        let solver = source.setup().solve_with(&mut solvers);
        let puzzle = source.find(&wanted, &solver, &mut key.stream(number as u64));
        unlike.push(puzzle.setup.clone());
        found.push((puzzle, solver));
    }
    found
}

fn find_for(trial: RuleTrial, count: usize, seed: &Seed) -> Vec<(Puzzle, Solver)> {
    let solver = trial.setup().solve();
    let found = trial.list(count, &solver, &mut StreamKey::of_mode(seed, "worksheet").stream(0));
    if found.len() < count {
        let (name, most) = (trial.rule.name, found.len());
        output::remark(
            "note",
            format_args!("only {most} different positions were found for {name}"),
        );
    }
    let on_trial =
        |puzzle: Puzzle| Puzzle { advice: puzzle.advice.testing(Some(trial.rule)), ..puzzle };
    found.into_iter().map(|puzzle| (on_trial(puzzle), solver.clone())).collect()
}

/// As `tossup odds` takes them. The opponent makes no difference there.
fn words(Puzzle { setup, .. }: &Puzzle) -> Vec<String> {
    let defaults = Options::defaults(setup.info().options).pairs().words();
    let is_needed = |word: &String| !defaults.contains(word) && !word.starts_with("vs=");
    let options = setup.options.pairs().words().into_iter().filter(is_needed);
    options.chain(setup.position().into_iter().flat_map(|pairs| pairs.words())).collect()
}

pub fn run(
    count: usize,
    rule: Option<&str>,
    seed: &Seed,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let trial = rule.map(|name| RuleTrial::named(name, &CATALOG)).transpose()?;
    let puzzles = trial.map_or_else(|| find(count, seed), |trial| find_for(trial, count, seed));
    if as_json {
        let listed = puzzles.iter().map(|(puzzle, solver)| {
            json!({
                "game": puzzle.setup.game(),
                "position": words(puzzle),
                "best": puzzle.advice.best().choice,
                "difficulty": puzzle.difficulty,
                "trap": puzzle.is_trap,
                "rule": puzzle.advice.rule().map(|rule| rule.id),
                "reason": puzzle.advice.reason(solver, None),
            })
        });
        return Ok(output::json(out, &listed.collect::<Vec<_>>())?);
    }
    writeln!(out, "Tossup puzzles, seed {seed}. In each, find the best move.")?;
    if let Some(trial) = trial {
        writeln!(out, "{} Take care: in some of these, another rule decides.", trial.statement())?;
    }
    for (number, (puzzle, _)) in (1..).zip(&puzzles) {
        let position = puzzle.setup.begin();
        let name = puzzle.setup.info().name;
        writeln!(out, "\n{number}. {name}, difficulty {}.", puzzle.difficulty)?;
        writeln!(out, "   {}", position.situation())?;
        position.details().iter().try_for_each(|line| writeln!(out, "   {line}"))?;
    }
    writeln!(out, "\nAnswers")?;
    for (number, (puzzle, solver)) in (1..).zip(&puzzles) {
        let advice = &puzzle.advice;
        let best = capital(&advice.name(advice.best()));
        writeln!(out, "\n{number}. {best}. {}", advice.reason(solver, None))?;
        writeln!(out, "   tossup odds {} {}", puzzle.setup.game(), words(puzzle).join(" "))?;
    }
    Ok(())
}
