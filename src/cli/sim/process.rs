//! Another program, which answers one line with one line.
//!
//! Only threads that nobody waits for touch its pipes. Something that it started may have left its
//! group, and could hold them open for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::rules::progress::Progress;

pub const LONGEST_ANSWER: usize = 1000;
/// How much of the end of its stderr is kept.
const STDERR_BYTES: usize = 1000;
const GLANCE: Duration = Duration::from_millis(50);
/// How long it may run on after the end of its input.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Exited,
    TooSlow,
    EndlessLine,
    ExtraLine,
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    /// Dropping this ends its input.
    questions: Option<Sender<Vec<u8>>>,
    answers: Receiver<Result<String, Fault>>,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_closed: Receiver<()>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let piped = "it was started with pipes";
        let input = child.stdin().take().expect(piped);
        let output = child.stdout().take().expect(piped);
        let (questions, answers) = converse(input, output);
        let (stderr, stderr_closed) = keep_the_end(child.stderr().take().expect(piped));
        Ok(Self { child, questions: Some(questions), answers, stderr, stderr_closed })
    }

    pub fn ask(
        &self,
        question: Vec<u8>,
        patience: Duration,
        progress: &Progress,
    ) -> Result<String, Fault> {
        let deadline = Instant::now() + patience;
        _ = self.questions.as_ref().ok_or(Fault::Exited)?.send(question);
        while Instant::now() < deadline && !progress.is_stopped() {
            match self.answers.recv_timeout(GLANCE) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Exited),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Fault::TooSlow)
    }

    /// Ends its input, lets it finish, and kills it with all that it has started. It says whether
    /// any line that was still unread is one that `is_answer` picks.
    pub fn end(&mut self, is_answer: impl Fn(&str) -> bool) -> bool {
        if self.questions.take().is_none() {
            return false;
        }
        let deadline = Instant::now() + GRACE;
        let mut has_answer = false;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = self.answers.recv_timeout(left)
        {
            has_answer |= line.is_ok_and(|line| is_answer(&line));
        }
        _ = self.child.kill();
        has_answer
    }

    /// Ends it, and gives the last that it wrote to stderr.
    pub fn last_words(&mut self) -> String {
        self.end(|_| false);
        _ = self.stderr_closed.recv_timeout(10 * GLANCE);
        String::from_utf8_lossy(&self.stderr.lock().expect("its thread cannot panic")).into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(|_| false);
    }
}

/// Sends back an answer for each question. After the last, it sends whatever lines are left.
fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
) -> (Sender<Vec<u8>>, Receiver<Result<String, Fault>>) {
    let (questions, asked) = mpsc::channel::<Vec<u8>>();
    let (answered, answers) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut output = BufReader::new(output);
        for question in asked {
            // If it has gone, the reading finds that out.
            _ = input.write_all(&question);
            let answer = read_line(&mut output);
            let has_more = answer.is_ok() && !output.buffer().is_empty();
            _ = answered.send(if has_more { Err(Fault::ExtraLine) } else { answer });
        }
        drop(input);
        loop {
            let line = read_line(&mut output);
            if line == Err(Fault::Exited) || answered.send(line).is_err() {
                break;
            }
        }
    });
    (questions, answers)
}

fn read_line(output: &mut impl BufRead) -> Result<String, Fault> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let mut line = Vec::new();
    _ = output.take(LONGEST_ANSWER as u64).read_until(b'\n', &mut line);
    match line.last() {
        Some(b'\n') => {
            Ok(String::from_utf8_lossy(&line).trim_start_matches(BYTE_ORDER_MARK).trim().into())
        }
        _ if line.len() == LONGEST_ANSWER => Err(Fault::EndlessLine),
        _ => Err(Fault::Exited),
    }
}

/// Reads a pipe to its end, so that the writer never blocks. It gives the last bytes so far, and a
/// channel that tells of the end.
fn keep_the_end(mut pipe: impl Read + Send + 'static) -> (Arc<Mutex<Vec<u8>>>, Receiver<()>) {
    let kept = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&kept);
    let (sender, closed) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = pipe.read(&mut chunk)
            && let Ok(mut kept) = shared.lock()
        {
            kept.extend(&chunk[..length]);
            let excess = kept.len().saturating_sub(STDERR_BYTES);
            kept.drain(..excess);
        }
        _ = sender.send(());
    });
    (kept, closed)
}
