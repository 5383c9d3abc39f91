use super::odds::place_chance;
use super::rules::{DICE, Move, VersusDice};
use crate::rules::game::{Game, Highlight, Narration, Readout, Wording, decimal};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::seat::Seat;
use crate::rules::turn::Step;
use crate::rules::words::{count, joined, percent};

const INFO: Info = Info {
    id: GameId("versus-dice"),
    name: "Versus Dice",
    medal: Medal(Art::CrossedSwords, Enamel::Red),
    tagline: "Your dice against the computer's, place by place. Ties are yours.",
    rules: "The computer shakes its dice, then you shake yours. They are compared place by place, unsorted.\n\
        Your die wins its place when it is greater or equal. Half the places or more wins the match.\n\
        One roll is one match.",
    pieces: PieceKind::Dice,
    nature: Nature::Luck,
    measure: Measure::WinChance,
    score: "places won",
    best: Some(Best::Highest("places won")),
    value: "Chance of winning",
    options: &[DICE],
    opening: &[],
    position: &[],
};

impl Wording for VersusDice {
    fn situation(&self) -> String {
        format!("You need {} of {}.", self.needed(), count(self.dice, "place"))
    }

    fn standing(&self) -> String {
        format!("{} of {}", self.places_won(), self.dice)
    }

    fn choices(&self) -> String {
        Move::Roll.to_string()
    }
}

impl Narration for VersusDice {
    const INFO: &'static Info = &INFO;

    fn narrate(&self, _: &Self, step: Step<Move>) -> Vec<String> {
        let Step::Throw(seat, faces) = step else { return Vec::new() };
        let mut told =
            vec![format!("{} rolled {}.", self.opponent().name(seat), joined(faces, " "))];
        if seat == Seat::You {
            told.extend(self.places().zip(1..).map(|(place, number)| {
                let result = if place.won() { "won" } else { "lost" };
                format!("Place {number}: your {} against {}, {result}.", place.yours, place.theirs)
            }));
            let share = percent(f64::from(self.places_won()) / f64::from(self.dice));
            let standing = self.standing();
            told.push(format!("{standing} ({share}) greater than or equal to the computer's."));
        }
        told
    }

    fn readouts(&self, chance: &f64) -> Vec<Readout> {
        let one_die = percent(decimal(place_chance(None, None)));
        vec![("Any match".into(), percent(*chance)), ("One place".into(), one_die)]
    }

    fn highlight(&self, _: &Self) -> Option<Highlight> {
        // That is under one match in 50.
        let is_sweep = self.dice >= 8 && self.places_won() == self.dice;
        is_sweep.then(|| Highlight::Triumph("Every place!".into()))
    }
}
