//! No move that the player did not mean, on any keyboard.

use super::*;
use crate::games::GAMES;
use crate::ui::keymap::Scope;
use crate::ui::settings::Motion;

#[test]
fn a_key_during_a_throw_only_brings_the_table_to_rest() {
    for second in ["Space", "Enter"] {
        let mut app = App::at("demo", "five-dice");
        assert_eq!(
            app.rush("Space").wait(200).rush(second).shows("2 rolls left").rest().moves(),
            ["roll"]
        );
        assert_eq!(app.press(second).moves().len(), 2);
    }
}

#[test]
fn skipping_the_computers_turn_rolls_nothing() {
    let mut app = App::at("demo", "pig");
    app.press("Space").rush("h").wait(500).rush("Space").rest();
    assert_eq!(app.moves(), ["roll", "hold"]);
}

#[test]
fn with_motion_off_and_with_the_mouse_a_result_still_has_time_to_be_seen() {
    let mut app = App::at("demo", "five-dice");
    app.model.shared.settings.motion = Motion::Off;
    assert_eq!(app.rush("Space").wait(200).rush("Enter").rest().moves(), ["roll"]);

    let mut app = App::at("demo", "pig");
    for _ in 0..2 {
        app.send(Message::Mouse(Action::Throw)).wait(200);
    }
    assert_eq!(app.rest().moves(), ["roll"]);
}

#[test]
fn a_held_key_counts_once_whatever_the_keyboards_delay() {
    for delay in [200, 250, 400, 500, 660] {
        let mut app = App::at("demo", "loaded-coin");
        app.model.shared.settings.motion = Motion::Off;
        app.rush("Space").wait(delay);
        (0..100).for_each(|_| _ = app.rush("Space").wait(33));
        assert_eq!(app.rest().moves().len(), 1, "{delay} ms");
    }
}

#[test]
fn brisk_presses_all_count_once_each_result_has_been_seen() {
    let mut app = App::at("demo", "loaded-coin");
    app.model.shared.settings.motion = Motion::Off;
    for _ in 0..5 {
        app.rush("Space");
        (0..28).for_each(|_| _ = app.wait(16));
    }
    assert_eq!(app.rest().moves().len(), 5);
}

#[test]
fn a_throw_that_is_no_decision_plays_straight_on_and_choosing_is_always_taken() {
    assert_eq!(App::at("demo", "versus-dice").rush("Space Space Space").moves().len(), 3);
    assert_eq!(App::at("demo", "match-coins").rush("Space Space Space").moves().len(), 3);
    assert_eq!(App::at("till-32", "exact-change").rush("Space 4 2 1").moves(), ["25", "5", "1"]);
    App::at("demo", "five-dice").rush("Space 1 2").shows("kept       kept      key 3");
}

#[test]
fn enter_pays_the_coin_that_the_cursor_has_just_moved_to() {
    let mut app = App::at("till-32", "exact-change");
    assert_eq!(app.press("Space Right Right Enter").shows("a nickel").moves(), ["5"]);
    assert_eq!(
        app.press("7").shows("Invalid entry").press("x").shows("Invalid entry").moves().len(),
        1
    );
}

#[test]
fn letters_work_with_caps_lock_and_on_a_russian_layout() {
    for hold in ["H", "р", "Р"] {
        assert_eq!(App::at("demo", "pig").press("Space").press(hold).moves(), ["roll", "hold"]);
    }
    App::at("demo", "loaded-coin").press("A").shows("Stake 25");
    assert_eq!(App::new("demo").press("й").tasks, [Task::Quit]);
}

#[test]
fn every_tile_has_a_key_that_the_line_shows() {
    let mut app = App::at("demo", "shut-the-box tiles=12");
    app.press("Space").shows("0 10").shows("- 11").shows("= 12").press("0 - =").shows("10+11+12");
}

#[test]
fn the_arrows_reach_the_line_of_keys() {
    let mut app = App::at("demo", "pig");
    assert_eq!(app.press("Space Down Enter").moves(), ["roll", "hold"]);
}

#[test]
fn the_games_keep_their_places_with_or_without_a_first_row() {
    let mut app = App::new("demo");
    let place = app.shows("Start here").place_of("4 Pig");
    app.press("Enter").play_out(|_| {});
    assert_eq!(app.press("Esc").hides("Start here").hides("Continue").place_of("4 Pig"), place);
}

#[test]
fn the_terminals_cursor_is_on_the_selection() {
    let mut app = App::new("demo");
    let row = app.press("Down Down Down Down Down Down").place_of("3 Versus Dice").y;
    assert_eq!(app.frame(80, 24).1.cursor.unwrap().y, row);
    for entry in GAMES {
        let mut app = App::at("demo", entry.rules.info.id.0);
        assert!(app.press("Space").frame(80, 24).1.cursor.is_some());
    }
}

fn configured(text: &str) -> (Settings, Vec<String>) {
    let mut settings = Settings::new(games::keymap());
    let complaints = settings.read(text, "config.toml", &CATALOG);
    (settings, complaints)
}

