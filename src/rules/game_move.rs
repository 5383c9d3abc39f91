//! A move of any game. It is text only where a person types it, or a file or a bot holds it.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use serde::{Serialize, Serializer};

#[derive(Clone)]
pub struct GameMove(Arc<dyn AnyMove>);

trait AnyMove: Any + Display + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<Move: Any + Display + PartialEq + Send + Sync> AnyMove for Move {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl GameMove {
    pub fn new(choice: impl Any + Display + PartialEq + Send + Sync) -> Self {
        Self(Arc::new(choice))
    }

    /// The move as its own type. None if it is another game's.
    pub fn of<Move: Any + Copy>(&self) -> Option<Move> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref().copied()
    }
}

impl PartialEq for GameMove {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for GameMove {}

/// Its standard spelling, as in a recording.
impl Display for GameMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Debug for GameMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for GameMove {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
