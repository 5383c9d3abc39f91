//! What wakes the loop, and the thread that turns the terminal's events into it.

use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::signals::HANG_UP;
use crate::app::Message;
use crate::store::journal::Playable;
use crate::ui::key::{Action, Key};

pub enum Input {
    Message(Message),
    Click(Position),
    /// A session that a worker has loaded and locked.
    Resumed(Box<Playable>),
    /// The daily run's lines to share, for printing at the end.
    Postcard(String),
    Suspend,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only a signal sends it"))]
    Continue,
    Redraw,
    Exit(u8),
}

/// Runs `work` on a detached thread, with a way to wake the loop.
pub fn spawn(sender: &Sender<Input>, work: impl FnOnce(&Sender<Input>) + Send + 'static) {
    let sender = sender.clone();
    thread::spawn(move || work(&sender));
}

/// `event::poll` can spin for ever on a closed terminal, and block past its timeout on half an
/// escape sequence. So only this thread reads, and nothing ever waits for it.
pub fn read(sender: &Sender<Input>) {
    spawn(sender, |sender| {
        while let Ok(event) = event::read() {
            translate(event).into_iter().for_each(|input| _ = sender.send(input));
        }
        _ = sender.send(Input::Exit(HANG_UP));
    });
}

fn translate(event: Event) -> Vec<Input> {
    // Windows reports releases too.
    if let Some(key) = event.as_key_press_event() {
        return press(key);
    }
    let input = match event {
        Event::Paste(text) => Input::Message(Message::Paste(text)),
        Event::Resize(..) => Input::Redraw,
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Input::Click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::ScrollUp => Input::Message(Message::Mouse(Action::Up)),
            MouseEventKind::ScrollDown => Input::Message(Message::Mouse(Action::Down)),
            _ => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    vec![input]
}

fn press(KeyEvent { code, modifiers, .. }: KeyEvent) -> Vec<Input> {
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|modifier| modifiers.contains(modifier));
    // Windows reports AltGr, which types a character, as both.
    let (control, alt) =
        if cfg!(windows) && control && alt { (false, false) } else { (control, alt) };
    let key = match code {
        KeyCode::Char('c') if control => return vec![Input::Exit(0)],
        KeyCode::Char('z') if control => return vec![Input::Suspend],
        KeyCode::Char('l') if control => return vec![Input::Redraw],
        // A line feed and 0x08 arrive as these.
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(c) if !control && !c.is_control() => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace | KeyCode::Delete => Key::Backspace,
        KeyCode::Tab => Key::Tab,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return Vec::new(),
    };
    // Esc and a key in one read arrive as Alt and that key.
    alt.then_some(Key::Esc)
        .into_iter()
        .chain([key])
        .map(|key| Input::Message(Message::Key(key)))
        .collect()
}
