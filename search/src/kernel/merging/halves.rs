//! Divides a pass whose states outgrow the memory into two that each have about half of them.
//!
//! A packing covers a cell by just one row, and so uses a single piece. That row is either early
//! or late. If the front has yet to come back to the cell, the halves stay apart until it does.

use super::key::{self, KeyFormat};
use super::layout::{Layout, Placed};
use crate::cover::{CellId, Quota, RowId};

/// What every packing has exactly one row of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Cell(usize),
    Piece(usize),
}

/// The packings in which an item has an early row, or those in which it has a late one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Half {
    item: Item,
    /// The first cell and the id of the first late row. The rows of a work unit are all early.
    first_late: (usize, RowId),
    is_early: bool,
}

/// Some keys of the states whose first open cell was `cell`.
pub struct Sample {
    pub cell: usize,
    pub keys: Vec<u64>,
}

impl Half {
    /// Both halves, each with fewer rows. `None` if no cell has two rows.
    pub fn choose(
        layout: &Layout,
        format: &KeyFormat,
        quotas: &[Quota],
        sample: Option<&Sample>,
    ) -> Option<[Self; 2]> {
        let sampled = sample.and_then(|sample| {
            Some((most_even(layout, format, quotas, sample)?, (sample.cell, RowId(0))))
        });
        let (item, first_late) = sampled.or_else(|| {
            let cell = (0..layout.length()).find(|&cell| layout.covering(cell, 0).len() > 1)?;
            let rows = layout.covering(cell, 0);
            let middle = rows[rows.len() / 2];
            Some((Item::Cell(cell), (layout.first_cell(middle), layout.rows[middle as usize].id)))
        })?;
        Some([true, false].map(|is_early| Self { item, first_late, is_early }))
    }

    pub fn allows_row(&self, id: RowId, piece: usize, cells: &[CellId]) -> bool {
        let has_item = match self.item {
            Item::Cell(cell) => cells.iter().any(|&own| usize::from(own) == cell),
            Item::Piece(item) => item == piece,
        };
        !has_item || ((cells[0].into(), id) < self.first_late) == self.is_early
    }

    pub fn allows(&self, placed: &Placed) -> bool {
        self.is_early
            || match self.item {
                Item::Cell(cell) => !placed.fills(cell),
                Item::Piece(piece) => placed.used.get(piece) == Some(&0),
            }
    }

    pub fn to_words(self) -> [u64; 4] {
        let (is_piece, index) = match self.item {
            Item::Cell(cell) => (0, cell),
            Item::Piece(piece) => (2, piece),
        };
        let (cell, RowId(row)) = self.first_late;
        [is_piece + u64::from(self.is_early), index as u64, cell as u64, row.into()]
    }

    pub fn from_words([flags, index, cell, row]: [u64; 4]) -> Self {
        let item =
            if flags & 2 == 0 { Item::Cell(index as usize) } else { Item::Piece(index as usize) };
        Self { item, first_late: (cell as usize, RowId(row as u32)), is_early: flags & 1 == 1 }
    }
}

/// The item that divides the sample most evenly, and for the longest time.
fn most_even(
    layout: &Layout,
    format: &KeyFormat,
    quotas: &[Quota],
    sample: &Sample,
) -> Option<Item> {
    let keys = || sample.keys.chunks_exact(format.words());
    let minority = |bit| {
        let set = keys().filter(|key| key::bit(key, bit)).count();
        set.min(keys().len() - set)
    };
    let cells =
        (sample.cell + 1..layout.length().min(sample.cell + format.span)).filter_map(|cell| {
            let late = layout.covering(cell, sample.cell);
            let calm = layout.first_cell(*late.first()?) - sample.cell;
            let has_early = late.len() < layout.covering(cell, 0).len();
            has_early.then(|| (Item::Cell(cell), minority(cell - sample.cell), calm))
        });
    let mut has_early = vec![false; quotas.len()];
    let early = &layout.rows[..layout.starting_at(sample.cell).start as usize];
    early.iter().for_each(|row| has_early[row.piece] = true);
    let pieces = (0..quotas.len()).filter_map(|piece| {
        let is_single = (quotas[piece].min, quotas[piece].max) == (1, 1);
        let counter = format.counters[piece].filter(|_| is_single && has_early[piece])?;
        let has_late = layout.piece_ends[piece] > sample.cell;
        has_late.then(|| (Item::Piece(piece), minority(counter.first_bit), format.span / 2))
    });
    let even = cells.chain(pieces).filter(|&(_, minority, _)| 10 * minority > keys().len());
    even.max_by_key(|&(_, minority, calm)| minority * (calm + 2)).map(|(item, ..)| item)
}
