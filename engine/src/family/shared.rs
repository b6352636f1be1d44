//! Counts several members of a family with one search. What fails here is tried row by row, and each
//! row then names its own error.

use std::time::{Duration, Instant};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::leave::{Regions, Way};
use crate::plan::count_lengths;
use crate::run::alarm::Alarms;
use crate::{Batch, Cancel, Error, Kernel, Options, Outcome, Plan, Puzzle, Symmetry, Workers};

/// No row shows until a shared listing ends, so it may not be expected to take longer.
const LONGEST_LISTING: Duration = Duration::from_secs(5);
/// What a small puzzle costs besides its search, as measured on the calendar puzzle.
const ROW_NANOS: u128 = 500_000;

#[derive(Clone)]
pub(super) struct Sharer {
    options: Options,
    timeout: Option<Duration>,
    threads: usize,
    cancel: Cancel,
}

impl Sharer {
    /// `None` if the batch needs each row by itself: to stop it early, or to save it.
    pub fn new(batch: &Batch, workers: &Workers, cancel: &Cancel) -> Option<Self> {
        (batch.limit.is_none() && batch.checkpoint.is_none()).then(|| Self {
            options: batch.options.clone(),
            timeout: batch.timeout,
            threads: workers.threads(),
            cancel: cancel.clone(),
        })
    }

    /// By length from 1, the outcomes that the sweep gives within one row's time, with an even
    /// share of that time for each of so many `rows`.
    pub fn lengths(
        &self,
        longest: &Puzzle,
        axis: usize,
        rows: u32,
    ) -> Vec<Option<(Outcome, Duration)>> {
        let start = Instant::now();
        let count = || -> Result<_, Error> {
            let workers = Workers::unpinned(self.threads)?;
            let count = |stop: &Cancel| count_lengths(longest, axis, &self.options, &workers, stop);
            match self.timeout {
                Some(time) => Alarms::start()?.within(time, &self.cancel, count),
                None => count(&self.cancel),
            }
        };
        let counts = count().unwrap_or_default();
        let time = start.elapsed() / rows;
        counts.into_iter().map(|counts| Some((self.outcome(counts?)?, time))).collect()
    }

    /// The packings of each way to leave cells open, from one listing, if that seems to be faster.
    pub fn open_cells(&self, regions: &Regions) -> Option<OpenCounts> {
        if self.options.take_apart || self.options.kernel != Kernel::Auto {
            return None;
        }
        let rows = regions.sizes().try_fold(1, usize::checked_mul)?;
        let middle = regions.sizes().map(|size| size.div_ceil(2) as u32);
        let member =
            Plan::cancellable(&regions.member(&middle.collect()), &self.options, &self.cancel)
                .ok()?;
        let nanos = member.choice(&self.cancel).nanos().saturating_add(ROW_NANOS);
        let nanos = nanos.saturating_mul(rows as u128) / self.threads as u128;
        self.listed(
            regions,
            rows,
            Duration::from_nanos(nanos.min(LONGEST_LISTING.as_nanos()) as u64),
        )
    }

    /// `None` unless the listing is expected to end within `limit`.
    fn listed(&self, regions: &Regions, rows: usize, limit: Duration) -> Option<OpenCounts> {
        let (start, joined) = (Instant::now(), regions.joined()?);
        let list = |stop: &Cancel| {
            let options = Options { symmetry: Symmetry::None, ..self.options.clone() };
            let plan = Plan::cancellable(&joined, &options, stop).ok()?;
            // Where a grid has several kinds of cell, one plug may not fit them all.
            let fit = plan.placements().ends_with(&Vec::from_iter(regions.sizes()));
            if !fit || plan.distinct(stop).work.nanos() / self.threads as u128 > limit.as_nanos() {
                return None;
            }
            let mut totals = FxHashMap::default();
            for packing in plan.solutions(self.threads, stop).ok()? {
                *totals.entry(regions.way_of(&packing)).or_default() += 1;
            }
            (!stop.is_cancelled()).then_some(totals)
        };
        // The estimates may be far off. Trying costs a few times what the rows would, at most.
        let patience = (4 * limit).min(self.timeout.unwrap_or(Duration::MAX));
        let totals = Alarms::start().ok()?.within(patience, &self.cancel, list)?;
        let time = start.elapsed().div_f64(rows as f64);
        Some(OpenCounts { totals, time, options: self.options.clone() })
    }

