use super::{Solver, solved};
use crate::rules::progress::finish;

#[test]
fn the_portable_path_gives_the_same_bits() {
    assert!(finish(Solver::new(Solver::row)).rows == finish(solved()).rows);
}
