//! The whole app without a terminal: messages in, frames out. Slow work is done on the spot, in a
//! home folder of its own.

mod keys;
mod play;
mod replay;
mod runs;
mod screens;

use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use tempfile::TempDir;

use super::{Job, Message, Model, ScreenId, Snapshot, Task, update, view};
use crate::analysis::simulation::Progress;
use crate::games::{self, CATALOG, testing};
use crate::play::controller::{Controller, Waiting};
use crate::play::mode::Past;
use crate::play::modes;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::seat::Seat;
use crate::rules::turn::Chance;
use crate::runtime::jobs::{self, Product};
use crate::session::dice::{Stream, StreamKey};
use crate::session::event::{Event, MatchId};
use crate::store::archive::Archive;
use crate::store::home::Home;
use crate::store::journal::Journal;
use crate::store::saved::Saved;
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
    pub home: Home,
    _folder: TempDir,
    journals: BTreeMap<ModeId, Journal>,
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
    let past = Past { records: &|| Archive::default().records(), mistakes: &Vec::new };
    if (modes::entry(mode).plan)(&dated, &past).is_ok() { dated } else { undated }
}

impl App {
    pub fn new(seed: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let home = Home::at(folder.path(), &CATALOG);
        let Saved { controller, journal, .. } =
            Saved::open(&home, &request(ModeId::FREE, seed), &Progress::default()).unwrap();
        let display = Display { depth: Depth::True, ascii: false, graphics: Graphics::Unknown };
        let mut app = Self {
            model: Model::new(
                controller,
                Settings::new(games::keymap()),
                display,
                true,
                Size::new(80, 24),
            ),
            home,
            _folder: folder,
            journals: [(ModeId::FREE, journal)].into(),
            mode: ModeId::FREE,
            stalls: |_| false,
            tasks: Vec::new(),
            luck: StreamKey::of_simulation(&seed.parse().unwrap(), GameId("keys")).stream(0),
            twin: None,
        };
        app.send(Message::Started);
        app
    }

    /// At a table, with time to have seen it.
    pub fn at(seed: &str, line: &str) -> Self {
        let mut app = Self::new(seed);
        app.send(Message::Sit(testing::setup(line))).rest();
        app
    }

    /// In a mode, for a player who has a careless match of every game behind them.
    pub fn in_mode(seed: &str, mode: ModeId) -> Self {
        let mut app = Self::new(seed);
        record_careless_matches(&app.home);
        app.open(request(mode, seed));
        app
    }

    pub fn open(&mut self, request: Request) -> &mut Self {
        self.perform(Task::Start(ScreenId(0), Job::Open(request)));
        self.rest()
    }

    fn send(&mut self, message: Message) -> &mut Self {
        let (records, others): (Vec<Task>, _) = update(&mut self.model, message)
            .into_iter()
            .partition(|task| matches!(task, Task::Record(..)));
        records.into_iter().chain(others).for_each(|task| self.perform(task));
        self
    }

    fn perform(&mut self, task: Task) {
        let progress = Progress::default();
        match task {
            Task::Record(mode, events) => {
                self.journals.get_mut(&mode).unwrap().append(&events).unwrap()
            }
            Task::Cancel(screen) if !self.is_working_for(screen) => {}
            task if (self.stalls)(&task) => self.tasks.push(task),
            Task::Solve(setup) => _ = self.send(Message::Solved(testing::solver(&setup))),
            Task::ReadArchive => _ = self.send(jobs::read_archive(&self.home, &progress)),
            Task::Start(screen, job) => match jobs::perform(job, &self.home, &progress) {
                Ok(Product::Answer(answer)) => _ = self.send(Message::Done(screen, Ok(answer))),
                Ok(Product::Session(saved)) => {
                    self.mode = saved.controller.entry.id;
                    self.twin = None;
                    let path = saved.journal.path().map(Into::into);
                    self.journals.insert(self.mode, saved.journal).map(Journal::close);
                    self.send(Message::Opened(Box::new(saved.controller), path, saved.question));
                }
                Err(error) => _ = self.send(Message::Done(screen, Err(error.to_string()))),
            },
            other => self.tasks.push(other),
        }
    }

    fn is_working_for(&self, screen: ScreenId) -> bool {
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
        self.model.controller(self.mode)
    }

    pub fn events(&self) -> Vec<Event> {
        self.controller().session().events_from(0).collect()
    }

    fn moves(&self) -> Vec<String> {
        let matches = self.controller().session().matches().iter();
        matches.flat_map(|played| played.your_moves().map(|(_, text)| text.to_owned())).collect()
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
        let mut twin = twin.map_or_else(games::entry(played.setup.game()).screen, |(_, twin)| twin);
        // In a game where only a letter ends the match, the line of keys reaches that.
        if played.steps().len() > 30
            && position.moves().contains(&"stop".into())
            && position.person_to_move() == Some(Seat::You)
            || position.moves().first().is_some_and(|first| first == "stop")
        {
            return ("Tab Enter".into(), Some("stop".into()));
        }
        let mut keys = Vec::new();
        for _ in 0..10_000 {
            let (name, action) = BASIC_KEYS[self.pick(BASIC_KEYS.len())];
            let mut tried = twin.clone();
            match tried.update(position, action) {
                Intent::Handled => keys.push(name),
                Intent::Play(text) | Intent::PlayAtOnce(text)
                    if position.clone().play(&text).is_ok() =>
                {
                    keys.push(name);
                    self.twin = Some((played.id, tried));
                    return (keys.join(" "), (position.moves().len() > 1).then_some(text));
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
            == if controller.picks_games() { Waiting::Next } else { Waiting::Over }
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
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut overlay = Overlay::default();
        let buffer =
            terminal.draw(|frame| overlay = view(&self.model, frame, true)).unwrap().buffer.clone();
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
    viewer.send(Message::Watch(Snapshot::of(app.controller().clone())));
    viewer
}

pub fn record_careless_matches(home: &Home) {
    let mut session = testing::session("careless");
    for rules in &CATALOG.games {
        testing::play_at_random(&mut session, &crate::rules::setup::Setup::new(rules), usize::MAX);
    }
    let mut journal = Journal::new(home, &session.header);
    journal.append(&Vec::from_iter(session.events_from(0))).unwrap();
    journal.close().1.unwrap();
}
