//! What the caller asks of a plan.

/// What is allowed, and what makes a plan best.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether the measurement may start later than the first turn. The default is no.
    pub prep: bool,
    /// Which plan is best.
    pub minimize: Minimize,
    /// The most bytes that the search may hold.
    pub memory_limit: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { prep: false, minimize: Minimize::Steps, memory_limit: 400_000_000 }
    }
}

/// Which plan is best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Minimize {
    /// The fewest waits, then the shortest preparation.
    Steps,
    /// The shortest preparation, then the fewest waits.
    Prep,
}

/// A key that is least for the best plan.
pub(super) type Rank = (u128, u128);

impl Minimize {
    pub(super) fn rank(self, waits: u128, prep: u128) -> Rank {
        match self {
            Self::Steps => (waits, prep),
            Self::Prep => (prep, waits),
        }
    }

    /// The waits and the preparation that gave `rank`.
    pub(super) fn unrank(self, rank: Rank) -> (u128, u128) {
        self.rank(rank.0, rank.1)
    }
}
