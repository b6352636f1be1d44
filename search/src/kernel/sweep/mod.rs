//! Fills the first open cell in 512 states at once, and looks the last pieces up in filters.
//!
//! ```text
//!                           .--light--> endgame --few--.
//! buckets --cohort--> step --+                          +--children--> buckets
//!                           '--heavy-------------------'
//! ```
//!
//! Nearly all nodes of such a search have two to four pieces left, and over 99% of those are dead ends.
//! Their open cells huddle at the far end of the target, so the regions that four pieces can fill there
//! are few enough to list.
//!
//! A *cohort* is 512 states with the same first open cell. Its *planes* have a bit for each state, so
//! one AND tries a row in all of them. A row also ANDs in its *guards*, which are clear where it would
//! isolate a cell, or leave a piece that has no later row. The children whose remainder is *light*, and
//! so usual, are looked up in the Bloom filter of their pieces. A filter only drops dead ends, so a
//! collision cannot change a count. A full bucket is searched at once, and the deepest first, which
//! bounds the memory as in a depth-first search.
//!
//! Filters for five pieces, a census of the upper levels, a test for pockets and merging equal states
//! each cost as much as they spare on the c't-Puzzle. Other orders of the cells, huge pages and
//! allowing the chiral piece in either hand gain nothing there.

mod arena;
mod board;
mod buckets;
mod endgame;
mod forecast;
mod states;
mod step;
mod tables;
#[cfg(test)]
mod tests;
mod units;
mod unpack;
mod weights;

use std::any::Any;

use super::sparse::SPARSE;
use crate::bits::mask::bits;
use crate::bits::simd::{self, Simd, WithSimd};
use crate::cancel::Cancel;
use crate::cover::{Cover, RowId};
use crate::method::{Cost, Halt, Lister, Means, Method, Opening, Search, Shared, Tally};
use crate::needs::Need;
use crate::trail::{Traced, Tracer, Trail};
use crate::tree::{Branching, TreeSize};
use board::{Board, Items, MOST_PIECES};
use buckets::{Buckets, CELLS};
use endgame::{Endgame, Sieve};
use states::States;
use step::Stepper;
use tables::{PartTables, Tables};

pub static SWEEP: &dyn Method = &SweepMethod;

struct SweepMethod;

impl Method for SweepMethod {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn abilities(&self) -> &'static [Need] {
        &[]
    }

    fn limit(&self, cover: &Cover) -> Option<&'static str> {
        (!cover.has_exact_volume() || cover.quotas.len() > MOST_PIECES || cover.cell_count() > 64)
            .then_some("at most 16 pieces that fill at most 64 cells")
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

    /// The filters serve all parts, which are therefore sampled together.
    fn nanos(&self, covers: &[&Cover], _: &dyn Fn(usize) -> TreeSize, _: &Cancel) -> Vec<u128> {
        match Board::new(covers) {
            Some((board, moves)) => forecast::nanos(&board, &moves),
            None => vec![u128::MAX / covers.len().max(1) as u128; covers.len()],
        }
    }

    fn forecast_nanos(&self, _: &Cover) -> u128 {
        5_000_000
    }

    /// Its units differ widely in size, and the largest bounds the gain from many workers.
    fn least_units(&self) -> usize {
        512
    }

    fn units(&self, cover: &Cover, wanted: usize) -> Option<Vec<Vec<RowId>>> {
        let (board, moves) = Board::new(&[cover])?;
        Some(units::split(&board, &moves[0], wanted))
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    /// Each job ends on half-empty cohorts.
    fn shortest_job_nanos(&self) -> Option<u128> {
        Some(3_000_000)
    }

    fn shared(&self, covers: &[&Cover], means: Means) -> Option<Box<dyn Shared>> {
        let (board, moves) = Board::new(covers)?;
        let endgame = Endgame::new(board, &moves, means.memory, means.nanos);
        Some(Box::new(Tables::new(endgame, covers, moves)))
    }

    fn search<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Box<dyn Search + 'a> {
        struct Prepare<'a>(&'a Tables, &'a PartTables);
        impl<'a> WithSimd for Prepare<'a> {
            type Output = Box<dyn Search + 'a>;
            fn with<S: Simd>(self, simd: S) -> Self::Output {
                Box::new(Sweep::new(simd, self.0, self.1, None))
            }
        }
        match tables(cover, means) {
            Some((tables, part)) => simd::dispatch(means.isa, Prepare(tables, part)),
            None => SPARSE.search(cover, means),
        }
    }

    fn lister<'a>(&self, cover: &'a Cover, means: Means<'a>) -> Option<Box<dyn Lister + 'a>> {
        struct Prepare<'a>(&'a Tables, &'a PartTables, Trail<1>, &'a Cover);
        impl<'a> WithSimd for Prepare<'a> {
            type Output = Box<dyn Lister + 'a>;
            fn with<S: Simd>(self, simd: S) -> Self::Output {
                let Self(tables, part, trail, cover) = self;
                Box::new(Tracer::new(Sweep::new(simd, tables, part, Some(trail)), cover))
            }
        }
        let (tables, part) = tables(cover, means)?;
        let (board, moves) = (tables.board(), &part.moves);
        let rows = (board.skipped..CELLS).flat_map(|cell| moves.ids_at(cell));
        let row = |&id: &RowId| (id, 0, [board.state(moves.by_id[id.index()])]);
        let trail = Trail::new(rows.map(row), means);
        Some(simd::dispatch(means.isa, Prepare(tables, part, trail, cover)))
    }
}

