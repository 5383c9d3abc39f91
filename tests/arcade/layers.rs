//! The shape of the source, as `docs/architecture.md` describes it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::home::games;

const LAYERS: [&str; 7] = ["cli", "runtime", "app", "games", "ui", "store", "engine"];

/// Each file under a folder of `src`, without its tests and comments.
fn code(folder: &Path) -> Vec<(PathBuf, String)> {
    let entries =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)).unwrap();
    let read = |path: PathBuf| {
        if path.is_dir() {
            return code(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"));
        vec![(path, lines.collect())]
    };
    entries
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with("test"))
        .flat_map(|entry| read(entry.path()))
        .collect()
}

#[track_caller]
fn assert_free_of(layer: &str, words: &[impl AsRef<str>]) {
    let files = code(Path::new(layer));
    assert!(!files.is_empty());
    for (path, text) in files {
        words
            .iter()
            .map(AsRef::as_ref)
            .for_each(|word| assert!(!text.contains(word), "{word} in {path:?}"));
    }
}

#[test]
fn imports_point_down() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        assert_free_of(
            layer,
            &Vec::from_iter(LAYERS[..depth].iter().map(|above| format!("crate::{above}"))),
        );
    }
}

#[test]
fn the_pure_layers_know_no_terminal_clock_or_file() {
    for layer in ["app", "games", "ui", "engine"] {
        assert_free_of(
            layer,
            &[
                "crossterm",
                "std::fs",
                "std::io",
                "std::env",
                "std::thread",
                "Instant",
                "::now()",
                "print!",
                "println!",
            ],
        );
    }
    assert_free_of("engine", &["ratatui"]);
}

#[test]
fn only_the_catalog_names_a_game() {
    let names: Vec<String> = games()
        .iter()
        .flat_map(|id| [format!("\"{id}"), format!("{}::", id.replace('-', "_"))])
        .collect();
    LAYERS
        .iter()
        .filter(|&&layer| layer != "games")
        .for_each(|layer| assert_free_of(layer, &names));
}
