//! Recordings as people save them, and damaged ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{events, read, sample, sample_text, utf16};
use crate::games::testing::throws;
use crate::session::session::Session;
use crate::store::error::Problem;

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = sample_text();
    let reordered = text.lines().map(|line| {
        let fields: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        serde_json::Value::Object(
            fields.into_iter().rev().chain([("mood".into(), "calm".into())]).collect(),
        )
        .to_string()
            + "\n"
    });
    for variant in [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        format!("\n{}", text.replace('\n', "\n \n")).into_bytes(),
        text.trim_end().into(),
        reordered.collect::<String>().into_bytes(),
        text.replace('\n', "\n{\"kind\":\"emote\",\"seat\":\"left\"}\n{\"note\":1}\n").into_bytes(),
    ] {
        assert_eq!(events(&read(&variant).unwrap()), events(&sample()));
    }
}

#[test]
fn what_does_not_fit_is_named() {
    let text = sample_text();
    for (from, to, message) in [
        ("\"tossup\":1", "\"tossup\":3", "newer version"),
        ("\"tossup\":1", "\"tossup\":2,\"mode\":\"snakes\"", "newer version"),
        ("versus-dice", "snakes", "newer version"),
        ("}\n{", "}\r{", "bare carriage return"),
        ("café", "cafe", "expected seat"),
        (
            "\"move\":\"roll\"",
            "\"move\":\"hold\"",
            "expected seat 0's move (roll), found seat 0's move \"hold\"",
        ),
        ("\"score\":", "\"score\":9", "with score 9"),
        (
            "\"match\":2,\"kind\":\"start\"",
            "\"match\":7,\"kind\":\"start\"",
            "expected the start of match 2",
        ),
        ("\"match\":2,\"kind\":\"move\"", "\"match\":0,\"kind\":\"move\"", "an open match"),
        ("\"goal\":10", "\"goal\":1", "from 10 to 200"),
        ("{\"tossup\"", "{\"other\"", "not a Tossup recording"),
        ("\"hint\"", &format!("\"{}\"", "x".repeat(70_000)), "64 KB"),
    ] {
        let problem = read(text.replacen(from, to, 1).as_bytes()).err().expect(from).to_string();
        assert!(problem.contains(message), "{problem}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Damage may be harmless, or read as a cut. It never yields a different history.
    #[test]
    fn damaged_bytes_give_an_error_or_a_true_beginning(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), 0..3), 1..4)) {
        thread_local!(static SAMPLE: (String, Session) = (sample_text(), sample()));
        SAMPLE.with(|(text, sample)| {
            let mut bytes = text.clone().into_bytes();
            for (index, byte, how) in damage {
                let at = index.index(bytes.len());
                match how {
                    0 => bytes[at] = byte,
                    1 => bytes.insert(at, byte),
                    _ => _ = bytes.remove(at),
                }
            }
            if let Ok(session) = read(&bytes) {
                for (played, truth) in session.matches().iter().zip(sample.matches()) {
                    assert!(throws(truth).starts_with(&throws(played)));
                }
            }
        });
    }

    #[test]
    fn a_changed_draw_or_a_lost_one_is_always_an_error(which in any::<prop::sample::Index>(), face in 7..256, lose in any::<bool>()) {
        thread_local!(static TEXT: String = sample_text());
        let mut lines: Vec<String> = TEXT.with(|text| text.lines().map(String::from).collect());
        let draws: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].contains("\"match\":1,\"kind\":\"draw\"")).collect();
        let at = *which.get(&draws);
        lines[at] = if lose { String::new() } else { lines[at].replace('[', &format!("[{face},")) };
        let problem = read(lines.join("\n").as_bytes()).err().map(|error| error.problem);
        prop_assert!(matches!(problem, Some(Problem::Mismatch(_))));
    }
}

#[test]
fn a_second_first_line_is_refused() {
    let text = sample_text();
    let first_line = text.split_inclusive('\n').next().unwrap();
    let error = read(format!("{first_line}{text}").as_bytes()).err().unwrap();
    assert!(error.line == Some(2) && error.to_string().contains("a second first line"));
}
