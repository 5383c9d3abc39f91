//! Eight rules for which dice to keep and which box to fill. None looks at the upper total.

use super::card::Category::{self, *};
use super::card::{DICE, PAR_DICE};
use super::map::map;
use super::rules::{FiveDice, Move, Phase};
use crate::rules::game::{Narration, Playbook, Rule};
use crate::rules::handful::{Handful, SIDES};
use crate::rules::playbook::{Lapse, RuleId, RuleInfo};
use crate::rules::words::count;

const GOOD_CHANCE: u8 = 20;
const TOO_SHORT: u8 = 6;
const LONG_SHOTS: [Category; 4] = [FiveOfAKind, FourOfAKind, FullHouse, LargeStraight];

pub const PLAYBOOK: Playbook<FiveDice> =
    Playbook { rules: RULES, priced_with: "vs=none", credit: None, rules_out, lapse, map };

const RULES: &[Rule<FiveDice>] = &[
    MOST_ALIKE,
    TAKE_THE_STRAIGHT,
    CHASE_OPEN_BOXES,
    THREE_GO_UP,
    MISS_CHEAPLY,
    DROP_A_LONG_SHOT,
    KEEP_THE_MIDDLE,
    FILL_THE_HOUSE,
];

const MOST_ALIKE: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("most-alike"),
        name: "Most alike",
        why: "Ten of the thirteen boxes pay for dice that match, and high faces pay more for the same luck.",
        example: "dice=2,2,5,5,6 rolls=2 filled=full-house",
    },
    text: |_| {
        "Keep your commonest face, the higher in a tie. Out of rolls, or with five alike, take the box that pays most, the first in a tie.".into()
    },
    play: |game, _| {
        let hand = game.hand();
        if game.phase != Phase::Choosing {
            Some(Move::Roll)
        } else if game.rerolls > 0 && hand.alike() < DICE {
            Some(Move::Keep(hand.only(hand.commonest())))
        } else {
            game.richest().map(|(category, _)| Move::Score(category))
        }
    },
    applied: |game, choice| match choice {
        Move::Roll => "a round begins with all five dice".into(),
        Move::Keep(kept) if kept.size() == 1 => {
            format!("no two dice match, so keep the highest, a {}", kept.commonest())
        }
        Move::Keep(kept) if kept.size() == 2 && game.pairs().len() == 2 => {
            format!("keep only the higher pair, and roll for more {}s", kept.commonest())
        }
        Move::Keep(kept) => {
            format!("keep every {} and nothing else, to roll for more", kept.commonest())
        }
        Move::Score(category) => format!("{}, and no box pays more", game.pays(category)),
    },
    unmet: |_, _| None,
};

const TAKE_THE_STRAIGHT: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("take-the-straight"),
        name: "Take the straight",
        why: "The straights pay 70 between them, and matching dice never make one. Rolling the fifth die cannot spoil four in a row.",
        example: "dice=2,3,4,5,5 rolls=2",
    },
    text: |_| {
        "Score a straight as soon as you have one. But with only four in a row and Large straight open, roll the other die while you can.".into()
    },
    play: |game, _| {
        let row = game.four_in_a_row()?;
        if game.fits(LargeStraight) {
            Some(Move::Score(LargeStraight))
        } else if game.is_open(LargeStraight) && game.rerolls > 0 {
            Some(Move::Keep(row))
        } else {
            game.is_open(SmallStraight).then_some(Move::Score(SmallStraight))
        }
    },
    applied: |game, choice| match choice {
        Move::Score(category) => format!("{}, so take it", game.pays(category)),
        _ => format!("you have four in a row, and {} for the fifth", count(game.rerolls, "roll")),
    },
    unmet: |game, _| match game.four_in_a_row() {
        Some(_) => Some("no open straight can use these dice".into()),
        None => Some("you have no four in a row".into()),
    },
};

