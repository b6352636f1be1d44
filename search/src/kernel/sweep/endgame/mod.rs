//! Filters that know which remainders the last few pieces can fill. All parts and workers share them.

mod filter;
mod sieve;
mod tilings;

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::board::{Board, Moves};
use super::forecast::Forecast;
use crate::bits::mask::bits;
use crate::bits::simd::{self, Isa, Simd, WithSimd, vectorised};
use crate::cancel::Cancel;
use filter::Filter;
pub(super) use filter::Store;
pub(super) use sieve::Sieve;
use tilings::{Joiner, Tilings};

pub(super) struct Endgame {
    pub(super) board: Board,
    pub(super) forecast: Forecast,
    store: Store,
    /// By piece.
    rows: Vec<Tilings>,
    /// By the later and then the earlier piece.
    pairs: Vec<OnceLock<Tilings>>,
    /// Each set of pieces that has a filter, the largest first.
    filters: Vec<(u64, OnceLock<Filter>)>,
    next_task: AtomicUsize,
}

impl Endgame {
    /// For a search that is `planned` to take so many nanoseconds.
    pub fn new(board: Board, parts: &[Moves], memory: u64, planned: u128) -> Self {
        // Half of the memory is left for the lists that the filters are made from.
        let forecast = Forecast::new(&board, parts, memory / 4, planned);
        // The forecast may fall short. Sets whose filters find no room are not filtered.
        let store = Store::new((8 * forecast.bytes).min(memory / 2));
        Self::with(board, forecast, store)
    }

    pub(super) fn with(board: Board, forecast: Forecast, store: Store) -> Self {
        let pieces = board.pieces();
        let rows_of = |piece: usize| {
            let first = |piece| {
                forecast.rows.partition_point(|row| row >> board.first_piece() < 1_u64 << piece)
            };
            Tilings::new(&forecast.rows[first(piece)..first(piece + 1)], &forecast.weights)
        };
        let rows: Vec<_> = (0..pieces).map(rows_of).collect();
        let has_filter = |set: &u64| forecast.bounds[set.count_ones() as usize].is_some();
        let mut sets: Vec<u64> = (0..1 << pieces).filter(has_filter).collect();
        sets.sort_by_cached_key(|&set| {
            let lightest: i32 = bits(set).map(|piece| rows[piece].lightest()).sum();
            (Reverse(set.count_ones()), lightest)
        });
        let pairs = if sets.is_empty() { 0 } else { pieces * (pieces - 1) / 2 };
        Self {
            pairs: (0..pairs).map(|_| OnceLock::new()).collect(),
            filters: sets.into_iter().map(|set| (set, OnceLock::new())).collect(),
            next_task: AtomicUsize::new(0),
            board,
            forecast,
            store,
            rows,
        }
    }

    /// Helps to build the filters, until all are there. `None` if cancelled.
    pub(super) fn sieve<S: Simd>(&self, simd: S, cancel: &Cancel) -> Option<Sieve<'_>> {
        let joiner = &mut Joiner::new();
        self.take_tasks(simd, joiner, cancel, &mut |_| {});
        let mut sieve = Sieve::new(&self.store.words, self.board.first_piece());
        // This waits for the other workers.
        for (index, &(set, _)) in self.filters.iter().enumerate() {
            if cancel.is_cancelled() {
                return None;
            }
            sieve.add(set, self.filter(simd, joiner, index));
        }
        Some(sieve)
    }

    /// Does the tasks that no other worker has taken, and tells `done` the stage of each.
    fn take_tasks<S: Simd>(
        &self,
        simd: S,
        joiner: &mut Joiner,
        cancel: &Cancel,
        done: &mut dyn FnMut(usize),
    ) {
        while !cancel.is_cancelled() {
            let task = self.next_task.fetch_add(1, Ordering::Relaxed);
            match task.checked_sub(self.pairs.len()) {
                None => _ = self.pair(simd, joiner, task),
                Some(set) if set < self.filters.len() => _ = self.filter(simd, joiner, set),
                Some(_) => break,
            }
            done(usize::from(task >= self.pairs.len()));
        }
    }

    /// The tilings of two pieces that are light enough to be part of some filter's.
    fn pair<S: Simd>(&self, simd: S, joiner: &mut Joiner, index: usize) -> &Tilings {
        self.pairs[index].get_or_init(|| {
            let later = (1 + 8 * index).isqrt().div_ceil(2);
            let rows = [later, index - later * (later - 1) / 2].map(|piece| &self.rows[piece]);
            let Forecast { weights, gaps, heaviest_pair, .. } = &self.forecast;
            let joined = joiner.join(simd, rows, *heaviest_pair, gaps);
            vectorised!(simd, { Tilings::new(joined, weights) })
        })
    }

    /// The filter of a set. It holds the states that the set's tilings would complete.
    fn filter<S: Simd>(&self, simd: S, joiner: &mut Joiner, index: usize) -> Filter {
        let (set, filter) = &self.filters[index];
        *filter.get_or_init(|| {
            let pieces: Vec<usize> = bits(*set).collect();
            let mut pair = |a: usize, b: usize| self.pair(simd, joiner, b * (b - 1) / 2 + a);
            let mut halves = match *pieces {
                [a, b] => [&self.rows[a], &self.rows[b]],
                [a, b, c] => [&self.rows[a], pair(b, c)],
                [a, b, c, d] => [pair(a, b), pair(c, d)],
                _ => unreachable!("filters are for two to four pieces"),
            };
            halves.sort_by_key(|half| half.len());
            let bound = self.forecast.bounds[pieces.len()].unwrap_or(0);
            let joined = joiner.join(simd, halves, bound, &self.forecast.gaps);
            vectorised!(simd, { self.store.add(joined) })
        })
    }

    /// Builds the filters on this thread alone.
    pub fn build(&self, isa: Isa, cancel: &Cancel, done: &mut dyn FnMut(usize)) {
        struct Build<'a>(&'a Endgame, &'a Cancel, &'a mut dyn FnMut(usize));
        impl WithSimd for Build<'_> {
            type Output = ();
            fn with<S: Simd>(self, simd: S) {
                self.0.take_tasks(simd, &mut Joiner::new(), self.1, self.2);
            }
        }
        simd::dispatch(isa, Build(self, cancel, done));
    }
}
