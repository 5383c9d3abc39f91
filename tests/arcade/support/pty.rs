//! A program in a real pseudo-terminal, and the screen that its output makes.
//!
//! There is no reader thread, so dropping the master really closes the terminal.

#![allow(unsafe_code)]

use std::num::NonZeroU16;
use std::os::fd::RawFd;
use std::process::Command;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Pty {
    master: Option<Box<dyn MasterPty + Send>>,
    child: Box<dyn Child + Send + Sync>,
    parser: vt100::Parser,
    parsed: usize,
    modes_at_start: String,
    /// Everything that the program has written.
    pub output: Vec<u8>,
}

fn nonzero(n: u16) -> NonZeroU16 {
    NonZeroU16::new(n).unwrap()
}

impl Pty {
    pub fn spawn(command: &Command, cols: u16, rows: u16) -> Self {
        Self::spawn_with_cells(command, cols, rows, (0, 0))
    }

    /// In a terminal whose cells are so many pixels wide and high.
    pub fn spawn_with_cells(command: &Command, cols: u16, rows: u16, cell: (u16, u16)) -> Self {
        let size = PtySize { rows, cols, pixel_width: cols * cell.0, pixel_height: rows * cell.1 };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        // Otherwise it would start in the real home folder, which need not exist.
        builder.cwd(command.get_current_dir().unwrap_or(&std::env::temp_dir()));
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let modes_at_start = modes(&*pair.master);
        let parser = vt100::Parser::new(nonzero(rows), nonzero(cols), 0);
        let child = pair.slave.spawn_command(builder).unwrap();
        Self {
            master: Some(pair.master),
            child,
            parser,
            parsed: 0,
            modes_at_start,
            output: Vec::new(),
        }
    }

    fn fd(&self) -> RawFd {
        self.master.as_ref().unwrap().as_raw_fd().unwrap()
    }

    pub fn pid(&self) -> i32 {
        self.child.process_id().unwrap() as i32
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let mut rest = keys.as_bytes();
        while !rest.is_empty() {
            // SAFETY: the pointer and length are those of a live slice.
            let written = unsafe { libc::write(self.fd(), rest.as_ptr().cast(), rest.len()) };
            rest = &rest[usize::try_from(written).expect("the terminal takes input")..];
        }
        self
    }

    /// Takes whatever arrives within `wait`, and says whether anything did.
    pub fn read(&mut self, wait: Duration) -> bool {
        let mut poll = libc::pollfd { fd: self.fd(), events: libc::POLLIN, revents: 0 };
        let mut buffer = [0; 1 << 14];
        // SAFETY: both pointers are to live locals of the stated size.
        let read = unsafe {
            if libc::poll(&mut poll, 1, wait.as_millis() as i32) <= 0 {
                return false;
            }
            libc::read(poll.fd, buffer.as_mut_ptr().cast(), buffer.len())
        };
        self.output.extend(&buffer[..read.max(0) as usize]);
        read > 0
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        self.parser.process(&self.output[self.parsed..]);
        self.parsed = self.output.len();
        self.parser.screen()
    }

    pub fn text(&mut self) -> String {
        self.screen().contents()
    }

    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "never saw {what} in:\n{}", self.text());
            self.read(Duration::from_millis(20));
        }
        self
    }

    /// Waits for text on a screen that is not in the middle of a frame.
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| {
            let whole = !pty.screen().alternate_screen() || pty.output.ends_with(END_OF_FRAME);
            whole && pty.text().contains(text)
        })
    }

    /// Waits until the line of keys has an entry such as "Space roll" lit, and presses its key.
    pub fn press(&mut self, entry: &str) -> &mut Self {
        self.until(entry, |pty| {
            let line = pty.screen().rows(0, u16::MAX).last().unwrap();
            let column = line.find(entry).map(|byte| line[..byte].chars().count() as u16);
            let row = pty.text_rows() - 1;
            column.is_some_and(|column| pty.screen().cell(row, column).unwrap().bold())
        });
        self.send(match entry.split(' ').next().unwrap() {
            "Space" => " ",
            "Enter" => "\r",
            key => key,
        })
    }

    fn text_rows(&mut self) -> u16 {
        self.screen().rows(0, 1).count() as u16
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        // SAFETY: it takes no pointers, and the process is our own child.
        assert_eq!(unsafe { libc::kill(self.pid(), signal) }, 0);
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.screen();
        self.parser.set_size(nonzero(rows), nonzero(cols));
        self.master.as_ref().unwrap().resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Waits for the program to end, and gives its exit status.
    pub fn finish(&mut self) -> u32 {
        let start = Instant::now();
        loop {
            let status = self.child.try_wait().unwrap();
            let more = self.master.is_some() && self.read(Duration::from_millis(5));
            match status {
                Some(status) if !more => return status.exit_code(),
                _ => assert!(start.elapsed() < PATIENCE, "still running:\n{}", self.text()),
            }
            std::thread::yield_now();
        }
    }

    /// Whether a shell could carry on here.
    pub fn is_restored(&mut self) -> bool {
        let cooked = modes(&**self.master.as_ref().unwrap()) == self.modes_at_start;
        let screen = self.screen();
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        cooked
            && !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || mouse)
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    // macOS sets PENDIN on leaving raw mode.
    let local_flags = modes.local_flags.bits() & !libc::PENDIN;
    format!("{:?} {:?} {local_flags:x}", modes.input_flags, modes.output_flags)
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(libc::SIGKILL).hang_up();
            _ = self.child.wait();
        }
    }
}
