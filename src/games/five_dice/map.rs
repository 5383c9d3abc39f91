//! A picture of best play: how one filled box changes what to do with a hand.

use super::card::Category::{self, *};
use super::card::{DICE, PAR_DICE};
use super::rules::{FiveDice, Move, Phase};
use super::solver::Solver;
use crate::rules::game::{Narration, Odds};
use crate::rules::playbook::{MapAxis, PlayMap, Spot};
use crate::rules::words::{count, joined};

/// Dice, and the rolls that are left.
const HANDS: [([u8; DICE as usize], u8); 13] = [
    ([1, 2, 4, 6, 6], 2),
    ([2, 2, 4, 5, 5], 2),
    ([2, 2, 5, 5, 5], 2),
    ([1, 1, 3, 4, 5], 2),
    ([2, 3, 4, 4, 6], 2),
    ([3, 4, 5, 6, 6], 2),
    ([1, 2, 3, 4, 6], 1),
    ([1, 1, 4, 4, 6], 1),
    ([1, 1, 1, 3, 3], 1),
    ([2, 4, 4, 4, 5], 0),
    ([3, 6, 6, 6, 6], 0),
    ([2, 3, 5, 6, 6], 0),
    ([1, 1, 3, 4, 6], 0),
];
#[rustfmt::skip]
const FILLED: [Option<Category>; 12] = [
    None, Some(Upper(1)), Some(Upper(2)), Some(Upper(3)), Some(Upper(4)), Some(Upper(5)),
    Some(Upper(6)), Some(ThreeOfAKind), Some(FullHouse), Some(SmallStraight), Some(LargeStraight),
    Some(Chance),
];
/// A hand that is worth this much more than an average one has the hottest colour.
const HOTTEST: f64 = 15.0;

pub fn map(start: &FiveDice, solver: &&'static Solver) -> PlayMap {
    let boxes = FILLED.map(|filled| filled.map_or("none".into(), initials));
    let hands = HANDS.map(|(dice, rolls)| format!("{} +{rolls}", joined(dice, "")));
    let [boxes, hands] = [MapAxis::new("Box filled", boxes), MapAxis::new("Dice + rolls", hands)];
    PlayMap::new("What best play keeps or scores", boxes, hands, |column, row| {
        let mut game = *start;
        (game.dice, game.rerolls) = HANDS[row];
        game.phase = Phase::Choosing;
        spot(game, FILLED[column], solver)
    })
}

fn spot(mut game: FiveDice, filled: Option<Category>, solver: &&'static Solver) -> Option<Spot> {
    let card = &mut game.cards[game.mover];
    if let Some(category) = filled {
        card.filled = card.filled.with(category, 0);
        card.upper = card.filled.upper_faces().sum::<u8>() * PAR_DICE;
    }
    let usual = f64::from(solver.to_come(card.filled, card.upper));
    let (rule, ours) = FiveDice::PLAYBOOK?.whole(&game)?;
    let worths = game.worths(solver, game.mover);
    let &(best, most) = worths.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let &(_, our_worth) = worths.iter().find(|&&(choice, _)| choice == ours)?;
    let agrees = most - our_worth <= FiveDice::INFO.nature.tie();
    let playbook = if agrees { "agrees".into() } else { format!("has {}", game.doing(ours)) };
    Some(Spot {
        figure: match best {
            Move::Score(category) => initials(category),
            Move::Keep(kept) if kept.size() > 0 => joined(kept.faces(), ""),
            _ => "roll".into(),
        },
        heat: (0.5 + 0.5 * (most - usual) / HOTTEST).clamp(0.0, 1.0),
        rule: rule.info.id,
        agrees,
        told: format!(
            "{} with {} left and {} filled. Best is {}, and the playbook {playbook}.",
            joined(game.dice, " "),
            count(game.rerolls, "roll"),
            filled.map_or("no box".into(), Category::label),
            game.doing(best)
        ),
    })
}

fn initials(category: Category) -> String {
    match category {
        Upper(face) => format!("{face}s"),
        ThreeOfAKind => "3K".into(),
        FourOfAKind => "4K".into(),
        FiveOfAKind => "5K".into(),
        FullHouse => "FH".into(),
        SmallStraight => "SS".into(),
        LargeStraight => "LS".into(),
        Chance => "Ch".into(),
    }
}
