use super::{SOLVED, Solver};

#[test]
fn the_portable_path_gives_the_same_bits() {
    assert!(Solver::new(Solver::row).rows == SOLVED.rows);
}
