//! Past sessions: watch one, carry on with it, or play its seed afresh.

use std::path::Path;

use ratatui::layout::Alignment;

use super::table::Table;
use crate::app::context::Context;
use crate::app::message::{Answer, Effect, Slot};
use crate::app::page::{Nav, Page};
use crate::engine::session::{Origin, Session};
use crate::store::archive::{Archive, Stored};
use crate::store::{FileError, shown};
use crate::ui::key::{Action, Control};
use crate::ui::keymap::Scope;
use crate::ui::look::Role;
use crate::ui::stage::Stage;

pub struct History {
    archive: Option<Archive>,
    cursor: usize,
}

/// Sessions, newest first, and then the files that would not open.
fn row(archive: &Archive, index: usize) -> Option<Result<&Stored, &FileError>> {
    let Archive { sessions, damaged, .. } = archive;
    sessions
        .iter()
        .rev()
        .nth(index)
        .map(Ok)
        .or_else(|| damaged.get(index - sessions.len()).map(Err))
}

/// Carries on with a recording. One that this program already has open needs no loading.
pub fn resume(path: &Path, context: &mut Context) -> Nav {
    match [Slot::Arcade, Slot::Daily]
        .into_iter()
        .find(|&slot| context.sitting(slot).path.as_deref() == Some(path))
    {
        Some(slot) => Nav::Home(Table::carry_on(slot, context)),
        None => {
            context.effects.push(Effect::Resume(path.into()));
            Nav::Stay
        }
    }
}

impl History {
    pub fn open(context: &mut Context) -> Self {
        context.effects.push(Effect::LoadHistory);
        Self { archive: None, cursor: 0 }
    }

    fn rows(&self) -> usize {
        self.archive.as_ref().map_or(0, |archive| archive.sessions.len() + archive.damaged.len())
    }
}

impl Page for History {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "History",
            "Every recorded session, newest first. Watch one again, resume it where it stopped, or play its seed afresh as practice.\nA damaged file is listed last. It is never changed or deleted.",
        )
    }

    fn scope(&self) -> Scope {
        Scope::History
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let all = [
            Control::new(Action::Confirm, "replay"),
            Control::new(Action::Resume, "resume"),
            Control::new(Action::Afresh, "seed afresh"),
            Control::up_down("choose"),
            Control::across("page"),
        ];
        all.map(|control| control.when(self.rows() > 0)).into()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        const PAGE: isize = 20;
        let last = self.rows().saturating_sub(1);
        match (action, self.archive.as_ref().and_then(|archive| row(archive, self.cursor))) {
            (Action::Up | Action::Down, _) => self.cursor = action.step(self.cursor, last + 1),
            (Action::Left | Action::Right, _) => {
                self.cursor = self
                    .cursor
                    .saturating_add_signed(PAGE * isize::from(action.direction()))
                    .min(last)
            }
            (Action::First, _) => self.cursor = 0,
            (Action::Last, _) => self.cursor = last,
            (Action::Pick(row), _) if row != self.cursor => self.cursor = row,
            (Action::Confirm | Action::Throw | Action::Pick(_), Some(Ok(stored))) => {
                context.effects.push(Effect::Watch(stored.path.clone()))
            }
            (Action::Resume, Some(Ok(stored))) => return resume(&stored.path, context),
            (Action::Afresh, Some(Ok(Stored { digest, .. }))) => {
                context.begin(Session::new(digest.header.seed.clone(), Origin::Chosen));
                context.tell("a new practice session has begun with that seed. Choose a game");
                return Nav::Home(None);
            }
            (
                Action::Confirm | Action::Resume | Action::Afresh | Action::Pick(_),
                Some(Err(damage)),
            ) => context.tell(damage),
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn receive(&mut self, answer: Answer) -> Option<Answer> {
        let Answer::History(archive) = answer else { return Some(answer) };
        self.archive = Some(archive);
        None
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let cramped = stage.is_cramped();
        let mut page = stage.page("History");
        let Some(archive) = &self.archive else { return page.say("Reading your recordings...") };
        if self.rows() == 0 {
            return page.say("No sessions yet. Play any game, and it will be here.");
        }
        let (seed_x, result_x) = (19, page.width - 15);
        let games_x = if cramped { page.width } else { seed_x + (result_x - seed_x) * 3 / 5 };
        let games_x = games_x.min(seed_x + 40);
        for (x, heading) in [
            (1, "Date"),
            (seed_x, if cramped { "" } else { "Seed" }),
            (games_x, "Games"),
            (result_x, "Result"),
        ] {
            page.put(x, 0, Role::Dim, heading);
        }
        page.rows(1, page.height - 4).list(self.rows(), self.cursor, 1, |line, index| {
            match row(archive, index) {
                Some(Ok(Stored { digest, date, .. })) => {
                    line.put(1, 0, Role::Text, date);
                    if !cramped {
                        line.columns(seed_x, games_x - seed_x - 1)
                            .put_fitted(Role::Strong, &digest.header.seed.to_string());
                        line.columns(games_x, result_x - games_x - 1)
                            .put_fitted(Role::Text, &digest.game_names());
                    }
                    let tally = digest.tally();
                    line.put(
                        result_x,
                        0,
                        Role::Text,
                        if tally.games == 0 {
                            "unfinished".into()
                        } else {
                            format!("won {} of {}", tally.wins, tally.games)
                        },
                    );
                }
                Some(Err(damage)) => {
                    _ = line.put(
                        1,
                        0,
                        Role::Bad,
                        format!(
                            "Damaged: {}",
                            shown(Path::new(damage.path.file_name().unwrap_or_default()))
                        ),
                    )
                }
                None => {}
            }
        });
        let details = match row(archive, self.cursor) {
            Some(Ok(Stored { digest, .. })) => format!(
                "Seed {}. {}: {}.",
                digest.header.seed,
                digest.game_names(),
                digest.result()
            ),
            Some(Err(damage)) => damage.to_string(),
            None => String::new(),
        };
        page.rule(page.height - 3);
        page.put_right(
            page.width,
            page.height - 3,
            Role::Dim,
            format!(" {} of {}", self.cursor + 1, self.rows()),
        );
        page.rows(page.height - 2, 2).padded(1).paragraph(0, Alignment::Left, Role::Dim, &details);
    }
}