const CHASE_OPEN_BOXES: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("chase-open-boxes"),
        name: "Chase open boxes",
        why: "Most chases end with two or three alike. If that face's upper box is filled, they have nowhere good to go.",
        example: "dice=1,4,4,5,5 rolls=2 upper=15 filled=fives,full-house",
    },
    text: |_| {
        "In choosing a face, skip those whose upper box is filled, if you can. But keep three or more alike while any of-a-kind box is open.".into()
    },
    play: |game, so_far| {
        let kept = one_face(so_far?)?;
        let has_a_home =
            [ThreeOfAKind, FourOfAKind, FiveOfAKind].into_iter().any(|kind| game.is_open(kind));
        if game.is_open(Upper(kept.commonest())) || kept.size() >= 3 && has_a_home {
            return None;
        }
        let hand = game.hand();
        let open = hand.faces().filter(|&face| game.is_open(Upper(face)));
        open.max_by_key(|&face| hand.showing(face)).map(|face| Move::Keep(hand.only(face)))
    },
    applied: |game, choice| {
        let chased = one_face(choice).unwrap_or_default().commonest();
        let filled = Upper(game.hand().commonest()).label();
        format!("{filled} is filled, so chase {chased}s")
    },
    unmet: |game, so_far| {
        let Some(kept) = one_face(so_far?) else { return Some("you are chasing no face".into()) };
        let upper = Upper(kept.commonest());
        Some(if game.is_open(upper) {
            format!("{} is open", upper.label())
        } else if game.hand().faces().any(|face| game.is_open(Upper(face))) {
            "three alike can still score below".into()
        } else {
            "each of your faces is filled".into()
        })
    },
};

const THREE_GO_UP: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("three-go-up"),
        name: "Three go up",
        why: "Three of each face make just the 63 that earns 35 more, so they are worth more up top than they seem. Below, fill the harder box first.",
        example: "dice=2,4,4,4,5 rolls=0",
    },
    text: |_| {
        "Out of rolls, put three or four alike in the first open box that fits: Full house, their upper box, Four of a kind, Three of a kind.".into()
    },
    play: |game, _| {
        let hand = game.hand();
        if game.rerolls > 0 || !(PAR_DICE..DICE).contains(&hand.alike()) {
            return None;
        }
        let homes = [FullHouse, Upper(hand.commonest()), FourOfAKind, ThreeOfAKind];
        homes.into_iter().find(|&category| game.fits(category)).map(Move::Score)
    },
    applied: |game, choice| {
        let (alike, face) = (game.hand().alike(), game.hand().commonest());
        match choice {
            Move::Score(FullHouse) => format!("a full house comes first: {}", game.pays(FullHouse)),
            Move::Score(kind @ (ThreeOfAKind | FourOfAKind)) => {
                format!("{} is filled, so {} comes next", Upper(face).label(), kind.label())
            }
            _ => format!(
                "three or more {face}s go in their own box first, here for {}",
                alike * face
            ),
        }
    },
    unmet: |game, _| {
        let why = match game.hand().alike() {
            _ if game.rerolls > 0 => "you can still roll",
            DICE => "you have five alike",
            PAR_DICE.. => "none of its boxes is open to these dice",
            _ => "you have no three alike",
        };
        Some(why.into())
    },
};

const MISS_CHEAPLY: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("miss-cheaply"),
        name: "Miss cheaply",
        why: "Judge a miss by what it gives up. One 1 is only 2 short of three, but two 6s are 6 short, and Chance can rescue a better hand later.",
        example: "dice=1,1,2,4,6 rolls=0",
    },
    text: |_| {
        format!(
            "Out of rolls with no pattern to score, take Chance for {GOOD_CHANCE} or more, or else the upper box fewest points short of three dice, the higher in a tie."
        )
    },
    play: |game, _| {
        if !game.is_a_miss() {
            None
        } else if game.offer(Chance) >= Some(GOOD_CHANCE) {
            Some(Move::Score(Chance))
        } else {
            game.least_short().map(|(face, _)| Move::Score(Upper(face)))
        }
    },
    applied: |game, choice| match game.least_short() {
        Some((face, short)) if choice != Move::Score(Chance) => {
            format!(
                "{} is only {short} short of three {face}s, your cheapest miss",
                Upper(face).label()
            )
        }
        _ => format!("you have no pattern to score, and {}", game.pays(Chance)),
    },
    unmet: |game, _| game.unless_a_miss().or(Some("no upper box is open".into())),
};

