//! Clocks, counters and the report line.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::pty::Pty;

pub fn report(what: &str, figure: f64, unit: &str) {
    println!("{what:58} {figure:9.2} {unit}");
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// The median milliseconds of a whole process.
pub fn process(command: &mut Command, runs: usize) -> f64 {
    command.stdin(Stdio::null()).stdout(Stdio::null());
    median((0..runs).map(|_| milliseconds(|| assert!(command.status().unwrap().success()))))
}

/// Reads until fresh output ends with `marker`.
pub fn read_to(pty: &mut Pty, marker: &[u8]) {
    loop {
        assert!(pty.read(Duration::from_secs(30)), "no more output after:\n{}", pty.text());
        if pty.output.ends_with(marker) {
            return;
        }
    }
}

/// Reads until the program falls silent.
pub fn settle(pty: &mut Pty) {
    while pty.read(Duration::from_millis(250)) {}
}

/// The processor time of all of a process's live threads, in milliseconds.
pub fn processor_time(pid: i32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    threads.filter_map(|thread| thread_time(&thread.path())).sum()
}

/// The processor time of the main thread, which updates, draws and writes.
pub fn drawing_time(pid: i32) -> f64 {
    thread_time(Path::new(&format!("/proc/{pid}/task/{pid}"))).unwrap()
}

/// None once the thread has ended.
fn thread_time(task: &Path) -> Option<f64> {
    let stat = fs::read_to_string(task.join("schedstat")).ok()?;
    Some(stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6)
}

/// `VmRSS` or `VmHWM` in megabytes, while the process lives.
pub fn memory(pid: i32, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kibibytes: f64 = status
        .lines()
        .find(|line| line.starts_with(field))?
        .split_whitespace()
        .nth(1)?
        .parse()
        .ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// The most memory that a process is seen to have held, sampled until it ends.
pub fn peak_memory(command: &mut Command) -> f64 {
    let (mut child, mut peak) =
        (command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap(), 0.0);
    while let Some(so_far) = memory(child.id() as i32, "VmHWM") {
        peak = so_far;
        std::thread::sleep(Duration::from_micros(200));
    }
    assert!(child.wait().unwrap().success());
    peak
}
