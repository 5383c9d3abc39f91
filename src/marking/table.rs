//! Marks as a teacher or a friend reads them.

use serde::Serialize;

use super::runs::{Runner, Runs};
use crate::analysis::class::{Assignment, Class, Placed};
use crate::rules::info::Nature;
use crate::rules::words::{all_of, count, inert, joined};

/// How many of those who made the same moves are named.
const TWINS_TOLD: usize = 4;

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
    /// None for a student.
    pub rank: Option<usize>,
    pub name: String,
    pub result: String,
    /// "skill -3%" for a friend, and "9 of 11 right" for a student.
    pub play: String,
    pub remarks: String,
}

impl MarkTable {
    pub fn of(class: &Class) -> Self {
        let Assignment { seed, setup, number, is_one_move } = &class.assignment;
        let info = setup.info();
        let labels = setup.labels(". ");
        let players =
            count(class.players.len(), if class.is_ranked { "player" } else { "student" });
        let row = |player: &Placed| {
            let attempt = &player.attempt;
            let play = match class.is_ranked {
                true => format!("skill {}", info.measure.signed(attempt.skill)),
                false => {
                    format!("{} of {} right", attempt.accuracy.best, attempt.accuracy.decisions)
                }
            };
            let (rank, name) = (class.rank(player), inert(&player.entrant.name));
            MarkRow { rank, name, result: attempt.told.clone(), play, remarks: remarks(player) }
        };
        let most_missed = class.split.as_ref().map(|split| {
            let position = split.position();
            let which = if split.is_one_position { "it" } else { "it or its like" };
            let (wrong, faced, situation) = (split.wrong, split.faced, position.situation());
            let who =
                format!("Most missed, by {wrong} of the {faced} who faced {which}: {situation}");
            let best = format!("{} {}", split.mark.sentence(), split.reason);
            [vec![who], position.details(), vec![best]].concat()
        });
        let dice = number.map_or("each on their own dice".into(), |it| format!("match {it}"));
        let best_play = class.best_play.as_ref();
        Self {
            title: format!("{}. {labels}. Seed {seed}, {dice}: {players}.", info.name),
            rows: class.players.iter().map(row).collect(),
            best_play: best_play
                .filter(|_| info.nature != Nature::Luck && !is_one_move)
                .map(|best| format!("On these dice, best play {}.", best.told())),
            most_missed: most_missed.unwrap_or_default(),
        }
    }

    pub fn of_runs(runs: &Runs) -> Self {
        let row = |runner: &Runner| MarkRow {
            rank: Some(runs.rank(runner)),
            name: inert(&runner.name),
            result: runner.run.told.clone().unwrap_or_default(),
            play: String::new(),
            remarks: if runner.is_aided { "had help" } else { "" }.into(),
        };
        let (terms, all) = (inert(&runs.settings.to_string()), count(runs.runners.len(), "run"));
        Self {
            title: format!("The Kiln, with {terms}. Seed {}: {all}.", runs.seed),
            rows: runs.runners.iter().map(row).collect(),
            best_play: None,
            most_missed: Vec::new(),
        }
    }
}

/// "used hints; same moves as ada and bo"
fn remarks(player: &Placed) -> String {
    let mut twins: Vec<String> = player.unlikely_twins().take(TWINS_TOLD).map(inert).collect();
    if twins.len() == TWINS_TOLD && player.same_count() > TWINS_TOLD {
        twins.push(format!("{} more", player.same_count() - TWINS_TOLD));
    }
    let doubt = player.entrant.doubt.map(|doubt| doubt.to_string());
    let aid = player.entrant.aid.told().into_iter().map(String::from);
    let same = (!twins.is_empty()).then(|| format!("same moves as {}", all_of(twins)));
    joined(doubt.into_iter().chain(aid).chain(same), "; ")
}
