//! Adds up the records of a pile that have the same key.

use super::key;
use super::store::{Chunk, with_sizes};

#[derive(Default)]
pub struct Merged {
    /// One more than the index of a record; zero if free.
    slots: Vec<u32>,
    words: Vec<u64>,
    len: usize,
    /// Whether a sum did not fit its limbs. Its terms are then kept apart, which loses only time.
    pub needs_limb: bool,
}

impl Merged {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn words(&self, record_words: usize) -> &[u64] {
        &self.words[..self.len * record_words]
    }

    /// Appends the sums of one pile, and gives the number of its records.
    pub fn add(
        &mut self,
        pile: &[Chunk],
        (key_words, limbs): (usize, usize),
        pile_bits: u32,
    ) -> usize {
        let records: usize = pile.iter().map(|chunk| chunk.records(key_words).len()).sum();
        let room = (self.len + records) * (key_words + limbs);
        if self.words.len() < room {
            self.words.resize(room, 0);
        }
        // At most a quarter full, so that the branch on a collision is well predicted.
        self.slots.clear();
        self.slots.resize((4 * records).next_power_of_two().max(2), 0);
        for chunk in pile {
            let records = chunk.widened(key_words, limbs);
            with_sizes!((key_words, limbs), |words, limbs| {
                self.add_records(&records, words, limbs, pile_bits)
            });
        }
        records
    }

    /// Has no branch on whether a key is new: a blank record for it always lies ready at the end.
    #[inline(always)]
    fn add_records(&mut self, records: &[u64], key_words: usize, limbs: usize, pile_bits: u32) {
        let (slots, all, size) = (&mut self.slots[..], &mut self.words[..], key_words + limbs);
        let (mut len, shift, mask) = (self.len, 64 - slots.len().ilog2(), slots.len() - 1);
        for record in records.chunks_exact(size) {
            let (key, ways) = record.split_at(key_words);
            let blank = &mut all[len * size..][..size];
            blank[..key_words].copy_from_slice(key);
            blank[key_words..].fill(0);
            let mut slot = (key::hash(key) << pile_bits >> shift) as usize;
            let mut index = loop {
                let known = (slots[slot] as usize).wrapping_sub(1);
                let index = known.min(len);
                if all[index * size..][..key_words].iter().zip(key).all(|(a, b)| a == b) {
                    break index;
                }
                slot = (slot + 1) & mask;
            };
            let sum = &mut all[index * size + key_words..][..limbs];
            if add(sum, ways) {
                undo_add(sum, ways);
                all[len * size..][..size].copy_from_slice(record);
                (index, self.needs_limb) = (len, true);
            }
            slots[slot] = index as u32 + 1;
            len += usize::from(index == len);
        }
        self.len = len;
    }
}

/// Gives the carry.
#[inline(always)]
fn add(sum: &mut [u64], term: &[u64]) -> bool {
    sum.iter_mut().zip(term).fold(false, |carry, (sum, &term)| {
        let (low, first) = sum.overflowing_add(term);
        let second;
        (*sum, second) = low.overflowing_add(carry.into());
        first | second
    })
}

#[cold]
fn undo_add(sum: &mut [u64], term: &[u64]) {
    // a - b = !(!a + b)
    sum.iter_mut().for_each(|limb| *limb = !*limb);
    add(sum, term);
    sum.iter_mut().for_each(|limb| *limb = !*limb);
}
