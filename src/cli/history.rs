//! `tossup history`

use std::io::Write;

use color_eyre::eyre::{Result, bail};
use serde_json::{Value, json};

use super::{output, progress};
use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::plain::lists;
use crate::play::modes;
use crate::play::request::ModeId;
use crate::rules::progress::finish;
use crate::store::library::Library;

fn listed(digest: &Digest) -> Value {
    let header = &digest.header;
    json!({
        "path": digest.file,
        "seed": header.seed,
        "started": header.started,
        "last_played": digest.played,
        "origin": header.origin,
        "inherited": header.inherited,
        "played": digest.games.iter().map(|game| &game.game).collect::<Vec<_>>(),
        "games": digest.tally.games,
        "wins": digest.tally.wins,
        "losses": digest.tally.losses,
        "draws": digest.tally.draws,
        "open": digest.is_unfinished() || !digest.open.is_empty(),
        "mode": modes::of(header).ok().map(|mode| if mode.picks_games() { ModeId::FREE.0 } else { mode.id.0 }),
    })
}

/// Names each file that was left out, and fails if none could be listed.
pub fn report_trouble(records: &Records) -> Result<()> {
    records.damaged.iter().for_each(|(_, why)| output::remark("skipped", why));
    records.unlisted.iter().try_for_each(|why| bail!("{why}"))
}

pub fn run(library: &Library, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let records = progress::spin("Reading the recordings", |done| finish(library.records(done)));
    report_trouble(&records)?;
    if as_json {
        return Ok(output::json(out, &Vec::from_iter(records.by_recency().map(listed)))?);
    }
    Ok(output::lines(out, lists::history(&records))?)
}
