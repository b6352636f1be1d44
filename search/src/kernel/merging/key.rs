//! What a state remembers, as bits.
//!
//! ```text
//! word 0                                            last word
//! | first open cell, the next, ... `span` cells |  ... | copies used of each piece that binds |
//! ```

use crate::cover::{Cover, Quota};

/// The copies used of one piece. It lies within one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub first_bit: usize,
    pub bits: usize,
    pub min: u32,
    /// The highest value.
    pub top: u32,
    /// Whether further copies leave it at the top. If not, they are forbidden.
    pub saturates: bool,
}

impl Counter {
    pub fn read(&self, key: &[u64]) -> u32 {
        (key[self.first_bit / 64] >> (self.first_bit % 64) & ((1 << self.bits) - 1)) as u32
    }

    /// Counts more `copies` in `key`. `None` if they are too many.
    pub fn add(&self, key: &mut [u64], copies: u32) -> Option<()> {
        let room = self.top - self.read(key);
        let (word, usage) = self.increment(copies.min(room));
        key[word] += usage;
        (copies <= room || self.saturates).then_some(())
    }

    /// The word of a key to add to, and what to add there.
    pub fn increment(&self, copies: u32) -> (usize, u64) {
        (self.first_bit / 64, u64::from(copies) << (self.first_bit % 64))
    }
}

#[derive(Clone)]
pub struct KeyFormat {
    pub span: usize,
    /// The bits of each word that stand for cells.
    pub cell_bits: Vec<u64>,
    /// By piece; `None` where the number of copies cannot matter.
    pub counters: Vec<Option<Counter>>,
    /// Of the [tallied](Cover::tallied) copies.
    pub tally: Option<Counter>,
}

impl KeyFormat {
    /// For a pass that is asked only for the packings of all of `cover`.
    pub fn for_whole(span: usize, cover: &Cover) -> Self {
        let (mut quotas, volume) = (cover.quotas.clone(), cover.cell_count());
        // The volume alone settles the copies of a piece that has no rival.
        if quotas.iter().filter(|quota| quota.max > 0).count() == 1 {
            let fits = |quota: &&mut Quota| quota.min as usize * quota.size as usize <= volume;
            quotas
                .iter_mut()
                .filter(|quota| quota.max > 1)
                .filter(fits)
                .for_each(|quota| quota.min = 0);
        }
        let mut format = Self::new(span, &quotas, volume);
        if cover.tallied.is_some() {
            let ends = format.counters.iter().flatten().map(|it| it.first_bit + it.bits);
            let bits = volume.max(1).ilog2() as usize + 1;
            let first_bit = within_word(ends.fold(span, usize::max), bits);
            let (min, top, saturates) = (0, volume as u32, false);
            format.tally = Some(Counter { first_bit, bits, min, top, saturates });
            format.cell_bits.resize((first_bit + bits).div_ceil(64), 0);
        }
        format
    }

    /// For rows within `span` cells, in a target of `volume` cells before any folding.
    pub fn new(span: usize, quotas: &[Quota], volume: usize) -> Self {
        let volume = volume as u64;
        let due = |quota: &Quota| u64::from(quota.min) * u64::from(quota.size);
        let all_due: u64 = quotas.iter().map(due).sum();
        let mut next_bit = span;
        let counter = |quota: &Quota| {
            let fitting = volume / u64::from(quota.size);
            let room = volume.saturating_sub(all_due - due(quota)) / u64::from(quota.size);
            // If the other pieces leave little room, it pays to drop the states that overrun it.
            let saturates = quota.min < quota.max && room <= quota.max.into() && 2 * room > fitting;
            let top = if saturates { quota.min } else { room.min(quota.max.into()) as u32 };
            let top = top.max(quota.min);
            if top == 0 && (saturates || quota.max == 0) {
                return None;
            }
            let bits = top.max(1).ilog2() as usize + 1;
            let first_bit = within_word(next_bit, bits);
            next_bit = first_bit + bits;
            Some(Counter { first_bit, bits, min: quota.min, top, saturates })
        };
        let counters = quotas.iter().map(counter).collect();
        let cells_of = |word: usize| match span.saturating_sub(64 * word) {
            64.. => u64::MAX,
            cells => (1 << cells) - 1,
        };
        Self {
            span,
            cell_bits: (0..next_bit.div_ceil(64)).map(cells_of).collect(),
            counters,
            tally: None,
        }
    }

    pub fn words(&self) -> usize {
        self.cell_bits.len()
    }

    /// Whether a state has as many copies of each piece as it must.
    pub fn meets_quotas(&self, key: &[u64]) -> bool {
        self.counters.iter().flatten().all(|counter| counter.read(key) >= counter.min)
    }
}

/// The first place from `bit` on for so many `bits` that lie in one word.
fn within_word(bit: usize, bits: usize) -> usize {
    if bit % 64 + bits > 64 { bit.next_multiple_of(64) } else { bit }
}

pub fn bit(key: &[u64], index: usize) -> bool {
    key[index / 64] >> (index % 64) & 1 == 1
}

/// Writes to `child` the state after a row that fits, and gives the number of cells that the front
/// advances. The row has `cells`, the first open one among them. The counters stay as they are.
#[inline(always)]
pub fn fill(parent: &[u64], cell_bits: &[u64], cells: &[u64], child: &mut [u64]) -> usize {
    let words = child.len();
    let filled = |word: usize| parent[word] & cell_bits[word] | cells[word];
    let steps = match words {
        1 => {
            let steps = filled(0).trailing_ones();
            child[0] = filled(0) >> 1 >> (steps - 1);
            steps as usize
        }
        2 => {
            let filled = u128::from(filled(1)) << 64 | u128::from(filled(0));
            let steps = filled.trailing_ones();
            let rest = filled >> 1 >> (steps - 1);
            (child[0], child[1]) = (rest as u64, (rest >> 64) as u64);
            steps as usize
        }
        _ => {
            let padded = |word| if word < words { filled(word) } else { 0 };
            let full = (0..words).take_while(|&word| filled(word) == u64::MAX).count();
            let bits = padded(full).trailing_ones();
            for (word, out) in (full..).zip(child.iter_mut()) {
                *out = ((u128::from(padded(word + 1)) << 64 | u128::from(padded(word))) >> bits)
                    as u64;
            }
            64 * full + bits as usize
        }
    };
    for word in 0..words {
        child[word] |= parent[word] & !cell_bits[word];
    }
    steps
}

/// Writes to `out` the `cells` of a state as they look from so many `steps` earlier.
#[inline(always)]
pub fn shift_in_ones(cells: &[u64], steps: usize, out: &mut [u64]) {
    let padded = |word: Option<usize>| u128::from(word.map_or(u64::MAX, |word| cells[word]));
    for (word, out) in out.iter_mut().enumerate() {
        let pair =
            padded(word.checked_sub(steps / 64)) << 64 | padded(word.checked_sub(steps / 64 + 1));
        *out = (pair << (steps % 64) >> 64) as u64;
    }
}

/// The high bits are the best.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash: u64, &word| {
        let mixed = hash.rotate_left(26) ^ word;
        (mixed ^ mixed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
