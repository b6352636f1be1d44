//! Moves a front across the target like the merging kernel, but decides each piece cell by cell.
//!
//! A state does not know which row a piece will be, only which remainders it may still have.
//! Rectangles of any size so leave 2^n states across n columns, where whole rows leave n^n. A state
//! is a list, which makes it slower than the merging kernel's, and lets it hold colours.
//!
//! It cannot be forecast, so the planner lets it run for a small share of its rival's time. It uses one
//! thread, keeps no stages in a checkpoint, and never puts its states on disk.

mod layer;
mod order;
mod program;
mod remainders;
#[cfg(test)]
mod tests;

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{
    Cost, Counts, Halt, Means, Method, Opening, Search, Tally, Watcher, from_limbs,
};
use crate::needs::Need;
use crate::tree::{Branching, TreeSize};
use layer::Layer;
use program::Program;

/// The time for each child of a state, and for each cell of a row while the program is made.
const CHILD_NANOS: u128 = 120;
const ENTRY_NANOS: u128 = 150;
/// A trial may take one part in so many of its rival's time, up to so many nanoseconds.
const STAKE: (u128, u128) = (40, 300_000_000);
/// A front that is still growing when its trial ends may take so many times what it seems to.
const GROWTH: u128 = 300;
/// With more remainders than one for so many cells of rows, there is little to defer.
const SHARING: usize = 6;
/// A layer may always take so many bytes, as smaller ones would merge nothing.
const LEAST_BYTES: u64 = 1 << 16;

pub static DEFERRING: &dyn Method = &DeferringMethod;

struct DeferringMethod;

impl Method for DeferringMethod {
    fn name(&self) -> &'static str {
        "deferring"
    }

    fn abilities(&self) -> &'static [Need] {
        &[Need::Colours, Need::Holes, Need::Ranges, Need::TiedRows]
    }

    fn branching(&self) -> Branching {
        Branching::FirstCell
    }

    fn opening(&self) -> Opening {
        Opening::Never
    }

    fn cost(&self, _: &Cover) -> Cost {
        Cost { node: CHILD_NANOS, ..Cost::default() }
    }

    fn nanos(
        &self,
        covers: &[&Cover],
        _: &dyn Fn(usize) -> TreeSize,
        cancel: &Cancel,
    ) -> Vec<u128> {
        covers
            .iter()
            .map(|cover| trial(&Program::new(cover), STAKE.1 / 30, u128::MAX, cancel))
            .collect()
    }

    fn shares_states(&self) -> bool {
        true
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn tallies(&self) -> bool {
        true
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        Box::new(Deferring { cover, memory: means.memory })
    }
}

/// The time of a count, if it is less than that of a `rival`. Where that rival `merges` too, only
/// rows that share their remainders can make it so.
pub fn deferring_nanos(cover: &Cover, rival: u128, merges: bool, cancel: &Cancel) -> Option<u128> {
    let (budget, entries) =
        ((rival / STAKE.0).min(STAKE.1), cover.entry_count() + cover.paint_count());
    let tables = ENTRY_NANOS * entries as u128;
    let program = (tables <= rival / STAKE.0).then(|| Program::new(cover))?;
    (!merges || SHARING * program.remainders.len() < entries).then_some(())?;
    Some(trial(&program, budget, rival, cancel).saturating_add(tables)).filter(|&it| it < rival)
}

/// Starts the count, for a `budget` of nanoseconds or until it has lost to `rival`, and scales that up.
fn trial(program: &Program, budget: u128, rival: u128, cancel: &Cancel) -> u128 {
    let (mut layer, mut steps) = (Layer::first(), Vec::<u128>::new());
    let mut spent = 0;
    while steps.len() < program.length() && !layer.is_empty() {
        let (mut next, mut children) = (layer.successor(), 0);
        for state in (0..layer.len()).take_while(|_| !cancel.glance()) {
            children += layer.expand(state, program, steps.len(), &mut next);
            if spent + CHILD_NANOS * u128::from(children) > 2 * budget {
                return u128::MAX;
            }
        }
        steps.push(CHILD_NANOS * u128::from(children));
        (layer, spent) = (next, spent + steps[steps.len() - 1]);
        let [earlier, later] = [0, 1].map(|half| {
            let some = &steps[steps.len() * (2 + half) / 4..steps.len() * (3 + half) / 4];
            some.iter().sum::<u128>() / some.len().max(1) as u128
        });
        let nanos = spent + later * (program.length() - steps.len()) as u128;
        if spent > budget || nanos > rival {
            return if 2 * later <= 3 * earlier { nanos } else { GROWTH * nanos };
        }
    }
    spent
}

struct Deferring<'a> {
    cover: &'a Cover,
    memory: u64,
}

impl Deferring<'_> {
    /// When the next layer would outgrow the memory, the states that are left wait for a pass of their own.
    fn add_packings(
        &self,
        (program, tallied): (&Program, u32),
        counts: &mut Counts,
        cancel: &Cancel,
        moved: &mut dyn FnMut(f64),
    ) -> Result<(), Halt> {
        // Each is a place, its layer, and the first state that has not been stepped from.
        let mut waiting = vec![(0, Layer::first(), 0)];
        while let Some((place, layer, mut state)) = waiting.pop() {
            if place == program.length() {
                for (tokens, ways) in (0..layer.len()).map(|state| layer.state(state)) {
                    counts.add(tallied + program.tally(tokens), from_limbs(ways));
                }
                continue;
            }
            moved(waiting.first().map_or(place, |first| first.0) as f64 / program.length() as f64);
            let held = layer.bytes() + waiting.iter().map(|it| it.1.bytes()).sum::<u64>();
            // A list that doubles holds its old and its new room for a moment.
            let room = (self.memory.saturating_sub(held) / 4).clamp(LEAST_BYTES, u32::MAX.into());
            let mut next = layer.successor();
            while state < layer.len() && next.bytes() < room {
                if cancel.glance() {
                    return Err(Halt::Cancelled);
                }
                counts.nodes += layer.expand(state, program, place, &mut next);
                state += 1;
            }
            waiting.extend((state < layer.len()).then_some((place, layer, state)));
            waiting.extend((!next.is_empty()).then_some((place + 1, next, 0)));
        }
        Ok(())
    }
}

impl Search for Deferring<'_> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        self.count_watched(units, cancel, &mut ())?.narrowed()
    }

    fn count_watched(
        &mut self,
        units: &[&[RowId]],
        cancel: &Cancel,
        watcher: &mut dyn Watcher,
    ) -> Result<Counts, Halt> {
        let mut counts = Counts::default();
        for (done, unit) in units.iter().enumerate() {
            let program = Program::new(&self.cover.rest(unit, &[]).0);
            let tallied = unit.iter().map(|&id| self.cover.tally_of(&self.cover.row(id))).sum();
            let moved = &mut |share| watcher.moved((done as f64 + share) / units.len() as f64);
            self.add_packings((&program, tallied), &mut counts, cancel, moved)?;
        }
        Ok(counts)
    }
}