    fn outcome(&self, (solutions, total): (BigUint, BigUint)) -> Option<Outcome> {
        match ((&solutions).try_into(), (&total).try_into()) {
            (Ok(solutions), Ok(total)) => Some(Outcome::Counted { solutions, total }),
            _ => self.options.unbounded.then_some(Outcome::Big { solutions, total }),
        }
    }
}

/// The packings of the ways to leave cells open.
pub(super) struct OpenCounts {
    totals: FxHashMap<Way, u128>,
    /// For each way.
    time: Duration,
    options: Options,
}

impl OpenCounts {
    /// `None` if `member` is faulty, or if some of its packings may be one solution.
    pub fn outcome(&self, way: &Way, member: &Puzzle) -> Option<(Outcome, Duration)> {
        let start = Instant::now();
        let total = self.totals.get(way).copied().unwrap_or(0);
        let symmetry = Plan::new(member, &self.options).ok()?.target_symmetry();
        let is_asymmetric = symmetry.rotations + symmetry.mirrors == 1;
        (total <= 1 || is_asymmetric || self.options.symmetry == Symmetry::None)
            .then(|| (Outcome::Counted { solutions: total, total }, self.time + start.elapsed()))
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_pcg::Pcg64;

    use super::*;
    use crate::{Freedom, Target, builtin};

    #[test]
    fn open_cells_counted_together_count_as_they_do_alone() {
        let sets = [
            ("2-ominoes+3-ominoes", [4, 3, 1]),
            ("one-sided-tetrominoes+1-ominoes", [3, 3, 1]),
            ("3-cubes+4-cubes", [2, 2, 3]),
            ("2-hexes+3-hexes", [3, 3, 1]),
            ("2-iamonds+3-iamonds+4-iamonds", [3, 2, 1]),
        ];
        let (mut random, mut compared, cancel) = (Pcg64::seed_from_u64(7), 0, Cancel::new());
        for round in 0..60 {
            let (set, [x, y, z]) = sets[round % sets.len()];
            let mut puzzle = builtin::set(set).unwrap();
            puzzle.target = Target::cuboid(x, y, z).unwrap().on(puzzle.grid);
            for piece in &mut puzzle.pieces {
                (piece.min, piece.max) = (0, random.random_range(1..=2));
                piece.freedom = if round % 7 == 0 { Freedom::NoTurn } else { piece.freedom };
            }
            for cell in &mut puzzle.target.cells {
                cell.colour = *[0, 0, 3, 5].choose(&mut random).unwrap();
                cell.optional = round % 3 == 0 && random.random_ratio(1, 4);
            }
            puzzle.max_holes = (round % 2 == 0).then_some(1);
            let mut batch = Batch::default();
            batch.options.symmetry = [Symmetry::Full, Symmetry::None][round / 30];
            let sharer = Sharer::new(&batch, &Workers::inline(), &cancel).unwrap();
            let Some(regions) = Regions::of(puzzle) else { continue };
            let Some(counts) = sharer.listed(&regions, 1, Duration::from_secs(3600)) else {
                continue;
            };
            for (member, way) in regions.ways().map(|way| (regions.member(&way), way)) {
                let Some((outcome, _)) = counts.outcome(&way, &member) else { continue };
                let plan = Plan::new(&member, &batch.options).unwrap();
                let alone = plan.count(&Workers::inline(), &cancel).unwrap();
                compared += usize::from(alone.total > 1);
                assert_eq!(
                    outcome.counts(),
                    Some((alone.big_solutions, alone.big_total)),
                    "{member:?}"
                );
            }
        }
        assert!(compared > 100, "{compared}");
    }
}
