//! The score as a show: each die and charm adds to it in turn, the points and the heat are
//! multiplied, and the result runs into the target's bar.

use std::time::Duration;

use crate::rules::kiln::position::{Kiln, Phase};
use crate::rules::kiln::powers::Boost;
use crate::rules::kiln::table::{Cause, Haul, Keep};
use crate::rules::words::thousands;
use crate::ui::motion::{during, ease};

const DIE_BEAT: Duration = Duration::from_millis(90);
const BEAT: Duration = Duration::from_millis(340);
const MULTIPLYING: Duration = Duration::from_millis(450);
const POURING: Duration = Duration::from_millis(550);

/// One thing that adds to the score, and the turn after it. A die is named by its slot.
#[derive(Clone, Copy)]
pub struct Beat {
    pub cause: Cause,
    pub boost: Boost,
    haul: Haul,
}

impl Beat {
    /// Every die adds heat, which is no news, so that beat is short.
    fn length(&self) -> Duration {
        if matches!(self.cause, Cause::Kept(_)) { DIE_BEAT } else { BEAT }
    }

    /// "+250" or "×2 heat"
    pub fn label(&self) -> String {
        match self.boost {
            Boost::Points(points) => format!("+{}", thousands(points)),
            Boost::Heat(heat) => format!("+{heat} heat"),
            Boost::TimesPoints(by) => format!("×{by} points"),
            Boost::TimesHeat(by) => format!("×{by} heat"),
            Boost::HalfHeat => "half the heat".into(),
        }
    }

    pub fn is_heat(&self) -> bool {
        !matches!(self.boost, Boost::Points(_) | Boost::TimesPoints(_))
    }
}

pub struct Show {
    pub slots: Vec<usize>,
    /// Of its combination.
    pub name: String,
    beats: Vec<Beat>,
    is_banking: bool,
}

/// How far a show has got.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub haul: Haul,
    pub beat: Option<Beat>,
    /// What the two multiply to, as it is counted up.
    pub product: Option<u32>,
    /// How much of that has run into the bar.
    pub poured: u32,
}

impl Show {
    /// For the step between two positions, if that sets dice aside.
    pub fn between(before: &Kiln, after: &Kiln) -> Option<Self> {
        Some(Self::of(before, &before.kept_before(after)?, after.phase == Phase::Ready))
    }

    pub fn of(game: &Kiln, keep: &Keep, is_banking: bool) -> Self {
        let slots = game.slots_of(&keep.dice);
        let mut beats = Vec::new();
        // What multiplies a keep leaves the dice that were aside before it alone.
        let mut own = Haul::default();
        let combination = game.table.combination(&keep.dice).expect("a keep scores");
        game.table.score_keep(
            &keep.dice,
            combination,
            keep.left.len(),
            game.throw,
            |cause, boost| {
                let cause = match cause {
                    Cause::Kept(place) => Cause::Kept(slots[place]),
                    Cause::Die(place) => Cause::Die(slots[place]),
                    other => other,
                };
                own = own.boosted(boost);
                beats.push(Beat { cause, boost, haul: game.haul.plus(own) });
            },
        );
        let mut haul = game.haul.plus(own);
        if is_banking {
            game.score_bank(keep, |cause, boost| {
                haul = haul.boosted(boost);
                beats.push(Beat { cause, boost, haul });
            });
        } else {
            beats.iter_mut().for_each(|beat| beat.haul = game.in_this_turn(beat.haul));
        }
        Self { slots, name: combination.name(), beats, is_banking }
    }

    /// The upgrades that have a part in it, and the flame.
    pub fn helpers(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for beat in &self.beats {
            let name = match beat.cause {
                Cause::Upgrade(upgrade) => upgrade.name(),
                Cause::Flame => "the flame",
                _ => continue,
            };
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    fn counting(&self) -> Duration {
        self.beats.iter().map(Beat::length).sum()
    }

    pub fn length(&self) -> Duration {
        self.counting() + if self.is_banking { MULTIPLYING + POURING } else { Duration::ZERO }
    }

    /// `time` goes from 0 to 1.
    pub fn at(&self, time: f32) -> Moment {
        let elapsed = self.length().mul_f32(time.clamp(0.0, 1.0));
        let mut end = Duration::ZERO;
        for &beat in &self.beats {
            end += beat.length();
            if elapsed < end && time < 1.0 {
                return Moment { haul: beat.haul, beat: Some(beat), ..Moment::default() };
            }
        }
        let haul = self.beats.last().map_or(Haul::default(), |beat| beat.haul);
        let share_of = |start: Duration, length: Duration| {
            let share =
                during(elapsed.as_secs_f32(), start.as_secs_f32(), (start + length).as_secs_f32());
            let share = if time < 1.0 { ease(share) } else { 1.0 };
            (f64::from(haul.product()) * f64::from(share)) as u32
        };
        Moment {
            haul,
            beat: None,
            product: self.is_banking.then(|| share_of(end, MULTIPLYING * 2 / 3)),
            poured: if self.is_banking { share_of(end + MULTIPLYING, POURING) } else { 0 },
        }
    }
}
