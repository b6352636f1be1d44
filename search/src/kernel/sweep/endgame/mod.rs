//! Filters that know which remainders the last few pieces can fill. All parts and workers share them.

mod filter;
mod sieve;
mod tilings;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::board::Board;
use super::forecast::Forecast;
use super::step::Stepper;
use crate::bits::mask::bits;
use crate::bits::simd::Isa;
use crate::bits::simd::{self, Simd, WithSimd};
use crate::cancel::Cancel;
use crate::cover::Cover;
use crate::method::Shared;
use filter::Filter;
pub(super) use filter::{BYTES_PER_KEY, Store};
pub(super) use sieve::Sieve;
use tilings::{Layers, Room};

pub(super) struct Endgame {
    pub(super) board: Board,
    pub(super) forecast: Forecast,
    layers: Layers,
    store: Store,
    kins: Vec<Kin>,
    next_kin: AtomicUsize,
}

/// The filters for a set of pieces with each later piece. They start from the same tilings.
struct Kin {
    set: u64,
    lasts: u64,
    bound: i32,
    filters: OnceLock<Vec<Filter>>,
}

impl Endgame {
    /// For a search that is `planned` to take so many nanoseconds. `None` if the `parts` together have too many cells or pieces.
    pub fn new(parts: &[&Cover], memory: u64, planned: u128) -> Option<Self> {
        let (board, parts) = Board::new(parts)?;
        // Half of the memory is left for the lists that the filters are made from.
        let forecast = Forecast::new(&board, &parts, memory / 4, planned);
        // The forecast may fall short. Sets whose filters find no room are not filtered.
        let store = Store::new((4 * forecast.bytes).min(memory / 2));
        Some(Self::with(board, forecast, store))
    }

    pub(super) fn with(board: Board, forecast: Forecast, store: Store) -> Self {
        let all = (1_u64 << board.pieces()) - 1;
        let kin = |set: u64| {
            let bound = forecast.bounds[set.count_ones() as usize + 1]?;
            Some(Kin {
                set,
                lasts: all & !0 << (64 - set.leading_zeros()),
                bound,
                filters: OnceLock::new(),
            })
        };
        let kins = (0..=all / 2).filter_map(kin).collect();
        let layers = Layers::new(&board, &forecast);
        Self { board, forecast, layers, store, kins, next_kin: AtomicUsize::new(0) }
    }

    /// Helps to build the filters, until all are there. `None` if cancelled.
    pub(super) fn sieve<S: Simd>(
        &self,
        simd: S,
        stepper: &mut Stepper,
        cancel: &Cancel,
    ) -> Option<Sieve<'_>> {
        let mut room = Room::default();
        let mut by_set = vec![Filter::OPEN; 1 << self.board.pieces()];
        let all = by_set.len() as u64 - 1;
        let claim = || self.kins.get(self.next_kin.fetch_add(1, Ordering::Relaxed));
        // The second pass waits for the other workers, and builds what a cancelled one has left.
        for kin in std::iter::from_fn(claim).chain(&self.kins) {
            if cancel.is_cancelled() {
                return None;
            }
            let filters = kin
                .filters
                .get_or_init(|| self.layers.filters(simd, stepper, &mut room, kin, &self.store));
            for (piece, &filter) in bits(kin.lasts).zip(filters) {
                by_set[(all ^ kin.set ^ 1 << piece) as usize] = filter;
            }
        }
        Some(Sieve::new(&self.store.words, by_set, self.board.first_piece()))
    }
}

impl Shared for Endgame {
    fn build(&self, isa: Isa, cancel: &Cancel) {
        struct Build<'a>(&'a Endgame, &'a Cancel);
        impl WithSimd for Build<'_> {
            type Output = ();
            fn with<S: Simd>(self, simd: S) {
                self.0.sieve(simd, &mut Stepper::new(), self.1);
            }
        }
        simd::dispatch(isa, Build(self, cancel));
    }
}
