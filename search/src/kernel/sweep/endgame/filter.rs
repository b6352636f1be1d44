//! Bloom filters that read one word for each question. They may pass a stranger, but never stop a member.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use crate::kernel::sweep::forecast::BITS_PER_KEY;

/// The sets of three bits that a key can have in its word.
static PATTERNS: [u32; 1 << PATTERN_BITS] = {
    let (mut patterns, mut count, mut random) = ([0; _], 0, 1_u64);
    while count < patterns.len() {
        random = random.wrapping_mul(MIXER).wrapping_add(1);
        let pattern: u32 =
            1 << (random >> 59) | 1 << (random >> 54 & 31) | 1 << (random >> 49 & 31);
        patterns[count] = pattern;
        count += (pattern.count_ones() == 3) as usize;
    }
    patterns
};
const PATTERN_BITS: u32 = 10;
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The words of one filter in the [`Store`].
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Filter {
    start: u32,
    len: u32,
}

impl Filter {
    /// Passes every key.
    pub const OPEN: Self = Self { start: 0, len: 0 };

    /// The word that has the bits of `key`, and those bits.
    #[inline(always)]
    pub fn place(&self, key: u64) -> (u32, u32) {
        let mixed = key.wrapping_mul(MIXER);
        // WebAssembly has no instruction for the upper half of a product.
        let scaled = match cfg!(target_family = "wasm") {
            true => u128::from((mixed >> 32) * u64::from(self.len)) << 32,
            false => u128::from(mixed) * u128::from(self.len),
        };
        let word = self.start.wrapping_add((scaled >> 64) as u32);
        (word, PATTERNS[(scaled as u64 >> (64 - PATTERN_BITS)) as usize])
    }
}

/// The words of all filters. Each is written by one thread, before any other learns of it.
pub struct Store {
    pub words: Box<[AtomicU32]>,
    used: AtomicUsize,
}

impl Store {
    /// Only the pages that come into use take up memory.
    pub fn new(bytes: u64) -> Self {
        let words = bytemuck::try_zeroed_slice_box((bytes / 4).clamp(1, 1 << 28) as usize);
        let words: Box<[AtomicU32]> = words.unwrap_or_else(|()| bytemuck::zeroed_slice_box(1));
        words[0].store(!0, Relaxed);
        Self { words, used: AtomicUsize::new(1) }
    }

    /// A filter that passes the states that `tilings` complete. It is [`Filter::OPEN`] if the store is full.
    #[inline(always)]
    pub fn add(&self, tilings: &[u64]) -> Filter {
        let len = tilings.len() * BITS_PER_KEY / 32 + 1;
        let grow = |used: usize| used.checked_add(len).filter(|&end| end <= self.words.len());
        let Ok(start) = self.used.fetch_update(Relaxed, Relaxed, grow) else { return Filter::OPEN };
        let filter = Filter { start: start as u32, len: len as u32 };
        for &tiling in tilings {
            let (word, bits) = filter.place(!tiling);
            let word = &self.words[word as usize];
            word.store(word.load(Relaxed) | bits, Relaxed);
        }
        filter
    }
}
