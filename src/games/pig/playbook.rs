//! Neller and Presser's "keep pace and end race", a rule at a time.

use std::cmp::Ordering;

use super::odds::Chances;
use super::rules::{Move, Pig};
use crate::rules::game::{Game, Odds, Playbook, Rule};
use crate::rules::playbook::{Lapse, MapAxis, PlayMap, RuleId, RuleInfo, Spot};
use crate::rules::seat::Seat;

/// A roll adds 4 on average if it is no 1, so at 20 it stands to gain just what it stands to lose.
const BREAK_EVEN: u16 = 20;
const LEVEL_HOLD: u16 = 21;
/// The race ends once either player needs no more than this.
const HOME_STRETCH: u16 = 29;
const PACE: i32 = 8;
/// The map has this many scores along each side.
const MAP_SCORES: u16 = 10;

const HOLD_AT_20: Rule<Pig> = Rule {
    info: RuleInfo {
        id: RuleId("hold-at-20"),
        name: "Hold at 20",
        why: "Five rolls in six add 4 on average, and the sixth takes all. So a roll gains more than it risks until you have 5 times 4.",
        example: "me=30 them=32 turn=15",
    },
    text: |_| format!("Roll until the turn total is {BREAK_EVEN}, and then hold."),
    play: |game, _| Some(game.holding_at(BREAK_EVEN)),
    applied: |game, choice| {
        let than = if choice == Move::Roll { "less" } else { "more" };
        match game.race.at_risk {
            BREAK_EVEN => "your turn is worth 20, so a roll risks what it stands to gain".into(),
            total => format!("your turn is worth {total}, so a roll risks {than} than it gains"),
        }
    },
    unmet: |_, _| None,
};

const END_THE_RACE: Rule<Pig> = Rule {
    info: RuleInfo {
        id: RuleId("end-the-race"),
        name: "End the race",
        why: "Near the goal, points in the bank count for little. What counts is who gets there first, and a hold hands them another turn.",
        example: "me=52 them=82 turn=24",
    },
    text: |game| match game.home_stretch() {
        0 => "With so low a goal, never hold: roll for it.".into(),
        from => format!(
            "Once either has {from}, roll for the goal, and otherwise hold at {LEVEL_HOLD}."
        ),
    },
    play: |game, _| (game.is_ending() || game.race.at_risk == BREAK_EVEN).then_some(Move::Roll),
    applied: |game, _| {
        let [me, them] = game.race.scores();
        let from = game.home_stretch();
        let total = game.race.at_risk;
        let short = game.race.needed() - total;
        if me >= from {
            format!("{me} banked and {total} at risk leave {short} to go, so roll for the goal")
        } else if them >= from {
            format!("they have {them} and may win next turn, so risk your {total} for {short} more")
        } else {
            format!(
                "nobody has {from} yet, so hold at {LEVEL_HOLD}, and your turn is worth {total}"
            )
        }
    },
    unmet: |_, _| None,
};

const KEEP_PACE: Rule<Pig> = Rule {
    info: RuleInfo {
        id: RuleId("keep-pace"),
        name: "Keep pace",
        why: "When you are behind, steady play only loses slowly, so take more risk. When you are ahead, a bust is what lets them back in.",
        example: "me=38 them=70 turn=21",
    },
    text: |_| {
        format!(
            "Hold at {LEVEL_HOLD}, plus 1 for every {PACE} that you are behind, or less 1 for every {PACE} ahead."
        )
    },
    play: |game, so_far| {
        let choice = game.holding_at(game.paced_hold());
        (!game.is_ending() && so_far != Some(choice)).then_some(choice)
    },
    applied: |game, _| {
        let [me, them] = game.race.scores();
        let gap = match me.cmp(&them) {
            Ordering::Less => format!("{} behind", them - me),
            Ordering::Equal => "level".into(),
            Ordering::Greater => format!("{} ahead", me - them),
        };
        let (hold, total) = (game.paced_hold(), game.race.at_risk);
        format!("you are {gap}, so hold at {hold}, and your turn is worth {total}")
    },
    unmet: |game, _| {
        game.is_ending().then(|| format!("a score has reached {}", game.home_stretch()))
    },
};

