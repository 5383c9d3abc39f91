//! Past matches and runs: watch one, send it, carry on with its session, or play its seed afresh.

use strum::VariantArray;

use crate::analysis::digest::{Digest, Ended};
use crate::analysis::records::Records;
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::play::modes::{self, race};
use crate::play::report::Tone;
use crate::play::request::{ModeId, Request};
use crate::rules::medal::Medal;
use crate::rules::turn::Outcome;
use crate::rules::words::sentence;
use crate::session::event::MatchId;
use crate::tasks::{Job, Output, Snapshot};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{
    Column, Phrase, Priority, Prose, Row, Sheet, Table, View, bad, plain, quiet,
};

const PAGE: usize = 20;
/// The rows that are described at a time, and those either side, which is more than any window shows.
const STRETCH: usize = 100;
const MARGIN: usize = 60;
const HELP: &str = "Your matches and runs, from the session that you played last. Watch one again, resume its session where that stopped, or play its seed afresh as practice.\n\
    Send gives a line for a friend, or a race's answer. A long session lists its last ten matches, and the rest are in its replay.";

#[derive(Default)]
pub struct History {
    cursor: usize,
    /// What is to be done with which match, once its recording has been read.
    asked: Option<(Action, MatchId)>,
}

#[derive(Clone, Copy)]
enum Entry<'a> {
    Session(&'a Digest),
    Match(&'a Digest, &'a Ended),
    /// A file that would not open, and why.
    Damaged(&'a str),
}

/// A session has a row of its own unless its matches are all that there is to say of it.
fn entries(records: &Records) -> impl Iterator<Item = Entry<'_>> {
    let sessions = records.by_recency().flat_map(|digest| {
        let ended = if digest.run.is_none() { &digest.ended[..] } else { &[] };
        let has_more =
            ended.is_empty() || digest.is_unfinished() || digest.tally.games > ended.len() as u64;
        let matches = ended.iter().rev().map(move |ended| Entry::Match(digest, ended));
        has_more.then_some(Entry::Session(digest)).into_iter().chain(matches)
    });
    sessions.chain(records.damaged.iter().map(|(_, why)| Entry::Damaged(why)))
}

fn length(shared: &Shared) -> usize {
    shared.known.records().map_or(0, |records| entries(records).count())
}

fn row(entry: Entry, records: &Records) -> Row {
    let medal_of = |game: &str| CATALOG.get(game).map(|rules| rules.info.medal);
    let (digest, at, played, result, medal) = match entry {
        Entry::Session(digest) => {
            let medal = match (modes::of(&digest.header), &digest.games[..]) {
                (Ok(mode), [only]) if mode.picks_games() => medal_of(&only.game),
                (mode, _) => mode.ok().map(|mode| mode.medal),
            };
            (digest, None, modes::name_of(digest, &CATALOG), digest.result(), medal)
        }
        Entry::Match(digest, ended) => {
            let name = CATALOG.get(&ended.game).map_or("", |rules| rules.info.name);
            (digest, ended.at, name.into(), ended.result.clone(), medal_of(&ended.game))
        }
        Entry::Damaged(_) => {
            return Row::of(["A file that does not open", "", "", ""].map(bad))
                .wearing(Medal::LOSS);
        }
    };
    // Where room is short, a result loses its figures.
    let (outcome, figures) = result.split_at(result.find(", ").unwrap_or(result.len()));
    let known = Outcome::VARIANTS.iter().find(|known| known.past_tense() == outcome);
    let cells = vec![
        plain(played).into(),
        quiet(records.when(at.unwrap_or(digest.played))).into(),
        vec![
            Phrase::new(known.map_or(Tone::Plain, |&it| it.into()), outcome),
            plain(figures).extra(),
        ],
        plain(&digest.header.seed).into(),
    ];
    Row { medal, cells, ..Row::default() }
}

impl History {
    fn moved(&self, action: Action, length: usize) -> Option<usize> {
        let last = length.checked_sub(1)?;
        Some(match action {
            Action::First => 0,
            Action::Last => last,
            Action::Left if self.cursor == 0 => return None,
            Action::Left => self.cursor.saturating_sub(PAGE),
            Action::Right if self.cursor == last => return None,
            Action::Right => last.min(self.cursor + PAGE),
            Action::Up | Action::Down => action.step_round(self.cursor, length),
            _ => return None,
        })
    }

