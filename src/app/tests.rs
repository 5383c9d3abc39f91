//! The whole app without a terminal: messages in, effects and frames out.

mod play;
mod screens;

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;

use super::*;
use crate::engine::record::{Fact, Line};
use crate::engine::setup::Solvers;
use crate::games::{self, testing};
use crate::ui::key::Key;
use crate::ui::stage::Hotspots;

const FRAME: Duration = Duration::from_millis(16);

struct App {
    model: Model,
    solvers: Solvers,
    recorded: Vec<Line>,
    /// Those that the harness does not carry out.
    effects: Vec<Effect>,
}

impl App {
    fn new(seed: &str) -> Self {
        let model = Model::new(
            testing::session(seed),
            Settings::new(games::keymap()),
            Depth::Full,
            Size::new(80, 24),
        );
        Self { model, solvers: Solvers::default(), recorded: Vec::new(), effects: Vec::new() }
    }

    fn at(seed: &str, line: &str) -> Self {
        let mut app = Self::new(seed);
        app.send(Message::Play(testing::setup(line)));
        app
    }

    fn send(&mut self, message: Message) -> &mut Self {
        for effect in update(&mut self.model, message) {
            match effect {
                Effect::Solve(setup) => {
                    let solver = self.solvers.get(&setup).clone();
                    self.send(Message::Solved(setup, solver));
                }
                Effect::Record(_, lines) => self.recorded.extend(lines),
                other => self.effects.push(other),
            }
        }
        self
    }

    /// Key names with spaces between, pressed with no time between.
    fn press(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| _ = self.send(Message::Key(Key::parse(key).unwrap())));
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.send(Message::Tick(Duration::from_millis(milliseconds)))
    }

    /// Lets time pass until nothing moves.
    fn rest(&mut self) -> &mut Self {
        for _ in 0..100_000 {
            if !self.model.is_moving() {
                return self;
            }
            self.send(Message::Tick(FRAME));
        }
        panic!("it never comes to rest");
    }

    fn frame(&self, width: u16, height: u16) -> (Buffer, Hotspots) {
        let (mut terminal, mut hotspots) =
            (Terminal::new(TestBackend::new(width, height)).unwrap(), Hotspots::default());
        let buffer =
            terminal.draw(|frame| hotspots = view(&self.model, frame)).unwrap().buffer.clone();
        (buffer, hotspots)
    }

    fn text_at(&self, width: u16, height: u16) -> String {
        let buffer = self.frame(width, height).0;
        let rows = buffer
            .content
            .chunks(width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    fn text(&self) -> String {
        self.text_at(80, 24)
    }

    fn sidebar(&self) -> String {
        self.text()
            .lines()
            .skip(1)
            .take(14)
            .map(|row| row.chars().skip(54).collect::<String>() + "\n")
            .collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    /// Clicks where some text first shows.
    fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let (y, row) = screen.lines().enumerate().find(|(_, row)| row.contains(text)).expect(text);
        let position = (row[..row.find(text).unwrap()].chars().count() as u16, y as u16);
        let action = self.frame(80, 24).1.at(position.into()).expect(text);
        self.send(Message::Mouse(action))
    }

    fn moves(&self) -> Vec<String> {
        let text = |line: &Line| {
            if let Fact::Move(_, text) = &line.fact { Some(text.to_string()) } else { None }
        };
        self.recorded.iter().filter_map(text).collect()
    }
}
