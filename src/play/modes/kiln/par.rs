//! What the solver's player scores on a seed.

use super::autoplay::{Picking, play_table, raise_at};
use super::climb::Climb;
use super::run::{cards_key, match_number};
use super::sets::StartingSet;
use super::terms::Terms;
use crate::rules::info::GameId;
use crate::rules::kiln::table::ID;
use crate::session::dice::{Dice, StreamKey};
use crate::session::seed::Seed;

/// It raises as far as still leaves it this chance.
pub const DARING: f64 = 0.9;

/// Slow. It meets the cards and dice that a player would, starting as the Potter.
pub fn par((seed, terms): &(Seed, Terms)) -> u32 {
    let key = cards_key(seed);
    let mut climb = Climb::new(*terms, StartingSet::Potter, &mut key.stream(0));
    let (mut picks, mut tries) = (0, 0);
    while climb.outcome().is_none() {
        while climb.picks_due > 0 {
            picks += 1;
            let mut stream = key.stream(picks);
            let deck = climb.shuffled(&mut stream);
            Picking::Best.pick(&mut climb, &deck, &mut stream);
        }
        tries += 1;
        let mut dice = Dice::new(StreamKey::of_match(seed, GameId(ID), match_number(tries)));
        let raise = raise_at(&climb, DARING);
        play_table(&mut climb, raise, |throw| dice.throw(throw), |_, _| ());
    }
    climb.score
}
