use std::sync::Arc;

use super::*;
use crate::engine::session::{Origin, Snapshot};
use crate::store::config::{Entry, Value};
use crate::ui::key::Action;

/// For each game, keys that play some of it.
pub const SCRIPTS: [(&str, &str); 8] = [
    ("match-coins", "Space Space v Enter"),
    ("exact-change", "Space 2 1 Enter"),
    ("versus-dice", "Space Space"),
    ("pig goal=10", "Space Space h Space Space"),
    ("shut-the-box", "Space Down Enter Space Down Enter"),
    ("five-dice vs=greedy", "Space 1 3 Space Enter Space"),
    ("penney", "Space h h h Enter"),
    ("loaded-coin flips=3", "Space k Space a Space"),
];

#[test]
fn animated_skipped_and_still_play_record_the_same() {
    for (line, keys) in SCRIPTS {
        let (mut animated, mut skipped, mut still) =
            (App::at("otter", line), App::at("otter", line), App::at("otter", line));
        still.model.context.settings.step(Setting::Motion, -1);
        for key in keys.split(' ') {
            animated.press(key).rest();
            still.press(key).rest();
            // A key that only skips, and then a pause in which the screen is at rest.
            skipped.press(key).press("Tab").rest();
        }
        // Hiding and showing the coach clears any notice about the skipping key.
        skipped.press("c c");
        assert!(animated.moves().len() >= 2, "{line}");
        assert_eq!(
            (&skipped.recorded, skipped.text()),
            (&animated.recorded, animated.text()),
            "{line}"
        );
        assert_eq!(
            (&still.recorded, still.text()),
            (&animated.recorded, animated.text()),
            "{line}"
        );
    }
}

#[test]
fn nothing_is_drawn_or_recorded_until_the_first_key() {
    for (line, _) in SCRIPTS {
        let mut app = App::at("wait", line);
        assert!(app.wait(5000).recorded.is_empty() && !app.model.is_moving(), "{line}");
        app.shows("Won                  -");
    }
}

#[test]
fn a_throw_is_recorded_at_once_and_told_only_when_it_lands() {
    for line in
        ["match-coins", "versus-dice", "loaded-coin flips=1", "pig", "shut-the-box", "five-dice"]
    {
        let mut app = App::at("demo", line);
        let before = app.sidebar();
        assert!(app.press("Space").recorded.iter().any(|line| matches!(line.fact, Fact::Draw(..))));
        let shown = app.model.context.arcade.playback.shown;
        let frames = (1..)
            .find(|_| {
                app.wait(16).model.context.arcade.playback.shown != shown || app.sidebar() != before
            })
            .unwrap();
        assert!((600..=1016).contains(&(16 * frames)), "{line} took {frames} frames");
        assert_ne!(app.model.context.arcade.playback.shown, shown, "{line} told early");
    }
}

#[test]
fn a_held_key_never_dismisses_a_result_but_versus_dice_rolls_on() {
    let mut app = App::at("demo", "loaded-coin flips=1");
    app.press("Space").wait(500);
    (0..100).for_each(|_| _ = app.press("Space").wait(33));
    assert_eq!(app.shows("play again").moves().len(), 1);
    app.wait(200).press("Space").shows("Flip 0 of 1");
    assert_eq!(App::at("demo", "versus-dice").press("Space Space Space").moves().len(), 3);
}

#[test]
fn going_back_keeps_the_match_and_the_scoreboard_carries_across_games() {
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 4 Esc")
        .shows("in play")
        .press("3 Space Tab Esc 2 2 1")
        .rest()
        .shows("That's par!")
        .shows("Games                2");
}

#[test]
fn a_wrong_key_or_move_is_explained_and_changes_nothing() {
    let mut app = App::at("demo", "pig");
    app.press("z")
        .shows("The z key does nothing here")
        .press("h")
        .shows("There is nothing to hold yet");
    assert!(
        app.send(Message::Paste("  hq".into())).shows("Pasted text").recorded.is_empty()
            && app.effects.is_empty()
    );
}

#[test]
fn vegas_asks_first() {
    let mut app = App::at("demo", "match-coins");
    assert_eq!(
        app.press("Space v").shows("Go to Vegas?").press("Esc").shows("Space toss").moves(),
        ["toss"]
    );
    assert_eq!(app.press("v y").rest().shows("you owe").moves(), ["toss", "vegas"]);
}

