//! `tossup challenge` and `tossup hand-in`

use std::io::Write;

use color_eyre::{Report, Result};

use super::{gather, output};
use crate::games;
use crate::play::challenge::{Challenge, Purpose};
use crate::session::file_id::FileId;
use crate::session::session::Session;
use crate::session::terms::Name;
use crate::store::library::Library;
use crate::tasks::read_settings;
use crate::ui::settings::Settings;

/// The call was right, so having none is a failure and not a wrong call.
fn latest(session: &Session) -> Result<Challenge> {
    Challenge::latest(session).map_err(|why| Report::msg(why.0))
}

pub fn challenge(wanted: &FileId, library: &Library, out: &mut dyn Write) -> Result<()> {
    let mut settings = Settings::new(games::keymap());
    read_settings(&mut settings, library).iter().for_each(|why| output::remark("warning", why));
    let challenge = latest(gather::load(wanted, library)?.session())?;
    Ok(writeln!(out, "{}", challenge.line(settings.web_address.as_ref())?)?)
}

pub fn hand_in(
    wanted: &FileId,
    name: Option<Name>,
    library: &Library,
    out: &mut dyn Write,
) -> Result<()> {
    let controller = gather::load(wanted, library)?;
    let challenge = latest(controller.session())?;
    let name = name.or(controller.session().header.terms.name.clone());
    if name.is_none() {
        output::remark("warning", "this line has no name. Add --name and yours, in quotes");
    }
    let hand_in = Challenge { purpose: Purpose::HandIn(name), ..challenge };
    Ok(writeln!(out, "{}", hand_in.line(None)?)?)
}
