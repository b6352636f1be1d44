//! Gathers states into cohorts whose states all have the same rows to try.

use super::arena::{Arena, COHORT, FIRST_ROW, Hit};
use crate::bits::simd::{Simd, unrolled, vectorised};

/// A bucket holds states with the same first open cell.
pub const CELLS: usize = 64;

/// A bucket has room for so many states beyond a cohort, so that as many can be added unchecked.
pub const SPARE: usize = 256;
/// The odd line spreads the buckets over the sets of the cache.
const STRIDE: usize = COHORT + SPARE + 8;
const _: () = assert!(CELLS * STRIDE + 8 <= FIRST_ROW);

/// Where each bucket's next state goes. A state that has every bit set would need the last.
type Ends = [u16; CELLS + 1];

/// The states that wait at one level of the tree.
pub struct Buckets {
    pub arena: Box<Arena>,
    starts: [u16; CELLS],
    ends: Ends,
}

impl Buckets {
    pub fn new() -> Self {
        let arena: Box<Arena> = bytemuck::zeroed_box();
        let start = |cell| (arena.aligned() + cell * STRIDE) as u16;
        Self { starts: std::array::from_fn(start), ends: std::array::from_fn(start), arena }
    }

    /// Gives the cell of the state's bucket if that now has a cohort, which must be removed.
    pub fn add(&mut self, state: u64) -> Option<usize> {
        add(&mut self.ends, &mut self.arena, state);
        let cell = state.trailing_ones() as usize;
        (usize::from(self.ends[cell] - self.starts[cell]) >= COHORT).then_some(cell)
    }

    /// Adds the children of up to [`SPARE`] hits. Gives the cells whose buckets now have a cohort.
    #[inline(never)]
    pub fn fill<S: Simd>(&mut self, simd: S, parents: &Arena, hits: &[Hit]) -> u64 {
        vectorised!(simd, {
            // Copies of their own stay in registers.
            let (ends, arena, parents) = (&mut self.ends, &mut *self.arena, parents);
            let (eights, rest) = hits.as_chunks::<8>();
            for eight in eights {
                // Some CPUs let no load pass a store whose address is still unknown, so those come last.
                let states = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| parents.child(&eight[i]));
                let places = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| reserve(ends, states[i]));
                unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| arena.0[places[i]] = states[i]);
            }
            for hit in rest {
                add(ends, arena, parents.child(hit));
            }
            let mut full = 0;
            for (cell, (&end, &start)) in ends.iter().zip(&self.starts).enumerate() {
                full |= u64::from(end.wrapping_sub(start) >= COHORT as u16) << cell;
            }
            full
        })
    }

    /// Pads a bucket that holds some states to a cohort, with states that have no item open. Gives
    /// its place in the arena, and the number of the others.
    pub fn cohort(&mut self, cell: usize) -> Option<(usize, usize)> {
        let start = usize::from(self.starts[cell]);
        let len = (usize::from(self.ends[cell]) - start).min(COHORT);
        (len > 0).then(|| {
            self.arena.0[start + len..start + COHORT].fill(!0);
            (start, len)
        })
    }

    pub fn remove_cohort(&mut self, cell: usize) {
        let (start, end) = (usize::from(self.starts[cell]), usize::from(self.ends[cell]));
        let rest = end.min(start + COHORT)..end;
        self.ends[cell] = (start + rest.len()) as u16;
        self.arena.0.copy_within(rest, start);
    }
}

#[inline(always)]
fn add(ends: &mut Ends, arena: &mut Arena, state: u64) {
    arena.0[reserve(ends, state)] = state;
}

/// The place for `state` in its bucket.
#[inline(always)]
fn reserve(ends: &mut Ends, state: u64) -> usize {
    // An instruction less than `trailing_ones`.
    let end = &mut ends[state.wrapping_add(1).trailing_zeros() as usize];
    std::mem::replace(end, end.wrapping_add(1)).into()
}
