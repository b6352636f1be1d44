//! Bloom filters that read one word for each question. They may pass a stranger, but never stop a member.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

pub const BYTES_PER_KEY: usize = 1;

/// The words of one filter in the [`Store`].
#[derive(Clone, Copy)]
pub struct Filter {
    start: u32,
    len: u32,
}

impl Filter {
    /// Passes every key.
    pub const OPEN: Self = Self { start: 0, len: 1 };

    /// The word that has the bits of `key`, and those bits. In 32-bit steps, which every vector unit has.
    #[inline(always)]
    pub fn place(self, key: u64) -> (u32, u32) {
        let product = u64::from(key as u32 ^ 0x9e37_79b9) * (key >> 32 ^ 0x85eb_ca6b);
        let hash = (product ^ product >> 32) as u32;
        let word = (u64::from(hash.wrapping_mul(0xc2b2_ae35)) * u64::from(self.len)) >> 32;
        let bit = |shift: u32| 1 << (hash >> shift & 31);
        (self.start + word as u32, bit(0) | bit(5) | bit(10))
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

    /// A filter that passes `keys`, which is [`Filter::OPEN`] if the store is full.
    #[inline(always)]
    pub fn add(&self, keys: impl ExactSizeIterator<Item = u64>) -> Filter {
        let len = keys.len() * BYTES_PER_KEY / 4 + 1;
        let grow = |used: usize| used.checked_add(len).filter(|&end| end <= self.words.len());
        let Ok(start) = self.used.fetch_update(Relaxed, Relaxed, grow) else { return Filter::OPEN };
        let filter = Filter { start: start as u32, len: len as u32 };
        for (word, bits) in keys.map(|key| filter.place(key)) {
            let word = &self.words[word as usize];
            word.store(word.load(Relaxed) | bits, Relaxed);
        }
        filter
    }
}
