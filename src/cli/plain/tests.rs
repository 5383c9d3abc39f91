//! Plain mode and the full screen are two faces on one controller, and must play alike.

use tempfile::TempDir;

use crate::analysis::simulation::Progress;
use crate::app::tests::{App, record_careless_matches, request};
use crate::games::{self, CATALOG};
use crate::play::modes;
use crate::play::request::ModeId;
use crate::rules::setup::Setup;
use crate::runtime::{Launch, Opening};
use crate::session::event::Event;
use crate::store::home::Home;
use crate::store::recording::Reader;
use crate::store::saved::Saved;
use crate::ui::settings::Settings;

fn open(home: &Home, mode: ModeId) -> Saved {
    Saved::open(home, &request(mode, "otter"), &Progress::default()).unwrap()
}

fn type_in(home: &Home, opening: Opening, lines: &[String]) {
    let settings = Settings::new(games::keymap());
    let launch = Launch {
        opening,
        fresh: open(home, ModeId::FREE),
        home: home.clone(),
        settings,
        warnings: Vec::new(),
    };
    let typed: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let mut said = Vec::new();
    super::run(launch, &mut typed.as_bytes(), &mut said).unwrap();
    let said = String::from_utf8(said).unwrap();
    assert!(!said.contains("Invalid entry"), "{said}");
}

/// Types the lines, with a break half way that the session is resumed after.
fn recorded(opening: impl FnOnce(&Home) -> Opening, lines: &[String]) -> Vec<Event> {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path(), &CATALOG);
    record_careless_matches(&home);
    let careless = home.latest().unwrap();
    let (first, rest) = lines.split_at(lines.len().div_ceil(2));
    type_in(&home, opening(&home), first);
    let path = home.latest().unwrap().into_iter().find(|path| !careless.contains(path)).unwrap();
    if !rest.is_empty() {
        type_in(
            &home,
            Opening::Session(Box::new(Saved::resume(&home, &path, &Progress::default()).unwrap())),
            rest,
        );
    }
    let (controller, _) =
        Reader::open(&path, &CATALOG).unwrap().load(&Progress::default()).unwrap();
    controller.session().events_from(0).collect()
}

#[test]
fn every_game_plays_and_resumes_as_on_the_full_screen() {
    for rules in &CATALOG.games {
        let mut app = App::at("otter", rules.info.id.0);
        let lines = app.play_out(|_| {});
        assert_eq!(
            recorded(|_| Opening::Table(Setup::new(rules)), &lines),
            app.events(),
            "{}",
            rules.info.id
        );
    }
}

#[test]
fn every_mode_plays_and_resumes_as_on_the_full_screen() {
    for mode in modes::listed() {
        let mut app = App::in_mode("otter", mode.id);
        let lines = app.play_out(|_| {});
        assert_eq!(
            recorded(|home| Opening::Session(Box::new(open(home, mode.id))), &lines),
            app.events(),
            "{}",
            mode.id
        );
    }
}
