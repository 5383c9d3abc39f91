//! What a player can do in free play, from one end to the other.

use super::*;
use crate::games::GAMES;
use crate::rules::progress::advance;
use crate::rules::turn::Step;
use crate::ui::action::Target;
use crate::ui::settings::Motion;

fn game_ids() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|entry| entry.rules.info.id.0)
}

#[test]
fn animated_skipped_and_still_play_record_and_show_the_same() {
    for game in game_ids() {
        let [mut animated, mut skipped, mut still] = [(); 3].map(|()| App::at("otter", game));
        still.model.shared.settings.motion = Motion::Off;
        animated.play_out(|_| {});
        still.play_out(|_| {});
        // Hiding and showing the coach changes nothing, but each key brings the table to rest.
        skipped.play_out(|app| _ = app.rush("c c"));
        assert_eq!(
            (skipped.events(), skipped.text()),
            (animated.events(), animated.text()),
            "{game}"
        );
        assert_eq!((still.events(), still.text()), (animated.events(), animated.text()), "{game}");
    }
}

#[test]
fn nothing_moves_or_is_recorded_until_the_first_key() {
    for game in game_ids() {
        let mut app = App::at("wait", game);
        assert!(app.wait(5000).events().is_empty() && !app.model.is_moving(), "{game}");
    }
}

#[test]
fn a_throw_is_recorded_at_once_and_told_only_when_it_lands() {
    for game in game_ids() {
        let mut app = App::at("demo", game);
        let before = app.sidebar();
        app.rush("Space");
        let Some(played) = app
            .controller()
            .table()
            .filter(|played| matches!(played.steps().last(), Some(Step::Throw(..))))
        else {
            continue;
        };
        let told = played.narrate(played.steps().len() - 1).pop().unwrap();
        let opening: String = told.chars().take(20).collect();
        let has_landed = |app: &mut App| app.text().contains(&opening) || app.sidebar() != before;
        let frames = (1..200).find(|_| has_landed(app.wait(16))).unwrap();
        assert!((600..=1016).contains(&(16 * frames)), "{game} took {frames} frames");
    }
}

#[test]
fn a_first_win_over_a_rival_is_celebrated_once_and_suggests_the_next() {
    let mut app = App::at("", "pig goal=10 vs=mouse");
    let mut cards = Vec::new();
    while cards.len() < 2 {
        app.play_out(|_| {});
        cards.extend(Some(app.text()).filter(|card| card.contains("You win")));
        app.press("Enter");
    }
    assert!(
        cards[0].contains("first win over Mouse! Try Goat") && !cards[1].contains("first win"),
        "{cards:?}"
    );
}

#[test]
fn going_back_keeps_the_match_and_the_scoreboard_carries_across_games() {
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 4 Esc")
        .shows("in play")
        .press("3 Space Esc 2 2 1")
        .shows("in par")
        .shows("Games            2");
}

#[test]
fn a_round_in_par_offers_awkward_coins_on_one_key() {
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 3 3 3 1").hides("awkward").press("a").shows("Space again");
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 4 2 1").shows("par with coins of 1, 5, 18").click("a awkward coins");
    assert_eq!(
        app.controller().table().unwrap().setup,
        testing::setup("exact-change coins=1,5,18,25")
    );
    assert_eq!(*app.shows("1-4 pay").controller().waiting(), Waiting::Move);
    assert!(app.model.settings().options.is_empty(), "the default is kept");
}

#[test]
fn the_review_lists_the_longest_move_whole() {
    let mut app = App::at("otter", "five-dice");
    // Thirteen first rolls, each scored in the box under the cursor after one step down.
    while app.controller().table().is_none_or(|played| played.verdict().is_none()) {
        app.press("Space Down Enter");
    }
    app.press("r");
    let mut seen = 0;
    for _ in 0..16 {
        for (width, height) in [(40, 12), (44, 38), (78, 24), (80, 24), (120, 36)] {
            let text = app.text_at(width, height);
            for (at, _) in text.match_indices("score Three of") {
                let is_a_row = ["Slip", "Mistake", "Blunder"]
                    .iter()
                    .any(|label| text[..at].trim_end().ends_with(label));
                assert!(!is_a_row || text[at..].starts_with("score Three of a kind"), "{text}");
                seen += usize::from(is_a_row && width == 80);
            }
        }
        app.press("Down");
    }
    assert!(seen > 0, "{}", app.text());
}

