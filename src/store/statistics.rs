//! The slow part of the statistics: what needs a solver, or a second look at some recordings.
//! All of it is cached, and only one solver is held at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::error::FileError;
use super::library::Library;
use crate::analysis::digest::Digest;
use crate::analysis::fairness::{FaceCounts, SharedSeed};
use crate::analysis::records::Records;
use crate::analysis::reviews::{MatchPlace, Reviewed, Reviews, latest_matches};
use crate::analysis::statistics::{Statistics, best_play_chance};
use crate::rules::progress::{Progress, breathe};
use crate::rules::setup::{Setup, SetupText};
use crate::rules::solver::SolverKey;
use crate::rules::turn::{Step, Turn};
use crate::session::event::{Event, MatchId};
use crate::session::file_id::FileId;
use crate::session::played::Match;
use crate::session::referee::{Current, Referee};
use crate::session::seed::Seed;

pub async fn lifetime(library: &Library, progress: &Progress) -> Statistics {
    let mut records = library.records(progress).await;
    let setups = records.all().flat_map(|digest| digest.setups()).map(|row| &row.setup);
    records.reviews = solve(library, &records, setups.collect(), progress).await;
    let chances = library.cache().chances.clone();
    let mut thrown = FaceCounts::default();
    let mut by_seed: HashMap<&Seed, Vec<&Digest>> = HashMap::new();
    let mut met = HashSet::new();
    for digest in records.all().filter(|digest| digest.faces != FaceCounts::default()) {
        let seed = &digest.header.seed;
        if met.insert((seed, digest.thrown)) {
            by_seed.entry(seed).or_default().push(digest);
        }
    }
    library.cache().shared_seeds.retain(|seed, _| by_seed.contains_key(seed));
    let (lone, shared): (Vec<_>, Vec<_>) = by_seed.into_values().partition(|all| all.len() == 1);
    lone.iter().flatten().for_each(|digest| thrown.merge(digest.faces));
    for seeds in shared.chunks(rayon::current_num_threads()) {
        let counts: Vec<_> = seeds.par_iter().map(|all| faces(library, all, progress)).collect();
        counts.into_iter().for_each(|counts| thrown.merge(counts));
        breathe().await;
    }
    library.save_cache();
    Statistics::of(library.catalog, records, &chances, thrown)
}

/// The records, with each game's latest matches reviewed.
pub async fn reviewed(library: &Library, progress: &Progress) -> Records {
    let mut records = library.records(progress).await;
    records.reviews = solve(library, &records, BTreeSet::new(), progress).await;
    library.save_cache();
    records
}

/// Something that needs a solver.
enum Unsolved {
    Chance(SetupText),
    Review(MatchPlace, Match),
}

/// Reviews the latest matches, and finds best play's chance at these setups.
async fn solve(
    library: &Library,
    records: &Records,
    setups: BTreeSet<&SetupText>,
    progress: &Progress,
) -> Arc<Reviews> {
    let file = |index: usize| &records.digests[index].file;
    let mut unreviewed: BTreeMap<usize, Vec<MatchId>> = BTreeMap::new();
    let games = library.catalog.games.iter();
    for (index, id) in games.flat_map(|rules| latest_matches(&records.digests, rules.info)) {
        if !library
            .cache()
            .files
            .get(file(index))
            .is_some_and(|cached| cached.reviews.contains_key(&id))
        {
            unreviewed.entry(index).or_default().push(id);
        }
    }

    let mut by_solver: HashMap<SolverKey, Vec<(Setup, Unsolved)>> = HashMap::new();
    let mut add = |setup: Setup, unsolved| {
        by_solver.entry(setup.solver_key()).or_default().push((setup, unsolved))
    };
    for (index, ids) in unreviewed {
        for played in read_matches(library, file(index), &ids, progress).unwrap_or_default() {
            add(played.setup.clone(), Unsolved::Review((index, played.id), played));
        }
        breathe().await;
    }
    for text in setups.into_iter().filter(|text| !library.cache().chances.contains_key(text)) {
        let setup = text.read(library.catalog).ok().filter(|setup| setup.info().measure.is_share());
        setup.into_iter().for_each(|setup| add(setup, Unsolved::Chance(text.clone())));
    }

    for group in by_solver.into_values() {
        let solver = group[0].0.solve_in_parts().await;
        for (setup, unsolved) in group {
            breathe().await;
            match unsolved {
                Unsolved::Chance(text) => {
                    let chance = best_play_chance(&setup, &solver, progress);
                    if !progress.is_stopped() {
                        library.cache().chances.insert(text, chance);
                    }
                }
                Unsolved::Review((index, id), played) => {
                    let reviewed = Reviewed::of(&played, &solver);
                    if let Some(entry) = library.cache().files.get_mut(file(index)) {
                        entry.reviews.insert(id, Arc::new(reviewed));
                    }
                }
            }
            library.cache().has_changed = true;
        }
        progress.add(1);
        breathe().await;
    }
    // A match that is still not reviewed could not be read, and there is no use in asking again.
    let mut reviews = library.reviews(records);
    reviews.is_partial = false;
    Arc::new(reviews)
}

