//! How often a simulation's 95% interval holds the exact mean.

use crate::analysis::comparison::{Comparison, Player, play_in_turn};
use crate::analysis::simulation::Experiment;
use crate::games::testing::*;
use crate::rules::policy::Policy;
use crate::rules::progress::Progress;
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;

const SEEDS: usize = 400;
/// Of those. An interval that holds 95 times in 100 falls short of this about one time in 100.
const ENOUGH: usize = 369;

fn seeds() -> impl Iterator<Item = Seed> {
    (0..SEEDS).map(|number| format!("cover-{number}").parse().unwrap())
}

#[test]
fn an_interval_holds_the_exact_mean_however_few_the_matches_or_rare_the_outcome() {
    let progress = Progress::default();
    for (line, strategy) in [
        ("loaded-coin", "all-in"),
        ("loaded-coin bias=30", "all-in"),
        ("loaded-coin", "kelly"),
        ("match-coins", "quit-one-ahead"),
        ("shut-the-box", "optimal"),
        ("shut-the-box", "low-tiles"),
        ("exact-change", "optimal"),
        ("exact-change", "random"),
        ("versus-dice", "roll"),
    ] {
        let setup = setup(line);
        let solver = solver(&setup);
        let experiment = Experiment::new(&setup, setup.policy(strategy).unwrap()).unwrap();
        let exact = experiment.exact(&solver, &progress).unwrap();
        for games in [1, 2, 10, 40, 300] {
            let holds = |seed: &Seed| {
                let key = StreamKey::of_simulation(seed, setup.game());
                let results = experiment.run(&solver, key, games, &progress).results;
                let [low, high] = results.interval(setup.begin().result_bounds()).unwrap();
                (low..=high).contains(&exact)
            };
            let held = seeds().filter(holds).count();
            println!("{line}, {strategy}, {games} matches: {held}");
            assert!(held >= ENOUGH, "{line}, {strategy}, {games} matches: {held} of {SEEDS}");
        }
    }
}

#[test]
fn so_does_the_interval_of_a_lead() {
    let progress = Progress::default();
    for (line, strategies) in
        [("loaded-coin", ["all-in", "kelly"]), ("shut-the-box", ["optimal", "playbook"])]
    {
        let setup = setup(line);
        let solver = solver(&setup);
        let pair =
            strategies.map(|name| Experiment::new(&setup, setup.policy(name).unwrap()).unwrap());
        let [first, second] = pair.each_ref().map(|it| it.exact(&solver, &progress).unwrap());
        let [least, most] = setup.begin().result_bounds();
        for games in [1, 10, 100] {
            let holds = |seed: &Seed| {
                let mut players: Vec<Player> = Vec::new();
                for experiment in &pair {
                    players
                        .push(Box::new(|chance| Ok(experiment.play(&solver, chance, &progress))));
                }
                let mut comparison = Comparison::new(2);
                play_in_turn(&setup, seed, games, &mut players, &progress, |verdicts| {
                    comparison.add(verdicts, setup.info().measure);
                    Ok(())
                })
                .unwrap();
                let leads = &comparison.differences[0].results;
                let [low, high] = leads.interval([least - most, most - least]).unwrap();
                (low..=high).contains(&(first - second))
            };
            let held = seeds().filter(holds).count();
            println!("{line}, lead, {games} matches: {held}");
            assert!(held >= ENOUGH, "{line}, {games} matches: {held} of {SEEDS}");
        }
    }
}

#[test]
fn every_result_lies_within_its_games_bounds() {
    let progress = Progress::default();
    for setup in every_setup() {
        let [least, most] = setup.begin().result_bounds();
        for policy in [Policy::Random, setup.default_policy()] {
            let Ok(experiment) = Experiment::new(&setup, policy) else { continue };
            let key = StreamKey::of_simulation(&"bounds".parse().unwrap(), setup.game());
            let results = experiment.run(&solver(&setup), key, 8, &progress).results;
            let is_within = |result| (least..=most).contains(result);
            assert!(results.0.keys().all(is_within), "{setup:?}: {results:?}");
        }
    }
}
