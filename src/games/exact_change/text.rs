use super::odds::mean_par;
use super::playbook::PLAYBOOK;
use super::rules::{AWKWARD, COINS, ExactChange, Fewest, Move, TOTAL, coin_name};
use crate::rules::game::{Game, Harder, Narration, Playbook, Readout, Wording, decimal};
use crate::rules::info::{GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::turn::Step;
use crate::rules::words::{all_of, count, joined};

const INFO: Info = Info {
    id: GameId("exact-change"),
    name: "Exact Change",
    medal: Medal(Art::PayMoney, Enamel::Green),
    tagline: "Pay the price to the cent, one coin at a time. Can you do it in par?",
    rules: "You are asked for 1 to 99 cents. Pay it one coin at a time.\n\
        The match ends when you reach or pass the price, or stop short. Only the exact amount wins.\n\
        Par is the fewest coins that would do. With odd sets of coins, the largest first is not always best.",
    pieces: PieceKind::Coins,
    nature: Nature::SKILL,
    measure: Measure::Par,
    score: "coins used",
    // The fewest coins would only say who drew the lowest price.
    best: None,
    value: "Par",
    options: &[COINS, TOTAL],
    opening: &[],
    position: &["target", "par"],
};

const IN_PAR: &str = "Pay the price to the cent, in the fewest coins that would do.\n\
    That number is par, and only par wins. The match ends as soon as it is out of reach.\n\
    With odd sets of coins, the largest first is not always best.";

/// "a dime" or "a 7-cent coin"
fn one_coin(cents: u8) -> String {
    let article = if [8, 11, 18].contains(&cents) || cents / 10 == 8 { "an" } else { "a" };
    coin_name(cents).map_or(format!("{article} {cents}-cent coin"), |name| format!("a {name}"))
}

impl Wording for ExactChange {
    fn situation(&self) -> String {
        let Some(target) = self.target else { return "The price is still to come.".into() };
        let target = count(target, "cent");
        let used = count(self.used, "coin");
        if self.hidden {
            format!("Target: {target}. {used} down.")
        } else {
            format!("Target: {target}. Paid so far: {} in {used}.", self.paid)
        }
    }

    fn standing(&self) -> String {
        format!("{} in {}", count(self.paid, "cent"), count(self.used, "coin"))
    }

    fn own_rules(&self) -> Option<&'static str> {
        self.needs_par.then_some(IN_PAR)
    }

    fn harder(&self) -> Option<Harder> {
        let now = AWKWARD.iter().position(|&coins| *coins == self.coins[..]);
        let coins = *AWKWARD.get(now.map_or(0, |now| now + 1))?;
        (self.owed() == Some(0) && self.par() == Some(self.used)).then(|| Harder {
            name: "awkward coins",
            invitation: format!("Can you make par with coins of {}?", all_of(coins)),
            option: &COINS,
            value: joined(coins, ","),
        })
    }

    fn choices(&self) -> String {
        let named = |&cents: &u8| {
            coin_name(cents).map_or(cents.to_string(), |name| format!("{cents} ({name})"))
        };
        format!("{} or done (an empty line)", joined(self.coins.iter().map(named), ", "))
    }

    fn brief(&self) -> String {
        format!("{} to pay", count(self.owed().unwrap_or_default(), "cent"))
    }
}

impl Narration for ExactChange {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, _: &Self, step: Step<Move>) -> Vec<String> {
        let Some((target, par)) = self.target.zip(self.par()) else { return Vec::new() };
        let paid = count(self.paid, "cent");
        let off = count(self.paid.abs_diff(target), "cent");
        let used = count(self.used, "coin");
        vec![match (step, self.turn().verdict()) {
            (Step::Move(_, Move::Pay(cents)), None) => {
                format!("You put down {}.", one_coin(cents))
            }
            (Step::Move(_, Move::Pay(cents)), _) if self.paid < target => {
                format!("After {}, it cannot be done in {}.", one_coin(cents), count(par, "coin"))
            }
            (_, None) => format!("Pay {}. Par is {}.", count(target, "cent"), count(par, "coin")),
            _ if self.paid < target => format!("You paid {paid}, {off} short."),
            _ if self.paid > target => format!("You paid {paid}, {off} over."),
            _ if self.used == par => format!("Exactly {paid} in {used}. That's par!"),
            _ => format!("Exactly {paid} in {used}. Par is {par}."),
        }]
    }

    fn readouts(&self, fewest: &Fewest) -> Vec<Readout> {
        vec![("Average par".into(), format!("{:.2}", decimal(mean_par(fewest))))]
    }

    fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Pay(cents) => one_coin(cents),
            Move::Done => "stopping short".into(),
        }
    }

    fn doing(&self, choice: Move) -> String {
        match choice {
            Move::Pay(cents) => format!("paying {}", one_coin(cents)),
            Move::Done => self.move_name(choice),
        }
    }

    fn reason(&self, fewest: &Fewest, best: Move, other: Move) -> String {
        let still_owed = count(self.owed().unwrap_or_default(), "cent");
        match other {
            Move::Done => {
                return format!("you still owe {still_owed}, and only the exact amount wins");
            }
            Move::Pay(cents) if Some(cents) > self.owed() => {
                return format!("{} is more than the {still_owed} that you owe", one_coin(cents));
            }
            Move::Pay(_) => {}
        }
        let left = |choice| self.after(choice).paid.abs_diff(self.target.unwrap_or_default());
        let mut coins = Vec::new();
        let mut owed = usize::from(left(best));
        while let Some(&coin) = self.coins.iter().rfind(|&&coin| {
            owed.checked_sub(coin.into()).is_some_and(|rest| fewest[rest] < fewest[owed])
        }) {
            coins.push(coin);
            owed -= usize::from(coin);
        }
        let runs = coins.chunk_by(u8::eq).map(|run| match run.len() {
            1 => run[0].to_string(),
            times => format!("{times} x {}", run[0]),
        });
        let instead = format!(
            "after {} it takes {}",
            self.move_name(other),
            fewest[usize::from(left(other))]
        );
        match coins.len() {
            0 => format!("{} pays it all, but {instead} more", self.move_name(best)),
            more => format!(
                "the rest then takes {} ({}), but {instead}",
                count(more, "coin"),
                joined(runs, " + ")
            ),
        }
    }
}
