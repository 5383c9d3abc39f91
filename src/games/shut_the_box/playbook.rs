//! Which tiles to shut, where a roll can be made in several ways.

use super::odds::Chances;
use super::rules::{Move, Phase, SIDES, ShutTheBox, Tiles};
use crate::rules::game::{Game, Odds, Playbook, Rule, top};
use crate::rules::playbook::{Lapse, MapAxis, PlayMap, RuleId, RuleInfo, Spot};
use crate::rules::seat::Seat;
use crate::rules::words::{count, joined, percent};

/// A tile above this is a high one.
const LOW: u8 = 6;

const SHUT_HIGH: Rule<ShutTheBox> = Rule {
    info: RuleInfo {
        id: RuleId("shut-high"),
        name: "Shut high",
        why: "A high tile needs a high roll, while a low one fits into almost any. So shut high tiles while you can.",
        example: "open=1,2,3,4,5,6,8,9 roll=9",
    },
    text: |_| "Shut the highest tile that you can, and make up the rest in the same way.".into(),
    play: |game, _| game.moves().first().copied(),
    applied: |game, choice| match choice.tiles().iter().last() {
        Some(tile) => format!("{tile} is the highest tile that a roll of {} can shut", game.sum()),
        None => "there is nothing to shut until you roll".into(),
    },
    unmet: |_, _| None,
};

const FEWEST_TILES: Rule<ShutTheBox> = Rule {
    info: RuleInfo {
        id: RuleId("fewest-tiles"),
        name: "Fewest tiles",
        why: "Small tiles are your change: they make awkward rolls fit. Spending two at once leaves gaps.",
        example: "open=1,2,4,5,6,7 roll=10",
    },
    text: |_| "But first, shut as few tiles as you can: 4+6, not 1+2+7.".into(),
    play: |game, so_far| {
        let fewest = game.moves().into_iter().min_by_key(|choice| choice.tiles().size());
        if fewest == so_far { None } else { fewest }
    },
    applied: |game, choice| {
        let tiles = choice.tiles();
        format!(
            "{tiles} makes {} with only {} tiles, and saves your change",
            game.sum(),
            tiles.size()
        )
    },
    unmet: |_, so_far| Some(format!("no way takes fewer tiles than {}", so_far?.tiles())),
};

const SPLIT_EVENLY: Rule<ShutTheBox> = Rule {
    info: RuleInfo {
        id: RuleId("split-evenly"),
        name: "Split evenly",
        why: "A high tile is seldom rolled exactly. It needs a 1 or a 2 beside it, so spend the middle tiles instead.",
        example: "open=1,2,3,4,6,9 roll=7",
    },
    text: |_| {
        format!(
            "If that is two tiles, neither above {LOW}, and one above {LOW} is open, shut the closest pair: 3+4, not 1+6."
        )
    },
    play: |game, so_far| {
        let is_low_pair = |choice: &Move| choice.tiles().size() == 2 && !has_high(choice.tiles());
        so_far.filter(|choice| is_low_pair(choice) && has_high(game.open))?;
        game.moves().into_iter().rfind(is_low_pair).filter(|&closest| Some(closest) != so_far)
    },
    applied: |game, choice| {
        let high = game.open.iter().last().unwrap_or(LOW);
        let (sum, pair) = (game.sum(), choice.tiles());
        format!("the {high} is open, so make {sum} with {pair}, the closest pair")
    },
    unmet: |game, so_far| {
        let tiles = so_far?.tiles();
        if tiles.size() != 2 {
            Some(format!("the shortest way takes {}", count(tiles.size(), "tile")))
        } else if has_high(tiles) {
            Some(format!("{tiles} has a tile above {LOW}"))
        } else {
            (!has_high(game.open)).then(|| format!("no tile above {LOW} is open"))
        }
    },
};

pub const PLAYBOOK: Playbook<ShutTheBox> = Playbook {
    rules: &[SHUT_HIGH, FEWEST_TILES, SPLIT_EVENLY],
    priced_with: "tiles=9",
    credit: None,
    rules_out,
    lapse,
    map,
};

impl ShutTheBox {
    fn sum(&self) -> u8 {
        if let Phase::Rolled(sum) = self.phase { sum } else { 0 }
    }

    /// The same box after a roll, and the best move in it. None if nothing fits.
    pub(super) fn best_for(mut self, sum: u8, chances: &Chances) -> Option<(Self, Move)> {
        self.phase = Phase::Rolled(sum);
        let worths = self.worths(chances, Seat::You);
        let &(best, _) = worths.iter().find(|&&(_, worth)| worth == top(&worths))?;
        Some((self, best))
    }
}

fn has_high(tiles: Tiles) -> bool {
    tiles.iter().any(|tile| tile > LOW)
}

fn rules_out(_: &ShutTheBox, rule: RuleId, right: Move, other: Move) -> bool {
    let [right, other] = [right, other].map(Move::tiles);
    if rule == SHUT_HIGH.info.id {
        other.iter().last() < right.iter().last()
    } else if rule == FEWEST_TILES.info.id {
        other.size() > right.size()
    } else {
        other.size() == right.size()
    }
}

fn lapse(game: &ShutTheBox, _: RuleId, right: Move, played: Move) -> Lapse {
    let shuts_high = right == game.moves()[0];
    let habit = if shuts_high { "You leave high tiles open" } else { "You spend your small tiles" };
    let [right, played] = [right, played].map(Move::tiles);
    Lapse { habit, instance: format!("shutting {played}, where {right} is right") }
}

/// The second roll of a match, after each first roll that was played best.
fn map(start: &ShutTheBox, chances: &Chances) -> PlayMap {
    let sums = Vec::from_iter(2..=2 * SIDES);
    let firsts = Vec::from_iter(sums.iter().filter_map(|&sum| start.best_for(sum, chances)));
    let spot = |column: usize, row: usize| {
        let (before, first) = firsts[row];
        let (game, best) = before.after(first).best_for(sums[column], chances)?;
        let (rule, ours) = PLAYBOOK.whole(&game)?;
        let [most, our_chance] = [best, ours].map(|way| game.after(way).worth(chances, Seat::You));
        let tiles = best.tiles();
        Some(Spot {
            figure: joined(tiles.iter(), if tiles.size() > 2 { "" } else { "+" }),
            heat: (most / start.worth(chances, Seat::You) / 3.0).min(1.0),
            rule: rule.info.id,
            agrees: our_chance == most,
            told: format!(
                "With {} shut, you roll {}. Best play shuts {tiles}, and wins {}. The playbook shuts {}.",
                first.tiles(),
                sums[column],
                percent(most),
                ours.tiles()
            ),
        })
    };
    let shut = MapAxis::new("Already shut", firsts.iter().map(|(_, first)| first.tiles()));
    PlayMap::new("What best play shuts next", MapAxis::new("You roll", &sums), shut, spot)
}
