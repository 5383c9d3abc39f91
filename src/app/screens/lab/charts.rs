//! The lab's two charts, and the figures under them.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Sparkline, SparklineBar};

use super::trial::Trial;
use crate::analysis::totals::Histogram;
use crate::rules::measure::Measure;
use crate::rules::seat::Opponent;
use crate::rules::words::{capital, thousands};
use crate::ui::layout::{bottom_lines, is_upright, top_line, top_lines};
use crate::ui::surface::Surface;
use crate::ui::widgets::{Curve, Figures};

/// The average is too wild to chart before this many matches.
const CHARTED_FROM: u64 = 10;

pub fn view(trials: &[Trial], most_matches: u64, surface: &mut Surface, area: Rect) {
    let styled: Vec<(&Trial, Style)> =
        trials.iter().zip([surface.palette.accent, surface.palette.good]).collect();
    let [charts, figures] = bottom_lines(area, trials.len() as u16);
    let columns = [Constraint::Length(area.width * 2 / 5), Constraint::Fill(1)];
    let [scores, means] = match area.width {
        _ if is_upright(charts) => top_lines(charts, charts.height * 2 / 5),
        ..60 => [Rect::ZERO, charts],
        _ => charts.layout(&Layout::horizontal(columns).spacing(2)),
    };
    if !scores.is_empty() {
        view_scores(&styled, surface, scores);
    }
    view_means(&styled, most_matches, surface, means);

    let line = |&(trial, style): &(&Trial, Style)| {
        let measure = trial.experiment.setup.info().measure;
        let figure = |label: &str, mean: Option<f64>| {
            mean.map_or(String::new(), |mean| format!("{label} {}", measure.mean(mean, 2)))
        };
        let count = format!("{} matches  ", thousands(trial.totals.tally.games));
        Line::from_iter([
            Span::raw(if area.width < 60 { String::new() } else { count }),
            Span::styled(figure("Average", trial.totals.results.mean()), style),
            Span::raw(figure("  Exact", trial.exact)),
            Span::raw(if area.width < 60 { String::new() } else { against(trial) }),
        ])
    };
    surface.render(Text::from_iter(styled.iter().map(line)), figures);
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
fn view_scores(trials: &[(&Trial, Style)], surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let [heading, below] = top_line(area);
    let [plot, axis] = bottom_lines(below, 1);
    let mut all = Histogram::default();
    trials.iter().for_each(|(trial, _)| all.merge(trial.totals.scores.clone()));
    let bins = all.bins(usize::from(plot.width) / trials.len());
    let width = (usize::from(plot.width) / trials.len() / bins.len()).max(1);
    let columns = bins.iter().flat_map(|&([low, high], _)| {
        trials.iter().flat_map(move |(trial, style)| {
            let count: u64 = trial.totals.scores.0.range(low..=high).map(|(_, times)| times).sum();
            std::iter::repeat_n(SparklineBar::from(count).style(*style), width)
        })
    });
    let score = trials[0].0.experiment.setup.info().score;
    surface.render(Line::styled(capital(score), palette.dim), heading);
    surface.render(Sparkline::default().data(columns), plot);
    let [low, high] = [bins[0].0[0], bins[bins.len() - 1].0[1]]
        .map(|score| Span::styled(score.to_string(), palette.dim));
    let drawn = (width * trials.len() * bins.len()) as u16;
    surface.render(Figures(vec![(low, high)]), Rect { width: drawn, ..axis });
}

fn view_means(trials: &[(&Trial, Style)], most_matches: u64, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let measure = trials[0].0.experiment.setup.info().measure;
    let [heading, plot] = top_line(area);
    let title = format!("{}{}", measure.mean_title(), against(trials[0].0));
    surface.render(Line::styled(title, palette.dim), heading);
    let point = |&(matches, mean): &(u64, f64)| ((matches as f64).log10(), measure.counted(mean));
    let points = |trial: &Trial| {
        let charted = trial.means.iter().filter(|&&(matches, _)| matches >= CHARTED_FROM);
        Vec::from_iter(charted.map(point))
    };
    let exacts =
        trials.iter().filter_map(|(trial, _)| trial.exact.map(|exact| measure.counted(exact)));
    let means = trials.iter().flat_map(|(trial, _)| points(trial)).map(|(_, mean)| mean);
    let heights: Vec<f64> = means.chain(exacts.clone()).collect();
    if heights.is_empty() {
        return;
    }
    let matches = [CHARTED_FROM, most_matches].map(|matches| (matches as f64).log10());
    let mut curve = Curve::new(palette, matches, bounds(heights, measure))
        .x_labels(["10", "1,000", "100,000"].map(String::from).into())
        .y_labels(|height| measure.mean(measure.counted(height), 1));
    for exact in exacts {
        curve = curve.level(exact, palette.dim);
    }
    for &(trial, style) in trials {
        curve = curve.line(points(trial), style);
    }
    surface.render(curve, plot);
}

/// The room round the means never goes where no mean could: below nothing, or above certainty.
fn bounds(heights: Vec<f64>, measure: Measure) -> [f64; 2] {
    let most = if measure.is_share() { 1.0 } else { f64::INFINITY };
    Curve::span(heights).map(|end| end.clamp(0.0, most))
}

#[cfg(test)]
mod tests;
