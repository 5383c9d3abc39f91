//! The parts of a mode's report, as blocks.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;

use crate::games;
use crate::play::report::{BEST_PLAY, ChangeBar, Part, ReportRow, Stop, Tone};
use crate::rules::words::thousands;
use crate::ui::view::{
    Block, Choice, ChoiceKind, Choices, Column, Figures, Meter, MeterKind, Meters, Number, Panel,
    Phrase, Pieces, Priority, Prose, ProseKind, Row, Table, Words, bad, good, notable, plain,
    quiet, strong,
};

const CALENDAR_WEEKS: i64 = 4;

/// `kind` is for its sentences.
pub fn blocks(parts: &[Part], kind: ProseKind) -> Vec<Block> {
    let mut blocks = Vec::new();
    for part in parts {
        match (blocks.last_mut(), block(part, kind)) {
            (Some(Block::Figures(list)), Block::Figures(more)) => list.0.extend(more.0),
            (_, block) => blocks.push(block),
        }
    }
    blocks
}

/// For a report that fills a screen. The later give way first, and its table has the cursor.
pub fn rows(parts: &[Part], cursor: usize) -> Vec<Vec<Panel>> {
    let row = |part: &Part| match (part, block(part, ProseKind::Remark)) {
        (Part::Trophy(_, made_by), score) => {
            vec![score.into(), Panel::spare(Pieces::emblem(&games::tokens(made_by), 1.0))]
        }
        (Part::Table(..), Block::Table(table)) => {
            vec![Panel::from(table.with_cursor(cursor)).with_priority(Priority::Useful)]
        }
        (_, block) => vec![Panel::from(block).with_priority(Priority::Useful)],
    };
    parts.iter().map(row).collect()
}

fn block(part: &Part, kind: ProseKind) -> Block {
    match part {
        Part::Sentence(tone, text) => Prose::new(kind, Phrase::new(*tone, text)).into(),
        Part::Figure(label, figure) => Figures::of([(label, figure)]).into(),
        &Part::Trophy(score, _) => Number::new(Words::new(), notable(thousands(score))).into(),
        Part::Holdings(build) => {
            Choices { kind: ChoiceKind::Chips, choices: build.owned().map(Choice::chip).collect() }
                .into()
        }
        &Part::Lives(left, of) => {
            let hearts = (0..of).map(|life| if life < left { " ♥" } else { " ·" });
            Figures(vec![(quiet("Lives"), bad(String::from_iter(hearts)))]).into()
        }
        Part::Track(_, groups) => Prose::remark(track(groups)).into(),
        Part::Bars(bars, _) => {
            Meters { kind: MeterKind::Change, meters: bars.iter().map(change).collect() }.into()
        }
        Part::Table(headings, rows) => table(headings, rows).into(),
        Part::Calendar { today, done } => calendar(*today, done).into(),
    }
}

fn change(bar: &ChangeBar) -> Meter {
    let tone = Tone::good_if(bar.length >= 0.0);
    Meter::new(plain(bar.label), strong(&bar.figure), Some(bar.length), tone)
}

fn track(groups: &[Vec<Stop>]) -> Words {
    let gap = if groups.len() > 1 { "" } else { " " };
    let stop = |stop: &Stop| match stop {
        Stop::Passed => good(format!("■{gap}")),
        Stop::Failed => bad(format!("□{gap}")),
        Stop::Here => notable(format!("◆{gap}")),
        Stop::Ahead => quiet(format!("·{gap}")),
    };
    let groups = groups.iter().map(|stops| Vec::from_iter(stops.iter().map(stop)));
    Vec::from_iter(groups).join(&quiet(" › "))
}

/// A row that is too wide ends at a comma, and not in the middle of a word. If a label and its
/// remark are still too wide, the label goes.
fn table(headings: &[&str], rows: &[ReportRow]) -> Table {
    let count = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut columns =
        Vec::from_iter((0..count).map(|index| Column::text(headings.get(index).unwrap_or(&""))));
    if headings.is_empty() && count == 2 {
        columns[0].priority = Priority::Useful;
    }
    let cell = |row: &ReportRow, index: usize| {
        let text = row.cells.get(index).map_or("", String::as_str);
        let comma = if index > 0 { text.rfind(", ") } else { None };
        let (start, last_clause) = text.split_at(comma.unwrap_or(text.len()));
        // A row's tone is the player's own, which is not best play's.
        let tone = if headings.get(index) == Some(&BEST_PLAY) { Tone::Plain } else { row.tone };
        vec![Phrase::new(tone, start), Phrase::new(tone, last_clause).extra()]
    };
    let row = |row: &ReportRow| Row {
        cells: (0..count).map(|index| cell(row, index)).collect(),
        ..Row::default()
    };
    Table::new(columns, rows.iter().map(row))
}

/// The last few weeks, with the days that were played lit.
fn calendar(today: Date, done: &BTreeSet<Date>) -> Table {
    let since_monday = i64::from(today.weekday().to_monday_zero_offset());
    let first = today.saturating_sub((since_monday + 7 * (CALENDAR_WEEKS - 1)).days());
    let day = |date: Date| match date {
        _ if done.contains(&date) => good(format!("{:>2}✓", date.day())),
        _ if date > today => plain(""),
        _ if date == today => strong(format!("{:>2} ", date.day())),
        _ => quiet(format!("{:>2} ", date.day())),
    };
    let week = |monday: Date| Row::of(monday.series(1.day()).take(7).map(day));
    let weeks = first.series(1.week()).take(CALENDAR_WEEKS as usize).map(week);
    Table::new(["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"].map(Column::text), weeks)
}

/// Every move of a position with its figure, best first. Each row has a name and a figure.
pub fn ranking(heading: &str, rows: &[ReportRow], scroll: usize) -> Panel {
    let rank = |row: &ReportRow| {
        let mark = match row.tone {
            Tone::Good => '✓',
            Tone::Bad => '✗',
            _ => ' ',
        };
        let name = Phrase::new(row.tone, format!("{mark}{}", row.cells[0]));
        Meter::new(name, Phrase::new(row.tone, &row.cells[1]), row.bar, row.tone)
    };
    let heading = Figures(vec![(plain(""), quiet(heading))]);
    let ranks =
        Meters { kind: MeterKind::Ranking(scroll), meters: rows.iter().map(rank).collect() };
    Panel::new("Every move", vec![heading.into(), ranks.into()])
}
