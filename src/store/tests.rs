use std::fs;
use std::path::Path;

use jiff::civil::date;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::archive::Archive;
use super::config::{self, Entry, Value};
use super::home::Home;
use super::journal::Journal;
use super::recording::Recording;
use super::text::Lines;
use super::{Problem, format};
use crate::engine::daily;
use crate::engine::record::Header;
use crate::engine::session::{Origin, Session};
use crate::engine::setup::Solvers;
use crate::engine::statistics::Statistics;
use crate::games::testing::{play_at_random, session, setup};
use crate::games::{self, lookup};

/// Three games, interleaved, with a hint and one match left open.
fn sample() -> Session {
    let mut session = session("café");
    for (line, moves) in
        [("pig goal=10", 1), ("versus-dice", 1), ("shut-the-box", 3), ("pig goal=10", 99)]
    {
        let setup = setup(line);
        session.hint(&setup);
        play_at_random(&mut session, &setup, &setup.solve(), moves);
    }
    session
}

fn bytes_of(session: &Session, started: &str, inherited: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_header(
        &Header {
            seed: session.seed.clone(),
            started: started.parse().unwrap(),
            origin: session.origin,
            inherited,
        },
        &mut bytes,
    );
    session.lines_from(0).iter().for_each(|line| format::write_line(line, &mut bytes));
    bytes
}

fn sample_text() -> String {
    String::from_utf8(bytes_of(&sample(), "2026-01-02T03:04:05Z", 0)).unwrap()
}

fn read(bytes: &[u8]) -> Result<Recording, Problem> {
    Recording::read(Path::new("sample"), &mut Lines::new(bytes, bytes.len() as u64, 200)?, lookup)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = sample_text();
    let reordered = text.lines().map(|line| {
        let fields: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        serde_json::Value::Object(
            fields.into_iter().rev().chain([("mood".into(), "calm".into())]).collect(),
        )
        .to_string()
            + "\n"
    });
    for variant in [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        format!("\n{}", text.replace('\n', "\n \n")).into_bytes(),
        text.trim_end().into(),
        reordered.collect::<String>().into_bytes(),
        text.replace('\n', "\n{\"kind\":\"emote\",\"seat\":\"left\"}\n{\"note\":1}\n").into_bytes(),
    ] {
        let recording = read(&variant).unwrap();
        assert_eq!(
            (recording.session.lines_from(0), recording.note()),
            (sample().lines_from(0), None)
        );
    }
}

