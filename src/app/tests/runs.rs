//! Puzzles, the Tour, the daily run and races.

use super::*;
use crate::play::challenge::Challenge;
use crate::play::modes;

#[test]
fn every_mode_plays_to_its_end_and_its_recording_opens_as_it_was() {
    for mode in modes::listed() {
        let mut app = App::in_mode("otter", mode.id);
        app.play_out(|_| {});
        let file = app.model.shared.sessions[&mode.id].file().unwrap();
        let reader = app.dispatcher.library.reader(file).unwrap();
        let (loaded, _) = reader.load(&Progress::default()).unwrap();
        assert!(
            loaded.digest() == app.controller().digest() && !loaded.digest().is_unfinished(),
            "{}",
            mode.id
        );
        watched(&app).rest().shows("Ended");
    }
}

#[test]
fn a_puzzle_ranks_every_move_beside_its_table_and_counts_as_no_match() {
    let mut app = App::in_mode("otter", modes::puzzles::day::INFO.id);
    app.shows("What is the best move?").press("i").shows("no hints");
    let (keys, _) = app.next_keys();
    app.press(&keys).shows("Every move").shows("✓").hides("Score");
    assert_eq!(app.controller().digest().tally.games, 0);
}

#[test]
fn a_games_first_puzzle_explains_it_and_enter_alone_answers_none() {
    for source in modes::puzzles::search::Source::all(&CATALOG) {
        let rush = Request::new(modes::puzzles::rush::INFO.id).with("game", source.setup().game());
        let mut app = App::new("otter");
        app.open(rush.clone());
        let words = Vec::from_iter(source.about.primer.split(' '));
        let [start, end] = [&words[..5], &words[words.len() - 3..]].map(|words| words.join(" "));
        let text = app.text_at(80, 24);
        let line_of = |words: &str| {
            Vec::from_iter(text.lines()).iter().rposition(|line| line.contains(words))
        };
        assert_eq!(line_of(&end), line_of(&start).map(|line| line + 1), "{text}");
        app.shows(&start).shows("What is the best move?").hides("Enter/").press("Enter");
        assert!(app.controller().table().unwrap().steps().is_empty(), "{text}");
        let (keys, _) = app.next_keys();
        app.press(&keys).press("Space").shows("What is the best move?").hides(&start);
    }
}

#[test]
fn a_drill_ends_on_its_rule_and_offers_five_more() {
    let mut app = App::new("otter");
    app.open(Request::new(modes::puzzles::drill::INFO.id).with("rule", "keep-pace"));
    app.play_out(|_| {});
    app.shows("Keep pace: Hold at 21, plus 1")
        .shows("try five more")
        .press("Space")
        .shows("best move?");
}

#[test]
fn with_no_mistakes_yet_it_says_so_and_offers_the_days_puzzles() {
    App::new("demo")
        .press("m")
        .shows("no mistakes to go over")
        .press("Space")
        .shows("What is the best move?");
}

#[test]
fn the_tour_hides_the_odds_until_the_match_is_over_and_then_turns_all_three_over() {
    let mut app = App::in_mode("otter", modes::tour::INFO.id);
    app.shows("Take a charm").press("1").shows("wins ").hides("worth 1").press("2");
    while *app.controller().waiting() != Waiting::Next {
        let (keys, _) = app.hides("Your chance").hides("was best").hides("was better").next_keys();
        app.press(&keys);
    }
    assert_eq!(app.text().matches("%: worth").count(), 3);
    let small = app.shows(", a good bet").text_at(40, 12);
    assert!(small.matches("%: worth").count() == 3 && !small.contains(", a g"), "{small}");
}

#[test]
fn a_deal_whose_runs_are_set_does_not_ask_for_a_pick() {
    let mut app = App::in_mode("yew", modes::tour::INFO.id);
    app.press("1").shows("Your TTH against").press("1").shows("It is TTH against HTH.");
}

#[test]
fn a_race_meets_the_same_dice_and_never_shows_the_friend_ahead() {
    let mut friend = App::at("otter", "loaded-coin flips=3");
    friend.press("1 Space 2 Space 3 Space f");
    let Some(Task::Copy(line)) = friend.tasks.first() else { panic!("{:?}", friend.tasks) };
    let theirs = friend.controller().table().unwrap();
    let mut app = App::new("other");
    app.open(modes::race::request(&Challenge::read(line, &CATALOG).unwrap()).unwrap())
        .shows("Level with you");
    for flips in 1..3 {
        app.press("1 Space")
            .shows(&format!("at this point: {}", theirs.positions()[2 * flips].standing()));
    }
    app.press("1 Space Space").shows("Your friend").shows("Best play").shows("You: stake 1.");
    assert_eq!(testing::throws(&app.controller().session().matches()[0]), testing::throws(theirs));
}

#[test]
fn a_race_asks_for_its_line_and_its_answer_opens_on_the_result() {
    let copied = |app: &App| {
        let mut lines = app.tasks.iter().filter_map(|task| match task {
            Task::Copy(line) => Some(line.clone()),
            _ => None,
        });
        lines.next_back().unwrap()
    };
    let mut sender = App::at("otter", "loaded-coin flips=1");
    sender.press("1 Space f");
    let mut friend = App::launch(Memory::default(), Opening::Race, "other");
    friend.shows("Paste the whole line").send(Message::Paste(copied(&sender)));
    friend.press("Enter 2 Space Space f").shows("I raced you");
    sender.press("Esc").send(Message::Paste(copied(&friend))).rest();
    sender.shows("You: stake 1. Your friend:").shows("stake 2. Best").hides("I raced you");
}

