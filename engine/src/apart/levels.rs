//! How many solutions come apart at each level.

use serde::{Deserialize, Serialize};

use super::Failure;
use crate::Moves;

/// How many solutions come apart, by level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    /// Sorted by level. No number is zero.
    levels: Vec<(u32, u64)>,
    undecided: u64,
    /// Those that come apart, but under the lowest level that counts.
    #[serde(default, skip_serializing_if = "num_traits::Zero::is_zero")]
    pub(crate) below: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) with_turns: Option<Box<Levels>>,
}

impl Levels {
    /// Before any solution is taken apart with these `moves`.
    pub(crate) fn none(moves: Moves) -> Self {
        Self { with_turns: (moves == Moves::Turns).then(Box::default), ..Self::default() }
    }

    /// The levels that limits and filters go by.
    pub(crate) fn counting(&self, moves: Moves) -> &Self {
        self.with_turns().filter(|_| moves == Moves::Turns).unwrap_or(self)
    }

    /// The number of solutions that come apart.
    pub fn apart(&self) -> u64 {
        self.iter().fold(0, |sum, (_, solutions)| sum.saturating_add(solutions))
    }

    /// Each level that occurs, rising, with its number of solutions.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> {
        self.levels.iter().copied()
    }

    /// The number of solutions whose search passed a limit. They may or may not come apart.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// The same figures with turns, for the solutions on which they were tried.
    pub fn with_turns(&self) -> Option<&Self> {
        self.with_turns.as_deref()
    }

    /// Whether no solution is known to come apart at any level, and none is undecided.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.below == 0 && self.undecided == 0
    }

    /// Like [`note`](Self::note), for a level with turns.
    pub(crate) fn note_turns(&mut self, level: Result<u32, Failure>, min_level: u32) -> bool {
        let verdict = (level != Err(Failure::Undecided)).then_some(level.ok());
        self.with_turns.get_or_insert_default().note(verdict, min_level)
    }

    /// Counts a solution by its level. It has none if it is stuck, and no verdict if it is
    /// undecided. Gives whether it counts as coming apart.
    pub(crate) fn note(&mut self, verdict: Option<Option<u32>>, min_level: u32) -> bool {
        self.undecided += u64::from(verdict.is_none());
        self.below += u64::from(verdict.flatten().is_some_and(|level| level < min_level));
        let level = verdict.flatten().filter(|&level| level >= min_level);
        level.map(|level| *self.entry(level) += 1).is_some()
    }

    /// `None` if a number overflows.
    pub(crate) fn add(&mut self, other: &Self) -> Option<()> {
        self.apart().checked_add(other.apart()).filter(|&sum| sum < u64::MAX)?;
        other.iter().for_each(|(level, solutions)| *self.entry(level) += solutions);
        self.undecided = self.undecided.checked_add(other.undecided)?;
        self.below = self.below.checked_add(other.below)?;
        other.with_turns().map_or(Some(()), |it| self.with_turns.get_or_insert_default().add(it))
    }

    fn entry(&mut self, level: u32) -> &mut u64 {
        let place = self.levels.partition_point(|entry| entry.0 < level);
        if self.levels.get(place).is_none_or(|entry| entry.0 != level) {
            self.levels.insert(place, (level, 0));
        }
        &mut self.levels[place].1
    }
}
