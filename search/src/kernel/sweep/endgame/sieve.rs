//! Asks the filters about many states, so that the cache misses of one overlap the work on others.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::filter::Filter;
use crate::bits::simd::{Block, Selection, Simd, vectorised};
use crate::kernel::sweep::harvest::Children;

const CHUNK: usize = 64;

/// States on their way through the sieve: listed and placed, then fetched, then judged.
#[derive(Clone, Copy)]
struct Chunk {
    states: [u64; CHUNK],
    filters: [Filter; CHUNK],
    words: [u32; CHUNK],
    bits: [u32; CHUNK],
}

/// One worker's view of the filters.
pub struct Sieve<'a> {
    words: &'a [AtomicU32],
    /// By the set of pieces used.
    filters: Vec<Filter>,
    first_piece: usize,
    chunks: Box<[Chunk; 3]>,
}

impl<'a> Sieve<'a> {
    pub fn new(words: &'a [AtomicU32], filters: Vec<Filter>, first_piece: usize) -> Self {
        let chunk =
            Chunk { states: [0; _], filters: [Filter::OPEN; _], words: [0; _], bits: [0; _] };
        Self { words, filters, first_piece, chunks: Box::new([chunk; 3]) }
    }

    /// Adds those of `children` that may have a packing to `out`.
    #[inline(never)]
    pub fn sift<S: Simd>(&mut self, simd: S, children: Children, out: &mut Vec<u64>) {
        vectorised!(simd, {
            let (words, filters, shift) = (self.words, &self.filters[..], self.first_piece);
            let [mut listed, mut fetched, mut judged] = self.chunks.each_mut();
            let (children, all) = (children, children.len());
            let rounds = if all == 0 { 0 } else { all.div_ceil(CHUNK) + 2 };
            for round in 0..rounds {
                let fresh = children.between(CHUNK * round, CHUNK * (round + 1));
                let len = fresh.len();
                for (index, state) in (0..CHUNK).zip(fresh) {
                    listed.states[index] = state;
                    listed.filters[index] = filters[(state >> shift) as usize];
                    simd.prefetch(words, fetched.words[index] as usize);
                }
                fetched.words[len..].iter().for_each(|&word| simd.prefetch(words, word as usize));
                if len > 0 {
                    listed.place();
                }
                if round >= 2 {
                    judged.judge(simd, words, (all - CHUNK * (round - 2)).min(CHUNK), out);
                }
                (listed, fetched, judged) = (judged, listed, fetched);
            }
        })
    }
}

impl Chunk {
    #[inline(always)]
    fn place(&mut self) {
        for index in 0..CHUNK {
            (self.words[index], self.bits[index]) = self.filters[index].place(self.states[index]);
        }
    }

    /// Adds those of the first `len` states that pass to `out`.
    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, words: &[AtomicU32], len: usize, out: &mut Vec<u64>) {
        let mut missing = [0; CHUNK];
        for (index, missing) in missing.iter_mut().enumerate() {
            *missing =
                u64::from(self.bits[index] & !words[self.words[index] as usize].load(Relaxed));
        }
        missing[len..].fill(!0);
        let mut kept = out.len();
        out.extend_from_slice(&[0; CHUNK]);
        for (states, missing) in self.states.as_chunks().0.iter().zip(missing.as_chunks().0) {
            kept = simd.load_words(states).where_zero(simd.load_words(missing)).append(out, kept);
        }
        out.truncate(kept);
    }
}
