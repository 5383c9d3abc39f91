//! The rules of the Tour that need no deck: the tables, their buy-ins and the goal.

use std::ops::RangeInclusive;

use crate::rules::input::{BadInput, same_name};
use crate::rules::pairs::Pairs;

pub const FIRST_PURSE: u16 = 20;
const BUY_INS: [u16; 3] = [4, 8, 16];
pub const TABLES_IN_A_ROOM: usize = 3;
pub const TABLES: usize = BUY_INS.len() * TABLES_IN_A_ROOM;
pub const DEALS_OFFERED: usize = 3;
pub const CHARMS_OFFERED: usize = 2;
pub const GOALS: RangeInclusive<u16> = 20..=300;
const USUAL_GOAL: u16 = 50;

/// Tables are counted from 0.
pub fn buy_in(table: usize) -> u16 {
    BUY_INS[table / TABLES_IN_A_ROOM]
}

/// Whether a run is won or lost, with this purse on the way to this table.
pub fn outcome(table: usize, purse: u16, goal: u16) -> Option<bool> {
    match table {
        TABLES.. => Some(purse >= goal),
        _ => (purse < buy_in(table)).then_some(false),
    }
}

/// Whether a run is lost when a table's match gives so many coins back to this purse.
pub fn is_lost_after(table: usize, purse: u16, coins: u16, goal: u16) -> bool {
    outcome(table + 1, purse - buy_in(table) + coins, goal) == Some(false)
}

/// Whether a charm is to be chosen before this table, by a player who holds so many.
pub fn is_at_a_door(table: usize, charms: usize) -> bool {
    charms <= table / TABLES_IN_A_ROOM
}

/// From a player's options, of which it is the only one.
pub fn goal(options: &Pairs) -> Result<u16, BadInput> {
    match options.iter().find(|(key, _)| !same_name(key, "goal")) {
        Some((key, _)) => Err(BadInput::unknown("tour option", key, &["goal"])),
        None => goal_among(options),
    }
}

pub fn goal_among(settings: &Pairs) -> Result<u16, BadInput> {
    Ok(settings.number("goal", GOALS)?.unwrap_or(USUAL_GOAL))
}
