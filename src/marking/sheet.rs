//! Marks as a spreadsheet holds them. A form comes back whole, with our columns after its own.

use std::io::{self, Write};

use strum::Display;

use super::paper::Paper;
use super::pile::Pile;
use super::runs::Runs;
use crate::analysis::class::{Assignment, Class, Placed};
use crate::rules::kiln;
use crate::rules::measure::four_places;
use crate::rules::words::joined;
use crate::store::spreadsheet::{cell, csv_row, text_cell};

/// How many of those who made the same moves are named.
pub const TWINS_LISTED: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "snake_case")]
enum Column {
    Seed,
    Game,
    Options,
    Match,
    Rank,
    Name,
    Outcome,
    Score,
    Skill,
    Hinted,
    SameAs,
    Status,
    Note,
    Source,
    Completed,
    Right,
    Decisions,
}

use Column::*;

const FOR_FRIENDS: &[Column] = &[
    Seed, Game, Options, Match, Rank, Name, Outcome, Score, Skill, Hinted, SameAs, Status, Note,
    Source,
];
const FOR_A_CLASS: &[Column] = &[
    Completed, Status, Note, Name, Outcome, Score, Right, Decisions, Hinted, SameAs, Seed, Game,
    Options, Match, Source,
];

type Cells = Vec<(Column, String)>;

#[derive(Default)]
pub struct Sheet {
    /// Each with its paper's place in the pile.
    rows: Vec<(usize, Cells)>,
}

impl Sheet {
    pub fn add(&mut self, class: &Class) {
        let Assignment { seed, setup, number, .. } = &class.assignment;
        let row = |player @ Placed { entrant, attempt }: &Placed| {
            let cells = vec![
                (Seed, text_cell(seed.as_str())),
                (Game, setup.game().to_string()),
                (Options, setup.options.to_string()),
                (Match, cell(*number)),
                (Rank, cell(class.rank(player))),
                (Outcome, player.outcome()),
                (Score, cell(attempt.verdict.map(|verdict| verdict.score))),
                (Skill, four_places(attempt.skill)),
                (Right, attempt.accuracy.best.to_string()),
                (Decisions, attempt.accuracy.decisions.to_string()),
                (Hinted, entrant.aid.hints.to_string()),
                (SameAs, text_cell(joined(player.unlikely_twins().take(TWINS_LISTED), "; "))),
                (Status, entrant.doubt.map_or("ok".into(), |doubt| doubt.to_string())),
                (Note, joined(entrant.aid.told(), "; ")),
            ];
            (entrant.paper, cells)
        };
        self.rows.extend(class.players.iter().map(row));
    }

    fn add_runs(&mut self, runs: &Runs, papers: &[Paper]) {
        for runner in &runs.runners {
            let cells = vec![
                (Seed, text_cell(runs.seed.as_str())),
                (Game, kiln::table::ID.into()),
                (Options, text_cell(runs.settings.to_string())),
                (Rank, runs.rank(runner).to_string()),
                (Outcome, runner.outcome().into()),
                (Score, runner.run.score.to_string()),
                (Hinted, runner.is_aided.to_string()),
                (Status, "ok".into()),
            ];
            let paper = papers.iter().position(|paper| paper.place == runner.place);
            self.rows.extend(paper.map(|paper| (paper, cells)));
        }
    }

    /// Once all the pile's classes have been added.
    pub fn write(mut self, pile: &Pile, out: &mut dyn Write) -> io::Result<()> {
        pile.runs.iter().for_each(|runs| self.add_runs(runs, &pile.papers));
        for (index, paper) in pile.papers.iter().enumerate() {
            let Err(unmarked) = &paper.work else { continue };
            let cells = vec![(Status, unmarked.flaw.to_string()), (Note, text_cell(&unmarked.why))];
            self.rows.push((index, cells));
        }
        if pile.is_a_class {
            self.rows.sort_by_key(|(paper, _)| *paper);
        }
        let ours = if pile.is_a_class { FOR_A_CLASS } else { FOR_FRIENDS };
        let theirs = their_columns(&pile.papers);
        let headings = theirs.iter().map(|(heading, _)| their_cell(heading));
        csv_row(out, headings.chain(ours.iter().map(Column::to_string)))?;
        for (index, cells) in &self.rows {
            let paper = &pile.papers[*index];
            let their = |&(heading, nth): &(&str, usize)| {
                let (form, row) = paper.row.as_ref()?;
                let columns = form.headings.iter().zip(&form.rows[*row].cells);
                Some(their_cell(columns.filter(|(other, _)| *other == heading).nth(nth)?.1))
            };
            let our = |&column: &Column| match column {
                Name => text_cell(&paper.name),
                Source => text_cell(&paper.place),
                Completed => u8::from(pile.completed.contains(&paper.student())).to_string(),
                _ => cell(cells.iter().find(|(other, _)| *other == column).map(|(_, it)| it)),
            };
            let row = theirs.iter().map(|column| their(column).unwrap_or_default());
            csv_row(out, row.chain(ours.iter().map(our)))?;
        }
        Ok(())
    }
}

/// Those of all the forms: each a heading, and how many before it in its form have the same.
fn their_columns(papers: &[Paper]) -> Vec<(&str, usize)> {
    let mut columns = Vec::new();
    for (form, _) in papers.iter().flat_map(|paper| &paper.row).filter(|(_, row)| *row == 0) {
        for (at, heading) in form.headings.iter().enumerate() {
            let nth = form.headings[..at].iter().filter(|other| *other == heading).count();
            let column = (heading.as_str(), nth);
            columns.extend((!columns.contains(&column)).then_some(column));
        }
    }
    columns
}

/// A number stays one, and an answer of several lines is put on one.
fn their_cell(text: &str) -> String {
    if text.parse::<f64>().is_ok() { text.into() } else { text_cell(joined(text.lines(), " ")) }
}
