use serde_json::{Map, Value};

use super::card::{Category, DICE, FIVE_ALIKE, Filled, UPPER_NEEDED};
use super::rules::{FiveDice, Move, Phase, REROLLS, ROUNDS};
use super::solver::{Solver, solved};
use super::strategies::STRATEGIES;
use crate::rules::game::{Game, Odds, PuzzleSource, Strategy, top};
use crate::rules::handful::SIDES;
use crate::rules::input::{BadInput, items};
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;
use crate::rules::words::quoted;

/// Five alike in every round, with both bonuses.
const HIGHEST_TOTAL: i32 = 1575;
const MOST_MOVES: usize = Category::ALL.len() + (1 << DICE);

impl Odds for FiveDice {
    type Solver = &'static Solver;

    const STRATEGIES: &'static [Strategy<Self>] = STRATEGIES;
    const PUZZLES: Option<PuzzleSource> = Some(PuzzleSource {
        options: &["vs=none"],
        rule_of_thumb: "greedy",
        clear_by: 0.5,
        complexity: 1.0,
        primer: "Keep any dice and roll the rest, or score them in an open box. Each box is used once. Go for points.",
    });

    async fn solve(&self) -> &'static Solver {
        solved().await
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
        if self.phase != Phase::Choosing || seat != self.mover {
            return self.worths_by_playing(solver, seat);
        }
        let (card, hand) = (self.card(), self.hand());
        let mut worths = Vec::with_capacity(MOST_MOVES);
        for category in card.filled.open().filter(|&it| card.filled.allows(hand, it)) {
            let mut after = *card;
            after.score(hand, category);
            let to_come = solver.to_come(after.filled, after.upper);
            worths.push((Move::Score(category), f64::from(after.total) + f64::from(to_come)));
        }
        if let Some(rerolls) = self.rerolls.checked_sub(1) {
            let keeps = solver.keeps(card.filled, card.upper, rerolls);
            let weigh =
                |kept| (Move::Keep(kept), f64::from(card.total) + f64::from(keeps.worth(kept)));
            worths.extend(hand.parts().into_iter().filter(|&kept| kept != hand).map(weigh));
        }
        worths
    }

    fn result_bounds(&self) -> [i32; 2] {
        [0, HIGHEST_TOTAL]
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let filled = filled(pairs)?;
        for card in &mut game.cards {
            card.filled = filled;
        }
        game.cards[Seat::You].upper = upper(pairs, filled)?;
        game.rerolls =
            pairs.number("rolls", 0..=REROLLS.into())?.map_or(REROLLS, |rolls| rolls as u8);
        match pairs.list("dice", SIDES)? {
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
                game.dice.copy_from_slice(&dice);
                game.phase = Phase::Choosing;
                game.is_posed = true;
                Ok(game)
            }
        }
    }

    fn describe(&self) -> Map<String, Value> {
        let card = self.card();
        let mut position = Map::new();
        if self.phase == Phase::Choosing {
            position.insert("dice".into(), self.hand().faces().collect());
            position.insert("rolls".into(), self.rerolls.into());
        }
        position.insert("upper".into(), card.upper.into());
        position.insert("filled".into(), card.filled.used().map(Category::name).collect());
        if card.filled.has(Category::FiveOfAKind) {
            let points = if card.filled.extras { FIVE_ALIKE } else { 0 };
            position.insert("five-of-a-kind".into(), points.into());
        }
        position
    }

    fn is_obvious(&self, best: Move) -> bool {
        let is_made = matches!(best, Move::Score(category) if self.offer(category) >= Some(30));
        is_made
            || self.moves().len() == 2
            || matches!(best, Move::Keep(kept) if kept.alike() >= 3 && kept.alike() == kept.size())
    }
}

fn filled(pairs: &Pairs) -> Result<Filled, BadInput> {
    let mut filled = Filled::default();
    for name in items(pairs.text("filled").unwrap_or_default()) {
        let category = Category::parse(name)
            .ok_or_else(|| BadInput::unknown("box", name, &Category::ALL.map(Category::name)))?;
        if filled.has(category) {
            return Err(BadInput::impossible(format!("filled names {category} twice")));
        }
        filled = filled.with(category, 0);
    }
    match (filled.has(Category::FiveOfAKind), pairs.text("five-of-a-kind")) {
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

fn upper(pairs: &Pairs, filled: Filled) -> Result<u8, BadInput> {
    let upper = pairs.number("upper", 0..=u16::from((1..=SIDES).sum::<u8>() * DICE))?.unwrap_or(0);
    // A bit for each total that the filled upper boxes can make.
    let totals = filled
        .upper_faces()
        .fold(1_u128, |totals, face| (0..=DICE).fold(0, |all, dice| all | totals << (dice * face)));
    // 63 also stands for "the bonus is earned".
    let is_earned = upper == u16::from(UPPER_NEEDED) && totals >> upper != 0;
    let possible = is_earned || totals >> upper & 1 == 1;
    possible.then_some(upper as u8).ok_or_else(|| {
        BadInput::impossible(format!("the filled upper boxes cannot add up to {upper}"))
    })
}
