use super::odds::Chances;
use super::playbook::PLAYBOOK;
use super::rules::{BUST, GOAL, Move, Pig, SIDES, VS};
use crate::rules::game::{Game, Highlight, Narration, Playbook, Readout, Wording};
use crate::rules::goal_race::FIRST;
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::turn::Step;
use crate::rules::words::{count, either, percent};

/// Losing this much in one turn is a moment.
const BIG_TURN: u16 = 25;
/// What a roll adds on average, if it is no 1.
const MEAN_ROLL: u16 = 4;
/// About what one good turn makes.
const NEAR: u16 = 22;

const INFO: Info = Info {
    id: GameId("pig"),
    name: "Pig",
    medal: Medal(Art::Pig, Enamel::Pink),
    tagline: "Roll as often as you dare. A 1 takes the whole turn away.",
    rules: "Roll one die as often as you like, adding each face to your turn total.\n\
        A 1 loses that total and ends your turn. Hold to bank it and pass the die.\n\
        The first to reach the goal, turn total included, wins at once.",
    pieces: PieceKind::Dice,
    nature: Nature::SKILL,
    measure: Measure::WinChance,
    score: "points",
    best: Some(Best::Lowest("turns to win")),
    value: "The mover's chance of winning when both play best",
    options: &[GOAL, FIRST, VS],
    opening: &[FIRST],
    position: &["me", "them", "turn"],
};

impl Wording for Pig {
    fn situation(&self) -> String {
        format!("{} {} at risk.", self.race.situation(), self.race.at_risk)
    }

    fn standing(&self) -> String {
        self.race.standing()
    }

    fn brief(&self) -> String {
        format!("{} with {} at risk", self.standing(), self.race.at_risk)
    }

    fn choices(&self) -> String {
        either(self.moves())
    }
}

impl Narration for Pig {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        let name = self.opponent().name(before.race.mover);
        let banked = self.race.banked[before.race.mover];
        let told = match step {
            Step::Move(_, Move::Roll) => return Vec::new(),
            Step::Move(_, Move::Hold) => format!("held {}, making {banked}", before.race.at_risk),
            Step::Throw(_, faces) => match faces[0] {
                BUST if before.race.at_risk == 0 => "rolled a 1, and the turn is over".into(),
                BUST => format!("rolled a 1 and lost {}", before.race.at_risk),
                face if self.race.winner().is_some() => {
                    format!("rolled a {face} and reached {banked}")
                }
                face => format!("rolled a {face}. Turn total {}", self.race.at_risk),
            },
        };
        vec![format!("{name} {told}.")]
    }

    fn readouts(&self, _: &Chances) -> Vec<Readout> {
        vec![("Rolling a 1".into(), percent(1.0 / f64::from(SIDES)))]
    }

    fn doing(&self, choice: Move) -> String {
        format!("{choice}ing")
    }

    fn reason(&self, chances: &Chances, best: Move, _: Move) -> String {
        let [me, them] = self.race.scores();
        let at_risk = self.race.at_risk;
        let you_need = self.race.needed() - at_risk;
        let they_need = self.race.goal - them;
        let rolls = count(you_need.div_ceil(MEAN_ROLL), "roll");
        match best {
            Move::Roll if you_need <= NEAR => {
                format!(
                    "with {at_risk} at risk you lack only {you_need}, so about {rolls} would win"
                )
            }
            Move::Roll if they_need <= 2 * NEAR => {
                format!("they need only {they_need}, so you may not get many more turns")
            }
            Move::Hold if self.is_ending() => {
                format!("the goal is still about {rolls} away, too many to stake {at_risk} on")
            }
            _ if you_need <= 2 * NEAR && best == Move::Hold => {
                format!(
                    "banking {at_risk} leaves only {you_need} to go, so it is not worth risking"
                )
            }
            Move::Hold => format!("at {me} to {them}, {at_risk} is already too much to risk"),
            Move::Roll => {
                let aim = self.best_hold(chances).map_or("the goal".into(), |at| at.to_string());
                format!("at {me} to {them}, {at_risk} is too little to bank, so roll on to {aim}")
            }
        }
    }

    fn highlight(&self, before: &Self) -> Option<Highlight> {
        let is_bust = before.rolling && self.die.is_some_and(|(_, face)| face == BUST);
        (is_bust && before.race.at_risk >= BIG_TURN)
            .then(|| Highlight::Disaster(format!("{} gone!", before.race.at_risk)))
    }
}
