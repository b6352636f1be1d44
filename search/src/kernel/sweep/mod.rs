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
mod states;
mod step;
#[cfg(test)]
mod tests;
mod weights;

use std::any::Any;

use super::sparse::SPARSE;
use super::trail::{Traced, Tracer, Trail};
use crate::bits::mask::bits;
use crate::bits::simd::{self, Simd, WithSimd};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Full, Halt, Lister, Means, Method, Opening, Search, Shared, Tally};
use crate::tree::{Branching, TreeSize};
use board::{Board, Items, MOST_PIECES, Moves};
use buckets::{Buckets, CELLS};
use endgame::{Endgame, Sieve};
use forecast::{Effort, Forecast};
use harvest::Harvest;
use states::States;
use step::{Known, Step, Stepper};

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
    fn nanos(&self, covers: &[&Cover], _: &dyn Fn(usize) -> TreeSize, _: &Cancel) -> Vec<u128> {
        let nanos = Board::new(covers).map_or(u128::MAX, |(board, moves)| {
            Forecast::new(&board, &moves, 64 << 20, u128::MAX, Effort::ROUGH).nanos
        });
        vec![nanos / covers.len().max(1) as u128; covers.len()]
    }

    /// Its units differ widely in size, and the largest bounds the gain from many workers.
    fn least_units(&self) -> usize {
        256
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    /// Each job ends on half-empty cohorts.
    fn shortest_job_nanos(&self) -> Option<u128> {
        Some(2_500_000)
    }

    fn shared(&self, covers: &[&Cover], means: Means) -> Option<Box<dyn Shared>> {
        Some(Box::new(Endgame::new(covers, means.memory, means.nanos)?))
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        match endgame(means) {
            Some(endgame) => prepare(cover, endgame, means, false),
            None => SPARSE.search(cover, means),
        }
    }

    fn lister<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Option<Box<dyn Lister + 'a>> {
        Some(prepare(cover, endgame(means)?, means, true))
    }
}

fn endgame(means: Means<'_>) -> Option<&Endgame> {
    (means.shared? as &dyn Any).downcast_ref()
}

fn prepare<'a>(
    cover: &'a Cover,
    endgame: &'a Endgame,
    means: Means,
    lists: bool,
) -> Box<dyn Full + 'a> {
    struct Prepare<'a>(&'a Cover, Moves, &'a Endgame, Option<Trail<1>>);
    impl<'a> WithSimd for Prepare<'a> {
        type Output = Box<dyn Full + 'a>;
        fn with<S: Simd>(self, simd: S) -> Self::Output {
            let Self(cover, moves, endgame, trail) = self;
            let sweep = Sweep {
                simd,
                moves,
                endgame,
                sieve: None,
                steps: (0..CELLS).map(|_| None).collect(),
                levels: (0..=endgame.board.pieces())
                    .map(|_| (Buckets::new(), States::default()))
                    .collect(),
                stepper: Stepper::new(),
                harvest: Harvest::new(),
                tally: Tally::default(),
                trail,
            };
            Box::new(Tracer::new(sweep, cover))
        }
    }
    let (board, moves) = (&endgame.board, endgame.board.moves(cover));
    let rows = (board.skipped..CELLS).flat_map(|cell| moves.ids_at(cell));
    let row = |&id: &RowId| (id, 0, [board.state(moves.by_id[id.index()])]);
    let trail = lists.then(|| Trail::new(rows.map(row), means));
    simd::dispatch(means.isa, Prepare(cover, moves, endgame, trail))
}

struct Sweep<'a, S> {
    simd: S,
    moves: Moves,
    endgame: &'a Endgame,
    sieve: Option<Sieve<'a>>,
    /// By first open cell, made on first use.
    steps: Vec<Option<Step>>,
    /// By the number of pieces left: the waiting states, and room for the children of one cohort.
    levels: Vec<(Buckets, States)>,
    stepper: Stepper,
    harvest: Harvest,
    tally: Tally,
    trail: Option<Trail<1>>,
}

