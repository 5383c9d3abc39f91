//! A sample session and a library, for the tests beside this file.

mod config;
mod homes;
mod library;
mod reading;
mod writing;

use std::io::{Cursor, Read};
use std::sync::Arc;

use crate::games::CATALOG;
use crate::games::testing::{play_at_random, session, setup};
use crate::rules::progress::Progress;
use crate::session::event::Event;
use crate::session::file_id::FileId;
use crate::session::session::Session;
use crate::store::error::FileError;
use crate::store::format;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::recording::Reader;
use crate::store::testing::library;

/// Three games, interleaved, with a hint and one match left open.
pub fn sample() -> Session {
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

pub fn events(session: &Session) -> Vec<Event> {
    session.events_from(0).collect()
}

fn bytes_of(session: &Session) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_header(&session.header, &mut bytes);
    session.events_from(0).for_each(|event| format::write_event(&event, None, &mut bytes));
    bytes
}

pub fn sample_text() -> String {
    String::from_utf8(bytes_of(&sample())).unwrap()
}

fn read(bytes: &[u8]) -> Result<Session, FileError> {
    let (controller, _) =
        Reader::new(&FileId::new("sample"), Cursor::new(bytes.to_vec()), &CATALOG)?
            .load(&Progress::default())?;
    Ok(controller.session().clone())
}

fn bytes_in(library: &Library, file: &FileId) -> Vec<u8> {
    let mut bytes = Vec::new();
    library.storage.read(file).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn read_file(library: &Library, file: &FileId) -> Vec<Event> {
    events(&read(&bytes_in(library, file)).unwrap())
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

/// They are called `0.jsonl` and so on.
fn library_with(files: &[Vec<u8>]) -> Arc<Library> {
    let library = library(Memory::default());
    for (number, bytes) in files.iter().enumerate() {
        library.storage.replace(&FileId::new(format!("{number}.jsonl")), bytes).unwrap();
    }
    library
}
