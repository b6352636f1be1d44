//! Finds, for 512 states at once, the open item that the fewest rows can still cover.
//!
//! A *plane* holds one bit of each state. A row fits where the planes of all its items are open, so
//! one AND of five planes tries a pentomino in 512 states.

use super::program::{Chunk, FAMILY, ItemTally, Program};
use crate::bits::planes::Item;
use crate::bits::planes::{PlaneId, Planes, View};
use crate::bits::simd::{Block, Line, Simd, unrolled, vectorised};
use crate::bits::transpose::Numbers;

pub const MOST_BITS: usize = 6;
/// The pieces that [`Census::movers`] tells apart.
pub const MOVERS: usize = 16;

/// The planes of one cohort.
pub struct Census {
    pub planes: Planes,
    /// After `conclude`: for each required item, the states whose tightest item it is.
    pub chosen: Vec<Line>,
    /// For each item the `BITS` bits of its count, of which the last sticks. Zero between cohorts.
    counts: Vec<Line>,
    /// For each tally of the pieces added so far, the states in which it counted a row.
    covered: Vec<Line>,
    tallies: usize,
}

/// The states that have no item to branch on.
pub struct Verdict<B> {
    /// Those with no open item.
    pub full: B,
    /// Those with an open item that no row covers.
    pub stuck: B,
}

impl Census {
    pub fn new(items: usize, programs: &[Program]) -> Self {
        let zeros = |lines| vec![Line::default(); lines];
        Self {
            planes: Planes::new(),
            chosen: zeros(items),
            counts: zeros(items * MOST_BITS),
            covered: zeros(
                programs.iter().flat_map(|it| &it.0).map(|chunk| chunk.tallies.len()).sum(),
            ),
            tallies: 0,
        }
    }

    /// Adds the rows of a piece to the counts of the states that `have` it, and gives the states in which any of them fits.
    #[inline(always)]
    pub fn add<S: Simd, const BITS: usize>(
        &mut self,
        simd: S,
        program: &Program,
        have: &Line,
    ) -> S::Block {
        let (mut planes, mut any) = (self.planes.view(), simd.splat(0));
        for chunk in &program.0 {
            any = any | simd.load(&fit(simd, &mut planes, have, chunk));
            let (counts, covered) =
                (self.counts.as_chunks_mut().0, &mut self.covered[self.tallies..]);
            tally::<S, BITS>(simd, &planes, chunk, counts, covered);
            self.tallies += chunk.tallies.len();
        }
        any
    }

    /// For each of the `programs` that were added, the states in which it has a row on the tightest
    /// item. From the last plane on, they share it.
    #[inline(never)]
    pub fn movers<'a, S: Simd>(
        &mut self,
        simd: S,
        programs: impl Iterator<Item = &'a Program>,
    ) -> Numbers {
        let mut covered = &self.covered[..];
        vectorised!(simd, {
            let mut planes = [Line::default(); MOVERS];
            for (index, program) in programs.enumerate() {
                let plane = &mut planes[index.min(MOVERS - 1)];
                let mut moves = simd.load(plane);
                for chunk in &program.0 {
                    let lines = covered.split_off(..chunk.tallies.len()).unwrap_or_default();
                    for (tally, line) in chunk.tallies.iter().zip(lines) {
                        moves = moves
                            | (simd.load(line) & simd.load(&self.chosen[usize::from(tally.rank)]));
                    }
                }
                *plane = moves.store();
            }
            Numbers::new(simd, &planes)
        })
    }

    /// Finds the tightest items, and clears the counts.
    #[inline(never)]
    pub fn conclude<S: Simd, const BITS: usize>(
        &mut self,
        simd: S,
        required: &[Item],
    ) -> Verdict<S::Block> {
        self.tallies = 0;
        vectorised!(simd, {
            let (none, all) = (simd.splat(0), simd.splat(!0));
            let (items, counts) = (self.planes.items(), self.counts.as_chunks_mut::<BITS>().0);
            let (mut fewest, mut full) = ([all; BITS], all);
            for (&item, better) in required.iter().zip(&mut self.chosen) {
                let (open, stored) =
                    (simd.load(&items[usize::from(item)]), &mut counts[usize::from(item)]);
                let (mut count, mut less) = ([none; BITS], none);
                for bit in 0..BITS {
                    count[bit] = simd.load(&stored[bit]);
                    stored[bit] = none.store();
                    less = (!count[bit] & fewest[bit]) | (less & !(count[bit] ^ fewest[bit]));
                }
                less = open & (less | full);
                for bit in 0..BITS {
                    fewest[bit] = (count[bit] & less) | (fewest[bit] & !less);
                }
                full = full & !open;
                *better = less.store();
            }
            // The tightest item is the last that was better than all before it.
            let mut decided = none;
            for plane in self.chosen[..required.len()].iter_mut().rev() {
                let better = simd.load(plane);
                *plane = (better & !decided).store();
                decided = decided | better;
            }
            let mut stuck = all;
            for plane in fewest {
                stuck = stuck & !plane;
            }
            Verdict { full, stuck }
        })
    }
}

