use std::collections::HashMap;

use rayon::prelude::*;
use serde_json::{Map, Value};

use super::playbook::Threat;
use super::rules::{Farkle, GOAL, MOST_AT_RISK, Move, Phase, SCORING};
use super::scoring::{DICE, STEP, dice_left, steps};
use super::solver::Solver;
use super::strategies;
use super::turns::{Kind, Rolls, slot};
use crate::rules::game::{Game, Odds, Players, PuzzleSource, Strategy, top};
use crate::rules::goal_race::Linear;
use crate::rules::handful::SIDES;
use crate::rules::input::BadInput;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::Pairs;
use crate::rules::policy::{OPTIMAL, RANDOM};
use crate::rules::seat::Seat;
use crate::rules::words::count;

impl Odds for Farkle {
    type Solver = Solver;

    const SOLVED_BY: &'static [OptionSpec] = &[GOAL, SCORING];
    const STRATEGIES: &'static [Strategy<Self>] = strategies::ALL;
    const PUZZLES: Option<PuzzleSource> = Some(PuzzleSource {
        options: &["goal=4000 scoring=full vs=owl"],
        rule_of_thumb: "bank-at-350",
        clear_by: 0.005,
        complexity: 0.6,
        primer: "Keep 1s (100), 5s (50) or triples. Then bank, or roll the rest: if none scores, the turn is lost.",
    });

    async fn solve(&self) -> Solver {
        Solver::new(steps(self.race.goal), self.scoring).await
    }

    fn solver_bytes(solver: &Solver) -> usize {
        solver.bytes()
    }

    fn worth(&self, solver: &Solver, seat: Seat) -> f64 {
        let [me, them] = self.race.scores().map(steps);
        self.race.worth(seat, || match self.phase {
            Phase::Ready => solver.opening(me, them),
            Phase::Rolling => solver.rolling(me, them, steps(self.race.at_risk), self.in_play()),
            Phase::Choosing => top(&self.worths(solver, self.race.mover)),
        })
    }

    fn worths(&self, solver: &Solver, seat: Seat) -> Vec<(Move, f64)> {
        if self.phase != Phase::Choosing || seat != self.race.mover {
            return self.worths_by_playing(solver, seat);
        }
        let [me, them] = self.race.scores().map(steps);
        let keep = |(kept, points)| {
            let at_risk = steps(MOST_AT_RISK.min(self.race.at_risk + points));
            (Move::Keep(kept), solver.rolling(me, them, at_risk, self.left_by(kept)))
        };
        let bank = (Move::Bank, solver.banking(me, them, steps(self.bankable())));
        [bank].into_iter().chain(self.scoring.keeps(self.roll()).into_iter().map(keep)).collect()
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let points = |key, most| match pairs.number(key, 0..=most)?.unwrap_or(0) {
            points if points % STEP == 0 => Ok(points),
            points => {
                Err(BadInput::impossible(format!("{key}={points}, but points come in fifties")))
            }
        };
        game.race.banked =
            [points("me", game.race.goal - STEP)?, points("them", game.race.goal - STEP)?];
        game.race.at_risk = points("turn", MOST_AT_RISK)?;
        game.race.mover = Seat::You;
        let Some(roll) = pairs.list("dice", SIDES)? else {
            return match game.race.at_risk {
                0 => Ok(game),
                _ => Err(BadInput(
                    "turn= alone is ambiguous: give the roll too, as in dice=1,3,4".into(),
                )),
            };
        };
        if !(1..=DICE).contains(&roll.len()) {
            return Err(BadInput(format!("dice must list 1 to {DICE} faces, not {}", roll.len())));
        }
        if !game.can_reach(roll.len()) {
            let (total, dice) = (game.race.at_risk, count(roll.len(), "die"));
            let why = format!("no dice that score {total} leave {dice} to roll");
            return Err(BadInput::impossible(why));
        }
        game.roll_in_hand(&roll);
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        let mut described = self.race.describe();
        if self.phase == Phase::Choosing {
            described.insert("dice".into(), self.roll().faces().collect());
        }
        described
    }

