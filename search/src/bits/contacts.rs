//! Finds the cells of a set that touch no other, with a few shifts of one word.

use super::mask::bits;
use super::simd::{Block, Simd, append_four, unrolled, vectorised};

/// Which bits of a word stand for cells that touch.
#[derive(Clone, Default)]
pub struct Contacts {
    /// For each distance in bits, the cells that touch the one so far above. A box has three.
    steps: Vec<(u32, u64)>,
    /// Only these can be lonely.
    watched: u64,
}

impl Contacts {
    /// The words that must follow those that are sifted.
    pub const SLACK: usize = 32;

    /// `neighbours` has the cells beside each cell, of which only the later ones are read.
    pub fn new(neighbours: &[u64], watched: u64) -> Self {
        let mut lower = [0_u64; 64];
        for (cell, &beside) in neighbours.iter().enumerate() {
            bits(beside >> cell).for_each(|step| lower[step] |= 1 << cell);
        }
        Self { steps: (0..).zip(lower).filter(|step| step.1 != 0).collect(), watched }
    }

    /// Whether a watched cell of `set` has no neighbour in it.
    #[inline(always)]
    pub fn has_lonely(&self, set: u64) -> bool {
        let touching = self.steps.iter().fold(0, |all, &(step, lower)| {
            let pairs = set & set >> step & lower;
            all | pairs | pairs << step
        });
        set & self.watched & !touching != 0
    }

    /// Moves those of the first `count` words whose clear bits have no lonely cell to the front, and counts them.
    #[inline(never)]
    pub fn sift<S: Simd>(&self, simd: S, words: &mut [u64], count: usize) -> usize {
        if self.watched == 0 {
            return count;
        }
        // A word with one clear cell fails, which makes it padding.
        words[count..count + Self::SLACK].fill(!(1 << self.watched.trailing_zeros()));
        vectorised!(simd, {
            match *self.steps {
                [a, b] => sift(simd, &[a, b], self.watched, words, count),
                [a, b, c] => sift(simd, &[a, b, c], self.watched, words, count),
                _ => sift(simd, &self.steps, self.watched, words, count),
            }
        })
    }
}

#[inline(always)]
fn sift<S: Simd>(
    simd: S,
    steps: &[(u32, u64)],
    watched: u64,
    words: &mut [u64],
    count: usize,
) -> usize {
    let mut kept = 0;
    for first in (0..count).step_by(Contacts::SLACK) {
        let blocks = words[first..first + Contacts::SLACK].as_chunks().0;
        let passing = unrolled!([0, 1, 2, 3], |block| {
            let filled = simd.load_words(&blocks[block]);
            let (open, mut lonely) = (!filled, !filled & simd.splat(watched));
            for &(step, lower) in steps {
                let pairs = open & open.shift_down(step) & simd.splat(lower);
                lonely = lonely & !(pairs | pairs.shift_up(step));
            }
            filled.where_zero(lonely)
        });
        kept += append_four(passing, &mut words[kept..]);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::simd::Portable;

    #[test]
    fn the_sieve_agrees_with_a_flood_fill_on_every_set_in_a_small_box() {
        let at = |cell: usize| [cell % 3, cell / 3 % 2, cell / 6];
        let touch = |a, b| (0..3).map(|i| at(a)[i].abs_diff(at(b)[i])).sum::<usize>() == 1;
        let beside = |cell| (0..12).map(|other| u64::from(touch(cell, other)) << other).sum();
        let neighbours: Vec<u64> = (0..12).map(beside).collect();
        let smallest_part = |set: u64| {
            let grow = |part: u64, _| bits(part).fold(part, |all, it| all | neighbours[it] & set);
            bits(set).map(|cell| (0..3).fold(1 << cell, grow).count_ones()).min().unwrap_or(4)
        };
        let filled =
            |least| (0..1 << 12).filter(move |&set| smallest_part(set) >= least).map(|set| !set);
        let contacts = Contacts::new(&neighbours, (1 << 12) - 1);
        let mut words: Vec<u64> = filled(1).chain([0; Contacts::SLACK]).collect();
        let joined = contacts.sift(Portable, &mut words, 1 << 12);
        assert!(filled(2).eq(words[..joined].iter().copied()));
    }
}
