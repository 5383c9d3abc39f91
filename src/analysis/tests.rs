use super::fairness::Fairness;
use super::habits::{Keeping, Mastery};
use super::totals::Histogram;

#[test]
fn coins_get_the_exact_binomial_test() {
    let chance = |counts: [u64; 2]| Fairness::of(&counts).chance.unwrap();
    assert!((chance([6, 14]) - 120_920.0 / 1_048_576.0).abs() < 1e-9);
    assert_eq!(chance([10, 10]), 1.0);
    assert!((chance([1_001_386, 998_614]) - 0.05).abs() < 1e-3);
}

#[test]
fn a_small_sample_is_not_judged_and_a_loaded_die_is_caught() {
    let verdict = |counts: [u64; 6]| Fairness::of(&counts).verdict("dice");
    assert!(verdict([0, 0, 0, 0, 0, 59]).contains("Too few"));
    assert!(verdict([0, 0, 0, 0, 0, 60]).contains("very unusual"));
    assert!(verdict([9, 11, 10, 12, 8, 10]).contains("96 times in 100"));
}

#[test]
fn a_rule_is_learned_by_keeping_it_and_lapses_if_you_stop() {
    let mastery = |earlier: &str, lately: &str| {
        let [earlier, lately] =
            [earlier, lately].map(|marks| marks.chars().map(|mark| mark == 'y').collect());
        Keeping { earlier, lately }.mastery()
    };
    assert_eq!(mastery("", ""), Mastery::New);
    assert_eq!(mastery("", "yyyy"), Mastery::Learning);
    assert_eq!(mastery("", "ynyny"), Mastery::Learning);
    assert_eq!(mastery("", "ynyyy"), Mastery::Learned);
    assert_eq!(mastery("", "nnnnnnnnyyyyyyy"), Mastery::Learned);
    assert_eq!(mastery("", "yyyyyyynnnn"), Mastery::Lapsed);
    assert_eq!(mastery("yyyyy", ""), Mastery::Lapsed);
}

fn histogram(counts: &[(i32, u64)]) -> Histogram {
    Histogram(counts.iter().copied().collect())
}

#[test]
fn a_share_has_clopper_and_pearsons_interval() {
    let rounded =
        |counts| histogram(counts).interval([0, 1]).unwrap().map(|end| (1e4 * end).round());
    assert_eq!(rounded(&[(0, 20)]), [0.0, 1684.0]);
    assert_eq!(rounded(&[(0, 19), (1, 1)]), [13.0, 2487.0]);
    assert_eq!(rounded(&[(1, 20)]), [8316.0, 10_000.0]);
}

#[test]
fn an_interval_is_right_for_any_number_of_matches() {
    for power in 3..=12 {
        let games = 10_u64.pow(power);
        // Poisson's limits, for a count of 0 and of 10.
        for (wins, limits) in [(0, [0.0, 3.689]), (10, [4.795, 18.39])] {
            let mut counts = histogram(&[(0, games - wins), (1, wins)]);
            counts.0.retain(|_, times| *times > 0);
            let found = counts.interval([0, 1]).unwrap().map(|end| end * games as f64);
            let is_near = |end: usize| (found[end] - limits[end]).abs() <= 0.02 * limits[end];
            assert!(is_near(0) && is_near(1), "{wins} of {games}: {found:?}");
        }
        let [low, high] = histogram(&[(0, games / 2), (1, games / 2)]).interval([0, 1]).unwrap();
        let errors = (high - low) * (games as f64).sqrt();
        assert!((errors - 1.96).abs() < 0.04, "half of {games}: {errors}");
    }
}

#[test]
fn the_spread_is_that_of_the_sample() {
    let values = histogram(&[(2, 1), (4, 3), (5, 2), (7, 1), (9, 1)]);
    assert_eq!(values.deviation(), Some((32.0_f64 / 7.0).sqrt()));
    assert_eq!([0.0, 0.5, 0.51, 1.0].map(|share| values.quantile(share).unwrap()), [2, 4, 5, 9]);
    assert_eq!(values.bins(2), [([0, 4], 4), ([5, 9], 4)]);
}
