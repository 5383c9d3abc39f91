use rand::Rng;

use super::*;
use crate::rules::seat::Seat::{Them, You};

fn dice(seed: &str, game: &'static str, number: u32) -> Dice {
    Dice::new(StreamKey::of_match(&seed.parse().unwrap(), GameId(game), number))
}

#[test]
fn the_published_vectors_hold_all_at_once_and_one_by_one() {
    for (seed, game, number, seat, turn, sides, expected) in [
        ("demo", "versus-dice", 1, Them, 0, 6, &[6, 6, 2, 2][..]),
        ("demo", "versus-dice", 1, You, 0, 6, &[3, 1, 5, 1]),
        ("demo", "exact-change", 2, You, 0, 99, &[69]),
        ("demo", "pig", 1, Them, 7, 6, &[4, 6, 2, 2, 3, 5]),
        ("Café", "pig", 1, You, 0, 6, &[1, 2, 4, 2, 5, 3]),
        ("Cafe\u{301}", "pig", 1, You, 0, 6, &[1, 2, 4, 2, 5, 3]),
    ] {
        let throw = Throw { seat, turn, count: expected.len() as u8, sides };
        assert_eq!(&*dice(seed, game, number).throw(throw), expected);
        let mut dice = dice(seed, game, number);
        for &face in expected {
            assert_eq!(*dice.throw(Throw { count: 1, ..throw }), [face]);
        }
    }
}

#[test]
fn a_long_turn_does_not_shift_the_next() {
    let mut dice = dice("demo", "pig", 1);
    dice.throw(Throw { seat: Them, turn: 6, count: 17, sides: 6 });
    assert_eq!(*dice.throw(Throw { seat: Them, turn: 7, count: 3, sides: 6 }), [4, 6, 2]);
}

#[test]
fn words_past_the_last_whole_multiple_are_skipped() {
    let (key, limit) = (dice("demo", "pig", 1).key, 3 << 30);
    let (mut raw, mut stream) = (key.stream(0), key.stream(0));
    for word in (0..100).map(|_| raw.next_u32()).filter(|&word| word < limit) {
        assert_eq!(stream.below(limit), word);
    }
}
