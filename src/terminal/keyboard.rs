//! The thread that reads the terminal, and what its events mean to the loop.

use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};

use super::input::{HANG_UP, Input};
use crate::app::Message;
use crate::ui::action::{Action, Clicks};
use crate::ui::key::Key;

/// A read can block for ever on a closed terminal, or on half an escape sequence. So only this
/// thread reads, and nothing ever waits for it.
pub fn listen(sender: &Sender<Input>) {
    let sender = sender.clone();
    thread::spawn(move || {
        while let Some(input) = read() {
            _ = sender.send(input);
        }
        _ = sender.send(Input::Exit(HANG_UP));
    });
}

#[cfg(unix)]
fn read() -> Option<Input> {
    use std::io::{BufRead, stdin};

    let mut terminal = stdin().lock();
    let bytes = terminal.fill_buf().ok().filter(|bytes| !bytes.is_empty())?.to_vec();
    terminal.consume(bytes.len());
    Some(Input::Bytes(bytes))
}

#[cfg(not(unix))]
fn read() -> Option<Input> {
    crossterm::event::read().ok().map(Input::Event)
}

/// `clicks` is from the frame that the player was looking at.
pub fn translate(event: Event, clicks: &Clicks) -> Option<Input> {
    // Windows reports releases too.
    if let Some(key) = event.as_key_press_event() {
        return press(key);
    }
    let action = match event {
        Event::Paste(text) => return Some(Input::Message(Message::Paste(text))),
        Event::Resize(..) => return Some(Input::Redraw),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                clicks.at((mouse.column, mouse.row).into())?
            }
            MouseEventKind::ScrollUp => Action::Up,
            MouseEventKind::ScrollDown => Action::Down,
            _ => return None,
        },
        _ => return None,
    };
    Some(Input::Message(Message::Mouse(action)))
}

fn press(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Input> {
    // Windows reports AltGr, which types a character, as both Control and Alt.
    let control = modifiers.contains(KeyModifiers::CONTROL)
        && !(cfg!(windows) && modifiers.contains(KeyModifiers::ALT));
    let key = match code {
        KeyCode::Char('c') if control => return Some(Input::Exit(0)),
        KeyCode::Char('z') if control => return Some(Input::Suspend),
        KeyCode::Char('l') if control => return Some(Input::Redraw),
        // A line feed and 0x08 arrive as these.
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(c) if control || c.is_control() => return None,
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Insert => Key::Insert,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(Input::Message(Message::Key(key)))
}
