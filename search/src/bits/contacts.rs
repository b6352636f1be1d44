//! Finds the cells of a set that touch no other, or too few to hold a piece, with a few shifts of one word.

use super::mask::bits;
use super::simd::{Block, Simd, append_four, unrolled, vectorised};

/// Which bits of a word stand for cells that touch.
#[derive(Clone, Default)]
pub struct Contacts {
    /// For each distance in bits, the cells that touch the one so far above. A box has three.
    steps: Vec<(u32, u64)>,
    /// Only these can be lonely.
    watched: u64,
    /// Whether two or three cells that touch no other are sifted out too.
    pockets: bool,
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
        let steps = (0..).zip(lower).filter(|step| step.1 != 0).collect();
        Self { steps, watched, pockets: false }
    }

    /// [`sift`](Self::sift) then takes two or three cells that touch no other for lonely.
    pub fn with_pockets(self) -> Self {
        Self { pockets: true, ..self }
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
        let watched = self.watched;
        vectorised!(simd, {
            match (&self.steps[..], self.pockets) {
                (&[a, b], false) => sift::<S, false>(simd, &[a, b], watched, words, count),
                (&[a, b], true) => sift::<S, true>(simd, &[a, b], watched, words, count),
                (&[a, b, c], false) => sift::<S, false>(simd, &[a, b, c], watched, words, count),
                (&[a, b, c], true) => sift::<S, true>(simd, &[a, b, c], watched, words, count),
                (steps, false) => sift::<S, false>(simd, steps, watched, words, count),
                (steps, true) => sift::<S, true>(simd, steps, watched, words, count),
            }
        })
    }
}

/// The cells that touch one of `others`.
#[inline(always)]
fn touching<S: Simd>(simd: S, steps: &[(u32, u64)], others: S::Block) -> S::Block {
    let mut touching = simd.splat(0);
    for &(step, lower) in steps {
        let lower = simd.splat(lower);
        touching = touching | (others.shift_down(step) & lower) | (others & lower).shift_up(step);
    }
    touching
}

/// Of the cells of `set`, has just those whose joined part has four or more.
#[inline(always)]
fn in_large_parts<S: Simd>(simd: S, steps: &[(u32, u64)], set: S::Block) -> S::Block {
    // The cells with at least so many neighbours.
    let [mut one, mut two, mut three] = [simd.splat(0); 3];
    for &(step, lower) in steps {
        let pairs = set & set.shift_down(step) & simd.splat(lower);
        for side in [pairs, pairs.shift_up(step)] {
            (one, two, three) = (one | side, two | (one & side), three | (two & side));
        }
    }
    three | touching(simd, steps, two)
}

#[inline(always)]
fn sift<S: Simd, const POCKETS: bool>(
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
            let open = !filled;
            let fine = if POCKETS {
                in_large_parts(simd, steps, open)
            } else {
                touching(simd, steps, open)
            };
            filled.where_zero(open & simd.splat(watched) & !fine)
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
        let roomy = contacts.with_pockets().sift(Portable, &mut words, joined);
        assert!(filled(4).eq(words[..roomy].iter().copied()));
    }
}
