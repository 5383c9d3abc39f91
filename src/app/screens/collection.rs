//! The Kiln's upgrades and feats, a family to a tab.

use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::modes::kiln::collection::{Collection, Entry, Standing};
use crate::play::report::Tone;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{
    Column, Figures, Headline, Phrase, Priority, Prose, Row, Sheet, Table, View, plain, quiet,
};

const HELP: &str = "Every upgrade of the Kiln, by the play that it wants. One is found once a run has offered it.\n\
    A feat opens an upgrade or a starting set for your later runs. Practice does no feat, and a day's run has everything open.";

#[derive(Default)]
pub struct CollectionScreen {
    /// None until the records have been read.
    collection: Option<Collection>,
    tab: usize,
    cursor: usize,
}

fn row(entry: &Entry) -> Row {
    let tone = match entry.standing {
        Standing::Locked | Standing::Unseen => Tone::Quiet,
        Standing::Found => Tone::Plain,
        Standing::Done | Standing::WonWith => Tone::Good,
    };
    Row::of([plain(&entry.name), quiet(&entry.text), Phrase::new(tone, entry.standing)])
        .wearing(entry.medal)
}

impl Screen for CollectionScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let ScreenEvent::Action(action) = event else {
            if let ScreenEvent::Changed = event {
                self.collection = shared.known.records.as_ref().map(Collection::of);
            }
            return None;
        };
        let shelves = &self.collection.as_ref()?.shelves;
        let rows = shelves[self.tab].1.len();
        (self.tab, self.cursor) = match action {
            Action::Left | Action::Right => (action.step_round(self.tab, shelves.len()), 0),
            Action::Click(Target::Tab(tab)) if tab < shelves.len() => (tab, 0),
            Action::Up | Action::Down => (self.tab, action.step_round(self.cursor, rows)),
            Action::Click(Target::Row(row)) if row < rows => (self.tab, row),
            _ => return None,
        };
        Some(Vec::new())
    }

    fn view(&self, _: &Shared) -> View {
        let sheet = Sheet::titled("Collection");
        let Some(Collection { shelves, found, won_with, upgrades }) = &self.collection else {
            return View::Sheet(sheet.saying("Reading your recordings..."));
        };
        let entries = &shelves[self.tab].1;
        let columns = [
            Column::text(""),
            Column::text("").with_priority(Priority::Useful),
            Column::figure(""),
        ];
        let sheet = Sheet {
            tabs: shelves.iter().map(|shelf| shelf.0).collect(),
            open_tab: self.tab,
            ..sheet
        };
        let figures = [("Found", found), ("Won with", won_with)];
        let sheet = sheet
            .with(Headline(Figures::of(
                figures.map(|(label, some)| (label, format!("{some}/{upgrades}"))),
            )))
            .with(Table::new(columns, entries.iter().map(row)).with_cursor(self.cursor))
            .with_foot(Prose::body(plain(&entries[self.cursor].text).about_keys()));
        View::Sheet(sheet)
    }

    fn keys(&self, _: &Shared) -> Keys {
        let controls = vec![Control::across("family"), Control::up_down("choose")];
        Keys { title: "Collection", help: HELP, scope: Scope::Study, controls }
    }
}