#[test]
fn a_hint_ranks_moves_and_is_recorded_and_the_coach_can_be_hidden() {
    let mut app = App::at("demo", "loaded-coin");
    assert!(app.shows("107.2").press("i").shows("bet 8").shows("costs").recorded.is_empty());
    assert_eq!(app.press("Space").recorded[1].fact, Fact::Hint);
    assert!(!app.press("c").shows("Hidden").text().contains("Heading for"));
}

#[test]
fn the_table_plays_on_while_the_solver_is_at_work() {
    let mut app = App::new("demo");
    let effects = update(&mut app.model, Message::Play(testing::setup("five-dice vs=optimal")));
    assert_eq!(effects, [Effect::Solve(testing::setup("five-dice vs=optimal"))]);
    assert_eq!(app.press("Space Enter").rest().shows("working out its odds").moves().len(), 2);
    let setup = testing::setup("five-dice vs=optimal");
    assert!(app.send(Message::Solved(setup.clone(), setup.solve())).moves().len() > 3);
}

#[test]
fn options_are_stepped_and_typed_on_screen() {
    let mut app = App::new("demo");
    app.press("Down o 1 , 7 Enter Enter Space").rest().shows("key 2");
    assert_eq!(app.recorded[0].fact, Fact::Start(testing::setup("exact-change coins=1,7")));
    app.press("o 5 Enter")
        .shows("including 1")
        .press("Backspace Right")
        .shows("gives up the match");
    App::at("demo", "versus-dice").press("+ + - Space Tab").shows("of 5");
}

#[test]
fn only_playing_with_new_options_gives_up_a_match() {
    let mut app = App::at("demo", "pig");
    app.press("Space").rest().press("o Right Esc").shows("0 + 3 of 100");
    assert!(!app.press("o Right Enter").shows("0 of 101").press("Esc").text().contains("in play"));
    app.press("Home Enter").shows("0 + 3 of 100").press("Esc").shows("in play");
    App::at("demo", "pig").press("o Right Esc").shows("0 of 101");
}

#[test]
fn every_tile_has_a_key() {
    let mut app = App::at("demo", "shut-the-box tiles=12");
    app.press("Space").rest().press("0 - =").shows("10+11+12");
    app.press("?").shows("twelve");
}

fn watched(app: &App) -> App {
    let mut viewer = App::new("viewer");
    viewer.send(Message::Watch(Snapshot(Arc::new(app.model.context.arcade.session.clone()))));
    viewer
}

#[test]
fn the_replay_has_the_live_sidebar_at_every_point_in_both_directions() {
    let (mut app, mut sidebars) = (App::at("till-32", "versus-dice"), Vec::new());
    for keys in ["Space", "Space", "Esc 1 Space", "Space", "s", "Esc 2 Space", "4", "2", "1"] {
        sidebars.push(app.press(keys).rest().sidebar().lines().take(8).collect::<String>());
    }
    let (mut viewer, mut forward) = (watched(&app), Vec::new());
    let score = |viewer: &mut App| viewer.sidebar().lines().take(8).collect::<String>();
    viewer.press("Space");
    while !viewer.text().contains("Ended") {
        forward.push(score(viewer.press("Right")));
    }
    let mut seen = forward.iter();
    assert!(
        sidebars.iter().all(|live| seen.any(|replayed| replayed == live)),
        "{sidebars:#?} {forward:#?}"
    );
    assert!(forward.iter().rev().skip(1).all(|expected| score(viewer.press("Left")) == *expected));
    assert_eq!(score(watched(&app).press("Up Up Up Up").shows("16×").rest()), sidebars[8]);
    viewer
        .press("Home n n")
        .shows("match 3 of 4")
        .press("p")
        .shows("match 2 of 4")
        .press("g 5 Enter")
        .shows(" 5/");
    assert!(viewer.recorded.is_empty());
}

#[test]
fn playing_from_here_copies_the_past_and_meets_the_same_dice() {
    let mut app = App::at("demo", "match-coins");
    app.press("Space Space Space");
    let mut viewer = watched(&app);
    viewer.press("Right b");
    assert_eq!(viewer.effects, [Effect::Begin { seed: "demo".parse().unwrap(), inherited: 4 }]);
    assert_eq!(viewer.press("Space Space").recorded, app.recorded);
}