    fn is_obvious(&self, best: Move) -> bool {
        let takes_every_die =
            matches!(best, Move::Keep(kept) if usize::from(kept.size()) == self.in_play());
        let banks_a_lot = best == Move::Bank && self.bankable() >= self.race.needed().min(1200);
        let has_barely_begun = self.moves().len() == 2 && self.bankable() <= 150;
        takes_every_die || banks_a_lot || has_barely_begun
    }

    fn expect(&self, solver: &Solver, players: &Players<Self>) -> Option<f64> {
        // It may pass up a win, so its turns have no end.
        if players.names.contains(&RANDOM) {
            return None;
        }
        let goal = solver.goal;
        let threat = |them: usize| Threat::needing(self.race.goal - them as u16 * STEP);
        let mut by_rule = HashMap::new();
        for seat in Seat::BOTH.into_iter().filter(|&seat| players.names[seat] != OPTIMAL) {
            for them in 0..goal {
                let turns = || self.turns_by_rule(&solver.rolls, players, seat, them);
                by_rule.entry((seat, threat(them))).or_insert_with(turns);
            }
        }
        self.race.expect(goal, |mover, scores, after_banking| {
            if (players.is_stopped)() {
                return None;
            }
            // A row of your score begins at their highest. Its turns can be worked out side by side.
            if players.names[mover] == OPTIMAL && scores[Seat::Them] == goal - 1 {
                (0..goal).into_par_iter().for_each(|theirs| {
                    let scores = [scores[Seat::You], theirs];
                    solver.best_ends(scores[mover], scores[mover.other()]);
                });
            }
            let (me, them) = (scores[mover], scores[mover.other()]);
            let ends: &[f64] = match by_rule.get(&(mover, threat(them))) {
                Some(turns) => &turns[me],
                None => &solver.best_ends(me, them),
            };
            let fixed = (1..ends.len()).map(|steps| ends[steps] * after_banking(steps)).sum();
            Some(Linear { fixed, slope: ends[0] })
        })
    }
}

impl Farkle {
    /// Whether some turn sets aside just these points, and leaves so many dice to roll.
    fn can_reach(&self, dice: usize) -> bool {
        let wanted = slot(steps(self.race.at_risk), dice);
        let keeps = self.scoring.every_keep();
        let mut reached = vec![false; wanted + DICE];
        reached[slot(0, DICE)] = true;
        for from in 0..wanted {
            for &(size, points) in keeps.iter().filter(|&&(size, _)| size <= from % DICE + 1) {
                let to = slot(from / DICE + steps(points), dice_left(from % DICE + 1, size));
                if to <= wanted {
                    reached[to] |= reached[from];
                }
            }
        }
        reached[wanted]
    }

    /// Lands a roll, with the other dice aside.
    fn roll_in_hand(&mut self, roll: &[u8]) {
        self.aside = std::array::from_fn(|slot| slot < DICE - roll.len());
        self.land(roll);
    }

    /// How a strategy's turn ends from each of its own scores. It is asked only at a score of 0,
    /// since a strategy looks at its own score for nothing but to bank a win.
    fn turns_by_rule(
        &self,
        rolls: &Rolls,
        players: &Players<Self>,
        seat: Seat,
        them: usize,
    ) -> Vec<Vec<f64>> {
        let goal = steps(self.race.goal);
        let ask = |from: usize, kind: &Kind| {
            let mut game = *self;
            game.race.mover = seat;
            game.race.banked[seat.other()] = them as u16 * STEP;
            game.race.at_risk = (from / DICE) as u16 * STEP;
            game.roll_in_hand(&Vec::from_iter(kind.example.faces()));
            let choice = (players.shortlist)(&game)[0];
            let after = game.after(choice);
            (choice != Move::Bank).then(|| slot(steps(after.race.at_risk), after.in_play()))
        };
        let answers: Vec<Vec<Option<usize>>> = (0..goal * DICE)
            .map(|from| rolls.kinds[from % DICE].iter().map(|kind| ask(from, kind)).collect())
            .collect();
        (0..goal).map(|me| rolls.follow(goal - me, |from, kind| answers[from][kind])).collect()
    }
}
