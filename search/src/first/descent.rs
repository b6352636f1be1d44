//! Backtracking on the tightest cell or piece, which can pause.
//!
//! It keeps count of the rows that fit each cell, so a node costs no more in a large target than in
//! a small one.

use std::cmp::Reverse;
use std::ops::Range;

use rand::seq::SliceRandom;

use super::patch::RowsByCell;
use super::{Effort, Report};
use crate::cover::{Cover, RowId};

/// Added to the count of a filled cell, so that it is never the tightest.
const FILLED: i32 = 1 << 30;
/// The fewest cells, from the first open one on, among which the tightest is sought.
const WINDOW: usize = 256;

/// A node on the path.
struct Fork {
    /// The rows not yet tried, in `Descent::choices`.
    untried: Range<usize>,
    placed: Option<RowId>,
    /// How many rows were struck on arrival.
    struck: usize,
    first_open: usize,
}

pub(super) struct Descent {
    is_shuffled: bool,
    window: usize,
    fits: Vec<bool>,
    rows_on_cell: Vec<i32>,
    rows_of_piece: Vec<u32>,
    spans: Vec<Range<u32>>,
    used: Vec<u32>,
    /// The pieces that have just one row lie before the first fork, so that no node looks at them.
    fixed_rows: Vec<RowId>,
    loose_pieces: Vec<usize>,
    open_cells: usize,
    struck: Vec<RowId>,
    choices: Vec<RowId>,
    /// Empty before the start and after the end.
    forks: Vec<Fork>,
    has_started: bool,
    /// The entries of tables read or written, about five to a step.
    touched: usize,
}

impl Descent {
    pub fn new(cover: &Cover, rows_by_cell: &RowsByCell, is_shuffled: bool) -> Self {
        let spans: Vec<_> = (0..cover.quotas.len()).map(|piece| cover.span_of(piece)).collect();
        let reach = |id| {
            let cells = cover.row(id).cells;
            usize::from(cells[cells.len() - 1] - cells[0])
        };
        let mut descent = Self {
            is_shuffled,
            window: WINDOW.max(2 * cover.ids().map(reach).max().unwrap_or(0)),
            fits: vec![true; cover.row_count()],
            rows_on_cell: (0..cover.cell_count())
                .map(|at| rows_by_cell.on(at).len() as i32)
                .collect(),
            rows_of_piece: spans.iter().map(|span| span.len() as u32).collect(),
            used: vec![0; spans.len()],
            spans,
            fixed_rows: Vec::new(),
            loose_pieces: Vec::new(),
            open_cells: cover.cell_count(),
            struck: Vec::new(),
            choices: Vec::new(),
            forks: Vec::new(),
            has_started: false,
            touched: 2 * cover.entry_count(),
        };
        for (piece, quota) in cover.quotas.iter().enumerate() {
            let (span, first) = (cover.ids_of(piece), RowId(descent.spans[piece].start));
            if quota.max == 0 {
                descent.strike(cover, span);
            } else if quota.min == 1 && span.len() == 1 && descent.fits[first.index()] {
                descent.place(cover, rows_by_cell, first);
                descent.fixed_rows.push(first);
            } else {
                descent.loose_pieces.push(piece);
            }
        }
        descent
    }

    pub fn is_exhausted(&self) -> bool {
        self.has_started && self.forks.is_empty()
    }

    fn path(&self) -> Vec<RowId> {
        let chosen = self.forks.iter().filter_map(|fork| fork.placed);
        self.fixed_rows.iter().copied().chain(chosen).collect()
    }

    pub fn restart(&mut self, cover: &Cover, effort: &mut Effort) {
        while !self.forks.is_empty() {
            self.lift(cover);
            self.forks.pop();
        }
        self.has_started = false;
        self.charge(effort);
    }

    /// Goes on to the next packing, for about `steps` at most.
    pub fn advance(
        &mut self,
        cover: &Cover,
        rows_by_cell: &RowsByCell,
        steps: u64,
        effort: &mut Effort,
    ) -> Report {
        let end = effort.steps + steps;
        while effort.steps < end && !effort.cancel.is_cancelled() {
            if std::mem::replace(&mut self.has_started, true) {
                self.lift(cover);
                let Some(fork) = self.forks.last_mut() else { return Report::Exhausted };
                let Some(choice) = fork.untried.next() else {
                    self.forks.pop();
                    continue;
                };
                fork.placed = Some(self.choices[choice]);
                self.place(cover, rows_by_cell, self.choices[choice]);
            }
            let is_packing = self.fork(cover, rows_by_cell, effort);
            self.charge(effort);
            if is_packing {
                return Report::Found(self.path());
            }
        }
        Report::Paused
    }

