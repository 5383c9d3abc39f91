//! The second host: a page. Its script, in `web/src`, paints the cells, hears the events and keeps
//! the files, and calls `exports` for everything else. The rest is plain Rust, and is tested as that.

mod canvas;
mod desk;
#[cfg(target_family = "wasm")]
pub mod exports;
mod full_face;
mod host;
mod protocol;
#[cfg(test)]
mod tests;
