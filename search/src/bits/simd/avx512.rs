//! The vector operations in AVX-512. A block is one register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{cast, pod_read_unaligned};

use super::avx2::Avx2;
use super::{Block, Line, Selection, Simd};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(|_| Self(()))
    }
}

/// Made only from an [`Avx512`].
#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

/// Runs intrinsics that neither read nor write memory. Use it only with an `Avx512` or a `Zmm` in hand.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: both types exist only after `detect` has found the instructions.
        unsafe { $intrinsics }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for Zmm {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx512!($intrinsic(self.0, other.0)))
            }
        }
    )+};
}
operators!(BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Not for Zmm {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(cast([u64::MAX; 8]))
    }
}

impl Block for Zmm {
    #[inline(always)]
    fn store(self) -> Line {
        cast(self.0)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(avx512!(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into()))))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(avx512!(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()))))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(avx512!(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & Self(avx512!(_mm512_add_epi64(self.0, cast([u64::MAX; 8]))))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> impl Selection {
        self.compress(avx512!(_mm512_testn_epi64_mask(test.0, test.0)))
    }

    #[inline(always)]
    fn where_set(self, test: Self) -> impl Selection {
        self.compress(avx512!(_mm512_test_epi64_mask(test.0, test.0)))
    }
}

impl Zmm {
    #[inline(always)]
    fn compress(self, keep: u8) -> Compressed {
        // Compressing straight to memory is very slow on Zen 4, and zero-masking has a false dependency there.
        let words = avx512!(_mm512_mask_compress_epi64(self.0, keep, self.0));
        Compressed { words, count: keep.count_ones() as usize }
    }
}

#[derive(Clone, Copy)]
struct Compressed {
    words: __m512i,
    count: usize,
}

impl Selection for Compressed {
    #[inline(always)]
    fn write(self, out: &mut [u64; 8]) -> usize {
        *out = cast(self.words);
        self.count
    }
}

impl Simd for Avx512 {
    type Block = Zmm;
    const SLOT: usize = 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only after `detect` has found these instructions.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load_words(self, words: &[u64; 8]) -> Zmm {
        Zmm(cast(*words))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Zmm {
        Zmm(avx512!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn prefetch<T>(self, all: &[T], index: usize) {
        avx512!(_mm_prefetch::<_MM_HINT_T1>(all.as_ptr().wrapping_add(index).cast()));
    }

    #[inline(always)]
    fn join_disjoint(self, filled: u64, masks: &[u64]) -> impl Selection {
        let masks = Zmm(pod_read_unaligned(bytemuck::cast_slice(&masks[..8])));
        (self.splat(filled) | masks).where_zero(self.splat(filled) & masks)
    }
}
