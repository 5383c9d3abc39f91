use super::*;

#[test]
fn the_answer_is_the_same_wherever_it_is_cut_and_whatever_is_typed() {
    for (replies, answer) in [
        ("\x1b_Gi=31;OK\x1b\\\x1b[?62;c", true),
        ("c\x1b[A\x1b_Gi=31;OK\x1b\\j\x1b[?62;1;4c", true),
        ("\x1b_Gi=31;EINVAL:no\x1b\\\x1b[?62;c", false),
        ("OK\x1b[?1;2c", false),
    ] {
        for cut in 0..replies.len() {
            let (first, rest) = replies.as_bytes().split_at(cut);
            let mut query = Query::default();
            assert_eq!([first, rest].map(|bytes| query.hear(bytes)), [None, Some(answer)]);
        }
    }
}
