//! Saving a setting.

use crate::store::config::{self, ConfigEntry, ConfigValue};

#[test]
fn saving_a_setting_keeps_comments_spellings_line_endings_and_mistakes() {
    let entry = |path: &str, text: &str| {
        ConfigEntry::new(&Vec::from_iter(path.split('.')), ConfigValue::Text(text.into()))
    };
    let before =
        "# mine\nTheme = \"Felt\" # for now\nsome prose\n\n[Keys]\n# handy\nquit = \"x\"\n";
    let after = "# mine\nTheme = \"light\" # for now\nmotion = \"off\"\nsome prose\n\n[Keys]\n# handy\nquit = \"x\"\n\n[Keys.pig]\nhold = \"b\"\n";
    let entries = [entry("theme", "light"), entry("motion", "off"), entry("keys.pig.hold", "b")];
    for ending in ["\n", "\r\n"] {
        let edited = config::edited(&before.replace('\n', ending), &entries);
        assert_eq!(edited, Ok(after.replace('\n', ending)));
    }
}
