//! Turns the set bits of planes into the children that they stand for, with no branch on a bit.
//!
//! A *sheaf* is one word of a plane that is not zero: up to 64 states that one row fits. Sheaves
//! wait in a queue. Each gives one child, and goes to the back if it has more.

use super::step::{COHORT, Cohort};
use crate::bits::simd::{Block, Selection, Simd, vectorised};

#[derive(Default)]
pub struct Harvest {
    lanes: Vec<u64>,
    /// For each sheaf, its row's number times [`COHORT`], plus its word's.
    places: Vec<u64>,
    count: usize,
}

/// A harvest while it is filled. As a local, it keeps its count in a register.
pub struct Sowing<'a> {
    lanes: &'a mut [u64],
    places: &'a mut [u64],
    count: usize,
    total: &'a mut usize,
}

impl Sowing<'_> {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, row: usize, fits: S::Block) {
        let places = simd.splat((COHORT * row) as u64) | simd.load_words(&[0, 1, 2, 3, 4, 5, 6, 7]);
        places.where_set(fits).append(self.places, self.count);
        self.count = fits.where_set(fits).append(self.lanes, self.count);
    }

    #[inline(always)]
    pub fn finish(self) {
        *self.total = self.count;
    }
}

impl Harvest {
    /// Starts afresh, with room for so many rows.
    #[inline(always)]
    pub fn sow(&mut self, rows: usize) -> Sowing<'_> {
        let (lanes, places) = (grown(&mut self.lanes, 8 * rows), grown(&mut self.places, 8 * rows));
        Sowing { lanes, places, count: 0, total: &mut self.count }
    }

    /// The children of `cohort`, by the `rows` that were sown.
    pub fn reap<'a, S: Simd>(
        &'a mut self,
        simd: S,
        cohort: &'a Cohort,
        rows: &'a [u64],
    ) -> Children<'a> {
        let count = self.thresh(simd);
        Children {
            lanes: &self.lanes[..count],
            places: &self.places[..count],
            states: bytemuck::cast_ref(cohort),
            rows,
        }
    }

    /// Runs the queue to its end, and gives its length.
    #[inline(never)]
    fn thresh<S: Simd>(&mut self, simd: S) -> usize {
        /// The last few sheaves are emptied one by one.
        const LAST: usize = 7 * 64;
        vectorised!(simd, {
            let (mut head, mut tail) = (0, std::mem::take(&mut self.count));
            while head + 8 <= tail {
                // A sheaf adds one at most, so this is room for a whole round.
                let (end, room) = (tail, 2 * tail - head);
                let (lanes, places) = (grown(&mut self.lanes, room), grown(&mut self.places, room));
                while head + 8 <= end {
                    let [front, at] = [&*lanes, &*places].map(|words| words[head..].first_chunk());
                    let (Some(front), Some(at)) = (front, at) else { break };
                    let rest = simd.load_words(front).without_lowest();
                    simd.load_words(at).where_set(rest).append(places, tail);
                    (head, tail) = (head + 8, rest.where_set(rest).append(lanes, tail));
                }
            }
            let (lanes, places) =
                (grown(&mut self.lanes, tail + LAST), grown(&mut self.places, tail + LAST));
            let last = head..tail;
            for sheaf in last {
                let mut rest = lanes[sheaf] & (lanes[sheaf] - 1);
                while rest != 0 {
                    (lanes[tail], places[tail]) = (rest, places[sheaf]);
                    (rest, tail) = (rest & (rest - 1), tail + 1);
                }
            }
            tail
        })
    }
}

/// One child for each sheaf: that of its lowest bit.
#[derive(Clone, Copy)]
pub struct Children<'a> {
    lanes: &'a [u64],
    places: &'a [u64],
    states: &'a [u64; COHORT],
    rows: &'a [u64],
}

impl Children<'_> {
    pub fn len(self) -> usize {
        self.lanes.len()
    }

    /// Those from `start` up to `end`, as far as there are any.
    #[inline(always)]
    pub fn between(self, start: usize, end: usize) -> impl ExactSizeIterator<Item = u64> {
        let range = start.min(self.len())..end.min(self.len());
        self.lanes[range.clone()].iter().zip(&self.places[range]).map(move |(lanes, &place)| {
            let state = 8 * lanes.trailing_zeros() as usize + place as usize;
            self.rows[place as usize / COHORT] | self.states[state % COHORT]
        })
    }

    #[inline(never)]
    pub fn add_to<S: Simd>(self, simd: S, out: &mut Vec<u64>) {
        // `extend` would not be inlined, and so would lack the instructions.
        let len = out.len();
        out.resize(len + self.len(), 0);
        vectorised!(simd, {
            for (place, child) in out[len..].iter_mut().zip(self.between(0, self.len())) {
                *place = child;
            }
        })
    }
}

/// The first `len` words, which are added if they are missing.
#[inline(always)]
fn grown(words: &mut Vec<u64>, len: usize) -> &mut [u64] {
    if words.len() < len {
        words.resize(len, 0);
    }
    &mut words[..len]
}
