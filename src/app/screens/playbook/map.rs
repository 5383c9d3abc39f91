//! The way that a cursor moves over a map of best play.

use crate::rules::playbook::{PlayMap, RuleId, Spot};
use crate::ui::action::Action;

/// Where to begin exploring: the middle one of a rule's spots, or else of them all.
pub fn first_spot(map: &PlayMap, rule: RuleId) -> Option<usize> {
    let middle = |wanted: &dyn Fn(&Spot) -> bool| {
        let places = (0..map.spots.len()).filter(|&at| map.spots[at].as_ref().is_some_and(wanted));
        let places = Vec::from_iter(places);
        places.get(places.len() / 2).copied()
    };
    middle(&|spot| spot.rule == rule).or(middle(&|_| true))
}

/// The next spot in that direction, passing over gaps.
pub fn step(map: &PlayMap, from: usize, action: Action) -> Option<usize> {
    let across = map.columns.labels.len();
    let next = |&(column, row): &(usize, usize)| match action {
        Action::Left | Action::Right => Some((action.step(Some(column), across)?, row)),
        _ => Some((column, action.step(Some(row), map.rows.labels.len())?)),
    };
    let places = std::iter::successors(next(&(from % across, from / across)), next);
    places.map(|(column, row)| row * across + column).find(|&at| map.spots[at].is_some())
}
