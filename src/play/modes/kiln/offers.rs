//! What the Kiln asks: a set of dice, an upgrade, what to give up for it, and how high to aim.

use strum::VariantArray;

use super::climb::{CARDS, Climb, Raise, StartingSet, TABLES};
use super::odds::{self, WeighedCard, best, chance};
use super::run::{KilnNote, KilnRun, Regret, TableTry};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::report::{Choice, Emblem, Offer, Tone};
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::words::thousands;
use crate::session::event::Note;

/// A pick within this of the best is as good.
pub const NEAR_ENOUGH: f64 = 0.01;

fn offer(run: &KilnRun, question: String, choices: impl IntoIterator<Item = Choice>) -> Offer {
    let holdings = run.climb.build.upgrades().collect();
    Offer { question, choices: choices.into_iter().collect(), holdings, turned_over: None }
}

fn card(upgrade: Upgrade, note: &KilnNote) -> Choice {
    let rarity = if upgrade.row().is_rare { "rare " } else { "" };
    Choice {
        figure: format!("{rarity}{}", if upgrade.is_pair() { "dice" } else { "charm" }),
        pieces: Some(Emblem::Upgrades(vec![upgrade])),
        medal: upgrade.medal(),
        ..Choice::new(Note::of(note), upgrade.name(), upgrade.row().text)
    }
}

pub fn sets(run: &KilnRun) -> Offer {
    let choice = |&take: &StartingSet| Choice {
        pieces: Some(take.build().into()),
        ..Choice::new(Note::of(&KilnNote::Set { take }), take, take.text())
    };
    let question = match run.climb.stake.hundredths() - 100 {
        0 => "Choose the dice that you start with.".into(),
        more => format!("Targets are {more}% higher. Choose your dice."),
    };
    offer(run, question, StartingSet::VARIANTS.iter().map(choice))
}

pub fn cards(run: &KilnRun, known: &Knowledge) -> Result<[Upgrade; CARDS], Missing> {
    if !run.climb.is_at_the_boss() {
        return Ok(odds::deal(&run.climb, &run.deck()));
    }
    Ok(*known.result_of((run.climb, run.deck()), |(climb, deck)| odds::deal(climb, deck))?)
}

pub fn upgrades(run: &KilnRun, offered: [Upgrade; CARDS]) -> Offer {
    let climb = &run.climb;
    let target = thousands(climb.here(climb.build, Raise::None).target);
    let question = format!("Take an upgrade, to reach {target}.");
    let choice = |(take, upgrade)| card(upgrade, &KilnNote::Upgrade { offered, take });
    offer(run, question, (1..).zip(offered).map(choice))
}

pub fn swaps(run: &KilnRun, taken: Upgrade) -> Offer {
    let choice = |give_up: Upgrade| Choice {
        figure: if give_up == taken { "no change" } else { "give up" }.into(),
        ..card(give_up, &KilnNote::Swap { give_up })
    };
    let given_up = run.climb.fittings(taken).into_iter().filter_map(|fitting| fitting.given_up);
    offer(run, format!("There is no room for {}. Give one up.", taken.name()), given_up.map(choice))
}

pub fn raises(run: &KilnRun, attempt: &TableTry) -> Offer {
    let climb = &run.climb;
    let choice = |&by: &Raise| {
        let target = thousands(climb.here(climb.build, by).target);
        let medal = match by {
            Raise::None => Medal(Art::CheckedShield, Enamel::Green),
            Raise::Double => Medal(Art::Flame, Enamel::Orange),
            Raise::Quadruple => Medal(Art::DiceFire, Enamel::Red),
        };
        let (title, text) = match by {
            Raise::None => ("Stay", "Play the table as it stands."),
            Raise::Double if climb.cleared + 1 == TABLES => ("Double", "Score twice as much."),
            Raise::Double => ("Double", "Score double. Next, two cards are rare."),
            Raise::Quadruple if climb.cleared + 1 == TABLES => {
                ("Quadruple", "Score four times as much.")
            }
            Raise::Quadruple => ("Quadruple", "Score four times. Next, all cards are rare."),
        };
        Choice {
            figure: target,
            medal: Some(medal),
            chances: vec![("Chance", None)],
            ..Choice::new(Note::of(&KilnNote::Raise { by }), title, text)
        }
    };
    let question =
        format!("How high? A miss costs {}.", if climb.lives == 1 { "the run" } else { "a life" });
    Offer {
        turned_over: Some(Box::new(turned_over(run, attempt))),
        ..offer(run, question, Raise::VARIANTS.iter().map(choice))
    }
}

