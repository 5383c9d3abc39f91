//! Every screen, at every size and in every kind of terminal.

use ratatui::style::Color;
use serde_json::{Value, json};

use super::*;
use crate::games::GAMES;
use crate::play::modes;
use crate::ui::action::Target;

/// Visits every screen. Tables are seen at the start, in mid-flight, at rest and at the end.
fn visit_all(mut visit: impl FnMut(&str, &mut App)) {
    let mut through = |name: &str, app: &mut App| {
        visit(&format!("{name} start"), app);
        let mut seen = 0;
        app.play_out(|app| {
            seen += 1;
            match seen {
                1 | 4 | 12 => visit(
                    &format!(
                        "{name} {}",
                        if seen == 1 {
                            "flight"
                        } else if seen == 4 {
                            "middle"
                        } else {
                            "later"
                        }
                    ),
                    app,
                ),
                _ => {}
            }
        });
        visit(&format!("{name} end"), app);
    };
    for game in GAMES.iter().map(|entry| entry.rules.info.id.0) {
        through(game, &mut App::at("otter", game));
    }
    for mode in modes::listed() {
        let name = if mode.id == modes::kiln::INFO.id { "kiln-run" } else { mode.id.0 };
        through(name, &mut App::in_mode("otter", mode.id));
    }
    let mut app = App::at("otter", "pig goal=30");
    app.play_out(|_| {});
    visit("review", app.press("r"));
    visit("replay", app.press("Enter"));
    visit("options", app.press("Esc Esc o"));
    visit("answer", App::in_mode("otter", modes::puzzles::day::INFO.id).press("Down Enter"));
    visit("offer", App::in_mode("otter", modes::tour::INFO.id).press("Enter"));
    visit("rivals", App::at("otter", "five-dice vs=fox").press("Space"));
    visit("tiles", App::at("otter", "shut-the-box tiles=12").press("Space"));
    visit("hint", App::at("otter", "five-dice").press("Space i"));
    visit("question", App::at("otter", "match-coins").press("Space v"));
    let mut app = App::new("otter");
    record_careless_matches(&app.dispatcher.library);
    visit("home", app.send(Message::NewDay));
    visit("help", app.press("?"));
    visit("settings", app.press("Esc").click("Settings"));
    visit("seed", app.press("Esc").click("More").click("Seed").press("a"));
    visit("more", app.press("Esc"));
    visit("lab", app.click("Lab").press("3"));
    visit("teach", app.press("Esc").click("Teach").press("Right"));
    visit("spread", app.press("Enter 3"));
    app.press("Esc");
    visit("history", app.press("Esc Esc").click("History"));
    visit("calendar", app.press("Esc").click("Puzzles").click("Past days").press("Up"));
    app.press("Esc");
    visit("playbook", app.press("Esc b"));
    visit("map", app.press("Space"));
    visit("lesson", app.press("Enter"));
    visit("example", app.press("Enter"));
    visit("lesson answered", app.press("Space"));
    app.press("Esc Esc Esc").click("Statistics");
    for tab in 1..=5 {
        visit(&format!("statistics {tab}"), &mut app);
        app.press("Right");
    }
}

fn set(app: &mut App, depth: Depth, ascii: bool) {
    app.model.shared.display = Display::of_terminal(depth, ascii, Graphics::Unknown);
}

fn assert_has_a_way_out(app: &App, name: &str, width: u16, height: u16) {
    let text = app.text_at(width, height);
    let keys = text.lines().rfind(|line| !line.is_empty()).unwrap_or_default();
    assert!(
        width < 40 || height < 12 || keys.contains("? help") || keys.contains("Esc back"),
        "{name} at {width}x{height}:\n{text}"
    );
}

#[test]
fn every_screen_draws_at_every_size() {
    let mut visits = 0;
    visit_all(|name, app| {
        visits += 1;
        set(app, Depth::True, visits % 3 == 0);
        // Over the visits, each width and height comes up for each kind of screen.
        let narrow =
            (38..=82).skip(visits % 3).step_by(3).flat_map(|width| [(width, 12), (width, 24)]);
        let short =
            (10..=40).skip(visits % 3).step_by(3).flat_map(|height| [(40, height), (80, height)]);
        let tall =
            (40..=67).skip(visits % 9).step_by(9).flat_map(|width| [(width, 25), (width, 38)]);
        let others = [(1, 1), (40, 12), (200, 12), (40, 80), (60, 20), (120, 36), (200, 55)];
        for (width, height) in narrow.chain(short).chain(tall).chain(others) {
            assert_has_a_way_out(app, name, width, height);
        }
    });
}

/// Every text of a description that a finger would be shown.
fn words_for_a_finger(value: &Value, words: &mut String) {
    match value {
        Value::String(text) => *words += &format!("{text} "),
        Value::Array(all) => all.iter().for_each(|one| words_for_a_finger(one, words)),
        _ if [&value["role"], &value["kind"], &value["label"]["role"]]
            .contains(&&json!("Keys")) => {}
        Value::Object(fields) => {
            let shown =
                fields.iter().filter(|(name, _)| !["key", "action"].contains(&name.as_str()));
            shown.for_each(|(_, field)| words_for_a_finger(field, words))
        }
        _ => {}
    }
}

