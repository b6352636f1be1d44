//! Asks the filters about all children of a cohort before it reads any answer, so that their cache
//! misses overlap. Reading each answer 50 questions later was a fifth slower.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::filter::Filter;
use crate::bits::simd::{self, Block, Simd, unrolled, vectorised};
use crate::kernel::sweep::arena::{Arena, Hit};
use crate::kernel::sweep::board::MOST_PIECES;
use crate::kernel::sweep::states::States;

/// One worker's view of the filters.
pub struct Sieve<'a> {
    words: &'a [AtomicU32],
    /// By the set of pieces used. Only the pages that are written take up memory.
    filters: Box<[Filter; 1 << MOST_PIECES]>,
    first_piece: usize,
    /// Those of the children to ask about.
    pub hits: States,
    /// For each child, its bits and the place of their word.
    questions: States,
}

impl<'a> Sieve<'a> {
    /// All states pass, until filters are added.
    pub fn new(words: &'a [AtomicU32], first_piece: usize) -> Self {
        let (hits, questions) = Default::default();
        Self { words, filters: bytemuck::zeroed_box(), first_piece, hits, questions }
    }

    /// Takes the filter for the states that have the pieces `left`.
    pub fn add(&mut self, left: u64, filter: Filter) {
        self.filters[(left ^ u64::MAX >> self.first_piece) as usize] = filter;
    }

    /// Starts to fetch the word of each child.
    #[inline(never)]
    pub fn ask<S: Simd>(&mut self, simd: S, arena: &Arena) {
        // Stale hits pad the list. Their children mean nothing, and do no harm.
        let padded = self.hits.len().next_multiple_of(8);
        let hits: &[Hit] = bytemuck::cast_slice(&self.hits.with_room(8)[..padded]);
        let questions: &mut [[u32; 2]] = bytemuck::cast_slice_mut(self.questions.room(padded));
        vectorised!(simd, {
            // Copies of their own stay in registers.
            let (words, filters, shift, arena) =
                (self.words, &*self.filters, self.first_piece, arena);
            let questions = questions.as_chunks_mut::<8>().0;
            for (hits, questions) in hits.as_chunks::<8>().0.iter().zip(questions) {
                unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| {
                    let state = arena.child(&hits[i]);
                    let (word, bits) = filters[usize::from((state >> shift) as u16)].place(state);
                    simd.prefetch(words, word as usize);
                    questions[i] = [bits, word];
                });
            }
        });
    }

    /// Adds the hits whose child may have a packing to `out`.
    #[inline(never)]
    pub fn answer<S: Simd>(&mut self, simd: S, out: &mut States) {
        let (all, mut kept) = (self.hits.len(), out.len());
        let (hits, room) = (self.hits.with_room(32), out.with_room(all + 32));
        let questions = self.questions.room(all.next_multiple_of(32));
        vectorised!(simd, {
            let words = self.words;
            for eight in questions[..all.next_multiple_of(8)].as_chunks_mut::<8>().0 {
                unrolled!([0, 1, 2, 3, 4, 5, 6, 7], |i| {
                    let [bits, word]: &[u32; 2] = bytemuck::cast_ref(&eight[i]);
                    eight[i] = (bits & !words[*word as usize].load(Relaxed)).into();
                });
            }
            questions[all..].fill(!0);
            let asked = hits.as_chunks::<32>().0.iter().zip(questions.as_chunks::<32>().0);
            for (hits, missing) in asked {
                let (hits, missing) = (hits.as_chunks().0, missing.as_chunks().0);
                let passing = unrolled!([0, 1, 2, 3], |block| {
                    simd.load_words(&hits[block]).where_zero(simd.load_words(&missing[block]))
                });
                kept += simd::append_four(passing, &mut room[kept..]);
            }
        });
        out.set_len(kept);
    }
}
