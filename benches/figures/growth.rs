//! How time and memory grow with what a player has done: each at a usual size, and at ten times it.

use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use super::home::{Home, any_moves, games};
use super::measure::{
    median, memory, milliseconds, peak_memory, process, processor_time, read_to, report, settle,
};
use super::pty::{END_OF_FRAME, Pty};
use super::screen::first_frame;

/// Reports a command without the cache, and gives its milliseconds with it.
fn twice(what: &str, home: &Home, line: &str) -> f64 {
    _ = fs::remove_file(home.path("summaries.cache"));
    let mut peak = 0.0;
    let first = milliseconds(|| peak = peak_memory(&mut home.command(line)));
    let second = process(&mut home.command(line), 5);
    report(&format!("{what}: {line}"), first, "ms");
    report(&format!("{what}: {line}, peak memory"), peak, "MB");
    second
}

fn many_goals(goals: u16) {
    let home = Home::new();
    let typed: String = (0..goals)
        .map(|step| {
            format!("pig goal={}\n{}menu\n", 200 - step * (190 / (goals - 1)), "hold\n".repeat(60))
        })
        .collect();
    home.run("--plain --seed bench", &typed);
    let what = format!("Pig at {goals} goals");
    let second = twice(&what, &home, "stats");
    report(&format!("{what}: stats again"), second, "ms");

    fs::remove_file(home.path("summaries.cache")).unwrap();
    let mut pty = Pty::spawn(&home.command(""), 80, 24);
    pty.expect("Continue").send("\x1b[Fkk");
    for _ in 0..6 {
        pty.send("\r").expect("Results").send("\x1b").expect("Enter open");
    }
    let busy = processor_time(pty.pid());
    sleep(Duration::from_secs(3));
    report(
        &format!("{what}: busy after leaving Statistics six times"),
        (processor_time(pty.pid()) - busy).max(0.0),
        "ms",
    );
    report(&format!("{what}: and its peak memory"), memory(pty.pid(), "VmHWM").unwrap(), "MB");
}

fn trying_goals(goals: u16) {
    let home = Home::new();
    let mut pty = Pty::spawn(&home.command("play pig goal=200"), 80, 24);
    for goal in (0..goals).map(|step| 200 - step) {
        pty.send(&format!("o{goal}\r"))
            .expect(&format!("0 of {goal}"))
            .until("the odds", |pty| pty.text().contains("Rolling a 1"));
    }
    report(
        &format!("trying {goals} goals at the table: peak memory"),
        memory(pty.pid(), "VmHWM").unwrap(),
        "MB",
    );
}

/// Sessions of three matches each: some 200 played ones, and copies of those from other years.
pub fn stored(sessions: usize) -> Home {
    let home = Home::new();
    // Once a match is over the menu reads what is left, and would take a 1 for another game.
    let moves = any_moves(40).replace("\n1\n", "\n");
    let ids = games();
    fs::write(home.path("config.toml"), "coach = false").unwrap();
    for number in 0..200 {
        let games: String = (0..3)
            .map(|offset| format!("{}\n{moves}", ids[(number + 4 * offset) % ids.len()]))
            .collect();
        home.run("--plain", &games);
    }
    // The menu takes a stray word for a mode now and then, and the last release cannot read them all.
    let text = |path: &PathBuf| fs::read_to_string(path).unwrap();
    let strays = home.recordings().into_iter().filter(|path| text(path).contains("\"mode\":"));
    strays.for_each(|path| fs::remove_file(path).unwrap());
    let played = Vec::from_iter(home.recordings().iter().map(text));
    for (number, text) in (played.len()..sessions).zip(played.iter().cycle()) {
        let year = text.find("\"started\":\"").unwrap() + "\"started\":\"".len();
        let copy =
            format!("{}{}{}", &text[..year], 1900 + number / played.len(), &text[year + 4..]);
        fs::write(home.path(&format!("recordings/copy-{number}.jsonl")), copy).unwrap();
    }
    home
}

