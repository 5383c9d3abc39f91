//! "Are the dice fair?": Pearson's chi-squared test on the faces thrown.

use serde::Serialize;

use super::turn::Seat;

/// Twice the usual five, so that the chi-squared curve is a close fit.
const EXPECTED_PER_FACE: u64 = 10;

/// One face, and exactly where in the dice streams it came from. A repeated seed makes equal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Drawn {
    pub key: u64,
    pub seat: Seat,
    pub turn: u32,
    pub index: u32,
    pub sides: u8,
    pub face: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fairness {
    /// How often each face came up.
    pub counts: Vec<u64>,
    /// How often fair pieces would look at least this uneven. None if the sample is too small.
    pub chance: Option<f64>,
}

impl Fairness {
    pub const DIE: u8 = 6;
    pub const COIN: u8 = 2;

    pub fn of(drawn: &[Drawn], sides: u8) -> Self {
        let mut counts = vec![0; sides.into()];
        for drawn in drawn.iter().filter(|drawn| drawn.sides == sides) {
            counts[usize::from(drawn.face) - 1] += 1;
        }
        Self::from_counts(counts)
    }

    fn from_counts(counts: Vec<u64>) -> Self {
        let mut fairness = Self { counts, chance: None };
        if fairness.throws() >= fairness.needed() {
            let expected = fairness.expected();
            let statistic: f64 =
                fairness.counts.iter().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
            fairness.chance = Some(upper_tail(statistic, fairness.counts.len() - 1));
        }
        fairness
    }

    pub fn throws(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn expected(&self) -> f64 {
        self.throws() as f64 / self.counts.len() as f64
    }

    fn needed(&self) -> u64 {
        EXPECTED_PER_FACE * self.counts.len() as u64
    }

    /// The finding in plain words. `pieces` is "dice" or "coins".
    pub fn verdict(&self, pieces: &str) -> String {
        let Some(chance) = self.chance else {
            return format!(
                "Too few throws to judge: {} of the {} needed.",
                self.throws(),
                self.needed()
            );
        };
        let (often, meaning) = match chance {
            0.095.. => (format!("{:.0} times in 100", 100.0 * chance), "Nothing unusual."),
            0.001.. => (format!("once in {:.0}", 1.0 / chance), "Uncommon, but it happens."),
            _ => ("less than once in 1,000".into(), "That is very unusual."),
        };
        format!("Fair {pieces} look at least this uneven {often}. {meaning}")
    }
}

/// The chance that chi-squared with an odd number of degrees of freedom exceeds `statistic`, from
/// the power series of the lower incomplete gamma function.
fn upper_tail(statistic: f64, freedom: usize) -> f64 {
    let (a, x) = (freedom as f64 / 2.0, statistic / 2.0);
    if x > 100.0 {
        return 0.0;
    }
    let gamma: f64 =
        (0..=freedom / 2).map(|i| i as f64 + 0.5).product::<f64>() * std::f64::consts::PI.sqrt();
    let terms = (1..400).scan(1.0, |term, n| {
        *term *= x / (a + f64::from(n));
        Some(*term)
    });
    (1.0 - x.powf(a) * (-x).exp() / gamma * (1.0 + terms.sum::<f64>())).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_matches_the_tabled_critical_values() {
        for (statistic, freedom, tail) in [
            (3.841, 1, 0.05),
            (6.635, 1, 0.01),
            (11.070, 5, 0.05),
            (20.515, 5, 0.001),
            (0.0, 5, 1.0),
        ] {
            assert!((upper_tail(statistic, freedom) / tail - 1.0).abs() < 1e-3, "{statistic}");
        }
    }

    #[test]
    fn a_small_sample_is_not_judged_and_a_loaded_die_is_caught() {
        assert!(Fairness::from_counts(vec![0, 0, 0, 0, 0, 59]).verdict("dice").contains("Too few"));
        assert!(
            Fairness::from_counts(vec![0, 0, 0, 0, 0, 60]).verdict("dice").contains("very unusual")
        );
        assert!(
            Fairness::from_counts(vec![9, 11, 10, 12, 8, 10])
                .verdict("dice")
                .contains("Nothing unusual")
        );
    }
}
