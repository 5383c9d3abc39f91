use super::odds::stake;
use super::playbook::PLAYBOOK;
use super::rules::{FIRST, LENGTH, Penney, Pick, VS};
use crate::rules::game::{Game, Narration, Playbook, Wording};
use crate::rules::info::{Best, GameId, Info, Nature, PieceKind};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::seat::Seat;
use crate::rules::turn::{Side, Step};

const INFO: Info = Info {
    id: GameId("penney"),
    name: "Penney's Game",
    medal: Medal(Art::SplitArrows, Enamel::Teal),
    tagline: "Pick a run of heads and tails that will come up before theirs. Every run can be beaten.",
    rules: "Each player picks a different run of heads and tails. The second to pick knows the first's.\n\
        One coin is tossed until one of the runs appears, and its owner wins.\n\
        All runs are equally likely, yet every run has another that tends to come first.",
    pieces: PieceKind::Coins,
    nature: Nature::SKILL,
    measure: Measure::WinChance,
    score: "tosses made",
    best: Some(Best::Lowest("tosses to win")),
    value: "Your chance of winning",
    options: &[LENGTH, FIRST, VS],
    opening: &[FIRST],
    position: &["mine", "theirs"],
};

const ALREADY_PICKED: &str = "Both runs of heads and tails are set, so there is nothing to choose.\n\
    One coin is tossed until one of the runs appears, and its owner wins.";

impl Wording for Penney {
    fn situation(&self) -> String {
        match (self.picks[Seat::You], self.picks[Seat::Them]) {
            (Some(_), Some(_)) => format!("It is {}.", self.standing()),
            (Some(run), None) | (None, Some(run)) => format!("The run to beat is {run}."),
            (None, None) => "The first pick is open.".into(),
        }
    }

    fn standing(&self) -> String {
        match self.picks {
            [Some(yours), Some(theirs)] => format!("{yours} against {theirs}"),
            [Some(run), None] | [None, Some(run)] => format!("{run} to beat"),
            [None, None] => "no pick yet".into(),
        }
    }

    fn own_rules(&self) -> Option<&'static str> {
        self.picker().is_none().then_some(ALREADY_PICKED)
    }

    fn choices(&self) -> String {
        format!("{} letters, each H or T", self.length)
    }

    fn brief(&self) -> String {
        self.first_pick().map_or("the first pick".into(), |run| format!("their {run}"))
    }
}

impl Narration for Penney {
    const INFO: &'static Info = &INFO;
    const PLAYBOOK: Option<Playbook<Self>> = Some(PLAYBOOK);

    fn narrate(&self, _: &Self, step: Step<Pick>) -> Vec<String> {
        vec![match step {
            Step::Move(seat, Pick(run)) => format!("{} picked {run}.", self.opponent().name(seat)),
            Step::Throw(_, faces) => {
                let made =
                    self.winner().map_or(String::new(), |_| format!(", making {}", self.recent));
                format!("Toss {}: {}{made}.", self.tosses, Side::drawn(faces[0]))
            }
        }]
    }

    fn doing(&self, Pick(run): Pick) -> String {
        format!("picking {run}")
    }

    fn reason(&self, (): &(), Pick(best): Pick, Pick(other): Pick) -> String {
        let Some(theirs) = self.first_pick() else {
            return format!("{best} is harder to cut in front of than {other}");
        };
        // The chance turns on three kinds of overlap, and the longest counts for most.
        let cuts_in = longer_overlap(stake(best, theirs), stake(other, theirs));
        let is_cut = longer_overlap(stake(theirs, other), stake(theirs, best));
        let repeats = longer_overlap(stake(other, other), stake(best, best));
        if cuts_in >= is_cut.max(repeats) {
            let shared = best.last(cuts_in);
            format!("{best} ends with {shared}, which is how {theirs} begins, and {other} does not")
        } else if is_cut >= repeats {
            let shared = other.first(is_cut);
            format!(
                "{theirs} ends with {shared}, which is how {other} begins, so they cut in front of you"
            )
        } else {
            format!("{other} overlaps itself more than {best} does, so it is slower to come up")
        }
    }
}

/// The longest overlap that the first stake has and the second lacks, or 0 if it is no larger.
fn longer_overlap(stake: u128, than: u128) -> u8 {
    if stake > than { (stake ^ than).ilog2() as u8 } else { 0 }
}