/// The cards of the last pick, before their chances are known.
fn turned_over(run: &KilnRun, attempt: &TableTry) -> Offer {
    let labels: &[&str] =
        if attempt.climb.is_at_the_boss() { &["The boss"] } else { &["This table", "The boss"] };
    let mut cards = upgrades(run, attempt.offered);
    for (choice, card) in cards.choices.iter_mut().zip(attempt.offered) {
        choice.chances = labels.iter().map(|&label| (label, None)).collect();
        choice.figure = if card == attempt.taken { "your pick" } else { "" }.into();
        choice.tone = if card == attempt.taken { Tone::Notable } else { Tone::Plain };
    }
    Offer { question: "The cards turn over...".into(), ..cards }
}

/// The best way to take each card.
pub fn weighed_cards(
    climb: &Climb,
    cards: [Upgrade; CARDS],
    known: &Knowledge,
) -> Result<Vec<WeighedCard>, Missing> {
    cards
        .into_iter()
        .map(|card| odds::weigh_card(climb, card, |table| chance(table, known)))
        .collect()
}

/// The way that was taken, and the best way to take each card.
fn judged(
    attempt: &TableTry,
    known: &Knowledge,
) -> Result<(WeighedCard, Vec<WeighedCard>), Missing> {
    let fitting = attempt.fitting.expect("a pick is judged once it is in the build");
    let chance = chance(attempt.climb.boss_table(fitting.build), known)?;
    Ok((
        WeighedCard { card: attempt.taken, fitting, chance },
        weighed_cards(&attempt.climb, attempt.offered, known)?,
    ))
}

pub fn regret(attempt: &TableTry, known: &Knowledge) -> Result<Regret, Missing> {
    let (taken, all) = judged(attempt, known)?;
    let best = best(all);
    Ok(Regret {
        best: best.card,
        thousandths: (1000.0 * (best.chance - taken.chance)).round() as u16,
    })
}

/// Fills in the chances of the cards that have turned over, and then those of the raises.
pub fn price(
    offer: &mut Offer,
    run: &KilnRun,
    attempt: &TableTry,
    known: &Knowledge,
) -> Result<(), Missing> {
    let (taken, all) = judged(attempt, known)?;
    let best = best(all.iter().copied());
    let is_best = best.chance - taken.chance < NEAR_ENOUGH;
    if let Some(cards) = &mut offer.turned_over {
        for (choice, &weighed) in cards.choices.iter_mut().zip(&all) {
            let shown = if weighed.card == taken.card { taken } else { weighed };
            let here = chance(attempt.climb.here(shown.fitting.build, Raise::None), known)?;
            choice
                .chances
                .iter_mut()
                .zip([here, shown.chance])
                .for_each(|(row, chance)| row.1 = Some(chance));
            choice.notes =
                Vec::from_iter(shown.fitting.given_up.map(|old| match old == shown.card {
                    true => "left on the table".into(),
                    false => format!("in place of {}", old.name()),
                }));
            if shown.card == if is_best { taken.card } else { best.card } {
                choice.figure = if shown.card == taken.card { "your pick" } else { "best" }.into();
                choice.tone = Tone::Good;
            }
        }
        cards.question = verdict(taken, best, attempt.climb.boss().name());
    }
    for (choice, &raise) in offer.choices.iter_mut().zip(Raise::VARIANTS) {
        choice.chances[0].1 = Some(chance(run.climb.here(run.climb.build, raise), known)?);
    }
    Ok(())
}

fn verdict(taken: WeighedCard, best: WeighedCard, boss: &str) -> String {
    let gain = best.chance - taken.chance;
    let better = match best.fitting.given_up {
        _ if gain < NEAR_ENOUGH => return format!("Well picked, against {boss}!"),
        Some(old) if old == best.card => "No change".into(),
        Some(old) if best.card == taken.card => format!("Giving up {}", old.name()),
        _ => best.card.name().into(),
    };
    // As the cards round them, so that the three figures agree.
    let [best, taken] = [best, taken].map(|weighed| (100.0 * weighed.chance).round().min(99.0));
    format!("{better} was {}% better against {boss}.", (best - taken).max(1.0))
}
