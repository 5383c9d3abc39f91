//! The lab's two pictures: the averages as they close in, and how the scores are spread.

use super::trial::{Estimate, Trial};
use crate::analysis::totals::{Histogram, Totals};
use crate::play::report::Tone;
use crate::rules::measure::Measure;
use crate::rules::seat::Opponent;
use crate::rules::words::{capital, signed, thousands};
use crate::tasks::batch::MOST_STRATEGIES;
use crate::ui::view::{
    Axis, Chart, Column, Columns, Panel, Phrase, Priority, Prose, Row, Sheet, Stroke, Table, plain,
    quiet,
};

pub const TONES: [Tone; MOST_STRATEGIES] = [Tone::Notable, Tone::Good, Tone::Bad];
/// Before this many matches a band is as wide as can be, and does not set the scale.
const BANDED_FROM: u64 = 10;
const MOST_COLUMNS: usize = 36;

pub fn title(name: &str) -> String {
    capital(&name.replace('-', " "))
}

/// From the less to the more, as people count them.
fn ends(interval: [f64; 2], measure: Measure) -> [f64; 2] {
    if measure == Measure::Par { [interval[1], interval[0]] } else { interval }
}

pub fn averages(sheet: Sheet, trial: &Trial) -> Sheet {
    let measure = trial.measure();
    let row = |(index, estimates): (usize, &Vec<Estimate>)| {
        let &Estimate { mean, interval, .. } = estimates.last()?;
        let [low, high] = ends(interval, measure).map(|end| measure.mean(end, 1));
        let exact = trial.exacts.as_ref().and_then(|exacts| exacts[index]);
        Some(Row::of([
            Phrase::new(TONES[index], title(&trial.names[index])),
            plain(measure.mean(mean, 1)),
            quiet(format!("{low} to {high}")),
            plain(exact.map_or(String::new(), |exact| measure.mean(exact, 1))),
        ]))
    };
    let columns = [
        Column::text(""),
        Column::figure("Average"),
        Column::figure("95% band").with_priority(Priority::Useful),
        Column::figure("Exact"),
    ];
    let table = Table::new(columns, trial.estimates.iter().enumerate().filter_map(row));
    let sheet = sheet.with(Panel::from(means(trial)).with_priority(Priority::Useful)).with(table);
    lead(trial).into_iter().fold(sheet, |sheet, lead| sheet.with(Prose::body(plain(lead))))
}

/// Of the strategy that is ahead, over the next.
fn lead(trial: &Trial) -> Option<String> {
    let measure = trial.measure();
    let mean = |index: usize| trial.estimates[index].last().map_or(0.0, |last| last.mean);
    let mut order = Vec::from_iter(0..trial.names.len());
    order.sort_by(|&a, &b| mean(b).total_cmp(&mean(a)));
    let (&first, &second) = order.first().zip(order.get(1))?;
    let mut differences = trial.comparison.differences.iter();
    let pair = differences.find(|it| [it.of, it.less] == [first.min(second), first.max(second)])?;
    let [least, most] = trial.bounds();
    let [low, high] = pair.results.interval([least - most, most - least])?;
    let [low, high] = if pair.of == first { [low, high] } else { [-high, -low] };
    let verdict = if low > 0.0 { "That is convincing" } else { "Could be luck" };
    let scale = if measure.is_share() { 100.0 } else { 1.0 };
    let [by, low, high] =
        [mean(first) - mean(second), low, high].map(|it| signed(format!("{:.1}", scale * it)));
    let [first, second] = [first, second].map(|index| title(&trial.names[index]));
    let unit = if measure.is_share() { " in 100" } else { "" };
    Some(format!("{first} over {second}: {by}{unit} (95%: {low} to {high}). {verdict}."))
}