fn tables<'a>(cover: &Cover, means: Means<'a>) -> Option<(&'a Tables, &'a PartTables)> {
    let tables: &Tables = (means.shared? as &dyn Any).downcast_ref()?;
    Some((tables, tables.part(cover)?))
}

/// The states that wait with the same number of pieces left, and the children of one cohort of them.
struct Level {
    buckets: Buckets,
    hits: States,
}

struct Sweep<'a, S> {
    simd: S,
    tables: &'a Tables,
    part: &'a PartTables,
    sieve: Option<Sieve<'a>>,
    /// By the number of pieces left.
    levels: Vec<Level>,
    stepper: Stepper,
    tally: Tally,
    trail: Option<Trail<1>>,
}

impl<'a, S: Simd> Sweep<'a, S> {
    fn new(simd: S, tables: &'a Tables, part: &'a PartTables, trail: Option<Trail<1>>) -> Self {
        let level = |_| Level { buckets: Buckets::new(), hits: States::default() };
        Self {
            simd,
            tables,
            part,
            sieve: None,
            levels: (0..=tables.board().pieces()).map(level).collect(),
            stepper: Stepper::new(),
            tally: Tally::default(),
            trail,
        }
    }

    /// Searches a unit one node at a time, until the skipped cells are filled. `path` has the rows that this has placed.
    fn open(
        &mut self,
        unit: usize,
        path: &mut Vec<RowId>,
        filled: Items,
        cancel: &Cancel,
    ) -> Result<(), Halt> {
        let (board, moves) = (self.tables.board(), &self.part.moves);
        if filled.trailing_ones() as usize >= board.skipped {
            let state = board.state(filled);
            self.trail.iter_mut().for_each(|trail| trail.root(unit, path, 0, [state]));
            let left = board.pieces_left(filled);
            if left == 0 {
                self.count_packings(1);
            } else if let Some(cell) = self.levels[left].buckets.add(state) {
                self.expand(left, cell, cancel)?;
            }
            return Ok(());
        }
        self.tally.nodes += 1;
        let mut result = Ok(());
        board.for_children(moves, filled, |id, child| {
            path.push(id);
            if result.is_ok() {
                result = self.open(unit, path, child, cancel);
            }
            path.pop();
        });
        result
    }

    /// The volumes are equal, so the last piece fills the last cell.
    fn count_packings(&mut self, count: usize) {
        self.tally.packings += count as u128;
        if let Some(trail) = &mut self.trail {
            (0..count).for_each(|_| trail.packing(0, [!0]));
        }
    }

