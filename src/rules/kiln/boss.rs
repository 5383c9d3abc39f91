//! The bosses. Each bends one rule of the table.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Boss {
    Miser,
    Clock,
    Frost,
    Thief,
    Glutton,
    Gale,
    Magpie,
}

impl Boss {
    pub const ALL: [Self; 7] = [
        Self::Miser,
        Self::Clock,
        Self::Frost,
        Self::Thief,
        Self::Glutton,
        Self::Gale,
        Self::Magpie,
    ];
    /// The values of the game's option, in the same order after the first.
    pub const IDS: [&str; 8] =
        ["none", "miser", "clock", "frost", "thief", "glutton", "gale", "magpie"];

    pub fn id(self) -> &'static str {
        Self::IDS[1 + self as usize]
    }

    /// Its name, its rule, and its target in hundredths of the usual: the harsher the rule, the less.
    const fn row(self) -> (&'static str, &'static str, u32) {
        match self {
            Self::Miser => ("The Miser", "lone 5s score nothing", 80),
            Self::Clock => ("The Clock", "two turns, not three", 65),
            Self::Frost => ("The Frost", "heat is halved", 60),
            Self::Thief => ("The Thief", "first dice turn plain", 80),
            Self::Glutton => ("The Glutton", "keep all that scores", 95),
            Self::Gale => ("The Gale", "two throws a turn", 95),
            Self::Magpie => ("The Magpie", "first charm does nothing", 80),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// "The Frost: heat is halved"
    pub fn told(self) -> String {
        format!("{}: {}", self.name(), self.row().1)
    }

    pub fn hundredths(self) -> u32 {
        self.row().2
    }
}
