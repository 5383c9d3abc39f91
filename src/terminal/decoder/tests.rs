use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SEQUENCES: [&str; 18] = [
    "\x1b",
    "\x1b[A",
    "\x1b[D",
    "\x1bOB",
    "\x1b[6~",
    "\x1b[1;5C",
    "\x1b[<0;24;14M",
    "\x1b[<0;24;14m",
    "\x1b[M !!",
    "\x1b[M \x7f\x7f",
    "\x1b]11;rgb:1e1e/2a2a/3b3b\x07j",
    "\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.26)\x1b\\k",
    "\x1b[200~3 q\x1b[A\x1b[201~",
    " ",
    "q",
    "5",
    "й",
    "\r",
];

fn alone(sequence: &str) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let mut events = decoder.feed(sequence.as_bytes());
    events.extend(decoder.expire());
    events
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sequences_mean_the_same_wherever_they_are_cut(
        sequences in prop::collection::vec(prop::sample::select(&SEQUENCES[..]), 1..8),
        cuts in prop::collection::vec(1..6_usize, 100),
    ) {
        let expected: Vec<Event> = sequences.iter().flat_map(|sequence| alone(sequence)).collect();
        prop_assert_eq!(expected.len(), sequences.len());
        let bytes = sequences.concat().into_bytes();
        let mut rest = &bytes[..];
        let mut decoder = Decoder::default();
        let mut events = Vec::new();
        for cut in cuts.into_iter().chain([usize::MAX]) {
            let (chunk, after) = rest.split_at(cut.min(rest.len()));
            events.extend(decoder.feed(chunk));
            rest = after;
        }
        events.extend(decoder.expire());
        prop_assert_eq!(events, expected);
    }
}

#[test]
fn a_tail_that_comes_too_late_is_dropped_and_not_typed() {
    let mut decoder = Decoder::default();
    decoder.feed(b"\x1b");
    assert_eq!(Vec::from_iter(decoder.expire()), alone("\x1b"));
    assert_eq!(decoder.feed(b"[<0;24;14Mq"), alone("q"));
}

#[test]
fn a_reply_is_dropped_even_if_it_is_late_or_never_ended() {
    assert_eq!(alone("\x1b]52;c;cQ==\x1b\\q"), alone("q"));
    assert_eq!(alone("\x1bP1+r\x1b[A"), alone("\x1b[A"));
    assert_eq!(alone("\x1b_G\x03"), alone("\x03"));
    let mut decoder = Decoder::default();
    decoder.feed(b"\x1b");
    decoder.expire();
    assert_eq!(decoder.feed(b"_Gi=31;OK\x1b\\q"), alone("q"));
}

#[test]
fn an_old_mouse_report_of_column_95_is_a_click_there() {
    assert!(matches!(alone("\x1b[M \x7f!")[..], [Event::Mouse(click)] if click.column == 94));
}

#[test]
fn an_unknown_report_or_an_endless_paste_is_never_keys() {
    assert_eq!(alone("\x1b[?2026;2$y\x1b[>1;10;0c\x1b[?62;c\x1b[?62;1;4cq"), alone("q"));
    let events = alone(&format!("\x1b[200~{}\x1b[201~", "q".repeat(100_000)));
    assert!(matches!(&events[..], [Event::Paste(text)] if text.len() < 33_000));
}
