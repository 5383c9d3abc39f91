//! The little that history and statistics keep of a recording, so that thousands fit in memory.

use super::fairness::{Drawn, Fairness};
use super::game::Info;
use super::record::Header;
use super::scoreboard::Tally;
use super::session::{EventKind, Match, MatchId, Origin, Session};
use super::setup::Setup;
use super::turn::Verdict;
use super::words::joined;

#[derive(Clone, Debug)]
pub struct Finished {
    pub id: MatchId,
    pub setup: Setup,
    pub verdict: Verdict,
    /// The dice could have been known, or a hint was seen.
    pub practice: bool,
    pub net_coins: Option<i32>,
    /// It ended in the recording that this one was copied from, and is counted there.
    pub inherited: bool,
}

#[derive(Clone, Debug)]
pub struct Digest {
    pub header: Header,
    /// In the order first played.
    pub games: Vec<&'static Info>,
    /// In the order finished.
    pub finished: Vec<Finished>,
    /// Whether a match is still open.
    pub open: bool,
}

impl Digest {
    pub fn of(header: Header, session: &Session) -> Self {
        let mut games: Vec<&Info> = Vec::new();
        for played in session.matches() {
            if games.iter().all(|info| info.id != played.setup.game()) {
                games.push(played.setup.info());
            }
        }
        let results = session
            .events()
            .iter()
            .enumerate()
            .filter(|(_, event)| event.kind == EventKind::Result);
        let finished = results.filter_map(|(index, event)| {
            let played = session.get(event.id);
            Some(Finished {
                id: played.id,
                setup: played.setup.clone(),
                verdict: played.verdict()?,
                practice: header.origin == Origin::Chosen || played.hinted,
                net_coins: played
                    .trail
                    .purse(event.steps)
                    .zip(played.trail.purse(0))
                    .map(|(end, start)| end - start),
                inherited: index < header.inherited,
            })
        });
        let finished = finished.collect();
        let open = games.iter().any(|info| session.open(info.id).is_some());
        Self { header, games, finished, open }
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.finished.iter().for_each(|finished| tally.add(finished.verdict.outcome));
        tally
    }

    pub fn game_names(&self) -> String {
        let names = joined(self.games.iter().map(|info| info.name), ", ");
        match self.header.origin {
            Origin::Daily => "Daily run".into(),
            Origin::Chosen if self.header.inherited > 0 => format!("Branch: {names}"),
            _ => names,
        }
    }

    pub fn result(&self) -> String {
        match (self.tally(), self.open) {
            (Tally { games: 0, .. }, _) => "unfinished".into(),
            (Tally { wins, games, .. }, true) => format!("won {wins} of {games} so far"),
            (Tally { wins, games, .. }, false) => format!("won {wins} of {games}"),
        }
    }
}

/// Every face of an ordinary die or a fair coin that a match drew.
pub fn drawn(played: &Match) -> Vec<Drawn> {
    let (key, mut all, mut used) = (played.dice.key.fingerprint(), Vec::new(), [(0, 0); 2]);
    for (throw, faces) in played.trail.throws() {
        let (turn, index) = &mut used[throw.seat];
        if *turn != throw.turn {
            (*turn, *index) = (throw.turn, 0);
        }
        for &face in faces.iter().filter(|_| [Fairness::DIE, Fairness::COIN].contains(&throw.sides))
        {
            all.push(Drawn {
                key,
                seat: throw.seat,
                turn: *turn,
                index: *index,
                sides: throw.sides,
                face,
            });
            *index += 1;
        }
    }
    all
}
