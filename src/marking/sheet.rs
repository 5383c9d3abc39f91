//! Marks as a teacher reads them, and as a spreadsheet holds them.

use serde::Serialize;

use super::paper::Unmarked;
use super::runs::{Runner, Runs};
use crate::analysis::class::{Assignment, Class, Placed};
use crate::rules::info::Nature;
use crate::rules::kiln;
use crate::rules::words::{all_of, count, inert, joined};
use crate::store::spreadsheet::{cell, text_cell};

/// How many of those who made the same moves are named, in a sentence and in JSON or CSV.
const TWINS_TOLD: usize = 4;
pub const TWINS_LISTED: usize = 30;

const HEADINGS: [&str; 14] = [
    "seed", "game", "options", "match", "rank", "name", "outcome", "score", "skill", "hinted",
    "same_as", "status", "note", "source",
];

type SheetRow = Vec<(&'static str, String)>;

/// One class, in words that are safe to print.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MarkTable {
    pub title: String,
    pub rows: Vec<MarkRow>,
    pub best_play: Option<String>,
    /// The decision that most got wrong: who did, any details of it, and what was best.
    pub most_missed: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRow {
    pub rank: usize,
    pub name: String,
    pub result: String,
    pub skill: String,
    pub remarks: String,
}

impl MarkTable {
    pub fn of(class: &Class) -> Self {
        let Assignment { seed, setup, number, is_one_move } = &class.assignment;
        let info = setup.info();
        let labels = setup.labels(". ");
        let players = count(class.players.len(), "player");
        let row = |player: &Placed| MarkRow {
            rank: class.rank(player),
            name: inert(&player.entrant.name),
            result: player.attempt.told.clone(),
            skill: info.measure.signed(player.attempt.skill),
            remarks: remarks(player),
        };
        let most_missed = class.most_missed.as_ref().map(|missed| {
            let (share, position) =
                (format!("{} of the {}", missed.wrong, missed.faced), &missed.position);
            let who = format!("Most missed, by {share} who faced it: {}", position.situation());
            let best = format!("{} {}", missed.mark.sentence(), missed.reason);
            [vec![who], position.details(), vec![best]].concat()
        });
        Self {
            title: format!("{}. {labels}. Seed {seed}, match {number}: {players}.", info.name),
            rows: class.players.iter().map(row).collect(),
            best_play: (info.nature != Nature::Luck && !is_one_move)
                .then(|| format!("On these dice, best play {}.", class.best_play.told())),
            most_missed: most_missed.unwrap_or_default(),
        }
    }
}

/// "used hints; same moves as ada and bo"
fn remarks(player: &Placed) -> String {
    let mut twins: Vec<String> = player.same_as().take(TWINS_TOLD).map(inert).collect();
    if player.same_count() > TWINS_TOLD {
        twins.push(format!("{} more", player.same_count() - TWINS_TOLD));
    }
    let doubt = player.entrant.doubt.map(|doubt| doubt.to_string());
    let aid = player.entrant.aid.told().into_iter().map(String::from);
    let same = (!twins.is_empty()).then(|| format!("same moves as {}", all_of(twins)));
    joined(doubt.into_iter().chain(aid).chain(same), "; ")
}

pub fn rows(class: Class) -> impl Iterator<Item = SheetRow> {
    (0..class.players.len()).map(move |index| {
        let Assignment { seed, setup, number, .. } = &class.assignment;
        let player @ Placed { entrant, attempt } = &class.players[index];
        let cells: [_; HEADINGS.len()] = [
            text_cell(seed.as_str()),
            setup.game().to_string(),
            setup.options.to_string(),
            number.to_string(),
            class.rank(player).to_string(),
            text_cell(&entrant.name),
            player.outcome(),
            cell(attempt.verdict.map(|verdict| verdict.score)),
            attempt.skill.to_string(),
            entrant.aid.hints.to_string(),
            text_cell(joined(player.same_as().take(TWINS_LISTED), "; ")),
            entrant.doubt.map_or("ok".into(), |doubt| doubt.to_string()),
            joined(entrant.aid.told(), "; "),
            text_cell(&entrant.place),
        ];
        HEADINGS.into_iter().zip(cells).collect()
    })
}

impl Runs {
    pub fn table(&self) -> MarkTable {
        let row = |runner: &Runner| MarkRow {
            rank: self.rank(runner),
            name: inert(&runner.name),
            result: runner.run.told.clone().unwrap_or_default(),
            skill: String::new(),
            remarks: if runner.is_aided { "had help" } else { "" }.into(),
        };
        let runs = count(self.runners.len(), "run");
        MarkTable {
            title: format!(
                "The Kiln, with {}. Seed {}: {runs}.",
                inert(&self.settings.to_string()),
                self.seed
            ),
            rows: self.runners.iter().map(row).collect(),
            best_play: None,
            most_missed: Vec::new(),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = SheetRow> {
        self.runners.iter().map(|runner| {
            let cell = |heading| match heading {
                "seed" => text_cell(self.seed.as_str()),
                "game" => kiln::table::ID.into(),
                "options" => text_cell(self.settings.to_string()),
                "rank" => self.rank(runner).to_string(),
                "name" => text_cell(&runner.name),
                "outcome" => runner.outcome().into(),
                "score" => runner.run.score.to_string(),
                "hinted" => runner.is_aided.to_string(),
                "status" => "ok".into(),
                "source" => text_cell(&runner.place),
                _ => String::new(),
            };
            HEADINGS.map(|heading| (heading, cell(heading))).into()
        })
    }
}

impl Unmarked {
    pub fn row(&self) -> SheetRow {
        let cell = |heading| match heading {
            "name" => text_cell(&self.name),
            "status" => self.flaw.to_string(),
            "note" => text_cell(&self.why),
            "source" => text_cell(&self.place),
            _ => String::new(),
        };
        HEADINGS.map(|heading| (heading, cell(heading))).into()
    }

    /// "Zoë (responses.csv, line 7): that code has been cut short..."
    pub fn told(&self) -> String {
        let Self { name, place, why, .. } = self;
        let is_named_by_its_place = name.split(", ").all(|part| place.contains(part));
        if is_named_by_its_place {
            return format!("{place}: {why}");
        }
        format!("{} ({place}): {why}", inert(name))
    }
}