    /// Resumes what is selected, sends it, plays its seed afresh, or else watches it.
    fn open(&mut self, action: Action, shared: &Shared) -> Vec<Effect> {
        let records = shared.known.records().ok();
        let (digest, ended) = match records.and_then(|records| entries(records).nth(self.cursor)) {
            Some(Entry::Session(digest)) => (digest, None),
            Some(Entry::Match(digest, ended)) => (digest, Some(ended)),
            Some(Entry::Damaged(why)) => return vec![Effect::notify(why)],
            None => return Vec::new(),
        };
        let header = &digest.header;
        let is_an_answer = race::only_opens_an_answer(header, &CATALOG);
        match (action, ended) {
            (Action::Resume, _) => vec![shared.resume(&digest.file)],
            (Action::Afresh, _) if !header.suits_free_play() => {
                vec![Effect::notify("that seed's dice belong to its mode, not to free play")]
            }
            (Action::Afresh, _) => {
                let request = Request::new(ModeId::FREE).on(&header.seed);
                let remark = "a new practice session has begun with that seed. Choose a game";
                vec![Effect::Start(Job::Open(request)), Effect::notify(remark)]
            }
            (_, Some(ended)) => {
                self.asked = Some((action, ended.id));
                vec![Effect::Start(Job::Read(digest.file.clone()))]
            }
            (Action::Share, None) if is_an_answer => {
                vec![Effect::notify("that is a friend's answer, with no match of yours to send")]
            }
            (Action::Share, None) => vec![Effect::Start(Job::Send(digest.file.clone()))],
            // It has a result to show, and no play.
            (_, None) if is_an_answer => vec![shared.resume(&digest.file)],
            (_, None) => vec![Effect::Start(Job::Load(digest.file.clone()))],
        }
    }

    fn carry_on(&mut self, read: Snapshot, shared: &Shared) -> Option<Effect> {
        let (action, id) = self.asked.take()?;
        // The file may have been changed since it was listed.
        read.session().matches().iter().find(|played| played.id == id)?;
        if action == Action::Share {
            return Some(shared.send(read.to_send(Some(id))));
        }
        let start = read.session().moment(id, 0);
        Some(Effect::Open(Route::Replay(read, Some(start))))
    }

    fn table(&self, records: &Records, length: usize) -> Table {
        let start = self.cursor / STRETCH * STRETCH;
        let shown = start.saturating_sub(MARGIN)..length.min(start + STRETCH + MARGIN);
        let rows = entries(records).skip(shown.start).take(shown.len());
        let columns = [
            Column::text("Played"),
            Column::text("When"),
            Column::text("Result"),
            Column::text("Seed").with_priority(Priority::Spare),
        ];
        let table =
            Table::new(columns, rows.map(|entry| row(entry, records))).with_cursor(self.cursor);
        Table { rows_before: shown.start, rows_after: length - shown.end, ..table }
    }
}

impl Screen for History {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        self.cursor = self.cursor.min(length(shared).saturating_sub(1));
        let action = match event {
            ScreenEvent::Action(action) => action,
            ScreenEvent::Done(Output::Read(read)) => {
                return Some(Vec::from_iter(self.carry_on(read, shared)));
            }
            _ => return None,
        };
        match action {
            Action::Click(Target::Row(row)) if row != self.cursor => self.cursor = row,
            Action::Confirm
            | Action::Throw
            | Action::Click(_)
            | Action::Resume
            | Action::Share
            | Action::Afresh => return Some(self.open(action, shared)),
            _ => self.cursor = self.moved(action, length(shared))?,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let sheet = Sheet::titled("History").wearing(Medal::HISTORY);
        let records = match &shared.known.records {
            None => return View::Sheet(sheet.saying("Reading your recordings...")),
            Some(Records { unlisted: Some(why), .. }) => {
                return View::Sheet(sheet.saying(sentence(why)));
            }
            Some(records) => records,
        };
        let length = length(shared);
        let detail = match entries(records).nth(self.cursor) {
            // A finger has no use for a file's name.
            Some(Entry::Session(digest) | Entry::Match(digest, _)) => vec![
                quiet(format!("{} of {length}.", self.cursor + 1)).about_keys(),
                quiet(format!(" Seed {}.\n{}", digest.header.seed, digest.file)).about_keys(),
            ],
            Some(Entry::Damaged(why)) => quiet(why).into(),
            None => {
                return View::Sheet(
                    sheet.saying("No sessions yet. Every game that you play is kept here."),
                );
            }
        };
        View::Sheet(sheet.with(self.table(records, length)).with_foot(Prose::body(detail)))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let length = length(shared);
        let records = shared.known.records().ok();
        let has_a_match = match records.and_then(|records| entries(records).nth(self.cursor)) {
            Some(Entry::Session(digest) | Entry::Match(digest, _)) => digest.tally.games > 0,
            _ => false,
        };
        let controls = [
            Control::new(Action::Confirm, "replay"),
            Control::new(Action::Resume, "resume"),
            Control::new(Action::Share, "send").ready_if(has_a_match),
            Control::new(Action::Afresh, "seed afresh").out_of_sight(),
            Control::up_down("choose"),
            Control::across("page").when(length > PAGE),
        ];
        let controls = controls.map(|control| control.when(length > 0)).into();
        Keys { title: "History", help: HELP, scope: Scope::History, controls }
    }
}
