//! What help a player had in a match, which whoever marks or races it should be told.

use super::played::Match;
use crate::rules::info::Nature;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aid {
    pub hints: bool,
    /// The session let the coach show the odds and mark each move.
    pub coach: bool,
    pub known_dice: bool,
}

impl Aid {
    pub fn of(played: &Match, coach_may_speak: bool) -> Self {
        let coach = coach_may_speak && played.setup.info().nature != Nature::Luck;
        Self { hints: played.hinted, coach, known_dice: played.knew_dice }
    }

    /// Each as what the player did. A hint says already that the coach was there.
    pub fn told(self) -> Vec<&'static str> {
        let mut told = Vec::new();
        if self.known_dice {
            told.push("knew the dice");
        }
        if self.hints {
            told.push("used hints");
        } else if self.coach {
            told.push("had the coach");
        }
        told
    }
}
