//! Several players, each of whom plays every match of a simulation on the same dice.
//!
//! The first draws from the simulation's streams, and so does just what it would do alone. What it
//! drew in each turn is kept for the others.

use color_eyre::Result;

use super::simulation::batches;
use super::totals::{Histogram, Totals};
use crate::rules::measure::Measure;
use crate::rules::progress::Progress;
use crate::rules::seat::Seat;
use crate::rules::setup::Setup;
use crate::rules::turn::{Chance, Faces, Throw, Verdict};
use crate::session::dice::{Dice, Stream, StreamKey};
use crate::session::seed::Seed;

/// Plays one match in seat 0. It gives no verdict if it is stopped.
pub type Player<'a> = Box<dyn FnMut(&mut dyn Chance) -> Result<Option<Verdict>> + 'a>;

/// One player's results less another's, match by match.
pub struct Difference {
    pub of: usize,
    pub less: usize,
    pub results: Histogram,
}

pub struct Comparison {
    pub totals: Vec<Totals>,
    /// For every pair of players.
    pub differences: Vec<Difference>,
}

impl Comparison {
    pub fn new(players: usize) -> Self {
        let pairs = (0..players).flat_map(|of| (of + 1..players).map(move |less| (of, less)));
        let differences =
            pairs.map(|(of, less)| Difference { of, less, results: Histogram::default() });
        Self { totals: vec![Totals::default(); players], differences: differences.collect() }
    }

    pub fn add(&mut self, verdicts: &[Verdict], measure: Measure) {
        for (totals, &verdict) in self.totals.iter_mut().zip(verdicts) {
            totals.add(verdict, 1, measure);
        }
        for Difference { of, less, results } in &mut self.differences {
            results.add(measure.result(verdicts[*of]) - measure.result(verdicts[*less]));
        }
    }
}

/// Plays the matches in order, and hands over everyone's verdicts after each.
pub fn play_in_turn(
    setup: &Setup,
    seed: &Seed,
    games: u64,
    players: &mut [Player],
    progress: &Progress,
    mut each: impl FnMut(&[Verdict]) -> Result<()>,
) -> Result<()> {
    let key = StreamKey::of_simulation(seed, setup.game());
    let mut number = 0_u32;
    for (mut stream, games) in batches(key, games, progress) {
        for _ in 0..games {
            number = number.wrapping_add(1);
            let spare = || StreamKey::of_match(seed, setup.game(), number);
            let Some(verdicts) = play_together(players, &mut stream, spare)? else { return Ok(()) };
            each(&verdicts)?;
        }
    }
    Ok(())
}

/// One match. `spare` gives the dice that the first did not need. None if any was stopped.
pub fn play_together(
    players: &mut [Player],
    stream: &mut Stream,
    spare: impl Fn() -> StreamKey,
) -> Result<Option<Vec<Verdict>>> {
    let Some((first, others)) = players.split_first_mut() else { return Ok(None) };
    let mut leader = Leader { stream, drawn: Drawn::default() };
    let verdict = if others.is_empty() { first(leader.stream)? } else { first(&mut leader)? };
    let mut verdicts = vec![verdict];
    for other in others {
        verdicts.push(other(&mut Follower::new(&leader.drawn, spare()))?);
    }
    Ok(verdicts.into_iter().collect())
}

/// The luck of one match.
#[derive(Default)]
struct Drawn {
    /// For each seat, every face with its turn, in order.
    faces: [Vec<(u32, u8)>; 2],
    /// The computer's picks among moves, each with how many there were.
    picks: Vec<(u32, u32)>,
}

struct Leader<'a> {
    stream: &'a mut Stream,
    drawn: Drawn,
}

impl Chance for Leader<'_> {
    fn below(&mut self, limit: u32) -> u32 {
        let pick = self.stream.below(limit);
        self.drawn.picks.push((limit, pick));
        pick
    }

    fn faces(&mut self, throw: Throw) -> Faces {
        let faces = self.stream.faces(throw);
        self.drawn.faces[throw.seat].extend(faces.iter().map(|&face| (throw.turn, face)));
        faces
    }
}

/// Meets the leader's luck, and where that runs out, luck that all the followers share.
struct Follower<'a> {
    faces: [&'a [(u32, u8)]; 2],
    picks: std::slice::Iter<'a, (u32, u32)>,
    spare_dice: Dice,
    spare_picks: Stream,
}

impl<'a> Follower<'a> {
    fn new(drawn: &'a Drawn, spare: StreamKey) -> Self {
        Self {
            faces: Seat::BOTH.map(|seat| drawn.faces[seat].as_slice()),
            picks: drawn.picks.iter(),
            spare_dice: Dice::new(spare),
            spare_picks: spare.for_choices().stream(0),
        }
    }
}

impl Chance for Follower<'_> {
    fn below(&mut self, limit: u32) -> u32 {
        match self.picks.next() {
            Some(&(among, pick)) if among == limit => pick,
            _ => self.spare_picks.below(limit),
        }
    }

    fn faces(&mut self, throw: Throw) -> Faces {
        let mut faces = self.spare_dice.throw(throw);
        let kept = &mut self.faces[throw.seat];
        *kept = &kept[kept.partition_point(|&(turn, _)| turn < throw.turn)..];
        for face in &mut faces {
            if let Some((&(_, drawn), rest)) =
                kept.split_first().filter(|(first, _)| first.0 == throw.turn)
            {
                *face = drawn;
                *kept = rest;
            }
        }
        faces
    }
}
