//! Cuts the target into equal boxes and packs each alone. Some shapes fill a large target in
//! hardly any other way, and no search of the whole would come upon it.

use std::collections::{BTreeMap, VecDeque};

use super::descent::Descent;
use super::patch::{Patch, RowsByCell, quotas_after};
use super::{Effort, Report};
use crate::cover::{CellId, Cover, Quota, RowId};

/// With fewer copies of any one piece, the whole target is no harder than a block.
const MANY_COPIES: u32 = 24;
/// The most cells in a block, before it takes up what the division leaves over.
const LARGEST: i32 = 400;
/// The steps for a block when the sizes are first tried. Each later round has four times as many.
const FIRST_STEPS: u64 = 20_000;

pub(super) struct Blocks {
    /// Those that may still work, the most likely first.
    sizes: VecDeque<([i32; 3], u64)>,
}

impl Blocks {
    pub fn new(cover: &Cover) -> Self {
        let extent = cover.boxed().0.axes();
        let has_many = |piece| Some(piece) != cover.hole && cover.quotas[piece].max >= MANY_COPIES;
        let mut sizes = Vec::new();
        if (0..cover.quotas.len()).any(has_many) {
            let sides = |axis: usize, most: i32| {
                (1..=most).filter(move |&side| 2 * side <= extent[axis] || side == extent[axis])
            };
            for x in sides(0, LARGEST) {
                for y in sides(1, LARGEST / x) {
                    sizes.extend(sides(2, LARGEST / x / y).map(|z| [x, y, z]));
                }
            }
        }
        sizes.retain(|&size| size != extent);
        // By the largest block, which lies in the far corner.
        let largest = |size: &[i32; 3], axis: usize| size[axis] + extent[axis] % size[axis];
        sizes.sort_by_key(|size| (0..3).map(|axis| largest(size, axis)).product::<i32>());
        Self { sizes: sizes.into_iter().map(|size| (size, FIRST_STEPS)).collect() }
    }

    pub fn has_more(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// A packing from blocks of the next size.
    pub fn try_next(
        &mut self,
        cover: &Cover,
        rows_by_cell: &RowsByCell,
        effort: &mut Effort,
    ) -> Option<Vec<RowId>> {
        let (size, steps) = self.sizes.pop_front()?;
        let blocks = cut(cover, size);
        effort.steps += 2 * cover.cell_count() as u64;
        let grain = cover.quotas.iter().fold(0, |grain, quota| common_divisor(grain, quota.size));
        if blocks.iter().any(|cells| cells.len() % grain as usize != 0) {
            return None;
        }

        let (mut packing, mut left) = (Vec::new(), cover.quotas.clone());
        for cells in blocks {
            let quotas = left.iter().map(|&quota| Quota { min: 0, ..quota }).collect();
            let patch = Patch::new(cover, rows_by_cell, &cells, quotas, effort);
            let rows_by_cell = RowsByCell::new(&patch.cover);
            let mut descent = Descent::new(&patch.cover, &rows_by_cell, true);
            match descent.advance(&patch.cover, &rows_by_cell, steps, effort) {
                Report::Found(rows) => {
                    let rows = patch.joined(&rows);
                    left = quotas_after(cover, left, &rows);
                    packing.extend(rows);
                }
                Report::Paused => {
                    self.sizes.push_back((size, steps.saturating_mul(4)));
                    return None;
                }
                Report::Exhausted => return None,
            }
        }
        self.sizes.push_back((size, steps));
        left.iter().all(|quota| quota.min == 0).then_some(packing)
    }
}

/// The cells of each block. The last along each axis is the longer by what is left over.
fn cut(cover: &Cover, size: [i32; 3]) -> Vec<Vec<CellId>> {
    let (extent, places) = cover.boxed();
    let mut blocks: BTreeMap<_, Vec<CellId>> = BTreeMap::new();
    for (at, cell) in places.zip(0..) {
        let along =
            |axis: usize| (at.axes()[axis] / size[axis]).min(extent.axes()[axis] / size[axis] - 1);
        blocks.entry([2, 1, 0].map(along)).or_default().push(cell);
    }
    blocks.into_values().collect()
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
