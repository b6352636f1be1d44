//! How many solutions come apart at each level.

use serde::{Deserialize, Serialize};

/// How many solutions come apart, by level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    /// Sorted by level. No number is zero.
    levels: Vec<(u32, u64)>,
    undecided: u64,
}

impl Levels {
    /// The number of solutions that come apart.
    pub fn apart(&self) -> u64 {
        self.iter().fold(0, |sum, (_, solutions)| sum.saturating_add(solutions))
    }

    /// Each level that occurs, rising, with its number of solutions.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> {
        self.levels.iter().copied()
    }

    /// The number of solutions whose search passed its memory limit. They may or may not come apart.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// Counts a solution by its level. It has none if it is stuck, and no verdict if it is
    /// undecided. Gives whether it counts as coming apart.
    pub(crate) fn note(&mut self, verdict: Option<Option<u32>>, min_level: u32) -> bool {
        self.undecided += u64::from(verdict.is_none());
        let level = verdict.flatten().filter(|&level| level >= min_level);
        level.map(|level| *self.entry(level) += 1).is_some()
    }

    /// `None` if a number overflows.
    pub(crate) fn add(&mut self, other: &Self) -> Option<()> {
        self.apart().checked_add(other.apart()).filter(|&sum| sum < u64::MAX)?;
        other.iter().for_each(|(level, solutions)| *self.entry(level) += solutions);
        self.undecided = self.undecided.checked_add(other.undecided)?;
        Some(())
    }

    fn entry(&mut self, level: u32) -> &mut u64 {
        let place = self.levels.partition_point(|entry| entry.0 < level);
        if self.levels.get(place).is_none_or(|entry| entry.0 != level) {
            self.levels.insert(place, (level, 0));
        }
        &mut self.levels[place].1
    }
}
