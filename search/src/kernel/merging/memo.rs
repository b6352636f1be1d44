//! A table of counts that forgets, so that it never outgrows its memory.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy)]
struct Entry<K> {
    key: K,
    count: u128,
    /// The nodes that the count took. Zero marks a free entry.
    work: u32,
}

const WAYS: usize = 4;

/// A full set of entries gives up the one that is cheapest to count again.
pub struct Memo<K> {
    sets: Vec<[Entry<K>; WAYS]>,
    free: Entry<K>,
    stored: usize,
    most_sets: usize,
}

impl<K: Copy + Eq + Hash> Memo<K> {
    /// `blank` is any key.
    pub fn new(blank: K, bytes: u64) -> Self {
        // While the table grows, the old one, at most half as large, is still there.
        let sets = bytes / 3 * 2 / size_of::<[Entry<K>; WAYS]>() as u64;
        let most_sets = sets
            .clamp(1, (isize::MAX as usize / 2 / size_of::<[Entry<K>; WAYS]>()) as u64)
            as usize;
        let free = Entry { key: blank, count: 0, work: 0 };
        Self { sets: vec![[free; WAYS]; most_sets.min(64)], free, stored: 0, most_sets }
    }

    fn set_of(&self, key: &K) -> usize {
        let hash = FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.sets.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<u128> {
        self.sets[self.set_of(key)]
            .iter()
            .find(|entry| entry.key == *key && entry.work > 0)
            .map(|entry| entry.count)
    }

    /// `work` is at least one.
    pub fn insert(&mut self, key: K, count: u128, work: u64) {
        if self.stored > self.sets.len() * WAYS / 2 && self.sets.len() < self.most_sets {
            self.grow();
        }
        self.store(Entry { key, count, work: work.try_into().unwrap_or(u32::MAX) });
    }

    fn store(&mut self, entry: Entry<K>) {
        let set = self.set_of(&entry.key);
        if let Some(cheapest) = self.sets[set].iter_mut().min_by_key(|entry| entry.work) {
            self.stored += usize::from(cheapest.work == 0);
            *cheapest = entry;
        }
    }

    fn grow(&mut self) {
        let twice = self.sets.len() * 2;
        let sets = if twice * 2 > self.most_sets { self.most_sets } else { twice };
        let old = std::mem::replace(&mut self.sets, vec![[self.free; WAYS]; sets]);
        self.stored = 0;
        old.into_iter()
            .flatten()
            .filter(|entry| entry.work > 0)
            .for_each(|entry| self.store(entry));
    }
}
