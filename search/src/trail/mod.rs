//! Lists with a kernel whose states know no parent.
//!
//! The kernel notes each cohort that it searches, and the children that it keeps. Few states lead
//! to a packing. Read backwards, the notes tell which ones do, and by which rows.

mod graph;
mod notes;

use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Halt, Lister, Search, Tally, Visit};
use crate::tree::{Branching, Fork, Node};
pub use notes::Trail;

/// A kernel that can leave a trail. Once that is full, the kernel drops its waiting states.
pub trait Traced<const W: usize>: Search {
    fn trail(&mut self) -> &mut Trail<W>;
}

pub struct Tracer<'a, K, const W: usize> {
    kernel: K,
    cover: &'a Cover,
    /// The length that a unit is expected to add to the trail. It rises at once, and falls slowly.
    unit_len: usize,
}

impl<'a, K: Traced<W>, const W: usize> Tracer<'a, K, W> {
    pub fn new(kernel: K, cover: &'a Cover) -> Self {
        Self { kernel, cover, unit_len: 0 }
    }
}

impl<K: Traced<W>, const W: usize> Search for Tracer<'_, K, W> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        self.kernel.count(units, cancel)
    }
}

impl<K: Traced<W>, const W: usize> Lister for Tracer<'_, K, W> {
    /// A unit's packings are sorted by the row on each cell in turn. Splitting a unit at its first
    /// open cell keeps that order, so the room for the trail has no effect on it.
    fn list(&mut self, units: &[&[RowId]], cancel: &Cancel, visit: Visit) -> Result<Tally, Halt> {
        let mut todo: Vec<Vec<RowId>> = units.iter().rev().map(|unit| unit.to_vec()).collect();
        let (cover, mut all, mut levels) = (self.cover, Tally::default(), 1);
        while !todo.is_empty() {
            let fitting = self.kernel.trail().usual_len().checked_div(self.unit_len);
            let taken = todo.len().div_ceil(todo.len().div_ceil(fitting.unwrap_or(256).max(1)));
            let units: Vec<&[RowId]> = todo.iter().rev().take(taken).map(|it| &it[..]).collect();
            self.kernel.trail().clear();
            let tally = self.kernel.count(&units, cancel)?;
            let trail = self.kernel.trail();
            all.nodes += tally.nodes;
            if !trail.is_full() {
                let listed = trail.read(cover, &units, cancel, visit)?;
                assert_eq!(tally.packings, listed, "the trail shows each packing once");
                all.packings += listed;
                todo.truncate(todo.len() - taken);
                levels = 1;
            } else if taken == 1 {
                split_next(cover, &mut todo, levels);
                // Each try fills the trail, and a tiling may have to be split a hundred levels deep.
                levels *= 2;
            }
            let unit_len = trail.len().div_ceil(taken);
            self.unit_len = unit_len.max((2 * self.unit_len + unit_len) / 3);
        }
        Ok(all)
    }
}

/// Replaces the last of `todo` by its children, the first of them last, so many times over.
fn split_next(cover: &Cover, todo: &mut Vec<Vec<RowId>>, levels: usize) {
    let end = todo.len();
    for _ in 0..levels {
        // The units before the one that was too large need no splitting.
        let Some(unit) = todo[end - 1..].last().cloned() else { return };
        let node = Node::root(cover).after(cover, &unit);
        let Fork::Choose(rows) = node.fork(cover, Branching::FirstCell) else { return };
        todo.pop();
        todo.extend(rows.iter().rev().map(|&row| [&unit[..], &[row]].concat()));
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::kernel::{SLICED, SPARSE, SWEEP};
    use crate::testing::{self, available};
    use crate::{Isa, Method};

    fn listed(method: &dyn Method, cover: &Cover, isa: Isa, memory: u64) -> Vec<Vec<RowId>> {
        let shared = method.shared(&[cover], testing::means(isa));
        let mut means = testing::means(isa);
        (means.memory, means.shared) = (memory, shared.as_deref());
        let mut packings = Vec::new();
        let mut keep = |rows: &[RowId]| {
            packings.push(rows.to_vec());
            packings.last_mut().unwrap().sort_unstable();
        };
        method.lister(cover, means).unwrap().list(&[&[]], &Cancel::new(), &mut keep).unwrap();
        packings
    }

    #[test]
    fn a_trail_of_any_size_gives_all_packings_in_one_order() {
        let random = &mut rand_pcg::Pcg64::seed_from_u64(3);
        let covers = (0..30).map(|_| testing::random_cover(random));
        let small =
            [&testing::shapes(2, 2)[..], &testing::shapes(3, 2), &testing::shapes(4, 2)[..2]];
        let dense = testing::cover(&small.concat(), [2, 2]);
        let mut copies = testing::cover(&vec![testing::shapes(2, 2).remove(0); 9], [3, 2]);
        copies.quotas.iter_mut().for_each(|quota| (quota.min, quota.max) = (0, 0));
        (copies.quotas[0].min, copies.quotas[0].max) = (9, 9);
        let mut found = 0;
        for cover in covers.chain([dense, copies.rest(&[], &[]).0]) {
            let ordered = listed(SLICED, &cover, Isa::Portable, 1 << 26);
            for (isa, method) in available().flat_map(|isa| [(isa, SLICED), (isa, SWEEP)]) {
                if method.objection(&cover).is_some() {
                    continue;
                }
                assert_eq!(listed(method, &cover, isa, 1 << 13), ordered);
            }
            let (mut sorted, mut expected) = (ordered, listed(SPARSE, &cover, Isa::Portable, 0));
            sorted.sort_unstable();
            expected.sort_unstable();
            assert_eq!(sorted, expected);
            found += expected.len();
        }
        assert!(found > 300, "too few packings: {found}");
    }
}
