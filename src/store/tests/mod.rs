//! A sample session and a home folder, for the tests beside this file.

mod archive;
mod config;
mod reading;
mod writing;

use std::fs;
use std::io::Cursor;
use std::path::Path;

use tempfile::TempDir;

use crate::analysis::simulation::Progress;
use crate::games::CATALOG;
use crate::games::testing::{play_at_random, session, setup};
use crate::session::event::Event;
use crate::session::timeline::Session;
use crate::store::error::FileError;
use crate::store::format;
use crate::store::home::Home;
use crate::store::recording::Reader;

/// Three games, interleaved, with a hint and one match left open.
fn sample() -> Session {
    let mut session = session("café");
    for (line, moves) in
        [("pig goal=10", 1), ("versus-dice", 1), ("shut-the-box", 3), ("pig goal=10", 99)]
    {
        let id = play_at_random(&mut session, &setup(line), moves);
        if session.get(id).verdict().is_none() {
            session.add(Event::Hint(id));
        }
    }
    session
}

fn events(session: &Session) -> Vec<Event> {
    session.events_from(0).collect()
}

fn bytes_of(session: &Session) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_header(&session.header, &mut bytes);
    session.events_from(0).for_each(|event| format::write_event(&event, &mut bytes));
    bytes
}

fn sample_text() -> String {
    String::from_utf8(bytes_of(&sample())).unwrap()
}

fn read(bytes: &[u8]) -> Result<Session, FileError> {
    let (controller, _) = Reader::new(Path::new("sample"), Cursor::new(bytes.to_vec()), &CATALOG)?
        .load(&Progress::default())?;
    Ok(controller.session().clone())
}

fn read_file(path: &Path) -> Vec<Event> {
    events(&read(&fs::read(path).unwrap()).unwrap())
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn on_macos_only_a_configuration_that_is_there_already_stays_in_preferences() {
    let folder = TempDir::new().unwrap();
    let [usual, beside, linux] = ["Library/Preferences", "Library/Application Support", ".config"]
        .map(|place| folder.path().join(place).join("tossup/config.toml"));
    let chosen = |usual: &Path| super::home::config_among(usual.into(), beside.clone());
    assert_eq!((chosen(&usual), chosen(&linux)), (beside.clone(), linux.clone()));
    super::replace::replace(&usual, b"").unwrap();
    assert_eq!(chosen(&usual), usual);
}

fn home_with(files: &[Vec<u8>]) -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path(), &CATALOG);
    for (number, bytes) in files.iter().enumerate() {
        fs::create_dir_all(&home.recordings).unwrap();
        fs::write(home.recordings.join(format!("{number}.jsonl")), bytes).unwrap();
    }
    (folder, home)
}
