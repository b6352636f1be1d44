//! Collects states that have used the same pieces into cohorts.

use super::COHORT;
use crate::bits::simd::Line;

/// Up to [`COHORT`] states, word by word: all first words, then all second words.
pub struct Cohort<const W: usize> {
    pub bucket: usize,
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
    full: Vec<Cohort<W>>,
    spare: Vec<Cohort<W>>,
    /// No bucket below this holds a state. Children never go to a lower bucket than their parent's.
    lowest: usize,
}

impl<const W: usize> Buckets<W> {
    pub fn new(buckets: usize) -> Self {
        Self {
            filling: (0..buckets).map(|_| None).collect(),
            full: Vec::new(),
            spare: Vec::new(),
            lowest: 0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, bucket: usize, mut states: &[[u64; W]]) {
        self.lowest = self.lowest.min(bucket);
        while !states.is_empty() {
            let cohort = self.filling[bucket].get_or_insert_with(|| {
                let lines = self.spare.pop().map_or_else(
                    || Box::new([[Line::default(); COHORT / 8]; W]),
                    |spare| spare.lines,
                );
                Cohort { bucket, len: 0, lines }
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
                self.full.extend(self.filling[bucket].take());
            }
        }
    }

    /// A full cohort, or else the one that no other waiting state can add to.
    pub fn next(&mut self) -> Option<Cohort<W>> {
        self.full.pop().or_else(|| {
            self.lowest += self.filling[self.lowest..].iter().position(Option::is_some)?;
            self.filling[self.lowest].take()
        })
    }

    pub fn recycle(&mut self, cohort: Cohort<W>) {
        self.spare.push(cohort);
    }
}
