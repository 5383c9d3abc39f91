//! The journal: appending and resuming.

use super::{bytes_in, bytes_of, events, library_with, read_file, sample, sample_text};
use crate::rules::progress::{Progress, finish};
use crate::session::file_id::FileId;
use crate::store::error::Problem;
use crate::store::journal::Journal;
use crate::store::opening::resume;

#[test]
fn a_recording_cut_at_any_byte_keeps_every_whole_line_and_resumes_cleanly() {
    let whole = sample_text().into_bytes();
    let all = events(&sample());
    let file = FileId::new("0.jsonl");
    for length in 0..=whole.len() {
        let library = library_with(&[whole[..length].into()]);
        // A line that lacks only its ending is whole.
        let whole_lines =
            whole[..whole.len().min(length + 1)].iter().filter(|&&byte| byte == b'\n').count();
        let resumed = finish(resume(&library, &file, &Progress::default()));
        if whole_lines == 0 {
            assert!(resumed.err().unwrap().to_string().contains("no whole first line"));
            assert_eq!(bytes_in(&library, &file), whole[..length]);
            continue;
        }
        let (opened, mut journal) = resumed.unwrap();
        let kept = opened.controller.session().entries().len();
        assert!((whole_lines - 1..=whole_lines).contains(&kept), "cut at {length}");
        assert_eq!(opened.remark.is_some(), whole[length - 1] != b'\n' && whole[length] != b'\n');
        journal.append(&all[kept..]);
        assert!(journal.close().failure.is_none());
        let written = String::from_utf8(bytes_in(&library, &file)).unwrap();
        let time = ",\"at\":\"2026-03-10T20:00:00Z\"";
        assert!(written.replacen(time, "", 1).as_bytes() == whole, "cut at {length}");
    }
}

#[test]
fn a_file_never_grows_past_the_size_that_can_be_read() {
    let library = library_with(&[]);
    let all = events(&sample());
    let mut journal = Journal::new(&library, &sample().header);
    journal.most_bytes = 600;
    let receipt = journal.append(&all);
    assert!(matches!(receipt.failure.unwrap().problem, Problem::Full(_)));
    let file = receipt.file.unwrap();
    assert!((500..=600).contains(&bytes_in(&library, &file).len()));
    assert!(all.starts_with(&read_file(&library, &file)));
}

#[test]
fn bare_resume_passes_over_a_damaged_newest_file() {
    let library = library_with(&[bytes_of(&sample()), b"damaged".to_vec()]);
    let (opened, _) =
        finish(resume(&library, &FileId::new(FileId::LAST), &Progress::default())).unwrap();
    assert!(opened.remark.unwrap().contains("1.jsonl"));
    assert_eq!(events(opened.controller.session()), events(&sample()));
}
