//! Opening a challenge or an answer, by what this home has played of it.

use std::sync::Arc;

use color_eyre::Result;

use super::journal::Journal;
use super::library::Library;
use super::open_session::OpenSession;
use super::opening::{open, resume_file};
use crate::analysis::digest::Digest;
use crate::play::challenge::{Challenge, Contestant, Purpose};
use crate::play::modes::class::is_one_player;
use crate::play::modes::race::{self, RaceRole};
use crate::play::request::Request;
use crate::rules::progress::Progress;
use crate::session::terms::{Name, Terms};

/// A race that has been opened here before is gone back to, finished or not.
pub async fn open_race(
    library: &Arc<Library>,
    challenge: &Challenge,
    terms: Terms,
    progress: &Progress,
) -> Result<(OpenSession, Journal)> {
    let mut request = Request { terms, ..race::request(challenge)? };
    let others = library.on_seed(&challenge.seed, None);
    let is_this_race = |other: &&Arc<Digest>| {
        other.header.settings.text("code") == request.settings.text("code")
            && could_be_by(other, request.terms.name.as_ref())
    };
    // An older recording may be a second try at it, and the first is the one that was judged.
    if let Some(earlier) = others.iter().filter(is_this_race).min_by_key(|race| race.header.order())
    {
        return Ok(resume_file(library, &earlier.file, progress)?);
    }
    let mut warning = None;
    if let Purpose::Answer(challenger) = &challenge.purpose {
        let (races, elsewhere): (Vec<_>, Vec<_>) =
            others.iter().partition(|other| is_a_race_against(challenger, other, library));
        let raced = races.into_iter().find(|race| holds(race, &challenge.sender, library));
        let has_challenged = elsewhere.into_iter().any(|other| holds(other, challenger, library));
        match (raced, has_challenged) {
            (Some(raced), false) => return Ok(resume_file(library, &raced.file, progress)?),
            (None, true) => request = request.with(race::READER, RaceRole::Challenger),
            // A stranger, or two who share this home.
            (None, false) | (Some(_), true) => {}
        }
    } else {
        let theirs = &challenge.sender.played;
        let has_met =
            |other: &Arc<Digest>| other.extent.has_met(theirs.setup.game(), theirs.number);
        warning = race::warning(&challenge.sender, others.iter().any(has_met));
    }
    let (mut opened, journal) = open(library, &request, progress).await?;
    opened.remark = warning.or(opened.remark);
    Ok((opened, journal))
}

fn is_a_race_against(challenger: &Contestant, digest: &Digest, library: &Library) -> bool {
    let opened_with = race::challenge_of(&digest.header, library.catalog);
    opened_with.is_some_and(|challenge| challenge.sender.played == challenger.played)
}

/// Only two names that differ rule it out.
fn could_be_by(digest: &Digest, name: Option<&Name>) -> bool {
    match (&digest.header.terms.name, name) {
        (Some(recorded), Some(name)) => recorded.is_the_same_as(name),
        _ => true,
    }
}

/// Whether a session is where someone played their side of a race. Two people can make the same
/// moves, so a name in the code must be the session's too.
fn holds(digest: &Digest, contestant: &Contestant, library: &Library) -> bool {
    let recorded = digest.header.terms.name.as_ref();
    if contestant.name.is_some() && !is_one_player(recorded, contestant.name.as_ref()) {
        return false;
    }
    let loaded = library.load(&digest.file, &Progress::default());
    loaded.is_ok_and(|(controller, _)| controller.session().matches().contains(&contestant.played))
}
