use super::reasons::reason;
use super::show::Show;
use crate::rules::game::{Game, Highlight, Narration, Wording};
use crate::rules::info::{GameId, Info, Nature, PieceKind};
use crate::rules::kiln::dice::{FACE_NAMES, Hand, KilnDice, KilnDie, landings};
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::options::OPTIONS;
use crate::rules::kiln::position::{Kiln, Phase, TIE};
use crate::rules::kiln::scoring::Combination;
use crate::rules::kiln::solver::KilnSolver;
use crate::rules::kiln::table::{Haul, ID, Keep};
use crate::rules::kiln::upgrades::{Owned, Upgrade};
use crate::rules::measure::Measure;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::turn::Step;
use crate::rules::words::{all_of, count, joined, thousands};

/// Banking so many times the target in one turn is a moment.
const BLAZE: u32 = 2;
/// A sum of every chance, less its rounding.
const SURE_BUST: f64 = 1.0 - 1e-9;

const INFO: Info = Info {
    id: GameId(ID),
    name: "The Kiln",
    medal: Medal(Art::FireBowl, Enamel::Orange),
    tagline: "Bank points times heat. Each die kept adds heat.",
    rules: "Reach the target in three turns, of up to three throws each. After a throw, set aside dice that score, and throw the rest or bank. A throw with nothing to keep loses the turn.\n\
        A 1 is 100 and a 5 is 50. Three alike are 100 times the face, or 1,000 for 1s, doubled for each more. Three pairs are 750, and 1 to 6 is 1,500.\n\
        A turn banks its points times its heat: 1 for each die aside, or 10 for all six. It banks by itself after its last throw, or once that would clear the table.",
    pieces: PieceKind::Dice,
    nature: Nature::Skill { tie: TIE },
    measure: Measure::WinChance,
    score: "points",
    best: None,
    value: "The chance of reaching the target under best play",
    options: OPTIONS,
    opening: &[],
    position: &["turn", "banked", "throw", "points", "heat", "dice"],
};

const SECOND_RULES: &str = "Reach the target by banking points times heat.\n\
    A 1 is 100 and a 5 is 50. Three alike are 100 times the face, or 1,000 for 1s, doubled for each more. Three pairs are 750, and 1 to 6 is 1,500.\n\
    You have three turns. After a throw, keep dice that score, and throw the rest or bank. A turn has three throws, and one with nothing to keep loses it. A lone die adds 1 heat, dice kept together add 2 each, and all six add 4 more.\n\
    Bank as far as the flame on the bar, and later turns have three times the heat. Otherwise a bank must be a tenth of what you need. A turn banks by itself after its last throw, or once that would clear the table.";

/// "600 times 3 heat"
fn told(haul: Haul) -> String {
    format!("{} times {} heat", thousands(haul.points), haul.heat)
}

/// "1 5, 2 5 (Gold)"
fn by_kind(dice: &[KilnDie]) -> String {
    let of_a_kind = |alike: &[KilnDie]| {
        let faces = joined(alike.iter().map(|die| FACE_NAMES[usize::from(die.face)]), " ");
        match alike[0].kind {
            Upgrade::PLAIN => faces,
            kind => format!("{faces} ({})", kind.name()),
        }
    };
    joined(dice.chunk_by(|a, b| a.kind == b.kind).map(of_a_kind), ", ")
}

impl Kiln {
    /// The chance that a hand has nothing to keep.
    pub fn bust_chance(&self, hand: Hand) -> f64 {
        let busts = landings(hand).into_iter().filter(|&(roll, _)| !self.table.can_score(roll));
        busts.map(|(_, chance)| chance).sum::<f64>().abs()
    }

    /// "3 dice, 28% to bust"
    pub fn risk(&self, hand: Hand) -> String {
        format!("{}, {:.0}% to bust", count(hand.len(), "die"), 100.0 * self.bust_chance(hand))
    }

    /// For each number of dice, the keep that leaves the turn richest. The largest come first.
    pub fn sensible_keeps(&self) -> Vec<Keep> {
        let mut keeps = self.real_keeps();
        keeps.retain(|keep| self.bust_chance(keep.left) < SURE_BUST);
        keeps.sort_by_key(|keep| (keep.left.len(), std::cmp::Reverse(self.banked_with(keep))));
        keeps.dedup_by_key(|keep| keep.left.len());
        keeps
    }

    /// "Three 4s and a 1"
    pub fn combination(&self, kept: &[KilnDie]) -> String {
        self.table.combination(kept).map_or(String::new(), Combination::name)
    }

    /// That of all the dice that would bank.
    fn best_combination(&self) -> String {
        self.richest().map_or(String::new(), |(keep, _)| self.combination(&keep.dice))
    }

