//! Everything that was handed in, sorted by the dice that it had.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::paper::{Delivery, Flaw, Paper, Unmarked};
use super::runs::Runs;
use crate::analysis::class::{Assignment, Class, Doubt, Entrant};
use crate::rules::solver::Solvers;
use crate::session::seed::Seed;
use crate::store::library::Library;

/// Matches with one of these had the same dice. Options go by their labels, since one opponent can
/// have two ids.
type SameDice = (Seed, &'static str, u32, String, bool);

#[derive(Default)]
pub struct Pile {
    /// The largest first.
    pub groups: Vec<(Assignment, Vec<Entrant>)>,
    pub runs: Vec<Runs>,
    pub unmarked: Vec<Unmarked>,
    pub notes: Vec<String>,
}

fn dice_of(Assignment { seed, setup, number, is_one_move }: &Assignment) -> SameDice {
    let position = setup.position().cloned().unwrap_or_default();
    let options = format!("{} {position}", setup.options.labels(" "));
    (seed.clone(), setup.game().0, *number, options, *is_one_move)
}

impl Pile {
    pub fn of(deliveries: &[Delivery], library: &Library) -> Self {
        let named = deliveries.par_iter().zip(names(deliveries));
        let papers: Vec<_> =
            named.flat_map_iter(|(delivery, name)| delivery.papers(&name, library)).collect();
        let mut pile = Self::default();
        let mut groups: BTreeMap<SameDice, (Assignment, Vec<Entrant>)> = BTreeMap::new();
        let mut seen = HashSet::new();
        let mut papers_by: HashMap<String, usize> = HashMap::new();
        for run in papers.iter().flatten().filter_map(|paper| paper.run.clone()) {
            run.join(&mut pile.runs);
        }
        // A run that has no rival is marked table by table.
        pile.runs.retain(|runs| runs.runners.len() > 1);
        for paper in papers {
            let Paper { name, place, matches, notes, .. } = match paper {
                Ok(Paper { run: Some(run), .. })
                    if pile.runs.iter().any(|runs| runs.is_like(&run)) =>
                {
                    continue;
                }
                Ok(paper) => paper,
                Err(unmarked) => {
                    pile.unmarked.push(unmarked);
                    continue;
                }
            };
            let play = matches
                .iter()
                .map(|(set, entrant)| (dice_of(set), entrant.moves.clone(), entrant.aid));
            if !seen.insert((name.to_lowercase(), Vec::from_iter(play))) {
                let why = "it was handed in twice, with the same moves, and is marked once".into();
                let (name, place) = (name.to_string(), place.to_string());
                pile.unmarked.push(Unmarked { name, place, flaw: Flaw::Repeat, why });
                continue;
            }
            *papers_by.entry(name.to_lowercase()).or_default() += 1;
            pile.notes.extend(notes);
            for (assignment, entrant) in matches {
                let group = groups.entry(dice_of(&assignment));
                let (_, entrants) = group.or_insert((assignment, Vec::new()));
                entrants.push(entrant);
            }
        }
        pile.groups = groups.into_values().collect();
        pile.groups.sort_by_key(|(_, entrants)| Reverse(entrants.len()));
        pile.raise_doubts(&papers_by);
        pile
    }

    /// The largest group is taken to be what was set.
    fn raise_doubts(&mut self, papers_by: &HashMap<String, usize>) {
        let Some((set, most)) = self.groups.first() else { return };
        let (seed, game, size) = (set.seed.clone(), set.setup.game(), most.len());
        let did_it: HashSet<String> =
            most.iter().map(|entrant| entrant.name.to_lowercase()).collect();
        for (assignment, entrants) in &mut self.groups {
            let is_few = entrants.len() < size;
            for entrant in entrants {
                let name = entrant.name.to_lowercase();
                entrant.doubt = if is_few && assignment.seed != seed {
                    Some(Doubt::OtherSeed)
                } else if papers_by[&name] > 1 {
                    Some(Doubt::Twice)
                } else if is_few && assignment.setup.game() == game && !did_it.contains(&name) {
                    Some(Doubt::OtherMatch)
                } else {
                    None
                };
            }
        }
    }

    /// Takes the groups out, and marks each as it is asked for, so that few are in memory at once.
    pub fn mark<'a>(&mut self, solvers: &'a mut Solvers) -> impl Iterator<Item = Class> + use<'a> {
        std::mem::take(&mut self.groups).into_iter().map(|(assignment, entrants)| {
            let solver = assignment.setup.solve_with(solvers);
            Class::of(assignment, entrants, &solver)
        })
    }
}

/// Each file's name without its ending, or its whole path where two names are the same. A file
/// that still has Tossup's own name goes by its folder, unless that folder is everyone's.
fn names(deliveries: &[Delivery]) -> Vec<String> {
    const SLASHES: [char; 2] = ['/', '\\'];
    fn parts(path: &str) -> (&str, &str) {
        let (folder, file) = path.rsplit_once(SLASHES).unwrap_or(("", path));
        (folder, file.rsplit_once('.').map_or(file, |(stem, _)| stem))
    }
    let paths =
        Vec::from_iter(deliveries.iter().map(|delivery| String::from(delivery.file.clone())));
    let mut stems: HashMap<&str, usize> = HashMap::new();
    paths.iter().for_each(|path| *stems.entry(parts(path).1).or_default() += 1);
    // In order of text, whatever the first and the last begin with, all do.
    let ends = [paths.iter().min(), paths.iter().max()];
    let is_everyones = |folder: &str| {
        let is_in_it = |path: &&String| {
            path.strip_prefix(folder).is_some_and(|rest| rest.starts_with(SLASHES))
        };
        paths.len() > 1 && ends.iter().flatten().all(is_in_it)
    };
    let name = |path: &String| {
        let (folder, stem) = parts(path);
        let shape = stem.replace(|c: char| c.is_ascii_digit(), "0");
        let owner = folder.trim_end_matches("recordings").trim_end_matches(SLASHES);
        let owner = owner.rsplit(SLASHES).next().unwrap_or_default();
        let is_a_person = !["", ".", "..", "tossup"].contains(&owner) && !is_everyones(folder);
        match stem {
            _ if shape.starts_with("00000000-000000-") && is_a_person => owner.into(),
            stem if stems[stem] > 1 => path.clone(),
            stem => stem.into(),
        }
    };
    paths.iter().map(name).collect()
}
