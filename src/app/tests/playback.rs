//! The cursor that walks a session's events in time.

use std::time::Duration;

use crate::app::playback::Playback;
use crate::games::CATALOG;
use crate::games::testing::story;
use crate::play::challenge::Challenge;
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::modes::race;
use crate::session::header::Header;
use crate::ui::settings::Motion;

#[test]
fn a_note_that_arrives_during_a_throw_does_not_have_it_shown_twice() {
    let (sent, _) = story("till-32", "exact-change", &["25", "5", "1"]);
    let challenge = Challenge::of(&sent, &sent.matches()[0], false);
    let settings = race::request(&challenge).unwrap().settings;
    let header = Header { mode: Some("race".into()), settings, ..sent.header.clone() };
    let mut controller = Controller::new(header, &CATALOG).unwrap();
    let mut known = Knowledge::default();
    let coin = |cents: &str| Command::Typed(cents.into());
    for command in [Command::Wake, Command::Next, coin("25"), coin("5")] {
        controller.send(command, &known).unwrap();
    }
    let mut playback = Playback::at(&controller, usize::MAX);
    controller.send(coin("1"), &known).unwrap();
    playback.advance(&controller, Duration::from_millis(10), Motion::Normal);
    assert!(playback.is_mid_beat());

    known.get_now(|known| {
        controller.send(Command::Wake, known).unwrap();
        match controller.waiting() {
            Waiting::Work(missing) => Err(missing.clone()),
            _ => Ok(()),
        }
    });
    playback.advance(&controller, Duration::from_secs(1), Motion::Normal);
    assert!(!playback.is_behind(controller.session()));
}
