//! The slow part of the statistics: what needs a solver, or a second look at some recordings.
//! All of it is cached, and only one solver is held at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::archive::{Archive, Stored, cache_key};
use super::cache::Cache;
use super::error::FileError;
use super::home::{FindError, Home};
use super::recording::Reader;
use crate::analysis::fairness::{FaceCounts, SharedSeed};
use crate::analysis::records::Records;
use crate::analysis::simulation::Progress;
use crate::analysis::statistics::{
    Findings, MatchPlace, Reviewed, Statistics, best_play_chance, latest_matches,
};
use crate::rules::setup::{Setup, SetupText};
use crate::rules::solver::SolverKey;
use crate::rules::turn::{Step, Turn};
use crate::session::event::{Event, MatchId};
use crate::session::played::Match;
use crate::session::referee::Referee;
use crate::session::seed::Seed;

pub struct Lifetime {
    pub statistics: Statistics,
    pub records: Records,
    pub damaged: Vec<FileError>,
}

pub fn lifetime(home: &Home, progress: &Progress) -> Result<Lifetime, FindError> {
    let (archive, cache) = Archive::open_with_cache(home, progress)?;
    let records = archive.records();
    let mut work = Work {
        home,
        archive: &archive,
        progress,
        cache,
        changed: false,
        findings: Findings::default(),
    };
    let setups: BTreeSet<&SetupText> =
        records.all().flat_map(|digest| digest.setups()).map(|row| &row.setup).collect();
    work.solve(&records, &setups);
    work.count_faces();
    let statistics = Statistics::of(home.catalog, &records, &work.finish());
    Ok(Lifetime { statistics, records, damaged: archive.damaged })
}

/// The positions of the costly mistakes in each game's latest matches, the newest first.
pub(super) fn mistakes(home: &Home, archive: &Archive, progress: &Progress) -> Vec<SetupText> {
    let mut work = Work {
        home,
        archive,
        progress,
        cache: Cache::load(home),
        changed: false,
        findings: Findings::default(),
    };
    work.solve(&archive.records(), &BTreeSet::new());
    let reviews = work.finish().reviews.into_values().rev();
    reviews.flat_map(|reviewed| reviewed.costly).collect()
}

struct Work<'a> {
    home: &'a Home,
    archive: &'a Archive,
    progress: &'a Progress,
    cache: Cache,
    changed: bool,
    findings: Findings,
}

/// Something that needs a solver.
enum Task {
    Chance(Setup, SetupText),
    Review(MatchPlace, Match),
}

impl Task {
    fn setup(&self) -> &Setup {
        match self {
            Self::Chance(setup, _) => setup,
            Self::Review(_, played) => &played.setup,
        }
    }
}