    fn charge(&mut self, effort: &mut Effort) {
        effort.steps += 5 + std::mem::take(&mut self.touched) as u64 / 5;
    }

    /// Adds the fork of the present state, and tells whether that is a packing.
    fn fork(&mut self, cover: &Cover, rows_by_cell: &RowsByCell, effort: &mut Effort) -> bool {
        let (start, mut first_open) =
            self.forks.last().map_or((0, 0), |fork| (fork.untried.end, fork.first_open));
        first_open += self.rows_on_cell[first_open..].iter().take_while(|&&n| n >= FILLED).count();
        let window = &self.rows_on_cell[first_open..];
        let window = &window[..window.len().min(self.window)];
        let fewest = window.iter().copied().min().unwrap_or(0);
        self.touched += window.len() / 2 + 2 * self.loose_pieces.len();

        let lacking = |piece: usize| cover.quotas[piece].min.saturating_sub(self.used[piece]);
        let (mut volume_due, mut is_viable, mut tighter_piece) = (0, true, None);
        for &piece in &self.loose_pieces {
            let (quota, rows) = (cover.quotas[piece], self.rows_of_piece[piece]);
            volume_due += (lacking(piece) * quota.size) as usize;
            is_viable &= rows >= lacking(piece);
            // Branching on one of several copies would find a packing once for each.
            if lacking(piece) == 1 && quota.min == quota.max && rows < fewest as u32 {
                tighter_piece = Some(tighter_piece.unwrap_or((rows, piece)).min((rows, piece)));
            }
        }
        is_viable &= volume_due <= self.open_cells;

        self.choices.truncate(start);
        if is_viable && fewest > 0 {
            let fits = |id: &RowId| self.fits[id.index()];
            if let Some((_, piece)) = tighter_piece {
                self.choices.extend(self.spans[piece].clone().map(RowId).filter(fits));
            } else if let Some(offset) = window.iter().position(|&rows| rows == fewest) {
                self.choices
                    .extend(rows_by_cell.on(first_open + offset).iter().copied().filter(fits));
            }
            if self.is_shuffled {
                self.choices[start..].shuffle(effort.random);
            }
            // The pieces run out together, and a cell stays empty only if nothing else helps.
            self.choices[start..].sort_by_key(|&id| {
                let piece = cover.row(id).piece;
                (Some(piece) == cover.hole, Reverse(lacking(piece)))
            });
        }
        let untried = start..self.choices.len();
        self.forks.push(Fork { untried, placed: None, struck: self.struck.len(), first_open });
        is_viable && self.open_cells == 0
    }

    fn place(&mut self, cover: &Cover, rows_by_cell: &RowsByCell, id: RowId) {
        let row = cover.row(id);
        for cell in row.cells.iter().map(|&cell| usize::from(cell)) {
            self.strike(cover, rows_by_cell.on(cell).iter().copied());
            self.rows_on_cell[cell] += FILLED;
        }
        self.open_cells -= row.cells.len();
        self.used[row.piece] += 1;
        if self.used[row.piece] == cover.quotas[row.piece].max {
            self.strike(cover, self.spans[row.piece].clone().map(RowId));
        }
    }

    fn strike(&mut self, cover: &Cover, rows: impl ExactSizeIterator<Item = RowId>) {
        self.touched += rows.len();
        for id in rows {
            if std::mem::replace(&mut self.fits[id.index()], false) {
                let row = cover.row(id);
                row.cells.iter().for_each(|&cell| self.rows_on_cell[usize::from(cell)] -= 1);
                self.rows_of_piece[row.piece] -= 1;
                self.struck.push(id);
                self.touched += 3 * row.cells.len();
            }
        }
    }

    /// Takes back the row that the last fork has placed, if any.
    fn lift(&mut self, cover: &Cover) {
        let Some(fork) = self.forks.last_mut() else { return };
        let Some(placed) = fork.placed.take().map(|id| cover.row(id)) else { return };
        placed.cells.iter().for_each(|&cell| self.rows_on_cell[usize::from(cell)] -= FILLED);
        self.open_cells += placed.cells.len();
        self.used[placed.piece] -= 1;
        for id in self.struck.drain(fork.struck..) {
            let row = cover.row(id);
            row.cells.iter().for_each(|&cell| self.rows_on_cell[usize::from(cell)] += 1);
            self.rows_of_piece[row.piece] += 1;
            self.fits[id.index()] = true;
        }
    }
}
