//! What a pick came to, as its cards turn over.

use strum::VariantArray;

use super::cards::Card;
use super::climb::{CARDS, Climb, Raise};
use super::odds::{WeighedCard, best, solve, weigh_card};
use super::run::{KilnRun, Pick, Regret};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::report::{Offer, Tone};
use crate::rules::kiln::build::Build;
use crate::rules::kiln::table::KilnTable;

/// A pick within this of the best is as good.
pub const NEAR_ENOUGH: f64 = 0.01;
/// A pick is praised only if some other card was this much worse.
const CLEAR_LEAD: f64 = 0.03;

/// Each table is a job of its own, so that a host with one thread is never held up for long.
pub fn chance(table: KilnTable, known: &Knowledge) -> Result<f64, Missing> {
    known.result_of(table, solve).map(|chance| *chance)
}

/// The best way to take each card.
pub fn weighed(
    climb: &Climb,
    cards: [Card; CARDS],
    known: &Knowledge,
) -> Result<Vec<WeighedCard>, Missing> {
    cards.into_iter().map(|card| weigh_card(climb, card, |table| chance(table, known))).collect()
}

impl Pick {
    fn build(&self) -> Build {
        self.fitting.expect("a pick is judged once it is in the build").build
    }

    /// Against the boss.
    fn chance(&self, build: Build, known: &Knowledge) -> Result<f64, Missing> {
        chance(self.climb.boss_table(build), known)
    }

    pub fn regret(&self, known: &Knowledge) -> Result<Regret, Missing> {
        let best = best(weighed(&self.climb, self.offered, known)?);
        let lost = best.chance - self.chance(self.build(), known)?;
        Ok(Regret { best: best.card, thousandths: (1000.0 * lost).round() as u16 })
    }
}

/// As a card rounds it.
fn hundredths(chance: f64) -> f64 {
    (100.0 * chance).round().min(99.0)
}

/// Fills in the chances of the cards that have turned over, and then those of the raises.
pub fn price(offer: &mut Offer, run: &KilnRun, known: &Knowledge) -> Result<(), Missing> {
    let pick = run.latest_pick();
    let all = weighed(&pick.climb, pick.offered, known)?;
    let best = best(all.iter().copied());
    let (taken, unchanged) =
        (pick.chance(pick.build(), known)?, pick.chance(pick.climb.build, known)?);
    let is_best = best.chance - taken < NEAR_ENOUGH;
    let are_useless = best.chance - unchanged < NEAR_ENOUGH;
    let are_alike = all.iter().all(|weighed| best.chance - weighed.chance < CLEAR_LEAD);
    let Some(spread) = &mut offer.spread else { return Ok(()) };
    for (choice, weighed) in spread.cards.iter_mut().zip(all) {
        let is_taken = Some(weighed.card) == pick.taken;
        let (fitting, against_the_boss) = match pick.fitting {
            Some(fitting) if is_taken => (fitting, taken),
            _ => (weighed.fitting, weighed.chance),
        };
        let here = chance(pick.climb.here(fitting.build, Raise::None), known)?;
        for (row, chance) in choice.chances.iter_mut().zip([here, against_the_boss]) {
            row.1 = Some(chance);
        }
        let instead = |weighed: WeighedCard| match weighed.fitting.given_up? {
            old if old == weighed.card.upgrade() => Some("left on the table".into()),
            old => Some(format!("in place of {}", old.name())),
        };
        choice.notes = Vec::from_iter(instead(WeighedCard { fitting, ..weighed }));
        if is_best && is_taken && !are_useless {
            choice.tone = Tone::Good;
        } else if !is_best && weighed.card == best.card {
            choice.figure = if is_taken { "your pick, and best" } else { "best" }.into();
            choice.tone = Tone::Good;
            if is_taken {
                let way = instead(best).unwrap_or_default();
                choice.notes = vec![format!("{way}: {}%", hundredths(best.chance))];
            }
        }
    }
    let boss = pick.climb.boss().name();
    let [top, yours] = [best.chance, taken].map(hundredths);
    spread.verdict = match best.fitting.given_up {
        _ if is_best && unchanged > 1.0 - NEAR_ENOUGH => {
            format!("You were ready for {boss} already.")
        }
        _ if is_best && are_useless => format!("No card helps much against {boss}."),
        _ if is_best && are_alike => "There was little to choose between them.".into(),
        _ if is_best => format!("Well picked, against {boss}!"),
        Some(old) if old == best.card.upgrade() => {
            format!("No change gave {top}%, to your {yours}%.")
        }
        Some(old) if Some(best.card) == pick.taken => {
            format!("Giving up {} gave {top}%, to your {yours}%.", old.name())
        }
        _ => format!("{} was better: {top}%, to your {yours}%.", best.card),
    };
    for (choice, &raise) in offer.choices.iter_mut().zip(Raise::VARIANTS) {
        let chance = chance(run.climb.here(run.climb.build, raise), known)?;
        choice.figure =
            if chance < 0.005 { "<1%".into() } else { format!("{}%", hundredths(chance)) };
    }
    Ok(())
}
