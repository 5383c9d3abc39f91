//! Taking the terminal over, and always giving it back.
//!
//! `ratatui::init` and `restore` print to stderr when they fail, which on a closed terminal panics
//! and then aborts. These ignore write errors on the way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic, process};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::backend::CompactBackend;
use super::pictures::{self, Pictures, Query};
use crate::ui::surface::Overlay;

/// What Rust exits with after a panic.
const PANICKED: i32 = 101;

// What `leave` must undo. The panic hook calls it too, and so these are not fields.
static ENTERED: AtomicBool = AtomicBool::new(false);
static MOUSE: AtomicBool = AtomicBool::new(false);
static PICTURES_SENT: AtomicBool = AtomicBool::new(false);

pub fn is_attached() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether there is a terminal that can show a full screen.
pub fn is_usable() -> bool {
    is_attached() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn enter() -> io::Result<()> {
    // After a stop the shell has reset the modes, though crossterm believes that they are set.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    ENTERED.store(true, Ordering::SeqCst);
    // These go out with the first frame.
    queue!(io::stdout(), EnterAlternateScreen, Hide)?;
    // The legacy Windows console has no bracketed paste, and we can do without.
    _ = queue!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        _ = set_mouse(false);
        _ = execute!(io::stdout(), DisableBracketedPaste);
        if PICTURES_SENT.swap(false, Ordering::SeqCst) {
            _ = io::stdout().write_all(pictures::REMOVE_ALL.as_bytes());
        }
        // Without an alternate screen, the last frame would stay behind.
        let wipe = Clear(ClearType::All);
        _ = execute!(io::stdout(), ResetColor, wipe, MoveTo(0, 0), LeaveAlternateScreen, Show);
        _ = terminal::disable_raw_mode();
    }
}

fn set_mouse(on: bool) -> io::Result<()> {
    match (MOUSE.swap(on, Ordering::SeqCst), on) {
        (false, true) if cfg!(windows) => execute!(io::stdout(), EnableMouseCapture),
        // Presses only. crossterm's command also reports every movement, which would wake us.
        (false, true) => io::stdout().write_all(b"\x1b[?1000h\x1b[?1006h"),
        (true, false) => execute!(io::stdout(), DisableMouseCapture),
        _ => Ok(()),
    }
}

/// A terminal that does not know its size is taken to be the usual one.
fn measure() -> Size {
    terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24)).into()
}

/// A cell's size in pixels, if the terminal says.
fn measure_cell() -> Option<Size> {
    let window = terminal::window_size().ok()?;
    let width = window.width.checked_div(window.columns)?;
    let height = window.height.checked_div(window.rows)?;
    (width > 0 && height > 0).then_some(Size::new(width, height))
}

/// The full screen, for as long as this lives.
pub struct FullScreen {
    terminal: Terminal<CompactBackend<io::Stdout>>,
    cell: Option<Size>,
    pictures: Pictures,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            // color-eyre's hook would panic again if stderr went with the terminal.
            if writeln!(io::stderr()).is_ok() {
                report(panic);
            }
            // Whichever thread it was, the others must not go on without the terminal.
            process::exit(PANICKED);
        }));
        let terminal = Terminal::new(CompactBackend::new(io::stdout(), measure()))?;
        let screen = Self { terminal, cell: measure_cell(), pictures: Pictures::default() };
        enter()?;
        Ok(screen)
    }

    pub fn size(&self) -> Size {
        self.terminal.backend().size
    }

    /// `view` is told whether the terminal has said how large its cells are.
    pub fn draw(
        &mut self,
        mouse: bool,
        cursor: bool,
        view: impl FnOnce(&mut Buffer, bool) -> Overlay,
    ) -> io::Result<Overlay> {
        set_mouse(mouse)?;
        let mut overlay = Overlay::default();
        self.terminal.draw(|frame| {
            overlay = view(frame.buffer_mut(), self.cell.is_some());
            overlay.cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
        })?;
        let pictures = self.pictures.change_to(&overlay.pictures, self.cell.unwrap_or_default());
        PICTURES_SENT.fetch_or(!pictures.is_empty(), Ordering::SeqCst);
        let backend = self.terminal.backend_mut();
        backend.queue(&pictures);
        backend.present(cursor || overlay.typing)?;
        Ok(overlay)
    }

    /// The question goes out with the next frame. A terminal that does not say how large its cells
    /// are could show no pictures, and is not asked.
    pub fn ask_about_pictures(&mut self) -> Option<Query> {
        self.cell?;
        self.terminal.backend_mut().queue(Query::TEXT);
        // Some terminals print a question that they do not know.
        _ = self.refresh(false);
        Some(Query::default())
    }

    /// A terminal that has no clipboard passes this over.
    pub fn copy(&mut self, text: &str) {
        _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
    }

    /// Measures again, and makes the next frame a whole one. After a stop, it takes the terminal
    /// back first.
    pub fn refresh(&mut self, stopped: bool) -> io::Result<()> {
        if stopped {
            leave();
            enter()?;
        }
        self.cell = measure_cell();
        let backend = self.terminal.backend_mut();
        backend.size = measure();
        backend.queue(self.pictures.clear());
        // `Terminal::clear` would ask for the cursor's position, and the reader would take the reply.
        self.terminal.resize(self.size().into())
    }

    pub fn suspend(&mut self) {
        #[cfg(unix)]
        {
            leave();
            super::signals::stop();
        }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        leave();
    }
}

#[cfg(all(test, unix))]
mod tests;
