//! When to bank, and which dice to keep.
//!
//! `Odds::expect` relies on three things. Every rule banks a win, and otherwise ignores the mover's
//! score. It sees the other's score only as a [`Threat`]. And it treats rolls alike if they offer
//! the same points for the same numbers of dice.

use super::rules::{Farkle, Move, Phase};
use super::scoring::{DICE, STEP, steps};
use super::solver::Solver;
use crate::rules::game::{Playbook, Rule};
use crate::rules::handful::Handful;
use crate::rules::playbook::{Lapse, MapAxis, PlayMap, RuleId, RuleInfo, Spot};
use crate::rules::words::count;

const PLAIN_BANK: u16 = 300;
/// A roll that scores no more than this is not worth its dice.
const POOR_ROLL: u16 = 300;
/// What the other player still needs, at each [`Threat`].
const NEAR: u16 = 1000;
const LAST_TURN: u16 = 500;
/// The map has this many of the other's scores.
const MAP_SCORES: u16 = 8;

const BANK_AT_300: Rule<Farkle> = Rule {
    info: RuleInfo {
        id: RuleId("bank-at-300"),
        name: "Bank at 300",
        why: "One die misses 4 times in 6, and two dice 4 times in 9. From 300 on, that loses more than the roll can add.",
        example: "me=1000 them=1000 turn=300 dice=1,3,4",
    },
    text: |_| {
        format!("Keep all that scores, and bank once the turn is worth {PLAIN_BANK}, or wins.")
    },
    play: |game, _| match game.phase {
        Phase::Choosing => Some(game.keeping(game.all_that_scores(), Some(PLAIN_BANK))),
        _ => Some(Move::Roll),
    },
    applied: |game, choice| match (choice, game.bankable()) {
        (Move::Roll, _) => "nothing is at risk yet, so roll".into(),
        (Move::Bank, total) if game.can_win() => format!("{total} is enough to win"),
        (Move::Bank, total) => format!("{total} is too much to risk when {}", game.risk()),
        (_, total) => format!("the turn is worth only {total}, so keep what scores and roll on"),
    },
    unmet: |_, _| None,
};

const COUNT_THE_DICE: Rule<Farkle> = Rule {
    info: RuleInfo {
        id: RuleId("count-the-dice"),
        name: "Count the dice",
        why: "Three dice miss 28% of the time, four 16% and five 8%. More dice also score more, so they are worth a far larger risk.",
        example: "me=1000 them=1000 turn=250 dice=1,5,5",
    },
    text: |_| {
        "With 3 dice left to roll, bank at 400; with 4, at 1000; with 5 or 6, only to win.".into()
    },
    play: |game, _| {
        let kept = game.all_that_scores();
        let dice = game.left_by(kept);
        let speaks = game.is_open() && dice >= 3 && game.bankable() >= PLAIN_BANK;
        speaks.then(|| game.keeping(kept, enough_for(dice)))
    },
    applied: |game, choice| game.told_against(Threat::Far, choice),
    unmet: |game, _| {
        let dice = game.left_by(game.all_that_scores());
        game.winning().or((dice < 3).then(|| format!("that leaves only {}", count(dice, "die"))))
    },
};

const KEEP_ONE_DIE: Rule<Farkle> = Rule {
    info: RuleInfo {
        id: RuleId("keep-one-die"),
        name: "Keep one die",
        why: "A second 1 or 5 adds little, and costs a die. Five dice seldom miss, and often make a triple.",
        example: "me=1000 them=1000 dice=1,2,3,3,5,5",
    },
    text: |_| {
        format!(
            "If a roll of 5 or 6 dice is worth {POOR_ROLL} or less, and not all score, keep just one 1 (or else one 5), and then Count the dice."
        )
    },
    play: |game, _| {
        let kept = game.worth_keeping();
        let choice = game.keeping(kept, enough_for(game.left_by(kept)));
        (kept != game.all_that_scores() && choice != Move::Bank).then_some(choice)
    },
    applied: |game, _| {
        let points = game.bankable() - game.race.at_risk;
        let face = game.worth_keeping();
        let dice = game.in_play() - 1;
        format!("this roll scores only {points}, so keep one {face} and roll {dice} dice")
    },
    unmet: |game, _| {
        let points = game.bankable() - game.race.at_risk;
        let all = game.all_that_scores();
        Some(match game.winning() {
            Some(winning) => winning,
            None if game.in_play() < 5 => {
                format!("you rolled only {}", count(game.in_play(), "die"))
            }
            None if game.left_by(all) == DICE => "every die scores".into(),
            None if points > POOR_ROLL => format!("this roll scores {points}"),
            None if game.worth_keeping() == all => "there is no spare 1 or 5".into(),
            None => "you have enough to bank".into(),
        })
    },
};

