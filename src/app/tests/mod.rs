//! The whole app without a terminal: messages in, frames out. Storage is in memory, the clock stands
//! still, and jobs are done on the spot.

mod keys;
mod play;
mod playback;
mod playbook;
mod replay;
mod runs;
mod screens;
mod sessions;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::{Message, Model, draw, init, update, view};
use crate::analysis::records::Records;
use crate::games::{self, CATALOG, testing};
use crate::play::controller::{Controller, Waiting};
use crate::play::knowledge::{Learned, Missing};
use crate::play::modes;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::progress::{Progress, finish};
use crate::rules::seat::Seat;
use crate::rules::turn::Chance;
use crate::session::dice::{Stream, StreamKey};
use crate::session::event::{Event, MatchId};
use crate::store::journal::Journal;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::testing::library;
use crate::tasks::{Asker, Dispatcher, Duty, Job, Launch, Opening, Output, Reply, Snapshot, Task};
use crate::ui::action::Action;
use crate::ui::display::{Depth, Display, Graphics};
use crate::ui::game_screen::{AnyGameScreen, Intent};
use crate::ui::key::Key;
use crate::ui::settings::Settings;
use crate::ui::surface::Overlay;

const FRAME: Duration = Duration::from_millis(16);
/// The keys that every keyboard has in the same place.
const BASIC_KEYS: [(&str, Action); 6] = [
    ("Up", Action::Up),
    ("Down", Action::Down),
    ("Left", Action::Left),
    ("Right", Action::Right),
    ("Space", Action::Throw),
    ("Enter", Action::Confirm),
];

pub struct App {
    model: Model,
    dispatcher: Dispatcher,
    /// The mode of the session that was opened last.
    mode: ModeId,
    /// The slow work that is left undone, among the `tasks`.
    stalls: fn(&Task) -> bool,
    tasks: Vec<Task>,
    luck: Stream,
    /// A twin of the game's screen, on which keys are tried out first.
    twin: Option<(MatchId, Box<dyn AnyGameScreen>)>,
}

/// A request that means the same on any day.
pub fn request(mode: ModeId, seed: &str) -> Request {
    let undated = Request { seed: seed.parse().ok(), ..Request::new(mode) };
    let dated = undated.clone().with("date", "2026-01-02");
    if (modes::info(mode).plan)(&dated, &Records::default()).is_ok() { dated } else { undated }
}

impl App {
    pub fn new(seed: &str) -> Self {
        Self::launch(Memory::default(), Opening::Home, seed)
    }

    fn launch(storage: Memory, opening: Opening, seed: &str) -> Self {
        let mut dispatcher = Dispatcher::new(library(storage));
        let launch = Launch::new(opening, seed.parse().ok(), &mut dispatcher).unwrap();
        let display = Display::of_terminal(Depth::True, false, Graphics::Unknown);
        let (model, tasks) = init(launch, display, Size::new(80, 24));
        let mut app = Self {
            model,
            dispatcher,
            mode: ModeId::FREE,
            stalls: |_| false,
            tasks: Vec::new(),
            luck: StreamKey::of_simulation(&"keys".parse().unwrap(), GameId("keys")).stream(0),
            twin: None,
        };
        if let Ok(seed) = seed.parse() {
            app.luck = StreamKey::of_simulation(&seed, GameId("keys")).stream(0);
        }
        app.perform(tasks).send(Message::NewDay);
        app
    }

    /// At a table, with time to have seen it.
    pub fn at(seed: &str, line: &str) -> Self {
        let mut app = Self::launch(Memory::default(), Opening::Table(testing::setup(line)), seed);
        app.rest();
        app
    }

    /// In a mode, for a player who has a careless match of every game behind them.
    pub fn in_mode(seed: &str, mode: ModeId) -> Self {
        let mut app = Self::new(seed);
        record_careless_matches(&app.dispatcher.library);
        app.open(request(mode, seed));
        app
    }

    pub fn open(&mut self, request: Request) -> &mut Self {
        self.perform(vec![Task::Start(Asker(0), Job::Open(request))]).rest()
    }

