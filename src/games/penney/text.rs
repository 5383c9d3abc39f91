use super::rules::{FIRST, LENGTH, Penney, Pick, VS};
use crate::engine::game::{Best, Game, GameId, Info, Nature, Pieces, Text};
use crate::engine::measure::Measure;
use crate::engine::turn::{Seat, Side, Step};

pub const INFO: Info = Info {
    id: GameId("penney"),
    name: "Penney's Game",
    tagline: "Pick a run of heads and tails that will come up before theirs. Every run can be beaten.",
    rules: "Each player picks a different run of heads and tails. The second to pick knows the first's.\n\
        One coin is tossed until one of the runs appears, and its owner wins.\n\
        All runs are equally likely, yet every run has another that tends to come first.",
    pieces: Pieces::Coins,
    nature: Nature::SKILL,
    measure: Measure::Chance,
    score: "tosses made",
    best: Best::LowestWin,
    value: "Your chance of winning",
    options: &[LENGTH, FIRST, VS],
    position: &["theirs", "mine"],
};

impl Text for Penney {
    fn narrate(&self, _: &Self, step: Step<Pick>) -> Vec<String> {
        vec![match step {
            Step::Move(seat, Pick(run)) => format!("{} picked {run}.", self.rival().name(seat)),
            Step::Throw(_, faces) => {
                let made =
                    self.winner().map_or(String::new(), |_| format!(", making {}", self.recent));
                format!("Toss {}: {}{made}.", self.tosses, Side::drawn(faces[0]))
            }
        }]
    }

    fn situation(&self) -> String {
        match self.picks[Seat::Them].or(self.picks[Seat::You]) {
            Some(run) => format!("The run to beat is {run}."),
            None => "The first pick is open.".into(),
        }
    }

    fn choices(&self) -> String {
        let example = self.moves().get(1).map_or(String::new(), Pick::to_string);
        format!("pick and {} letters, each H or T, as in {example}", self.length)
    }
}
