//! The vector operations in safe, plain Rust: the twin that the others are tested against.

use super::{Block, Line, Selection, Simd};
use crate::bits::mask::Cells;

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Block for Cells<8> {
    #[inline(always)]
    fn store(self) -> Line {
        Line(self.0)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] << bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] >> bits))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        Self(self.0.map(|word| word & word.wrapping_sub(1)))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> impl Selection {
        Tested { words: self.0, tests: test.0 }
    }

    #[inline(always)]
    fn where_set(self, test: Self) -> impl Selection {
        Tested { words: self.0, tests: test.0.map(|word| u64::from(word == 0)) }
    }
}

#[derive(Clone, Copy)]
struct Tested<const N: usize> {
    words: [u64; N],
    tests: [u64; N],
}

impl<const N: usize> Selection for Tested<N> {
    #[inline(always)]
    fn write(self, out: &mut [u64; 8]) -> usize {
        (0..N).fold(0, |kept, i| {
            out[kept] = self.words[i];
            kept + usize::from(self.tests[i] == 0)
        })
    }
}

impl Simd for Portable {
    type Block = Cells<8>;
    const SLOT: usize = 4;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load_words(self, words: &[u64; 8]) -> Cells<8> {
        Cells(*words)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Cells<8> {
        Cells([word; 8])
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &[T], _: usize) {}

    #[inline(always)]
    fn join_disjoint(self, filled: u64, masks: &[u64]) -> impl Selection {
        let masks = [masks[0], masks[1], masks[2], masks[3]];
        Tested { words: masks.map(|mask| filled | mask), tests: masks.map(|mask| filled & mask) }
    }
}