    /// With why there was no choice, and the upgrades that the last throw set off.
    fn bank_told(&self) -> String {
        let Some((keep, amount)) = self.richest() else { return String::new() };
        let why = match self.phase {
            Phase::Banking if amount >= self.needed() => "",
            Phase::Banking if keep.left.is_empty() => "All six are used. ",
            Phase::Banking if self.throw == self.table.throws() => "That was the last throw. ",
            _ => "",
        };
        let helpers = Show::of(self, &keep, true).helpers();
        let with =
            if helpers.is_empty() { String::new() } else { format!(", with {}", all_of(helpers)) };
        format!("{why}You bank {}: {}{with}.", thousands(amount), told(self.as_banked()))
    }

    /// By their faces alone, unless that could mean other dice.
    fn briefly(&self, kept: KilnDice) -> String {
        let mut bare: KilnDice =
            kept.iter().map(|die| KilnDie { kind: Upgrade::PLAIN, ..*die }).collect();
        bare.sort_unstable();
        joined(if self.meant(Move::Keep(bare)) == Move::Keep(kept) { bare } else { kept }, " ")
    }
}

impl Wording for Kiln {
    fn situation(&self) -> String {
        let needed = format!("You need {}", thousands(self.needed()));
        let turn = format!("turn {} of {}", self.turn, self.table.turns());
        match self.phase {
            Phase::Choosing | Phase::Banking => {
                format!("{needed}, on {turn}, throw {} of {}.", self.throw, self.table.throws())
            }
            Phase::Ready | Phase::Rolling => format!("{needed}, on {turn}."),
        }
    }

    fn standing(&self) -> String {
        format!("{} of {}", thousands(self.banked), thousands(self.table.target))
    }

    fn brief(&self) -> String {
        format!("turn {}, {}", self.turn, by_kind(&self.roll()))
    }

    fn choices(&self) -> String {
        let keeps = self.sensible_keeps().into_iter().map(|keep| {
            let haul = told(self.in_this_turn(self.haul.plus(keep.haul)));
            format!(
                "{} ({haul}, and {})",
                self.move_name(Move::Keep(keep.dice)),
                self.risk(keep.left)
            )
        });
        let others = self.moves().into_iter().filter_map(|choice| match choice {
            Move::Roll => Some(choice.to_string()),
            Move::Bank => Some(format!("bank ({})", thousands(self.bankable()))),
            Move::Keep(_) => None,
        });
        let mut listed = Vec::from_iter(keeps.chain(others));
        listed.extend((listed.len() < self.moves().len()).then(|| "or keep other dice".into()));
        listed.join("; ")
    }

    /// They are not read out unasked, as a table begins.
    fn details(&self) -> Vec<String> {
        if self.faces == [0; 6] {
            return Vec::new();
        }
        self.table.build.owned().map(Owned::told).collect()
    }

    fn own_rules(&self) -> Option<&'static str> {
        (self.table.edition >= Edition::Second).then_some(SECOND_RULES)
    }

    fn match_noun(&self) -> &'static str {
        "table"
    }

    fn own_labels(&self) -> Option<Vec<String>> {
        let target = format!("Target: {}", thousands(self.table.target));
        Some([target].into_iter().chain(self.table.boss_told()).collect())
    }
}

impl Narration for Kiln {
    const INFO: &'static Info = &INFO;

    fn narrate(&self, before: &Self, step: Step<Move>) -> Vec<String> {
        Vec::from_iter(match step {
            Step::Move(_, Move::Roll) => None,
            Step::Move(_, Move::Keep(kept)) => Some(format!(
                "You keep {}, making {}.",
                self.combination(&kept).to_lowercase(),
                told(self.in_this_turn(self.haul))
            )),
            Step::Move(_, Move::Bank) => Some(before.bank_told()),
            Step::Throw(..) if self.phase == Phase::Ready => {
                Some(format!("Nothing scores in {}.", by_kind(&self.roll())))
            }
            Step::Throw(..) => {
                Some(format!("{}. You threw {}.", self.best_combination(), by_kind(&self.roll())))
            }
        })
    }

    fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Keep(kept) => format!("keep {}", self.briefly(kept)),
            Move::Roll | Move::Bank => choice.to_string(),
        }
    }

    fn doing(&self, choice: Move) -> String {
        match choice {
            Move::Roll => "rolling".into(),
            Move::Keep(kept) => format!("keeping {}", by_kind(&kept)),
            Move::Bank => "banking".into(),
        }
    }

    fn reason(&self, solver: &KilnSolver, best: Move, other: Move) -> String {
        reason(self, solver, best, other)
    }

    fn highlight(&self, before: &Self) -> Option<Highlight> {
        let times = (self.banked - before.banked) / self.table.target;
        match (before.phase, self.phase) {
            (Phase::Rolling, Phase::Ready) => Some(Highlight::Disaster("Bust!".into())),
            _ => (times >= BLAZE).then(|| Highlight::Triumph(format!("{times} times over!"))),
        }
    }
}
