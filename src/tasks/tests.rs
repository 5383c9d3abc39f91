use super::{Job, Opening, Page};
use crate::games::CATALOG;
use crate::play::link::Link;
use crate::play::modes::class;
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::session::seed::Seed;
use crate::session::terms::Terms;

fn opening(fragment: &str) -> Result<Opening, BadInput> {
    Opening::of(Link::from_fragment(fragment)?)
}

#[test]
fn a_link_means_what_its_command_does() {
    let open = |request| Opening::Job(Job::Open(request));
    let mode = |id| Request::new(ModeId(id));
    let seed: Seed = "room-5".parse().unwrap();
    let pig = CATALOG.setup("pig goal=50").unwrap();
    let work =
        |has_own_dice| class::Classwork { setup: pig.clone(), seed: seed.clone(), has_own_dice };
    for (fragment, command, expected) in [
        (
            "play/pig?goal=50&seed=room-5",
            "play pig goal=50 --seed Room-5",
            Opening::Job(Job::Play(mode("free").on(&seed), pig.clone())),
        ),
        ("Pig?GOAL=50&plain", "pig goal=50 --plain", Opening::Table(pig.clone())),
        (
            "puzzles?date=2026-12-01).",
            "puzzles --date 2026-12-01",
            open(mode("puzzles").with("date", "2026-12-01")),
        ),
        (
            "puzzles?rush&seed=room%2D5",
            "puzzles --rush --seed-hex 726f6f6d2d35",
            open(mode("rush").on(&seed)),
        ),
        (
            "puzzles?rule=Keep+Pace&seed=room-5",
            "puzzles --rule keep-pace --seed room-5",
            open(mode("drill").with("rule", "keep-pace").on(&seed)),
        ),
        (
            "puzzles?rush&game=five-dice",
            "puzzles --rush --game 'Five Dice'",
            open(mode("rush").with("game", "five-dice")),
        ),
        ("lab/pig?goal=50", "lab pig goal=50", Opening::Lab(pig.clone(), Vec::new())),
        (
            "lab/pig?goal=50&strategy=optimal&strategy=hold-at-7",
            "lab pig goal=50 --strategy optimal --strategy hold-at-7",
            Opening::Lab(pig.clone(), vec!["optimal".into(), "hold-at-7".into()]),
        ),
        (
            "play/pig?goal=50&seed=room-5&class&own-dice",
            "play pig goal=50 --seed room-5 --class --own-dice",
            Opening::Class(work(true)),
        ),
        (
            "play/pig?goal=50&seed=room-5&class.",
            "play pig goal=50 --seed room-5 --class",
            Opening::Class(work(false)),
        ),
        (
            "pig?class&goal=50&name=Zo%C3%AB+B&seed=room-5",
            "play --class --game pig goal=50 --seed room-5 --name 'Zoë B' --no-coach",
            open(work(false).request("Zoë B".parse().unwrap())),
        ),
        (
            "daily?name=Ada&no-coach",
            "daily --name Ada --no-coach",
            open(Request {
                terms: Terms { name: "Ada".parse().ok(), no_coach: true },
                ..mode("daily")
            }),
        ),
        ("daily", "daily", open(mode("daily"))),
        ("tour?seed=room-5", "tour --seed=room-5", open(mode("tour").on(&seed))),
        ("?seed=room-5", "--seed room-5", open(mode("free").on(&seed))),
        ("lab", "lab", Opening::Page(Page::Lab)),
        ("", "--plain", Opening::Home),
    ] {
        assert_eq!(opening(fragment).as_ref(), Ok(&expected), "{fragment}");
        assert_eq!(Opening::find(&format!("tossup {command}")), Some(Ok(expected)));
    }
}

#[test]
fn a_bad_link_names_its_cause() {
    for (fragment, cause) in [
        ("play/pgi", "Did you mean pig?"),
        ("play", "unknown game"),
        ("play/pig?goal=5", "from 10 to 200"),
        ("play/pig?goal=50&goal=60", "given twice"),
        ("puzzles?rule=keep-pase", "Did you mean keep-pace?"),
        ("puzzles?rush&game=loaded-coin", "Loaded Coin has no puzzles"),
        ("play/pig?class", "a class needs a seed"),
        ("daily?class", "a class plays one game"),
        (&format!("pig?name={}", "x".repeat(61)), "at most 60 characters"),
        ("tuor", "Did you mean tour?"),
        ("daily?seed=x", "unknown daily option \"seed\""),
        ("tour?seed=%1B", "control characters"),
        (&"x".repeat(30_000), "at most"),
    ] {
        assert!(opening(fragment).unwrap_err().0.contains(cause), "{cause}");
    }
}
