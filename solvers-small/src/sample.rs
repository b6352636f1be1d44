//! Picks a few of many riddles, for a worksheet or a short list.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

/// Keeps the riddles with the lowest random keys.
pub struct Sample<T> {
    size: usize,
    seed: u64,
    kept: BTreeMap<(u8, u64), T>,
}

impl<T> Sample<T> {
    /// One of `size` riddles. Another `seed` picks others.
    pub fn new(size: usize, seed: u64) -> Self {
        Self { size, seed, kept: BTreeMap::new() }
    }

    /// It depends on the seed and the name alone.
    pub(crate) fn key(&self, name: &str) -> u64 {
        // Unlike the standard library's hasher, this one is the same in every build.
        let mut hasher = siphasher::sip::SipHasher13::new();
        (self.seed, name).hash(&mut hasher);
        hasher.finish()
    }

    /// A lower `tier` goes before any key.
    pub(crate) fn offer(&mut self, tier: u8, name: &str, riddle: T) {
        self.kept.insert((tier, self.key(name)), riddle);
        if self.kept.len() > self.size {
            self.kept.pop_last();
        }
    }

    /// The highest tier that it holds, once it has all the riddles that are wanted.
    pub(crate) fn tier_if_full(&self) -> Option<u8> {
        self.kept.last_key_value().filter(|_| self.kept.len() == self.size).map(|(key, _)| key.0)
    }

    pub(crate) fn into_riddles(self) -> Vec<T> {
        self.kept.into_values().collect()
    }
}
