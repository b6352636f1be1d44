//! Lists the light remainders that a few pieces fill, by laying one piece after another.

use super::Kin;
use super::filter::{Filter, Store};
use crate::bits::mask::bits;
use crate::bits::simd::{Line, Simd, vectorised};
use crate::kernel::sweep::board::Board;
use crate::kernel::sweep::forecast::Forecast;
use crate::kernel::sweep::step::{COHORT, Cohort, Known, Step, Stepper, Wanted};
use crate::kernel::sweep::weights::Weights;

/// Each piece's rows as a step.
pub struct Layers {
    steps: Vec<Step>,
    /// The weight of each piece's lightest row.
    lightest: Vec<i32>,
    weights: Weights,
}

/// Lists of tilings, kept for their memory.
#[derive(Default)]
pub struct Room {
    tilings: Vec<u64>,
    next: Vec<u64>,
}

impl Layers {
    pub fn new(board: &Board, Forecast { rows, weights, .. }: &Forecast) -> Self {
        let rows_of = |piece: usize| {
            rows.iter().copied().filter(move |row| row >> board.first_piece() == 1_u64 << piece)
        };
        let step = |piece| Step::new(rows_of(piece), Known::default(), &[], *weights);
        let lightest = |piece| rows_of(piece).map(|row| weights.of(row)).min().unwrap_or(0);
        let pieces = 0..board.pieces();
        Self {
            steps: pieces.clone().map(step).collect(),
            lightest: pieces.map(lightest).collect(),
            weights: *weights,
        }
    }

    /// A filter for each last piece of `kin`. It holds the states that its tilings would complete.
    pub(super) fn filters<S: Simd>(
        &self,
        simd: S,
        stepper: &mut Stepper,
        Room { tilings, next }: &mut Room,
        kin: &Kin,
        store: &Store,
    ) -> Vec<Filter> {
        let lightest = |piece: usize| self.lightest[piece];
        let last = bits(kin.lasts).map(lightest).min().unwrap_or(0);
        let mut most = kin.bound - last - bits(kin.set).map(lightest).sum::<i32>();
        tilings.clear();
        tilings.push(0);
        for piece in bits(kin.set) {
            most += lightest(piece);
            self.add(simd, stepper, tilings, piece, most, next);
            std::mem::swap(tilings, next);
        }
        let filter = |piece| {
            self.add(simd, stepper, tilings, piece, kin.bound, next);
            vectorised!(simd, { store.add(next.iter().map(|tiling| !tiling)) })
        };
        bits(kin.lasts).map(filter).collect()
    }

    /// Lists every way to add `piece` to one of `tilings` that weighs no more than `most`.
    fn add<S: Simd>(
        &self,
        simd: S,
        stepper: &mut Stepper,
        tilings: &[u64],
        piece: usize,
        most: i32,
        out: &mut Vec<u64>,
    ) {
        // A step weighs the items that are *not* in a tiling, so the light tilings are its heavy children.
        let wanted = Wanted::Heavy { bound: self.weights.of(!0) - most - 1 };
        let (step, mut cohort): (_, Cohort) = (&self.steps[piece], [Line::default(); _]);
        out.clear();
        for chunk in tilings.chunks(COHORT) {
            let (states, padding) = bytemuck::cast_slice_mut(&mut cohort).split_at_mut(chunk.len());
            states.copy_from_slice(chunk);
            padding.fill(!0);
            stepper.take(simd, step, &cohort, wanted);
            stepper.heavy.reap(simd, &cohort, &step.rows).add_to(simd, out);
        }
    }
}
