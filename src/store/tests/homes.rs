//! Sessions that meet: copies on two machines, and one seed played twice.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::ToSpan;

use super::{bytes_in, library_with};
use crate::analysis::records::Records;
use crate::games::testing::setup;
use crate::play::controller::{Command, ForcedMoves, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::progress::{Progress, finish};
use crate::rules::turn::{Chance, Step, Stream};
use crate::session::dice::StreamKey;
use crate::session::event::Event;
use crate::session::file_id::FileId;
use crate::session::session::Session;
use crate::store::import::import;
use crate::store::journal::Journal;
use crate::store::library::Library;
use crate::store::open_session::OpenSession;
use crate::store::opening::{branch, open, resume};
use crate::store::testing::NOW;

/// Every stake is a choice, and each throws one coin.
const TABLE: &str = "loaded-coin flips=3";

/// A session of free play, open in some window.
struct Window(OpenSession, Journal);

impl Window {
    fn new(home: &Arc<Library>, seed: Option<&str>) -> Self {
        NOW.set(NOW.get() + 1.second());
        let seed = seed.map(|seed| seed.parse().unwrap());
        let request = Request { seed, ..Request::new(ModeId::FREE) };
        let (opened, journal) = finish(open(home, &request, &Progress::default())).unwrap();
        Self(opened, journal)
    }

    fn resume(home: &Arc<Library>, file: &FileId) -> Option<Self> {
        let (opened, journal) = finish(resume(home, file, &Progress::default())).ok()?;
        Some(Self(opened, journal))
    }

    fn session(&self) -> &Session {
        self.0.controller.session()
    }

    fn send(&mut self, command: Command) -> Vec<Event> {
        let events = self.0.controller.send(command, &Knowledge::default()).unwrap();
        self.0.recorded(self.1.append(&events));
        events
    }

    fn stake(&mut self, coins: u32) -> Vec<Event> {
        NOW.set(NOW.get() + 1.second());
        self.0.controller.forced_moves = ForcedMoves::Played;
        self.send(Command::Sit(setup(TABLE)));
        assert_eq!(*self.0.controller.waiting(), Waiting::Move);
        self.send(Command::Typed(format!("bet {coins}")))
    }

    fn play(mut self, matches: usize, coins: u32) -> Self {
        (0..3 * matches).for_each(|_| _ = self.stake(coins));
        self
    }

    fn close(self) -> FileId {
        self.1.close().file.unwrap()
    }
}

fn records(home: &Library) -> Records {
    finish(home.records(&Progress::default()))
}

fn matches_counted(home: &Library) -> u64 {
    records(home).all().map(|digest| digest.results.tally.games).sum()
}

fn bring(from: &Library, file: &FileId, to: &Library) -> String {
    import(to, &FileId::new("it"), &bytes_in(from, file)).unwrap()
}

#[test]
fn copies_that_went_different_ways_are_both_kept_and_what_they_share_counts_once() {
    let [laptop, phone] = [(); 2].map(|()| library_with(&[]));
    let file = Window::new(&laptop, None).play(2, 1).close();
    bring(&laptop, &file, &phone);
    Window::resume(&laptop, &file).unwrap().play(5, 1).close();
    Window::resume(&phone, &file).unwrap().play(1, 2).close();
    let [longer, shorter] = [&laptop, &phone].map(|home| bytes_in(home, &file));

    let folder = library_with(&[shorter.clone(), longer.clone(), shorter[..400].into()]);
    assert!(bring(&laptop, &file, &phone).contains("both are kept"));
    // The second time they come from the cache.
    for home in [&folder, &phone, &folder, &phone] {
        assert_eq!((matches_counted(home), records(home).digests.len()), (8, 2));
        // The shorter was played last, although the longer was written last.
        assert_eq!(records(home).by_recency().next().unwrap().tally.games, 3);
    }
    // Each knows its own record, so that a best is looked for in the other.
    let own = Window::resume(&phone, &file).unwrap();
    let others = records(&phone).without(own.session());
    assert_eq!(Vec::from_iter(others.all().map(|digest| digest.tally.games)), [7]);
}

#[test]
fn only_the_matches_whose_dice_were_met_are_practice() {
    let home = library_with(&[]);
    let fresh = Window::new(&home, None).play(1, 1);
    let seed = fresh.session().header.seed.to_string();
    Window::new(&home, Some(&seed)).play(2, 2);
    let fresh = fresh.play(2, 1);
    let known = |session: &Session| Vec::from_iter(session.matches().iter().map(|it| it.knew_dice));
    assert_eq!(known(fresh.session()), [false, true, false]);
    let file = fresh.close();
    Window::new(&home, Some(&seed)).play(5, 3);
    assert_eq!(known(Window::resume(&home, &file).unwrap().session()), [false, true, false]);
}

/// What the test itself knows of a home.
#[derive(Default)]
struct Witness {
    /// Each coin that has been seen, by its match's number and its place in that match.
    seen: HashSet<(u32, usize)>,
    finished: u64,
}

impl Witness {
    /// It makes a move, and checks that a match is marked if, and only if, a coin of it had been seen.
    fn watch(&mut self, window: &mut Window, coins: u32) {
        let session = window.session();
        let was_known = session.open(GameId("loaded-coin")).is_some_and(|open| open.knew_dice);
        let events = window.stake(coins);
        let played = window.session().matches().last().unwrap();
        let throws = played.steps().iter().filter(|step| matches!(step, Step::Throw(..))).count();
        let was_seen = !self.seen.insert((played.number, throws));
        assert_eq!(played.knew_dice, was_known || was_seen);
        self.finished += u64::from(matches!(events.last(), Some(Event::Result(..))));
    }
}

#[test]
fn in_any_order_of_windows_no_match_is_lost_or_doubled_and_known_dice_never_count() {
    for story in 0..40 {
        let mut luck: Stream =
            StreamKey::of_simulation(&"homes".parse().unwrap(), GameId("homes")).stream(story);
        let home = library_with(&[]);
        let mut witness = Witness::default();
        let mut windows = vec![Window::new(&home, None)];
        let seed = windows[0].session().header.seed.to_string();
        for _ in 0..80 {
            let index = luck.below(windows.len() as u32) as usize;
            let file = windows[index].0.file().cloned();
            match (luck.below(12), file) {
                (0, _) => windows.push(Window::new(&home, Some(&seed))),
                (1, Some(file)) => {
                    assert!(Window::resume(&home, &file).is_none(), "it is open already");
                    drop(windows.remove(index));
                    windows.push(Window::resume(&home, &file).unwrap());
                }
                (2, Some(_)) => {
                    NOW.set(NOW.get() + 1.second());
                    let from = windows[index].session();
                    // From the start of its latest match.
                    let played = from.matches().last().unwrap();
                    let (opened, journal) = branch(&home, from, from.moment(played.id, 0)).unwrap();
                    windows.push(Window(opened, journal));
                }
                // A sync tool leaves a copy of how it stands.
                (3, Some(file)) => {
                    let name = FileId::new(format!("copy {}.jsonl", luck.below(1000)));
                    home.storage.replace(&name, &bytes_in(&home, &file)).unwrap();
                }
                _ => witness.watch(&mut windows[index], 1 + luck.below(3)),
            }
            assert_eq!(matches_counted(&home), witness.finished, "story {story}");
        }
    }
}
