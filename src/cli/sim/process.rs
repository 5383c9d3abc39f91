//! Another program, which answers one line with one line. It never outlives us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::analysis::simulation::Progress;

pub const LONGEST_ANSWER: usize = 1000;
/// How much of the end of its stderr is kept.
const STDERR_BYTES: usize = 1000;
const GLANCE: Duration = Duration::from_millis(50);

#[derive(Debug, PartialEq, Eq)]
pub enum Silence {
    Exited,
    TooSlow,
    EndlessLine,
}

pub struct Process {
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
    /// When the answer that is awaited will be late.
    deadline: Arc<Mutex<Option<Instant>>>,
    /// Dropping the sender has the watchdog kill the program and end.
    watchdog: Option<(Sender<()>, thread::JoinHandle<()>)>,
    stderr: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(
        program: &str,
        arguments: &[String],
        progress: &Arc<Progress>,
    ) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let piped = "it was started with pipes";
        let questions = child.stdin.take().expect(piped);
        let answers = BufReader::new(child.stdout.take().expect(piped));
        let stderr = keep_the_end(child.stderr.take().expect(piped));
        let deadline = Arc::default();
        let watchdog = watch(child, Arc::clone(&deadline), Arc::clone(progress));
        Ok(Self { questions, answers, deadline, watchdog: Some(watchdog), stderr })
    }

    /// This blocks on the pipes, which is quickest. The watchdog ends the wait by killing.
    pub fn ask(&mut self, question: &[u8], patience: Duration) -> Result<String, Silence> {
        let deadline = Instant::now() + patience;
        self.set_deadline(Some(deadline));
        let mut answer = Vec::new();
        // If it has gone, the reading below finds that out.
        _ = self.questions.write_all(question);
        _ = (&mut self.answers).take(LONGEST_ANSWER as u64).read_until(b'\n', &mut answer);
        self.set_deadline(None);
        match answer.last() {
            Some(b'\n') => Ok(String::from_utf8_lossy(&answer).trim().into()),
            _ if answer.len() == LONGEST_ANSWER => Err(Silence::EndlessLine),
            _ if Instant::now() >= deadline => Err(Silence::TooSlow),
            _ => Err(Silence::Exited),
        }
    }

    fn set_deadline(&self, deadline: Option<Instant>) {
        *self.deadline.lock().expect("nothing panics while it holds the lock") = deadline;
    }

    /// Ends it, and gives the last that it wrote to stderr.
    pub fn last_words(&mut self) -> String {
        self.end();
        let bytes = self.stderr.recv_timeout(10 * GLANCE).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into()
    }

    fn end(&mut self) {
        if let Some((leash, watchdog)) = self.watchdog.take() {
            drop(leash);
            _ = watchdog.join();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Kills the program when an answer is late, the work is stopped, or the sender is dropped.
fn watch(
    mut child: Child,
    deadline: Arc<Mutex<Option<Instant>>>,
    progress: Arc<Progress>,
) -> (Sender<()>, thread::JoinHandle<()>) {
    let (leash, held) = mpsc::channel();
    let is_late = move || {
        deadline.lock().is_ok_and(|deadline| deadline.is_some_and(|at| at <= Instant::now()))
    };
    let watchdog = thread::spawn(move || {
        while held.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
            if is_late() || progress.is_stopped() {
                break;
            }
        }
        // Its group holds whatever it has started in turn.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        }
        _ = child.kill();
        _ = child.wait();
    });
    (leash, watchdog)
}

/// Reads a pipe to its end, so that the writer never blocks, and then sends its last bytes.
fn keep_the_end(mut pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, end) = mpsc::channel();
    thread::spawn(move || {
        let mut kept = Vec::new();
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = pipe.read(&mut chunk) {
            kept.extend(&chunk[..length]);
            kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
        }
        _ = sender.send(kept);
    });
    end
}
