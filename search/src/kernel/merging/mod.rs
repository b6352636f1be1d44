//! Moves a front across the target, and keeps each way that it can look only once, with the number
//! of ways to get there. A count can so be far larger than its search.
//!
//! ```text
//! order -> layout, key -> for each cell or stride: store, shelf -> merge -> step, batch, fold -> store
//! ```
//!
//! A state is the front alone: the filled cells past the first open one, and the copies used of each
//! piece whose range can bind. Its number of ways has as many 64-bit limbs as that takes. Each worker
//! takes whole piles of states, and the default memory has room for the piles of at least 17.
//!
//! The first packing of a listing waits for a whole pass. So the planner lists this way only if a pass
//! is short, or if a random search meets no packing.

mod batch;
mod draw;
mod fold;
mod front;
mod halves;
mod job;
pub(super) mod key;
mod layers;
mod layout;
mod list;
mod merge;
pub(super) mod order;
mod outlook;
mod shelf;
mod step;
mod store;
mod stride;
#[cfg(test)]
mod tests;
mod trial;

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Counts, Halt, Lister, Means, Method, Opening, Search, Tally, Watcher};
use crate::needs::Need;
use crate::tree::{Branching, TreeSize};
pub use draw::{is_among, packings_at};
use job::Job;
pub use layers::count_layers;
use layout::Layout;
use list::FrontLister;
use order::Folded;
pub use outlook::{Outlook, merging_outlook};
pub use trial::merging_nanos;

pub static MERGING: &dyn Method = &MergingMethod;

/// The states get this much even if the user allows less, which would only be spent on halving.
const LEAST_BYTES: u64 = 1 << 20;
/// A listing makes another pass whenever its notes run full, so it gets more.
const LEAST_LISTING_BYTES: u64 = 16 << 20;

/// What the waiting states may take of `memory`. The rest is for merging, and for the allocator's gaps.
fn state_bytes(memory: u64) -> u64 {
    (memory / 8 * 7).max(LEAST_BYTES)
}

struct MergingMethod;

impl Method for MergingMethod {
    fn name(&self) -> &'static str {
        "merging"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Holes, Need::Ranges, Need::TiedRows]
    }

    fn branching(&self) -> Branching {
        Branching::FirstCell
    }

    fn opening(&self) -> Opening {
        Opening::Never
    }

    fn cost(&self, _cover: &Cover) -> Cost {
        Cost { node: trial::RECORD_NANOS as u128, ..Cost::default() }
    }

    fn nanos(
        &self,
        covers: &[&Cover],
        _: &dyn Fn(usize) -> TreeSize,
        cancel: &Cancel,
    ) -> Vec<u128> {
        covers.iter().map(|cover| trial::rough_nanos(cover, cancel)).collect()
    }

    /// A thick solid has many more orders of its cells to compare, and wider fronts.
    fn forecast_nanos(&self, cover: &Cover) -> u128 {
        let (size, _) = cover.boxed();
        let per_entry = match size.x.min(size.y) {
            ..=1 => 110,
            2 => 400,
            _ => 1500,
        };
        1_000_000 + per_entry * cover.entry_count() as u128
    }

    /// The first forecast has no guards, which gain more the longer a search is. It is also too
    /// thin to follow large pieces deep into a solid.
    fn doubt(&self, nanos: u128) -> (u128, u128) {
        (nanos.saturating_mul(16_000_000).isqrt().min(nanos / 2), nanos.saturating_mul(3))
    }

    fn shares_states(&self) -> bool {
        true
    }

    fn tallies(&self) -> bool {
        true
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        Box::new(Merging { cover, means: Means { memory: state_bytes(means.memory), ..means } })
    }

    fn lister<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Option<Box<dyn Lister + 'a>> {
        let means = Means { memory: state_bytes(means.memory).max(LEAST_LISTING_BYTES), ..means };
        Some(Box::new(FrontLister { cover, means }))
    }

    fn listing_order(&self, cover: &Cover) -> Vec<RowId> {
        let layout = Layout::new(cover, &Folded::new(cover).best(), |_, _, _| true);
        layout.rows.iter().map(|row| row.id).collect()
    }
}

struct Merging<'a> {
    cover: &'a Cover,
    means: Means<'a>,
}

impl Search for Merging<'_> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        self.count_watched(units, cancel, &mut ())?.narrowed()
    }

    fn count_watched(
        &mut self,
        units: &[&[RowId]],
        cancel: &Cancel,
        watcher: &mut dyn Watcher,
    ) -> Result<Counts, Halt> {
        let new = || Job::new(self.cover, self.means, units);
        let resumed = watcher.saved().and_then(|mut words| new().resumed(&mut words));
        let mut job = resumed.unwrap_or_else(new);
        while !job.is_done() {
            watcher.reached(&job, false);
            let outcome = job.advance(cancel);
            if outcome == Err(Halt::Cancelled) {
                watcher.reached(&job, true);
            }
            outcome?;
        }
        Ok(job.counts)
    }
}