const LAST_CHANCE: Rule<Farkle> = Rule {
    info: RuleInfo {
        id: RuleId("last-chance"),
        name: "Last chance",
        why: "So near the goal, they will most likely finish on their next turn. Points that you bank count for nothing then.",
        example: "me=2800 them=3800 turn=300 dice=1,3,4",
    },
    text: |game| format!("Once they have {}, bank only to win.", game.race.goal - LAST_TURN),
    play: |game, so_far| {
        let speaks = game.threat() == Threat::LastTurn && so_far == Some(Move::Bank);
        (speaks && game.is_open()).then(|| Move::Keep(game.worth_keeping()))
    },
    applied: |game, _| {
        let short = game.race.needed() - game.bankable();
        format!("they need only {}, so roll on for the {short} that you lack", game.they_need())
    },
    unmet: |game, _| game.unless_at(Threat::LastTurn),
};

const DOUBLE_UP: Rule<Farkle> = Rule {
    info: RuleInfo {
        id: RuleId("double-up"),
        name: "Double up",
        why: "They are about two turns from the goal, so you have few left. A small bank no longer gets you there in time.",
        example: "me=1500 them=3400 turn=300 dice=1,3,4",
    },
    text: |game| match game.race.goal - NEAR {
        0 => "With so low a goal, bank at double: 600, or 800 with 3 dice, or 2000 with 4.".into(),
        from => format!(
            "Once they have {from}, bank at double: 600, or 800 with 3 dice, or 2000 with 4."
        ),
    },
    play: |game, so_far| {
        let speaks = game.threat() == Threat::Near && so_far == Some(Move::Bank);
        (speaks && game.is_open()).then(|| game.keeping(game.worth_keeping(), game.line()))
    },
    applied: |game, choice| {
        format!("they need {}, so {}", game.they_need(), game.told_against(Threat::Near, choice))
    },
    unmet: |game, _| game.unless_at(Threat::Near),
};

pub const PLAYBOOK: Playbook<Farkle> = Playbook {
    rules: &[BANK_AT_300, COUNT_THE_DICE, KEEP_ONE_DIE, LAST_CHANCE, DOUBLE_UP],
    priced_with: "vs=owl",
    credit: None,
    rules_out,
    lapse,
    map,
};

/// How near the other player is to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Threat {
    Far,
    Near,
    LastTurn,
}

impl Threat {
    pub fn needing(points: u16) -> Self {
        match points {
            ..=LAST_TURN => Self::LastTurn,
            _ if points <= NEAR => Self::Near,
            _ => Self::Far,
        }
    }

    /// Where the whole playbook banks, with so many dice to roll. None if it banks only to win.
    fn line(self, dice: usize) -> Option<u16> {
        match self {
            Self::Far => enough_for(dice),
            Self::Near => enough_for(dice).map(|enough| 2 * enough),
            Self::LastTurn => None,
        }
    }
}

fn enough_for(dice: usize) -> Option<u16> {
    match dice {
        ..=2 => Some(PLAIN_BANK),
        3 => Some(400),
        4 => Some(1000),
        _ => None,
    }
}

impl Farkle {
    fn they_need(&self) -> u16 {
        self.race.goal - self.race.banked[self.race.mover.other()]
    }

    pub(super) fn threat(&self) -> Threat {
        Threat::needing(self.they_need())
    }

    /// Whether there are dice to choose, and no win to bank.
    fn is_open(&self) -> bool {
        self.phase == Phase::Choosing && !self.can_win()
    }

    /// What the whole playbook keeps, if it rolls on.
    fn worth_keeping(&self) -> Handful {
        let all = self.all_that_scores();
        let is_poor = self.bankable() - self.race.at_risk <= POOR_ROLL;
        let is_spare = self.is_open() && self.in_play() >= 5 && self.left_by(all) < DICE;
        match [1, 5].into_iter().find(|&face| all.showing(face) > 0) {
            Some(face) if is_poor && is_spare => Handful::default().with(face),
            _ => all,
        }
    }

    /// Keeps these, unless the turn is worth enough to bank.
    fn keeping(&self, kept: Handful, enough: Option<u16>) -> Move {
        let has_enough = enough.is_some_and(|enough| self.bankable() >= enough);
        if has_enough || self.can_win() { Move::Bank } else { Move::Keep(kept) }
    }

    fn line(&self) -> Option<u16> {
        self.threat().line(self.left_by(self.worth_keeping()))
    }

