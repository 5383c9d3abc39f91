//! Past sessions: watch one, carry on with it, or play its seed afresh.

use ratatui::layout::Rect;
use ratatui::widgets::Row;

use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::app::effect::Effect;
use crate::app::header::{page, remark};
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
use crate::ui::layout::bottom_lines;
use crate::ui::rows::Rows;
use crate::ui::surface::Surface;
use crate::ui::widgets::{shortened, wrapped};

const PAGE: usize = 20;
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

    fn view_list(&self, records: &Records, length: usize, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let [list, foot] = bottom_lines(area, 2 + u16::from(area.height > 12));
        let widths: &[u16] = match area.width {
            ..70 => &[5, area.width - 22, 15],
            70..110 => &[16, area.width - 40, 22],
            _ => &[16, area.width - 73, 22, 32],
        };
        let row = |index| match entry(records, index) {
            Some(Ok(digest)) => {
                let date = records.time_of(digest);
                let when = if date.len() > widths[0].into() { date[5..10].into() } else { date };
                let played = modes::name_of(digest, &CATALOG);
                let cells = [when, played, digest.result(), digest.header.seed.to_string()];
                Row::new(cells.into_iter().zip(widths).map(|(text, &width)| shortened(text, width)))
            }
            _ => Row::new(["Bad", "A file that does not open"]).style(palette.bad),
        };
        let rows =
            Rows::new(length, self.cursor).under(Row::new(["When", "Played", "Result", "Seed"]));
        rows.view(row, widths.iter().copied(), surface, list);
        let detail = match entry(records, self.cursor) {
            Some(Ok(Digest { header, file, .. })) => {
                format!("{} of {length}. Seed {}.\n{file}", self.cursor + 1, header.seed)
            }
            Some(Err((_, why))) => why.clone(),
            None => String::new(),
        };
        surface.render(wrapped(detail).style(palette.dim), foot);
    }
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

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let inside = page("History", shared, surface, area);
        match &shared.known.records {
            None => remark("Reading your recordings...", surface, inside),
            Some(Records { unlisted: Some(why), .. }) => remark(&sentence(why), surface, inside),
            Some(_) if length(shared) == 0 => {
                remark("No sessions yet. Every game that you play is kept here.", surface, inside)
            }
            Some(records) => self.view_list(records, length(shared), surface, inside),
        }
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let controls = [
            Control::new(Action::Confirm, "replay"),
            Control::new(Action::Resume, "resume"),
            Control::new(Action::Share, "send"),
            Control::new(Action::Afresh, "seed afresh"),
            Control::up_down("choose"),
            Control::across("page"),
        ];
        let controls = controls.map(|control| control.when(length(shared) > 0)).into();
        Keys { title: "History", help: HELP, scope: Scope::History, controls }
    }
}
