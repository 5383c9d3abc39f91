use std::fs;
use std::io::Cursor;
use std::path::Path;

use jiff::civil::date;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::archive::Archive;
use super::cache::Cache;
use super::config::{self, Entry, Value};
use super::error::{FileError, Problem};
use super::home::Home;
use super::journal::Journal;
use super::recording::Reader;
use super::saved::Saved;
use super::{findings, format};
use crate::analysis::records::{Records, dated_seed};
use crate::analysis::simulation::Progress;
use crate::analysis::statistics::Statistics;
use crate::games::CATALOG;
use crate::games::testing::{play_at_random, session, setup, throws};
use crate::session::event::Event;
use crate::session::header::{Header, Origin};
use crate::session::timeline::Session;

/// Three games, interleaved, with a hint and one match left open.
fn sample() -> Session {
    let mut session = session("café");
    for (line, moves) in
        [("pig goal=10", 1), ("versus-dice", 1), ("shut-the-box", 3), ("pig goal=10", 99)]
    {
        let id = play_at_random(&mut session, &setup(line), moves);
        if session.get(id).verdict().is_none() {
            session.add(Event::Hint(id));
        }
    }
    session
}

fn events(session: &Session) -> Vec<Event> {
    session.events_from(0).collect()
}

fn bytes_of(session: &Session) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_header(&session.header, &mut bytes);
    session.events_from(0).for_each(|event| format::write_event(&event, &mut bytes));
    bytes
}

fn sample_text() -> String {
    String::from_utf8(bytes_of(&sample())).unwrap()
}

fn read(bytes: &[u8]) -> Result<Session, FileError> {
    let (controller, _) = Reader::new(Path::new("sample"), Cursor::new(bytes.to_vec()), &CATALOG)?
        .load(&Progress::default())?;
    Ok(controller.session().clone())
}

fn read_file(path: &Path) -> Vec<Event> {
    events(&read(&fs::read(path).unwrap()).unwrap())
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

fn home_with(files: &[Vec<u8>]) -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path(), &CATALOG);
    for (number, bytes) in files.iter().enumerate() {
        fs::create_dir_all(&home.recordings).unwrap();
        fs::write(home.recordings.join(format!("{number}.jsonl")), bytes).unwrap();
    }
    (folder, home)
}

fn statistics(home: &Home) -> Statistics {
    findings::lifetime(home, &Progress::default()).unwrap().statistics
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
        assert_eq!(events(&read(&variant).unwrap()), events(&sample()));
    }
}

#[test]
fn what_does_not_fit_is_named() {
    let text = sample_text();
    for (from, to, message) in [
        ("\"tossup\":1", "\"tossup\":3", "newer version"),
        ("\"tossup\":1", "\"tossup\":2,\"mode\":\"snakes\"", "newer version"),
        ("versus-dice", "snakes", "newer version"),
        ("}\n{", "}\r{", "bare carriage return"),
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
    let (folder, home) = home_with(&[]);
    let whole = sample_text().into_bytes();
    let all = events(&sample());
    let path = folder.path().join("cut.jsonl");
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        // A line that lacks only its ending is whole.
        let whole_lines =
            whole[..whole.len().min(length + 1)].iter().filter(|&&byte| byte == b'\n').count();
        let resumed = Saved::resume(&home, &path, &Progress::default());
        if whole_lines == 0 {
            assert!(resumed.err().unwrap().to_string().contains("no whole first line"));
            assert_eq!(fs::read(&path).unwrap(), whole[..length]);
            continue;
        }
        let mut resumed = resumed.unwrap();
        let kept = resumed.controller.session().entries().len();
        assert!((whole_lines - 1..=whole_lines).contains(&kept), "cut at {length}");
        assert_eq!(resumed.remark.is_some(), whole[length - 1] != b'\n' && whole[length] != b'\n');
        resumed.journal.append(&all[kept..]).unwrap();
        resumed.journal.close().1.unwrap();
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
            if let Ok(session) = read(&bytes) {
                for (played, truth) in session.matches().iter().zip(sample.matches()) {
                    assert!(throws(truth).starts_with(&throws(played)));
                }
            }
        });
    }

    #[test]
    fn a_changed_draw_or_a_lost_one_is_always_an_error(which in any::<prop::sample::Index>(), face in 7..256, lose in any::<bool>()) {
        thread_local!(static TEXT: String = sample_text());
        let mut lines: Vec<String> = TEXT.with(|text| text.lines().map(String::from).collect());
        let draws: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].contains("\"match\":1,\"kind\":\"draw\"")).collect();
        let at = *which.get(&draws);
        lines[at] = if lose { String::new() } else { lines[at].replace('[', &format!("[{face},")) };
        let problem = read(lines.join("\n").as_bytes()).err().map(|error| error.problem);
        prop_assert!(matches!(problem, Some(Problem::Mismatch(_))));
    }
}

