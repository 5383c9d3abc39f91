use super::*;

#[test]
fn a_quick_connection_keeps_the_beat_and_a_slow_one_drops_frames() {
    let due = Instant::now();
    let ms = Duration::from_millis;
    assert_eq!(next_frame(due, due + ms(3), ms(1)), due + FRAME);
    assert_eq!(next_frame(due, due, ms(40)), due + ms(80));
    assert_eq!(next_frame(due, due + ms(500), ms(1)), due + ms(500) + FRAME);
}
