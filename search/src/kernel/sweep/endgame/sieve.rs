//! Asks the filters about many states, so that the cache misses of one overlap the work on others.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::filter::Filter;
use crate::bits::simd::{self, Block, Simd, unrolled, vectorised};
use crate::kernel::sweep::board::MOST_PIECES;
use crate::kernel::sweep::harvest::{Children, PADDING};
use crate::kernel::sweep::states::States;

const CHUNK: usize = PADDING;

/// States on their way through the sieve: listed and placed, then fetched, awaited and judged.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct Chunk {
    states: [u64; CHUNK],
    filters: [Filter; CHUNK],
    words: [u64; CHUNK],
    bits: [u64; CHUNK],
}

/// One worker's view of the filters.
pub struct Sieve<'a> {
    words: &'a [AtomicU32],
    /// By the set of pieces used. Only the pages that are written take up memory.
    filters: Box<[Filter; 1 << MOST_PIECES]>,
    first_piece: usize,
    chunks: Box<[Chunk; 4]>,
}

impl<'a> Sieve<'a> {
    /// All states pass, until filters are added.
    pub fn new(words: &'a [AtomicU32], first_piece: usize) -> Self {
        Self { words, filters: bytemuck::zeroed_box(), first_piece, chunks: bytemuck::zeroed_box() }
    }

    /// Takes the filter for the states that have the pieces `left`.
    pub fn add(&mut self, left: u64, filter: Filter) {
        self.filters[(left ^ u64::MAX >> self.first_piece) as usize] = filter;
    }

    /// Adds those of `children` that may have a packing to `out`.
    #[inline(never)]
    pub fn sift<S: Simd>(&mut self, simd: S, children: Children, out: &mut States) {
        let (all, mut kept) = (children.len, out.len());
        let room = out.with_room(all + CHUNK);
        vectorised!(simd, {
            let (words, filters, shift) = (self.words, &*self.filters, self.first_piece);
            let [mut listed, mut fetched, mut awaited, mut judged] = self.chunks.each_mut();
            // A copy of its own stays in registers.
            let (children, rounds) = (children, if all == 0 { 0 } else { all.div_ceil(CHUNK) + 3 });
            for round in 0..rounds {
                if CHUNK * round < all {
                    let sheaves = children.sheaves[CHUNK * round..][..CHUNK].as_chunks::<8>().0;
                    for (eight, sheaves) in sheaves.iter().enumerate() {
                        unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| {
                            let (state, index) = (children.of(&sheaves[i]), 8 * eight + i);
                            listed.states[index] = state;
                            listed.filters[index] = filters[usize::from((state >> shift) as u16)];
                            simd.prefetch(words, fetched.words[index] as usize);
                        });
                    }
                } else if round + 2 < rounds {
                    fetched.words.iter().for_each(|&word| simd.prefetch(words, word as usize));
                }
                if round >= 3 {
                    let len = (all - CHUNK * (round - 3)).min(CHUNK);
                    kept += judged.judge(simd, words, len, &mut room[kept..]);
                }
                if CHUNK * round < all {
                    listed.place();
                }
                (listed, fetched, awaited, judged) = (judged, listed, fetched, awaited);
            }
        });
        out.set_len(kept);
    }
}

impl Chunk {
    #[inline(always)]
    fn place(&mut self) {
        for index in 0..CHUNK {
            (self.words[index], self.bits[index]) = self.filters[index].place(self.states[index]);
        }
    }

    /// Writes those of the first `len` states that pass to `out`, and counts them.
    #[inline(always)]
    fn judge<S: Simd>(
        &mut self,
        simd: S,
        words: &[AtomicU32],
        len: usize,
        out: &mut [u64],
    ) -> usize {
        // The filters of a chunk that is judged are no longer needed.
        let found: &mut [[u64; 8]] = bytemuck::cast_slice_mut(&mut self.filters);
        for (found, places) in found.iter_mut().zip(self.words.as_chunks::<8>().0) {
            unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| found[i] =
                words[places[i] as usize].load(Relaxed).into());
        }
        if len < CHUNK {
            found.as_flattened_mut()[len..].fill(0);
        }
        let (states, bits) = (self.states.as_chunks().0, self.bits.as_chunks().0);
        let passing = unrolled!([0, 1, 2, 3], |block| {
            let missing = simd.load_words(&bits[block]) & !simd.load_words(&found[block]);
            simd.load_words(&states[block]).where_zero(missing)
        });
        simd::append_four(passing, out)
    }
}
