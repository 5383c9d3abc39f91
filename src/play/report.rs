//! What a mode has to say, in a form that the full screen draws and plain mode reads out.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::Serialize;

use super::link::{Link, WebAddress};
use super::request::Request;
use crate::analysis::review::Grade;
use crate::rules::game_move::GameMove;
use crate::rules::kiln::build::Build;
use crate::rules::kiln::upgrades::{Owned, Upgrade};
use crate::rules::medal::Medal;
use crate::rules::setup::Setup;
use crate::rules::turn::Outcome;
use crate::rules::words::{count, joined, sentence, thousands};
use crate::session::event::{MatchId, Note};

/// The heading of a column that tells how best play fared.
pub const BEST_PLAY: &str = "Best play";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Tone {
    #[default]
    Plain,
    Quiet,
    Strong,
    Notable,
    Good,
    Bad,
}

impl Tone {
    pub fn good_if(good: bool) -> Self {
        if good { Self::Good } else { Self::Bad }
    }
}

impl From<Outcome> for Tone {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Good,
            Outcome::Loss => Self::Bad,
            Outcome::Draw => Self::Notable,
        }
    }
}

/// The end of a match or of a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub title: String,
    pub tone: Tone,
    /// Whether it is rare enough to celebrate.
    pub triumph: bool,
    pub grade: Option<Grade>,
    pub parts: Vec<Part>,
    pub placement: Placement,
    pub share: Option<Share>,
    /// What to play next, and how to offer it: "play again".
    pub sequel: Option<(String, Request)>,
}

/// Where the report on a match goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// Over the table, as a card.
    #[default]
    Over,
    /// Beside the table, as an answer: this move is lit, and the report's rows rank the moves.
    /// `yours` is the row of the one that was played.
    Beside { lit: GameMove, yours: usize },
}

/// Lines to paste to a friend, which give nothing away.
#[derive(Clone, Debug, PartialEq)]
pub struct Share {
    with_squares: String,
    /// For where squares cannot be shown, or would be read out one by one.
    in_words: String,
    /// How to play the same, which comes last.
    link: Link,
    pub kind: ShareKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShareKind {
    Result,
    /// A friend is waiting for it.
    Answer,
    /// It is for a teacher's form, and not for a chat.
    HandIn,
}

impl Share {
    /// A row of squares for each row of results, and None for one that was not reached. `words`
    /// are for a good result and a bad one, and `lines` puts them among the rest.
    pub fn of_results(
        rows: &[Vec<Option<bool>>],
        between_rows: &str,
        [good, bad]: [&str; 2],
        link: Link,
        lines: impl Fn(&str) -> String,
    ) -> Self {
        let squares = rows.iter().map(|row| squares(row.iter().copied()));
        let words = rows.iter().flatten().flatten().map(|&went| if went { good } else { bad });
        Self {
            with_squares: lines(&joined(squares, between_rows)),
            in_words: lines(&sentence(joined(words, ", "))),
            link,
            kind: ShareKind::Result,
        }
    }

    pub fn new(text: String, link: Link) -> Self {
        Self { with_squares: text.clone(), in_words: text, link, kind: ShareKind::Result }
    }

