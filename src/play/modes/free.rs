//! Free play: any game, as often as the player likes, with the coach at hand.

use crate::play::card;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report};
use crate::play::request::ModeId;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::session::played::Match;
use crate::session::session::Session;

pub const INFO: ModeInfo = ModeInfo {
    id: ModeId::FREE,
    under: None,
    keys: &["seed"],
    name: "Free play",
    medal: Medal(Art::Cubes, Enamel::Green),
    tagline: "Any game, with any options.",
    rules: "",
    key: None,
    matches: Matches::Picked,
    notes: &[],
    looks_back: LooksBack::Never,
    plan: |request, _| Ok(Plan::seeded(request, Pairs::default())),
    build: |_, _| Ok(Box::new(FreePlay)),
    status: None,
};

/// Practice from the middle of a recording. It is open beside free play, and does not take its place.
pub static BRANCH: ModeInfo = ModeInfo { id: ModeId("branch"), name: "Branch", ..INFO };

#[derive(Clone)]
struct FreePlay;

impl Mode for FreePlay {
    fn title(&self) -> String {
        String::new()
    }

    fn coach(&self) -> Coach {
        Coach::Speaks
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        Ok(Next::AnyGame)
    }

    fn card(
        &self,
        session: &Session,
        played: &Match,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let mut card = card::reviewed(played, known)?;
        card::add_feats(&mut card, session, played, known)?;
        card.parts.extend(played.harder().map(|(harder, _)| Part::plain(harder.invitation)));
        Ok(card)
    }
}
