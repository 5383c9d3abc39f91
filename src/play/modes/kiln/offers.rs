//! What the Kiln asks: a set of dice, a card, what to give up for it, and how high to aim.

use strum::VariantArray;

use super::cards::Card;
use super::climb::{CARDS, Climb, Prize, Raise, TABLES};
use super::odds;
use super::run::{KilnNote, KilnRun, Pick};
use super::sets::StartingSet;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::report::{Choice, Emblem, Offer, Spread, Tone};
use crate::rules::kiln::upgrades::{Owned, Upgrade};
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::words::thousands;
use crate::session::event::Note;

/// "The Frost at table 3: heat is halved. Beat it for a fifth charm."
fn boss_told(climb: &Climb) -> String {
    let (name, rule) = (climb.boss().name(), climb.boss().rule(climb.terms.edition, &climb.build));
    let told = match climb.here(climb.build, Raise::None).boss_told() {
        Some(now) if climb.is_at_the_boss() => format!("{now}."),
        Some(back) => format!("{back}. Then comes {name}: {rule}."),
        None => format!("{name}: {rule}. It waits at table {}.", climb.boss_number() + 1),
    };
    match climb.prize() {
        Some(Prize::Slot) => told + " Beat it for one more charm slot.",
        Some(Prize::Glaze(charm)) => format!("{told} Beat it, and {} gets stronger.", charm.name()),
        None => told,
    }
}

fn offer(run: &KilnRun, question: String, cards: Vec<Choice>, choices: Vec<Choice>) -> Offer {
    let climb = &run.climb;
    let next = climb.here(climb.build, Raise::None).boss;
    let boss = (next.unwrap_or(climb.boss()).medal(), boss_told(climb));
    let spread = Spread { boss, holdings: climb.build, cards, verdict: String::new() };
    Offer { question, choices, spread: Some(Box::new(spread)) }
}

fn answer(note: &KilnNote, title: impl ToString, text: impl ToString) -> Choice {
    Choice { is_an_answer: true, verb: "go on", ..Choice::new(Note::of(note), title, text) }
}

/// The three of a pick, as they were offered.
fn laid_out(climb: &Climb, offered: [Card; CARDS]) -> Vec<Choice> {
    let card = |(take, card): (usize, Card)| {
        let upgrade = card.upgrade();
        let row = upgrade.row();
        let (text, figure) = match climb.build.get(upgrade).zip(climb.glazing(upgrade).get(upgrade))
        {
            Some((now, glazed)) => {
                (glazed.effect(), format!("{} → {}", now.figure(), glazed.figure()))
            }
            None => {
                let rarity = if row.is_rare { "rare " } else { "" };
                let kind = match climb.fittings(card).len() {
                    2.. => "swap",
                    _ if upgrade.is_pair() => "dice",
                    _ => "charm",
                };
                (Owned::from(upgrade).text(), format!("{rarity}{kind}"))
            }
        };
        Choice {
            figure,
            pieces: Some(Emblem::Upgrades(vec![upgrade])),
            medal: (!upgrade.is_pair()).then(|| upgrade.medal()),
            ..Choice::new(Note::of(&KilnNote::Upgrade { offered, take }), card, text)
        }
    };
    (1..).zip(offered).map(card).collect()
}

/// The same, once the pick has been made.
fn picked_over(pick: &Pick) -> Vec<Choice> {
    let mut cards = laid_out(&pick.climb, pick.offered);
    for (choice, card) in cards.iter_mut().zip(pick.offered) {
        let is_taken = Some(card) == pick.taken;
        choice.figure = if is_taken { "your pick" } else { "" }.into();
        choice.tone = if is_taken { Tone::Notable } else { Tone::Plain };
    }
    cards
}

