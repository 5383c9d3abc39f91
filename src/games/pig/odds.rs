//! A turn ends with more points banked, or with the same scores and the other player to move. So,
//! working down from the highest sum of scores, only two chances are unknown at a time: each
//! player's at the start of a turn with these scores. Each is a straight line in the other once
//! the choices are fixed, so we solve the two lines, choose again, and repeat until nothing moves.

use serde_json::{Map, Value};

use super::rules::{BUST, GOAL, Move, Pig, SIDES};
use crate::rules::game::{Game, Odds, Players, PuzzleSource, Strategy};
use crate::rules::goal_race::Linear;
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::Pairs;
use crate::rules::progress::breathe;
use crate::rules::seat::Seat;

const FACE_CHANCE: f64 = 1.0 / SIDES as f64;
const SCORING: std::ops::RangeInclusive<usize> = BUST as usize + 1..=SIDES as usize;

/// The mover's chance of winning by rolling now and playing best afterwards.
pub struct Chances {
    goal: usize,
    /// By the mover's score and the other's, then by turn total.
    rolling: Vec<f64>,
    /// The first of each of those, close together because holding reads across them.
    opening: Vec<f64>,
}

impl Chances {
    async fn new(goal: usize) -> Self {
        let rolling = vec![0.0; goal * goal * (goal + 1) / 2];
        let mut chances = Self { goal, rolling, opening: vec![0.5; goal * goal] };
        for sum in (0..2 * goal - 1).rev() {
            for low in sum.saturating_sub(goal - 1)..=sum / 2 {
                chances.settle(low, sum - low);
            }
            breathe().await;
        }
        chances
    }

    /// Where a turn's chances are in `rolling`. It has one for each total short of the goal.
    fn totals(&self, me: usize, them: usize) -> std::ops::Range<usize> {
        let lower_scores = self.goal * me * (2 * self.goal + 1 - me) / 2;
        let start = lower_scores + them * (self.goal - me);
        start..start + self.goal - me
    }

    fn settle(&mut self, a: usize, b: usize) {
        // A neighbour's chance is a close first guess, and a few rounds are then enough.
        let mut chance_b = self.opening[b * self.goal + (a + 1).min(self.goal - 1)];
        for _ in 0..100 {
            let line_a = self.turn(a, b, 1.0 - chance_b);
            let line_b = self.turn(b, a, 1.0 - line_a.at(1.0 - chance_b));
            let solved = line_b.at(1.0 - line_a.at(1.0)) / (1.0 - line_a.slope * line_b.slope);
            if (solved - chance_b).abs() < 1e-14 {
                break;
            }
            chance_b = solved;
        }
        for (me, them) in [(a, b), (b, a)] {
            self.opening[me * self.goal + them] = self.rolling[self.totals(me, them).start];
        }
    }

    /// Plays one turn best, from the highest turn total down, for a given chance after a bust.
    fn turn(&mut self, me: usize, them: usize, after_bust: f64) -> Linear {
        let totals = self.totals(me, them);
        // The best from each of the next six turn totals. Those past the goal have won.
        let mut ahead = [Linear { fixed: 1.0, slope: 0.0 }; SIDES as usize];
        for at_risk in (0..totals.len()).rev() {
            let scoring = &ahead[usize::from(BUST)..];
            let roll = Linear {
                fixed: FACE_CHANCE * scoring.iter().map(|line| line.fixed).sum::<f64>(),
                slope: FACE_CHANCE * (1.0 + scoring.iter().map(|line| line.slope).sum::<f64>()),
            };
            let rolling = roll.at(after_bust);
            self.rolling[totals.start + at_risk] = rolling;
            let hold = self.holding(me, them, at_risk);
            ahead.copy_within(..usize::from(SIDES) - 1, 1);
            ahead[0] = if hold > rolling { Linear { fixed: hold, slope: 0.0 } } else { roll };
        }
        ahead[0]
    }

    fn holding(&self, me: usize, them: usize, at_risk: usize) -> f64 {
        if at_risk == 0 { 0.0 } else { 1.0 - self.opening[them * self.goal + me + at_risk] }
    }
}

impl Odds for Pig {
    type Solver = Chances;

