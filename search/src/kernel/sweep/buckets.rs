//! Gathers states into cohorts whose states all have the same rows to try.

use crate::bits::simd::{Line, Simd, unrolled, vectorised};

/// The states in a cohort: one for each bit of a plane.
pub const COHORT: usize = 512;
pub type Cohort = [Line; COHORT / 8];

/// A bucket holds states with the same first open cell.
pub const CELLS: usize = 64;

/// A bucket has room for so many states beyond a cohort, so that as many can be added unchecked.
pub const SPARE: usize = 128;
const STRIDE: usize = COHORT + SPARE;

pub struct Buckets {
    /// Where each bucket's next state goes. A state that has every bit set would need the last.
    ends: [u32; CELLS + 1],
    /// Any `u16` is the place of a word in it. Only the pages in use take up memory.
    words: Box<[u64; 1 << 16]>,
    /// The first word that starts a cache line.
    aligned: usize,
}

impl Buckets {
    pub fn new() -> Self {
        let words: Box<[u64; _]> = bytemuck::zeroed_box();
        let aligned = words.as_ptr().addr().wrapping_neg() % 64 / 8;
        Self { ends: std::array::from_fn(|cell| (aligned + cell * STRIDE) as u32), words, aligned }
    }

    /// Adds up to [`SPARE`] states. Gives the cells whose buckets now have a cohort, which must be removed.
    #[inline(never)]
    pub fn fill<S: Simd>(&mut self, simd: S, states: &[u64]) -> u64 {
        vectorised!(simd, {
            let (ends, words) = (&mut self.ends, &mut *self.words);
            let (eights, rest) = states.as_chunks::<8>();
            for states in eights {
                unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| add(ends, words, states[i]));
            }
            for &state in rest {
                add(ends, words, state);
            }
            let mut full = 0;
            for (cell, &end) in ends[..CELLS].iter().enumerate() {
                full |=
                    u64::from(end - self.aligned as u32 >= (cell * STRIDE + COHORT) as u32) << cell;
            }
            full
        })
    }

    /// The first states of a bucket that holds some, and their number. The padding has no item open.
    pub fn cohort(&mut self, cell: usize) -> Option<(&Cohort, usize)> {
        let start = self.aligned + cell * STRIDE;
        let len = (self.ends[cell] as usize - start).min(COHORT);
        let words = Some(&mut self.words[start..start + COHORT]).filter(|_| len > 0)?;
        words[len..].fill(!0);
        Some((bytemuck::from_bytes(bytemuck::cast_slice(words)), len))
    }

    pub fn remove_cohort(&mut self, cell: usize) {
        let (start, end) = (self.aligned + cell * STRIDE, self.ends[cell] as usize);
        let rest = end.min(start + COHORT)..end;
        self.ends[cell] = (start + rest.len()) as u32;
        self.words.copy_within(rest, start);
    }
}

#[inline(always)]
fn add(ends: &mut [u32; CELLS + 1], words: &mut [u64; 1 << 16], state: u64) {
    let end = &mut ends[state.trailing_ones() as usize];
    let place = std::mem::replace(end, end.wrapping_add(1));
    words[usize::from(place as u16)] = state;
}