pub fn sets(run: &KilnRun) -> Offer {
    let terms = run.climb.terms;
    let choice = |take: StartingSet| {
        let set = take.row(terms.edition);
        let glaze = (set.coats > 1).then_some(Medal(Art::Amphora, Enamel::Teal));
        Choice {
            pieces: Some(set.build().into()),
            medal: set.build().charms.first().map(|charm| charm.upgrade.medal()).or(glaze),
            ..Choice::new(Note::of(&KilnNote::Set { take }), take, set.text)
        }
    };
    let question = format!("{} Choose how you start.", terms.news().unwrap_or_default());
    let choices = StartingSet::open_in(terms).map(choice).collect();
    Offer { question: question.trim().into(), choices, spread: None }
}

pub fn cards(run: &KilnRun, known: &Knowledge) -> Result<[Card; CARDS], Missing> {
    if !odds::is_slow_to_deal(&run.climb) {
        return Ok(odds::deal(&run.climb, &run.deck()));
    }
    Ok(*known.result_of((run.climb, run.deck()), |(climb, deck)| odds::deal(climb, deck))?)
}

pub fn upgrades(run: &KilnRun, offered: [Card; CARDS]) -> Offer {
    let climb = &run.climb;
    let target = thousands(climb.here(climb.build, Raise::None).target);
    let question = match (climb.picks_due, run.tries.len(), run.picks.len()) {
        (2, ..) => "Take a card. You get two to begin with.".into(),
        (_, 0, 1..) => format!("Take a second, to reach {target}."),
        _ => format!("Take a card, to reach {target}."),
    };
    let mut choices = laid_out(climb, offered);
    let keep = KilnNote::Upgrade { offered, take: 0 };
    choices
        .extend(climb.offers_a_glaze().then(|| answer(&keep, "Keep what I have", "Take no card.")));
    offer(run, question, Vec::new(), choices)
}

pub fn swaps(run: &KilnRun, taken: Card) -> Offer {
    let choice = |give_up: Upgrade| {
        let note = KilnNote::Swap { give_up };
        let Some(owned) = run.climb.build.get(give_up) else {
            return answer(&note, "Keep mine", format!("Leave {taken} on the table."));
        };
        Choice {
            medal: Some(give_up.medal()),
            verb: "give up",
            ..answer(&note, give_up.name(), format!("You lose {}", owned.told()))
        }
    };
    let given_up = run.climb.fittings(taken).into_iter().filter_map(|fitting| fitting.given_up);
    let question = format!("Give one up for {taken}.");
    let mut offer =
        offer(run, question, picked_over(run.latest_pick()), given_up.map(choice).collect());
    // The answers are what is owned.
    offer.spread.iter_mut().for_each(|spread| spread.holdings = Default::default());
    offer
}

/// The cards' chances and the raises' are filled in later.
pub fn raises(run: &KilnRun) -> Offer {
    let climb = &run.climb;
    let miss = if climb.lives == 1 { "the run" } else { "a life" };
    let choice = |&by: &Raise| {
        let target = thousands(climb.here(climb.build, by).target);
        let (title, medal) = match by {
            Raise::None => ("Stay", Medal(Art::CheckedShield, Enamel::Green)),
            Raise::Double => ("Double", Medal(Art::Flame, Enamel::Orange)),
            Raise::Quadruple => ("Quadruple", Medal(Art::DiceFire, Enamel::Red)),
        };
        let reward = match by {
            _ if climb.cleared + 1 == TABLES => "",
            Raise::None if climb.is_first_edition() => "",
            Raise::None => " Overshoot to twice that, and one next card is rare.",
            Raise::Double => " Two of the next cards will be rare.",
            Raise::Quadruple if climb.is_first_edition() => " All the next cards will be rare.",
            Raise::Quadruple => " It earns a life, and three rare cards to pick from.",
        };
        let text = format!("Bank {target}, or lose {miss}.{reward}");
        Choice { medal: Some(medal), verb: "play", ..answer(&KilnNote::Raise { by }, title, text) }
    };
    let labels: &[&str] =
        if climb.is_at_the_boss() { &["The boss"] } else { &["This table", "The boss"] };
    let mut cards = picked_over(run.latest_pick());
    for card in &mut cards {
        card.chances = labels.iter().map(|&label| (label, None)).collect();
    }
    offer(run, "How high?".into(), cards, Raise::VARIANTS.iter().map(choice).collect())
}
