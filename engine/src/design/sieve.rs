//! Picks the dissections that are worth a count, where most have many solutions.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::dissection::Dissection;
use super::pieces::{Likeness, likeness};
use super::verify::Invention;
use crate::{Grid, equal};

/// So many take about 10 MB.
const MOST_TRIED: usize = 800_000;
/// Each level may have one count for so many changes that are kept. Low levels would otherwise take
/// all the time, while high ones are so rare that they never wait.
const CHANGES_A_COUNT: u64 = 100;

/// What one search has found and tried. It knows nothing of the others, so that steps give the same
/// designs on any machine.
pub struct Sieve {
    limit: usize,
    best: BTreeSet<(u32, Likeness)>,
    /// Digests of dissections, and of their sets of pieces.
    tried: FxHashSet<u64>,
    changes: u64,
    /// By level.
    counts: BTreeMap<u32, u64>,
}

impl Sieve {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            best: BTreeSet::new(),
            tried: FxHashSet::default(),
            changes: 0,
            counts: BTreeMap::new(),
        }
    }

    /// Whether `dissection` has new pieces, and would be among the best.
    pub fn admits(&mut self, level: u32, dissection: &Dissection, grid: Grid) -> bool {
        let bar = self.best.first().filter(|_| self.best.len() >= self.limit).map_or(0, |it| it.0);
        if self.tried.len() >= MOST_TRIED {
            self.tried.clear();
        }
        self.changes += 1;
        let counts = self.counts.entry(level).or_default();
        let is_admitted = level > bar
            && *counts <= self.changes / CHANGES_A_COUNT
            && self.tried.insert(xxh3_64(&dissection.owners))
            && self.tried.insert(digest(dissection, grid));
        *counts += u64::from(is_admitted);
        is_admitted
    }

    pub fn note(&mut self, found: &Invention) {
        self.best.insert((found.level, likeness(&found.puzzle)));
        if self.best.len() > self.limit {
            self.best.pop_first();
        }
    }
}

/// The same for dissections whose changing pieces are the same, however they lie.
fn digest(dissection: &Dissection, grid: Grid) -> u64 {
    let pieces = dissection.pieces().into_iter().filter(|piece| piece.name.is_empty());
    let bytes = |piece| {
        Vec::from_iter(
            equal::form(grid, &piece).iter().flat_map(|it| it.0.axes()).flat_map(i32::to_le_bytes),
        )
    };
    pieces.map(|piece| xxh3_64(&bytes(piece))).fold(0, u64::wrapping_add)
}
