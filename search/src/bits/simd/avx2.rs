//! The vector operations in AVX2. A block is two registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{cast, pod_read_unaligned};

use super::{Block, Line, Selection, Simd, unrolled};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

/// Made only from an [`Avx2`].
#[derive(Clone, Copy)]
pub(crate) struct Ymms([__m256i; 2]);

/// Runs intrinsics that neither read nor write memory. Use it only with an `Avx2` or a `Ymms` in hand.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: both types exist only after `detect` has found the instructions.
        unsafe { $intrinsics }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for Ymms {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!([$intrinsic(self.0[0], other.0[0]), $intrinsic(self.0[1], other.0[1])]))
            }
        }
    )+};
}
operators!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Not for Ymms {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(cast([u64::MAX; 8]))
    }
}

/// For each set of the four words to keep, the half-words in the order that moves them to the front.
static TO_FRONT: [[u32; 8]; 16] = {
    let mut orders = [[0; 8]; 16];
    let mut keep = 0;
    while keep < 16 {
        let (mut word, mut kept) = (0, 0);
        while word < 4 {
            (orders[keep][2 * kept], orders[keep][2 * kept + 1]) = (2 * word, 2 * word + 1);
            kept += keep >> word & 1;
            word += 1;
        }
        keep += 1;
    }
    orders
};

#[derive(Clone, Copy)]
struct Compressed {
    words: __m256i,
    count: usize,
}

impl Avx2 {
    /// The words whose word in `test` is zero, or the others if `SET`.
    #[inline(always)]
    fn select<const SET: bool>(self, words: __m256i, test: __m256i) -> Compressed {
        let zero = avx2!(_mm256_cmpeq_epi64(test, _mm256_setzero_si256()));
        let zeros = avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(zero))) as usize;
        let keep = if SET { !zeros } else { zeros } & 15;
        let words = avx2!(_mm256_permutevar8x32_epi32(words, cast(TO_FRONT[keep])));
        Compressed { words, count: keep.count_ones() as usize }
    }
}

impl<const N: usize> Selection for [Compressed; N] {
    #[inline(always)]
    fn write(self, out: &mut [u64; 8]) -> usize {
        let mut kept = 0;
        for half in self {
            out[kept..kept + 4].copy_from_slice(&cast::<_, [u64; 4]>(half.words));
            kept += half.count;
        }
        kept
    }
}

impl Block for Ymms {
    #[inline(always)]
    fn store(self) -> Line {
        cast(self.0)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        let bits = avx2!(_mm256_set1_epi64x(bits.into()));
        Self(avx2!([_mm256_sllv_epi64(self.0[0], bits), _mm256_sllv_epi64(self.0[1], bits)]))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        let bits = avx2!(_mm256_set1_epi64x(bits.into()));
        Self(avx2!([_mm256_srlv_epi64(self.0[0], bits), _mm256_srlv_epi64(self.0[1], bits)]))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(unrolled!([0, 1], |half| avx2!(_mm256_add_epi64(self.0[half], other.0[half]))))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        let minus_one = cast([u64::MAX; 4]);
        self & Self(unrolled!([0, 1], |half| avx2!(_mm256_add_epi64(self.0[half], minus_one))))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> impl Selection {
        unrolled!([0, 1], |half| Avx2(()).select::<false>(self.0[half], test.0[half]))
    }

    #[inline(always)]
    fn where_set(self, test: Self) -> impl Selection {
        unrolled!([0, 1], |half| Avx2(()).select::<true>(self.0[half], test.0[half]))
    }
}

impl Simd for Avx2 {
    type Block = Ymms;
    const SLOT: usize = 4;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only after `detect` has found these instructions.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load_words(self, words: &[u64; 8]) -> Ymms {
        Ymms(cast(*words))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Ymms {
        Ymms([avx2!(_mm256_set1_epi64x(word as i64)); 2])
    }

    #[inline(always)]
    fn prefetch<T>(self, all: &[T], index: usize) {
        avx2!(_mm_prefetch::<_MM_HINT_T1>(all.as_ptr().wrapping_add(index).cast()));
    }

    #[inline(always)]
    fn join_disjoint(self, filled: u64, masks: &[u64]) -> impl Selection {
        let masks = pod_read_unaligned(bytemuck::cast_slice(&masks[..4]));
        let filled = self.splat(filled).0[0];
        let (joined, shared) =
            avx2!((_mm256_or_si256(filled, masks), _mm256_and_si256(filled, masks)));
        [self.select::<false>(joined, shared)]
    }
}
