use super::*;
use crate::rules::measure::WinChance;

#[test]
fn the_axis_shows_only_what_is_possible() {
    assert_eq!(bounds(vec![0.0, 1.0], WinChance), [0.0, 1.0]);
    assert_eq!(bounds(vec![0.0, 20.0], Measure::Purse), [0.0, 21.0]);
}
