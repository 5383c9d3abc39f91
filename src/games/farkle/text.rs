use super::playbook::{PLAYBOOK, Threat};
use super::rules::{Farkle, GOAL, Move, Phase, SCORING, VS};
use super::scoring::{DICE, steps};
use super::solver::Solver;
use crate::rules::game::{Game, Highlight, Narration, Odds, Playbook, Readout, Wording};
use crate::rules::goal_race::FIRST;
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::turn::Step;
use crate::rules::words::{count, either, joined, percent};

/// Losing this much in one turn is a moment.
const BIG_TURN: u16 = 600;
/// About what one good roll scores.
const WITHIN_A_ROLL: u16 = 300;

const INFO: Info = Info {
    id: GameId("farkle"),
    name: "Farkle",
    medal: Medal(Art::Cubes, Enamel::Green),
    tagline: "Set aside what scores, then bank it or roll the rest. Score nothing, and the turn is gone.",
    rules: "Roll six dice, and set aside some that score. Then roll the rest, or bank the turn's points. A roll in which nothing scores loses them. Once all six are aside, roll all six again.\n\
        A 1 scores 100, and a 5 scores 50. Three 1s score 1,000, and three of another face 100 times that face. Only dice from one roll combine.\n\
        With full scoring, each more of a kind doubles the triple, and 1 to 6 or three pairs score 1,500.\n\
        Banking enough to reach the goal wins at once.",
    pieces: PieceKind::Dice,
    nature: Nature::SKILL,
    measure: Measure::WinChance,
    score: "points",
    best: Some(Best::Lowest("turns to win")),
    value: "The mover's chance of winning when both play best",
    options: &[GOAL, SCORING, FIRST, VS],
    opening: &[FIRST],
    position: &["me", "them", "turn", "dice"],
};

impl Farkle {
    /// Why the scores favour `best`, if it would not beat `other` with the scores level.
    fn told_by_the_scores(&self, solver: &Solver, best: Move, other: Move) -> Option<String> {
        let [me, them] = self.race.scores();
        let mut level = *self;
        level.race.banked = [me; 2];
        let [good, bad] =
            [best, other].map(|choice| level.after(choice).worth(solver, self.race.mover));
        let (gap, total) = (me.abs_diff(them), self.bankable());
        match (best, other) {
            _ if good > bad => None,
            (Move::Bank, _) if me > them => {
                Some(format!("you are {gap} ahead, and a sure {total} guards that lead"))
            }
            (_, Move::Bank) if me < them => {
                Some(format!("you are {gap} behind, and {total} is too little to catch up"))
            }
            _ => None,
        }
    }

    /// "3 dice miss 27.8%"
    pub(super) fn misses(&self, dice: usize) -> String {
        let miss = percent(self.scoring.miss_chance(dice));
        if dice == 1 { format!("1 die misses {miss}") } else { format!("{dice} dice miss {miss}") }
    }

    /// "3 dice, 27.8% to bust", for a label.
    pub(super) fn bust_label(&self, dice: usize) -> String {
        format!("{}, {} to bust", count(dice, "die"), percent(self.scoring.miss_chance(dice)))
    }

    /// Why to bank, rather than roll on as in `rolling`.
    fn why_bank(&self, solver: &Solver, rolling: &Self) -> String {
        let total = self.bankable();
        let short = self.race.needed().saturating_sub(total);
        let misses = self.misses(rolling.in_play());
        if self.threat() != Threat::Far && short > 0 {
            let [me, them] = self.race.scores().map(steps);
            let their_turn = solver.best_ends(them, me + steps(total));
            let fails = percent(1.0 - their_turn[their_turn.len() - 1]);
            format!(
                "they fail to finish next turn {fails} of the time, and banking leaves you {short} to go"
            )
        } else if rolling.race.at_risk < total {
            let given_up = total - rolling.race.at_risk;
            format!("rolling on gives up {given_up} of a sure {total}, and risks the rest")
        } else {
            format!("{misses} of the time, too often to risk {total} with {short} more to go")
        }
    }

