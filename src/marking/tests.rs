//! Hand-ins as they arrive, in every kind of file and paste.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::paper::Flaw;
use super::{Delivery, Pile};
use crate::analysis::class::Doubt;
use crate::games::testing::{challenge, play_by, session, setup};
use crate::play::challenge::{Challenge, Purpose};
use crate::rules::policy::Policy;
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
    pile.unmarked.iter().map(|it| (&*it.name, it.flaw)).collect()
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
            assert_eq!(unmarked(&pile), [], "{text}");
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
        prop_assert!(matches!(&pile.unmarked[..], [bo] if bo.place == "pasted, line 2"));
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
    let pile = pile(&[
        ("form.csv", form.as_bytes()),
        ("cy.zip", b"PK\x03\x04\0"),
        ("di.xlsx", b"PK\x03\x04\0"),
        ("ed.png", b"\x89PNG\0"),
        ("flo.txt", b""),
        ("huge.txt", &vec![b' '; 20_000_001]),
        ("many.txt", "tossup race ae1\n".repeat(10_001).as_bytes()),
    ]);
    assert_eq!(marked(&pile), ["Ada"]);
    let expected = [
        "form.csv, line 2: there is no hand-in in \"Al,\"",
        "form.csv, line 4: there is no hand-in in \"Bo,sorry\"",
        "Ada (form.csv, line 5): it was handed in twice",
        "cy.zip: it is a zip. Unpack it",
        "di.xlsx: it is a workbook. Save it as CSV",
        "ed.png: it is not text",
        "flo.txt: it has no hand-in line",
        "huge.txt: the file is over the limit of 20 MB",
        "many.txt: it is over the limit of 10000 hand-ins",
    ];
    assert_eq!(pile.unmarked.len(), expected.len());
    for (unmarked, start) in pile.unmarked.iter().zip(expected) {
        assert!(unmarked.told().starts_with(start), "{}", unmarked.told());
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
            ("Bo", Some(Doubt::Twice)),
            ("BO", Some(Doubt::Twice)),
            ("Cy", Some(Doubt::OtherMatch)),
            ("Di", Some(Doubt::OtherSeed)),
        ]
    );
}