#[test]
fn a_players_own_keys_win_and_the_defaults_give_way_with_a_notice() {
    let (settings, complaints) =
        configured("[Keys]\nup = 'w'\nleft = 'a'\ndown = 's'\nright = 'd'\nthrow = 'x'\n");
    assert_eq!(
        settings.keymap.action(Key::Char('s'), Scope::Game(GameId("match-coins"))),
        Some(Action::Down)
    );
    assert!(
        complaints.len() == 1 && complaints[0].contains("s for match-coins.stop"),
        "{complaints:?}"
    );
    let mut app = App::at("demo", "pig");
    app.model.shared.settings = settings;
    assert!(app.shows("x roll").press("Space").moves().is_empty());
    assert_eq!(app.press("x").moves(), ["roll"]);
    assert!(
        configured("[keys]\nquit = 'x'\nhelp = 'x'\n").1[0]
            .contains("line 3: x for help clashes with quit")
    );
}

#[test]
fn one_mistake_in_the_settings_costs_only_its_own_line() {
    let (settings, complaints) = configured(
        "theme = 'ligt'\nascii = true\nthis is prose\nMouse = no\n[keys]\nmotion = \"off\"\ncoach = \"off\"\n",
    );
    assert!(settings.ascii && !settings.mouse && !settings.coach && settings.motion == Motion::Off);
    assert!(
        complaints.len() == 2
            && complaints[0].contains("Did you mean light?")
            && complaints[1].contains("line 3"),
        "{complaints:?}"
    );
}

#[test]
fn settings_read_the_same_with_any_line_ending() {
    let text = "theme = \"light\"\ncoach = false\n";
    for ending in ["\r\n", "\r"] {
        assert_eq!(configured(&text.replace('\n', ending)), configured(text));
    }
}

#[test]
fn the_manual_lists_every_setting_and_key_with_its_default() {
    let manual = include_str!("../../../docs/commands.md")
        .split("```")
        .find_map(|block| block.strip_prefix("toml"))
        .unwrap();
    assert_eq!(configured(manual), (Settings::new(games::keymap()), Vec::new()));
    let settings = crate::ui::settings::SETTINGS.len();
    let entries =
        manual.lines().filter(|line| !line.starts_with('#') && line.contains(" = ")).count();
    assert_eq!(
        entries,
        settings + games::keymap().bindings.len(),
        "docs/commands.md must list every key"
    );
}

#[test]
fn a_window_too_small_says_so_and_plays_nothing() {
    let mut app = App::at("demo", "pig");
    app.send(Message::Resize(Size::new(39, 12))).press("Space");
    assert!(app.text_at(39, 12).contains("needs 40x12") && app.events().is_empty());
}

#[test]
fn a_wrong_key_or_move_is_explained_and_changes_nothing() {
    let mut app = App::at("demo", "pig");
    app.press("z").shows("z does nothing here").press("h").shows("There is nothing to hold yet");
    assert!(
        app.send(Message::Paste("  hq".into())).shows("Pasted text").events().is_empty()
            && app.tasks.is_empty()
    );
}

/// Keys, clicks, pastes, resizes and time, at random.
#[test]
fn nothing_that_a_player_does_breaks_a_screen_or_a_recording() {
    let keys: Vec<Key> = games::keymap()
        .bindings
        .iter()
        .flat_map(|binding| binding.keys.clone())
        .chain(('0'..='9').map(Key::Char))
        .collect();
    let modes = crate::play::modes::listed().map(|mode| mode.id).chain([ModeId::FREE; 4]);
    for (round, mode) in modes.enumerate() {
        let mut app = App::in_mode(&format!("monkey-{round}"), mode);
        app.stalls = |task| matches!(task, Task::Start(_, Job::Rival(..) | Job::Statistics));
        let mut size = Size::new(80, 24);
        for _ in 0..2500 {
            let message = match app.pick(100) {
                0 => {
                    size = Size::new(30 + app.pick(130) as u16, 8 + app.pick(40) as u16);
                    Message::Resize(size)
                }
                1 => Message::Paste("日本語 \x1b[2J".into()),
                2..12 => {
                    let place = Position::new(
                        app.pick(size.width.into()) as u16,
                        app.pick(size.height.into()) as u16,
                    );
                    let Some(action) = app.frame(size.width, size.height).1.clicks.at(place) else {
                        continue;
                    };
                    Message::Mouse(action)
                }
                12..42 => Message::Tick(Duration::from_millis(app.pick(1500) as u64)),
                42..75 => {
                    Message::Key(Key::parse(BASIC_KEYS[app.pick(BASIC_KEYS.len())].0).unwrap())
                }
                _ => Message::Key(keys[app.pick(keys.len())]),
            };
            app.send(message);
        }
        let records = finish(app.dispatcher.library.records(&Progress::default()));
        assert!(records.damaged.is_empty() && records.digests.len() > 1, "{:?}", records.damaged);
    }
}