const DROP_A_LONG_SHOT: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("drop-a-long-shot"),
        name: "Drop a long shot",
        why: "A bad miss up top can cost the bonus. A box that may well end at 0 anyway is cheaper to give up.",
        example: "dice=1,2,2,4,6 rolls=0 upper=18 filled=ones,twos,threes,chance,full-house,small-straight,large-straight",
    },
    text: |_| {
        format!(
            "On a miss, take a 0 if Chance is under {GOOD_CHANCE} and each upper box is {TOO_SHORT} or more short. Zero Five of a kind first, then Four of a kind, Full house, Large straight."
        )
    },
    play: |game, _| {
        let is_bad = game.is_a_miss()
            && game.offer(Chance) < Some(GOOD_CHANCE)
            && game.least_short().is_none_or(|(_, short)| short >= TOO_SHORT);
        LONG_SHOTS.into_iter().find(|&category| is_bad && game.is_open(category)).map(Move::Score)
    },
    applied: |game, _| match game.least_short() {
        Some((_, short)) => format!("the best upper box is {short} short, so take a 0"),
        None => "no upper box is left for a miss, so take a 0".into(),
    },
    unmet: |game, _| {
        let why = match game.least_short() {
            _ if game.offer(Chance) >= Some(GOOD_CHANCE) => game.pays(Chance),
            Some((face, short)) if short < TOO_SHORT => {
                format!("{} is only {short} short", Upper(face).label())
            }
            _ => "no long shot is open".into(),
        };
        game.unless_a_miss().or(Some(why))
    },
};

const KEEP_THE_MIDDLE: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("keep-the-middle"),
        name: "Keep the middle",
        why: "Every large straight holds 2, 3, 4 and 5. With no pair worth chasing, those dice are the best start that you have.",
        example: "dice=1,1,3,4,5 rolls=2",
    },
    text: |_| {
        "With no pair, or only a spare one, try for an open straight: keep one each of 2, 3, 4 and 5. A face is spare if it is 1, or its upper box is filled.".into()
    },
    play: |game, so_far| {
        let kept = one_face(so_far?)?;
        let is_weak = kept.size() == 1 || kept.size() == 2 && !game.is_wanted(kept.commonest());
        let has_a_use = game.is_open(SmallStraight) || game.is_open(LargeStraight);
        let middle = game.hand().one_each(2..SIDES);
        (is_weak && has_a_use && middle != kept).then_some(Move::Keep(middle))
    },
    applied: |game, choice| format!("with no good pair, {} for a straight", game.move_name(choice)),
    unmet: |game, so_far| {
        let Some(kept) = one_face(so_far?) else { return Some("you are chasing no face".into()) };
        if !game.is_open(SmallStraight) && !game.is_open(LargeStraight) {
            Some("both straights are filled".into())
        } else {
            (kept.size() > 1).then(|| format!("{kept} is worth chasing"))
        }
    },
};

const FILL_THE_HOUSE: Rule<FiveDice> = Rule {
    info: RuleInfo {
        id: RuleId("fill-the-house"),
        name: "Fill the house",
        why: "Dice that can do little up top are best spent on a full house, and two pairs make one on one roll in three.",
        example: "dice=1,1,4,4,6 rolls=1 upper=12 filled=fours",
    },
    text: |_| {
        "Spare dice go to Full house. Keep two spare pairs, and score a full house at once if its three alike are spare: 1s, or a face whose upper box is filled.".into()
    },
    play: |game, so_far| {
        if !matches!(so_far?, Move::Keep(_)) || !game.is_open(FullHouse) {
            return None;
        }
        let hand = game.hand();
        if game.fits(FullHouse) {
            return (!game.is_wanted(hand.commonest())).then_some(Move::Score(FullHouse));
        }
        let is_spare = |&face: &u8| hand.showing(face) == 2 && !game.is_wanted(face);
        let pairs: Handful = hand.faces().filter(is_spare).collect();
        (pairs.size() == 4).then_some(Move::Keep(pairs))
    },
    applied: |game, choice| match choice {
        Move::Keep(_) => "neither pair can do much up top, so try for Full house".into(),
        _ => {
            let face = game.hand().commonest();
            format!("{face}s can do little up top, and {}", game.pays(FullHouse))
        }
    },
    unmet: |game, so_far| {
        let hand = game.hand();
        let wanted = hand.faces().filter(|&face| hand.showing(face) > 1 && game.is_wanted(face));
        Some(match wanted.max_by_key(|&face| hand.showing(face)) {
            _ if !game.is_open(FullHouse) => "Full house is filled".into(),
            _ if !matches!(so_far?, Move::Keep(_)) => "you are not rolling on".into(),
            Some(face) => format!("your {face}s are not spare"),
            None => "you have no two pairs".into(),
        })
    },
};

