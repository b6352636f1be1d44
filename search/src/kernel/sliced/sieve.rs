//! Drops the states in which an open cell has no open neighbour, before they take up a lane.

use super::layout::Layout;
use crate::bits::simd::{Block, Selection, Simd, unrolled, vectorised};
use crate::cover::Cover;

pub struct Sieve {
    /// For each axis: the distance to the next cell in bits, and the cells that have a next one.
    axes: [(u32, u64); 3],
    cells: u64,
}

impl Sieve {
    pub const SLACK: usize = 32;

    /// `None` unless the cells lie in one word as in their box, and every cell of every row touches another.
    pub fn new(cover: &Cover, layout: &Layout) -> Option<Self> {
        let size = layout.grid?;
        let axis = |step: i32, length: i32| {
            let inner =
                (0..size.x * size.y * size.z).filter(|cell| cell / step % length + 1 < length);
            (step as u32 % 64, inner.map(|cell| 1 << cell).sum())
        };
        let axes = [axis(1, size.x), axis(size.x, size.y), axis(size.x * size.y, size.z)];
        let sieve = Self { axes, cells: layout.cell_items.iter().map(|item| 1 << item).sum() };
        let is_joined = |items: u64| {
            let cells = items & sieve.cells;
            let touching =
                |(step, inner): (u32, u64)| (cells >> step & inner) | (cells & inner) << step;
            cells & !axes.into_iter().fold(0, |all, axis| all | touching(axis)) == 0
        };
        let all_joined = sieve.cells != 0
            && cover
                .ids()
                .all(|id| is_joined(layout.items_of(cover, id).map(|item| 1 << item).sum()));
        all_joined.then_some(sieve)
    }

    /// Moves those of the first `count` states that pass to the front, and counts them.
    /// [`Self::SLACK`] more states must follow.
    #[inline(never)]
    pub fn sift<S: Simd>(&self, simd: S, states: &mut [u64], count: usize) -> usize {
        vectorised!(simd, { self.sift_blocks(simd, states, count) })
    }

    #[inline(always)]
    fn sift_blocks<S: Simd>(&self, simd: S, states: &mut [u64], count: usize) -> usize {
        // A state with one open cell fails, which makes it padding.
        states[count..count + Self::SLACK].fill(!(1 << self.cells.trailing_zeros()));
        let (axes, cells, mut kept) = (self.axes, simd.splat(self.cells), 0);
        for first in (0..count).step_by(Self::SLACK) {
            let blocks = states[first..first + Self::SLACK].as_chunks().0;
            let passing = unrolled!([0, 1, 2, 3], |block| {
                let filled = simd.load_words(&blocks[block]);
                let open = !filled & cells;
                let mut lonely = open;
                for (step, inner) in axes {
                    let pairs = open & open.shift_down(step) & simd.splat(inner);
                    lonely = lonely & !(pairs | pairs.shift_up(step));
                }
                filled.where_zero(lonely)
            });
            for selection in passing {
                kept = selection.append(states, kept);
            }
        }
        kept
    }
}
