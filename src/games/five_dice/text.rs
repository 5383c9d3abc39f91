use super::card::{Category, DICE, UPPER_NEEDED};
use super::exceptions::cause;
use super::playbook::PLAYBOOK;
use super::rules::{FiveDice, Move, Phase, ROUNDS, TARGET, VS};
use super::solver::Solver;
use crate::rules::game::{Game, Highlight, Narration, Odds, Playbook, Readout, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::Step;
use crate::rules::words::{count, joined};

const INFO: Info = Info {
    id: GameId("five-dice"),
    name: "Five Dice",
    medal: Medal(Art::RollingDiceCup, Enamel::Blue),
    tagline: "Three rolls a round and thirteen boxes to fill.",
    rules: "Roll five dice up to three times, keeping any you like. Then score them in an open box. Alone, 250 points wins. Against an opponent, the higher total does.\n\
        Ones to sixes add up that face, with 35 more at 63. Three and four of a kind, and chance, add all five dice. Full house pays 25, four in a row 30, five in a row 40, and five of a kind 50.\n\
        Once that box is filled, five alike are a joker, with 100 more if it holds 50. A joker goes in its own upper box, else in any lower box at full value, else as 0 above.",
    pieces: PieceKind::Dice,
    // The solver works in single precision.
    nature: Nature::Skill { tie: 0.001 },
    measure: Measure::Points,
    score: "points",
    best: Some(Best::Highest("points")),
    value: "Expected points still to come",
    options: &[VS],
    opening: &[],
    position: &["dice", "rolls", "upper", "filled", "five-of-a-kind"],
};

impl Wording for FiveDice {
    fn situation(&self) -> String {
        let round = format!("Round {} of {ROUNDS}.", self.card().rounds() + 1);
        let rolls = count(self.rerolls, "roll");
        match self.phase {
            Phase::Choosing => format!("{round} Dice {}, with {rolls} left.", self.hand()),
            _ => round,
        }
    }

    fn restates_its_throw(&self) -> bool {
        true
    }

    fn standing(&self) -> String {
        let [yours, theirs] = self.cards.map(|card| card.total);
        let points = match self.opponent() {
            Opponent::Nobody => count(yours, "point"),
            _ => format!("{yours} to {theirs}"),
        };
        if self.card().is_whole() { points } else { format!("{points} in the boxes left") }
    }

    fn choices(&self) -> String {
        match self.phase {
            Phase::Choosing if self.rerolls == 0 => "score and a box's name; or card".into(),
            Phase::Choosing => "keep and the faces to keep; score and a box's name; or card".into(),
            _ => Move::Roll.to_string(),
        }
    }

    fn brief(&self) -> String {
        format!("round {}, {}", self.card().rounds() + 1, self.hand())
    }

    fn details(&self) -> Vec<String> {
        let card = self.card();
        let entry = |category: Category, points: Option<u8>| {
            points.map_or(category.label(), |points| format!("{} {points}", category.label()))
        };
        let filled = card.filled.used().map(|category| entry(category, card.points(category)));
        let open = card.filled.open().map(|category| entry(category, self.offer(category)));
        let (filled, open) = (joined(filled, ", "), joined(open, ", "));
        let total = match self.totals() {
            None => "Only the points still to come are counted.".into(),
            Some(total) if self.opponent() == Opponent::Nobody => format!("{total} {TARGET} wins."),
            Some(totals) => totals,
        };
        let mut lines = vec![format!("Upper boxes {} of {UPPER_NEEDED}. {total}", card.upper)];
        lines.extend((!filled.is_empty()).then(|| format!("Filled: {filled}.")));
        lines.extend((!open.is_empty()).then(|| format!("Open: {open}.")));
        lines
    }
}

impl Narration for FiveDice {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        let name = self.opponent().name(before.mover);
        let was = before.card();
        let card = &self.cards[before.mover];
        vec![match step {
            Step::Move(_, Move::Roll | Move::Keep(_)) => return Vec::new(),
            Step::Throw(_, faces) if faces.len() == usize::from(DICE) => {
                format!("{name} rolled {}.", joined(faces, " "))
            }
            Step::Throw(_, faces) => {
                format!("{name} kept {} and rolled {}.", before.hand(), joined(faces, " "))
            }
            Step::Move(_, Move::Score(category)) => {
                let points = card.points(category).unwrap_or_default();
                let bonus = match card.total - was.total - u16::from(points) {
                    0 => String::new(),
                    bonus => format!(" and a bonus of {bonus}"),
                };
                let totals = self.totals().map_or(String::new(), |totals| format!(" {totals}"));
                format!("{name} scored {points} in {}{bonus}.{totals}", category.label())
            }
        }]
    }

    fn readouts(&self, solver: &&'static Solver) -> Vec<Readout> {
        // The figure assumes best play, so it would flatter any other opponent.
        let is_fair = matches!(self.opponent(), Opponent::Person | Opponent::Rival(Rival::Owl));
        let theirs =
            || (self.opponent().name(Seat::Them), format!("{:.1}", self.worth(solver, Seat::Them)));
        is_fair.then(theirs).into_iter().collect()
    }

    fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Roll => "roll".into(),
            Move::Keep(kept) if kept.size() == 0 => "roll all five".into(),
            Move::Keep(kept) if kept.size() == 1 => format!("keep a {kept}"),
            Move::Keep(_) => choice.to_string(),
            Move::Score(category) => format!("score {}", category.label()),
        }
    }

    fn doing(&self, choice: Move) -> String {
        match choice {
            Move::Keep(kept) if kept.size() == 1 => format!("keeping a {kept}"),
            Move::Keep(kept) if kept.size() > 0 => format!("keeping {kept}"),
            Move::Roll | Move::Keep(_) => "rolling all five".into(),
            Move::Score(category) => format!("scoring {}", category.label()),
        }
    }

    fn reason(&self, solver: &&'static Solver, best: Move, other: Move) -> String {
        cause(self, solver, best, other)
    }

    fn highlight(&self, before: &Self) -> Option<Highlight> {
        let has_landed = before.phase == Phase::Rolling && self.opponent().is_person(self.mover);
        (has_landed && self.hand().alike() == DICE)
            .then(|| Highlight::Triumph("Five of a kind!".into()))
    }
}

impl FiveDice {
    /// None for a match from a position, which does not say what its filled boxes hold.
    fn totals(&self) -> Option<String> {
        let totals = self.cards.map(|card| card.total);
        self.card().is_whole().then(|| match self.opponent() {
            Opponent::Nobody => format!("Total {}.", totals[Seat::You]),
            opponent => format!("{}.", opponent.holdings(totals)),
        })
    }
}
