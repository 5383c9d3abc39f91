//! The sidebar's panels: the session's score, the mode's own, this match's odds, the games played so
//! far, a log of moves, and the rules.

use super::live_odds::LiveOdds;
use super::parts;
use crate::play::mode::Mode;
use crate::play::report::{Part, Stop, Tone};
use crate::rules::kiln::build::Build;
use crate::rules::position::GamePosition;
use crate::rules::seat::{Opponent, Rival};
use crate::rules::words::{capital, percent, signed};
use crate::session::played::Match;
use crate::session::scoreboard::Scoreboard;
use crate::ui::view::{
    Axis, Chart, Figures, Meter, MeterKind, Meters, Panel, Priority, Prose, ProseKind, Stroke,
    Words, notable, plain, quiet, sentences, strong,
};

/// More than any sidebar has room for.
const MOST_LOGGED: usize = 40;
/// The odds' line has room for so many steps from the start, so that it is seen to grow.
const LEAST_STEPS: f64 = 20.0;

pub fn session(score: &Scoreboard, purse: Option<i32>) -> Panel {
    let tally = score.total.tally;
    let mut figures = Figures::of([("Score", tally.wins), ("Games", tally.games)]);
    figures.push("Won", tally.share().map_or("none yet".into(), percent));
    figures.push("Coins won", score.coins_won.map_or("0".into(), signed));
    if let Some(purse) = purse {
        figures.push("Purse here", purse);
    }
    if let Some(streak) = score.total.streak {
        figures.push("Streak", streak);
    }
    Panel::titled("This session", figures).with_priority(Priority::Useful)
}

pub fn played(score: &Scoreboard) -> Option<Panel> {
    let mut figures = Figures::default();
    for (info, results) in &score.by_game {
        figures.push(info.name, format!("{}/{}", results.tally.wins, results.tally.games));
    }
    (!figures.0.is_empty()).then(|| Panel::titled("Played", figures).with_priority(Priority::Spare))
}

pub fn mode(mode: &dyn Mode, panel: &[Part]) -> Option<Panel> {
    let blocks = parts::blocks(panel, ProseKind::Body);
    (!blocks.is_empty()).then(|| Panel::new(mode.title(), blocks))
}

/// Its label says what it is.
pub fn chance(live_odds: &LiveOdds, position: &GamePosition) -> Meter {
    let measure = position.info().measure;
    let title = match (live_odds.now, position.opponent()) {
        (Some((seat, _)), Opponent::Person) => Opponent::Person.name(seat),
        _ if !measure.is_share() => capital(measure.title()),
        // The figure is against best play, which the other rivals fall short of.
        (_, Opponent::Rival(rival)) if rival < Rival::Owl => "Chance, at least".into(),
        _ => "Your chance".into(),
    };
    let Some((_, worth)) = live_odds.now else {
        return Meter::new(quiet(title), quiet("Working it out"), None, Tone::Good);
    };
    let share = measure.is_share().then_some(worth);
    Meter::new(quiet(title), strong(measure.level(worth)), share, Tone::Good)
}

pub fn odds(live_odds: &LiveOdds, position: &GamePosition) -> Panel {
    let measure = position.info().measure;
    let mut now = chance(live_odds, position);
    let title = now.label.remove(0).text;
    let now = Meters { kind: MeterKind::Share, meters: vec![now] };
    if live_odds.now.is_none() {
        return Panel::new(title, vec![now.into(), Chart::default().into()]);
    }
    let worths = live_odds.worths.iter().map(|&worth| measure.counted(worth));
    let points = Chart::numbered(worths.clone());
    let (_, start) = points[0];
    // A small change should look small.
    let heights = worths.chain([0.88 * start, 1.12 * start]);
    let y = if measure.is_share() { Axis::new(0.0, 1.0) } else { Axis::round(heights) };
    let chart = Chart::new(Axis::new(0.0, LEAST_STEPS.max(points.len() as f64 - 1.0)), y)
        .with_level(start, Tone::Quiet)
        .with(Stroke::Line, Tone::Notable, points);
    Panel::new(
        title,
        vec![now.into(), chart.into(), Figures::of(live_odds.readouts.clone()).into()],
    )
}

/// The latest of a match's first so many steps.
pub fn log(played: &Match, steps: usize) -> Panel {
    let latest = steps.saturating_sub(MOST_LOGGED)..steps;
    let mut words = Words::from_iter(latest.filter_map(|at| played.narrate(at).pop()).map(quiet));
    if let Some(newest) = words.last_mut() {
        newest.tone = Tone::Plain;
    }
    Panel::titled("Moves", Prose::new(ProseKind::Log, words)).with_priority(Priority::Useful)
}

pub fn rules(paragraphs: &str) -> Panel {
    Panel::titled("How to play", Prose::body(sentences(Tone::Quiet, paragraphs)))
        .with_priority(Priority::Useful)
}

/// Each by its name, and as many in full as there is room for.
pub fn holdings(build: Build) -> Panel {
    let mut words = Words::new();
    for owned in build.owned() {
        let gap = if words.is_empty() { "" } else { "\n" };
        words.push(notable([gap, owned.upgrade.name()].concat()));
        words.push(quiet(format!(": {}", owned.text())).extra());
    }
    Panel::titled("You own", Prose::body(words)).with_priority(Priority::Useful)
}

/// The stages of a run, and what one is called.
fn stops(panel: &[Part]) -> Option<(&'static str, Vec<Stop>)> {
    panel.iter().find_map(|part| match part {
        Part::Track(noun, groups) => Some((*noun, groups.concat())),
        _ => None,
    })
}

pub fn track(panel: &[Part]) -> Vec<Tone> {
    let tone = |stop| match stop {
        Stop::Passed => Tone::Good,
        Stop::Failed => Tone::Bad,
        Stop::Here => Tone::Notable,
        Stop::Ahead => Tone::Quiet,
    };
    stops(panel).into_iter().flat_map(|(_, stops)| stops).map(tone).collect()
}

pub fn stage(panel: &[Part]) -> Option<String> {
    let (noun, stops) = stops(panel)?;
    let here = stops.iter().position(|&stop| stop == Stop::Here)?;
    Some(format!("{noun} {} of {}", here + 1, stops.len()))
}

/// A run's first figures or its name, or else the session's four.
pub fn tally(mode: &dyn Mode, panel: &[Part], score: Option<&Scoreboard>) -> Figures {
    let mut figures = Figures::of(mode.figures().into_iter().take(3));
    if figures.0.is_empty() && stops(panel).is_some() {
        figures.0.push((strong(mode.title()), plain("")));
    }
    if figures.0.is_empty()
        && let Some(score) = score
    {
        let tally = score.total.tally;
        figures = Figures::of([("Score", tally.wins), ("Games", tally.games)]);
        figures.push("Won", format!("{:.0}%", 100.0 * tally.share().unwrap_or(0.0)));
        figures.push("Coins", score.coins_won.map_or("0".into(), signed));
    }
    figures
}

/// All that there is room for in a small window.
pub fn standing(mode: &dyn Mode, panel: &[Part], score: Option<&Scoreboard>) -> Figures {
    let mut figures = Figures::of(mode.figures().into_iter().take(1));
    let Some(score) = score else { return figures };
    let tally = score.total.tally;
    let share = tally.share().map_or(String::new(), |share| format!(" {:.0}%", 100.0 * share));
    figures.push("Score", format!("{}/{}{share}", tally.wins, tally.games));
    if panel.is_empty()
        && let Some(coins) = score.coins_won
    {
        figures.push("Coins", signed(coins));
    }
    figures
}
