//! Plain mode and the full screen are two faces on one controller, and must play alike.

use std::sync::Arc;

use super::pipes::talk;
use crate::app::tests::{App, record_careless_matches, request};
use crate::games::CATALOG;
use crate::plain::Conversation;
use crate::play::modes;
use crate::rules::progress::Progress;
use crate::rules::setup::Setup;
use crate::session::event::Event;
use crate::session::file_id::FileId;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::testing::library;
use crate::tasks::{Dispatcher, Job, Launch, Opening};

fn type_in(library: &Arc<Library>, opening: Opening, lines: &[String]) {
    let mut dispatcher = Dispatcher::new(Arc::clone(library));
    let launch = Launch::new(opening, "otter".parse().ok(), &mut dispatcher).unwrap();
    let typed: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let mut said = Vec::new();
    talk(Conversation::new(launch), &mut dispatcher, &mut typed.as_bytes(), &mut said).unwrap();
    let said = String::from_utf8(said).unwrap();
    assert!(!said.contains("Invalid entry"), "{said}");
}

/// Types the lines, with a break half way that the session is resumed after.
fn recorded(opening: Opening, lines: &[String]) -> Vec<Event> {
    let library = library(Memory::default());
    record_careless_matches(&library);
    let (first, rest) = lines.split_at(lines.len().div_ceil(2));
    type_in(&library, opening, first);
    let file = library.find(&FileId::new(FileId::LAST)).unwrap();
    if !rest.is_empty() {
        type_in(&library, Opening::Job(Job::Resume(file.clone(), None)), rest);
    }
    let (controller, _) = library.reader(&file).unwrap().load(&Progress::default()).unwrap();
    controller.session().events_from(0).collect()
}

#[test]
fn every_game_plays_and_resumes_as_on_the_full_screen() {
    for rules in &CATALOG.games {
        let mut app = App::at("otter", rules.info.id.0);
        let lines = app.play_out(|_| {});
        assert_eq!(recorded(Opening::Table(Setup::new(rules)), &lines), app.events());
    }
}

#[test]
fn every_mode_plays_and_resumes_as_on_the_full_screen() {
    for mode in modes::listed() {
        let mut app = App::in_mode("otter", mode.id);
        let lines = app.play_out(|_| {});
        let opening = Opening::Job(Job::Open(request(mode.id, "otter")));
        assert_eq!(recorded(opening, &lines), app.events(), "{}", mode.id);
    }
}
