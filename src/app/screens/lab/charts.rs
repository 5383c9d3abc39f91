//! The lab's two charts, and the figures under them.

use super::trial::Trial;
use crate::analysis::totals::Histogram;
use crate::play::report::Tone;
use crate::rules::measure::Measure;
use crate::rules::seat::Opponent;
use crate::rules::words::{capital, thousands};
use crate::ui::view::{
    Axis, Chart, Column, Columns, Panel, Phrase, Priority, Row, Sheet, Stroke, Table, plain, quiet,
};

/// The average is too wild to chart before this many matches.
const CHARTED_FROM: u64 = 10;
/// Of the strategy, and of its overlay.
pub const TONES: [Tone; 2] = [Tone::Notable, Tone::Good];
/// Among all the strategies.
const MOST_COLUMNS: usize = 52;

pub fn add_to(sheet: Sheet, trials: &[Trial], most_matches: u64) -> Sheet {
    let row = |(trial, tone): (&Trial, Tone)| {
        let measure = trial.experiment.setup.info().measure;
        let figure = |label: &str, mean: Option<f64>| {
            mean.map_or(String::new(), |mean| format!("{label} {}", measure.mean(mean, 2)))
        };
        let cells = vec![
            plain(format!("{} matches", thousands(trial.totals.tally.games))).into(),
            Phrase::new(tone, figure("Average", trial.totals.results.mean())).into(),
            vec![plain(figure("Exact", trial.exact)), plain(against(trial)).extra()],
        ];
        Row { cells, ..Row::default() }
    };
    let columns =
        [Column::text("").with_priority(Priority::Spare), Column::text(""), Column::text("")];
    let charts = vec![Panel::spare(scores(trials)), means(trials, most_matches).into()];
    sheet.with_row(charts).with(Table::new(columns, trials.iter().zip(TONES).map(row)))
}

/// " against Fox", where the opponent makes a difference to the figures.
fn against(trial: &Trial) -> String {
    let setup = &trial.experiment.setup;
    match setup.options.opponent() {
        Opponent::Rival(rival) if setup.info().measure.is_share() => format!(" against {rival}"),
        _ => String::new(),
    }
}

/// Each range of scores has a column for each strategy, side by side.
fn scores(trials: &[Trial]) -> Columns {
    let mut all = Histogram::default();
    trials.iter().for_each(|trial| all.merge(trial.totals.scores.clone()));
    let bins = all.bins(MOST_COLUMNS / trials.len());
    let place = |&([low, high], _): &([i32; 2], u64)| {
        let count = |trial: &Trial| {
            trial.totals.scores.0.range(low..=high).map(|(_, &times)| times as f64).sum()
        };
        trials.iter().map(count).zip(TONES).collect()
    };
    Columns {
        title: quiet(capital(trials[0].experiment.setup.info().score)),
        places: bins.iter().map(place).collect(),
        ends: Some([bins[0].0[0], bins[bins.len() - 1].0[1]].map(|score| score.to_string())),
        ..Columns::default()
    }
}

fn means(trials: &[Trial], most_matches: u64) -> Chart {
    let measure = trials[0].experiment.setup.info().measure;
    let title = format!("{}{}", measure.mean_title(), against(&trials[0]));
    let point = |&(matches, mean): &(u64, f64)| ((matches as f64).log10(), measure.counted(mean));
    let points = |trial: &Trial| {
        let charted = trial.means.iter().filter(|&&(matches, _)| matches >= CHARTED_FROM);
        Vec::from_iter(charted.map(point))
    };
    let exacts = trials.iter().filter_map(|trial| trial.exact.map(|exact| measure.counted(exact)));
    let means = trials.iter().flat_map(points).map(|(_, mean)| mean);
    let heights: Vec<f64> = means.chain(exacts.clone()).collect();
    if heights.is_empty() {
        return Chart { title, ..Chart::default() };
    }
    let x = Axis {
        bounds: [CHARTED_FROM, most_matches].map(|matches| (matches as f64).log10()),
        labels: ["10", "1,000", "100,000"].map(String::from).into(),
        name: "matches played",
    };
    let [low, high] = bounds(heights, measure);
    let y = Axis::new(low, high).labelled(|height| measure.mean(measure.counted(height), 1));
    let mut chart = Chart { title, ..Chart::new(x, y) };
    for exact in exacts {
        chart = chart.with_level(exact, Tone::Plain);
    }
    for (trial, tone) in trials.iter().zip(TONES) {
        chart = chart.with(Stroke::Line, tone, points(trial));
    }
    chart
}

/// The room round the means never goes where no mean could: below nothing, or above certainty.
fn bounds(heights: Vec<f64>, measure: Measure) -> [f64; 2] {
    let most = if measure.is_share() { 1.0 } else { f64::INFINITY };
    Axis::round(heights).bounds.map(|end| end.clamp(0.0, most))
}

#[cfg(test)]
mod tests;
