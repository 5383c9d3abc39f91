//! Kelly's stake, and when to leave it behind.

use super::odds::ExpectedPurses;
use super::rules::{Bet, CAP, LoadedCoin};
use crate::rules::game::{Game, Odds, Playbook, Rule, top};
use crate::rules::playbook::{Lapse, MapAxis, PlayMap, RuleId, RuleInfo, Spot};
use crate::rules::seat::Seat;
use crate::rules::words::count;

/// With so many flips left, or fewer, the stake is a half, and then all.
const HALF_FROM: u16 = 15;
const ALL_FROM: u16 = 3;
const MAP_FLIPS: [u16; 12] = [1, 2, 3, 4, 6, 10, 15, 20, 25, 30, 100, 300];
const MAP_PURSES: [u16; 10] = [225, 200, 175, 150, 125, 100, 75, 50, 25, 10];
/// On the map, a stake that costs less than this many coins is near enough.
const NEAR_ENOUGH: f64 = 0.1;

const STAKE_THE_EDGE: Rule<LoadedCoin> = Rule {
    info: RuleInfo {
        id: RuleId("stake-the-edge"),
        name: "Stake the edge",
        why: "The edge is how much likelier heads is than tails. Staking that share makes a typical purse grow fastest.",
        example: "purse=104 left=22",
    },
    text: |game| match game.edge() {
        0 => "This coin does not favour heads, so stake nothing.".into(),
        edge => format!(
            "Stake {edge}% of your purse, to the nearest coin, but no more than you lack of {CAP}."
        ),
    },
    play: |game, _| Some(Bet(game.kelly().0.min(game.useful()))),
    applied: |game, Bet(stake)| match game.edge() {
        0 => format!("with {}% heads there is no edge, so stake nothing", game.bias),
        _ if stake < game.kelly().0 => format!("you lack only {stake} of {CAP}, so stake that"),
        edge => format!("{edge}% of {} is {stake}, to the nearest coin", game.purse),
    },
    unmet: |_, _| None,
};

const BEAT_THE_CLOCK: Rule<LoadedCoin> = Rule {
    info: RuleInfo {
        id: RuleId("beat-the-clock"),
        name: "Beat the clock",
        why: "Every coin staked gains on average. You hold some back only to bet on later flips, and those are running out.",
        example: "purse=40 left=2",
    },
    text: |game| match game.edge() {
        0 => "This does not apply to a coin with no edge.".into(),
        _ => format!(
            "Take your purse or what you lack of {CAP}, whichever is less. In the last {HALF_FROM} flips stake half, rounded down, and in the last {ALL_FROM}, all."
        ),
    },
    play: |game, _| {
        let stake = if game.left <= ALL_FROM { game.useful() } else { game.useful() / 2 };
        (game.edge() > 0 && game.left <= HALF_FROM).then_some(Bet(stake))
    },
    applied: |game, _| {
        let share = if game.left <= ALL_FROM { "all" } else { "half" };
        let whole = match game.useful() {
            useful if useful == game.purse => format!("your {useful}"),
            useful => format!("the {useful} that you lack"),
        };
        format!("with {} left, stake {share} of {whole}", count(game.left, "flip"))
    },
    unmet: |game, _| match game.edge() {
        0 => Some("this coin has no edge".into()),
        _ => Some(format!("{} flips are left", game.left)),
    },
};

pub const PLAYBOOK: Playbook<LoadedCoin> = Playbook {
    rules: &[STAKE_THE_EDGE, BEAT_THE_CLOCK],
    priced_with: "flips=30",
    credit: Some("The first is John Kelly's rule, from 1956."),
    rules_out: |_, _, _, _| true,
    lapse,
    map,
};

fn lapse(game: &LoadedCoin, _: RuleId, Bet(right): Bet, Bet(played): Bet) -> Lapse {
    let habit = if played < right { "You stake too little" } else { "You stake too much" };
    Lapse { habit, instance: format!("{played} of {}, where {right} is right", game.purse) }
}

fn map(start: &LoadedCoin, by_flips_left: &Vec<ExpectedPurses>) -> PlayMap {
    let flips = Vec::from_iter(MAP_FLIPS.into_iter().filter(|&left| left <= start.flips));
    let spot = |column: usize, row: usize| {
        let game = LoadedCoin { purse: MAP_PURSES[row], left: flips[column], ..*start };
        let (rule, ours) = PLAYBOOK.whole(&game)?;
        let worths = game.worths(by_flips_left, Seat::You);
        let most = top(&worths);
        // Many stakes tie, so it shows the one nearest to the playbook's.
        let tied = worths.iter().filter(|&&(_, worth)| most - worth < 1e-9);
        let best = tied.map(|(bet, _)| bet.0).min_by_key(|stake| stake.abs_diff(ours.0))?;
        Some(Spot {
            figure: best.to_string(),
            heat: f64::from(best) / f64::from(game.purse),
            rule: rule.info.id,
            agrees: most - game.after(ours).worth(by_flips_left, Seat::You) < NEAR_ENOUGH,
            told: format!(
                "You have {}, with {} left. Best play stakes {best}, and the playbook {}.",
                game.purse,
                count(game.left, "flip"),
                ours.0
            ),
        })
    };
    let columns = MapAxis::new("Flips left", &flips);
    PlayMap::new("What best play stakes", columns, MapAxis::new("Purse", MAP_PURSES), spot)
}
