//! `tossup challenge` and `tossup hand-in`

use std::io::Write;

use color_eyre::eyre::{Report, Result, ensure};

use super::args::MatchArgs;
use super::{gather, output};
use crate::analysis::digest::Digest;
use crate::games;
use crate::play::challenge::{Challenge, Contestant, Purpose};
use crate::play::controller::Controller;
use crate::play::modes::class;
use crate::rules::progress::{Progress, finish};
use crate::rules::words::{all_of, shell_word};
use crate::session::file_id::FileId;
use crate::session::terms::Name;
use crate::store::library::Library;
use crate::tasks::read_settings;
use crate::ui::settings::Settings;

/// The call was right, so having none is a failure and not a wrong call.
fn finished_match(wanted: MatchArgs, library: &Library) -> Result<Challenge> {
    let controller = match &wanted.recording {
        Some(file) => gather::load(file, library)?,
        None => last_with_a_finished_match(library)?,
    };
    controller.challenge(wanted.which).map_err(|why| Report::msg(why.0))
}

/// Or else the last session of all.
fn last_with_a_finished_match(library: &Library) -> Result<Controller> {
    let last = gather::load(&FileId::new(FileId::LAST), library)?;
    if last.session().last_finished().is_some() {
        return Ok(last);
    }
    let records = finish(library.records(&Progress::default()));
    match records.latest(|digest| digest.tally.games > 0) {
        Some(digest) => gather::load(&digest.file, library),
        None => Ok(last),
    }
}

pub fn challenge(wanted: MatchArgs, library: &Library, out: &mut dyn Write) -> Result<()> {
    let mut settings = Settings::new(games::keymap());
    read_settings(&mut settings, library).iter().for_each(|why| output::remark("warning", why));
    let challenge = finished_match(wanted, library)?;
    Ok(writeln!(out, "{}", challenge.line(settings.web_address.as_ref())?)?)
}

/// The latest, or on a computer that students share, the one under this name.
fn todays_class_match(name: Option<&Name>, library: &Library) -> Result<Option<FileId>> {
    let records = finish(library.records(&Progress::default()));
    let is_todays = |digest: &Digest| {
        digest.header.mode.as_deref() == Some(class::INFO.id.0)
            && records.last_day_of(digest) == records.today
    };
    let is_theirs = |digest: &Digest| class::is_one_player(digest.header.terms.name.as_ref(), name);
    let theirs = records.latest(|digest| is_todays(digest) && is_theirs(digest));
    let Some(digest) = theirs.or(records.latest(is_todays)) else { return Ok(None) };
    ensure!(
        !digest.is_unfinished(),
        "today's class match is unfinished. Finish it first, with: tossup resume {}",
        shell_word(&digest.file.0.to_string_lossy()).unwrap_or("and its path".into())
    );
    Ok(Some(digest.file.clone()))
}

pub fn hand_in(
    mut wanted: MatchArgs,
    name: Option<Name>,
    library: &Library,
    out: &mut dyn Write,
) -> Result<()> {
    if wanted.recording.is_none() && wanted.which.is_none() {
        wanted.recording = todays_class_match(name.as_ref(), library)?;
    }
    let mut hand_in = Challenge { purpose: Purpose::HandIn, ..finished_match(wanted, library)? };
    hand_in.sender.name = name.or(hand_in.sender.name);
    let Contestant { name, aid, played } = &hand_in.sender;
    let game = played.setup.info().name;
    output::remark(
        "note",
        format!("this is {game} on the seed {}: {}", hand_in.seed, played.told()),
    );
    if !aid.told().is_empty() {
        output::remark("note", format!("the line says that you {}", all_of(aid.told())));
    }
    if name.is_none() {
        output::remark("warning", "this line has no name. Add --name and yours, in quotes");
    }
    Ok(writeln!(out, "{}", hand_in.line(None)?)?)
}