#[test]
fn what_does_not_fit_is_named() {
    let text = sample_text();
    for (from, to, message) in [
        ("\"tossup\":1", "\"tossup\":2", "newer version"),
        ("versus-dice", "snakes", "newer version"),
        ("café", "cafe", "expected seat"),
        (
            "\"move\":\"roll\"",
            "\"move\":\"hold\"",
            "expected seat 0's move (roll), found seat 0's move \"hold\"",
        ),
        ("\"score\":", "\"score\":9", "with score 9"),
        (
            "\"match\":2,\"kind\":\"start\"",
            "\"match\":7,\"kind\":\"start\"",
            "expected the start of match 2",
        ),
        ("\"match\":2,\"kind\":\"move\"", "\"match\":0,\"kind\":\"move\"", "an open match"),
        ("\"goal\":10", "\"goal\":1", "from 10 to 200"),
        ("{\"tossup\"", "{\"other\"", "not a Tossup recording"),
        ("\"hint\"", &format!("\"{}\"", "x".repeat(70_000)), "64 KB"),
    ] {
        let problem = read(text.replacen(from, to, 1).as_bytes()).err().expect(from).to_string();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn a_recording_cut_at_any_byte_keeps_every_whole_line_and_resumes_cleanly() {
    let (folder, whole, lines) =
        (TempDir::new().unwrap(), sample_text().into_bytes(), sample().lines_from(0));
    let (home, path) = (Home::at(folder.path()), folder.path().join("cut.jsonl"));
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        // A line that lacks only its ending is whole.
        let whole_lines =
            whole[..whole.len().min(length + 1)].iter().filter(|&&byte| byte == b'\n').count();
        let resumed = Journal::resume(Some(&home), &path, lookup);
        if whole_lines == 0 {
            assert!(resumed.err().unwrap().to_string().contains("no whole first line"));
            assert_eq!(fs::read(&path).unwrap(), whole[..length]);
            continue;
        }
        let mut resumed = resumed.unwrap();
        let kept = resumed.session.events().len();
        assert!((whole_lines - 1..=whole_lines).contains(&kept), "cut at {length}");
        assert_eq!(resumed.note.is_some(), whole[length - 1] != b'\n' && whole[length] != b'\n');
        resumed.journal.append(&lines[kept..]).unwrap();
        resumed.journal.close().unwrap();
        assert!(fs::read(&path).unwrap() == whole, "cut at {length}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Damage may be harmless, or read as a cut. It never yields a different history.
    #[test]
    fn damaged_bytes_give_an_error_or_a_true_beginning(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), 0..3), 1..4)) {
        thread_local!(static SAMPLE: (String, Session) = (sample_text(), sample()));
        SAMPLE.with(|(text, sample)| {
            let mut bytes = text.clone().into_bytes();
            for (index, byte, how) in damage {
                let at = index.index(bytes.len());
                match how {
                    0 => bytes[at] = byte,
                    1 => bytes.insert(at, byte),
                    _ => _ = bytes.remove(at),
                }
            }
            if let Ok(recording) = read(&bytes) {
                for (played, truth) in recording.session.matches().iter().zip(sample.matches()) {
                    assert!(truth.trail.throws().starts_with(&played.trail.throws()));
                }
            }
        });
    }

    #[test]
    fn a_changed_draw_or_a_lost_one_is_always_an_error(which in any::<prop::sample::Index>(), face in 7..300, lose in any::<bool>()) {
        thread_local!(static TEXT: String = sample_text());
        let mut lines: Vec<String> = TEXT.with(|text| text.lines().map(String::from).collect());
        let draws: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].contains("\"match\":1,\"kind\":\"draw\"")).collect();
        let at = *which.get(&draws);
        lines[at] = if lose { String::new() } else { lines[at].replace('[', &format!("[{face},")) };
        prop_assert!(matches!(read(lines.join("\n").as_bytes()), Err(Problem::Mismatch(_))));
    }
}

#[test]
fn a_second_resume_is_told_and_two_new_sessions_never_share_a_file() {
    let folder = TempDir::new().unwrap();
    let (home, lines) = (Home::at(folder.path()), sample().lines_from(0));
    let [mut first, mut second] =
        [(); 2].map(|()| Journal::new(Some(&home), "café".parse().unwrap(), Origin::Chosen, 0));
    assert!(home.list().unwrap().is_empty());
    first.append(&lines).unwrap();
    second.append(&lines).unwrap();
    assert_ne!(first.path(), second.path());
    let path = first.path().unwrap().to_owned();
    assert!(matches!(
        Journal::resume(Some(&home), &path, lookup).err().unwrap().problem,
        Problem::Busy
    ));
    assert_eq!(Recording::open(&path, lookup).unwrap().session.lines_from(0), lines);
}

#[test]
fn lines_that_could_not_be_written_are_written_later() {
    let folder = TempDir::new().unwrap();
    let (home, lines) = (Home::at(folder.path()), sample().lines_from(0));
    fs::write(&home.recordings, "in the way").unwrap();
    let mut journal = Journal::new(Some(&home), "café".parse().unwrap(), Origin::Chosen, 0);
    assert!(journal.append(&lines[..4]).is_err());
    fs::remove_file(&home.recordings).unwrap();
    journal.append(&lines[4..]).unwrap();
    assert_eq!(
        Recording::open(journal.path().unwrap(), lookup).unwrap().session.lines_from(0),
        lines
    );
}

fn statistics(files: &[Vec<u8>]) -> Statistics {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    fs::create_dir(&home.recordings).unwrap();
    files.iter().enumerate().for_each(|(n, bytes)| {
        fs::write(home.recordings.join(format!("{n}.jsonl")), bytes).unwrap()
    });
    Archive::open(&home, lookup).unwrap().statistics(&games::infos(), lookup, date(2026, 3, 10)).0
}