    /// Why to roll on as in `rolling`, rather than play `other`.
    fn why_keep(&self, rolling: &Self, other: Move) -> String {
        let instead = self.after(other);
        let (dice, total) = (rolling.in_play(), rolling.race.at_risk);
        let short = self.race.needed().saturating_sub(total);
        let misses = self.misses(dice);
        let is_banking = other == Move::Bank;
        let other_total = if is_banking { self.bankable() } else { instead.race.at_risk };
        if other_total > total {
            let given_up = other_total - total;
            let miss = percent(self.scoring.miss_chance(dice));
            return format!(
                "giving up {given_up} frees more dice: {dice} miss only {miss} of the time"
            );
        }
        let more = total - other_total;
        if !is_banking && dice >= instead.in_play() {
            format!("it scores {more} more, and leaves no fewer dice to roll")
        } else if short <= WITHIN_A_ROLL {
            format!("with {total} aside you lack only {short}, which this turn may well bring")
        } else if dice <= 2 {
            let dice = count(dice, "die");
            format!("with only {dice} left to score, you may soon roll all six again")
        } else if is_banking {
            format!("{misses} of the time, seldom enough to risk {total} for more")
        } else {
            let taken = count(instead.in_play() - dice, "die");
            format!("{more} more points are worth the {taken} that they take")
        }
    }
}

impl Wording for Farkle {
    fn situation(&self) -> String {
        let (scores, total) = (self.race.situation(), self.race.at_risk);
        match self.phase {
            Phase::Choosing => {
                format!("{scores} {total} set aside, and the roll is {}.", self.roll())
            }
            _ => scores,
        }
    }

    fn restates_its_throw(&self) -> bool {
        true
    }

    fn standing(&self) -> String {
        self.race.standing()
    }

    fn choices(&self) -> String {
        let told = |choice: Move| match choice {
            Move::Keep(kept) => format!("{choice} (+{})", self.scoring.points(kept).unwrap_or(0)),
            Move::Bank => format!("bank ({})", self.bankable()),
            Move::Roll => choice.to_string(),
        };
        either(self.moves().into_iter().map(told))
    }

    fn brief(&self) -> String {
        format!("{} with {} aside", self.roll(), self.race.at_risk)
    }
}

impl Narration for Farkle {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        let name = self.opponent().name(before.race.mover);
        let banked = self.race.banked[before.race.mover];
        let told = match step {
            Step::Move(_, Move::Roll) => return Vec::new(),
            Step::Move(_, Move::Keep(kept)) => format!("kept {kept}, making {}", self.race.at_risk),
            Step::Move(_, Move::Bank) => format!("banked {}, making {banked}", before.bankable()),
            Step::Throw(_, faces) => {
                let faces = joined(faces, " ");
                match (self.phase, before.race.at_risk) {
                    (Phase::Choosing, _) => format!("rolled {faces}"),
                    (_, 0) => format!("rolled {faces}, and nothing scores"),
                    (_, lost) => format!("rolled {faces}, and lost {lost}"),
                }
            }
        };
        vec![format!("{name} {told}.")]
    }

    fn readouts(&self, _: &Solver) -> Vec<Readout> {
        vec![("Six dice miss".into(), percent(self.scoring.miss_chance(DICE)))]
    }

    fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Keep(kept) if kept.size() == 1 => format!("keep a {kept}"),
            _ => choice.to_string(),
        }
    }

    fn doing(&self, choice: Move) -> String {
        match choice {
            Move::Keep(_) => self.move_name(choice).replace("keep", "keeping"),
            _ => format!("{choice}ing"),
        }
    }

    fn reason(&self, solver: &Solver, best: Move, other: Move) -> String {
        self.told_by_the_scores(solver, best, other).unwrap_or_else(|| match best {
            Move::Bank => self.why_bank(solver, &self.after(other)),
            _ => self.why_keep(&self.after(best), other),
        })
    }

    fn highlight(&self, before: &Self) -> Option<Highlight> {
        match (before.phase, self.phase) {
            (Phase::Rolling, Phase::Ready) if before.race.at_risk >= BIG_TURN => {
                Some(Highlight::Disaster("Farkle!".into()))
            }
            (Phase::Rolling, Phase::Choosing) if self.opponent().is_person(self.race.mover) => self
                .scoring
                .points(self.roll())
                .map(|_| Highlight::Triumph("All six score!".into())),
            _ => None,
        }
    }
}