    const SOLVED_BY: &'static [OptionSpec] = &[GOAL];
    const PUZZLES: Option<PuzzleSource> = Some(PuzzleSource {
        options: &["goal=100 vs=owl"],
        rule_of_thumb: "hold-at-20",
        clear_by: 0.005,
        complexity: 0.2,
        primer: "Roll to add to the turn total, or hold to bank it. A 1 loses it. The first to the goal wins.",
    });
    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "hold-at-N",
        about: "Holds once the turn total reaches {N}, whatever the scores.",
        examples: &[10, 15, 20, 25, 30, 50],
        choose: |game, enough| game.holding_at(enough),
    }];

    async fn solve(&self) -> Chances {
        Chances::new(self.race.goal.into()).await
    }

    fn solver_bytes(chances: &Chances) -> usize {
        size_of_val(chances.rolling.as_slice())
    }

    fn worth(&self, chances: &Chances, seat: Seat) -> f64 {
        self.race.worth(seat, || {
            let [me, them] = self.race.scores().map(usize::from);
            let at_risk = usize::from(self.race.at_risk);
            let roll = chances.rolling[chances.totals(me, them)][at_risk];
            if self.rolling { roll } else { roll.max(chances.holding(me, them, at_risk)) }
        })
    }

    #[inline]
    fn clear_best(&self, chances: &Chances) -> Option<Move> {
        let [me, them] = self.race.scores().map(usize::from);
        let at_risk = usize::from(self.race.at_risk);
        let lead = chances.rolling[chances.totals(me, them).start + at_risk]
            - chances.holding(me, them, at_risk);
        let best = if lead > 0.0 { Move::Roll } else { Move::Hold };
        (lead.abs() > 2.0 * Nature::SKILL.tie()).then_some(best)
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let goal = game.race.goal;
        let points = |key| match pairs.number(key, 0..=goal - 1)?.unwrap_or(0) {
            1 => Err(BadInput::impossible(format!("{key}=1, but a 1 scores nothing"))),
            points => Ok(points),
        };
        let me = points("me")?;
        let them = points("them")?;
        let at_risk = points("turn")?;
        if me + at_risk >= goal {
            let why = format!("me + turn has reached the goal of {goal}, which wins at once");
            return Err(BadInput::impossible(why));
        }
        game.race.banked = [me, them];
        game.race.at_risk = at_risk;
        game.race.mover = Seat::You;
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        self.race.describe()
    }

    fn is_obvious(&self, best: Move) -> bool {
        let needed = self.race.needed() - self.race.at_risk;
        best == Move::Roll && (self.race.at_risk < 14 || needed <= 4)
    }

    fn expect(&self, _: &Chances, players: &Players<Self>) -> Option<f64> {
        self.race.expect(self.race.goal.into(), |mover, scores, after_hold| {
            let mut game = *self;
            game.race.banked = scores.map(|points| points as u16);
            game.race.mover = mover;
            Some(game.follow(players, after_hold))
        })
    }
}

impl Pig {
    pub(super) fn holding_at(&self, enough: u16) -> Move {
        if self.race.at_risk >= enough { Move::Hold } else { Move::Roll }
    }

    /// Your chance over one turn of the mover's strategy, given your chance after each hold.
    fn follow(mut self, players: &Players<Self>, after_hold: impl Fn(usize) -> f64) -> Linear {
        let needed = usize::from(self.race.needed());
        let mut reached = vec![0.0; needed + usize::from(SIDES)];
        reached[0] = 1.0;
        let mut line = Linear { fixed: 0.0, slope: 0.0 };
        for at_risk in 0..needed {
            self.race.at_risk = at_risk as u16;
            let moves =
                if reached[at_risk] > 0.0 { (players.shortlist)(&self) } else { Vec::new() };
            for &choice in &moves {
                let chance = reached[at_risk] / moves.len() as f64;
                if choice == Move::Hold {
                    line.fixed += chance * after_hold(at_risk);
                } else {
                    line.slope += chance * FACE_CHANCE;
                    SCORING.for_each(|face| reached[at_risk + face] += chance * FACE_CHANCE);
                }
            }
        }
        if self.race.mover == Seat::You {
            line.fixed += reached[needed..].iter().sum::<f64>();
        }
        line
    }
}
