//! `tossup sim tour`

use std::io::Write;

use color_eyre::Result;

use super::findings::{self, Finding, Subject};
use crate::analysis::comparison::Comparison;
use crate::analysis::simulation::Progress;
use crate::cli::args::SimArgs;
use crate::cli::progress::{self, BAR};
use crate::games::CATALOG;
use crate::play::modes::tour::ENTRY;
use crate::play::modes::tour::odds::{Picker, TourOdds};
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::measure::WinChance;
use crate::rules::pairs::Pairs;
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;

pub fn simulate(
    args: &SimArgs,
    goal: u16,
    seed: Seed,
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<()> {
    if !args.bot.is_empty() {
        return Err(BadInput("a bot plays one game, and cannot take the Tour".into()).into());
    }
    let mut pickers: Vec<Picker> =
        args.strategy.iter().map(|name| Picker::named(name)).collect::<Result<_, _>>()?;
    if pickers.is_empty() {
        pickers.push(Picker::Optimal);
    }
    let names: Vec<String> = pickers.iter().map(Picker::to_string).collect();
    let players: Vec<TourOdds> =
        pickers.iter().map(|&picker| TourOdds::new(&CATALOG, goal, picker)).collect();
    let key = StreamKey::of_simulation(&seed, GameId(ENTRY.id.0));
    let mut comparison = Comparison::new(players.len());
    progress::show(BAR, args.games, progress, || {
        // Each run has a stream of its own, so every strategy meets the same deals.
        for number in (1..=args.games).take_while(|_| !progress.is_stopped()) {
            let verdicts: Vec<_> =
                players.iter().map(|player| player.play(&mut key.stream(number))).collect();
            comparison.add(&verdicts, &WinChance);
            progress.add(1);
            if args.each {
                findings::write_rows(number, &names, &verdicts, &WinChance, out)?;
            }
        }
        Ok::<(), std::io::Error>(())
    })?;
    if args.each {
        return Ok(());
    }
    let finding = |index: usize| {
        Finding::new(
            &names[index],
            &comparison.totals[index],
            &WinChance,
            Some(players[index].at_the_start()),
        )
    };
    let findings: Vec<Finding> = (0..players.len()).map(finding).collect();
    let options = Pairs::default().with("goal", goal);
    let subject = Subject {
        game: ENTRY.id.0,
        options,
        position: Pairs::default(),
        seed,
        name: ENTRY.name,
        measure: &WinChance,
        score: "final purse",
    };
    Ok(findings::write(&subject, &findings, &comparison.differences, args.format.format(), out)?)
}
