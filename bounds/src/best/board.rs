//! The rows of a cover as a front meets them, and the form of a state.
//!
//! A state is a *record* of words: the cells from its first open one on, the copies used of each piece
//! that is counted, its cost with its link into the trail, and the row that it has just placed.

use quader_search::{Cover, Quota, RowId};

use crate::linear::{self, UNLIMITED};

/// The bits of a record that count the copies of one piece.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub word: usize,
    pub shift: u32,
    mask: u64,
    pub max: u32,
}

impl Counter {
    pub fn read(self, record: &[u64]) -> u32 {
        (record[self.word] >> self.shift & self.mask) as u32
    }
}

pub(super) struct Board<'a> {
    pub cover: &'a Cover,
    pub quotas: &'a [Quota],
    pub cell_words: usize,
    /// Those of the cells and the counters.
    pub key_words: usize,
    /// By piece.
    pub counters: Vec<Option<Counter>>,
    /// By first cell.
    pub rows: Vec<Vec<RowId>>,
    /// For each cell, the row that leaves it empty.
    pub holes: Vec<Option<RowId>>,
    /// For each cell, the end of the cells that rows which start there or earlier can fill.
    pub reach: Vec<usize>,
    /// For each cell, the pieces that must come and whose last rows start there.
    pub due: Vec<Vec<usize>>,
}

impl<'a> Board<'a> {
    pub fn new(cover: &'a Cover, quotas: &'a [Quota]) -> Self {
        let (cells, cell_words) = (cover.cell_count(), linear::span(cover).div_ceil(64));
        let mut next = 64 * cell_words;
        let counter = |quota: &Quota| {
            let bits = (quota.max != UNLIMITED).then(|| quota.max.max(1).ilog2() as usize + 1)?;
            let start = if next % 64 + bits > 64 { next.next_multiple_of(64) } else { next };
            next = start + bits;
            Some(Counter {
                word: start / 64,
                shift: start as u32 % 64,
                mask: (1 << bits) - 1,
                max: quota.max,
            })
        };
        let counters = quotas.iter().map(counter).collect();
        let (mut rows, mut holes) = (vec![Vec::new(); cells], vec![None; cells]);
        let (mut reach, mut last) = (Vec::from_iter(1..=cells), vec![0; quotas.len()]);
        for id in cover.ids().filter(|&id| quotas[cover.row(id).piece].max > 0) {
            let row = cover.row(id);
            let [first, end] = [row.cells[0], row.cells[row.cells.len() - 1] + 1].map(usize::from);
            rows[first].push(id);
            if Some(row.piece) == cover.hole {
                holes[first] = Some(id);
            }
            (reach[first], last[row.piece]) = (reach[first].max(end), last[row.piece].max(first));
        }
        (1..cells).for_each(|cell| reach[cell] = reach[cell].max(reach[cell - 1]));
        let mut due = vec![Vec::new(); cells];
        (0..quotas.len())
            .filter(|&piece| quotas[piece].min > 0)
            .for_each(|it| due[last[it]].push(it));
        Self {
            cover,
            quotas,
            cell_words,
            key_words: next.div_ceil(64),
            counters,
            rows,
            holes,
            reach,
            due,
        }
    }
}
