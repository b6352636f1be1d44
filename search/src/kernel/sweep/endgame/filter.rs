//! Bloom filters that read one word for each question. They may pass a stranger, but never stop a member.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use crate::kernel::sweep::forecast::BITS_PER_KEY;

/// The words of one filter in the [`Store`]: the first in the low half, their number in the high one.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Filter(u64);

impl Filter {
    /// Passes every key.
    pub const OPEN: Self = Self(0);

    /// The word that has the bits of `key`, and those bits. Factors have 32 bits, which every vector unit takes.
    #[inline(always)]
    pub fn place(self, key: u64) -> (u64, u64) {
        const LOW: u64 = u32::MAX as u64;
        let mixed = key ^ 0x85eb_ca6b_9e37_79b9;
        let product = (mixed & LOW) * (mixed >> 32);
        let hash = ((product ^ product >> 32) & LOW) * 0xc2b2_ae35;
        let word = ((hash & LOW) * (self.0 >> 32)) >> 32;
        let bit = |shift: u32| 1 << (hash >> shift & 31);
        ((self.0 & LOW) + word, bit(32) | bit(37) | bit(42))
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
        let filter = Filter(start as u64 | (len as u64) << 32);
        // Hashing apart from writing lets vectors do it.
        let (mut places, mut bits) = ([0; 64], [0; 64]);
        for chunk in tilings.chunks(64) {
            for (index, tiling) in (0..64).zip(chunk) {
                (places[index], bits[index]) = filter.place(!tiling);
            }
            for (&place, &bits) in places[..chunk.len()].iter().zip(&bits) {
                let word = &self.words[place as usize];
                word.store(word.load(Relaxed) | bits as u32, Relaxed);
            }
        }
        filter
    }
}
