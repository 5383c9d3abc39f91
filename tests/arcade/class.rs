//! A class, from its command to its marks.

use std::fs;

use serde_json::Value;

use crate::support::home::{Home, run};

const CLASS: &str = "play exact-change --seed till-32 --class";
const PAR: &str = "25\n5\n1\n";
const OVER_PAR: &str = "10\n10\n10\n1\n";

fn line_in(said: &str) -> &str {
    said.lines().find(|line| line.starts_with("Hand-in")).expect(said)
}

fn handed_in(name: &str, typed: &str) -> String {
    line_in(&Home::new().run(CLASS, &format!("{name}\n{typed}")).out).into()
}

fn first_line(home: &Home) -> Value {
    let recording = fs::read_to_string(&home.recordings()[0]).unwrap();
    serde_json::from_str(recording.lines().next().unwrap()).unwrap()
}

#[test]
fn a_student_is_asked_for_a_name_gets_no_help_and_can_fetch_the_line_again() {
    let home = Home::new();
    let begun = home.run(CLASS, "\n  Zoe\u{308} \t B\nhint\n10\n").out;
    assert!(begun.contains("cannot be empty") && begun.contains("no hints"), "{begun}");
    assert!(!begun.contains("was better"), "{begun}");
    assert!(first_line(&home)["name"] == "Zoë B" && first_line(&home)["no_coach"] == true);
    let ended = home.run(CLASS, "zoë b\n10\n10\n1\n").out;
    let line = line_in(&ended);
    assert!(line.starts_with("Hand-in from Zoë B: tossup compare "), "{line}");
    assert_eq!(home.run("hand-in", "").out.trim(), line);
    assert_eq!(line_in(&home.run(CLASS, "Zoë B\n").out), line);
    assert!(line_in(&home.run(&format!("{CLASS} --name Bo"), PAR).out).contains("from Bo:"));
    assert_eq!(home.recordings().len(), 2);
    assert_eq!(home.run("play pig --class", "").status, 2);
}

#[test]
fn with_no_coach_each_match_is_silent_until_it_is_over() {
    let home = Home::new();
    let typed = format!("hint\n{OVER_PAR}review\ny\nhint\n");
    let said = home.run("--name Ada Exact-Change --seed till-32 --no-coach", &typed).out;
    let (played, afterwards) = said.split_once("Play again?").unwrap();
    assert!(!played.contains("was better") && afterwards.contains("a quarter"), "{said}");
    assert!(home.run("resume", "hint\n").out.contains("no hints"));
    assert_eq!(said.matches("no hints").count(), 2);
    let header = first_line(&home);
    assert!(header["tossup"] == 1 && header["name"] == "Ada" && header["no_coach"] == true);
}

#[test]
fn lines_are_marked_alike_from_arguments_a_pipe_or_a_file() {
    let home = Home::new();
    home.run("play exact-change --seed till-32", &format!("hint\n{PAR}"));
    assert!(home.run("hand-in", "").err.contains("no name"));
    let hinted = home.run("hand-in --name Ada", "").out;
    let lines = [hinted.trim().into(), handed_in("=Bo", OVER_PAR), handed_in("Zoë", PAR)];
    fs::write(home.path("form.csv"), format!("Time;Line\n9:01;{}\n", lines.join("\n9:02;")))
        .unwrap();
    let from_a_file = home.run("compare form.csv", "");
    let table = "  Ada  won, 31 cents in 3 coins  3 of 3 right  used hints\n  \
        =Bo  won, 31 cents in 4 coins  3 of 4 right\n  \
        Zoë  won, 31 cents in 3 coins  3 of 3 right\n";
    assert!(from_a_file.out.contains(table), "{}", from_a_file.out);
    for ran in [
        home.run("compare -", &lines.join("\n")),
        run(home.command("compare").args(&lines), ""),
        home.run(&format!("compare {}", lines.join(" ")), ""),
    ] {
        assert_eq!((ran.out, ran.err), (from_a_file.out.clone(), String::new()));
    }
    let mistyped = run(home.command("compare from.csv").args(&lines), "");
    assert!(mistyped.err.contains("from.csv"), "{}", mistyped.err);
}

