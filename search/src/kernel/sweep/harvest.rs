//! Turns the set bits of planes into the children that they stand for, with no branch on a bit.
//!
//! A *sheaf* is half a word of a plane that is not zero: up to 32 states that one row fits. Sheaves
//! wait in a queue. Each gives one child, and goes to the back if it has more.

use bytemuck::{Pod, Zeroable};

use super::buckets::{COHORT, Cohort};
use super::states::States;
use crate::bits::simd::{Block, Line, Simd, append_four, unrolled, vectorised};

/// The low half of a sheaf's word.
const LANES: u64 = u32::MAX as u64;
/// So many stale sheaves follow the last, so that loops over them need no remainder.
pub const PADDING: usize = 32;

/// Vectors see it as one word. Reading its fields one by one is faster than shifting them out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sheaf {
    /// A bit for every eighth state from `first` on.
    #[cfg(target_endian = "little")]
    lanes: u32,
    #[cfg(target_endian = "little")]
    first: u16,
    row: u16,
    #[cfg(target_endian = "big")]
    first: u16,
    #[cfg(target_endian = "big")]
    lanes: u32,
}

/// Any `u16` is an index into it, which needs no check. Only the pages in use take up memory.
type Rows = [u64; 1 << 16];

pub struct Harvest {
    sheaves: States,
    rows: Box<Rows>,
}

impl Harvest {
    pub fn new() -> Self {
        Self { sheaves: States::default(), rows: bytemuck::zeroed_box() }
    }

    /// The children of `cohort`. For each of `rows`, `fits` has the states that take it.
    pub fn reap<'a, S: Simd>(
        &'a mut self,
        simd: S,
        cohort: &'a Cohort,
        rows: &[u64],
        fits: &[Line],
    ) -> Children<'a> {
        self.bind(simd, &fits[..rows.len()]);
        self.thresh(simd);
        self.rows[..rows.len()].copy_from_slice(rows);
        let len = self.sheaves.len();
        let sheaves = bytemuck::cast_slice(self.sheaves.with_room(PADDING));
        Children { len, sheaves, states: bytemuck::cast_ref(cohort), rows: &self.rows }
    }

    /// Starts the queue.
    #[inline(never)]
    fn bind<S: Simd>(&mut self, simd: S, fits: &[Line]) {
        const PLACES: [u64; 8] = unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |word| (word as u64) << 32);
        self.sheaves.set_len(0);
        let sheaves = self.sheaves.room(16 * (fits.len() + 2));
        let count = vectorised!(simd, {
            let (lanes, mut count) = (simd.splat(LANES), 0);
            for (pair, planes) in fits.chunks(2).enumerate() {
                let planes = [&planes[0], planes.get(1).unwrap_or(&Line([0; 8]))];
                let halves = unrolled!([0, 1, 2, 3], |half| {
                    let place = ((2 * pair + half / 2) << 16) | (half % 2 * COHORT / 2);
                    let places = simd.splat((place as u64) << 32) | simd.load_words(&PLACES);
                    let fits =
                        simd.load(planes[half / 2]).shift_down(32 * (half as u32 % 2)) & lanes;
                    (places | fits).where_set(fits)
                });
                count += append_four(halves, &mut sheaves[count..]);
            }
            count
        });
        self.sheaves.set_len(count);
    }

    /// Runs the queue to its end.
    #[inline(never)]
    fn thresh<S: Simd>(&mut self, simd: S) {
        vectorised!(simd, {
            let (lanes, mut head) = (simd.splat(LANES), 0);
            while head + 32 <= self.sheaves.len() {
                // A sheaf adds one at most, so this is room for a whole round.
                let (end, mut tail) = (self.sheaves.len(), self.sheaves.len());
                let sheaves = self.sheaves.with_room(end - head + 8);
                while head + 32 <= end {
                    let front = sheaves[head..head + 32].as_chunks().0;
                    let rests = unrolled!([0, 1, 2, 3], |block| {
                        let rest = simd.load_words(&front[block]).without_lowest();
                        rest.where_set(rest & lanes)
                    });
                    (head, tail) = (head + 32, tail + append_four(rests, &mut sheaves[tail..]));
                }
                self.sheaves.set_len(tail);
            }
            let mut tail = self.sheaves.len();
            let sheaves = self.sheaves.with_room(32 * 32);
            while head < tail {
                let rest = sheaves[head] & (sheaves[head] - 1);
                sheaves[tail] = rest;
                (head, tail) = (head + 1, tail + usize::from(rest & LANES != 0));
            }
            self.sheaves.set_len(tail);
        })
    }
}

/// One child for each sheaf: that of its lowest bit.
#[derive(Clone, Copy)]
pub struct Children<'a> {
    pub len: usize,
    /// With the padding, which gives children that mean nothing.
    pub sheaves: &'a [Sheaf],
    states: &'a [u64; COHORT],
    rows: &'a Rows,
}

impl Children<'_> {
    #[inline(always)]
    pub fn of(self, sheaf: &Sheaf) -> u64 {
        let state = 8 * sheaf.lanes.trailing_zeros() as usize + usize::from(sheaf.first);
        self.rows[usize::from(sheaf.row)] | self.states[state % COHORT]
    }

    #[inline(never)]
    pub fn add_to<S: Simd>(self, simd: S, out: &mut States) {
        let room = out.room(self.len.next_multiple_of(8)).as_chunks_mut::<8>().0;
        vectorised!(simd, {
            let children = self;
            for (places, sheaves) in room.iter_mut().zip(self.sheaves.as_chunks::<8>().0) {
                unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| places[i] = children.of(&sheaves[i]));
            }
        });
        out.set_len(out.len() + self.len);
    }
}