    fn send(&mut self, message: Message) -> &mut Self {
        if let Message::Reply(Reply::Done(_, Ok(Output::Opened(opened)))) = &message {
            self.mode = opened.controller.info.id;
            self.twin = None;
        }
        let tasks = update(&mut self.model, message);
        self.perform(tasks)
    }

    fn perform(&mut self, tasks: Vec<Task>) -> &mut Self {
        let mut duties = Vec::new();
        for task in tasks {
            match task {
                Task::Cancel(screen) if !self.is_working_for(screen) => {}
                Task::Cancel(_) | Task::Copy(_) | Task::HandIn(_) | Task::Keep(_) | Task::Quit => {
                    self.tasks.push(task)
                }
                task if (self.stalls)(&task) => self.tasks.push(task),
                // The tests share their solvers, which saves minutes.
                Task::Start(asker, Job::Learn(Missing::Solver(setup))) => {
                    let solver = Output::Learned(Learned::Solver(testing::solver(&setup)));
                    duties.push(Duty::Reply(Reply::Done(asker, Ok(solver))));
                }
                task => duties.extend(self.dispatcher.dispatch(task)),
            }
        }
        for duty in duties {
            let reply = match duty {
                Duty::Reply(reply) => Some(reply),
                Duty::Run(job) => finish(job.run()).and_then(|job| self.dispatcher.finished(job)),
                _ => None,
            };
            reply.into_iter().for_each(|reply| _ = self.send(Message::Reply(reply)));
        }
        self
    }

    fn is_working_for(&self, screen: Asker) -> bool {
        self.tasks.iter().any(|task| matches!(task, Task::Start(asker, _) if *asker == screen))
    }

