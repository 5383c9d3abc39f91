//! The arcade through a pseudo-terminal, beside a bare one-panel ratatui program.

use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::home::Home;
use super::measure::{
    drawing_time, median, memory, milliseconds, processor_time, read_to, report, settle,
};
use super::pty::{END_OF_FRAME, Pty};
use super::release;

/// The stock backend ends each frame by hiding the cursor.
const END_OF_BARE_FRAME: &[u8] = b"\x1b[?25l";
const THROWS: [(&str, &str); 10] = [
    ("farkle", " "),
    ("match-coins", " "),
    ("exact-change", " 4"),
    ("versus-dice", " "),
    ("versus-dice dice=20", " "),
    ("pig", " "),
    ("shut-the-box", " "),
    ("five-dice", " "),
    ("penney first=you", "hht\r"),
    ("loaded-coin", " "),
];

pub fn first_frame(command: &Command, marker: &[u8]) -> f64 {
    let mut pty = None;
    milliseconds(|| {
        let pty = pty.insert(Pty::spawn(command, 80, 24));
        while !pty.output.windows(marker.len()).any(|bytes| bytes == marker) {
            assert!(pty.read(Duration::from_secs(30)));
        }
    })
}

pub fn run() {
    let (home, tossup) = (Home::new(), Path::new(env!("CARGO_BIN_EXE_tossup")));
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--locked", "--release", "--example", "bare"])
        .status();
    assert!(built.unwrap().success());
    let programs = [
        (home.program(tossup.with_file_name("examples/bare").to_str().unwrap()), END_OF_BARE_FRAME),
        (home.command(""), END_OF_FRAME),
    ];

    // The two take turns, so that both meet the same noise.
    let launches: Vec<[f64; 2]> = (0..101)
        .map(|_| programs.each_ref().map(|(command, marker)| first_frame(command, marker)))
        .collect();
    compare("launch to first frame", &launches);
    let released = release::command(&home, "");
    let launches = (0..101).map(|_| {
        [first_frame(&programs[0].0, END_OF_BARE_FRAME), first_frame(&released, END_OF_FRAME)]
    });
    compare("the release's launch", &Vec::from_iter(launches));

    let mut running =
        programs.each_ref().map(|(command, marker)| (Pty::spawn(command, 80, 24), *marker));
    let answers = (0..31).map(|_| {
        running.each_mut().map(|(pty, marker)| {
            settle(pty);
            milliseconds(|| read_to(pty.send("j"), marker))
        })
    });
    compare("a menu key's answer", &answers.collect::<Vec<_>>());

    let [(bare, _), (menu, _)] = &mut running;
    settle(menu);
    let (bytes, busy, start) = (menu.output.len(), processor_time(menu.pid()), Instant::now());
    menu.read(Duration::from_secs(5));
    report("at rest: output in 5 s", (menu.output.len() - bytes) as f64, "bytes");
    report(
        "at rest: processor",
        (processor_time(menu.pid()) - busy) / 10.0 / start.elapsed().as_secs_f64(),
        "%",
    );
    report("at rest: resident, bare", memory(bare.pid(), "VmRSS").unwrap(), "MB");
    report("at rest: resident at the menu", memory(menu.pid(), "VmRSS").unwrap(), "MB");

    for (cols, rows) in [(80, 24), (200, 60)] {
        let each = THROWS.map(|(game, keys)| {
            let busiest = |seed| throw("", game, seed, keys, [cols, rows]).busiest;
            (median((0..3).map(busiest)), game)
        });
        let (busiest, game) = each.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        report(&format!("busiest frame at {cols}x{rows} ({game})"), busiest, "ms");
    }
    for (output, pictures) in [("cells", "off"), ("pictures", "on")] {
        let config = format!("pictures = \"{pictures}\"");
        let throws =
            Vec::from_iter((0..9).map(|seed| throw(&config, "versus-dice", seed, " ", [80, 24])));
        let what = format!("four-dice throw in {output}");
        report(
            &format!("{what}: busiest frame"),
            median(throws.iter().map(|throw| throw.busiest)),
            "ms",
        );
        report(
            &format!("{what}: most written"),
            throws.iter().map(|throw| throw.bytes).max().unwrap() as f64 / 1e3,
            "KB",
        );
        report(
            &format!("{what}: frame rate"),
            median(throws.iter().map(|throw| throw.rate)),
            "a second",
        );
    }
    report("release binary", tossup.metadata().unwrap().len() as f64 / 1e6, "MB");
    let days = (1..=9)
        .map(|day| first_frame(&home.command(&format!("puzzles --date 2026-01-0{day}")), b"best"));
    report("slowest first puzzle of nine days", days.fold(0.0, f64::max), "ms");
}

fn compare(what: &str, samples: &[[f64; 2]]) {
    let [bare, ours] = [0, 1].map(|program| median(samples.iter().map(|pair| pair[program])));
    report(&format!("{what}, bare"), bare, "ms");
    report(what, ours, "ms");
    report(&format!("{what}, against bare"), ours / bare, "times");
}

struct Throw {
    /// The processor time of its costliest frame.
    busiest: f64,
    bytes: usize,
    rate: f64,
}

/// Up to two seconds of animation, flourish included.
fn throw(config: &str, game: &str, seed: u8, keys: &str, [cols, rows]: [u16; 2]) -> Throw {
    let home = Home::new();
    std::fs::write(home.path("config.toml"), config).unwrap();
    let command = home.command(&format!("play {game} --seed bench-{seed}"));
    let mut pty = Pty::spawn_with_cells(&command, cols, rows, (9, 18));
    pty.until("the odds", |pty| {
        pty.output.ends_with(END_OF_FRAME) && !pty.text().contains("Working")
    });
    // A new question takes no answer for half a second.
    sleep(Duration::from_millis(300));
    settle(&mut pty);
    let (before, start, mut ends) = (pty.output.len(), Instant::now(), Vec::new());
    pty.send(keys);
    // In Penney's Game, the computer takes its time over a pick before anything is thrown.
    let patience = |frames: usize| Duration::from_millis(if frames < 9 { 1500 } else { 600 });
    while start.elapsed() < Duration::from_secs(2) && pty.read(patience(ends.len())) {
        if pty.output.ends_with(END_OF_FRAME) {
            let at = start.elapsed();
            // The counter moves when the program goes back to sleep.
            sleep(Duration::from_millis(2));
            ends.push((at, drawing_time(pty.pid())));
        }
    }
    assert!(ends.len() > 1, "nothing moved in\n{}", pty.text());
    // Frames with nothing new write nothing, so only neighbours in time bound a single frame.
    let frames = ends.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
    let busiest = frames
        .clone()
        .filter(|frame| frame.0 < Duration::from_millis(24))
        .map(|frame| frame.1)
        .fold(0.0, f64::max);
    Throw {
        busiest,
        bytes: pty.output.len() - before,
        rate: 1.0 / median(frames.map(|frame| frame.0.as_secs_f64())),
    }
}
