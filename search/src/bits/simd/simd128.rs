//! The vector operations in WebAssembly's 128-bit instructions. A block is four vectors.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{cast, pod_read_unaligned};

use super::{Block, Line, Selection, Simd, unrolled};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct Quads([v128; 4]);

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for Quads {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unrolled!([0, 1, 2, 3], |i| $intrinsic(self.0[i], other.0[i])))
            }
        }
    )+};
}
operators!(BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl Not for Quads {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(unrolled!([0, 1, 2, 3], |i| v128_not(self.0[i])))
    }
}

/// Two words with those that are kept in front, and a bit for each of those.
#[derive(Clone, Copy)]
struct Compressed {
    words: v128,
    kept: u8,
}

/// `keeps` has all bits set in the words to keep.
#[inline(always)]
fn select(words: v128, keeps: v128) -> Compressed {
    let first = i64x2_shuffle::<0, 0>(keeps, keeps);
    Compressed {
        words: v128_bitselect(words, i64x2_shuffle::<1, 1>(words, words), first),
        kept: i64x2_bitmask(keeps),
    }
}

#[inline(always)]
fn is_zero(words: v128) -> v128 {
    i64x2_eq(words, u64x2_splat(0))
}

impl<const N: usize> Selection for [Compressed; N] {
    #[inline(always)]
    fn write(self, out: &mut [u64; 8]) -> usize {
        let mut len = 0;
        for pair in self {
            out[len..len + 2].copy_from_slice(&cast::<_, [u64; 2]>(pair.words));
            len += (pair.kept & 3).count_ones() as usize;
        }
        len
    }
}

impl Block for Quads {
    #[inline(always)]
    fn store(self) -> Line {
        cast(self.0)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(unrolled!([0, 1, 2, 3], |i| u64x2_shl(self.0[i], bits)))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(unrolled!([0, 1, 2, 3], |i| u64x2_shr(self.0[i], bits)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(unrolled!([0, 1, 2, 3], |i| u64x2_add(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(Simd128.splat(!0))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> impl Selection {
        unrolled!([0, 1, 2, 3], |i| select(self.0[i], is_zero(test.0[i])))
    }

    #[inline(always)]
    fn where_set(self, test: Self) -> impl Selection {
        unrolled!([0, 1, 2, 3], |i| select(self.0[i], v128_not(is_zero(test.0[i]))))
    }
}

impl Simd for Simd128 {
    type Block = Quads;
    const SLOT: usize = 4;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load_words(self, words: &[u64; 8]) -> Quads {
        Quads(cast(*words))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Quads {
        Quads([u64x2_splat(word); 4])
    }

    #[inline(always)]
    fn prefetch<T>(self, _: &[T], _: usize) {}

    #[inline(always)]
    fn join_disjoint(self, filled: u64, masks: &[u64]) -> impl Selection {
        let masks: [v128; 2] = pod_read_unaligned(bytemuck::cast_slice(&masks[..4]));
        let filled = u64x2_splat(filled);
        unrolled!([0, 1], |i| select(
            v128_or(filled, masks[i]),
            is_zero(v128_and(filled, masks[i]))
        ))
    }
}
