//! Divides a count into shards that need no contact with each other.

mod merge;
mod result;

use std::fmt;
use std::str::FromStr;

use quader_search::{Part, Work, split};

use crate::Cancel;
use crate::plan::Choice;
pub use merge::{Merge, MergeError};
pub use result::ShardResult;

/// A few units are twenty times the mean, so a shard needs thousands to even out.
const UNITS_EACH: u128 = 2048;
/// No estimate tells how long taking apart will be, so each shard gets this many in any case.
const APART_UNITS_EACH: usize = 256;
/// Below this estimated time, a unit costs more to make than its balance is worth.
const LEAST_UNIT_NANOS: u128 = 250_000;
/// Every shard makes all units, and holds them in memory.
const MOST_UNITS: u128 = 1 << 20;

/// One of several even shares of a count, written `I/N` with `I` from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "[u32; 2]", into = "[u32; 2]")]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Numbers or text that name no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N such as 0/8, with I from 0 to N-1 and N at most {}", Shard::LIMIT)]
pub struct InvalidShard;

impl Shard {
    /// The most shards of one count.
    pub const LIMIT: u32 = 1 << 16;

    /// Share number `index`, from 0, of `count`.
    ///
    /// # Errors
    /// If `index` is not below `count`, or `count` is over the limit.
    pub fn new(index: u32, count: u32) -> Result<Self, InvalidShard> {
        (index < count && count <= Self::LIMIT).then_some(Self { index, count }).ok_or(InvalidShard)
    }

    /// The work of a listing, split finely enough for all shards.
    pub(super) fn split_listed(self, work: &Work, cancel: &Cancel) -> Work {
        let wanted = (APART_UNITS_EACH * self.count as usize).min(MOST_UNITS as usize);
        let units = split::split(work.parts(), wanted.max(work.units().len()), cancel);
        Work::new(work.parts().to_vec(), work.divisor(), units)
    }

    /// The same for a count.
    pub(super) fn split_counted(self, choice: &Choice, cancel: &Cancel) -> Work {
        let (nanos, count) = (Part::nanos_of(&choice.parts), u128::from(self.count));
        let for_balance = (UNITS_EACH * count).min(nanos / LEAST_UNIT_NANOS).min(MOST_UNITS);
        choice.split(split::wanted(&choice.parts).max(for_balance as usize), cancel)
    }

    pub(super) fn share_of(self, all: &Work) -> Work {
        all.shard(self.index as usize, self.count as usize)
    }
}

impl TryFrom<[u32; 2]> for Shard {
    type Error = InvalidShard;

    fn try_from([index, count]: [u32; 2]) -> Result<Self, InvalidShard> {
        Self::new(index, count)
    }
}

impl From<Shard> for [u32; 2] {
    fn from(shard: Shard) -> Self {
        [shard.index, shard.count]
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = InvalidShard;

    fn from_str(text: &str) -> Result<Self, InvalidShard> {
        let number = |text: &str| text.trim().parse().map_err(|_| InvalidShard);
        let (index, count) = text.split_once('/').ok_or(InvalidShard)?;
        Self::new(number(index)?, number(count)?)
    }
}
