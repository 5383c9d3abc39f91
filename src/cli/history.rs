//! `tossup history`

use std::io::Write;

use color_eyre::Result;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{output, progress};
use crate::analysis::simulation::Progress;
use crate::play::modes;
use crate::rules::words::capital;
use crate::store::archive::{Archive, Stored};
use crate::store::error::shown;
use crate::store::home::Home;

fn listed(Stored { path, digest, .. }: &Stored) -> Value {
    let header = &digest.header;
    json!({
        "path": path.to_string_lossy(),
        "seed": header.seed,
        "started": header.started,
        "origin": header.origin,
        "inherited": header.inherited,
        "played": digest.games.iter().map(|game| &game.game).collect::<Vec<_>>(),
        "games": digest.tally.games,
        "wins": digest.tally.wins,
        "losses": digest.tally.losses,
        "draws": digest.tally.draws,
        "open": digest.is_unfinished() || !digest.open.is_empty(),
        "mode": modes::of(header).ok().map(|mode| mode.id.0),
    })
}

pub fn run(home: &Home, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let reading = Progress::default();
    let archive = progress::show("{spinner} Reading the recordings", 0, &reading, || {
        Archive::open(home, &reading)
    })?;
    archive.damaged.iter().for_each(|error| output::remark("skipped", error));
    let newest_first = archive.sessions.iter().rev();
    if as_json {
        return Ok(output::json(out, &newest_first.map(listed).collect::<Vec<_>>())?);
    }
    if archive.sessions.is_empty() {
        writeln!(out, "No sessions yet.")?;
    }
    let zone = TimeZone::system();
    for stored in newest_first {
        let seed = &stored.digest.header.seed;
        writeln!(
            out,
            "{}. Seed {seed}. {}. {}.",
            stored.date(&zone),
            stored.name(home.catalog),
            capital(&stored.result())
        )?;
        writeln!(out, "  {}", shown(&stored.path))?;
    }
    Ok(())
}
