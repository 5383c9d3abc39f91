//! The well-known answer to a run, in two steps.

use super::rules::{Penney, Pick, Run};
use crate::rules::game::{Game, Odds, Playbook, Rule, top};
use crate::rules::playbook::{Lapse, MapAxis, PlayMap, RuleId, RuleInfo, Spot};
use crate::rules::seat::Seat;
use crate::rules::words::percent;

const CUT_IN_FRONT: Rule<Penney> = Rule {
    info: RuleInfo {
        id: RuleId("cut-in-front"),
        name: "Cut in front",
        why: "Their run cannot come up until its start has. If yours ends with that start, it often wins one toss sooner.",
        example: "vs=goat theirs=HHT",
    },
    text: |game| {
        format!(
            "Drop their last toss, and put the opposite of their first in front. If you pick first, take {}.",
            game.opening()
        )
    },
    play: |game, _| Some(Pick(game.first_pick().map_or(game.opening(), |run| run.cut_in_on(0)))),
    applied: |game, Pick(mine)| match game.first_pick() {
        Some(theirs) => {
            format!("{mine} ends with {}, which is how {theirs} begins", mine.last(game.length - 1))
        }
        None => format!("no run is harder to cut in front of than {mine}"),
    },
    unmet: |_, _| None,
};

const FLIP_THE_SECOND: Rule<Penney> = Rule {
    info: RuleInfo {
        id: RuleId("flip-the-second"),
        name: "Flip the second",
        why: "They can cut in front of you too, if their run ends as yours begins. The right toss in front makes that harder.",
        example: "vs=goat theirs=HTH",
    },
    text: |_| {
        "But if their first two tosses differ, put the opposite of their second in front.".into()
    },
    play: |game, so_far| {
        let pick = Pick(game.first_pick()?.cut_in_on(1));
        (so_far != Some(pick)).then_some(pick)
    },
    applied: |game, Pick(mine)| {
        let (front, rest) = (mine.first(1), mine.last(game.length - 1));
        let second = game.first_pick().unwrap_or_default().first(2).last(1);
        format!("their second toss is {second}, so put {front} in front of their {rest}")
    },
    unmet: |game, _| match game.first_pick() {
        Some(_) => Some("their first two tosses are the same".into()),
        None => Some("you pick first".into()),
    },
};

pub const PLAYBOOK: Playbook<Penney> = Playbook {
    rules: &[CUT_IN_FRONT, FLIP_THE_SECOND],
    priced_with: "vs=goat",
    credit: Some("This is the known answer to Walter Penney's game of 1969."),
    rules_out,
    lapse,
    map,
};

impl Penney {
    /// The run that does best against its own best answer.
    fn opening(&self) -> Run {
        let letters = match self.length {
            2 => "ht",
            3 => "htt",
            4 => "hthh",
            _ => "htthh",
        };
        Run::parse(letters).unwrap_or_default()
    }
}

/// Both runs that end with the start of theirs cut in front.
fn rules_out(game: &Penney, rule: RuleId, Pick(right): Pick, Pick(other): Pick) -> bool {
    let cuts_in = other.last(game.length - 1) == right.last(game.length - 1);
    game.first_pick().is_none() || rule == FLIP_THE_SECOND.info.id || !cuts_in
}

fn lapse(game: &Penney, _: RuleId, Pick(right): Pick, Pick(played): Pick) -> Lapse {
    let cuts_in = played.last(game.length - 1) == right.last(game.length - 1);
    let habit = match game.first_pick() {
        None => "You open with a weak run",
        Some(theirs) if cuts_in && right != theirs.cut_in_on(0) => {
            "You put the wrong toss in front"
        }
        Some(_) => "You do not cut in front",
    };
    Lapse { habit, instance: format!("picking {played}, where {right} is right") }
}

fn map(start: &Penney, (): &()) -> PlayMap {
    let [starts, ends] = [2, start.length - 2].map(|length| Vec::from_iter(Run::all(length)));
    let spot = |column: usize, row: usize| {
        let theirs = ends[row].sides().fold(starts[column], Run::then);
        let mut game = *start;
        game.picks = [None, Some(theirs)];
        let (rule, ours) = PLAYBOOK.whole(&game)?;
        let worths = game.worths(&(), Seat::You);
        let (most, our_chance) = (top(&worths), game.after(ours).worth(&(), Seat::You));
        let agrees = our_chance == most;
        let (best, _) = worths.into_iter().find(|&(_, worth)| worth == most)?;
        let Pick(best) = if agrees { ours } else { best };
        let figure =
            if best.length > 4 { format!("{}…", best.first(3)) } else { best.to_string() };
        Some(Spot {
            figure,
            heat: 2.0 * most - 1.0,
            rule: rule.info.id,
            agrees,
            told: format!(
                "Against {theirs}, best play picks {best}, and wins {}. The playbook picks {}.",
                percent(most),
                ours.0
            ),
        })
    };
    let labels = ends.iter().map(|run| if run.length == 0 { "-".into() } else { run.to_string() });
    let columns = MapAxis::new("Theirs begins", &starts);
    PlayMap::new("The best answer", columns, MapAxis::new("And ends", labels), spot)
}
