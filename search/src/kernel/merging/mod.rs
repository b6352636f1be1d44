//! Fills the first open cell and remembers the count of each remainder, so that a count can be far
//! larger than its search.

mod memo;

use std::collections::BTreeMap;

use crate::bits::mask::Cells;
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Halt, Means, Method, Opening, Search, Tally};
use crate::tree::{Branching, Fork, Node, TreeSize};
use memo::Memo;

pub static MERGING: &dyn Method = &MergingMethod;

struct MergingMethod;

impl Method for MergingMethod {
    fn name(&self) -> &'static str {
        "merging"
    }

    fn objection(&self, cover: &Cover) -> Option<&'static str> {
        if cover.cell_count() > 2048 {
            Some("a target of at most 2048 cells")
        } else {
            usages(cover).is_none().then_some("fewer than 2^64 ways to choose the pieces")
        }
    }

    fn branching(&self) -> Branching {
        Branching::FirstCell
    }

    fn opening(&self) -> Opening {
        Opening::Never
    }

    fn cost(&self, cover: &Cover) -> Cost {
        Cost { node: 80 + 20 * cover.cell_count().div_ceil(64) as u128, ..Cost::default() }
    }

    fn nanos(&self, covers: &[&Cover], size: &dyn Fn(usize) -> TreeSize) -> Vec<u128> {
        let time = |(index, cover): (usize, &&Cover)| {
            merged(cover, size(index)).saturating_mul(self.cost(cover).node)
        };
        covers.iter().enumerate().map(time).collect()
    }

    fn shares_states(&self) -> bool {
        true
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        match cover.cell_count() {
            0..=64 => Box::new(Merging::<1>::new(cover, means.memory)),
            65..=128 => Box::new(Merging::<2>::new(cover, means.memory)),
            129..=256 => Box::new(Merging::<4>::new(cover, means.memory)),
            257..=512 => Box::new(Merging::<8>::new(cover, means.memory)),
            _ => Box::new(Merging::<32>::new(cover, means.memory)),
        }
    }
}

/// The nodes left of a tree once equal states are merged. The first levels are searched in full,
/// and the gain of the last of them is taken to repeat at every later level.
fn merged(cover: &Cover, TreeSize { nodes, depth, .. }: TreeSize) -> u128 {
    const UNIT: u128 = 1 << 10;
    let binds = |piece: usize| cover.binds(piece);
    let mut level = vec![Node::root(cover)];
    let (mut work, mut made, mut levels, mut gain) = (0, 0, 0, UNIT);
    let enough = nodes.clamp(10_000, 1_000_000) as usize;
    while work < enough {
        let (mut next, mut children) = (BTreeMap::new(), 0);
        for node in &level {
            let Fork::Choose(rows) = node.fork(cover, Branching::FirstCell) else { continue };
            if work > 4 * enough {
                break;
            }
            for row in rows {
                let child = node.after(cover, &[row]);
                let used: Vec<u32> = (0..child.used.len())
                    .filter(|&piece| binds(piece))
                    .map(|piece| child.used[piece])
                    .collect();
                (work, children) = (work + node.live.len() + node.filled.len(), children + 1);
                next.insert((child.filled.clone(), used), child);
            }
        }
        if next.is_empty() {
            return made;
        }
        (made, levels, gain) = (made + children, levels + 1, UNIT * children / next.len() as u128);
        level = next.into_values().collect();
    }
    let by_front = state_bound(cover);
    // Where dead ends show late, as in a burr, the sample dies out long before the bulk of the tree.
    if 3 * depth < 2 * shortest_packing(cover) {
        return by_front;
    }
    // Merging sets in only once the front has crossed the target, so early levels understate it.
    let gain = gain.max(UNIT + UNIT * 4 / u128::from(depth.max(4)));
    let spared = (0..depth).fold(nodes, |nodes, _| (nodes / gain).saturating_mul(UNIT));
    spared.min(by_front).max(made * u128::from(depth) / levels)
}

/// No packing has fewer rows.
fn shortest_packing(cover: &Cover) -> u32 {
    let longest_row = cover.ids().map(|id| cover.row(id).cells.len()).max().unwrap_or(1);
    let most_copies = cover.ids().map(|id| cover.row(id).copies).max().unwrap_or(1);
    let due: u32 = cover.quotas.iter().map(|quota| quota.min).sum();
    (due / most_copies).max((cover.cell_count() / longest_row) as u32)
}

/// The number of ways in which the quotas that bind can be partly used.
fn usages(cover: &Cover) -> Option<u64> {
    let binding = (0..cover.quotas.len()).filter(|&piece| cover.binds(piece));
    binding.map(|piece| u64::from(cover.quotas[piece].max) + 1).try_fold(1, u64::checked_mul)
}