#[test]
fn a_second_resume_is_told_and_two_new_sessions_never_share_a_file() {
    let (_folder, home) = home_with(&[]);
    let sample = sample();
    let [mut first, mut second] = [(); 2].map(|()| Journal::new(&home, &sample.header));
    assert!(home.list().unwrap().is_empty());
    first.append(&events(&sample)).unwrap();
    second.append(&events(&sample)).unwrap();
    assert_ne!(first.path(), second.path());
    let path = first.path().unwrap();
    assert!(matches!(
        Saved::resume(&home, path, &Progress::default()).err().unwrap().problem,
        Problem::Busy
    ));
    assert_eq!(read_file(path), events(&sample));
}

#[test]
fn lines_that_could_not_be_written_are_written_later() {
    let (_folder, home) = home_with(&[]);
    let all = events(&sample());
    fs::write(&home.recordings, "in the way").unwrap();
    let mut journal = Journal::new(&home, &sample().header);
    assert!(journal.append(&all[..4]).is_err());
    fs::remove_file(&home.recordings).unwrap();
    journal.append(&all[4..]).unwrap();
    assert_eq!(read_file(journal.path().unwrap()), all);
}

#[cfg(unix)]
#[test]
fn a_session_whose_folder_is_deleted_is_saved_again_whole() {
    let (_folder, home) = home_with(&[]);
    let all = events(&sample());
    let mut journal = Journal::new(&home, &sample().header);
    journal.append(&all[..4]).unwrap();
    fs::remove_dir_all(&home.recordings).unwrap();
    journal.append(&all[4..]).unwrap();
    assert_eq!(read_file(journal.path().unwrap()), all);
}

#[test]
fn a_file_never_grows_past_the_size_that_can_be_read() {
    let (_folder, home) = home_with(&[]);
    let all = events(&sample());
    let mut journal = Journal::new(&home, &sample().header);
    journal.most_bytes = 600;
    assert!(matches!(journal.append(&all).unwrap_err().problem, Problem::Full(_)));
    let path = journal.path().unwrap();
    let kept = read_file(path);
    assert!((500..=600).contains(&path.metadata().unwrap().len()) && all.starts_with(&kept));
}

#[test]
fn bare_resume_passes_over_a_damaged_newest_file() {
    let (_folder, home) = home_with(&[bytes_of(&sample()), b"damaged".to_vec()]);
    let resumed = Saved::resume_last(&home, &Progress::default()).unwrap();
    assert!(
        resumed.remark.unwrap().contains("1.jsonl")
            && events(resumed.controller.session()) == events(&sample())
    );
}

#[test]
fn a_copy_counts_once_whether_a_sync_tool_made_it_or_we_did() {
    let original = utf16(&sample_text(), u16::to_le_bytes);
    let (_folder, home) = home_with(&[original.clone(), bytes_of(&sample())[..400].to_vec()]);
    let path = home.recordings.join("0.jsonl");
    let resumed = Saved::resume(&home, &path, &Progress::default()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), original);
    assert_eq!(read_file(resumed.journal.path().unwrap()), events(&sample()));
    assert_eq!((home.list().unwrap().len(), statistics(&home).total.tally.games), (3, 2));
}

#[test]
fn a_branch_counts_only_what_is_new_and_only_unaided_fresh_matches_set_bests() {
    let dice = setup("versus-dice");
    let stakes = setup("loaded-coin flips=2");
    let mut fresh = Session::new(Header { origin: Origin::Fresh, ..session("fresh").header });
    play_at_random(&mut fresh, &dice, 1);
    let hinted = play_at_random(&mut fresh, &stakes, 0);
    fresh.add(Event::Hint(hinted));
    play_at_random(&mut fresh, &stakes, 9);
    let mut branch = fresh.clone();
    branch.header =
        Header { inherited: fresh.entries().len(), origin: Origin::Chosen, ..branch.header };
    play_at_random(&mut branch, &setup("versus-dice dice=8"), 1);

    let (_folder, home) = home_with(&[bytes_of(&fresh), bytes_of(&branch)]);
    let all = statistics(&home);
    let of = |id| all.by_game.iter().find(|game| game.info.id == id).unwrap();
    let score = |index: usize| fresh.matches()[index].verdict().unwrap().score;
    assert_eq!(
        (all.total.tally.games, of(dice.game()).practice, of(stakes.game()).practice),
        (3, 1, 1)
    );
    assert_eq!(of(dice.game()).bests, [(dice.clone(), score(0))]);
    assert!(of(stakes.game()).bests.is_empty());
    assert_eq!(of(stakes.game()).net_coins, Some(i64::from(score(1)) - 25));
    // The shared eight faces count once.
    assert_eq!(all.dice.throws(), 8 + 16);
}

