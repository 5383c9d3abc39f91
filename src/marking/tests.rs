//! Hand-ins as they arrive, in every kind of file and paste.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::lessons::{LESSONS, preview};
use super::paper::Flaw;
use super::picture::{DotPlot, Question};
use super::sheet::Sheet;
use super::table::MarkTable;
use super::{Delivery, Pile};
use crate::analysis::class::{Class, Doubt};
use crate::analysis::totals::Histogram;
use crate::games::testing::{challenge, play_by, session, setup};
use crate::play::challenge::{Challenge, Purpose};
use crate::rules::policy::Policy;
use crate::rules::solver::Solvers;
use crate::rules::words::joined;
use crate::session::file_id::FileId;
use crate::store::format;
use crate::store::memory::Memory;
use crate::store::testing::library;

fn line_of(name: &str, seed: &str, table: &str, policy: Policy) -> String {
    let mut session = session(seed);
    play_by(&mut session, &setup(table), policy, usize::MAX);
    session.header.terms.name = name.parse().ok();
    let purpose = if name.is_empty() { Purpose::Race } else { Purpose::HandIn };
    Challenge { purpose, ..challenge(&session) }.line(None).unwrap()
}

/// With no name, it is a challenge.
fn line(name: &str) -> String {
    line_of(name, "room-5", "pig goal=50", Policy::Optimal)
}

fn pile(files: &[(&str, impl AsRef<[u8]>)]) -> Pile {
    let deliveries = files.iter().map(|(file, bytes)| Delivery {
        file: FileId::new(file),
        bytes: Some(bytes.as_ref().into()),
    });
    Pile::of(&Vec::from_iter(deliveries), &library(Memory::default()))
}

fn marked(pile: &Pile) -> Vec<&str> {
    pile.groups.iter().flat_map(|(_, entrants)| entrants).map(|it| &*it.name).collect()
}

