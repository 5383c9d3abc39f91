//! Tossup: an arcade of coin and dice games that knows its exact odds.
//!
//! `docs/architecture.md` is the tour. This file picks the host, and is the only one under `src`
//! that asks whether it is in a browser.

#![cfg_attr(target_family = "wasm", expect(dead_code, unused_imports, reason = "it has no host"))]

mod analysis;
mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod games;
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
fn main() {}