impl<S: Simd> Sweep<'_, S> {
    /// Searches a unit one node at a time, until the skipped cells are filled. `path` has the rows that this has placed.
    fn open(
        &mut self,
        unit: usize,
        path: &mut Vec<RowId>,
        filled: Items,
        cancel: &Cancel,
    ) -> Result<(), Halt> {
        let (board, first) = (&self.endgame.board, filled.trailing_ones() as usize);
        if first >= board.skipped {
            let state = board.state(filled);
            self.trail.iter_mut().for_each(|trail| trail.root(unit, path, 0, [state]));
            return self.add(board.pieces_left(filled), &[state], cancel);
        }
        self.tally.nodes += 1;
        for start in (0..self.moves.at(first).len()).step_by(64) {
            // A branch on each row would seldom be foreseen.
            let rows = self.moves.at(first)[start..].iter().take(64).rev();
            let fitting = rows.fold(0, |all, row| 2 * all + u64::from(row & filled == 0));
            for index in bits(fitting).map(|bit| start + bit) {
                let child = filled | self.moves.at(first)[index];
                if !board.leaves_lonely_cell(child) {
                    path.push(self.moves.ids_at(first)[index]);
                    self.open(unit, path, child, cancel)?;
                    path.pop();
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, left: usize, states: &[u64], cancel: &Cancel) -> Result<(), Halt> {
        if left == 0 {
            // The volumes are equal, so the last piece has filled the last cell.
            self.tally.packings += states.len() as u128;
            if let Some(trail) = &mut self.trail {
                states.iter().for_each(|&state| trail.packing(0, [state]));
            }
            return Ok(());
        }
        for states in states.chunks(buckets::SPARE) {
            let full = self.levels[left].0.fill(self.simd, states);
            bits(full).try_for_each(|cell| self.expand(left, cell, cancel))?;
        }
        Ok(())
    }

    /// Moves a cohort from a bucket into those of the next level.
    fn expand(&mut self, left: usize, cell: usize, cancel: &Cancel) -> Result<(), Halt> {
        let (simd, endgame, (buckets, room)) = (self.simd, self.endgame, &mut self.levels[left]);
        let (Some((cohort, len)), Some(sieve)) = (buckets.cohort(cell), &mut self.sieve) else {
            return Ok(());
        };
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        self.tally.nodes += len as u64;
        if let Some(trail) = &mut self.trail {
            if trail.is_full() {
                buckets.remove_cohort(cell);
                return Ok(());
            }
            let states: &[u64] = bytemuck::cast_slice(cohort);
            trail.parents(0, states[..len].iter().map(|&state| [state]));
        }
        let step = self.steps[cell].get_or_insert_with(|| step_for(cell, &self.moves, endgame));
        let bound = endgame.forecast.bounds[left - 1];
        self.stepper.take(simd, step, cohort, bound);

        let mut children = std::mem::take(room);
        let (Stepper { light, heavy, .. }, harvest) = (&self.stepper, &mut self.harvest);
        children.set_len(0);
        if bound.is_some() {
            sieve.sift(simd, harvest.reap(simd, cohort, &step.rows, light), &mut children);
        }
        harvest.reap(simd, cohort, &step.rows, heavy).add_to(simd, &mut children);
        buckets.remove_cohort(cell);
        self.trail.iter_mut().for_each(|trail| trail.children(0, 0, children.as_chunks().0));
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
            self.sieve = Some(self.endgame.sieve(self.simd, cancel).ok_or(Halt::Cancelled)?);
        }
        let mut path = Vec::new();
        for (number, unit) in units.iter().enumerate() {
            let rows = unit.iter().map(|id| self.moves.by_id[id.index()]);
            self.open(
                number,
                &mut path,
                rows.fold(self.moves.start, |all, row| all | row),
                cancel,
            )?;
        }
        for left in (1..self.levels.len()).rev() {
            (0..CELLS).try_for_each(|cell| self.expand(left, cell, cancel))?;
        }
        Ok(std::mem::take(&mut self.tally))
    }
}

impl<S: Simd> Traced<1> for Sweep<'_, S> {
    fn trail(&mut self) -> &mut Trail<1> {
        self.trail.as_mut().expect("a kernel that lists has a trail")
    }
}
