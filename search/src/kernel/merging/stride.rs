//! Lets the front take several cells in one stride, one pile at a time, within the cache.
//!
//! The rows that start in a stride leave most of the front untouched. If those cells alone decide
//! a state's pile, its children stay in that pile until they leave the stride.

use super::key;
use super::layout::Layout;
use super::order::doubt;

/// Counts get no further limb within a stride, and a checkpoint no stage.
const LONGEST: usize = 12;
/// A stride ends before the front's doubt has grown by this much, or its piles would outgrow their room.
const MOST_GROWTH: f64 = 3.0;

/// How the states of one bucket are dealt to piles.
#[derive(Clone, Copy, Default)]
pub struct Piling {
    /// The bit of a key from which `mask` picks the untouched cells. With no mask, the whole key decides.
    first_bit: usize,
    mask: u64,
    /// The cells from this one to the end of its stride, less one.
    pub further: usize,
}

impl Piling {
    #[inline(always)]
    pub fn pile_of(&self, key: &[u64], pile_bits: u32) -> usize {
        let hash = match (self.mask, key) {
            (0, _) => key::hash(key),
            (mask, &[word]) => key::hash(&[word >> self.first_bit & mask]),
            (mask, _) => {
                let word = |word: usize| u128::from(key.get(word).copied().unwrap_or(0));
                let pair = word(self.first_bit / 64 + 1) << 64 | word(self.first_bit / 64);
                key::hash(&[(pair >> (self.first_bit % 64)) as u64 & mask])
            }
        };
        (hash >> 32 >> (32 - pile_bits)) as usize
    }
}

/// A piling for each bucket. The strides begin at `from`, pass no cut, and leave at least this
/// `share` of the front's doubt untouched.
pub fn plan(
    layout: &Layout,
    span: usize,
    from: usize,
    share: f64,
    is_cut: impl Fn(usize) -> bool,
) -> Vec<Piling> {
    let (length, mut start) = (layout.length(), from);
    let mut pilings = vec![Piling::default(); length + 1];
    let later = |cell: usize, from: usize| layout.covering(cell, from).len();
    let doubts = |start: usize| {
        let of = |cell| {
            doubt((later(cell, 0) - later(cell, start)) as u32, later(cell, 0).max(1) as u32)
        };
        Vec::from_iter((start..length.min(start + span)).map(of))
    };
    while start < length {
        let own = doubts(start);
        let all: f64 = own.iter().sum();
        // The first cell of the best word of untouched cells, and its mask.
        let untouched = |end: usize| {
            let is_kept = |cell: usize| later(cell, start) == later(cell, end);
            let cells =
                (end..start + own.len()).filter(|&cell| own[cell - start] > 0.0 && is_kept(cell));
            let cells = Vec::from_iter(cells);
            let word = |first: usize| {
                let end = cells[first] + 64;
                cells[first..].iter().take_while(move |&&cell| cell < end)
            };
            let worth = |first: usize| word(first).map(|cell| own[cell - start]).sum::<f64>();
            let best = (0..cells.len()).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
            let mask = word(best).map(|cell| 1 << (cell - cells[best])).sum::<u64>();
            let is_calm = doubts(end).iter().sum::<f64>() <= all + MOST_GROWTH;
            (worth(best) >= share * all && is_calm).then_some((end, cells[best], mask))
        };
        let ends = (start + 2..=length.min(start + LONGEST)).take_while(|&end| !is_cut(end - 1));
        let (end, first, mask) = ends.map_while(untouched).last().unwrap_or((start + 1, start, 0));
        for (cell, piling) in (start..).zip(&mut pilings[start..end]) {
            *piling = Piling { first_bit: first - cell, mask, further: end - cell - 1 };
        }
        start = end;
    }
    pilings
}