fn many_sessions(sessions: usize) {
    let home = stored(sessions);
    let what = format!("{sessions} sessions");
    for line in ["history", "stats"] {
        let again = twice(&what, &home, line);
        report(&format!("{what}: {line} again"), again, "ms");
    }
    let empty = Home::new();
    let launches: Vec<_> = (0..101)
        .map(|_| [&empty, &home].map(|home| first_frame(&home.command(""), END_OF_FRAME)))
        .collect();
    let [none, many] = [0, 1].map(|index| median(launches.iter().map(|pair| pair[index])));
    report(&format!("{what}: first frame, against none"), many / none, "times");
}

fn into_puzzles(sessions: usize) {
    let home = stored(sessions);
    for cache in ["first", "again"] {
        let mut pty = Pty::spawn(&home.command(""), 80, 24);
        pty.expect("Puzzles").send("p").expect("best move");
        let what = format!("{sessions} sessions: from the menu into puzzles, {cache}");
        report(&what, memory(pty.pid(), "VmHWM").unwrap(), "MB");
    }
}

/// One session of Match Coins, in which a toss is three lines and some 150 bytes.
fn long_recording(megabytes: usize) {
    let home = Home::new();
    home.run(
        "play match-coins coins=999 --seed bench",
        &("toss\n".repeat(998) + "stop\ny\n").repeat(7 * megabytes),
    );
    let what =
        format!("{:.0} MB recording", home.recordings()[0].metadata().unwrap().len() as f64 / 1e6);
    for line in ["verify", "history", "stats"] {
        twice(&what, &home, line);
    }
    fs::remove_file(home.path("summaries.cache")).unwrap();
    let mut menu = Pty::spawn(&home.command(""), 80, 24);
    menu.expect("Continue");
    report(&format!("{what}: the menu's peak memory"), memory(menu.pid(), "VmHWM").unwrap(), "MB");

    let mut viewer = Pty::spawn(&home.command("replay"), 80, 24);
    viewer.expect("Playing").send(" ").expect("Paused");
    let jumps =
        ["9", "1", "8", "\x1b[F", "7", "\x1b[H", "\x1b[F", "\x1b[D", "5", "p", "2"].map(|key| {
            settle(&mut viewer);
            milliseconds(|| read_to(viewer.send(key), END_OF_FRAME))
        });
    report(
        &format!("{what}: slowest of 11 jumps in its replay"),
        jumps.into_iter().fold(0.0, f64::max),
        "ms",
    );
}

fn long_matches(coins: u16) {
    let home = Home::new();
    let mut pty = Pty::spawn(
        &home.command(&format!("sim match-coins coins={coins} --strategy never-stop --games 1e7")),
        80,
        24,
    );
    let counted = |pty: &mut Pty| pty.text().contains("/10,000,000") && !pty.text().contains(" 0/");
    report(
        &format!("sim with {coins} coins each: first progress"),
        milliseconds(|| _ = pty.until("progress", counted)),
        "ms",
    );
}

/// Each student has dice of their own, so no two lines are marked as one.
fn class(students: usize) {
    let (home, mut form) = (Home::new(), String::from("Name,Line\n"));
    for student in 0..students {
        let class = format!("play pig --seed bench --class --own-dice --name s{student}");
        let said = Home::new().run(&class, &any_moves(200)).out;
        let line = said.lines().find(|line| line.starts_with("Hand-in")).unwrap();
        form += &format!("s{student},{line}\n");
    }
    fs::write(home.path("form.csv"), form).unwrap();
    let time = process(&mut home.command("compare form.csv"), 5);
    report(&format!("marking {students} hand-ins"), time, "ms");
}

pub fn run() {
    [20, 191].into_iter().for_each(many_goals);
    [20, 191].into_iter().for_each(trying_goals);
    [1000, 10_000].into_iter().for_each(many_sessions);
    into_puzzles(18_000);
    [20, 200].into_iter().for_each(long_recording);
    [99, 999].into_iter().for_each(long_matches);
    [30, 300].into_iter().for_each(class);
}
