//! Makes more packings from those at hand, by packing a few neighbouring pieces another way.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::descent::Descent;
use super::patch::{Patch, RowsByCell};
use super::{Effort, PAUSE_STEPS, Report};
use crate::cover::{Cover, RowId};

/// The most packings that are kept, and the most rows in all of them.
const KEPT: usize = 512;
const KEPT_ROWS: usize = 1 << 16;

/// The latest packings.
#[derive(Default)]
pub(super) struct Variants {
    /// Each is sorted.
    kept: Vec<Vec<RowId>>,
    /// How many rows beyond two can be lifted and searched through before a pause.
    reach: usize,
}

impl Variants {
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn add(&mut self, packing: &[RowId]) {
        if self.kept.len() >= KEPT.min(KEPT_ROWS / packing.len().max(1)) {
            self.kept.drain(..self.kept.len() / 2);
        }
        self.kept.push(packing.to_vec());
    }

    /// Packings that differ from kept ones in one neighbourhood. Many may be known already.
    pub fn vary(
        &mut self,
        cover: &Cover,
        rows_by_cell: &RowsByCell,
        effort: &mut Effort,
    ) -> Vec<Vec<RowId>> {
        let Some(original) = self.kept.choose(effort.random) else { return Vec::new() };
        let extra = effort.random.random_range(0..=self.reach as u32) as usize;
        let patch = Patch::lifting(cover, rows_by_cell, original, 2 + extra, effort);
        let rows_by_cell = RowsByCell::new(&patch.cover);
        let mut descent = Descent::new(&patch.cover, &rows_by_cell, true);
        // The search may take a few times as long as the patch did.
        let (mut packings, end) = (Vec::new(), 4 * effort.steps + 3 * PAUSE_STEPS);
        while effort.steps < end
            && let Report::Found(rows) =
                descent.advance(&patch.cover, &rows_by_cell, end - effort.steps, effort)
        {
            let mut variant = patch.joined(&rows);
            variant.sort_unstable();
            let (taken, given) = (without(original, &variant), without(&variant, original));
            packings.push(variant);
            effort.steps += 2 * original.len() as u64;
            // The same trade works in every kept packing that has the rows, so n trades make 2^n packings.
            let pieces =
                |rows: &[RowId]| rows.iter().map(|&id| cover.row(id).piece).collect::<Vec<_>>();
            if !taken.is_empty() && pieces(&taken) == pieces(&given) {
                let has_rows =
                    |other: &&Vec<RowId>| taken.iter().all(|id| other.binary_search(id).is_ok());
                for other in self.kept.iter().filter(has_rows) {
                    packings.push([without(other, &taken), given.clone()].concat());
                    effort.steps += other.len() as u64;
                }
                effort.steps += self.kept.len() as u64;
            }
        }
        if !descent.is_exhausted() {
            self.reach = self.reach.saturating_sub(1);
        } else if extra == self.reach && extra < original.len() {
            self.reach += 1;
        }
        packings
    }
}

fn without(rows: &[RowId], sorted: &[RowId]) -> Vec<RowId> {
    rows.iter().copied().filter(|id| sorted.binary_search(id).is_err()).collect()
}
