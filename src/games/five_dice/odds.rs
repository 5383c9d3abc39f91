use std::iter::repeat_n;

use super::card::{Category, DICE, FIVE_ALIKE, Filled, SIDES, UPPER_NEEDED};
use super::rules::{FiveDice, Move, Phase, REROLLS, ROUNDS};
use super::solver::{SOLVED, Solver};
use crate::engine::advice::top;
use crate::engine::game::{Game, Gauge, Odds};
use crate::engine::options::{Keys, Options};
use crate::engine::strategy::{OPTIMAL, Strategy};
use crate::engine::turn::{Rival, Seat};
use crate::engine::words::{BadInput, items, quoted};

/// Takes any box that pays this much, instead of rolling again.
const GREEDY_SETTLES_FOR: u8 = 25;

fn greedy(game: &FiveDice) -> Move {
    let offers = Category::ALL
        .into_iter()
        .rev()
        .filter_map(|category| Some((game.offer(category)?, category)));
    let Some((points, category)) = offers.max_by_key(|offer| offer.0) else { return Move::Roll };
    let hand = game.hand();
    if game.rerolls == 0 || points >= GREEDY_SETTLES_FOR || hand.alike() == DICE {
        return Move::Score(category);
    }
    Move::Keep(repeat_n(hand.commonest(), hand.alike().into()).collect())
}

impl Odds for FiveDice {
    type Solver = &'static Solver;

    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "greedy",
        about: "Keeps its commonest face, and takes the box that pays most now.",
        examples: &[],
        choose: |game, _| greedy(game),
    }];

    fn solve(&self) -> &'static Solver {
        &SOLVED
    }

    fn worth(&self, solver: &&'static Solver, seat: Seat) -> f64 {
        let card = &self.cards[seat];
        let to_come = match self.phase {
            Phase::Choosing if seat == self.mover => return top(&self.worths(solver, seat)),
            Phase::Rolling if seat == self.mover && self.rerolls < REROLLS => {
                solver.keeps(card.filled, card.upper, self.rerolls).worth(self.hand())
            }
            _ => solver.to_come(card.filled, card.upper),
        };
        f64::from(card.total) + f64::from(to_come)
    }

    fn worths(&self, solver: &&'static Solver, seat: Seat) -> Vec<(Move, f64)> {
        let (card, mut keeps) = (self.card(), None);
        let weigh = |choice| match choice {
            Move::Keep(kept) => {
                let keeps = keeps
                    .get_or_insert_with(|| solver.keeps(card.filled, card.upper, self.rerolls - 1));
                (choice, f64::from(card.total) + f64::from(keeps.worth(kept)))
            }
            _ => (choice, self.after(choice).worth(solver, seat)),
        };
        self.moves().into_iter().map(weigh).collect()
    }

    fn quote(&self, worth: f64) -> f64 {
        worth - f64::from(self.card().total)
    }

    fn position(options: &Options, keys: &Keys) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let filled = filled(keys)?;
        for card in &mut game.cards {
            card.filled = filled;
        }
        game.cards[Seat::You].upper = upper(keys, filled)?;
        game.rerolls =
            keys.number("rolls", 0..=REROLLS.into())?.map_or(REROLLS, |rolls| rolls as u8);
        match keys.list("dice", SIDES)? {
            None if game.rerolls < REROLLS => {
                Err(BadInput("that position is ambiguous: rolls= needs dice=".into()))
            }
            None => Ok(game),
            Some(dice) if dice.len() != usize::from(DICE) => {
                Err(BadInput(format!("dice must list {DICE} dice, not {}", dice.len())))
            }
            Some(_) if game.card().rounds() == ROUNDS => {
                Err(BadInput::impossible("nobody rolls once every box is filled"))
            }
            Some(dice) => {
                (game.dice, game.phase) = (dice.into_iter().collect(), Phase::Choosing);
                Ok(game)
            }
        }
    }

    fn gauges(&self, solver: &&'static Solver) -> Vec<Gauge> {
        let heading = |label: String, seat| (label, format!("{:.0}", self.worth(solver, seat)));
        let yours = heading(
            if self.turn().verdict().is_some() { "Final score" } else { "Heading for" }.into(),
            Seat::You,
        );
        match self.rival() {
            Rival::Person => [self.mover, self.mover.other()]
                .map(|seat| heading(format!("{}, toward", Rival::Person.name(seat)), seat))
                .into(),
            // The figure assumes best play, so it would flatter any other opponent.
            Rival::Computer(OPTIMAL) => vec![yours, heading("Theirs".into(), Seat::Them)],
            _ => vec![yours],
        }
    }
}

fn filled(keys: &Keys) -> Result<Filled, BadInput> {
    let mut filled = Filled::default();
    for name in items(keys.text("filled").unwrap_or_default()) {
        let category = Category::parse(name)
            .ok_or_else(|| BadInput::unknown("box", name, &Category::ALL.map(Category::name)))?;
        if filled.has(category) {
            return Err(BadInput::impossible(format!("filled names {category} twice")));
        }
        filled = filled.with(category, 0);
    }
    match (filled.has(Category::FiveOfAKind), keys.text("five-of-a-kind")) {
        (false, None) | (true, Some("0")) => Ok(filled),
        (true, Some("50")) => Ok(filled.with(Category::FiveOfAKind, FIVE_ALIKE)),
        (true, None) => Err(BadInput(
            "that position is ambiguous: add five-of-a-kind=0 or five-of-a-kind=50".into(),
        )),
        (true, Some(other)) => {
            Err(BadInput(format!("five-of-a-kind must be 0 or 50, not {}", quoted(other))))
        }
        (false, Some(_)) => {
            Err(BadInput::impossible("five-of-a-kind has a score, but is not among the filled"))
        }
    }
}

fn upper(keys: &Keys, filled: Filled) -> Result<u8, BadInput> {
    let upper = keys.number("upper", 0..=u16::from((1..=SIDES).sum::<u8>() * DICE))?.unwrap_or(0);
    // A bit for each total that the filled upper boxes can make.
    let totals = filled
        .upper_faces()
        .fold(1_u128, |totals, face| (0..=DICE).fold(0, |all, dice| all | totals << (dice * face)));
    // 63 also stands for "the bonus is earned".
    let possible = if upper == u16::from(UPPER_NEEDED) {
        totals >> upper != 0
    } else {
        totals >> upper & 1 == 1
    };
    possible.then_some(upper as u8).ok_or_else(|| {
        BadInput::impossible(format!("the filled upper boxes cannot add up to {upper}"))
    })
}
