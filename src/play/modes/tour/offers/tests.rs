use super::*;

#[test]
fn a_chance_is_exact_only_where_that_is_easy_to_read() {
    for (wins, matches, told) in [
        (4, 7, "at 4 in 7"),
        (4, 48, "at 1 in 12"),
        (14, 153, "near 1 in 11"),
        (16, 23, "near 7 in 10"),
        (16, 17, "near 9 in 10"),
    ] {
        assert_eq!(in_round_numbers(Ratio::new(wins, matches)), told);
    }
}
