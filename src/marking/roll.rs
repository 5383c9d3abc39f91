//! Which of the papers count: one student's first good line, and never a friend's.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::paper::{Flaw, Paper, Work};
use crate::analysis::class::SameDice;

/// The form's email or name for someone, or else the name that they typed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Student(String);

impl Paper {
    pub fn student(&self) -> Student {
        let email = &self.respondent.email;
        Student(if email.is_empty() { &self.name } else { email }.to_lowercase())
    }

    /// Whether every word of the name in its line is in the form's name or email.
    fn bears_its_own_name(&self, work: &Work) -> bool {
        let known = format!("{} {}", self.respondent.name, self.respondent.email).to_lowercase();
        let typed = work.typed_name.to_lowercase();
        typed.split(|c: char| !c.is_alphanumeric()).all(|word| known.contains(word))
    }
}

impl Work {
    fn dice(&self) -> Vec<SameDice> {
        self.matches.iter().map(|(assignment, _)| assignment.dice()).collect()
    }

    fn moves(&self) -> Vec<(u32, Arc<str>)> {
        self.matches.iter().map(|(_, entrant)| (entrant.number, entrant.moves.clone())).collect()
    }
}

/// Where students of one form gave the same line, it is theirs whose name it bears, or else the first's.
pub fn strike_copies(papers: &mut [Paper]) {
    let mut holders: HashMap<_, Vec<(usize, bool)>> = HashMap::new();
    for (index, paper) in papers.iter().enumerate().filter(|(_, paper)| paper.row.is_some()) {
        let Ok(work) = &paper.work else { continue };
        let line = (work.typed_name.clone(), work.dice(), work.moves());
        holders.entry(line).or_default().push((index, paper.bears_its_own_name(work)));
    }
    for holders in holders.into_values() {
        let &(owner, _) = holders.iter().find(|(_, is_named)| *is_named).unwrap_or(&holders[0]);
        let why = format!("it is the line of {}. Ask for their own", papers[owner].name);
        for (index, is_named) in holders {
            if !is_named && papers[index].student() != papers[owner].student() {
                let copy = &mut papers[index];
                copy.work = Err(Flaw::Copied.because(&why));
                // The name in the line is its owner's.
                if copy.respondent.name.is_empty() {
                    let email = &copy.respondent.email;
                    copy.name = if email.is_empty() { &copy.place } else { email }.clone();
                }
            }
        }
    }
}

/// A student has one try at a match. Among friends, only the very same play is a repeat.
pub fn strike_repeats(papers: &mut [Paper], is_a_class: bool) {
    let mut firsts = HashMap::new();
    for paper in papers {
        let Ok(work) = &paper.work else { continue };
        let play = if is_a_class { Vec::new() } else { work.moves() };
        let entry = firsts.entry((paper.student(), work.dice(), play));
        let first = entry.or_insert_with(|| (paper.place.clone(), false));
        if std::mem::replace(&mut first.1, true) {
            let why = format!("their first line counts, at {}", first.0);
            paper.work = Err(Flaw::Repeat.because(why));
        }
    }
}

/// A paper that is no good is no trouble, if another of that student's is.
pub fn forgive(papers: &mut [Paper], completed: &HashSet<Student>) {
    for paper in papers.iter_mut().filter(|paper| completed.contains(&paper.student())) {
        if paper.work.as_ref().is_err_and(|unmarked| unmarked.flaw != Flaw::Repeat) {
            paper.work = Err(Flaw::Replaced.because("another line of theirs counts"));
        }
    }
}