impl Work<'_> {
    /// Reviews the latest matches, and finds best play's chance at these setups.
    fn solve(&mut self, records: &Records, setups: &BTreeSet<&SetupText>) {
        let mut by_solver: HashMap<SolverKey, Vec<Task>> = HashMap::new();
        for task in self.reviews_to_do(records).into_iter().chain(self.chances_to_do(setups)) {
            by_solver.entry(task.setup().solver_key()).or_default().push(task);
        }
        for tasks in by_solver.into_values().take_while(|_| !self.progress.is_stopped()) {
            let solver = tasks[0].setup().solve();
            for task in tasks {
                match task {
                    Task::Chance(setup, text) => {
                        let chance = best_play_chance(&setup, &solver, self.progress);
                        self.cache
                            .chances
                            .extend((!self.progress.is_stopped()).then_some((text, chance)));
                    }
                    Task::Review(place, played) => {
                        self.keep_review(place, Reviewed::of(&played, &solver))
                    }
                }
            }
            self.changed = true;
            self.progress.add(1);
        }
        let known =
            self.cache.chances.iter().filter_map(|(text, chance)| Some((text.clone(), (*chance)?)));
        self.findings.chances = known.collect();
    }

    fn chances_to_do(&self, setups: &BTreeSet<&SetupText>) -> Vec<Task> {
        let unknown = setups.iter().filter(|text| !self.cache.chances.contains_key(text));
        let tasks = unknown.filter_map(|&text| {
            Some(Task::Chance(text.read(self.home.catalog).ok()?, text.clone()))
        });
        tasks.filter(|task| task.setup().info().measure.is_share()).collect()
    }

    /// Takes what reviews it can from the cache.
    fn reviews_to_do(&mut self, records: &Records) -> Vec<Task> {
        let mut wanted: BTreeMap<usize, Vec<MatchId>> = BTreeMap::new();
        for (index, id) in
            self.home.catalog.games.iter().flat_map(|rules| latest_matches(records, rules.info))
        {
            match self.cached_reviews(index).and_then(|reviews| reviews.get(&id).cloned()) {
                Some(reviewed) => _ = self.findings.reviews.insert((index, id), reviewed),
                None => wanted.entry(index).or_default().push(id),
            }
        }
        let read = |(index, ids): (usize, Vec<MatchId>)| {
            let matches =
                self.read_matches(&self.archive.sessions[index].path, &ids).unwrap_or_default();
            matches.into_iter().map(move |played| Task::Review((index, played.id), played))
        };
        wanted.into_iter().flat_map(read).collect()
    }

    fn cached_reviews(&mut self, index: usize) -> Option<&mut BTreeMap<MatchId, Reviewed>> {
        let stored = &self.archive.sessions[index];
        let entry = self.cache.files.get_mut(&cache_key(&stored.path))?;
        (Some(entry.stamp) == stored.stamp).then_some(&mut entry.reviews)
    }

    fn keep_review(&mut self, place: MatchPlace, reviewed: Reviewed) {
        if let Some(reviews) = self.cached_reviews(place.0) {
            reviews.insert(place.1, reviewed.clone());
        }
        self.findings.reviews.insert(place, reviewed);
    }

    /// Reads through a recording, and keeps only these matches.
    fn read_matches(&self, path: &Path, ids: &[MatchId]) -> Result<Vec<Match>, FileError> {
        let reader = Reader::open(path, self.home.catalog)?;
        let mut referee = Referee::new(reader.header.seed.clone());
        let mut matches: Vec<Match> = Vec::new();
        reader.for_each(self.progress, |mut event| {
            referee.accept(&mut event)?;
            let Some(current) = referee.latest().filter(|current| ids.contains(&current.id)) else {
                return Ok(());
            };
            match (event, matches.iter_mut().find(|played| played.id == current.id)) {
                (Event::Start { setup, .. }, _) => {
                    matches.push(Match::new(current.id, current.number, *setup))
                }
                (Event::Step(_, step), Some(played)) => played.push(step, current.position.clone()),
                _ => {}
            }
            Ok(())
        })?;
        Ok(matches)
    }

    fn count_faces(&mut self) {
        let mut by_seed: HashMap<&Seed, Vec<&Stored>> = HashMap::new();
        for stored in self
            .archive
            .sessions
            .iter()
            .filter(|stored| stored.digest.faces != FaceCounts::default())
        {
            by_seed.entry(&stored.digest.header.seed).or_default().push(stored);
        }
        self.cache.shared_seeds.retain(|seed, _| by_seed.contains_key(seed));
        for (seed, sessions) in by_seed {
            let counts = match sessions[..] {
                [only] => only.digest.faces,
                _ => self.shared_faces(seed, &sessions),
            };
            self.findings.faces.merge(counts);
        }
    }

    /// Sessions with one seed threw some of the same dice, which must count once.
    fn shared_faces(&mut self, seed: &Seed, sessions: &[&Stored]) -> FaceCounts {
        let stamps: Option<Vec<_>> = sessions.iter().map(|stored| stored.stamp).collect();
        if let Some((_, counts)) =
            self.cache.shared_seeds.get(seed).filter(|(cached, _)| Some(cached) == stamps.as_ref())
        {
            return *counts;
        }
        let mut shared = SharedSeed::default();
        let read =
            sessions.iter().try_for_each(|stored| self.read_faces(&stored.path, &mut shared));
        if let Some(stamps) = stamps.filter(|_| read.is_ok()) {
            self.cache.shared_seeds.insert(seed.clone(), (stamps, shared.counts));
            self.changed = true;
        }
        shared.counts
    }

    fn read_faces(&self, path: &Path, shared: &mut SharedSeed) -> Result<(), FileError> {
        let reader = Reader::open(path, self.home.catalog)?;
        let mut referee = Referee::new(reader.header.seed.clone());
        let read = reader.for_each(self.progress, |mut event| {
            let turn = if let Event::Step(id, _) = event { referee.turn_in(id) } else { None };
            referee.accept(&mut event)?;
            match (event, turn, referee.latest()) {
                (Event::Start { setup, .. }, ..) => shared.start(setup.game()),
                (
                    Event::Step(_, Step::Throw(_, faces)),
                    Some(Turn::Chance(throw)),
                    Some(current),
                ) => {
                    shared.add(current.setup.game(), current.number, throw, &faces);
                }
                _ => {}
            }
            Ok(())
        });
        read.map(drop)
    }

    fn finish(self) -> Findings {
        if self.changed {
            self.cache.save(self.home);
        }
        self.findings
    }
}