fn means(trial: &Trial) -> Chart {
    let (measure, setup) = (trial.measure(), &trial.experiments[0].setup);
    let against = match setup.options.opponent() {
        Opponent::Rival(rival) if measure.is_share() => format!(" against {rival}"),
        _ => String::new(),
    };
    let exacts = trial.exacts.iter().flatten().zip(TONES);
    let exacts = exacts.filter_map(|(exact, tone)| Some((measure.counted((*exact)?), tone)));
    let mut heights = Vec::from_iter(exacts.clone().map(|(exact, _)| exact));
    for estimate in trial.estimates.iter().flatten() {
        let band = estimate.interval.into_iter().filter(|_| estimate.matches >= BANDED_FROM);
        heights.extend(band.chain([estimate.mean]).map(|height| measure.counted(height)));
    }
    let [low, high] = bounds(heights, measure);
    let tens = (trial.played().max(2) - 1).ilog10() + 1;
    let x = Axis {
        bounds: [0.0, tens.into()],
        labels: (0..=tens).map(|power| thousands(10_u64.pow(power))).collect(),
        name: "matches played",
    };
    let y = Axis::new(low, high).labelled(|height| measure.mean(measure.counted(height), 0));
    let mut chart =
        Chart { title: format!("{}{against}", measure.mean_title()), ..Chart::new(x, y) };
    let point =
        |matches: u64, height| ((matches as f64).log10(), measure.counted(height).clamp(low, high));
    for (estimates, tone) in trial.estimates.iter().zip(TONES) {
        let edge = |end: usize| estimates.iter().map(move |it| point(it.matches, it.interval[end]));
        chart = chart.with(Stroke::Band, tone, edge(0).chain(edge(1).rev()).collect());
    }
    for (exact, tone) in exacts {
        chart = chart.with_level(exact, if trial.names.len() > 1 { tone } else { Tone::Plain });
    }
    for (estimates, tone) in trial.estimates.iter().zip(TONES) {
        let stroke = match (estimates.len(), trial.names.len()) {
            (1, _) => Stroke::Diamonds,
            (_, 1) => Stroke::Bold,
            _ => Stroke::Line,
        };
        chart = chart.with(
            stroke,
            tone,
            estimates.iter().map(|it| point(it.matches, it.mean)).collect(),
        );
    }
    chart
}

/// The room round the means never goes where no mean could: below nothing, or above certainty.
fn bounds(heights: Vec<f64>, measure: Measure) -> [f64; 2] {
    let most = if measure.is_share() { 1.0 } else { f64::INFINITY };
    Axis::round(heights).bounds.map(|end| end.clamp(0.0, most))
}

/// "mean 73, median 48, 74% ahead, 1% broke"
fn figures(Totals { tally, scores, .. }: &Totals, measure: Measure) -> String {
    let share = |times: u64| format!("{:.0}%", 100.0 * times as f64 / tally.games as f64);
    let (mean, median) = (scores.mean().unwrap_or(0.0), scores.median().unwrap_or(0.0));
    let centre = format!("mean {mean:.0}, median {median}");
    if measure != Measure::Purse {
        return centre;
    }
    let broke = scores.0.get(&0).copied().unwrap_or(0);
    format!("{centre}, {} ahead, {} broke", share(tally.wins), share(broke))
}

/// A histogram for each strategy, one over another, on one axis.
pub fn spreads(sheet: Sheet, trial: &Trial) -> Sheet {
    let all_totals = &trial.comparison.totals;
    let mut all = Histogram::default();
    all_totals.iter().for_each(|totals| all.merge(totals.scores.clone()));
    let bins = all.bins(MOST_COLUMNS);
    let (low, high) = (bins[0].0[0], all.quantile(1.0).unwrap_or(0));
    let score = trial.experiments[0].setup.info().score;
    let axis = Axis::new(low.into(), high.into()).labelled(|it| format!("{it:.0}")).named(score);
    let histogram = |(index, totals): (usize, &Totals)| {
        let place = |&([low, high], _): &([i32; 2], u64)| {
            (totals.scores.0.range(low..=high).map(|(_, &times)| times as f64).sum(), TONES[index])
        };
        let columns = Columns {
            title: Phrase::new(TONES[index], title(&trial.names[index])),
            figure: plain(figures(totals, trial.measure())),
            places: bins.iter().map(place).collect(),
            axis: (index + 1 == all_totals.len()).then(|| axis.clone()),
            is_one_of_several: all_totals.len() > 1,
            ..Columns::default()
        };
        columns.into()
    };
    sheet.with(Panel::new("", all_totals.iter().enumerate().map(histogram).collect()))
}

#[cfg(test)]
mod tests;