#[test]
fn words_about_keys_are_marked_as_such() {
    visit_all(|name, app| {
        let mut words = String::new();
        words_for_a_finger(&json!(view(&app.model)), &mut words);
        let is_a_key = |word| ["Space", "Enter", "Esc", "Tab", "Press", "press"].contains(&word);
        assert!(!words.split(|c: char| !c.is_alphabetic()).any(is_a_key), "{name}: {words}");
        assert!(!words.contains("y/n"), "{name}: {words}");
    });
}

#[test]
fn whatever_a_digit_picks_can_be_clicked_and_touched() {
    let pieces = |numbers: std::ops::Range<usize>| numbers.map(Target::Piece).collect();
    let rows = (0..crate::games::numbered().count() + 8).map(Target::Row).collect();
    let cases: [(App, &str, Vec<Target>); _] = [
        (App::new("otter"), "Down", rows),
        (App::at("otter", "exact-change"), "Space", pieces(0..4)),
        (App::at("otter", "shut-the-box tiles=12"), "Space", pieces(1..13)),
        (App::at("otter", "five-dice"), "Space", pieces(0..5)),
        (App::at("otter", "farkle"), "Space", pieces(0..6)),
        (App::at("otter", "kiln"), "Space", pieces(0..6)),
    ];
    for (mut app, keys, targets) in cases {
        let described = json!(view(&app.press(keys).model)).to_string();
        for target in targets {
            assert!(described.contains(&json!(target).to_string()), "{target:?} in {described}");
            for (width, height) in [(40, 28), (44, 38), (80, 24)] {
                let (buffer, overlay) = app.frame(width, height);
                let mut clicks = buffer.area.positions().map(|place| overlay.clicks.at(place));
                let is_there = clicks.any(|click| click == Some(Action::Click(target)));
                assert!(is_there, "{target:?} in\n{}", app.text_at(width, height));
            }
        }
    }
}

#[test]
fn no_two_buttons_do_the_same_and_the_page_can_name_each() {
    visit_all(|name, app| {
        let keymap = &app.model.settings().keymap;
        let actions = Vec::from_iter(app.model.buttons().into_iter().map(|button| button.action));
        for (index, action) in actions.iter().enumerate() {
            assert!(!actions[..index].contains(action), "{action:?} twice on {name}");
            assert!(keymap.actions().any(|bound| bound == *action), "{action:?} on {name}");
        }
    });
}

#[test]
fn every_option_of_every_game_draws_through_a_whole_match() {
    for setup in testing::every_setup() {
        let mut app = App::at("options", &setup.text().0);
        let mut sizes = [(40, 12), (80, 24), (120, 36), (40, 28), (44, 38)].into_iter().cycle();
        app.play_out(|app| {
            let (width, height) = sizes.next().unwrap();
            assert!(app.text_at(width, height).contains("Score"), "{setup:?}");
        });
    }
}

#[test]
fn each_depth_keeps_to_its_colours_and_ascii_to_its_characters() {
    visit_all(|name, app| {
        for (depth, allowed) in [
            (Depth::None, (|colour| colour == Color::Reset) as fn(Color) -> bool),
            (Depth::Basic, |colour| !matches!(colour, Color::Rgb(..) | Color::Indexed(_))),
            (Depth::Indexed, |colour| !matches!(colour, Color::Rgb(..))),
        ] {
            set(app, depth, false);
            assert!(
                app.frame(80, 24).0.content.iter().all(|cell| allowed(cell.fg) && allowed(cell.bg)),
                "{name} in {depth:?}"
            );
        }
        set(app, Depth::True, true);
        assert!(app.text().is_ascii(), "{name}");
        set(app, Depth::True, false);
    });
}

#[test]
fn pictures_keep_to_the_table_and_never_lie_over_a_dialog() {
    let mut app = App::at("otter", "versus-dice");
    app.model.shared.display.graphics = Graphics::Known;
    assert_eq!(app.press("Space").frame(80, 24).1.pictures.len(), 8);
    assert!(app.press("o").frame(80, 24).1.pictures.is_empty());
}

/// The text, and beside it a letter for each cell's background among the sixteen colours.
fn with_colours(app: &mut App) -> String {
    set(app, Depth::Indexed, false);
    let (buffer, _) = app.frame(80, 24);
    let mut colours = Vec::new();
    let mut letter = |colour: Color| {
        if !colours.contains(&colour) {
            colours.push(colour);
        }
        char::from_digit(
            colours.iter().position(|&other| other == colour).unwrap().min(35) as u32,
            36,
        )
        .unwrap()
    };
    let rows = buffer
        .content
        .chunks(80)
        .map(|row| row.iter().map(|cell| letter(cell.bg)).collect::<String>() + "\n");
    let map: String = rows.collect();
    format!("{}{map}{colours:?}\n", app.text())
}

#[test]
fn screens_look_as_they_did() {
    visit_all(|name, app| {
        if name.ends_with("start") && !modes::listed().any(|mode| name.starts_with(mode.id.0))
            || name.ends_with("later")
        {
            return;
        }
        // Without colour, the text holds the whole picture.
        set(app, Depth::None, false);
        let mut shot = app.text() + &app.text_at(40, 12) + &app.text_at(44, 38);
        if ["home", "versus-dice flight", "pig middle", "review"].contains(&name) {
            shot += &with_colours(app);
        }
        set(app, Depth::True, false);
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name.replace(' ', "-"), shot);
        });
    });
}