    /// Moves a cohort from a bucket into those of the next level, and goes on with any that fills.
    fn expand(&mut self, left: usize, cell: usize, cancel: &Cancel) -> Result<(), Halt> {
        let Some((start, len)) = self.levels[left].buckets.cohort(cell) else { return Ok(()) };
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        self.tally.nodes += len as u64;
        if !self.trail.as_ref().is_some_and(Trail::is_full) {
            self.find_children(left, cell, start);
            self.note(left, start, len);
            let count = self.levels[left].hits.len();
            if left == 1 {
                self.count_packings(count);
            } else {
                for first in (0..count).step_by(buckets::SPARE) {
                    let [below, level] = &mut self.levels[left - 1..=left] else { unreachable!() };
                    let hits = &level.hits[first..count.min(first + buckets::SPARE)];
                    let (parents, hits) = (&level.buckets.arena, bytemuck::cast_slice(hits));
                    let full = below.buckets.fill(self.simd, parents, hits);
                    bits(full).try_for_each(|cell| self.expand(left - 1, cell, cancel))?;
                }
            }
        }
        self.levels[left].buckets.remove_cohort(cell);
        Ok(())
    }

    /// Gives a level one hit for each child of its cohort at `start`, less the dead ends that show.
    fn find_children(&mut self, left: usize, cell: usize, start: usize) {
        let (simd, Level { buckets, hits }) = (self.simd, &mut self.levels[left]);
        let (step, arena) = (self.tables.step(self.part, cell), &mut buckets.arena);
        let (bound, rows) = (self.tables.endgame.forecast.bounds[left - 1], step.rows.len());
        self.stepper.take(simd, step, arena.cohort(start), bound);
        arena.set_rows(&step.rows);
        let mut sieve = self.sieve.as_mut().filter(|_| bound.is_some());
        if let Some(sieve) = &mut sieve {
            unpack::one_hit_each(simd, start, &self.stepper.light[..rows], &mut sieve.hits);
            sieve.ask(simd, arena);
        }
        unpack::one_hit_each(simd, start, &self.stepper.heavy[..rows], hits);
        if let Some(sieve) = sieve {
            sieve.answer(simd, hits);
        }
    }

    /// Puts the cohort that was just searched on the trail, if there is one.
    fn note(&mut self, left: usize, start: usize, len: usize) {
        let (Some(trail), Level { buckets, hits }) = (&mut self.trail, &mut self.levels[left])
        else {
            return;
        };
        trail.parents(0, buckets.arena.0[start..start + len].iter().map(|&state| [state]));
        let count = hits.len();
        let (hits, children) = hits.with_room(count).split_at_mut(count);
        buckets.arena.children(self.simd, bytemuck::cast_slice(hits), children);
        trail.children(0, 0, children.as_chunks().0);
    }
}

impl<S: Simd> Search for Sweep<'_, S> {
    fn count(&mut self, units: &[&[RowId]], cancel: &Cancel) -> Result<Tally, Halt> {
        if self.sieve.is_none() {
            self.sieve = Some(self.tables.endgame.sieve(self.simd, cancel).ok_or(Halt::Cancelled)?);
        }
        let (moves, mut path) = (&self.part.moves, Vec::new());
        for (number, unit) in units.iter().enumerate() {
            let rows = unit.iter().map(|id| moves.by_id[id.index()]);
            self.open(number, &mut path, rows.fold(moves.start, |all, row| all | row), cancel)?;
        }
        for left in (1..=self.tables.board().pieces()).rev() {
            (0..CELLS).try_for_each(|cell| self.expand(left, cell, cancel))?;
        }
        Ok(std::mem::take(&mut self.tally))
    }

    fn turn_to(&mut self, cover: &Cover) -> bool {
        self.tables.part(cover).map(|part| self.part = part).is_some()
    }
}

impl<S: Simd> Traced<1> for Sweep<'_, S> {
    fn trail(&mut self) -> &mut Trail<1> {
        self.trail.as_mut().expect("a kernel that lists has a trail")
    }
}
