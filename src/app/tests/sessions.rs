//! Going from one session to another: Continue, branches, races, and a second window.

use super::App;
use crate::app::{Message, view};
use crate::games::{CATALOG, testing};
use crate::play::challenge::{Challenge, Purpose};
use crate::play::request::{ModeId, Request};
use crate::session::header::Origin;
use crate::store::memory::Memory;
use crate::store::storage::Storage;
use crate::tasks::{Opening, Task};
use crate::ui::settings::Motion;
use crate::ui::view::{Block, View};

fn last_sent(app: &App) -> Challenge {
    let line = app.tasks.iter().rev().find_map(|task| match task {
        Task::Copy(line) => Some(line),
        _ => None,
    });
    Challenge::read(line.expect("something was sent"), &CATALOG).unwrap()
}

#[test]
fn continue_continues_although_an_option_has_been_changed() {
    let mut app = App::at("demo", "five-dice");
    app.press("Space Esc o Right Enter").shows("Continue");
    assert_ne!(
        app.model.shared.setup(testing::setup("five-dice").game()),
        testing::setup("five-dice")
    );
    app.click("Continue").press("1 Space");
    let matches = app.controller().session().matches();
    assert_eq!((matches.len(), app.moves().len()), (1, 2));
}

#[test]
fn after_a_branch_a_game_from_home_is_not_practice() {
    let mut app = App::at("", "versus-dice");
    app.press("Space Esc").click("History").press("Enter b").shows("branch");
    app.press("Space Esc 3").hides("branch").hides("practice").press("Space");
    let free_play = app.model.shared.free_play().session();
    assert_eq!((free_play.header.origin, free_play.matches().len()), (Origin::Fresh, 2));
    // The branch threw those dice first, and the next match has its own again.
    app.shows("practice").press("Space").hides("practice");
}

#[test]
fn start_here_stays_until_it_is_finished_or_three_matches_are_played() {
    let mut app = App::new("");
    app.press("Enter").shows("If the two coins match, you win.").press("Space Esc");
    app.shows("Start here").press("3 Space Space Esc").shows("Start here").shows("Playbook");
    app.press("3 Space Esc").hides("Start here");

    let mut app = App::new("");
    app.open(Request::new(ModeId("start"))).play_out(|_| {});
    app.press("Esc").hides("Start here");
}

#[test]
fn a_race_ends_on_sending_its_answer_which_history_can_send_again() {
    let (session, _) = testing::story("demo", "versus-dice", &["roll"]);
    let line = testing::challenge(&session).line(None).unwrap();
    let mut app = App::new("other");
    app.send(Message::Paste(line)).rest().press("Space");
    app.shows("A dead heat").shows("Space send my answer").hides("challenge").press("Space");
    let answer = last_sent(&app);
    assert!(matches!(answer.purpose, Purpose::Answer(_)));
    app.tasks.clear();
    app.press("Esc").click("History").shows("a dead heat").press("f");
    assert_eq!(last_sent(&app), answer);
}

#[test]
fn history_sends_the_last_match_and_its_replay_any_other() {
    let mut app = App::at("demo", "versus-dice");
    app.press("Space Space Esc").click("History").press("f");
    assert_eq!(last_sent(&app).sender.played.number, 2);
    app.press("Enter Home f");
    assert_eq!(last_sent(&app).sender.played.number, 1);
}

#[test]
fn a_second_window_never_starts_another_try_at_the_day() {
    let storage = Memory::default();
    let today = Request::new(ModeId("kiln")).with("date", "today");
    let [mut first, mut second] = [(); 2].map(|()| App::launch(storage.clone(), Opening::Home, ""));
    first.open(today.clone());
    second.open(today.clone());
    first.press("Enter");
    second.press("Enter").shows("open in another tab or window").hides(".jsonl").shows("Farkle");
    drop(first);
    second.open(today);
    assert_eq!((second.events().len(), storage.list(&|_| true).unwrap().len()), (1, 1));
}

#[test]
fn a_new_question_takes_no_answer_from_a_double_press_whatever_the_motion() {
    for motion in [Motion::Normal, Motion::Fast, Motion::Off] {
        let mut app = App::new("");
        app.model.shared.settings.motion = motion;
        app.open(Request::new(ModeId("puzzles")));
        for answered in 1..5 {
            let (keys, _) = app.next_keys();
            app.press(&keys).rush("Space").wait(150).wait(150).rush("Space").rest();
            assert_eq!(app.moves().len(), answered);
            app.twin = None;
        }

        let mut app = App::at("demo", "five-dice");
        app.model.shared.settings.motion = motion;
        app.press("Space Space").rush("Space").wait(150).wait(150).rush("Enter").rest();
        assert_eq!(app.moves().len(), 3);
    }
}

#[test]
fn the_calendar_opens_a_past_day_and_shows_how_it_went_but_has_no_tomorrow() {
    let mut app = App::new("demo");
    app.click("Puzzles").click("Past days").shows("Tue 10 Mar. Not played yet");
    app.press("Right Down End").shows("Tue 10 Mar");
    app.press("Home Left").shows("February 2026").shows("Mon 9 Feb").hides("■").press("Enter");
    assert_eq!(app.controller().session().header.seed.as_str(), "puzzles-2026-02-09");
    app.play_out(|_| {});
    app.send(Message::Go(Ok(Opening::Home))).rest().press("End");
    app.click("Puzzles").click("Past days").press("Home Left");
    app.shows("9■").hides("Not played");
}

#[test]
fn history_replays_and_sends_the_match_that_is_chosen() {
    let mut app = App::at("demo", "versus-dice");
    app.press("Space Esc 4").play_out(|_| {});
    app.press("Esc").click("History").shows("1 of 2").press("f");
    assert_eq!(last_sent(&app).sender.played.setup.game().0, "pig");
    app.press("Down f");
    assert_eq!(last_sent(&app).sender.played.setup.game().0, "versus-dice");
    app.press("Up").rush("Enter").shows("Pig · replay");
}

#[test]
fn the_kilns_chance_is_not_certain_until_the_winning_score_has_been_counted() {
    let mut app = App::at("otter", "kiln");
    let mut counting = 0;
    while !app.is_finished() {
        let (keys, _) = app.next_keys();
        let (choosing, last) = keys.rsplit_once(' ').unwrap_or(("Left", &keys));
        app.press(choosing).rush(last);
        while app.model.is_moving() {
            let Some(View::Board(board)) = view(&app.model).pop() else { panic!("no table") };
            let Block::Meters(target) = &board.felt.lines[0][0] else { panic!("no target") };
            let is_certain = board.chance.unwrap().share == Some(1.0);
            assert!(!is_certain || target.meters[0].share >= Some(1.0), "{}", app.text());
            counting += usize::from(is_certain);
            app.wait(30);
        }
        app.rest();
    }
    assert!(counting > 0, "the table was never won");
}
