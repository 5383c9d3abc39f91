//! Tossup: an arcade of coin and dice games that knows its exact odds.
//!
//! `docs/architecture.md` is the tour. This file picks the host.

// The page leaves unused what only commands need. Dead code is found in the terminal's build, which
// counts whatever the page's host uses as alive.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod analysis;
mod app;
#[allow(dead_code)]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod games;
mod marking;
mod plain;
mod play;
mod rules;
mod session;
mod store;
mod tasks;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod ui;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    browser::exports::main();
}
