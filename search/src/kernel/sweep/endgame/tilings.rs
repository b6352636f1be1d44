//! Lists the light remainders that a few pieces fill, by joining the tilings of two halves of them.

use crate::bits::contacts::Contacts;
use crate::bits::simd::{Block, Line, Simd, vectorised};
use crate::bits::transpose;
use crate::kernel::sweep::arena::{Arena, COHORT};
use crate::kernel::sweep::states::States;
use crate::kernel::sweep::unpack;
use crate::kernel::sweep::weights::Weights;

/// The tilings that are tried before their children are unpacked, which keeps these in the first-level cache.
const ROWS: usize = 128;

/// The tilings of one set of pieces, the lightest first.
pub struct Tilings {
    all: Vec<u64>,
    /// By a weight, how many weigh less. The last entry counts all.
    lighter: Vec<u32>,
}

impl Tilings {
    #[inline(always)]
    pub fn new(tilings: &[u64], weights: &Weights) -> Self {
        let mut weighed = vec![0_u16; tilings.len()];
        for (weight, &tiling) in weighed.iter_mut().zip(tilings) {
            *weight = weights.of(tiling) as u16;
        }
        let mut lighter = vec![0; usize::from(weighed.iter().copied().max().unwrap_or(0)) + 2];
        weighed.iter().for_each(|&weight| lighter[usize::from(weight) + 1] += 1);
        (1..lighter.len()).for_each(|weight| lighter[weight] += lighter[weight - 1]);
        let (mut all, mut next) = (vec![0; tilings.len()], lighter.clone());
        for (&tiling, &weight) in tilings.iter().zip(&weighed) {
            all[next[usize::from(weight)] as usize] = tiling;
            next[usize::from(weight)] += 1;
        }
        Self { all, lighter }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The least weight, or more than any if there is no tiling.
    pub fn lightest(&self) -> i32 {
        self.lighter.partition_point(|&count| count == 0) as i32 - 1
    }

    /// How many weigh no more than `most`.
    #[inline(always)]
    fn up_to(&self, most: i32) -> usize {
        self.lighter[((most + 1).max(0) as usize).min(self.lighter.len() - 1)] as usize
    }
}

/// The room that tilings are joined in.
pub struct Joiner {
    arena: Box<Arena>,
    planes: Box<[Line; 64]>,
    fits: Box<[Line; ROWS]>,
    hits: States,
    joined: States,
}

impl Joiner {
    pub fn new() -> Self {
        Self {
            arena: bytemuck::zeroed_box(),
            planes: bytemuck::zeroed_box(),
            fits: bytemuck::zeroed_box(),
            hits: States::default(),
            joined: States::default(),
        }
    }

    /// Each of `rows` with each of `states` that it misses, if they weigh no more than `most` and leave no gap.
    pub fn join<S: Simd>(
        &mut self,
        simd: S,
        [rows, states]: [&Tilings; 2],
        most: i32,
        gaps: &Contacts,
    ) -> &[u64] {
        self.joined.set_len(0);
        let useful = &states.all[..states.up_to(most - rows.lightest())];
        for (start, chunk) in (0..).step_by(COHORT).zip(useful.chunks(COHORT)) {
            let place = self.arena.aligned();
            self.arena.0[place..][..chunk.len()].copy_from_slice(chunk);
            transpose::open_planes(simd, self.arena.cohort(place), &mut self.planes);
            // The heavier the row, the fewer of the first states are light enough for it.
            let (mut first, mut tried) = (0, 0);
            for weight in rows.lightest()..rows.lighter.len() as i32 - 1 {
                let light = states.up_to(most - weight).saturating_sub(start).min(chunk.len());
                if light == 0 {
                    break;
                }
                while first + tried < rows.up_to(weight) {
                    let end = rows.up_to(weight).min(first + ROWS);
                    self.test(simd, &rows.all[first + tried..end], light, tried);
                    tried = end - first;
                    if tried == ROWS {
                        self.one_hit_each(simd, &rows.all[first..end], gaps);
                        (first, tried) = (end, 0);
                    }
                }
            }
            self.one_hit_each(simd, &rows.all[first..first + tried], gaps);
        }
        &self.joined
    }

    /// Tries `rows`, which have equally many items, in the first `count` states, for `fits` from `place` on.
    #[inline(never)]
    fn test<S: Simd>(&mut self, simd: S, rows: &[u64], count: usize, place: usize) {
        let (planes, fits) = (&*self.planes, &mut self.fits[place..]);
        vectorised!(simd, {
            let lanes = simd.load(&transpose::first_states(count));
            for (&row, fits) in rows.iter().zip(fits) {
                let (mut items, mut open) = (row, lanes);
                while items != 0 {
                    open = open & simd.load(&planes[items.trailing_zeros() as usize]);
                    items &= items - 1;
                }
                *fits = open.store();
            }
        })
    }

    fn one_hit_each<S: Simd>(&mut self, simd: S, rows: &[u64], gaps: &Contacts) {
        self.arena.set_rows(rows);
        unpack::one_hit_each(simd, self.arena.aligned(), &self.fits[..rows.len()], &mut self.hits);
        let (old, new) = (self.joined.len(), self.hits.len());
        let room = self.joined.room(new + Contacts::SLACK);
        self.arena.children(simd, bytemuck::cast_slice(&self.hits), room);
        let kept = gaps.sift(simd, room, new);
        self.joined.set_len(old + kept);
    }
}
