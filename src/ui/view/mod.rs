//! What a screen's `view` returns: what it says and offers, and never where that goes or what
//! colour it has. `ui/draw` puts it in a terminal, and `web/src/view` makes elements of it.
//!
//! A [`View`] has a few named places, and each of those holds [`Block`]s.

mod block;
mod chart;
mod choices;
mod figures;
mod pieces;
mod places;
mod table;
mod words;

pub use block::{Block, Felt, FeltLayout};
pub use chart::{Axis, Chart, Columns, Map, Stroke};
pub use choices::{Choice, ChoiceKind, Choices, Entry, Field, Form};
pub use figures::{Figures, Headline, Meter, MeterKind, Meters, Number, Slider};
pub use pieces::{Ground, Mark, Pieces, Slot};
pub use places::{Board, Menu, Panel, Sheet, View};
pub use table::{Column, ColumnKind, Priority, Row, Table};
pub use words::{Phrase, Prose, ProseKind, Role, Words};
pub use words::{bad, good, notable, plain, quiet, sentences, strong};
