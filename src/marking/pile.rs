//! Everything that was handed in, sorted by the dice that it had.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::paper::{Bundle, Delivery, Flaw, Paper, Unmarked};
use super::roll::{self, Student};
use super::runs::Runs;
use crate::analysis::class::{Assignment, Class, Doubt, Entrant};
use crate::rules::solver::Solvers;
use crate::rules::words::inert;
use crate::store::library::Library;
use crate::store::names::is_ours;

#[derive(Default)]
pub struct Pile {
    /// In the order in which they were given.
    pub papers: Vec<Paper>,
    /// They are hand-ins, which are marked for completion. Friends are ranked.
    pub is_a_class: bool,
    /// Those who finished the match that most did.
    pub completed: HashSet<Student>,
    /// The largest first.
    pub groups: Vec<(Assignment, Vec<Entrant>)>,
    pub runs: Vec<Runs>,
    pub notes: Vec<String>,
}

/// Of several exports of one form, only the longest is kept.
fn drop_older_exports(bundles: &mut [Bundle]) {
    let forms = bundles.iter().enumerate().filter_map(|(at, it)| Some((at, it.form.clone()?)));
    let forms = Vec::from_iter(forms);
    for (at, form) in &forms {
        let exports = forms.iter().filter(|(_, other)| form.is_the_same_as(other));
        let newest = exports.max_by_key(|(_, other)| other.rows.len()).map_or(*at, |it| it.0);
        if newest != *at {
            let [old, new] = [*at, newest].map(|at| &bundles[at].source);
            let note = format!("{old} is left out, since {new} is a later export of the same form");
            bundles[*at] = Bundle { notes: vec![note], ..Bundle::default() };
        }
    }
}

impl Pile {
    pub fn of(deliveries: &[Delivery], library: &Library) -> Self {
        let deliveries = Vec::from_iter(deliveries.iter().flat_map(|it| it.unzipped(library)));
        let named = deliveries.par_iter().zip(names(&deliveries));
        let mut bundles: Vec<_> = named.map(|(it, name)| it.bundle(&name, library)).collect();
        drop_older_exports(&mut bundles);
        let mut pile = Self::default();
        for bundle in bundles {
            pile.papers.extend(bundle.papers);
            pile.notes.extend(bundle.notes);
        }
        let mut works = pile.papers.iter().flat_map(|paper| &paper.work);
        pile.is_a_class = works.any(|work| work.is_a_hand_in);
        roll::strike_copies(&mut pile.papers);
        roll::strike_repeats(&mut pile.papers, pile.is_a_class);
        pile.sort();
        pile.raise_doubts();
        roll::forgive(&mut pile.papers, &pile.completed);
        pile
    }

    fn sort(&mut self) {
        let works = self.papers.iter().flat_map(|paper| &paper.work);
        for run in works.filter_map(|work| work.run.clone()).filter(|_| !self.is_a_class) {
            run.join(&mut self.runs);
        }
        // A run that has no rival is marked table by table.
        self.runs.retain(|runs| runs.runners.len() > 1);
        let is_ranked = |run: &Runs| self.runs.iter().any(|runs| runs.is_like(run));
        let mut groups = BTreeMap::new();
        for (index, paper) in self.papers.iter_mut().enumerate() {
            let Ok(work) = &mut paper.work else { continue };
            if work.run.as_ref().is_some_and(is_ranked) {
                continue;
            }
            for (assignment, entrant) in work.matches.drain(..) {
                let group = groups.entry(assignment.dice());
                let (_, entrants) = group.or_insert((assignment, Vec::new()));
                entrants.push(Entrant {
                    name: paper.name.as_str().into(),
                    paper: index,
                    ..entrant
                });
            }
        }
        self.groups = groups.into_values().collect();
        self.groups.sort_by_key(|(_, entrants)| Reverse(entrants.len()));
    }

    /// The largest group is taken to be what was set.
    fn raise_doubts(&mut self) {
        let Some((set, most)) = self.groups.first() else { return };
        let (seed, game, size) = (set.seed.clone(), set.setup.game(), most.len());
        let student = |entrant: &Entrant| self.papers[entrant.paper].student();
        let did_it: HashSet<Student> = most.iter().map(student).collect();
        for (assignment, entrants) in &mut self.groups {
            let is_few = entrants.len() < size;
            let is_near = self.is_a_class || assignment.setup.game() == game;
            for entrant in entrants {
                if is_few && assignment.seed != seed {
                    entrant.doubt = Some(Doubt::OtherSeed);
                } else if is_few && is_near && !did_it.contains(&student(entrant)) {
                    entrant.doubt = Some(Doubt::OtherMatch);
                } else {
                    self.completed.insert(student(entrant));
                }
            }
        }
    }

    /// Takes the groups out, and marks each as it is asked for, so that few are in memory at once.
    pub fn mark<'a>(&mut self, solvers: &'a mut Solvers) -> impl Iterator<Item = Class> + use<'a> {
        let is_ranked = !self.is_a_class;
        std::mem::take(&mut self.groups).into_iter().map(move |(assignment, entrants)| {
            let solver = assignment.setup.solve_with(solvers);
            Class::of(assignment, entrants, is_ranked, &solver)
        })
    }

    /// "Jo played another seed", for each who did. Ask before the groups are marked.
    pub fn doubts(&self) -> impl Iterator<Item = (Student, String)> {
        let entrants = self.groups.iter().flat_map(|(_, entrants)| entrants);
        entrants.filter_map(|entrant| {
            let told = format!("{} {}", inert(&entrant.name), entrant.doubt?);
            Some((self.papers[entrant.paper].student(), told))
        })
    }

    pub fn unmarked(&self) -> impl Iterator<Item = (&Paper, &Unmarked)> {
        self.papers.iter().filter_map(|paper| Some((paper, paper.work.as_ref().err()?)))
    }

    /// "Zoë (responses.csv, row 7): that code has been cut short...", for what needs seeing to, and
    /// then for what does not.
    pub fn unmarked_told(&self) -> [Vec<String>; 2] {
        let mut told = [Vec::new(), Vec::new()];
        for (Paper { name, place, .. }, Unmarked { flaw, why }) in self.unmarked() {
            let is_named_by_its_place = name.split(", ").all(|part| place.contains(part));
            let is_harmless = matches!(flaw, Flaw::Repeat | Flaw::Replaced);
            told[usize::from(is_harmless)].push(match is_named_by_its_place {
                true => format!("{place}: {why}"),
                false => format!("{} ({place}): {why}", inert(name)),
            });
        }
        told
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
        let owner = folder.trim_end_matches("recordings").trim_end_matches(SLASHES);
        let owner = owner.rsplit(SLASHES).next().unwrap_or_default();
        let is_a_person = !["", ".", "..", "tossup"].contains(&owner) && !is_everyones(folder);
        match stem {
            _ if is_ours(stem) && is_a_person => owner.into(),
            stem if stems[stem] > 1 => path.clone(),
            stem => stem.into(),
        }
    };
    paths.iter().map(name).collect()
}