#[test]
fn the_cache_is_never_stale_and_can_be_damaged_or_deleted() {
    let (_folder, home) = home_with(&[bytes_of(&sample())]);
    // A file is only cached once its time has settled.
    while Cache::load(&home).files.is_empty() {
        assert_eq!(statistics(&home).total.tally.games, 2);
    }
    let cached = fs::read(&home.cache).unwrap();
    let miscounted = cached.iter().map(|&byte| if byte == 1 { 7 } else { byte }).collect();
    for damaged in [miscounted, cached[..cached.len() / 2].into(), Vec::new()] {
        fs::write(&home.cache, damaged).unwrap();
        assert_eq!(statistics(&home).total.tally.games, 2);
    }
    // The same length and the same date, but no longer a recording.
    let path = home.recordings.join("0.jsonl");
    let modified = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, sample_text().replace("café", "cafè")).unwrap();
    if cfg!(unix) {
        fs::File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
    }
    assert_eq!(statistics(&home).total.tally.games, 0);
}

/// So many legs of a day's run in March, begun at a time in UTC, and on a day of the player's own.
fn daily_run(day: i8, legs: usize, started: &str, own_day: Option<i8>) -> Vec<u8> {
    let started = format!("2026-03-{started}:00:00Z").parse().unwrap();
    let header = Header::new(dated_seed("daily", date(2026, 3, day)), Origin::Daily, started);
    let mut session = Session::new(Header { day: own_day.map(|day| date(2026, 3, day)), ..header });
    CATALOG.daily_run[..legs]
        .iter()
        .for_each(|leg| _ = play_at_random(&mut session, &setup(leg), 999));
    bytes_of(&session)
}

fn streak_on_the_tenth(files: &[Vec<u8>]) -> usize {
    let (_folder, home) = home_with(files);
    let records = Archive::open(&home, &Progress::default()).unwrap().records();
    let zone = jiff::tz::TimeZone::fixed(jiff::tz::offset(-8));
    Records { today: date(2026, 3, 10), zone, ..records }.streak("daily")
}

#[test]
fn only_first_tries_on_their_own_day_make_a_daily_streak() {
    let run = |day: i8| daily_run(day, 5, &format!("{day:02}T20"), Some(day));
    assert_eq!(streak_on_the_tenth(&[run(7), run(8), run(9)]), 3);
    assert_eq!(streak_on_the_tenth(&[run(7), run(8)]), 0);
    assert_eq!(streak_on_the_tenth(&[run(7), daily_run(8, 5, "09T19", Some(9)), run(9)]), 1);
    assert_eq!(
        streak_on_the_tenth(&[run(7), daily_run(8, 2, "08T19", Some(8)), run(8), run(9)]),
        1
    );
}

#[test]
fn a_second_try_at_a_day_sets_no_best() {
    let best = |files: &[Vec<u8>]| {
        let (_folder, home) = home_with(files);
        Archive::open(&home, &Progress::default()).unwrap().records().best(&setup("shut-the-box"))
    };
    let whole = daily_run(8, 5, "08T20", Some(8));
    assert!(best(std::slice::from_ref(&whole)).is_some());
    assert_eq!(best(&[daily_run(8, 1, "08T19", Some(8)), whole]), None);
}

#[test]
fn an_evening_in_los_angeles_counts_and_a_look_ahead_uses_nothing_up() {
    let evening = |day: i8| daily_run(day, 5, &format!("{:02}T04", day + 1), Some(day));
    assert_eq!(streak_on_the_tenth(&[evening(8), evening(9)]), 2);
    assert_eq!(
        streak_on_the_tenth(&[daily_run(9, 1, "05T12", Some(5)), evening(8), evening(9)]),
        2
    );
}

#[test]
fn a_streak_that_was_earned_by_utc_stays() {
    let by_utc = |day: i8| daily_run(day, 5, &format!("{day:02}T04"), None);
    assert_eq!(streak_on_the_tenth(&[by_utc(8), by_utc(9), by_utc(10)]), 3);
}

#[test]
fn saving_a_setting_keeps_comments_spellings_line_endings_and_mistakes() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("config.toml");
    let entry = |path: &str, text: &str| {
        Entry::new(&Vec::from_iter(path.split('.')), Value::Text(text.into()))
    };
    let before =
        "# mine\nTheme = \"Felt\" # for now\nsome prose\n\n[Keys]\n# handy\nquit = \"x\"\n";
    let after = "# mine\nTheme = \"light\" # for now\nmotion = \"off\"\nsome prose\n\n[Keys]\n# handy\nquit = \"x\"\n\n[Keys.pig]\nhold = \"b\"\n";
    for ending in ["\n", "\r\n"] {
        fs::write(&path, before.replace('\n', ending)).unwrap();
        config::save(
            &path,
            &[entry("theme", "light"), entry("motion", "off"), entry("keys.pig.hold", "b")],
        )
        .unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), after.replace('\n', ending));
    }
}
