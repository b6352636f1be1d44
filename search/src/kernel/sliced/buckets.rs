//! Collects states that have used the same pieces into cohorts.

use std::ops::Range;

use super::COHORT;
use crate::bits::simd::{Line, Simd};

/// So many part-filled buckets are tried as company for one.
const NEIGHBOURS: usize = 24;
/// The lines of a bucket that are fetched before its next states are made.
const AHEAD: usize = 12;

/// A bucket, and the lanes of a cohort that came from it.
pub type Origin = (usize, Range<usize>);

/// Up to [`COHORT`] states, word by word: all first words, then all second words.
pub struct Cohort<const W: usize> {
    pub len: usize,
    pub lines: Box<[[Line; COHORT / 8]; W]>,
}

impl<const W: usize> Cohort<W> {
    #[inline(always)]
    pub fn words(&self) -> &[[u64; COHORT]; W] {
        bytemuck::cast_ref(&*self.lines)
    }

    #[inline(always)]
    pub fn state(&self, lane: usize) -> [u64; W] {
        std::array::from_fn(|word| self.words()[word][lane % COHORT])
    }
}

/// Full cohorts are served first and the latest first, which bounds them as a depth-first search would.
pub struct Buckets<const W: usize> {
    filling: Vec<Option<Cohort<W>>>,
    full: Vec<(usize, Cohort<W>)>,
    spare: Vec<Cohort<W>>,
    /// The buckets, sorted by their depth, each with that.
    order: Vec<(u32, usize)>,
    /// Each bucket's place in that order.
    ranks: Vec<u32>,
    /// No bucket before this place holds a state. Children never go to an earlier one than their parent's.
    lowest: usize,
}

impl<const W: usize> Buckets<W> {
    /// `depths` has the copies that each bucket is known to have used.
    pub fn new(depths: impl Iterator<Item = u32>) -> Self {
        let mut order: Vec<_> = depths.zip(0..).collect();
        order.sort_by_key(|&(depth, _)| depth);
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &(_, bucket))| ranks[bucket] = rank);
        let filling = order.iter().map(|_| None).collect();
        Self { filling, full: Vec::new(), spare: Vec::new(), order, ranks, lowest: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, bucket: usize, mut states: &[[u64; W]]) {
        self.lowest = self.lowest.min(self.ranks[bucket] as usize);
        while !states.is_empty() {
            let cohort = self.filling[bucket].get_or_insert_with(|| {
                let lines = self.spare.pop().map_or_else(
                    || Box::new([[Line::default(); COHORT / 8]; W]),
                    |spare| spare.lines,
                );
                Cohort { len: 0, lines }
            });
            let fitting;
            (fitting, states) = states.split_at(states.len().min(COHORT - cohort.len));
            for (word, lines) in cohort.lines.iter_mut().enumerate() {
                let words: &mut [u64] = bytemuck::cast_slice_mut(lines);
                words[cohort.len..]
                    .iter_mut()
                    .zip(fitting)
                    .for_each(|(to, state)| *to = state[word]);
            }
            cohort.len += fitting.len();
            if cohort.len == COHORT {
                self.full.extend(self.filling[bucket].take().map(|cohort| (bucket, cohort)));
            }
        }
    }

    /// Starts to fetch the lines that a bucket's next states will go to. Most buckets are in no near cache.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, bucket: usize) {
        if let Some(Cohort { len, lines, .. }) = &self.filling[bucket] {
            (0..AHEAD).for_each(|line| simd.prefetch(&lines[0], len / 8 + line));
        }
    }

    /// A full cohort, or else one that no waiting state can add to, filled up from other buckets
    /// of its depth. `origins` tells which.
    pub fn next(&mut self, origins: &mut Vec<Origin>) -> Option<Cohort<W>> {
        origins.clear();
        if let Some((bucket, cohort)) = self.full.pop() {
            origins.push((bucket, 0..COHORT));
            return Some(cohort);
        }
        let holds_states = |&(_, bucket): &(u32, usize)| self.filling[bucket].is_some();
        self.lowest += self.order[self.lowest..].iter().position(holds_states)?;
        let (depth, first) = self.order[self.lowest];
        let mut cohort = self.filling[first].take()?;
        origins.push((first, 0..cohort.len));
        let mut tries = NEIGHBOURS;
        for &(_, bucket) in self.order[self.lowest..].iter().take_while(|it| it.0 == depth) {
            if tries == 0 {
                break;
            }
            let (waiting, start) = (&mut self.filling[bucket], cohort.len);
            tries -= usize::from(waiting.is_some());
            if let Some(other) = waiting.take_if(|other| start + other.len <= COHORT) {
                for (to, from) in cohort.lines.iter_mut().zip(other.words()) {
                    bytemuck::cast_slice_mut(to)[start..][..other.len]
                        .copy_from_slice(&from[..other.len]);
                }
                cohort.len += other.len;
                origins.push((bucket, start..cohort.len));
                self.spare.push(other);
            }
        }
        Some(cohort)
    }

    pub fn recycle(&mut self, cohort: Cohort<W>) {
        self.spare.push(cohort);
    }
}
