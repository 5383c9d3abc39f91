//! The results of many matches, and how far their mean can be trusted.

use std::collections::BTreeMap;

use crate::rules::measure::Measure;
use crate::rules::turn::Verdict;
use crate::session::scoreboard::Tally;

/// Standard errors on each side of a 95% interval.
const Z95: f64 = 1.959_963_984_540_054;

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

    /// The 95% interval of the mean, by the normal approximation.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let mean = self.mean()?;
        let margin = Z95 * self.deviation()? / (self.count() as f64).sqrt();
        Some([mean - margin, mean + margin])
    }

    /// Wilson's 95% interval, for values that are all 0 or 1. It stays between those, and has some
    /// width even when every value is the same.
    pub fn share_interval(&self) -> Option<[f64; 2]> {
        let share = self.mean()?;
        let n = self.count() as f64;
        let weight = Z95 * Z95 / n;
        let centre = (share + weight / 2.0) / (1.0 + weight);
        let margin = Z95 * (share * (1.0 - share) / n + weight / (4.0 * n)).sqrt() / (1.0 + weight);
        Some([(centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0)])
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

    pub fn interval(&self, measure: Measure) -> Option<[f64; 2]> {
        if measure.is_share() { self.results.share_interval() } else { self.results.interval() }
    }
}