    pub fn text(&self, ascii: bool, address: Option<&WebAddress>) -> String {
        let lines = if ascii { &self.in_words } else { &self.with_squares };
        let address = if self.kind == ShareKind::HandIn { None } else { address };
        format!("{lines}{}", self.link.to_share(address))
    }
}

pub fn squares(results: impl IntoIterator<Item = Option<bool>>) -> String {
    let square = |result| match result {
        Some(true) => '🟩',
        Some(false) => '🟥',
        None => '⬜',
    };
    results.into_iter().map(square).collect()
}

impl Report {
    /// Its table's headings and rows, if it has one.
    pub fn table(&self) -> (&[&'static str], &[ReportRow]) {
        let table = self.parts.iter().find_map(|part| match part {
            Part::Table(headings, rows) => Some((&headings[..], &rows[..])),
            _ => None,
        });
        table.unwrap_or_default()
    }

    pub fn rows(&self) -> &[ReportRow] {
        self.table().1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Sentence(Tone, String),
    /// A label and its figure.
    Figure(String, String),
    /// What a stop is called, and the stops along a way, in groups.
    Track(&'static str, Vec<Vec<Stop>>),
    /// A run's score, and what made it.
    Trophy(u32, Emblem),
    Holdings(Build),
    /// How many are left, of how many.
    Lives(u8, u8),
    /// Gains and losses, and the same in a sentence.
    Bars(Vec<ChangeBar>, String),
    /// A heading for each column, which may be empty, and the rows.
    Table(Vec<&'static str>, Vec<ReportRow>),
    Calendar {
        today: Date,
        done: BTreeSet<Date>,
    },
}

impl Part {
    pub fn plain(text: impl ToString) -> Self {
        Self::Sentence(Tone::Plain, text.to_string())
    }

    pub fn figure(label: impl ToString, figure: impl ToString) -> Self {
        Self::Figure(label.to_string(), figure.to_string())
    }

    pub fn figures(figures: Vec<(&str, String)>) -> Vec<Self> {
        figures.into_iter().map(|(label, figure)| Self::figure(label, figure)).collect()
    }

    /// For where it cannot be drawn.
    pub fn in_sentences(&self) -> Vec<String> {
        match self {
            Self::Sentence(_, text) | Self::Bars(_, text) => vec![text.clone()],
            Self::Figure(label, figure) => vec![format!("{label}: {figure}.")],
            &Self::Trophy(score, _) => vec![format!("Score: {}.", thousands(score))],
            Self::Holdings(build) => {
                vec![sentence(joined(build.upgrades().map(Upgrade::name), ", "))]
            }
            Self::Lives(left, _) => vec![format!("Lives: {left}.")],
            Self::Track(noun, groups) => {
                let stops = groups.concat();
                let here = stops.iter().position(|&stop| stop == Stop::Here);
                Vec::from_iter(here.map(|here| format!("{noun} {} of {}.", here + 1, stops.len())))
            }
            Self::Table(headings, rows) => {
                let cell = |(column, text): (usize, &String)| match headings.get(column) {
                    Some(heading) if !heading.is_empty() => sentence(format!("{heading}: {text}")),
                    _ => sentence(text),
                };
                let told = |row: &ReportRow| {
                    let filled = row.cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
                    joined(filled.map(cell), " ")
                };
                rows.iter().map(told).collect()
            }
            Self::Calendar { today, done } => {
                let lately = done.range(today.saturating_sub(jiff::ToSpan::days(27))..).count();
                vec![format!("You played on {} of the last 28.", count(lately, "day"))]
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Passed,
    Failed,
    Here,
    Ahead,
}

impl Stop {
    /// The stops of a way so long, given how the first ones went.
    pub fn track(passed: impl IntoIterator<Item = bool>, length: usize) -> Vec<Self> {
        let behind =
            passed.into_iter().map(|passed| if passed { Self::Passed } else { Self::Failed });
        behind.chain([Self::Here]).chain(std::iter::repeat(Self::Ahead)).take(length).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChangeBar {
    pub label: &'static str,
    /// From -1 to 1.
    pub length: f64,
    pub figure: String,
}

impl ChangeBar {
    /// Bars on one scale, on which `least` would fill a bar if none is longer.
    pub fn scaled(
        changes: &[(&'static str, f64)],
        least: f64,
        figure: impl Fn(f64) -> String,
    ) -> Vec<Self> {
        let longest = changes.iter().map(|(_, change)| change.abs()).fold(least, f64::max);
        let bar = |&(label, change): &(&'static str, f64)| Self {
            label,
            length: change / longest,
            figure: figure(change),
        };
        changes.iter().map(bar).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReportRow {
    pub tone: Tone,
    pub cells: Vec<String>,
    /// The match that it stands for, which can be reviewed.
    pub played: Option<MatchId>,
    /// Its figure as a share of the best row's, where that can be drawn.
    pub bar: Option<f64>,
}

impl ReportRow {
    pub fn new(tone: Tone, cells: impl IntoIterator<Item = String>) -> Self {
        Self { tone, cells: cells.into_iter().collect(), played: None, bar: None }
    }
}

/// What is shown by its pieces.
#[derive(Clone, Debug, PartialEq)]
pub enum Emblem {
    Match(Box<Setup>),
    Upgrades(Vec<Upgrade>),
}

impl From<Build> for Emblem {
    fn from(build: Build) -> Self {
        Self::Upgrades(build.upgrades().collect())
    }
}

/// A choice between matches, which the player makes by number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    pub question: String,
    pub choices: Vec<Choice>,
    pub spread: Option<Box<Spread>>,
}

impl Offer {
    pub fn holdings(&self) -> impl Iterator<Item = Owned> {
        self.spread.iter().flat_map(|spread| spread.holdings.owned())
    }

    /// The cards, if they have been turned over to show their chances.
    pub fn turned_over(&self) -> Option<&[Choice]> {
        let cards = &self.spread.as_ref()?.cards;
        cards.iter().any(|card| !card.chances.is_empty()).then_some(cards)
    }
}

/// What lies round the choices between two tables of the Kiln.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// Who is coming, and what they do.
    pub boss: (Medal, String),
    pub holdings: Build,
    /// Cards that have been chosen among already, and lie where they were.
    pub cards: Vec<Choice>,
    /// What those came to.
    pub verdict: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The line of the recording that takes it.
    pub note: Note,
    pub title: String,
    pub text: String,
    pub figure: String,
    /// Small print. A small window keeps only the last, or none.
    pub notes: Vec<String>,
    pub pieces: Option<Emblem>,
    pub medal: Option<Medal>,
    /// How its match is played.
    pub rules: Option<&'static str>,
    /// What each is the chance of, and the figure once that is known.
    pub chances: Vec<(&'static str, Option<f64>)>,
    /// On a card that has been turned over, how it fared.
    pub tone: Tone,
    /// It is no card, but a short answer under them.
    pub is_an_answer: bool,
    /// What taking it is called.
    pub verb: &'static str,
}

impl Choice {
    pub fn new(note: Note, title: impl ToString, text: impl ToString) -> Self {
        Self {
            note,
            title: title.to_string(),
            text: text.to_string(),
            figure: String::new(),
            notes: Vec::new(),
            pieces: None,
            medal: None,
            rules: None,
            chances: Vec::new(),
            tone: Tone::Plain,
            is_an_answer: false,
            verb: "pick",
        }
    }
}