/// Writes the states in which each row fits, and each family, to the scratch planes.
#[inline(never)]
fn fit<S: Simd>(simd: S, planes: &mut View, have: &Line, chunk: &Chunk) -> Line {
    vectorised!(simd, {
        // The usual sizes get loops of their own, unrolled.
        let any = match chunk.core_size {
            2 => fit_families(simd, planes, have, &chunk.families, 2),
            3 => fit_families(simd, planes, have, &chunk.families, 3),
            4 => fit_families(simd, planes, have, &chunk.families, 4),
            size => fit_families(simd, planes, have, &chunk.families, size),
        };
        any.store()
    })
}

#[inline(always)]
fn fit_families<S: Simd>(
    simd: S,
    planes: &mut View,
    have: &Line,
    families: &[PlaneId],
    core_size: usize,
) -> S::Block {
    let (mut any, have) = (simd.splat(0), simd.load(have));
    for (number, family) in families.chunks_exact(core_size + 2 * FAMILY).enumerate() {
        let (items, tails) = family.split_at(core_size);
        let mut core = have;
        for &item in items {
            core = core & simd.load_words(planes.get(item));
        }
        let [a, b, c, d] = unrolled!([0, 1, 2, 3], |member| {
            core & simd.load_words(planes.get(tails[2 * member]))
                & simd.load_words(planes.get(tails[2 * member + 1]))
        });
        let fits: [_; FAMILY + 1] = [a, b, c, d, a | b | c | d];
        for (plane, fits) in planes.scratch::<{ FAMILY + 1 }>(number).iter_mut().zip(fits) {
            *plane = fits.store().0;
        }
        any = any | fits[FAMILY];
    }
    any
}

#[inline(never)]
fn tally<S: Simd, const BITS: usize>(
    simd: S,
    planes: &View,
    chunk: &Chunk,
    counts: &mut [[Line; BITS]],
    covered: &mut [Line],
) {
    vectorised!(simd, {
        let (mut rest, planes) = (&chunk.lumps[..], planes);
        for (&ItemTally { item, lumps: length, .. }, covered) in chunk.tallies.iter().zip(covered) {
            let (stored, lumps) = (&mut counts[usize::from(item)], &rest[..length.into()]);
            rest = &rest[length.into()..];
            let (mut count, mut any) = ([simd.splat(0); BITS], simd.splat(0));
            for bit in 0..BITS {
                count[bit] = simd.load(&stored[bit]);
            }
            for lump in lumps {
                let mut carry = simd.splat(0);
                for &plane in lump {
                    carry = carry | simd.load_words(planes.get(plane));
                }
                any = any | carry;
                for plane in &mut count[..BITS - 1] {
                    (*plane, carry) = (*plane ^ carry, *plane & carry);
                }
                count[BITS - 1] = count[BITS - 1] | carry;
            }
            for bit in 0..BITS {
                stored[bit] = count[bit].store();
            }
            *covered = any.store();
        }
    })
}
