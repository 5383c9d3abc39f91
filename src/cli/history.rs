//! `tossup history`

use std::io::Write;

use color_eyre::Result;
use serde_json::{Value, json};

use super::output;
use crate::engine::words::capital;
use crate::games;
use crate::store::archive::{Archive, Stored};
use crate::store::home::Home;
use crate::store::shown;

fn listed(Stored { path, digest, .. }: &Stored) -> Value {
    let (header, tally) = (&digest.header, digest.tally());
    json!({
        "path": path.to_string_lossy(),
        "seed": header.seed,
        "started": header.started,
        "origin": header.origin,
        "inherited": header.inherited,
        "played": digest.games.iter().map(|info| info.id).collect::<Vec<_>>(),
        "games": tally.games,
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "open": digest.open,
    })
}

pub fn run(home: &Home, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let archive = Archive::open(home, games::lookup)?;
    archive.damaged.iter().for_each(|error| output::remark("skipped", error));
    let newest_first = archive.sessions.iter().rev();
    if as_json {
        return Ok(output::json(out, &newest_first.map(listed).collect::<Vec<_>>())?);
    }
    if archive.sessions.is_empty() {
        writeln!(out, "No sessions yet.")?;
    }
    for Stored { path, digest, date } in newest_first {
        writeln!(
            out,
            "{date}. Seed {}. {}. {}.\n  {}",
            digest.header.seed,
            digest.game_names(),
            capital(&digest.result()),
            shown(path)
        )?;
    }
    Ok(())
}