#[test]
fn match_coins_asks_first_and_vegas_asks_again() {
    let mut app = App::at("demo", "match-coins");
    assert!(app.shows("Toss the coins? (y/n)").press("n").shows("Enter play").events().is_empty());
    assert_eq!(
        app.press("1 y v")
            .shows("Go to Vegas?")
            .press("Esc")
            .shows("y/Space toss  n/s stop")
            .moves(),
        ["toss"]
    );
    assert_eq!(app.press("v y Down").shows("you owe").moves(), ["toss", "vegas"]);
}

#[test]
fn an_empty_purse_in_vegas_gets_its_hand_slapped() {
    let mut app =
        (0..).map(|seed| App::at(&seed.to_string(), "match-coins coins=1")).find_map(|mut app| {
            (app.press("y").controller().table().unwrap().now().purse() == Some(0)).then_some(app)
        });
    app.as_mut().unwrap().press("v y").shows("hand slapped");
}

#[test]
fn a_hint_is_recorded_and_a_move_is_marked_and_the_coach_can_be_hidden() {
    let mut app = App::at("demo", "loaded-coin");
    assert!(
        app.shows("107.2").hides("stake 8").press("i").shows("Hint: stake 8").events().is_empty()
    );
    assert_eq!(
        app.press("a Space")
            .shows("Mistake. Staking 8 was better.")
            .shows("loses 18 coins")
            .events()[1],
        Event::Hint(MatchId(1))
    );
    app.press("c").hides("was better").hides("Expected purse");
}

#[test]
fn a_solver_stops_when_its_screen_is_left_and_the_next_screen_gets_its_own() {
    let mut app = App::new("demo");
    app.stalls = |_| true;
    app.send(Message::Go(Ok(Opening::Table(testing::setup("farkle goal=10000")))));
    assert!(app.rest().press("Esc").tasks.contains(&Task::Cancel(Asker::THINKER)));
    app.stalls = |_| false;
    app.press("4 Space").hides("Working out the odds").shows("53.9%");

    for slow in ["farkle goal=10000", "pig goal=200"] {
        assert!(advance(testing::setup(slow).solve_in_parts().as_mut()).is_none(), "{slow}");
    }
}

#[test]
fn the_table_plays_on_while_the_solver_is_at_work() {
    let mut app = App::new("demo");
    let setup = testing::setup("five-dice vs=optimal");
    app.stalls = |_| true;
    let solve = Task::Start(Asker::THINKER, Job::Learn(Missing::Solver(setup.clone().into())));
    app.send(Message::Go(Ok(Opening::Table(setup))));
    assert_eq!(app.rest().tasks, std::slice::from_ref(&solve));
    assert_eq!(app.press("Space Enter").shows("Working out the odds").moves().len(), 2);
    let before = app.events().len();
    app.stalls = |_| false;
    assert!(app.perform(vec![solve]).events().len() > before + 2);
}

#[test]
fn slow_work_can_fail_and_leaving_cancels_it() {
    let mut app = App::new("demo");
    app.stalls = |_| true;
    app.click("Statistics").shows("Working out").press("Esc");
    let Task::Start(screen, Job::Statistics) = app.tasks[0] else { panic!("{:?}", app.tasks) };
    assert_eq!(app.tasks[1], Task::Cancel(screen));
    let mut records = crate::analysis::records::Records::default();
    records.unlisted = Some("cannot list the folder".into());
    app.click("History")
        .send(Message::Reply(Reply::Done(
            Asker::READER,
            Ok(Output::Learned(Learned::Records(records))),
        )))
        .shows("Cannot list the folder");
}

#[test]
fn options_are_stepped_and_typed_and_saved() {
    let mut app = App::new("demo");
    app.press("Down Down Down Down Down o 1 , 7 Enter Enter Space");
    assert_eq!(app.controller().table().unwrap().setup, testing::setup("exact-change coins=1,7"));
    let mut saved = Settings::new(games::keymap());
    assert!(crate::tasks::read_settings(&mut saved, &app.dispatcher.library).is_empty());
    assert_eq!(saved.options, [testing::setup("exact-change coins=1,7")]);
    app.press("o 5 Enter").shows("including 1").press("Backspace Right").shows("match in play");
    App::at("demo", "versus-dice").press("+ + - Space").shows("of 5");
}

