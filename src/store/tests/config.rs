//! Saving a setting.

use std::fs;

use tempfile::TempDir;

use crate::store::config::{self, Entry, Value};

#[test]
fn saving_a_setting_keeps_comments_spellings_line_endings_and_mistakes() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("config.toml");
    let entry = |path: &str, text: &str| {
        Entry::new(&Vec::from_iter(path.split('.')), Value::Text(text.into()))
    };
    let before =
        "# mine\nTheme = \"Felt\" # for now\nsome prose\n\n[Keys]\n# handy\nquit = \"x\"\n";
    let after = "# mine\nTheme = \"light\" # for now\nmotion = \"off\"\nsome prose\n\n[Keys]\n# handy\nquit = \"x\"\n\n[Keys.pig]\nhold = \"b\"\n";
    for ending in ["\n", "\r\n"] {
        fs::write(&path, before.replace('\n', ending)).unwrap();
        config::save(
            &path,
            &[entry("theme", "light"), entry("motion", "off"), entry("keys.pig.hold", "b")],
        )
        .unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), after.replace('\n', ending));
    }
}