#[test]
fn a_class_asks_for_a_name_and_ends_on_one_key_that_copies_the_line() {
    let link = Opening::find("#play/pig?goal=20&seed=room-5&class").unwrap().unwrap();
    let mut app = App::launch(Memory::default(), link.clone(), "other");
    assert_eq!(Opening::of(app.model.bookmark()), Ok(link));
    app.shows("What is your name?").hides("help").press("Enter").shows("cannot be empty");
    app.press("Z o ë Space q Enter").shows("Zoë q");
    let reloaded = Opening::of(app.model.bookmark()).unwrap();
    App::launch(Memory::default(), reloaded, "other").rest().shows("Zoë q").shows("room-5");
    app.press("Space Space i").shows("no hints").hides("Your chance").press("Space h");
    app.shows("You lose").shows("Hand-in from Zoë q").shows("copy my line").hides("challenge");
    let line = app.press("Enter").tasks.iter().find_map(|task| match task {
        Task::HandIn(line) => Challenge::read(line, &CATALOG).ok(),
        _ => None,
    });
    assert_eq!(line.unwrap().sender.played, app.controller().session().matches()[0]);
}

#[test]
fn the_lab_opens_on_the_game_that_is_named() {
    let link = Opening::find("tossup lab pig goal=20").unwrap().unwrap();
    let mut app = App::launch(Memory::default(), link, "demo");
    app.shows("‹ Pig ›").shows("Goal: 20");
}

#[test]
fn a_mode_that_is_slow_to_open_gives_way_to_a_game() {
    let mut app = App::new("demo");
    app.stalls = |task| matches!(task, Task::Start(_, Job::Open(_)));
    app.press("m 4");
    assert!(matches!(app.tasks[..], [Task::Start(asker, _), Task::Cancel(left)] if asker == left));
}

#[test]
fn a_run_has_no_coach_until_it_is_over() {
    let mut app = App::in_mode("demo", modes::daily::INFO.id);
    app.press("Space i").shows("no hints").hides("Average par").press("Enter");
    let mut viewer = watched(&app);
    viewer
        .rush("End r")
        .shows("coach is away")
        .rush("b")
        .shows("coach is away")
        .hides("Average par");
}

#[test]
fn a_run_that_is_open_is_gone_back_to_and_another_days_is_not() {
    let mut app = App::new("demo");
    app.open(Request::new(ModeId("puzzles")));
    let (keys, _) = app.next_keys();
    app.press(&keys).press("Esc m").shows("no mistakes").press("Space").shows("Every move");
    app.open(request(ModeId("daily"), "demo")).shows("daily-2026-01-02");
    app.press("Esc d").shows("daily-").hides("daily-2026-01-02");
}

#[test]
fn a_seed_that_was_given_goes_on_to_the_tour() {
    App::new("demo").press("t").shows("Take a charm").shows("seed demo");
}

#[test]
fn a_challenge_that_is_pasted_on_the_menu_is_raced() {
    let line = testing::challenge(&testing::story("demo", "versus-dice", &["roll"]).0).line(None);
    let line = line.unwrap();
    App::new("other").send(Message::Paste(format!("{line} good luck"))).shows("Your friend");
    App::new("other").send(Message::Paste(line[..60].into())).shows("cut short");
}

#[test]
fn a_menu_that_is_left_open_moves_on_at_midnight() {
    let mut app = App::new("");
    app.open(Request::new(ModeId("daily"))).shows("daily-2026-03-10").press("Space Esc");
    app.click("More").shows("in play");
    crate::store::testing::NOW.set("2026-03-11T08:00:01Z".parse().unwrap());
    app.send(Message::NewDay).hides("in play").press("d").shows("daily-2026-03-11");
}

#[test]
fn nothing_slow_is_worked_out_in_update() {
    for (mode, keys) in [("tour", ""), ("puzzles", ""), ("rush", ""), ("free", "2 Space Enter")] {
        let mut app = App::new("otter");
        app.stalls = |task| matches!(task, Task::Start(_, Job::Learn(Missing::Result(_))));
        app.open(request(ModeId(mode), "otter"));
        keys.split_terminator(' ').for_each(|key| _ = app.press(key));
        assert!(app.tasks.iter().any(app.stalls), "{mode}");
        app.hides("Take a charm").hides("best move?").hides("Grade");
    }
}

#[test]
fn long_jobs_come_in_many_small_parts() {
    let app = &mut App::new("otter");
    record_careless_matches(&app.dispatcher.library);
    let setup = testing::setup("five-dice vs=fox");
    for (job, least) in
        [(Job::Statistics, 15), (Job::Rival(setup.clone(), testing::solver(&setup)), 1000)]
    {
        let Some(Duty::Run(job)) = app.dispatcher.dispatch(Task::Start(Asker(0), job)) else {
            panic!()
        };
        let mut work = Box::pin(job.run());
        assert!((0..least).all(|_| crate::rules::progress::advance(work.as_mut()).is_none()));
        app.dispatcher.dispatch(Task::Cancel(Asker(0)));
        assert!(finish(work).is_none());
    }
}

#[test]
fn once_todays_puzzles_are_done_a_rush_is_offered_instead() {
    let mut app = App::new("otter");
    app.open(Request::new(modes::puzzles::day::INFO.id)).play_out(|_| {});
    app.press("Esc m").play_out(|_| {});
    app.shows("Space go on to a rush");
}

#[test]
fn the_review_of_a_kiln_table_glows_as_the_table_does() {
    let mut app = App::at("otter", "kiln");
    app.play_out(|_| {});
    assert!(view(&app.press("r").shows("Review").model)[0].glows());
}
