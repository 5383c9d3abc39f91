//! The second host: a page. Its script, in `web/src`, makes elements of each view, hears the events and keeps
//! the files, and calls `exports` for everything else. The rest is plain Rust, and is tested as that.

mod colours;
mod desk;
#[cfg(target_family = "wasm")]
pub mod exports;
mod full_face;
mod host;
mod protocol;
mod sprites;
#[cfg(test)]
mod tests;
