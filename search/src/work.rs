//! A search that is ready to be handed out. It never changes: a shard or a sample is a new value.

use std::sync::Arc;

use crate::cover::{Cover, RowId};
use crate::method::Method;

/// One cover for one kernel, and what its count adds to the result.
#[derive(Clone)]
pub struct Part {
    pub cover: Arc<Cover>,
    pub method: &'static dyn Method,
    /// The estimated time on one core of a nominal machine.
    pub nanos: u128,
    /// Zero for a part that only corrects the number of solutions.
    pub total_weight: u64,
    pub solution_weight: i64,
    /// The sizes of the sets of equal pieces that the cover has as copies. Each order of a set counts.
    pub swaps: Vec<u32>,
    /// For statistics: the row of the whole puzzle that was placed first to leave this cover.
    pub opening: Option<RowId>,
}

impl Part {
    /// The time of all `parts`.
    pub fn nanos_of(parts: &[Self]) -> u128 {
        parts.iter().fold(0, |sum, part| sum.saturating_add(part.nanos))
    }
}

/// The packings of a part that hold some rows. It means the same to every kernel and on every machine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    pub part: usize,
    pub placed: Vec<RowId>,
}

/// Weighted covers, and the units of them that are to be searched.
pub struct Work {
    parts: Vec<Part>,
    divisor: u64,
    units: Vec<Unit>,
}

impl Work {
    /// `units` must be sorted by part.
    pub fn new(parts: Vec<Part>, divisor: u64, units: Vec<Unit>) -> Self {
        Self { parts, divisor, units }
    }

    /// Each part is one unit.
    pub fn unsplit(parts: Vec<Part>, divisor: u64) -> Self {
        let units = (0..parts.len()).map(|part| Unit { part, placed: Vec::new() }).collect();
        Self { parts, divisor, units }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The parts' counts times their `solution_weight` add up to this many times the solutions.
    pub fn divisor(&self) -> u64 {
        self.divisor
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn nanos(&self) -> u128 {
        Part::nanos_of(&self.parts)
    }

    /// The part of the units with these numbers, which must share one, and their rows.
    pub fn job(&self, units: &[u32]) -> (usize, Vec<&[RowId]>) {
        let unit = |&number: &u32| &self.units[number as usize];
        (unit(&units[0]).part, units.iter().map(|number| &unit(number).placed[..]).collect())
    }

    /// Share number `index` of `count`. Neighbouring units are alike in size, so they are dealt out in turn.
    pub fn shard(&self, index: usize, count: usize) -> Self {
        let share = |part: &Part| Part { nanos: part.nanos / count as u128, ..part.clone() };
        let units = self.units.iter().skip(index).step_by(count).cloned().collect();
        Self::new(self.parts.iter().map(share).collect(), self.divisor, units)
    }
}
