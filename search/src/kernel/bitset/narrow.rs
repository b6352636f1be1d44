//! A table for rows that fit a few words. A move is one AND with the rows that it leaves possible.

use super::items::{Items, Key};
use super::trace::Trace;
use crate::bits::mask::{Cells, bits};
use crate::bits::simd::{Simd, vectorised};
use crate::cover::RowId;

pub const MOST_WORDS: usize = 4;
pub const MOST_ITEMS: usize = 64;

/// For each key the rows that have it, and its bit if it is an open item. All zero between uses.
pub type Scratch = [([u64; MOST_WORDS], u64)];

pub struct Narrow<S, const W: usize> {
    simd: S,
    columns: [Cells<W>; MOST_ITEMS],
    /// For each row the rows that do not clash with it, its required items and its id.
    rows: Vec<(Cells<W>, u64, RowId)>,
}

impl<S: Simd, const W: usize> Narrow<S, W> {
    /// Searches the node in which just `ids` fit, and some of them for each `open` item.
    pub fn run(
        simd: S,
        items: &Items,
        (ids, open): (&[RowId], &[Key]),
        scratch: &mut Scratch,
        trace: &mut Trace,
    ) {
        let keys = |id| items.of(id).iter().flat_map(|it| [Some(it.item), it.shade]).flatten();
        for (row, &id) in ids.iter().enumerate() {
            keys(id).for_each(|key| scratch[key as usize].0[row / 64] |= 1 << (row % 64));
        }
        open.iter().enumerate().for_each(|(bit, &key)| scratch[key as usize].1 = 1 << bit);
        let having = |key: Key| Cells::<W>(std::array::from_fn(|i| scratch[key as usize].0[i]));
        let mut columns = [Cells::NONE; MOST_ITEMS];
        columns.iter_mut().zip(open).for_each(|(column, &key)| *column = having(key));
        let leaving = |&id: &RowId| {
            items.of(id).iter().fold((!Cells::NONE, 0, id), |(rest, own, id), entry| {
                let agreeing = !having(entry.item) | entry.shade.map_or(Cells::NONE, having);
                (rest & agreeing, own | scratch[entry.item as usize].1, id)
            })
        };
        let table = Self { simd, columns, rows: ids.iter().map(leaving).collect() };
        for &id in ids {
            keys(id).for_each(|key| scratch[key as usize] = Default::default());
        }
        let (open, live) = (u64::MAX >> (MOST_ITEMS - open.len()), Cells::of(0..ids.len()));
        table.search(open, &live, table.tightest(open, live) as usize, trace);
    }

    /// The fewest rows of an open item, times 64, and that item.
    #[inline(always)]
    fn tightest(&self, open: u64, live: Cells<W>) -> u32 {
        let mut tightest = u32::MAX;
        for item in bits(open) {
            tightest = tightest.min((live & self.columns[item]).len() << 6 | item as u32);
        }
        tightest
    }

    #[inline(never)]
    fn search(&self, open: u64, live: &Cells<W>, tightest: usize, trace: &mut Trace) {
        vectorised!(self.simd, {
            if trace.cancel.glance() {
                return;
            }
            let mut choices = *live & self.columns[tightest % 64];
            trace.tally.nodes += (tightest / 64) as u64;
            for _ in 0..tightest / 64 {
                let (rest, own, id) = self.rows[take_first(&mut choices)];
                let (open, live) = (open ^ own, *live & rest);
                let tightest = self.tightest(open, live);
                if tightest >= 64 {
                    trace.path.push(id);
                    if open == 0 {
                        trace.found();
                    } else {
                        self.search(open, &live, tightest as usize, trace);
                    }
                    trace.path.pop();
                }
            }
        })
    }
}

/// Without a branch, as no CPU can guess the word.
#[inline(always)]
fn take_first<const W: usize>(rows: &mut Cells<W>) -> usize {
    let (mut first, mut is_ahead) = (0, 1);
    for word in &mut rows.0 {
        let was = *word;
        first += is_ahead * u64::from(was.trailing_zeros());
        *word &= was.wrapping_sub(is_ahead);
        is_ahead &= u64::from(was == 0);
    }
    first as usize
}
