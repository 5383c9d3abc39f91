//! What a game can bring to the modes that start from a position.

/// A short match that a game offers to the Tour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// Options and a position, as `tossup odds` takes them.
    pub pairs: String,
    /// What follows the game's name: "First to 40. Owl starts on 18."
    pub title: String,
    /// The same deal made easier, for a player who holds a charm.
    pub favoured: Option<(&'static Favour, Box<Deal>)>,
}

impl Deal {
    pub fn new(pairs: String, title: String) -> Self {
        Self { pairs, title, favoured: None }
    }

    /// A race to a goal against best play, from these scores.
    pub fn race(goal: u16, me: u16, them: u16) -> Self {
        let start = match (me, them) {
            (0, 0) => "You go first".into(),
            (0, _) => format!("Owl starts on {them}"),
            (_, 0) => format!("You start on {me}"),
            _ => format!("You start on {me}, Owl on {them}"),
        };
        Self::new(
            format!("goal={goal} vs=owl me={me} them={them}"),
            format!("First to {goal}. {start}."),
        )
    }

    pub fn or_with(self, favour: &'static Favour, easier: Self) -> Self {
        Self { favoured: Some((favour, Box::new(easier))), ..self }
    }
}

/// A charm that changes where a match starts.
#[derive(Debug, PartialEq, Eq)]
pub struct Favour {
    pub name: &'static str,
    pub about: &'static str,
}

/// Shared by the games that are a race to a goal.
pub const HEAD_START: Favour =
    Favour { name: "Head start", about: "You start a little further on in every race to a goal." };

/// How a game yields puzzles.
#[derive(Debug)]
pub struct PuzzleSource {
    /// The options of the matches that are searched. They all have one solver.
    pub options: &'static [&'static str],
    /// The strategy that most people play by.
    pub rule_of_thumb: &'static str,
    /// How much better than the next the best move must be.
    pub clear_by: f64,
    /// How much there is to take in at its table, from 0 to 1.
    pub complexity: f64,
}
