//! What is derived from a whole folder: statistics and streaks.

use jiff::civil::date;

use super::{bytes_in, bytes_of, events, library_with, read_file, sample, sample_text, utf16};
use crate::analysis::statistics::Statistics;
use crate::games::CATALOG;
use crate::games::testing::{play_at_random, session, setup};
use crate::rules::progress::{Progress, finish};
use crate::session::day::Day;
use crate::session::event::Event;
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::session::Session;
use crate::store::library::Library;
use crate::store::opening::resume;
use crate::store::statistics::lifetime;

fn statistics(library: &Library) -> Statistics {
    finish(lifetime(library, &Progress::default()))
}

#[test]
fn a_copy_counts_once_whether_a_sync_tool_made_it_or_we_did() {
    let original = utf16(&sample_text(), u16::to_le_bytes);
    let library = library_with(&[original.clone(), bytes_of(&sample())[..400].to_vec()]);
    let file = FileId::new("0.jsonl");
    let (opened, _) = finish(resume(&library, &file, &Progress::default())).unwrap();
    assert_eq!(bytes_in(&library, &file), original);
    assert_eq!(read_file(&library, opened.file().unwrap()), events(&sample()));
    assert_eq!(
        (library.storage.list(&|_| true).unwrap().len(), statistics(&library).total.tally.games),
        (3, 2)
    );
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

    let library = library_with(&[bytes_of(&fresh), bytes_of(&branch)]);
    let all = statistics(&library);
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

/// So many legs of a day's run in March, begun at a time in UTC, and on a day of the player's own.
fn daily_run(day: i8, legs: usize, started: &str, own_day: Option<i8>) -> Vec<u8> {
    let started = format!("2026-03-{started}:00:00Z").parse().unwrap();
    let header = Header::new(
        Day { series: "daily", date: date(2026, 3, day) }.seed(),
        Origin::Daily,
        started,
    );
    let mut session = Session::new(Header { day: own_day.map(|day| date(2026, 3, day)), ..header });
    CATALOG.daily_run[..legs]
        .iter()
        .for_each(|leg| _ = play_at_random(&mut session, &setup(leg), 999));
    bytes_of(&session)
}

fn streak_on_the_tenth(files: &[Vec<u8>]) -> usize {
    let library = library_with(files);
    finish(library.records(&Progress::default())).streak("daily")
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
        let library = library_with(files);
        finish(library.records(&Progress::default())).best(&setup("shut-the-box"))
    };
    let whole = daily_run(8, 5, "08T20", Some(8));
    assert!(best(std::slice::from_ref(&whole)).is_some());
    assert_eq!(best(&[daily_run(8, 1, "08T19", Some(8)), whole]), None);
}

#[test]
fn an_evening_in_los_angeles_counts_and_a_look_ahead_uses_its_day_up() {
    let evening = |day: i8| daily_run(day, 5, &format!("{:02}T04", day + 1), Some(day));
    assert_eq!(streak_on_the_tenth(&[evening(8), evening(9)]), 2);
    assert_eq!(
        streak_on_the_tenth(&[daily_run(9, 1, "05T12", Some(5)), evening(8), evening(9)]),
        0
    );
}

#[test]
fn a_streak_that_was_earned_by_utc_stays() {
    let by_utc = |day: i8| daily_run(day, 5, &format!("{day:02}T04"), None);
    assert_eq!(streak_on_the_tenth(&[by_utc(8), by_utc(9), by_utc(10)]), 3);
}

#[test]
fn a_file_that_is_brought_in_is_checked_and_never_doubled() {
    let library = library_with(&[]);
    let bring = |bytes: &[u8]| crate::store::import::import(&library, &FileId::new("mine"), bytes);
    let whole = sample_text();
    let half: String = whole.split_inclusive('\n').take(6).collect();
    assert_eq!(bring(half.as_bytes()).unwrap(), "mine was added.");
    assert!(bring(whole.as_bytes()).unwrap().contains("takes its place"));
    for again in [half.into_bytes(), utf16(&whole, u16::to_le_bytes)] {
        assert_eq!(bring(&again).unwrap(), "mine is here already.");
    }
    assert_eq!(bring(whole.replace("café", "cafe").as_bytes()).unwrap_err().line, Some(4));
    assert_eq!(statistics(&library).total.tally.games, 2);
}

#[test]
fn dice_that_several_sessions_threw_count_once() {
    let on_day = |day: u8, lines: &[&str]| {
        let started = format!("2026-03-0{day}T12:00:00Z").parse().unwrap();
        let mut session = Session::new(Header { started, ..session("shared").header });
        lines.iter().for_each(|line| _ = play_at_random(&mut session, &setup(line), 9));
        bytes_of(&session)
    };
    let (few, many) = ("versus-dice dice=2", "versus-dice dice=5");
    let thrown = |files: &[Vec<u8>]| statistics(&library_with(files)).dice.throws();
    assert_eq!(thrown(&[on_day(1, &[few]), on_day(2, &[few])]), 4);
    // They threw as many dice as each other, but not the same ones.
    let crossed = [on_day(1, &[few, many]), on_day(2, &[many, few]), on_day(3, &[few, many])];
    assert_eq!(thrown(&crossed), 20);
}