#[test]
fn a_file_in_utf16_goes_on_in_a_clean_copy_and_is_counted_once() {
    let folder = TempDir::new().unwrap();
    let (home, path, original) = (
        Home::at(folder.path()),
        folder.path().join("wide.jsonl"),
        utf16(&sample_text(), u16::to_le_bytes),
    );
    fs::write(&path, &original).unwrap();
    let copy =
        Journal::resume(Some(&home), &path, lookup).unwrap().journal.path().unwrap().to_owned();
    assert_eq!(fs::read(&path).unwrap(), original);
    assert_eq!(
        Recording::open(&copy, lookup).unwrap().session.lines_from(0),
        sample().lines_from(0)
    );
    assert_eq!(statistics(&[original, fs::read(copy).unwrap()]).total.tally.games, 2);
}

#[test]
fn a_branch_counts_only_what_is_new_and_only_unaided_fresh_matches_set_bests() {
    let (dice, change) = (setup("versus-dice"), setup("loaded-coin flips=2"));
    let mut fresh = Session::new("fresh".parse().unwrap(), Origin::Fresh);
    play_at_random(&mut fresh, &dice, &dice.solve(), 1);
    fresh.hint(&change);
    play_at_random(&mut fresh, &change, &change.solve(), 9);
    let mut branch = fresh.branch(fresh.events().len());
    let eight = setup("versus-dice dice=8");
    play_at_random(&mut branch, &eight, &eight.solve(), 1);

    let all = statistics(&[
        bytes_of(&fresh, "2026-03-01T00:00:00Z", 0),
        bytes_of(&branch, "2026-03-02T00:00:00Z", fresh.events().len()),
    ]);
    let of = |id| all.by_game.iter().find(|game| game.info.id == id).unwrap();
    assert_eq!(
        (all.total.tally.games, of(dice.game()).practice, of(change.game()).practice),
        (3, 1, 1)
    );
    assert_eq!(
        of(dice.game()).bests,
        [(dice.clone(), fresh.matches()[0].verdict().unwrap().score)]
    );
    assert!(of(change.game()).bests.is_empty());
    assert_eq!(
        of(change.game()).net_coins,
        Some(i64::from(fresh.matches()[1].verdict().unwrap().score) - 25)
    );
    // The shared eight faces count once.
    assert_eq!(all.dice.throws(), 8 + 16);
}

#[test]
fn only_first_tries_on_their_own_day_make_a_daily_streak() {
    let mut solvers = Solvers::default();
    let mut run = |day: i8, legs: usize, started: &str| {
        let mut session = Session::new(daily::seed_of(date(2026, 3, day)), Origin::Daily);
        games::daily_course()[..legs]
            .iter()
            .for_each(|leg| _ = play_at_random(&mut session, leg, solvers.get(leg), 999));
        bytes_of(&session, &format!("2026-03-{started}:00:00Z"), 0)
    };
    let (seventh, eighth, ninth) = (run(7, 5, "07T01"), run(8, 5, "08T23"), run(9, 5, "09T10"));
    let streak = |files: &[&Vec<u8>]| {
        statistics(&files.iter().map(|&file| file.clone()).collect::<Vec<_>>()).daily_streak
    };
    assert_eq!(streak(&[&seventh, &eighth, &ninth]), 3);
    assert_eq!(streak(&[&seventh, &eighth]), 0);
    assert_eq!(streak(&[&seventh, &run(8, 5, "09T01"), &ninth]), 1);
    assert_eq!(streak(&[&seventh, &run(8, 2, "08T01"), &eighth, &ninth]), 1);
}

#[test]
fn saving_a_setting_keeps_comments_and_never_overwrites_a_bad_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("config.toml");
    let entry = |path: &str, text: &str| Entry {
        path: path.split('.').map(String::from).collect(),
        value: Value::Text(text.into()),
    };
    let accept: config::Reader<()> = |_| Ok(());
    fs::write(&path, "# mine\ntheme = \"felt\" # for now\n\n[keys]\n# handy\nquit = \"x\"\n")
        .unwrap();
    for change in [entry("theme", "light"), entry("motion", "off"), entry("keys.pig.hold", "b")] {
        config::save(&path, &change, accept).unwrap();
    }
    let expected = "# mine\ntheme = \"light\" # for now\nmotion = \"off\"\n\n[keys]\n# handy\nquit = \"x\"\n\n[keys.pig]\nhold = \"b\"\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    fs::write(&path, "# mine\ntheme = light\n").unwrap();
    assert_eq!(config::save(&path, &entry("theme", "felt"), accept).unwrap_err().line, Some(2));
    assert_eq!(fs::read_to_string(&path).unwrap(), "# mine\ntheme = light\n");
}
