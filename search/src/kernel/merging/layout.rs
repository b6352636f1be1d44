//! The rows of a cover as the front meets them: renumbered by an order, and sorted by first cell.

use std::ops::Range;

use super::key::KeyFormat;
use super::order::Order;
use crate::cover::{CellId, Cover, RowId};

#[derive(Clone)]
pub struct Laid {
    pub id: RowId,
    pub piece: usize,
    pub copies: u32,
    pub tally: u32,
    cells: Range<u32>,
}

#[derive(Clone)]
pub struct Layout {
    pub rows: Vec<Laid>,
    cells: Vec<CellId>,
    /// For each cell, and for the end, the number of rows that start before it.
    before: Vec<u32>,
    /// For each cell its rows, in rising order.
    covering: Vec<Vec<u32>>,
    /// For each piece, the cell after the last one at which it can start.
    pub piece_ends: Vec<usize>,
}

impl Layout {
    /// Leaves out the rows that `keep` refuses, given their ids, their pieces and their cells in `order`.
    pub fn new(
        cover: &Cover,
        order: &Order,
        keep: impl Fn(RowId, usize, &[CellId]) -> bool,
    ) -> Self {
        let length = order.0.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let (mut rows, mut cells, mut own) = (Vec::new(), Vec::new(), Vec::new());
        for id in cover.ids() {
            let row = cover.row(id);
            own.clear();
            own.extend(row.cells.iter().map(|&cell| order.0[usize::from(cell)]));
            own.sort_unstable();
            own.dedup();
            if row.copies <= cover.quotas[row.piece].max && keep(id, row.piece, &own) {
                let start = cells.len() as u32;
                cells.extend_from_slice(&own);
                let (piece, copies, tally) = (row.piece, row.copies, cover.tally_of(&row));
                rows.push(Laid { id, piece, copies, tally, cells: start..cells.len() as u32 });
            }
        }
        rows.sort_by_key(|row| cells[row.cells.start as usize]);
        let first = |row: &Laid| usize::from(cells[row.cells.start as usize]);
        let before =
            (0..=length).map(|cell| rows.partition_point(|row| first(row) < cell) as u32).collect();
        let mut covering = vec![Vec::new(); length];
        let mut piece_ends = vec![0; cover.quotas.len()];
        for (index, row) in (0..).zip(&rows) {
            piece_ends[row.piece] = first(row) + 1;
            for &cell in &cells[row.cells.start as usize..row.cells.end as usize] {
                covering[usize::from(cell)].push(index);
            }
        }
        Self { rows, cells, before, covering, piece_ends }
    }

    /// The number of cells.
    pub fn length(&self) -> usize {
        self.covering.len()
    }

    /// In rising order.
    pub fn cells_of(&self, row: u32) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let Range { start, end } = self.rows[row as usize].cells;
        self.cells[start as usize..end as usize].iter().map(|&cell| cell.into())
    }

    /// For each row, its cells as the `words` of a key at its first cell.
    pub fn masks(&self, words: usize) -> Vec<u64> {
        let mut masks = vec![0; self.rows.len() * words];
        for (row, words) in (0..).zip(masks.chunks_exact_mut(words)) {
            let offsets = self.cells_of(row).map(|cell| cell - self.first_cell(row));
            offsets.for_each(|offset| words[offset / 64] |= 1 << (offset % 64));
        }
        masks
    }

    pub fn starting_at(&self, cell: usize) -> Range<u32> {
        self.before[cell]..self.before[cell + 1]
    }

    /// The rows that cover `cell` and start at `from` or later.
    pub fn covering(&self, cell: usize, from: usize) -> &[u32] {
        let rows = &self.covering[cell];
        &rows[rows.partition_point(|&row| row < self.before[from])..]
    }

    pub fn first_cell(&self, row: u32) -> usize {
        self.cells[self.rows[row as usize].cells.start as usize].into()
    }

    /// The most cells from the first of a row to its last.
    pub fn span(&self) -> usize {
        let span = |row| self.cells_of(row).next_back().unwrap_or(0) + 1 - self.first_cell(row);
        (0..self.rows.len() as u32).map(span).max().unwrap_or(1)
    }
}

/// The rows of a work unit, as the front sees them.
pub struct Placed {
    pub first_open: usize,
    /// The filled cells after that, in rising order.
    pub ahead: Vec<usize>,
    /// The copies of each piece.
    pub used: Vec<u32>,
    tally: u32,
}

impl Placed {
    pub fn new(cover: &Cover, order: &Order, rows: &[RowId]) -> Self {
        let (mut ahead, mut used) = (Vec::new(), vec![0; cover.quotas.len()]);
        for row in rows.iter().map(|&id| cover.row(id)) {
            ahead.extend(row.cells.iter().map(|&cell| usize::from(order.0[usize::from(cell)])));
            used[row.piece] += row.copies;
        }
        ahead.sort_unstable();
        ahead.dedup();
        let first_open = ahead.iter().zip(0..).take_while(|&(&cell, index)| cell == index).count();
        ahead.drain(..first_open);
        let tally = rows.iter().map(|&id| cover.tally_of(&cover.row(id))).sum();
        Self { first_open, ahead, used, tally }
    }

    pub fn span(&self) -> usize {
        self.ahead.last().map_or(1, |last| last + 1 - self.first_open)
    }

    /// The state after these rows, unless they break a quota.
    pub fn key(&self, format: &KeyFormat) -> Option<Vec<u64>> {
        let mut key = vec![0; format.words()];
        for offset in self.ahead.iter().map(|cell| cell - self.first_open) {
            key[offset / 64] |= 1 << (offset % 64);
        }
        for (&used, counter) in self.used.iter().zip(&format.counters) {
            counter.map_or(Some(()), |counter| counter.add(&mut key, used))?;
        }
        format.tally.map_or(Some(()), |tally| tally.add(&mut key, self.tally))?;
        Some(key)
    }

    pub fn fills(&self, cell: usize) -> bool {
        cell < self.first_open || self.ahead.binary_search(&cell).is_ok()
    }
}
