use std::cmp::Reverse;

use super::odds::Chances;
use super::playbook::PLAYBOOK;
use super::rules::{Move, ONE_DIE, Phase, ShutTheBox, TILES};
use crate::rules::game::{Game, Highlight, Narration, Readout, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::playbook::Playbook;
use crate::rules::turn::Step;
use crate::rules::words::{all_of, count, either, joined, percent};

const INFO: Info = Info {
    id: GameId("shut-the-box"),
    name: "Shut the Box",
    tagline: "Flip down tiles that add up to the roll, until none are left or none fit.",
    rules: "Roll two dice, and shut any open tiles that add up to the roll. Once the open tiles add up to 6 or less, you roll one die.\n\
        The match ends when no tiles fit. Shutting them all wins.\n\
        Your score is the sum left open, so lower is better.",
    pieces: PieceKind::Dice,
    nature: Nature::SKILL,
    measure: Measure::WinChance,
    score: "sum left open",
    best: Some(Best::Lowest("sum left open")),
    value: "Chance of shutting the box",
    options: &[TILES, ONE_DIE],
    opening: &[TILES],
    position: &["open", "roll"],
};

impl Wording for ShutTheBox {
    fn situation(&self) -> String {
        let task = if let Phase::Rolled(sum) = self.phase {
            format!(" Make {sum}.")
        } else {
            String::new()
        };
        format!("Open tiles: {}.{task}", joined(self.open.iter(), " "))
    }

    fn standing(&self) -> String {
        if self.open.is_empty() {
            "the box is shut".into()
        } else {
            format!("{} left open", self.open.sum())
        }
    }

    fn choices(&self) -> String {
        match self.phase {
            Phase::Rolled(sum) => either(self.open.ways_listed(sum).into_iter().map(Move::Shut)),
            _ => Move::Roll.to_string(),
        }
    }

    fn brief(&self) -> String {
        let open = joined(self.open.iter(), " ");
        match self.phase {
            Phase::Rolled(sum) => format!("{sum} from {open}"),
            _ => open,
        }
    }
}

impl Narration for ShutTheBox {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, _: &Self, step: Step<Move>) -> Vec<String> {
        match step {
            Step::Move(_, Move::Roll) => Vec::new(),
            Step::Move(_, Move::Shut(tiles)) => {
                let last = if self.open.is_empty() { ", and with that the box" } else { "" };
                vec![format!("You shut {}{last}.", all_of(tiles.iter()))]
            }
            Step::Throw(_, faces) => {
                let sum: u8 = faces.iter().sum();
                vec![match (self.turn().verdict(), faces.len()) {
                    (Some(end), _) => {
                        format!("Nothing makes {sum}. That leaves {} open.", end.score)
                    }
                    (None, 1) => format!("You rolled {sum}."),
                    (None, _) => format!("You rolled {}, making {sum}.", all_of(faces.iter())),
                }]
            }
        }
    }

    fn readouts(&self, _: &Chances) -> Vec<Readout> {
        match self.phase {
            _ if self.open.is_empty() => Vec::new(),
            Phase::Rolled(sum) => {
                vec![(format!("Making {sum}"), count(self.open.ways(sum).len(), "way"))]
            }
            _ => vec![("A roll fits".into(), percent(self.next_roll_fits()))],
        }
    }

    fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Roll => "roll".into(),
            Move::Shut(tiles) => format!("shut {tiles}"),
        }
    }

    fn doing(&self, choice: Move) -> String {
        self.move_name(choice).replace("shut", "shutting").replace("roll", "rolling")
    }

    fn reason(&self, chances: &Chances, best: Move, other: Move) -> String {
        // Both leave the same total open, so the same sums can follow.
        let [good, bad] = [best, other].map(|choice| self.after(choice));
        let shares = good.shares(chances).into_iter().zip(bad.shares(chances));
        let mut gains = Vec::from_iter(shares.filter(|(good, bad)| good.1 > bad.1));
        gains.sort_by_key(|(good, bad)| Reverse(good.1 - bad.1));
        let sums = Vec::from_iter(gains.into_iter().map(|((sum, _), _)| sum));
        let mut fatal = Vec::from_iter(sums.iter().filter(|&&sum| !bad.open.can_make(sum)));
        fatal.sort();

        let ways_out = |game: &Self, tile| game.rolls_that_shut(tile).len();
        let fewest = good.open.iter().map(|tile| ways_out(&good, tile)).min().unwrap_or(0);
        let hardest = bad.open.iter().min_by_key(|&tile| ways_out(&bad, tile));
        let stranded = hardest.filter(|&tile| (1..fewest.min(4)).contains(&ways_out(&bad, tile)));

        let (best, other) = (best.tiles(), other.tiles());
        if good.next_roll_fits() > bad.next_roll_fits() && !fatal.is_empty() {
            format!(
                "after {other} nothing would make {}, and after {best} something does",
                either(fatal)
            )
        } else if let Some(tile) = stranded {
            let rolls = either(bad.rolls_that_shut(tile));
            format!("after {other}, only a roll of {rolls} could shut the {tile}")
        } else {
            let sum = sums.first().copied().unwrap_or_default();
            let way = |game: Self| game.best_for(sum, chances).map(|(_, way)| way.tiles());
            let ours = way(good).unwrap_or_default();
            match way(bad) {
                Some(theirs) if theirs != ours => format!(
                    "{best} saves {ours} for a roll of {sum}, which after {other} would take {theirs}"
                ),
                Some(_) => format!(
                    "after {other}, a roll of {sum} would leave {}, which is harder to shut than {}",
                    joined(bad.open.without(ours).iter(), " "),
                    joined(good.open.without(ours).iter(), " ")
                ),
                None => format!(
                    "{best} saves {ours} for a roll of {sum}, which after {other} would end the match"
                ),
            }
        }
    }

    fn highlight(&self, _: &Self) -> Option<Highlight> {
        self.open.is_empty().then(|| Highlight::Triumph("The box is shut!".into()))
    }
}