#[test]
fn a_spreadsheet_has_a_row_for_every_hand_in() {
    let home = Home::new();
    let cut = handed_in("@Cy", PAR);
    let lines = [&handed_in("Zoë", PAR), &handed_in("=1+1", OVER_PAR), &cut[..60]].join("\n");
    let sheet = home.run("compare - --excel", &lines).out;
    let rows = Vec::from_iter(sheet.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n"));
    assert!(rows.len() == 4 && rows[0].starts_with("completed,status,note,name,"), "{sheet}");
    assert!(rows[1].starts_with("1,ok,,Zoë,win,3,") && rows[2].contains(",'=1+1,"), "{sheet}");
    assert!(rows[3].starts_with("0,cut short,") && rows[3].contains(",Cy,"), "{sheet}");
    let csv = home.run("compare - --csv", &lines).out;
    assert_eq!(csv, sheet.replace(['\u{feff}', '\r'], ""));
}

#[test]
fn excel_is_taken_wherever_csv_is() {
    let home = Home::new();
    for line in ["stats", "sim penney --games 5 --seed é", "sim penney --games 5 --seed é --each"]
    {
        let [csv, excel] =
            ["csv", "excel"].map(|flag| home.run(&format!("{line} --{flag}"), "").out);
        assert!(csv.lines().count() > 1);
        assert_eq!(excel, format!("\u{feff}{}", csv.replace('\n', "\r\n")));
    }
}

#[test]
fn the_manual_prints_the_example_bot() {
    let (_, program) = include_str!("../../examples/pig_bot.py").split_once('\n').unwrap();
    assert!(include_str!("../../docs/commands.md").contains(&format!("```python\n{program}```")));
}

#[test]
fn a_line_tells_the_teacher_of_the_coach_and_of_dice_that_were_played_before() {
    let shared = Home::new();
    let [ada, bo] = ["Ada", "Bo"]
        .map(|name| line_in(&shared.run(CLASS, &format!("{name}\n{PAR}")).out).to_owned());
    let coached = Home::new();
    coached.run("play exact-change --seed till-32", PAR);
    let lines = format!("{ada}\n{bo}\n{}", coached.run("hand-in --name Cy", "").out);

    let teacher = Home::new();
    let marks: Value = serde_json::from_str(&teacher.run("compare - --json", &lines).out).unwrap();
    let facts =
        |index: usize| ["coached", "knew_dice"].map(|key| marks[0]["players"][index][key] == true);
    assert_eq!([0, 1, 2].map(facts), [[false, false], [false, true], [true, false]]);
    for format in ["", "--csv", "--excel"] {
        let told = teacher.run(&format!("compare - {format}"), &lines);
        let told = told.out + &told.err;
        let tells =
            |name, fact| told.lines().any(|line| line.contains(name) && line.contains(fact));
        assert!(tells("Bo", "knew the dice") && tells("Cy", "had the coach"), "{told}");
    }
}

#[test]
fn hand_in_gives_todays_class_match_and_says_what_it_gave() {
    let home = Home::new();
    home.run(CLASS, "Ada\n25\n");
    home.run("play versus-dice --seed demo", "");
    assert!(home.run("hand-in", "").err.contains("class match is unfinished"));
    let line = line_in(&home.run(CLASS, "Ada\n5\n1\n").out).to_owned();
    home.run("play versus-dice --seed fern", "");
    let given = home.run("hand-in", "");
    assert!(given.out.trim() == line && given.err.contains("Exact Change on the seed till-32"));
    assert!(home.run("hand-in last", "").err.contains("Versus Dice on the seed fern"));
}

#[test]
fn menu_is_not_a_students_name() {
    let home = Home::new();
    assert!(home.run(CLASS, "Menu\n").out.contains("Choose a game"));
    assert!(home.recordings().is_empty());
}

#[test]
fn a_student_who_made_no_choice_has_not_met_the_dice() {
    let home = Home::new();
    let class = "play exact-change --seed till-32 --class";
    home.run(class, "Zed\n");
    let unfinished = home.run("hand-in", "").err;
    assert!(unfinished.contains("tossup resume") && unfinished.contains("till-32.jsonl"));
    let said = home.run(class, "Zed Smith\n25\n5\n1\n").out;
    assert_eq!(home.json("verify last")["matches"][0]["knew_dice"], false, "{said}");
}

#[test]
fn with_their_own_dice_students_differ_and_are_still_one_class() {
    let class = "play loaded-coin --seed purses --class --own-dice";
    let play = |home: &Home, name| home.run(class, &format!("{name}\n{}", "1\n".repeat(30))).out;
    let home = Home::new();
    let said = ["Ada", "Bo", "Cy"].map(|name| play(&home, name));
    assert!(!said[0].to_lowercase().contains("kelly"), "{}", said[0]);
    let flips = |said: &str| Vec::from_iter(said.lines().map(|line| line.contains("eads")));
    assert_ne!(flips(&said[0]), flips(&said[1]));
    let again = home.run(class, "Ada\n");
    assert!(
        again.err.contains("Ada has played here already")
            && line_in(&again.out) == line_in(&said[0])
    );

    let told = home.run("compare -", &said.each_ref().map(|said| line_in(said)).join("\n")).out;
    assert!(told.contains("own dice: 3 students") && !told.contains("knew the dice"), "{told}");
    let dots = told.lines().filter_map(|line| line.split_once(" | ")).map(|(_, dots)| dots.len());
    assert_eq!(dots.sum::<usize>(), 3, "{told}");
}

#[test]
fn the_last_card_of_a_class_gives_no_decision_away() {
    let said = Home::new().run(CLASS, &format!("Ada\n{OVER_PAR}")).out;
    assert!(said.contains("Hand-in from") && !said.contains("was better"), "{said}");
    assert!(!said.to_lowercase().contains("hand in,"), "{said}");
}