fn unmarked(pile: &Pile) -> Vec<(&str, Flaw)> {
    pile.unmarked().map(|(paper, it)| (&*paper.name, it.flaw)).collect()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workbook(rows: &[[&str; 3]]) -> Vec<u8> {
    let cell = |text| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    let rows = joined(rows.iter().map(|row| format!("<row>{}</row>", row.map(cell).concat())), "");
    let related = |kind, target| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    zip(&[
        ("_rels/.rels", &related("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", "<workbook><sheets><sheet name='Form' r:id='a'/></sheets></workbook>"),
        ("xl/_rels/workbook.xml.rels", &related("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/worksheets/sheet1.xml",
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ])
}

/// The first so many cells of each row.
fn spreadsheet(mut pile: Pile, columns: usize) -> Vec<String> {
    let (mut sheet, mut bytes) = (Sheet::default(), Vec::new());
    pile.mark(&mut Solvers::default()).for_each(|class| sheet.add(&class));
    sheet.write(&pile, &mut bytes).unwrap();
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]).into_records();
    rows.map(|row| joined(row.unwrap().iter().take(columns), "|")).collect()
}

/// A student for each strategy, who is named by their place.
fn class(table: &str, strategies: &[&str]) -> Class {
    let line = |(index, name): (usize, &&str)| {
        line_of(&format!("s{index}"), "room-5", table, setup(table).policy(name).unwrap())
    };
    let lines = joined(strategies.iter().enumerate().map(line), "\n");
    pile(&[("pasted", lines)]).mark(&mut Solvers::default()).next().unwrap()
}

#[test]
fn lines_are_found_whatever_holds_them() {
    let [ada, zoe] = ["Ada", "Zoë O'Neill, \"Z\""].map(line);
    let bare = |line: &str| line.rsplit(' ').next().unwrap().to_owned();
    let mut texts = vec![
        format!("{ada}\r{zoe}"),
        format!("{} {}", bare(&ada), bare(&zoe)),
        format!("[9:01] Ada: “{ada}”\n[9:02] Al: again?\n[9:02] Al: a tossup\n[9:03] Z: {zoe}!"),
        format!("{ada}\n\n{zoe}\n").to_uppercase(),
        format!("{ada}\0\n{zoe}"),
        format!("<table><td>{ada}</td><td>{zoe}</td></table>"),
    ];
    for gap in [",", ";", "\t", "|"] {
        let rows = format!(
            "Class 5¦¦\n\nTime¦Your Tossup hand-in¦Notes\n9:01¦{ada}¦\"one\ntwo\"\n¦¦\n9:02¦\"{zoe}\"¦again\n"
        );
        texts.push(rows.replace('¦', gap));
    }
    for text in texts {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.clone().into_bytes(), utf16] {
            let pile = pile(&[("pasted", bytes)]);
            assert_eq!(marked(&pile), ["Ada", "Zoë O'Neill, \"Z\""], "{text}");
            let chatter = text.matches("] Al: ").count();
            assert_eq!(unmarked(&pile).len(), chatter, "{text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mail_may_wrap_and_quote_a_line(width in 8..120_usize) {
        let wrapped = |line: String| {
            let (lead, code) = line.rsplit_once(' ').unwrap();
            let pieces = code.as_bytes().chunks(width).map(String::from_utf8_lossy);
            format!("> {lead}\r\n> {}\r\n", Vec::from_iter(pieces).join("\r\n> "))
        };
        let pile = pile(&[("mail.txt", ["Ada", "Bo"].map(line).map(wrapped).concat())]);
        prop_assert_eq!((marked(&pile), unmarked(&pile)), (vec!["Ada", "Bo"], vec![]));
    }

    #[test]
    fn a_line_that_is_cut_anywhere_is_named_and_costs_nobody_else(place in any::<prop::sample::Index>()) {
        let whole = line("Bo");
        let cut = &whole[..1 + place.index(whole.len() - 3)];
        let pile = pile(&[("pasted", format!("{}\n{cut}\n{}\n", line("Ada"), line("Cy")))]);
        prop_assert_eq!(marked(&pile), ["Ada", "Cy"]);
        prop_assert!(Vec::from_iter(pile.unmarked().map(|(bo, _)| &bo.place)) == ["pasted, line 2"]);
        if cut.len() > "Hand-in from Bo: tossup compare a".len() {
            prop_assert_eq!(unmarked(&pile), [("Bo", Flaw::CutShort)]);
        }
    }

    #[test]
    fn any_name_comes_back_as_it_was_taken(name in "\\PC{1,60}") {
        let Ok(taken) = name.parse::<crate::session::terms::Name>() else { return Ok(()) };
        let line = line(&name);
        prop_assert!(!line.contains([',', ';', '"', '\t', '<']));
        let pile = pile(&[("pasted", line)]);
        prop_assert_eq!(marked(&pile), [taken.to_string()]);
    }
}

#[test]
fn what_has_no_mark_is_named_with_its_cause() {
    let form = format!("Name,Line\nAl,\nAda,{0}\nBo,sorry\nAda,{0}\n", line("Ada"));
    let bomb = zip(&[("xl/workbook.xml", &" ".repeat(20_000_001))]);
    let pile = pile(&[
        ("form.csv", form.as_bytes()),
        ("cy.zip", b"PK\x03\x04\0"),
        ("di.xlsx", b"PK\x03\x04\0"),
        ("ed.png", b"\x89PNG\0"),
        ("flo.txt", b""),
        ("huge.txt", &vec![b' '; 20_000_001]),
        ("many.txt", "tossup race ae1\n".repeat(10_001).as_bytes()),
        ("bomb.zip", &bomb),
        ("bomb.xlsx", &bomb),
    ]);
    assert_eq!(marked(&pile), ["Ada"]);
    let expected = [
        "Al (form.csv, row 2): it is blank",
        "Bo (form.csv, row 4): there is no hand-in in \"sorry\"",
        "cy.zip: it is damaged",
        "di.xlsx: it is damaged",
        "ed.png: it is not text",
        "flo.txt: it has no hand-in line",
        "huge.txt: the file is over the limit of 20 MB",
        "many.txt: it is over the limit of 10000 hand-ins",
        "bomb.zip: it unpacks to more than the limit of 20 MB",
        "bomb.xlsx: it unpacks to more than the limit of 20 MB",
        "Ada (form.csv, row 5): their first line counts, at form.csv, row 3",
    ];
    let told = pile.unmarked_told().concat();
    assert_eq!(told.len(), expected.len(), "{told:?}");
    for (told, start) in told.iter().zip(expected) {
        assert!(told.starts_with(start), "{told}");
    }
}

#[test]
fn a_name_is_the_one_handed_in_or_else_the_files_or_its_folders() {
    let recording = |name: &str| {
        let mut session = session("room-5");
        session.header.terms.name = name.parse().ok();
        play_by(&mut session, &setup("pig goal=50"), Policy::Optimal, usize::MAX);
        let mut bytes = Vec::new();
        format::write_header(&session.header, &mut bytes);
        session.events_from(0).for_each(|event| format::write_event(&event, None, &mut bytes));
        bytes
    };
    let pile = pile(&[
        ("class/Ada/20261226-091801-room-5.jsonl", recording("")),
        ("class\\Bo\\recordings\\20261226-091801-room-5~1.jsonl", recording("")),
        ("class/20261226-091805-room-5.jsonl", recording("")),
        ("class/work/cy.jsonl", recording("")),
        ("class/upload.jsonl", recording("Di")),
        ("class/ed.txt", line("").into()),
        ("class/chat.txt", format!("{}\n{}", line("Flo"), line("")).into()),
    ]);
    assert_eq!(
        marked(&pile),
        ["Ada", "Bo", "20261226-091805-room-5", "cy", "Di", "ed", "Flo", "chat, line 2"]
    );
}

#[test]
fn second_tries_and_other_dice_are_pointed_out() {
    let lines = [
        line("Ada"),
        line("Bo"),
        line_of("BO", "room-5", "pig goal=50", Policy::Random),
        line_of("Cy", "room-5", "pig goal=20", Policy::Optimal),
        line_of("Di", "room5", "pig goal=50", Policy::Optimal),
    ];
    let pile = pile(&[("pasted", lines.join("\n"))]);
    let doubts = pile.groups.iter().flat_map(|(_, all)| all).map(|it| (&*it.name, it.doubt));
    assert_eq!(
        Vec::from_iter(doubts),
        [
            ("Ada", None),
            ("Bo", None),
            ("Cy", Some(Doubt::OtherMatch)),
            ("Di", Some(Doubt::OtherSeed)),
        ]
    );
    assert_eq!(unmarked(&pile), [("BO", Flaw::Repeat)]);
}

#[test]
fn a_form_comes_back_whole_however_it_was_exported() {
    let [ada, bo, sam] = ["Ada", "Bo", "Sam"].map(line);
    let other_sam = line_of("Sam", "room-5", "pig goal=50", Policy::Random);
    let rows = [
        ["Email", "Name", "Line"],
        ["cy@a.example", "Cy", &ada],
        ["ada@a.example", "Ada", &ada],
        ["bo@a.example", "Bo", &bo[..50]],
        ["di@a.example", "=Di", ""],
        ["sam@a.example", "Sam", &sam],
        ["sam2@a.example", "Sam", &other_sam],
        ["BO@a.example", "Bo", &bo],
        ["ada@a.example", "Ada", &other_sam],
    ];
    let marks = [
        "completed|status",
        "0|another's line",
        "1|ok",
        "1|replaced",
        "0|no hand-in",
        "1|ok",
        "1|ok",
        "1|ok",
        "1|replaced",
    ];
    let whole =
        |(row, mark): (&[&str; 3], _)| format!("{}|{mark}", row.join("|").replace('=', "'="));
    let expected = Vec::from_iter(rows.iter().zip(marks).map(whole));
    let text = |rows: &[[&str; 3]], gap| joined(rows.iter().map(|row| row.join(gap)), "\r\n");
    for files in [
        vec![("form.csv", text(&rows, ",").into())],
        vec![("grouped.csv", format!("Who,,What\r\n{}", text(&rows, ",")).into())],
        vec![("pasted", text(&rows, "\t").into())],
        vec![(
            "form.csv.zip",
            zip(&[("form.csv", &text(&rows, ",")), ("__MACOSX/._form.csv", "")]),
        )],
        vec![("form.xlsx", workbook(&rows))],
        vec![("new.csv", text(&rows, ";").into()), ("old.xlsx", workbook(&rows[..4]))],
    ] {
        assert_eq!(spreadsheet(pile(&files), 5), expected, "{}", files[0].0);
    }
}

#[test]
fn no_row_vanishes_and_each_has_the_number_that_the_sheet_gives_it() {
    let cells = format!("Al\tsorry\nAda\t{}\nBo\t\nCy\t{}\nDi\till", line("Ada"), line("Cy"));
    let lines = format!("sorry\n{}\nabsent\nill\n", line("Ada"));
    let form = format!("Class 5\n\nName,Line,Why\nAda,{},\"one\ntwo\"\n,,\nBo,,", line("Ada"));
    for (file, text, expected) in [
        ("pasted", cells, &["row 1", "row 3", "row 5"][..]),
        ("pasted", lines, &["line 1", "line 3", "line 4"]),
        ("form.csv", form, &["row 6"]),
    ] {
        let pile = pile(&[(file, text)]);
        let places = pile.unmarked().map(|(paper, _)| &paper.place[file.len() + 2..]);
        assert_eq!(Vec::from_iter(places), expected);
    }
}

#[test]
fn a_class_is_not_ranked_and_a_shared_habit_is_not_copying() {
    let habits = ["hold-at-2", "hold-at-20", "hold-at-20", "optimal", "optimal", "hold-at-2"];
    let rows = MarkTable::of(&class("pig goal=50", &habits)).rows;
    assert_eq!(joined(rows.iter().map(|row| &row.name), " "), "s0 s1 s2 s3 s4 s5");
    assert!(rows.iter().all(|row| row.rank.is_none() && !row.remarks.contains("same moves")));
    let rows = MarkTable::of(&class("five-dice", &["random", "random"])).rows;
    assert!(rows[0].remarks.ends_with("same moves as s1"), "{}", rows[0].remarks);
}

#[test]
fn like_decisions_are_counted_together() {
    let class = class("pig goal=50", &["hold-at-18", "hold-at-19", "hold-at-20", "optimal"]);
    let plot = DotPlot::of(&class).unwrap();
    assert_eq!(plot.title, "Same dice: 1 won, 3 did not");
    assert_eq!(plot.stacks.iter().map(|stack| stack.won + stack.lost).sum::<usize>(), 4);
    let choices = Question::of(class.split.as_ref().unwrap()).choices;
    let split = choices.iter().map(|it| (&*it.name, it.students, it.is_best));
    assert_eq!(Vec::from_iter(split), [("Hold", 3, false), ("Roll", 1, true)]);
}

#[test]
fn every_lesson_is_ready_to_run() {
    let mut solvers = Solvers::default();
    for lesson in &*LESSONS {
        assert_eq!(lesson.steps.iter().map(|(minutes, _)| minutes).sum::<u8>(), 50);
        let solver = lesson.work().setup.solve_with(&mut solvers);
        for (position, answer) in &lesson.positions {
            let advice = lesson.advice(position, &solver);
            let best = format!("{}.", advice.name(advice.best()));
            assert!(answer.to_lowercase().starts_with(&best), "{position}: {best}");
        }
    }
    let work = LESSONS[0].work();
    let told = preview(&work, &work.setup.solve_with(&mut solvers)).concat();
    assert!(told.contains("Optimal: won") && told.contains("Hold at 20: lost"), "{told}");
}

#[test]
fn the_median_of_an_even_class_is_halfway_between_the_middle_two() {
    for (scores, median) in
        [(&[45, 61][..], 53.0), (&[0, 1, 2, 9], 1.5), (&[3, 3, 3, 9], 3.0), (&[1, 5, 9], 5.0)]
    {
        let mut histogram = Histogram::default();
        scores.iter().for_each(|&score| histogram.add(score));
        assert_eq!(histogram.median(), Some(median));
    }
    let class = class("pig goal=50", &["hold-at-18", "optimal"]);
    let plot = DotPlot::of(&class).unwrap();
    assert_eq!(plot.median, plot.mean);
}

#[test]
fn whoever_pastes_a_friends_line_is_named_by_their_email() {
    let form = format!("Email,Line\ngus@a.example,{0}\nhana@a.example,{0}", line("Hana"));
    assert_eq!(unmarked(&pile(&[("form.csv", form)])), [("gus@a.example", Flaw::Copied)]);
}

#[test]
fn with_no_email_and_no_name_they_are_named_by_their_row() {
    let form = format!("Name,Line\nHana Ito,{0}\n,{0}", line("Hana"));
    assert_eq!(unmarked(&pile(&[("form.csv", form)])), [("form.csv, row 3", Flaw::Copied)]);
}