/// Shows `watch` each event, with the turn that a step was taken in and the match as it then stands.
fn read_through(
    library: &Library,
    file: &FileId,
    progress: &Progress,
    mut watch: impl FnMut(Event, Option<Turn>, &Current),
) -> Result<(), FileError> {
    let reader = library.reader(file)?;
    let mut referee = Referee::new(reader.header.seed.clone());
    reader.for_each(progress, |line| {
        let event = referee.read(line)?;
        let turn = if let Event::Step(id, _) = event { referee.turn_in(id) } else { None };
        referee.accept(&event)?;
        if let Some(current) = referee.latest() {
            watch(event, turn, current);
        }
        Ok(())
    })?;
    Ok(())
}

/// Reads through a recording, and keeps only these matches.
fn read_matches(
    library: &Library,
    file: &FileId,
    ids: &[MatchId],
    progress: &Progress,
) -> Result<Vec<Match>, FileError> {
    let mut matches: Vec<Match> = Vec::new();
    read_through(library, file, progress, |event, _, current| {
        match (event, matches.iter_mut().find(|played| played.id == current.id)) {
            (Event::Start { id, setup, .. }, _) if ids.contains(&id) => {
                matches.push(Match::new(id, current.number, *setup))
            }
            (Event::Step(_, step), Some(played)) => played.push(step, current.position.clone()),
            (Event::Hint(_), Some(played)) => played.hinted = true,
            _ => {}
        }
    })?;
    Ok(matches)
}

/// Sessions with one seed threw some of the same dice, which must count once.
fn faces(library: &Library, sessions: &[&Digest], progress: &Progress) -> FaceCounts {
    let seed = &sessions[0].header.seed;
    let mut stamps = library.cache().stamps(sessions);
    let cached = library.cache().shared_seeds.get(seed).cloned();
    if let Some((_, counts)) = cached.filter(|(then, _)| Some(then) == stamps.as_ref()) {
        return counts;
    }
    let mut shared = SharedSeed::default();
    for digest in sessions {
        let count = |event: Event, turn: Option<Turn>, current: &Current| match (event, turn) {
            (Event::Start { setup, .. }, _) => shared.start(setup.game()),
            (Event::Step(_, Step::Throw(_, faces)), Some(Turn::Chance(throw))) => {
                shared.add(current.setup.game(), current.number, throw, &faces);
            }
            _ => {}
        };
        let read = read_through(library, &digest.file, progress, count);
        if read.is_err() {
            stamps = None;
        }
    }
    if let Some(stamps) = stamps {
        let mut cache = library.cache();
        cache.shared_seeds.insert(seed.clone(), (stamps, shared.counts));
        cache.has_changed = true;
    }
    shared.counts
}