#[test]
fn the_replay_of_an_unfinished_daily_run_has_no_coach() {
    let (mut run, mut viewer) =
        (Session::new("daily-2026-01-02".parse().unwrap(), Origin::Daily), App::new("viewer"));
    let leg = &games::daily_course()[0];
    testing::play_at_random(&mut run, leg, &leg.solve(), 99);
    viewer
        .send(Message::Watch(Snapshot(Arc::new(run))))
        .press("End r")
        .shows("Replay:")
        .press("b")
        .shows("until the daily run ends");
    assert!(viewer.effects.is_empty() && !viewer.text().contains("Average par"));
}

#[test]
fn a_small_window_still_splits_luck_from_skill_and_the_menu_remembers_the_game() {
    let mut app = App::at("demo", "loaded-coin flips=2");
    assert!(app.press("Space Space").rest().text_at(40, 12).contains("Skill: -"));
    app.press("Esc Enter").shows("Flip 0 of 2");
}

#[test]
fn the_review_opens_the_replay_at_a_mistake() {
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 3 3 3 1")
        .rest()
        .shows("1 coin over par")
        .press("r")
        .shows("10, where 25 was best")
        .shows("too few");
    app.press("Enter").shows("Paused").shows("Pay 31 cents").press("Esc Esc").shows("play again");
}

#[test]
fn the_mouse_reaches_menus_coins_tiles_dice_boxes_and_the_timeline() {
    let mut app = App::new("otter");
    app.click("Exact Change").click("Space start").rest().click("key 4").click("Esc menu");
    app.click("Five Dice")
        .click("Space roll")
        .rest()
        .send(Message::Mouse(Action::Pick(0)))
        .shows("1 kept")
        .click("Twos")
        .click("Twos");
    assert_eq!(app.moves(), ["25", "roll", "score twos"]);
    app.press("Esc 5 Space").rest().click("▲").shows("Tile 1");
    watched(&app).press("Space").click("┼").shows("match 2 of 3");
}

fn configured(path: &str, text: &str) -> Result<Settings, String> {
    let entry = Entry {
        path: path.split('.').map(String::from).collect(),
        value: Value::Text(text.into()),
    };
    Settings::new(games::keymap()).with(&[entry]).map_err(|(_, why)| why)
}

#[test]
fn rebound_keys_work_and_show_and_clashes_are_reported() {
    let mut app = App::at("demo", "pig");
    app.model.context.settings = configured("keys.throw", "x").unwrap();
    assert!(app.shows("x roll").press("Space").recorded.is_empty());
    app.press("x ?").shows("x   roll");
    app.model.context.settings = configured("keys.confirm", "y").unwrap();
    app.press("Esc Esc End Up y y").shows("y_").shows("Enter go   Esc back");
    assert_eq!(configured("keys.pig.hold", "q").unwrap_err(), "q for pig.hold clashes with quit");
    assert!(configured("keys.quit", "A").unwrap_err().contains("cannot be bound"));
    assert!(configured("theme", "ligt").unwrap_err().contains("Did you mean light?"));

    let mut app = App::new("demo");
    app.press("End Enter Down Down Down Down Down Down Enter q")
        .shows("clashes with quit")
        .press("Enter w");
    let saved = Entry { path: vec!["keys".into(), "up".into()], value: Value::Text("w".into()) };
    assert_eq!(app.effects.last(), Some(&Effect::SaveSetting(saved)));
}

#[test]
fn the_manual_lists_every_setting_and_key_with_its_default() {
    let manual = include_str!("../../../docs/commands.md")
        .split("```")
        .find_map(|block| block.strip_prefix("toml"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, manual.unwrap()).unwrap();
    let read =
        |entries: &[Entry]| Ok((Settings::new(games::keymap()).with(entries)?, entries.len()));
    let expected =
        (Settings::new(games::keymap()), Setting::ALL.len() + games::keymap().bindings.len());
    assert_eq!(crate::store::config::load(file.path(), read).unwrap(), expected);
}

#[test]
fn a_pasted_seed_begins_a_new_session() {
    let mut app = App::new("demo");
    app.send(Message::Paste("bad\x1b[2J".into()))
        .press("Enter")
        .shows("control characters")
        .press("Esc");
    app.send(Message::Paste(" Till-32\n".into()))
        .press("Enter 2 Space")
        .rest()
        .shows("Pay 31 cents");
}

#[test]
fn a_window_too_small_says_so_and_loses_nothing() {
    let mut app = App::at("demo", "pig");
    app.send(Message::Resize(Size::new(39, 12))).press("Space");
    assert!(app.text_at(39, 12).contains("needs 40x12") && app.recorded.is_empty());
}