    fn risk(&self) -> String {
        format!("{} of the time", self.misses(self.left_by(self.worth_keeping())))
    }

    fn told_against(&self, threat: Threat, choice: Move) -> String {
        let left = self.left_by(self.worth_keeping());
        let (dice, line) = (count(left, "die"), banking(threat.line(left)));
        let total = self.bankable();
        match choice {
            Move::Bank => format!("with {dice} to roll, bank {line}, and you have {total}"),
            _ => format!("with {dice} to roll, bank {line}: {total} is too little"),
        }
    }

    fn winning(&self) -> Option<String> {
        self.can_win().then(|| "you can win now".into())
    }

    /// Why a rule for this threat does not apply.
    fn unless_at(&self, threat: Threat) -> Option<String> {
        let is_other = self.threat() != threat;
        self.winning().or(is_other.then(|| format!("they need {}", self.they_need())))
    }
}

fn banking(line: Option<u16>) -> String {
    line.map_or("only to win".into(), |total| format!("at {total}"))
}

/// Most rules weigh banking against one way to roll on, and say nothing of the other ways.
fn rules_out(game: &Farkle, rule: RuleId, right: Move, other: Move) -> bool {
    match (right, other) {
        (Move::Keep(right), Move::Keep(other)) => {
            rule == KEEP_ONE_DIE.info.id && other.size() > right.size()
        }
        (Move::Bank, Move::Keep(other)) => game.can_win() || other == game.worth_keeping(),
        _ => true,
    }
}

fn lapse(game: &Farkle, rule: RuleId, right: Move, played: Move) -> Lapse {
    let total = game.bankable();
    let left = game.left_by(game.worth_keeping());
    let dice = count(left, "die");
    let timing = if game.can_win() {
        format!("at {total}, which is enough to win")
    } else if rule == BANK_AT_300.info.id {
        match right {
            Move::Bank => format!("at {total}, when {PLAIN_BANK} is enough"),
            _ => format!("at {total}, short of {PLAIN_BANK}"),
        }
    } else {
        let line = if rule == COUNT_THE_DICE.info.id { enough_for(left) } else { game.line() };
        let rule = line.map_or("roll on".into(), |line| format!("bank at {line}"));
        format!("at {total} with {dice} to roll, where the rule is to {rule}")
    };
    let (habit, instance) = match (right, played) {
        (Move::Keep(right), Move::Keep(played)) => {
            let habit = match played.size() > right.size() {
                true => "You keep too many dice",
                false => "You leave points on the table",
            };
            (habit, format!("keeping {played}, where {right} is right"))
        }
        (Move::Bank, _) => ("You roll too long", timing),
        _ => ("You bank too early", timing),
    };
    Lapse { habit, instance }
}

fn map(start: &Farkle, solver: &Solver) -> PlayMap {
    let goal = start.race.goal;
    let me = goal / 2;
    let score = |column: usize| goal / STEP * column as u16 / MAP_SCORES * STEP;
    let spot = |column, row: usize| {
        let (them, dice) = (score(column), row + 1);
        let threat = Threat::needing(goal - them);
        let [mine, theirs] = [me, them].map(steps);
        let banks = |&total: &u16| {
            let at_risk = steps(total);
            solver.banking(mine, theirs, at_risk) >= solver.rolling(mine, theirs, at_risk, dice)
        };
        let best = (STEP..goal - me).step_by(STEP.into()).find(banks);
        let ours = threat.line(dice).filter(|&line| line < goal - me);
        let rule = match (threat, dice) {
            (Threat::LastTurn, ..=4) => LAST_CHANCE,
            (Threat::Near, ..=4) => DOUBLE_UP,
            (_, ..=2) => BANK_AT_300,
            _ => COUNT_THE_DICE,
        };
        let [best_total, our_total] = [best, ours].map(|line| line.unwrap_or(goal - me));
        Some(Spot {
            figure: best.map_or("go".into(), |total| total.to_string()),
            heat: (f64::from(best_total) / f64::from(goal - me)).sqrt(),
            rule: rule.info.id,
            agrees: best_total.abs_diff(our_total) <= (best_total / 5).max(STEP),
            told: format!(
                "You have {me} to their {them}, and {} to roll. Best play banks {}, and the playbook {}.",
                count(dice, "die"),
                banking(best),
                banking(ours)
            ),
        })
    };
    let theirs = MapAxis::new("They have", (0..MAP_SCORES.into()).map(score));
    PlayMap::new("Where best play banks", theirs, MapAxis::new("Dice to roll", 1..=DICE), spot)
}
