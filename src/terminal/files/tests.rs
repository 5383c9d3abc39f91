//! What can go wrong with a real folder.

use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::rules::progress::{Progress, finish};
use crate::store::journal::Journal;
use crate::store::library::Library;
use crate::store::opening::resume;
use crate::store::testing::library;
use crate::store::tests::{events, read_file, sample, sample_text};

fn in_a_folder() -> (TempDir, Arc<Library>, PathBuf) {
    let folder = TempDir::new().unwrap();
    let folders = Folders::at(folder.path());
    let recordings = folders.recordings.clone();
    (folder, library(folders), recordings)
}

#[test]
fn a_second_resume_is_told_and_two_new_sessions_never_share_a_file() {
    let (_folder, library, _) = in_a_folder();
    let sample = sample();
    let mut journals = [(); 2].map(|()| Journal::new(&library, &sample.header));
    assert!(library.find(&FileId::new(FileId::LAST)).is_err());
    let [first, second] = journals.each_mut().map(|it| it.append(&events(&sample)).file.unwrap());
    assert_ne!(first, second);
    let refusal = finish(resume(&library, &first, &Progress::default())).err().unwrap();
    assert!(refusal.to_string().contains("open in another"));
    assert_eq!(read_file(&library, &first), events(&sample));
    // A session that finishes opening after its screen was left is dropped, not closed.
    drop(journals);
    for _ in 0..100 {
        finish(resume(&library, &first, &Progress::default())).unwrap();
    }
}

#[test]
fn lines_that_could_not_be_written_are_written_later() {
    let (_folder, library, recordings) = in_a_folder();
    let all = events(&sample());
    fs::write(&recordings, "in the way").unwrap();
    let mut journal = Journal::new(&library, &sample().header);
    assert!(journal.append(&all[..4]).failure.is_some());
    fs::remove_file(&recordings).unwrap();
    assert_eq!(read_file(&library, &journal.append(&all[4..]).file.unwrap()), all);
}

#[cfg(unix)]
#[test]
fn a_session_whose_folder_is_deleted_is_saved_again_whole() {
    let (_folder, library, recordings) = in_a_folder();
    let all = events(&sample());
    let mut journal = Journal::new(&library, &sample().header);
    journal.append(&all[..4]);
    fs::remove_dir_all(&recordings).unwrap();
    assert_eq!(read_file(&library, &journal.append(&all[4..]).file.unwrap()), all);
}

#[test]
fn the_cache_is_never_stale_and_can_be_damaged_or_deleted() {
    let (folder, first, recordings) = in_a_folder();
    let file = Journal::new(&first, &sample().header).append(&events(&sample())).file.unwrap();
    let games = || {
        let records = finish(library(Folders::at(folder.path())).records(&Progress::default()));
        records.all().map(|digest| digest.tally.games).sum::<u64>()
    };
    // A file is only cached once its time has settled.
    let cache = recordings.with_file_name("summaries.cache");
    while !cache.exists() {
        assert_eq!(games(), 2);
    }
    let cached = fs::read(&cache).unwrap();
    let miscounted = cached.iter().map(|&byte| if byte == 1 { 7 } else { byte }).collect();
    for damaged in [miscounted, cached[..cached.len() / 2].into(), Vec::new()] {
        fs::write(&cache, damaged).unwrap();
        assert_eq!(games(), 2);
    }
    // The same length and the same date, but no longer a recording.
    let modified = fs::metadata(&file.0).unwrap().modified().unwrap();
    fs::write(&file.0, sample_text().replace("café", "cafè")).unwrap();
    if cfg!(unix) {
        File::options().write(true).open(&file.0).unwrap().set_modified(modified).unwrap();
    }
    assert_eq!(games(), 0);
}

#[test]
fn on_macos_only_a_configuration_that_is_there_already_stays_in_preferences() {
    let folder = TempDir::new().unwrap();
    let [usual, beside, linux] = ["Library/Preferences", "Library/Application Support", ".config"]
        .map(|place| folder.path().join(place).join("tossup/config.toml"));
    let chosen = |usual: &Path| config_among(usual.into(), beside.clone());
    assert_eq!((chosen(&usual), chosen(&linux)), (beside.clone(), linux.clone()));
    replace::replace(&usual, b"").unwrap();
    assert_eq!(chosen(&usual), usual);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_synced_is_no_failure() {
    let file = File::create("/dev/null").unwrap();
    assert!(file.sync_data().is_err() && replace::sync(&file).is_ok());
}
