//! The daily run: the same games and the same dice for everyone, from the date alone.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::review::{Accuracy, Review};
use super::seed::Seed;
use super::session::{Match, MatchId, Origin, Session};
use super::setup::{Setup, Solver, Solvers};
use super::strategy::OPTIMAL;
use super::turn::{Outcome, Verdict};
use super::words::{count, joined, percent};

pub const LENGTH: usize = 5;
const PREFIX: &str = "daily-";

/// The games of a run, in order.
pub type Course = [Setup; LENGTH];

pub fn day_of(time: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(time).date()
}

pub fn seed_of(date: Date) -> Seed {
    format!("{PREFIX}{date}").parse().expect("a date is short and printable")
}

pub fn date_of(seed: &Seed) -> Option<Date> {
    seed.as_str().strip_prefix(PREFIX)?.parse().ok().filter(|&date| seed_of(date) == *seed)
}

fn finished<'a>(session: &'a Session, setup: &Setup) -> Option<&'a Match> {
    session.matches().iter().find(|played| played.setup == *setup && played.verdict().is_some())
}

/// The index of the game to play next, unless the run is over.
pub fn next_leg(course: &Course, session: &Session) -> Option<usize> {
    course.iter().position(|setup| finished(session, setup).is_none())
}

/// Whether a session is a daily run with games still to play.
pub fn is_under_way(course: &Course, session: &Session) -> bool {
    session.origin == Origin::Daily && next_leg(course, session).is_some()
}

/// Whether a run counts toward the streak, and how long that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Counted { streak: usize },
    Practice,
}

/// One game of a finished run.
#[derive(Clone, Debug)]
pub struct Leg {
    pub id: MatchId,
    pub yours: Verdict,
    /// What best play makes of the same dice.
    pub best: Verdict,
    pub review: Review,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub seed: Seed,
    pub legs: Vec<Leg>,
    pub standing: Standing,
}

impl Summary {
    pub fn of(course: &Course, session: &Session, standing: Standing) -> Self {
        let mut solvers = Solvers::default();
        let leg = |setup: &Setup| {
            let (played, solver) = (finished(session, setup)?, solvers.get(setup));
            let review = played.trail.review(played.trail.end(), solver);
            Some(Leg {
                id: played.id,
                yours: played.verdict()?,
                best: best_play(&session.seed, setup, solver)?,
                review,
            })
        };
        Self { seed: session.seed.clone(), legs: course.iter().filter_map(leg).collect(), standing }
    }

    fn wins(&self, verdict: fn(&Leg) -> Verdict) -> usize {
        self.legs.iter().filter(|leg| verdict(leg).outcome == Outcome::Win).count()
    }

    pub fn headline(&self) -> String {
        let (yours, best) = (self.wins(|leg| leg.yours), self.wins(|leg| leg.best));
        format!("You won {yours} of {LENGTH}. With the same dice, best play wins {best}.")
    }

    /// Lines to paste to a friend. They give away no throw, target or move.
    pub fn postcard(&self) -> [String; 3] {
        let date = self.seed.as_str().trim_start_matches(PREFIX);
        let letters = joined(self.legs.iter().map(|leg| leg.yours.outcome.letter()), " ");
        let accuracy = Accuracy::sum(self.legs.iter().map(|leg| leg.review.accuracy));
        let skill = accuracy
            .share()
            .map_or(String::new(), |share| format!("{} best moves. ", percent(share)));
        let standing = match self.standing {
            Standing::Counted { streak } => format!("Streak: {}.", count(streak, "day")),
            Standing::Practice => "Practice run.".into(),
        };
        [
            format!("Tossup daily {date}"),
            format!("{letters}  won {} of {LENGTH}", self.wins(|leg| leg.yours)),
            skill + &standing,
        ]
    }
}

fn best_play(seed: &Seed, setup: &Setup, solver: &Solver) -> Option<Verdict> {
    let mut session = Session::new(seed.clone(), Origin::Daily);
    let id = session.start(setup);
    session.advance(id, Some(solver));
    while session.delegate(id, OPTIMAL, Some(solver)) {
        session.advance(id, Some(solver));
    }
    session.get(id).verdict()
}
