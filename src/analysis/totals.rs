//! The results of many matches, and how far their mean can be trusted.

use std::collections::BTreeMap;

use statrs::distribution::{Beta, ContinuousCDF, Normal};

use crate::rules::measure::Measure;
use crate::rules::turn::Verdict;
use crate::session::scoreboard::Tally;

/// The chance that a 95% interval leaves on each side.
const TAIL: f64 = 0.025;
/// With both its shapes above this, a beta distribution is as good as normal.
const NEARLY_NORMAL: f64 = 2000.0;
/// Past this, a larger shape only scales a beta distribution, and its sums lose their precision.
const LARGEST_SHAPE: f64 = 1e7;

/// How often each whole number came up. Its size depends on their range, not on how many there
/// were, and merging is exact, so threads can share the work in any way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(pub BTreeMap<i32, u64>);

impl Histogram {
    pub fn add(&mut self, value: i32) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        for (value, times) in other.0 {
            *self.0.entry(value).or_default() += times;
        }
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> Option<f64> {
        let sum: i128 =
            self.0.iter().map(|(&value, &times)| i128::from(value) * i128::from(times)).sum();
        (!self.0.is_empty()).then(|| sum as f64 / self.count() as f64)
    }

    /// Of an even number of values, it is halfway between the middle two.
    pub fn median(&self) -> Option<f64> {
        let lower = self.quantile(0.5)?;
        let up_to_it: u64 = self.0.range(..=lower).map(|(_, times)| times).sum();
        let next = self.0.keys().find(|&&value| value > lower);
        let upper = next.filter(|_| 2 * up_to_it == self.count()).unwrap_or(&lower);
        Some(f64::from(lower).midpoint(f64::from(*upper)))
    }

    /// The standard deviation of the sample.
    pub fn deviation(&self) -> Option<f64> {
        let mean = self.mean()?;
        let square =
            |(&value, &times): (&i32, &u64)| (f64::from(value) - mean).powi(2) * times as f64;
        let squares: f64 = self.0.iter().map(square).sum();
        Some((squares / (self.count() as f64 - 1.0).max(1.0)).sqrt())
    }

    /// The least value that this share of them does not exceed.
    pub fn quantile(&self, share: f64) -> Option<i32> {
        let wanted = (share * self.count() as f64).ceil() as u64;
        let mut seen = 0;
        let reached = self.0.iter().find(|&(_, times)| {
            seen += times;
            seen >= wanted
        });
        reached.map(|(&value, _)| value)
    }

    /// The 95% interval of the mean of values that all lie within these bounds.
    ///
    /// Each end allows for one more value, at its own bound, which stands for whatever is too rare
    /// to have come up yet. This is Gaffke's interval. For values of 0 and 1 it is Clopper and
    /// Pearson's, and with many values it nears 1.96 standard errors to each side.
    pub fn interval(&self, [least, most]: [i32; 2]) -> Option<[f64; 2]> {
        if self.0.is_empty() {
            return None;
        }
        let end = |bound: i32, share: f64| {
            let mut values = self.clone();
            values.add(bound);
            values.weighted_mean_quantile(share)
        };
        Some([end(least, TAIL)?, end(most, 1.0 - TAIL)?])
    }

    /// A quantile of the mean, when the values are given weights at random. That mean is taken to
    /// follow the beta distribution that has its range, centre and spread.
    fn weighted_mean_quantile(&self, share: f64) -> Option<f64> {
        let low = f64::from(*self.0.keys().next()?);
        let range = f64::from(*self.0.keys().last()?) - low;
        if range == 0.0 {
            return Some(low);
        }
        let count = self.count() as f64;
        let centre = (self.mean()? - low) / range;
        let variance = (self.deviation()? / range).powi(2) * (count - 1.0) / count / (count + 1.0);
        let size = centre * (1.0 - centre) / variance - 1.0;
        Some(low + range * beta_quantile(centre * size, (1.0 - centre) * size, share)?)
    }

    /// The counts in at most so many ranges of one width, each with its first and last value.
    pub fn bins(&self, most: usize) -> Vec<([i32; 2], u64)> {
        let (Some(&low), Some(&high)) = (self.0.keys().next(), self.0.keys().last()) else {
            return Vec::new();
        };
        let round_widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
        let fits =
            |width: &i32| high.div_euclid(*width) - low.div_euclid(*width) < most.max(2) as i32;
        let width = round_widths.into_iter().find(fits).unwrap_or(1);
        let bin = |index: i32| {
            let ends = [index * width, (index + 1) * width - 1];
            (ends, self.0.range(ends[0]..=ends[1]).map(|(_, times)| times).sum())
        };
        (low.div_euclid(width)..=high.div_euclid(width)).map(bin).collect()
    }
}

/// By halving, since the library's own inverse never returns for some lopsided shapes.
fn beta_quantile(alpha: f64, beta: f64, share: f64) -> Option<f64> {
    let size = alpha + beta;
    if alpha > beta {
        return Some(1.0 - beta_quantile(beta, alpha, 1.0 - share)?);
    }
    if alpha > NEARLY_NORMAL {
        let deviation = (alpha * beta / (size + 1.0)).sqrt() / size;
        return Some(Normal::new(alpha / size, deviation).ok()?.inverse_cdf(share));
    }
    let capped = beta.min(LARGEST_SHAPE);
    let distribution = Beta::new(alpha, capped).ok()?;
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if distribution.cdf(middle) < share { low = middle } else { high = middle }
    }
    Some(high * (alpha + capped) / size)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub tally: Tally,
    pub scores: Histogram,
    /// In the game's measure.
    pub results: Histogram,
}

impl Totals {
    /// Equal verdicts are counted together, which is much quicker than one by one.
    pub fn of(mut verdicts: Vec<Verdict>, measure: Measure) -> Self {
        verdicts.sort_unstable_by_key(|verdict| verdict.score);
        let mut totals = Self::default();
        verdicts
            .chunk_by(Verdict::eq)
            .for_each(|same| totals.add(same[0], same.len() as u64, measure));
        totals
    }

    pub fn add(&mut self, verdict: Verdict, times: u64, measure: Measure) {
        (0..times).for_each(|_| self.tally.add(verdict.outcome));
        *self.scores.0.entry(verdict.score).or_default() += times;
        *self.results.0.entry(measure.result(verdict)).or_default() += times;
    }

    pub fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        self.scores.merge(other.scores);
        self.results.merge(other.results);
    }
}