#[test]
fn only_playing_with_new_options_gives_up_a_match() {
    let mut app = App::at("demo", "pig");
    app.press("Space o Right Esc").shows("0 + 3 of 100").press("o Right Enter").shows("0 of 101");
    app.press("o Left Enter").shows("0 + 3 of 100");
}

#[test]
fn an_unfinished_match_is_offered_on_the_next_launch() {
    let storage = Memory::default();
    App::launch(storage.clone(), Opening::Table(testing::setup("pig")), "demo").press("Space");
    let launch = || App::launch(storage.clone(), Opening::Home, "");
    launch().press("Enter").shows("0 + 3 of 100");
    launch().press("4").shows("unfinished").press("y").shows("0 + 3 of 100");
}

#[test]
fn the_mouse_reaches_menus_coins_tiles_dice_boxes_and_the_timeline() {
    let mut app = App::new("otter");
    app.click("Exact Change").click("Space start").click("4 quarter").click("Esc menu");
    app.click("Five Dice")
        .click("Space roll")
        .send(Message::Mouse(Action::Click(Target::Piece(0))));
    assert_eq!(
        app.shows("kept      key 2").click("Twos").click("Twos").moves(),
        ["25", "roll", "score twos"]
    );
    watched(&app).rush("Space").click("┼").shows("2 of 2");
}

#[test]
fn a_pasted_seed_begins_a_new_session_and_a_wide_one_keeps_its_cursor_in_view() {
    let mut app = App::new("demo");
    app.send(Message::Paste(" Till-32\n".into()))
        .press("Enter 2 Space")
        .shows("Pay 31 cents")
        .press("Esc");
    app.send(Message::Paste("日本語".repeat(20) + "終"));
    let (buffer, overlay) = app.frame(40, 12);
    let cursor = overlay.cursor.unwrap();
    assert_eq!(buffer[(cursor.x - 2, cursor.y)].symbol(), "終");
}

#[test]
fn a_hinted_move_is_chosen_so_that_the_next_key_plays_it() {
    for (line, keys) in [
        ("five-dice", "Space i Space"),
        ("five-dice", "Space i Enter"),
        ("farkle", "Space i Enter"),
        ("shut-the-box", "Space i Enter"),
        ("loaded-coin", "i Space"),
        ("penney", "Space i Enter"),
    ] {
        App::at("z", line).press(keys).shows("That was best");
    }
}

#[test]
fn a_mark_goes_once_the_player_has_moved_on() {
    let mut app = App::at("c1", "shut-the-box");
    app.press("Space i Up Enter")
        .shows("Blunder. Shutting 7")
        .press("Space")
        .hides("Blunder. Shutting 7");
}

#[test]
fn a_hint_tells_of_each_move_once() {
    App::at("demo", "pig").press("Space i").shows("Holding loses").hides("Or hold");
}

#[test]
fn enter_in_farkle_does_what_the_line_of_keys_says() {
    let mut app = App::at("almond-napkin", "farkle");
    app.press("Space").shows("Enter/b bank").press("Down").shows("Enter/Space roll").press("Enter");
    assert_eq!(app.moves(), ["roll", "keep 1 1 5 5 5"]);
}

#[test]
fn a_key_that_brings_the_card_up_does_not_lift_it() {
    let mut app = App::at("demo", "loaded-coin flips=1");
    app.rush("Space").wait(100).rush("Down").rest().shows("Grade");
}

#[test]
fn going_back_keeps_an_option_that_was_typed() {
    App::at("demo", "pig").press("o 5 0 Esc").shows("0 of 50");
}

#[test]
fn the_scorecard_names_every_box_whole_against_every_rival() {
    for rival in ["mouse", "fox", "human"] {
        let mut app = App::at("demo", &format!("five-dice vs={rival}"));
        app.press("Space").shows("Three of a kind").shows("2 rolls left").hides("YouM");
    }
}
