use super::odds::Chances;
use super::playbook::PLAYBOOK;
use super::rules::{Move, ONE_DIE, Phase, ShutTheBox, TILES};
use crate::rules::game::{Game, Highlight, Narration, Playbook, Readout, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::turn::Step;
use crate::rules::words::{all_of, count, either, joined, percent};

/// A tile that no more sums than this can shut is hard to be rid of.
const FEW_ROLLS: usize = 3;

const INFO: Info = Info {
    id: GameId("shut-the-box"),
    name: "Shut the Box",
    medal: Medal(Art::Chest, Enamel::Orange),
    tagline: "Flip down tiles that add up to the roll, until none are left or none fit.",
    rules: "Roll two dice, and shut any open tiles that add up to the roll. Once the open tiles add up to 6 or less, you roll one die, unless that option is off.\n\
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

/// What is wrong with this box, beside a better one with the same total open.
impl ShutTheBox {
    fn gap(&self, better: &Self) -> Option<String> {
        let is_gap = |&sum: &u8| better.open.can_make(sum) && !self.open.can_make(sum);
        let gaps = self.sums(self.open).map(|(sum, _)| sum).filter(is_gap);
        (self.next_roll_fits() < better.next_roll_fits())
            .then(|| format!("nothing would make {}, so fewer rolls would fit", either(gaps)))
    }

    /// A tile that few rolls can shut, and fewer than any in the better box.
    fn stranded_tile(&self, better: &Self) -> Option<String> {
        let hardest = |game: &Self| {
            let tiles = game.open.iter().map(|tile| (tile, game.rolls_that_shut(tile)));
            tiles.min_by_key(|(_, rolls)| rolls.len())
        };
        let ((tile, rolls), (_, more)) = (hardest(self)?, hardest(better)?);
        ((1..=FEW_ROLLS).contains(&rolls.len()) && rolls.len() < more.len())
            .then(|| format!("only a roll of {} could shut the {tile}", either(rolls)))
    }

    /// The next roll on which it falls furthest behind.
    fn costliest_roll(&self, better: &Self, chances: &Chances) -> String {
        let loss = |&(sum, weight): &(u8, u128)| {
            let [good, bad] = [better, self].map(|game| chances.after_roll(game.open, sum));
            weight * good.saturating_sub(bad)
        };
        let (sum, _) = self.sums(self.open).max_by_key(loss).unwrap_or_default();
        let leaves = |game: &Self| {
            let (_, way) = game.best_for(sum, chances)?;
            Some(joined(game.open.without(way.tiles()).iter(), " "))
        };
        match [self, better].map(leaves) {
            [Some(bad), Some(good)] => {
                format!("a roll of {sum} would leave {bad}, which is harder to shut than {good}")
            }
            _ => format!("a roll of {sum} would end the match, where it could have done much good"),
        }
    }
}

impl Wording for ShutTheBox {
    fn situation(&self) -> String {
        let open = joined(self.open.iter(), " ");
        match self.phase {
            Phase::Rolled(sum) => format!("Open tiles: {open}. Make {sum}."),
            _ => format!("Open tiles: {open}."),
        }
    }

    fn standing(&self) -> String {
        match self.open.sum() {
            0 => "the box is shut".into(),
            sum => format!("{sum} left open"),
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
        let [good, bad] = [best, other].map(|choice| self.after(choice));
        let cause = bad.gap(&good).or_else(|| bad.stranded_tile(&good));
        let cause = cause.unwrap_or_else(|| bad.costliest_roll(&good, chances));
        format!("after {}, {cause}", other.tiles())
    }

    fn highlight(&self, _: &Self) -> Option<Highlight> {
        self.open.is_empty().then(|| Highlight::Triumph("The box is shut!".into()))
    }
}
