//! Every figure in `docs/performance.md`, measured on the built program from outside.
//!
//! `cargo bench` runs them all, and `cargo bench -- solvers` one group. Linux only, since processor
//! time and memory come from `/proc`.

#[cfg(target_os = "linux")]
#[path = "."]
mod linux {
    // The tests use the parts of these two that the benchmarks do not.
    pub mod growth;
    #[allow(dead_code)]
    #[path = "../../tests/arcade/support/home.rs"]
    pub mod home;
    pub mod measure;
    #[path = "../../src/games/farkle/plain_solver.rs"]
    pub mod plain_solver;
    #[allow(dead_code)]
    #[path = "../../tests/arcade/support/pty.rs"]
    pub mod pty;
    #[allow(dead_code)]
    #[path = "../../src/games/farkle/scoring.rs"]
    pub mod scoring;

    pub mod release;
    pub mod screen;
    pub mod solvers;
}

/// What the plain solver takes from the rest of the source.
#[cfg(target_os = "linux")]
#[path = "../../src/rules"]
mod rules {
    #[allow(dead_code)]
    pub mod handful;
}

#[cfg(target_os = "linux")]
fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 5] = [
        ("release", linux::release::run),
        ("screen", linux::screen::run),
        ("solvers", linux::solvers::run),
        ("simulation", linux::solvers::simulate),
        ("growth", linux::growth::run),
    ];
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The benchmarks need Linux.");
}