    /// Key names with spaces between, pressed with no time between.
    pub fn rush(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| _ = self.send(Message::Key(Key::parse(key).unwrap())));
        self
    }

    /// The same, by a player who watches each one take effect.
    fn press(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| _ = self.rush(key).rest());
        self
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.send(Message::Tick(Duration::from_millis(milliseconds)))
    }

    /// Lets time pass until nothing moves, and then a little more.
    fn rest(&mut self) -> &mut Self {
        for _ in 0..100_000 {
            if !self.model.is_moving() {
                return self.wait(1000);
            }
            self.send(Message::Tick(6 * FRAME));
        }
        panic!("it never comes to rest");
    }

    pub fn controller(&self) -> &Controller {
        self.model.shared.controller(self.mode)
    }

    pub fn events(&self) -> Vec<Event> {
        self.controller().session().events_from(0).collect()
    }

    fn moves(&self) -> Vec<String> {
        let matches = self.controller().session().matches().iter();
        matches
            .flat_map(|played| played.your_moves().map(|(_, choice)| choice.to_string()))
            .collect()
    }

    fn pick(&mut self, among: usize) -> usize {
        self.luck.below(among as u32) as usize
    }

    /// Finds arrows, Space and Enter that do whatever is waited for. It gives the keys, and the
    /// line that would do the same in plain mode.
    fn next_keys(&mut self) -> (String, Option<String>) {
        match self.controller().waiting().clone() {
            Waiting::Choice(offer) => {
                let index = self.pick(offer.choices.len());
                ("Down ".repeat(index) + "Enter", Some((index + 1).to_string()))
            }
            Waiting::Move => self.keys_for_a_move(),
            _ => ("Enter".into(), None),
        }
    }

    fn keys_for_a_move(&mut self) -> (String, Option<String>) {
        let played = self.controller().table().unwrap().clone();
        let position = played.now();
        let twin = self.twin.take().filter(|(id, _)| *id == played.id);
        let mut twin =
            twin.map_or_else(games::cabinet(played.setup.game()).screen, |(_, twin)| twin);
        if played.your_moves().count() == 0 && !self.controller().marks_moves() {
            twin.do_without_the_coach();
        }
        // In a game where only a letter ends the match, the line of keys reaches that.
        if played.steps().len() > 30
            && position.read_move("stop").is_ok()
            && position.read_move("toss").is_ok()
            && position.person_to_move() == Some(Seat::You)
        {
            return ("Tab Enter".into(), Some("stop".into()));
        }
        let is_a_puzzle = self.controller().info.sets_puzzles();
        let by_default =
            (games::cabinet(played.setup.game()).screen)().update(position, Action::Confirm);
        let mut keys = Vec::new();
        for _ in 0..10_000 {
            let (name, action) = BASIC_KEYS[self.pick(BASIC_KEYS.len())];
            let mut tried = twin.clone();
            match tried.update(position, action) {
                Intent::Handled => keys.push(name),
                intent if is_a_puzzle && action == Action::Confirm && intent == by_default => {
                    continue;
                }
                Intent::Play(text) | Intent::PlayAtOnce(text) if position.check(&text).is_ok() => {
                    keys.push(name);
                    self.twin = Some((played.id, tried));
                    return (
                        keys.join(" "),
                        (position.moves().len() > 1).then(|| text.to_string()),
                    );
                }
                _ => continue,
            }
            twin = tried;
        }
        panic!("no basic keys make a move in {position:?}");
    }

    fn is_finished(&self) -> bool {
        let controller = self.controller();
        *controller.waiting()
            == if controller.info.picks_games() { Waiting::Next } else { Waiting::Over }
    }

    /// Plays at random to the end of a match in free play, or else of the run. `watch` sees each
    /// move in flight and at rest. It gives what plain mode would have been typed.
    pub fn play_out(&mut self, mut watch: impl FnMut(&mut Self)) -> Vec<String> {
        let mut typed = Vec::new();
        while !self.is_finished() {
            let before = (self.events().len(), self.controller().waiting().clone());
            let (keys, line) = self.next_keys();
            let (choosing, last) = keys.rsplit_once(' ').unwrap_or(("", &keys));
            if !choosing.is_empty() {
                self.press(choosing);
            }
            watch(self.rush(last).wait(330));
            watch(self.rest());
            assert_ne!(
                (self.events().len(), self.controller().waiting().clone()),
                before,
                "{keys} did nothing in\n{}",
                self.text()
            );
            typed.extend(line);
        }
        typed
    }

    pub fn frame(&self, width: u16, height: u16) -> (Buffer, Overlay) {
        let mut buffer = Buffer::empty(Size::new(width, height).into());
        let overlay = draw(&self.model, &mut buffer, true, None);
        (buffer, overlay)
    }

    fn text_at(&self, width: u16, height: u16) -> String {
        let (buffer, _) = self.frame(width, height);
        let rows = buffer
            .content
            .chunks(width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    fn text(&self) -> String {
        self.text_at(80, 24)
    }

    /// The session's score.
    fn sidebar(&self) -> String {
        self.text()
            .lines()
            .skip(1)
            .take(5)
            .map(|row| row.chars().skip(58).collect::<String>() + "\n")
            .collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in\n{}", self.text());
        self
    }

    /// Where some text first shows.
    #[track_caller]
    fn place_of(&mut self, text: &str) -> Position {
        let screen = self.shows(text).text();
        let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(text)).unwrap();
        Position::new(row[..row.find(text).unwrap()].chars().count() as u16, y as u16)
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let place = self.place_of(text);
        let action = self.frame(80, 24).1.clicks.at(place).expect(text);
        self.send(Message::Mouse(action)).rest()
    }
}

/// The replay of its session, in another copy.
fn watched(app: &App) -> App {
    let mut viewer = App::new("viewer");
    let loaded = Output::Loaded(Snapshot::of(app.controller().clone()), None);
    viewer.send(Message::Reply(Reply::Done(Asker(0), Ok(loaded))));
    viewer
}

pub fn record_careless_matches(library: &Arc<Library>) {
    let mut session = testing::session("careless");
    for rules in &CATALOG.games {
        testing::play_at_random(&mut session, &crate::rules::setup::Setup::new(rules), usize::MAX);
    }
    let mut journal = Journal::new(library, &session.header);
    journal.append(&Vec::from_iter(session.events_from(0)));
}
