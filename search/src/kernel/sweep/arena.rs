//! Keeps cohorts and rows in one array, so that a hit finds both with no check and no arithmetic.

use bytemuck::{Pod, Zeroable};

use crate::bits::simd::{Line, Simd, unrolled, vectorised};

/// The states in a cohort: one for each bit of a plane.
pub const COHORT: usize = 512;
pub type Cohort = [Line; COHORT / 8];

/// The place of the first row. States lie below it.
pub const FIRST_ROW: usize = 50_000;
pub const MOST_ROWS: usize = 15_000;

/// Half a word of a plane that is not zero: up to 32 states that one row fits. It stands for the
/// child of its lowest bit.
///
/// Vectors see it as one word. Reading its fields one by one is faster than shifting them out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Hit {
    /// A bit for every eighth state from the place `first` on.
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

/// Any `u16` is a place in it. Only the pages in use take up memory.
#[derive(Clone, Copy, Zeroable)]
pub struct Arena(pub [u64; (1 << 16) + COHORT]);

impl Arena {
    /// The first place that starts a cache line, as a cohort must.
    pub fn aligned(&self) -> usize {
        self.0.as_ptr().addr().wrapping_neg() % 64 / 8
    }

    pub fn cohort(&self, start: usize) -> &Cohort {
        bytemuck::from_bytes(bytemuck::cast_slice(&self.0[start..start + COHORT]))
    }

    pub fn set_rows(&mut self, rows: &[u64]) {
        self.0[FIRST_ROW..][..rows.len()].copy_from_slice(rows);
    }

    #[inline(always)]
    pub fn child(&self, hit: &Hit) -> u64 {
        let state = 8 * hit.lanes.trailing_zeros() + u32::from(hit.first);
        self.0[usize::from(hit.row)] | self.0[state as usize]
    }

    /// Writes the child of each of `hits` to `out`.
    #[inline(never)]
    pub fn children<S: Simd>(&self, simd: S, hits: &[Hit], out: &mut [u64]) {
        vectorised!(simd, {
            let (arena, (eights, rest)) = (self, hits.as_chunks::<8>());
            let (places, last) = out[..hits.len()].as_chunks_mut::<8>();
            for (places, eight) in places.iter_mut().zip(eights) {
                unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| places[i] = arena.child(&eight[i]));
            }
            for (place, hit) in last.iter_mut().zip(rest) {
                *place = arena.child(hit);
            }
        });
    }
}