/// No search has more states than this: a state is a first open cell, the cells ahead that earlier rows reach, and a usage.
fn state_bound(cover: &Cover) -> u128 {
    let spans =
        cover.ids().map(|id| cover.row(id).cells).map(|cells| cells[cells.len() - 1] - cells[0]);
    let fronts = 1_u128 << spans.max().unwrap_or(0).min(100);
    fronts
        .saturating_mul(cover.cell_count() as u128)
        .saturating_mul(usages(cover).unwrap_or(u64::MAX).into())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const W: usize> {
    filled: Cells<W>,
    /// The copies used of each piece that binds, as the digits of one number.
    usage: u64,
}

#[derive(Clone, Copy)]
struct Move<const W: usize> {
    cells: Cells<W>,
    usage: u64,
    piece: usize,
    copies: u32,
}

struct Merging<'a, const W: usize> {
    cover: &'a Cover,
    /// Each row, by id.
    rows: Vec<Move<W>>,
    /// The rows again, by their first cell.
    starting_at: Vec<Vec<Move<W>>>,
    outside: Cells<W>,
    walk: Walk<W>,
}

struct Walk<const W: usize> {
    memo: Memo<State<W>>,
    left: Vec<u32>,
    nodes: u64,
}

impl<'a, const W: usize> Merging<'a, W> {
    fn new(cover: &'a Cover, memory: u64) -> Self {
        let mut next_digit = 1;
        let digits: Vec<u64> = (0..cover.quotas.len())
            .map(|piece| {
                let digit = if cover.binds(piece) { next_digit } else { 0 };
                next_digit += digit * u64::from(cover.quotas[piece].max);
                digit
            })
            .collect();
        let mut starting_at = vec![Vec::new(); cover.cell_count()];
        let mut rows = Vec::new();
        for row in cover.ids().map(|id| cover.row(id)) {
            let (cells, usage) =
                (Cells::of(row.cells.iter().copied()), digits[row.piece] * u64::from(row.copies));
            let step = Move { cells, usage, piece: row.piece, copies: row.copies };
            rows.push(step);
            starting_at[usize::from(row.cells[0])].push(step);
        }
        let memo = Memo::new(State { filled: Cells::NONE, usage: 0 }, memory);
        let outside = !Cells::of(0..cover.cell_count());
        Self { cover, rows, starting_at, outside, walk: Walk { memo, left: Vec::new(), nodes: 0 } }
    }
}

impl<const W: usize> Walk<W> {
    fn count(
        &mut self,
        cover: &Cover,
        starting_at: &[Vec<Move<W>>],
        state: State<W>,
        cancel: &Cancel,
    ) -> Result<u128, Halt> {
        self.nodes += 1;
        let Some(cell) = (!state.filled).first() else {
            return Ok(cover
                .quotas
                .iter()
                .zip(&self.left)
                .all(|(quota, left)| quota.max - left >= quota.min)
                .into());
        };
        let fits = |step: &Move<W>, left: &[u32]| {
            !step.cells.meets(&state.filled) && step.copies <= left[step.piece]
        };
        // Most states are dead ends, which are cheaper to see than to look up.
        let Some(first) = starting_at[cell].iter().position(|step| fits(step, &self.left)) else {
            return Ok(0);
        };
        if let Some(count) = self.memo.get(&state) {
            return Ok(count);
        }
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let (mut count, nodes_before) = (0_u128, self.nodes);
        for step in &starting_at[cell][first..] {
            if fits(step, &self.left) {
                self.left[step.piece] -= step.copies;
                let below = self.count(cover, starting_at, state.after(step), cancel)?;
                self.left[step.piece] += step.copies;
                count = count.checked_add(below).ok_or(Halt::Overflow)?;
            }
        }
        self.memo.insert(state, count, self.nodes - nodes_before);
        Ok(count)
    }
}

impl<const W: usize> State<W> {
    fn after(self, step: &Move<W>) -> Self {
        Self { filled: self.filled | step.cells, usage: self.usage + step.usage }
    }
}

impl<const W: usize> Search for Merging<'_, W> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        let mut packings = 0_u128;
        for unit in units {
            self.walk.left = self.cover.quotas.iter().map(|quota| quota.max).collect();
            let mut state = State { filled: self.outside, usage: 0 };
            for step in unit.iter().map(|id| &self.rows[id.index()]) {
                self.walk.left[step.piece] -= step.copies;
                state = state.after(step);
            }
            let count = self.walk.count(self.cover, &self.starting_at, state, cancel)?;
            packings = packings.checked_add(count).ok_or(Halt::Overflow)?;
        }
        Ok(Tally { packings, nodes: std::mem::take(&mut self.walk.nodes) })
    }
}
