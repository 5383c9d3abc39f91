use serde_json::{Map, Value};

use super::rules::{Farkle, GOAL, MOST_AT_RISK, Move, Phase, SCORING};
use super::scoring::{DICE, STEP, dice_left};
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

fn steps(points: u16) -> usize {
    (points / STEP).into()
}

impl Odds for Farkle {
    type Solver = Solver;

    const SOLVED_BY: &'static [OptionSpec] = &[GOAL, SCORING];
    const STRATEGIES: &'static [Strategy<Self>] = strategies::ALL;
    const PUZZLES: Option<PuzzleSource> = Some(PuzzleSource {
        options: &["goal=4000 scoring=full vs=owl"],
        rule_of_thumb: "bank-at-350",
        clear_by: 0.005,
        complexity: 0.6,
    });

    fn solve(&self) -> Solver {
        Solver::new(steps(self.race.goal), self.scoring)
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
            return Err(BadInput::impossible(format!(
                "no dice that score {} leave {} to roll",
                game.race.at_risk,
                count(roll.len(), "die")
            )));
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
        let takes_all_six =
            matches!(best, Move::Keep(kept) if usize::from(kept.size()) == self.in_play());
        let banks_a_lot = best == Move::Bank && self.bankable() >= self.race.needed().min(1200);
        let has_barely_begun = self.moves().len() == 2 && self.bankable() <= 150;
        takes_all_six || banks_a_lot || has_barely_begun
    }

    fn expect(&self, solver: &Solver, players: &Players<Self>) -> Option<f64> {
        // It may pass up a win, so its turns have no end.
        if players.names.contains(&RANDOM) {
            return None;
        }
        let goal = solver.goal;
        let by_rule = Seat::BOTH.map(|seat| {
            let scores =
                (0..goal).take_while(|_| players.names[seat] != OPTIMAL && !(players.is_stopped)());
            Vec::from_iter(scores.map(|me| self.turn_by_rule(&solver.rolls, players, seat, me)))
        });
        self.race.expect(goal, |mover, scores, after_banking| {
            if (players.is_stopped)() {
                return None;
            }
            let ends = by_rule[mover].get(scores[mover]).cloned();
            let ends =
                ends.unwrap_or_else(|| best_turn(solver, scores[mover], scores[mover.other()]));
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

    fn turn_by_rule(
        &self,
        rolls: &Rolls,
        players: &Players<Self>,
        seat: Seat,
        me: usize,
    ) -> Vec<f64> {
        let mut start = *self;
        start.race.mover = seat;
        start.race.banked[seat] = me as u16 * STEP;
        follow_turn(rolls, steps(self.race.goal) - me, |at_risk, kind| {
            let mut game = start;
            game.race.at_risk = at_risk as u16 * STEP;
            game.roll_in_hand(&Vec::from_iter(kind.example.faces()));
            let choice = (players.shortlist)(&game)[0];
            let after = game.after(choice);
            match choice {
                Move::Bank => Next::Bank(steps(game.bankable())),
                _ => Next::Roll(slot(steps(after.race.at_risk), after.in_play())),
            }
        })
    }
}

enum Next {
    /// So many steps.
    Bank(usize),
    /// From this slot.
    Roll(usize),
}

fn best_turn(solver: &Solver, me: usize, them: usize) -> Vec<f64> {
    let rolling = solver.turn(me, them);
    follow_turn(&solver.rolls, solver.goal - me, |at_risk, kind| {
        let slots = kind.choices.iter().map(|choice| at_risk * DICE + choice);
        let most = slots.clone().max().unwrap_or(0) / DICE;
        let chance = |&slot: &usize| rolling.get(slot).copied().unwrap_or(0.0);
        let best = slots.max_by(|a, b| chance(a).total_cmp(&chance(b)));
        best.filter(|slot| chance(slot) > solver.banking(me, them, most))
            .map_or(Next::Bank(most), Next::Roll)
    })
}

/// The chance that a turn banks each number of steps up to those needed, where 0 is a miss.
fn follow_turn(rolls: &Rolls, needed: usize, choose: impl Fn(usize, &Kind) -> Next) -> Vec<f64> {
    let mut ends = vec![0.0; needed + 1];
    let mut reached = vec![0.0; needed * DICE];
    reached[slot(0, DICE)] = 1.0;
    for from in 0..reached.len() {
        let chance = reached[from];
        ends[0] += chance * rolls.misses[from % DICE];
        for kind in rolls.kinds[from % DICE].iter().filter(|_| chance > 0.0) {
            match choose(from / DICE, kind) {
                Next::Bank(steps) => ends[steps.min(needed)] += chance * kind.chance,
                Next::Roll(to) => reached[to] += chance * kind.chance,
            }
        }
    }
    ends
}
