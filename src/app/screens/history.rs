//! Past sessions: watch one, carry on with it, or play its seed afresh.

use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::play::modes::{self, race};
use crate::play::request::{ModeId, Request};
use crate::rules::words::sentence;
use crate::session::file_id::FileId;
use crate::tasks::Job;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Column, Need, Prose, Row, Sheet, Table, View, bad, plain, quiet};

const PAGE: usize = 20;
/// The rows that are described at a time, and those either side, which is more than any window shows.
const STRETCH: usize = 100;
const MARGIN: usize = 60;
const HELP: &str = "Every recorded session, from the one played last. Watch one again, resume it where it stopped, or play its seed afresh as practice.\n\
    Send gives a line for its last finished match, or a race's answer. To send an earlier match, find it in the replay.";

#[derive(Default)]
pub struct History {
    cursor: usize,
}

/// Sessions, newest first, and then the files that would not open.
fn entry(records: &Records, index: usize) -> Option<Result<&Digest, &(FileId, String)>> {
    let session = records.by_recency().nth(index).map(Ok);
    session.or_else(|| records.damaged.get(index - records.digests.len()).map(Err))
}

fn length(shared: &Shared) -> usize {
    shared.known.records().map_or(0, |records| records.digests.len() + records.damaged.len())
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

    /// Resumes the selected session, sends it, plays its seed afresh, or else watches it.
    fn open(&self, action: Action, shared: &Shared) -> Vec<Effect> {
        let records = shared.known.records().ok();
        let digest = match records.and_then(|records| entry(records, self.cursor)) {
            Some(Ok(digest)) => digest,
            Some(Err((_, why))) => return vec![Effect::notify(why)],
            None => return Vec::new(),
        };
        let header = &digest.header;
        match action {
            Action::Resume => vec![shared.resume(&digest.file)],
            Action::Share if race::only_opens_an_answer(header, &CATALOG) => {
                vec![Effect::notify("that is a friend's answer, with no match of yours to send")]
            }
            Action::Share => vec![Effect::Start(Job::Send(digest.file.clone()))],
            Action::Afresh if !header.suits_free_play() => {
                vec![Effect::notify("that seed's dice belong to its mode, not to free play")]
            }
            Action::Afresh => {
                let request =
                    Request { seed: Some(header.seed.clone()), ..Request::new(ModeId::FREE) };
                let remark = "a new practice session has begun with that seed. Choose a game";
                vec![Effect::Start(Job::Open(request)), Effect::notify(remark)]
            }
            // It has a result to show, and no play.
            _ if race::only_opens_an_answer(header, &CATALOG) => vec![shared.resume(&digest.file)],
            _ => vec![Effect::Start(Job::Load(digest.file.clone()))],
        }
    }

    fn table(&self, records: &Records, length: usize) -> Table {
        let start = self.cursor / STRETCH * STRETCH;
        let shown = start.saturating_sub(MARGIN)..length.min(start + STRETCH + MARGIN);
        let mut sessions = records.by_recency().skip(shown.start);
        let row = |_| match sessions.next() {
            Some(digest) => session_row(digest, records),
            None => Row::of(["Bad", "A file that does not open", "", ""].map(bad)),
        };
        let columns = [
            Column::text("When"),
            Column::text("Played"),
            Column::text("Result"),
            Column::text("Seed").needed(Need::Spare),
        ];
        let table = Table::new(columns, shown.clone().map(row)).at(self.cursor);
        Table { rows_before: shown.start, rows_after: length - shown.end, ..table }
    }
}

fn session_row(digest: &Digest, records: &Records) -> Row {
    let cells = [modes::name_of(digest, &CATALOG), digest.result(), digest.header.seed.to_string()];
    let mut row = Row::of(cells.map(plain));
    // Where room is short, the month and the day are enough.
    let time = records.time_of(digest);
    let (year, rest) = time.split_at("2000-".len());
    let (day, hour) = rest.split_at("01-01".len());
    row.cells.insert(0, vec![plain(year).extra(), plain(day), plain(hour).extra()]);
    row
}

impl Screen for History {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        self.cursor = self.cursor.min(length(shared).saturating_sub(1));
        let ScreenEvent::Action(action) = event else { return None };
        match action {
            Action::Click(Target::Row(row)) if row != self.cursor => self.cursor = row,
            Action::Confirm
            | Action::Throw
            | Action::Click(_)
            | Action::Resume
            | Action::Share
            | Action::Afresh => {
                return Some(self.open(action, shared));
            }
            _ => self.cursor = self.moved(action, length(shared))?,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let sheet = Sheet::titled("History");
        let length = length(shared);
        View::Sheet(match &shared.known.records {
            None => sheet.saying("Reading your recordings..."),
            Some(Records { unlisted: Some(why), .. }) => sheet.saying(sentence(why)),
            Some(records) => {
                let detail = match entry(records, self.cursor) {
                    Some(Ok(Digest { header, file, .. })) => {
                        format!("{} of {length}. Seed {}.\n{file}", self.cursor + 1, header.seed)
                    }
                    Some(Err((_, why))) => why.clone(),
                    None => {
                        let why = "No sessions yet. Every game that you play is kept here.";
                        return View::Sheet(sheet.saying(why));
                    }
                };
                sheet.with(self.table(records, length)).with_foot(Prose::body(quiet(detail)))
            }
        })
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let controls = [
            Control::new(Action::Confirm, "replay"),
            Control::new(Action::Resume, "resume"),
            Control::new(Action::Share, "send"),
            Control::new(Action::Afresh, "seed afresh"),
            Control::up_down("choose"),
            Control::across("page").with_ends("newer", "older").when(length(shared) > PAGE),
        ];
        let controls = controls.map(|control| control.when(length(shared) > 0)).into();
        Keys { title: "History", help: HELP, scope: Scope::History, controls }
    }
}
