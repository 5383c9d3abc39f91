//! Rows and columns.

use serde::Serialize;

use super::words::{Phrase, Words};
use crate::rules::medal::Medal;

/// What gives way where room is short. The later gives way first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Priority {
    #[default]
    Always,
    Useful,
    Spare,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// With a cursor, choosing a row sends its number as a `Target::Row`.
    pub cursor: Option<usize>,
    /// A long table gives only the rows round its cursor, and leaves out so many at each end.
    pub rows_before: usize,
    pub rows_after: usize,
}

impl Table {
    pub fn new(columns: impl Into<Vec<Column>>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { columns: columns.into(), rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub fn with_cursor(self, cursor: usize) -> Self {
        Self { cursor: Some(cursor), ..self }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Column {
    pub heading: String,
    pub kind: ColumnKind,
    pub priority: Priority,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ColumnKind {
    Text,
    Figure,
    /// It shows its row's `share`.
    Bar,
}

impl Column {
    pub fn text(heading: impl ToString) -> Self {
        Self { heading: heading.to_string(), kind: ColumnKind::Text, priority: Priority::Always }
    }

    pub fn figure(heading: impl ToString) -> Self {
        Self { kind: ColumnKind::Figure, ..Self::text(heading) }
    }

    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    pub medal: Option<Medal>,
    pub cells: Vec<Words>,
    pub share: f64,
}

impl Row {
    pub fn of(cells: impl IntoIterator<Item = Phrase>) -> Self {
        Self { cells: cells.into_iter().map(Words::from).collect(), ..Self::default() }
    }

    pub fn wearing(self, medal: Medal) -> Self {
        Self { medal: Some(medal), ..self }
    }
}
