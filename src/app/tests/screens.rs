use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ratatui::style::Color;

use super::play::SCRIPTS;
use super::*;
use crate::engine::daily::{self, Standing, Summary};
use crate::engine::digest::{self, Digest};
use crate::engine::options::Keys;
use crate::engine::record::Header;
use crate::engine::review::Accuracy;
use crate::engine::session::{Origin, Snapshot};
use crate::engine::statistics::Statistics;
use crate::store::archive::{Archive, Stored};

fn finished_daily() -> Session {
    let mut run = Session::new(daily::seed_of(jiff::civil::date(2026, 1, 2)), Origin::Daily);
    games::daily_course()
        .iter()
        .for_each(|leg| _ = testing::play_at_random(&mut run, leg, &leg.solve(), 999));
    run
}

fn answer(app: &mut App, answer: Answer) -> &mut App {
    app.send(Message::Answer(Box::new(answer)))
}

/// Visits every screen, the tables both at rest and in flight.
fn tour(mut visit: impl FnMut(&str, &mut App)) {
    for (line, keys) in SCRIPTS {
        let (mut app, name) = (App::at("otter", line), line.split(' ').next().unwrap());
        visit(&format!("{name} waiting"), &mut app);
        for key in keys.split(' ') {
            visit(&format!("{name} moving"), app.press(key).wait(330));
        }
        visit(name, app.rest());
    }
    let (mut app, run) = (App::new("otter"), finished_daily());
    visit("menu", &mut app);
    visit("help", app.press("?"));
    visit("options", app.press("Esc o"));
    visit("settings", app.press("Esc End Enter"));
    visit("seed", app.press("Esc Up Enter a"));

    let header = Header {
        seed: run.seed.clone(),
        started: "2026-01-02T03:04:05Z".parse().unwrap(),
        origin: run.origin,
        inherited: 0,
    };
    let digest = Digest::of(header, &run);
    let drawn = run.matches().iter().flat_map(digest::drawn).collect();
    let mut statistics = Statistics::of(
        &games::infos(),
        &[&digest],
        drawn,
        jiff::civil::date(2026, 1, 2),
        &mut app.solvers,
    );
    statistics.by_game.iter_mut().for_each(|game| {
        game.skill = [7, 6, 9, 10].map(|best| Accuracy { decisions: 10, best }).into()
    });
    visit("statistics waiting", app.press("Esc Up Enter"));
    answer(&mut app, Answer::Statistics(statistics, 0));
    for tab in ["results", "skill", "bests", "fairness"] {
        visit(tab, &mut app);
        app.press("Right");
    }
    let mut archive = Archive::default();
    archive.sessions.push(Stored {
        path: "run.jsonl".into(),
        digest,
        date: "2026-01-02 03:04".into(),
    });
    visit("history", answer(app.press("Esc Up Enter"), Answer::History(archive)));

    app.press("Esc Up Enter Left");
    for _ in 0..70 {
        let Some(Effect::Simulate(job)) = app.effects.pop() else {
            panic!("the lab asks for a batch")
        };
        let experiment = job.setup.experiment(&Keys::default(), &job.strategy).unwrap();
        let totals = experiment.batch(
            &job.solver,
            job.key.stream(job.batch),
            job.games,
            &AtomicBool::new(false),
        );
        answer(&mut app, Answer::Simulated(job.clone(), totals, experiment.exact(&job.solver)))
            .wait(50);
    }
    visit("lab", &mut app);

    app.send(Message::Resumed(Box::new(run.clone()), None));
    visit(
        "daily",
        answer(
            &mut app,
            Answer::Summary(Summary::of(&games::daily_course(), &run, Standing::Practice)),
        ),
    );
    visit("review", app.press("Up Up Enter"));
    visit("replay", app.press("Enter"));
    visit(
        "replay waiting",
        app.send(Message::Watch(Snapshot(Arc::new(testing::session("empty"))))),
    );
}

fn set(app: &mut App, depth: Depth, ascii: bool) {
    app.model.context.depth = depth;
    app.model.context.settings.turn(Setting::Ascii, ascii);
}

#[test]
fn every_screen_draws_at_every_size() {
    let narrow = (0..=81).flat_map(|width| [(width, 12), (width, 24)]);
    let short = (0..=61).flat_map(|height| [(40, height), (80, height)]);
    let sizes: Vec<(u16, u16)> =
        narrow.chain(short).chain([(0, 0), (1, 1), (200, 12), (132, 43), (200, 60)]).collect();
    let mut visits = 0;
    tour(|name, app| {
        visits += 1;
        set(app, Depth::Full, visits % 3 == 0);
        for &(width, height) in &sizes {
            let (buffer, _) = app.frame(width, height);
            let keys: String = buffer
                .content
                .iter()
                .rev()
                .take(width.into())
                .rev()
                .map(|cell| cell.symbol())
                .collect();
            assert!(
                width < 40
                    || height < 12
                    || ["? help", "Esc back", "Esc no"].iter().any(|way| keys.contains(way)),
                "{name} at {width}x{height}"
            );
        }
    });
}

#[test]
fn every_option_of_every_game_draws_through_a_whole_match() {
    for setup in testing::every_setup() {
        let (mut app, mut session) = (App::new("viewer"), testing::session("options"));
        testing::play_at_random(&mut session, &setup, app.solvers.get(&setup), 30);
        app.send(Message::Watch(Snapshot(Arc::new(session))));
        while app.wait(470).model.is_moving() {
            assert!(
                [(40, 12), (80, 24), (150, 45)]
                    .iter()
                    .all(|&(width, height)| app.text_at(width, height).contains("Score")),
                "{setup:?}"
            );
        }
    }
}

#[test]
fn each_depth_keeps_to_its_colours_and_ascii_to_its_characters() {
    tour(|name, app| {
        for (depth, allowed) in [
            (Depth::Colourless, (|colour| colour == Color::Reset) as fn(Color) -> bool),
            (Depth::Basic, |colour| !matches!(colour, Color::Rgb(..) | Color::Indexed(_))),
            (Depth::Indexed, |colour| !matches!(colour, Color::Rgb(..))),
        ] {
            set(app, depth, false);
            assert!(
                app.frame(80, 24).0.content.iter().all(|cell| allowed(cell.fg) && allowed(cell.bg)),
                "{name} in {depth:?}"
            );
        }
        let questions = app.text().matches('?').count();
        set(app, Depth::Full, true);
        let text = app.text();
        assert!(text.is_ascii(), "{name}");
        // A glyph with no stand-in would show as a question mark. Pixel figures may become real ones.
        assert!(name.contains(' ') || text.matches('?').count() <= questions, "{name}:\n{text}");
    });
}

/// Without colour, so that the text holds the whole picture.
#[test]
fn screens_look_as_they_did() {
    tour(|name, app| {
        if !name.contains(' ') {
            set(app, Depth::Colourless, false);
            insta::assert_snapshot!(name, app.text() + "\n" + &app.text_at(40, 12));
        }
    });
}
