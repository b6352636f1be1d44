//! The few vector operations that the kernels are written over, and the choice of instructions.
//!
//! A value of a [`Simd`] type proves that the CPU has its instructions, so using them is safe.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_family = "wasm", target_feature = "simd128"))]
mod simd128;
#[cfg(any(test, feature = "twins"))]
pub mod twins;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(crate) use portable::Portable;

crate::named_values! {
    /// A set of CPU instructions.
    Isa {
        /// What every CPU of the architecture has.
        Portable = "portable",
        /// AVX2, with BMI and POPCNT.
        Avx2 = "avx2",
        /// AVX-512 F and VL, on top of `Avx2`.
        Avx512 = "avx512",
        /// NEON, on 64-bit Arm.
        Neon = "neon",
        /// The 128-bit vectors of WebAssembly.
        Simd128 = "simd128",
    }
}

impl Isa {
    /// The sets that this CPU and this build can run, the slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|isa| isa.is_available())
    }

    /// The fastest of those.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

/// 512 bits in memory, on a cache line of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u64; 8]);

/// 512 bits in registers, as eight words.
pub(crate) trait Block:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn store(self) -> Line;
    /// Shifts each word by less than 64 bits.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Adds word by word, and wraps.
    fn plus(self, other: Self) -> Self;
    /// Clears the lowest set bit of each word.
    fn without_lowest(self) -> Self;
    /// The words whose word in `test` is zero.
    fn where_zero(self, test: Self) -> impl Selection;
    /// The words whose word in `test` is not zero.
    fn where_set(self, test: Self) -> impl Selection;
}

/// Some words, picked but not yet written.
///
/// Callers make several selections before they write any, so that their cache misses overlap.
pub(crate) trait Selection: Copy {
    /// Writes the words to the front of `out` and counts them. The rest of `out` may be overwritten.
    fn write(self, out: &mut [u64; 8]) -> usize;

    /// Writes the words to `out` at `len`, where eight must have room, and gives the new length.
    #[inline(always)]
    fn append(self, out: &mut [u64], len: usize) -> usize {
        len + self.write(out[len..].first_chunk_mut().expect("the caller has made room"))
    }
}

/// Writes the selections to `out`, which must have room for 32 words, and counts their words.
#[inline(always)]
pub(crate) fn append_four(selections: [impl Selection; 4], out: &mut [u64]) -> usize {
    let (out, mut len) = (&mut out[..32], 0);
    for selection in selections {
        len = selection.append(out, len);
    }
    len
}

pub(crate) trait Simd: Copy + 'static {
    type Block: Block;
    /// The masks that [`join_disjoint`](Self::join_disjoint) takes at once.
    const SLOT: usize;

    /// Calls `work` with these instructions switched on. They reach only the code inlined into it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
    fn load_words(self, words: &[u64; 8]) -> Self::Block;
    #[inline(always)]
    fn load(self, line: &Line) -> Self::Block {
        self.load_words(&line.0)
    }
    fn splat(self, word: u64) -> Self::Block;
    /// Starts to fetch an element into the cache, where the CPU can be asked to. Any index is harmless.
    fn prefetch<T>(self, all: &[T], index: usize);
    /// `filled | mask` for each of the first `SLOT` masks that misses `filled`.
    fn join_disjoint(self, filled: u64, masks: &[u64]) -> impl Selection;
}

/// Runs a block with the instructions of `simd`, as a function of its own.
macro_rules! vectorised {
    ($simd:expr, $work:block) => {
        $simd.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorised;

/// Like `map` on an array, whose closure might not be inlined and would then lack the instructions.
macro_rules! unrolled {
    ([$($index:literal),+], |$name:ident| $body:expr) => {
        [$({
            let $name: usize = $index;
            $body
        }),+]
    };
}
pub(crate) use unrolled;

/// Work that is generic over the instruction set.
pub(crate) trait WithSimd {
    type Output;
    fn with<S: Simd>(self, simd: S) -> Self::Output;
}

/// A downloaded module leaves out the portable kernels, which it would never run.
const HAS_PORTABLE: bool =
    cfg!(any(feature = "twins", not(all(target_family = "wasm", target_feature = "simd128"))));

pub(crate) fn dispatch<W: WithSimd>(isa: Isa, work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    match (isa, avx512::Avx512::detect(), avx2::Avx2::detect()) {
        (Isa::Avx512, Some(simd), _) => return work.with(simd),
        (Isa::Avx2, _, Some(simd)) => return work.with(simd),
        _ => {}
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    if isa == Isa::Neon {
        return work.with(neon::Neon);
    }
    #[cfg(all(target_family = "wasm", target_feature = "simd128"))]
    if isa == Isa::Simd128 || !HAS_PORTABLE {
        return work.with(simd128::Simd128);
    }
    debug_assert_eq!(isa, Isa::Portable);
    work.with(Portable)
}

impl Isa {
    /// Whether this CPU and this build can run these instructions.
    pub fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::Avx2::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::Avx512::detect().is_some(),
            Self::Neon => cfg!(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            )),
            Self::Simd128 => cfg!(all(target_family = "wasm", target_feature = "simd128")),
            _ => self == Self::Portable && HAS_PORTABLE,
        }
    }
}