/// The dice that a move keeps, if they are all alike.
fn one_face(choice: Move) -> Option<Handful> {
    match choice {
        Move::Keep(kept) if kept.size() > 0 && kept.alike() == kept.size() => Some(kept),
        _ => None,
    }
}

impl FiveDice {
    fn fits(&self, category: Category) -> bool {
        self.offer(category) > Some(0)
    }

    fn four_in_a_row(&self) -> Option<Handful> {
        let mut rows = (1..=3).map(|low| self.hand().one_each(low..low + 4));
        rows.find(|row| row.size() == 4 && self.phase == Phase::Choosing)
    }

    fn pairs(&self) -> Vec<u8> {
        (1..=SIDES).filter(|&face| self.hand().showing(face) == 2).collect()
    }

    /// Why a rule for a miss does not apply.
    fn unless_a_miss(&self) -> Option<String> {
        if self.rerolls > 0 {
            Some("you can still roll".into())
        } else {
            (!self.is_a_miss()).then(|| "you have a pattern to score".into())
        }
    }

    /// Whether a face is worth chasing for its upper box.
    fn is_wanted(&self, face: u8) -> bool {
        face > 1 && self.is_open(Upper(face))
    }

    /// Out of rolls, with no pattern that an open box takes.
    fn is_a_miss(&self) -> bool {
        let hand = self.hand();
        let takes_a_pattern = |category| match category {
            Upper(face) => hand.showing(face) >= PAR_DICE,
            Chance => false,
            _ => self.fits(category),
        };
        self.phase == Phase::Choosing
            && self.rerolls == 0
            && hand.alike() < DICE
            && !self.card().filled.open().any(takes_a_pattern)
    }

    /// The open upper box that is fewest points short of three dice, and how many.
    fn least_short(&self) -> Option<(u8, u8)> {
        let hand = self.hand();
        let open = (1..=SIDES).rev().filter(|&face| self.is_open(Upper(face)));
        open.map(|face| (face, face * PAR_DICE.saturating_sub(hand.showing(face))))
            .min_by_key(|&(_, short)| short)
    }

    fn pays(&self, category: Category) -> String {
        format!("{} pays {}", category.label(), self.offer(category).unwrap_or_default())
    }
}

/// Three of the rules each warn against one kind of move, and say nothing of the others.
fn rules_out(game: &FiveDice, rule: RuleId, right: Move, other: Move) -> bool {
    let uses_an_upper_box = matches!(other, Move::Score(Upper(_)));
    if rule == CHASE_OPEN_BOXES.info.id {
        matches!(other, Move::Keep(kept) if kept.showing(game.hand().commonest()) > 0)
    } else if rule == MISS_CHEAPLY.info.id {
        uses_an_upper_box || right == Move::Score(Chance)
    } else if rule == DROP_A_LONG_SHOT.info.id {
        uses_an_upper_box
    } else {
        true
    }
}

fn lapse(game: &FiveDice, _: RuleId, right: Move, played: Move) -> Lapse {
    let hand = game.hand();
    let is_filled = |kept: Handful| !game.is_open(Upper(kept.commonest()));
    let habit = match (right, played) {
        (Move::Keep(_), Move::Score(_)) => "You score too soon",
        (Move::Score(_), Move::Keep(_)) => "You roll on with a hand that is made",
        (Move::Keep(right), Move::Keep(kept)) if kept.holds(right) => "You keep too many dice",
        (Move::Keep(row), _) if row.alike() == 1 && row.size() > 1 => "You pass up straights",
        (Move::Keep(right), _) if !is_filled(right) && one_face(played).is_some_and(is_filled) => {
            "You chase faces whose box is filled"
        }
        (Move::Keep(_), _) => "You keep the wrong dice",
        (Move::Score(Upper(face)), _) if hand.showing(face) >= PAR_DICE => {
            "You neglect the upper boxes"
        }
        (_, Move::Score(Chance)) => "You spend Chance too soon",
        (_, Move::Score(Upper(face))) if hand.showing(face) < PAR_DICE => "You waste upper boxes",
        _ => "You pick the wrong box",
    };
    let [right, played] = [right, played].map(|choice| game.doing(choice));
    Lapse { habit, instance: format!("{played} with {hand}, where {right} is right") }
}
