use super::rules::{DICE, Roll, VersusDice};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::{Seat, Step};
use crate::engine::words::{count, joined, percent};

pub const INFO: Info = Info {
    id: GameId("versus-dice"),
    name: "Versus Dice",
    tagline: "Your dice against the computer's, place by place. Ties are yours.",
    rules: "The computer shakes its dice, then you shake yours. They are compared place by place, unsorted.\n\
        Your die wins its place when it is greater or equal. Half the places or more wins the match.\n\
        One roll is one match.",
    pieces: Pieces::Dice,
    nature: Nature::Luck,
    measure: Measure::Chance,
    score: "places won",
    best: Best::Highest,
    value: "Chance of winning",
    options: &[DICE],
    position: &[],
};

impl Text for VersusDice {
    fn narrate(&self, _: &Self, step: Step<Roll>) -> Vec<String> {
        let Step::Throw(throw, faces) = step else { return Vec::new() };
        let mut told = vec![format!(
            "{} rolled {}.",
            self.rival().name(throw.seat),
            joined(faces.iter(), " ")
        )];
        if throw.seat == Seat::You {
            told.extend(self.places().zip(1..).map(|(place, number)| {
                let result = if place.won() { "won" } else { "lost" };
                format!("Place {number}: your {} against {}, {result}.", place.yours, place.theirs)
            }));
            let (won, dice) = (self.places_won(), self.dice());
            told.push(format!(
                "You took {won} of {dice} ({}).",
                percent(f64::from(won) / f64::from(dice))
            ));
        }
        told
    }

    fn situation(&self) -> String {
        format!("You need {} of {}.", self.needed(), count(self.dice(), "place"))
    }
}
