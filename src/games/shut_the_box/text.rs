use super::odds::Chances;
use super::rules::{Move, ONE_DIE, Phase, ShutTheBox, TILES};
use crate::rules::game::{Game, Highlight, Narration, Odds, Readout, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::seat::Seat;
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
            Move::Shut(tiles) => format!("shut {}", joined(tiles.iter(), "+")),
        }
    }

    fn reason(&self, chances: &Chances, best: Move, other: Move) -> String {
        let [good, bad] = [best, other].map(|choice| self.after(choice));
        let [good_tiles, bad_tiles] = [good, bad].map(|game| joined(game.open.iter(), " "));
        let [good_fit, bad_fit] = [good, bad].map(|game| game.next_roll_fits());
        if good_fit > bad_fit {
            return format!(
                "Leaving {good_tiles}, the next roll fits {} of the time; leaving {bad_tiles}, only {}.",
                percent(good_fit),
                percent(bad_fit)
            );
        }
        let [good_end, bad_end] = [good, bad].map(|game| percent(game.worth(chances, Seat::You)));
        format!(
            "Leaving {good_tiles} is no safer next roll than {bad_tiles}, but wins more: {good_end} against {bad_end}."
        )
    }

    fn highlight(&self, _: &Self) -> Option<Highlight> {
        self.open.is_empty().then(|| Highlight::Triumph("The box is shut!".into()))
    }
}
