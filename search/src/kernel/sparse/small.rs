//! Most-constrained-first search for covers whose rows fit one 512-bit set, such as the Soma cube's.
//!
//! A move is one AND with the set of rows that the move leaves possible, and needs no list.

use crate::bits::mask::{Cells, bits};
use crate::bits::simd::Isa;
use crate::bits::simd::{self, Simd, WithSimd, vectorised};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Halt, Search, Tally};

type Rows = Cells<8>;

/// Whether every cell and every piece is to be used exactly once, and all fit the sets.
pub(super) fn suits(cover: &Cover) -> bool {
    cover.row_count() <= 512
        && cover.cell_count() + cover.quotas.len() <= 64
        && cover.has_single_pieces()
        && cover.has_exact_volume()
}

pub(super) fn prepare(cover: &Cover, isa: Isa) -> Box<dyn Search> {
    struct Prepare<'a>(&'a Cover);
    impl WithSimd for Prepare<'_> {
        type Output = Box<dyn Search>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            Box::new(Small::new(self.0, simd))
        }
    }
    simd::dispatch(isa, Prepare(cover))
}

/// An *item* is a piece or a cell, as one bit of a word. The pieces come first, as they fail soonest.
struct Small<S> {
    simd: S,
    /// The rows on each item.
    columns: Box<[Rows; 64]>,
    /// For each row its items, and the rows that share none with it.
    rows: Vec<(u64, Rows)>,
    items: u64,
    pieces: u64,
}

impl<S: Simd> Small<S> {
    fn new(cover: &Cover, simd: S) -> Self {
        let first_cell = cover.quotas.len();
        let mut columns = Box::new([Rows::NONE; 64]);
        let mut rows = Vec::with_capacity(cover.row_count());
        for id in cover.ids() {
            let row = cover.row(id);
            columns[row.piece].insert(id.index());
            for &cell in row.cells {
                columns[(first_cell + usize::from(cell)) % 64].insert(id.index());
            }
        }
        vectorised!(simd, {
            for id in cover.ids() {
                let row = cover.row(id);
                let (mut items, mut met) = (1 << row.piece, columns[row.piece]);
                for &cell in row.cells {
                    let item = (first_cell + usize::from(cell)) % 64;
                    (items, met) = (items | 1 << item, met | columns[item]);
                }
                rows.push((items, !met));
            }
        });
        let pieces = (0..first_cell).map(|piece| u64::from(cover.quotas[piece].max) << piece).sum();
        let cells: u64 = (0..cover.cell_count()).map(|cell| 1 << (first_cell + cell)).sum();
        Self { simd, columns, rows, items: pieces | cells, pieces }
    }

    /// Searches a node in which each `open` item has a `live` row.
    #[inline(never)]
    fn search(&self, open: u64, live: &Rows, tally: &mut Tally, cancel: &Cancel) {
        vectorised!(self.simd, {
            let mut tightest = u32::MAX;
            for item in bits(open) {
                tightest = tightest.min((*live & self.columns[item]).len() << 6 | item as u32);
            }
            let choices = *live & self.columns[tightest as usize % 64];
            let mut words = 0;
            for word in 0..8 {
                words |= u64::from(choices.0[word] != 0) << word;
            }
            for word in bits(words) {
                for bit in bits(choices.0[word % 8]) {
                    let (items, rest) = &self.rows[64 * word + bit];
                    self.enter(open ^ items, &(*live & *rest), tally, cancel);
                }
            }
        })
    }

    #[inline(always)]
    fn enter(&self, open: u64, live: &Rows, tally: &mut Tally, cancel: &Cancel) {
        tally.nodes += 1;
        if (open & self.pieces).count_ones() <= 1 {
            // The last piece has the volume that is left, so it fills it wherever it fits.
            tally.packings += u128::from(if open == 0 { 1 } else { live.len() });
            return;
        }
        for item in bits(open) {
            if !live.meets(&self.columns[item]) {
                return;
            }
        }
        if !cancel.glance() {
            self.search(open, live, tally, cancel);
        }
    }
}

impl<S: Simd> Search for Small<S> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        let mut tally = Tally::default();
        for unit in units {
            let placed = unit.iter().map(|id| &self.rows[id.index()]);
            let all = (self.items, Rows::of(0..self.rows.len()));
            let (open, live) =
                placed.fold(all, |(open, live), (items, rest)| (open ^ items, live & *rest));
            self.enter(open, &live, &mut tally, cancel);
        }
        if cancel.is_cancelled() { Err(Halt::Cancelled) } else { Ok(tally) }
    }
}
