//! Fills the first open cell in 512 states at once, and looks the last pieces up in filters.
//! `docs/kernels.md` explains the design.
//!
//! ```text
//!                           .--light--> endgame --few--.
//! buckets --cohort--> step --+                          +--children--> buckets
//!                           '--heavy-------------------'
//! ```

mod board;
mod buckets;
mod endgame;
mod forecast;
mod harvest;
mod step;
#[cfg(test)]
mod tests;
mod weights;

use std::any::Any;

use super::sparse::SPARSE;
use crate::bits::simd::Isa;
use crate::bits::simd::{self, Simd, WithSimd};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Halt, Means, Method, Opening, Search, Shared, Tally};
use crate::tree::{Branching, TreeSize};
use board::{Board, Items, MOST_PIECES, Moves};
use buckets::{Buckets, CELLS};
use endgame::{Endgame, Sieve};
use forecast::Forecast;
use step::{Known, Step, Stepper, Wanted};

/// The cells from the first open one on that may have lost their last neighbour, as a rule.
const NEAR: Items = (1 << 16) - 1;

pub static SWEEP: &dyn Method = &SweepMethod;

struct SweepMethod;

impl Method for SweepMethod {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn objection(&self, cover: &Cover) -> Option<&'static str> {
        let single = cover.has_single_pieces() && cover.has_single_rows();
        let exact = cover.hole.is_none() && cover.has_exact_volume();
        (!single || !exact || cover.quotas.len() > MOST_PIECES || cover.cell_count() > 64).then_some(
        "at most 16 pieces, each used exactly once, that fill at most 64 cells with no holes",
    )
    }

    fn branching(&self) -> Branching {
        Branching::FirstCell
    }

    fn opening(&self) -> Opening {
        Opening::IfFew
    }

    /// For a tree without filters.
    fn cost(&self, _: &Cover) -> Cost {
        Cost { node: 4, ..Cost::default() }
    }

    /// The filters depend on all parts together, and on the memory, which is a nominal machine's too.
    fn nanos(&self, covers: &[&Cover], _: &dyn Fn(usize) -> TreeSize) -> Vec<u128> {
        let nanos = Board::new(covers).map_or(u128::MAX, |(board, moves)| {
            Forecast::new(&board, &moves, 64 << 20, u128::MAX).nanos
        });
        vec![nanos / covers.len().max(1) as u128; covers.len()]
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    /// Each job ends on half-empty cohorts.
    fn shortest_job_nanos(&self) -> Option<u128> {
        Some(8_000_000)
    }

    fn shared(&self, covers: &[&Cover], means: Means) -> Option<Box<dyn Shared>> {
        Some(Box::new(Endgame::new(covers, means.memory, means.nanos)?))
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        match means.shared.and_then(|shared| (shared as &dyn Any).downcast_ref()) {
            Some(endgame) => prepare(cover, endgame, means.isa),
            None => SPARSE.search(cover, means),
        }
    }
}

fn prepare<'a>(cover: &Cover, endgame: &'a Endgame, isa: Isa) -> Box<dyn Search + 'a> {
    struct Prepare<'a>(Moves, &'a Endgame);
    impl<'a> WithSimd for Prepare<'a> {
        type Output = Box<dyn Search + 'a>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            let Self(moves, endgame) = self;
            Box::new(Sweep {
                simd,
                moves,
                endgame,
                sieve: None,
                steps: (0..CELLS).map(|_| None).collect(),
                levels: (0..=endgame.board.pieces())
                    .map(|_| (Buckets::new(), Vec::new()))
                    .collect(),
                stepper: Stepper::new(),
                tally: Tally::default(),
            })
        }
    }
    simd::dispatch(isa, Prepare(endgame.board.moves(cover), endgame))
}

struct Sweep<'a, S> {
    simd: S,
    moves: Moves,
    endgame: &'a Endgame,
    sieve: Option<Sieve<'a>>,
    /// By first open cell, made on first use.
    steps: Vec<Option<Step>>,
    /// By the number of pieces left: the waiting states, and room for the children of one cohort.
    levels: Vec<(Buckets, Vec<u64>)>,
    stepper: Stepper,
    tally: Tally,
}

impl<S: Simd> Sweep<'_, S> {
    /// Searches one node at a time, until the skipped cells are filled.
    fn open(&mut self, filled: Items, cancel: &Cancel) -> Result<(), Halt> {
        let (board, first) = (&self.endgame.board, filled.trailing_ones() as usize);
        if first >= board.skipped {
            return self.add(board.pieces_left(filled), &[board.state(filled)], cancel);
        }
        self.tally.nodes += 1;
        for index in 0..self.moves.at(first).len() {
            let row = self.moves.at(first)[index];
            if row & filled == 0 && !board.leaves_lonely_cell(filled | row, NEAR << first) {
                self.open(filled | row, cancel)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, left: usize, mut states: &[u64], cancel: &Cancel) -> Result<(), Halt> {
        if left == 0 {
            // The volumes are equal, so the last piece has filled the last cell.
            self.tally.packings += states.len() as u128;
            return Ok(());
        }
        while let Some(cell) = self.levels[left].0.fill(self.simd, &mut states) {
            self.expand(left, cell, cancel)?;
        }
        Ok(())
    }

    /// Empties a bucket into those of the next level.
    fn expand(&mut self, left: usize, cell: usize, cancel: &Cancel) -> Result<(), Halt> {
        let (simd, endgame, (buckets, room)) = (self.simd, self.endgame, &mut self.levels[left]);
        let (Some((cohort, len)), Some(sieve)) = (buckets.take(cell), &mut self.sieve) else {
            return Ok(());
        };
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        self.tally.nodes += len as u64;
        let step = self.steps[cell].get_or_insert_with(|| step_for(cell, &self.moves, endgame));
        let bound = endgame.forecast.bounds[left - 1];
        self.stepper.take(
            simd,
            step,
            cohort,
            bound.map_or(Wanted::All, |bound| Wanted::Apart { bound }),
        );

        let mut children = std::mem::take(room);
        let Stepper { light, heavy, .. } = &mut self.stepper;
        children.clear();
        sieve.sift(simd, light.reap(simd, cohort, &step.rows), &mut children);
        heavy.reap(simd, cohort, &step.rows).add_to(simd, &mut children);
        self.add(left - 1, &children, cancel)?;
        self.levels[left].1 = children;
        Ok(())
    }
}

fn step_for(first: usize, moves: &Moves, endgame: &Endgame) -> Step {
    let board = &endgame.board;
    let due = board.state(moves.due(board.skipped + first));
    let known = Known { filled: (1 << first) - 1, open: 1 << first, due };
    let rows = moves.at(board.skipped + first).iter().map(|&row| board.state(row));
    Step::new(rows, known, &board.state_neighbours(), endgame.forecast.weights)
}

impl<S: Simd> Search for Sweep<'_, S> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        if self.sieve.is_none() {
            self.sieve = Some(
                self.endgame.sieve(self.simd, &mut self.stepper, cancel).ok_or(Halt::Cancelled)?,
            );
        }
        for unit in units {
            self.open(
                unit.iter()
                    .fold(self.moves.start, |filled, id| filled | self.moves.by_id[id.index()]),
                cancel,
            )?;
        }
        for left in (1..self.levels.len()).rev() {
            (0..CELLS).try_for_each(|cell| self.expand(left, cell, cancel))?;
        }
        Ok(std::mem::take(&mut self.tally))
    }
}
