//! The vector operations in NEON. A block is four registers.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{cast, pod_read_unaligned};

use super::{Block, Line, Selection, Simd, unrolled};

#[derive(Clone, Copy)]
pub(crate) struct Neon;

#[derive(Clone, Copy)]
pub(crate) struct Quads([uint64x2_t; 4]);

/// Runs intrinsics that neither read nor write memory.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $intrinsics }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for Quads {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unrolled!([0, 1, 2, 3], |i| neon!($intrinsic(self.0[i], other.0[i]))))
            }
        }
    )+};
}
operators!(BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

impl Not for Quads {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Neon.splat(!0)
    }
}

/// For each set of the four words to keep, the bytes in the order that moves them to the front.
static TO_FRONT: [[u8; 32]; 16] = {
    let mut orders = [[0; 32]; 16];
    let mut entry = 0;
    while entry < 16 * 32 {
        let (keep, byte) = (entry / 32, entry % 32);
        let earlier = (keep & ((1 << (byte / 8)) - 1)) as u32;
        orders[keep][8 * earlier.count_ones() as usize + byte % 8] = byte as u8;
        entry += 1;
    }
    orders
};

#[derive(Clone, Copy)]
struct Compressed {
    words: [uint8x16_t; 2],
    count: usize,
}

/// Those of four words whose word in `test` is zero, or the others if `SET`.
#[inline(always)]
fn select<const SET: bool>(words: [uint64x2_t; 2], test: [uint64x2_t; 2]) -> Compressed {
    let [low, high] = unrolled!([0, 1], |i| cast(neon!(vceqzq_u64(test[i]))));
    let zero = neon!(vuzp1q_u32(low, high));
    // One sum gives both the place of the order in its table and, from bit 16 on, the count.
    let marks = cast([0x1_0001_u32, 0x1_0002, 0x1_0004, 0x1_0008]);
    let sum = neon!(vaddvq_u32(if SET { vbicq_u32(marks, zero) } else { vandq_u32(marks, zero) }));
    let order: [uint8x16_t; 2] = cast(TO_FRONT[sum as usize % 16]);
    let table = uint8x16x2_t(cast(words[0]), cast(words[1]));
    let words = unrolled!([0, 1], |i| neon!(vqtbl2q_u8(table, order[i])));
    Compressed { words, count: (sum >> 16) as usize % 8 }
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

impl Quads {
    #[inline(always)]
    fn half(self, half: usize) -> [uint64x2_t; 2] {
        [self.0[2 * half], self.0[2 * half + 1]]
    }

    /// Up if `bits` is positive.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        Self(unrolled!([0, 1, 2, 3], |i| neon!(vshlq_u64(self.0[i], vdupq_n_s64(bits)))))
    }
}

impl Block for Quads {
    #[inline(always)]
    fn store(self) -> Line {
        cast(self.0)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.shift(bits.into())
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(unrolled!([0, 1, 2, 3], |i| neon!(vaddq_u64(self.0[i], other.0[i]))))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & Self(unrolled!([0, 1, 2, 3], |i| neon!(vsubq_u64(self.0[i], vdupq_n_u64(1)))))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> impl Selection {
        unrolled!([0, 1], |half| select::<false>(self.half(half), test.half(half)))
    }

    #[inline(always)]
    fn where_set(self, test: Self) -> impl Selection {
        unrolled!([0, 1], |half| select::<true>(self.half(half), test.half(half)))
    }
}

impl Simd for Neon {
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
        Quads([neon!(vdupq_n_u64(word)); 4])
    }

    #[inline(always)]
    fn prefetch<T>(self, all: &[T], index: usize) {
        let address = all.as_ptr().wrapping_add(index);
        // SAFETY: a prefetch changes nothing that a program can see, and never faults.
        unsafe {
            std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        }
    }

    #[inline(always)]
    fn join_disjoint(self, filled: u64, masks: &[u64]) -> impl Selection {
        let masks: [uint64x2_t; 2] = pod_read_unaligned(bytemuck::cast_slice(&masks[..4]));
        let filled = neon!(vdupq_n_u64(filled));
        let joined = unrolled!([0, 1], |i| neon!(vorrq_u64(filled, masks[i])));
        [select::<false>(joined, unrolled!([0, 1], |i| neon!(vandq_u64(filled, masks[i]))))]
    }
}
