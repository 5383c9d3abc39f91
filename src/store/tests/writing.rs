//! The journal: appending, resuming, and what can go wrong with the disk.

use std::fs;

use super::{bytes_of, events, home_with, read_file, sample, sample_text};
use crate::analysis::simulation::Progress;
use crate::store::error::Problem;
use crate::store::journal::Journal;
use crate::store::saved::Saved;

#[test]
fn a_recording_cut_at_any_byte_keeps_every_whole_line_and_resumes_cleanly() {
    let (folder, home) = home_with(&[]);
    let whole = sample_text().into_bytes();
    let all = events(&sample());
    let path = folder.path().join("cut.jsonl");
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        // A line that lacks only its ending is whole.
        let whole_lines =
            whole[..whole.len().min(length + 1)].iter().filter(|&&byte| byte == b'\n').count();
        let resumed = Saved::resume(&home, &path, &Progress::default());
        if whole_lines == 0 {
            assert!(resumed.err().unwrap().to_string().contains("no whole first line"));
            assert_eq!(fs::read(&path).unwrap(), whole[..length]);
            continue;
        }
        let mut resumed = resumed.unwrap();
        let kept = resumed.controller.session().entries().len();
        assert!((whole_lines - 1..=whole_lines).contains(&kept), "cut at {length}");
        assert_eq!(resumed.remark.is_some(), whole[length - 1] != b'\n' && whole[length] != b'\n');
        resumed.journal.append(&all[kept..]).unwrap();
        resumed.journal.close().1.unwrap();
        assert!(fs::read(&path).unwrap() == whole, "cut at {length}");
    }
}

#[test]
fn a_second_resume_is_told_and_two_new_sessions_never_share_a_file() {
    let (_folder, home) = home_with(&[]);
    let sample = sample();
    let [mut first, mut second] = [(); 2].map(|()| Journal::new(&home, &sample.header));
    assert!(home.list().unwrap().is_empty());
    first.append(&events(&sample)).unwrap();
    second.append(&events(&sample)).unwrap();
    assert_ne!(first.path(), second.path());
    let path = first.path().unwrap();
    assert!(matches!(
        Saved::resume(&home, path, &Progress::default()).err().unwrap().problem,
        Problem::Busy
    ));
    assert_eq!(read_file(path), events(&sample));
}

/// The runtime drops a session that finishes opening after its screen was left.
#[test]
fn a_session_that_is_dropped_can_be_resumed_at_once() {
    let (_folder, home) = home_with(&[bytes_of(&sample())]);
    for _ in 0..100 {
        Saved::resume_last(&home, &Progress::default()).unwrap();
    }
}

#[test]
fn lines_that_could_not_be_written_are_written_later() {
    let (_folder, home) = home_with(&[]);
    let all = events(&sample());
    fs::write(&home.recordings, "in the way").unwrap();
    let mut journal = Journal::new(&home, &sample().header);
    assert!(journal.append(&all[..4]).is_err());
    fs::remove_file(&home.recordings).unwrap();
    journal.append(&all[4..]).unwrap();
    assert_eq!(read_file(journal.path().unwrap()), all);
}

#[cfg(unix)]
#[test]
fn a_session_whose_folder_is_deleted_is_saved_again_whole() {
    let (_folder, home) = home_with(&[]);
    let all = events(&sample());
    let mut journal = Journal::new(&home, &sample().header);
    journal.append(&all[..4]).unwrap();
    fs::remove_dir_all(&home.recordings).unwrap();
    journal.append(&all[4..]).unwrap();
    assert_eq!(read_file(journal.path().unwrap()), all);
}

#[test]
fn a_file_never_grows_past_the_size_that_can_be_read() {
    let (_folder, home) = home_with(&[]);
    let all = events(&sample());
    let mut journal = Journal::new(&home, &sample().header);
    journal.most_bytes = 600;
    assert!(matches!(journal.append(&all).unwrap_err().problem, Problem::Full(_)));
    let path = journal.path().unwrap();
    let kept = read_file(path);
    assert!((500..=600).contains(&path.metadata().unwrap().len()) && all.starts_with(&kept));
}

#[test]
fn bare_resume_passes_over_a_damaged_newest_file() {
    let (_folder, home) = home_with(&[bytes_of(&sample()), b"damaged".to_vec()]);
    let resumed = Saved::resume_last(&home, &Progress::default()).unwrap();
    assert!(
        resumed.remark.unwrap().contains("1.jsonl")
            && events(resumed.controller.session()) == events(&sample())
    );
}