pub const PLAYBOOK: Playbook<Pig> = Playbook {
    rules: &[HOLD_AT_20, END_THE_RACE, KEEP_PACE],
    priced_with: "vs=owl",
    credit: Some("These are Todd Neller and Clifton Presser's rules."),
    rules_out: |_, _, _, _| true,
    lapse,
    map,
};

impl Pig {
    fn home_stretch(&self) -> u16 {
        self.race.goal.saturating_sub(HOME_STRETCH)
    }

    pub(super) fn is_ending(&self) -> bool {
        self.race.banked.iter().any(|&score| score >= self.home_stretch())
    }

    /// The gap is taken to the nearest 8.
    fn paced_hold(&self) -> u16 {
        let [me, them] = self.race.scores().map(i32::from);
        let steps = (f64::from(them - me) / f64::from(PACE)).round();
        LEVEL_HOLD.saturating_add_signed(steps as i16).max(1)
    }

    /// Where the whole playbook holds, unless it rolls for the goal.
    fn playbooks_hold(&self) -> Option<u16> {
        Some(self.paced_hold()).filter(|&hold| !self.is_ending() && hold < self.race.needed())
    }

    /// The next turn total at which best play holds, unless it rolls for the goal.
    pub(super) fn best_hold(mut self, chances: &Chances) -> Option<u16> {
        (self.race.at_risk.max(2)..self.race.needed()).find(|&at_risk| {
            self.race.at_risk = at_risk;
            let [roll, hold] = [Move::Roll, Move::Hold].map(|choice| self.after(choice));
            hold.worth(chances, self.race.mover) > roll.worth(chances, self.race.mover)
        })
    }
}

fn lapse(game: &Pig, rule: RuleId, right: Move, _: Move) -> Lapse {
    let habit = if right == Move::Roll { "You hold too early" } else { "You roll too long" };
    let total = game.race.at_risk;
    let instance = match game.playbooks_hold() {
        _ if rule == HOLD_AT_20.info.id => {
            let side = if right == Move::Roll { "short of" } else { "past" };
            format!("at {total}, {side} {BREAK_EVEN}")
        }
        Some(hold) => format!("at {total}, where {hold} is right"),
        None => format!("at {total}, where it is right to roll for the goal"),
    };
    Lapse { habit, instance }
}

fn map(start: &Pig, chances: &Chances) -> PlayMap {
    let score = |step: usize| step as u16 * start.race.goal / MAP_SCORES;
    let scores = || (0..MAP_SCORES.into()).map(score);
    let does =
        |hold: Option<u16>| hold.map_or("rolls for the goal".into(), |at| format!("holds at {at}"));
    let spot = |column, row| {
        let (me, them) = (score(row), score(column));
        let mut game = *start;
        game.race.banked = [me, them];
        game.race.mover = Seat::You;
        let (best, ours) = (game.best_hold(chances), game.playbooks_hold());
        let rule = match ours {
            Some(LEVEL_HOLD) => HOLD_AT_20,
            Some(_) => KEEP_PACE,
            None => END_THE_RACE,
        };
        let [best_total, our_total] = [best, ours].map(|hold| hold.unwrap_or(game.race.needed()));
        Some(Spot {
            figure: best.map_or("go".into(), |hold| hold.to_string()),
            heat: best.map_or(1.0, |hold| (f64::from(hold) - 12.0) / 28.0).clamp(0.0, 1.0),
            rule: rule.info.id,
            agrees: best_total.abs_diff(our_total) <= 2,
            told: format!(
                "You have {me}, and they have {them}. Best play {}, and the playbook {}.",
                does(best),
                does(ours)
            ),
        })
    };
    let [theirs, yours] = ["They have", "You have"].map(|name| MapAxis::new(name, scores()));
    PlayMap::new("Where best play holds", theirs, yours, spot)
}
