//! Counts several members of a family with one search. What fails here is tried row by row, and each
//! row then names its own error.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::family::{Regions, Shared};
use crate::goal::list::list;
use crate::plan::{Distinct, Plan, count_lengths};
use crate::query::duration;
use crate::run::Context;
use crate::{BigUint, Kernel, Listing, Options, Symmetry};

/// No row shows until a shared listing ends, so it may not be expected to take longer.
const LONGEST_LISTING: Duration = Duration::from_secs(5);
/// What a small puzzle costs besides its search, as measured on the calendar puzzle.
const ROW_NANOS: u128 = 500_000;

/// What a shared search has found for one row.
pub(super) struct Known {
    /// `None` if only the packings are known.
    pub solutions: Option<BigUint>,
    pub total: BigUint,
    /// The row's even share of the search.
    pub time: Duration,
}

impl Known {
    /// `None` if some of the packings of `plan` may be one solution.
    pub fn solutions(&self, plan: &Plan) -> Option<BigUint> {
        (self.total.bits() <= 1 || plan.symmetry_count() == 1).then(|| self.total.clone())
    }
}

/// For each of the rows that were shared.
pub(super) type KnownRows = Box<dyn Iterator<Item = Option<Known>> + Send>;

/// Searches for no longer than one row may take.
pub(super) fn search(context: Context, shared: Shared, options: &Options) -> Option<KnownRows> {
    options.by_copies.is_none().then_some(())?;
    let stop = context.within(options.timeout.map_or(Duration::MAX, duration));
    let (context, start) = (context.with(&stop), context.now());
    match shared {
        Shared::Lengths { longest, axis, lengths } => {
            let mut counts = count_lengths(&longest, axis, options, &context).ok()?;
            let time = (context.now() - start) / lengths.len() as u32;
            Some(Box::new(lengths.into_iter().map(move |length| {
                let (solutions, total) = counts.get_mut(length as usize - 1)?.take()?;
                Some(Known { solutions: Some(solutions), total, time })
            })))
        }
        Shared::OpenCells(regions) => {
            if options.apart_from().is_some() || options.kernel != Kernel::Auto {
                return None;
            }
            let rows = regions.sizes().try_fold(1, usize::checked_mul)?;
            let middle =
                regions.member(&regions.sizes().map(|size| size.div_ceil(2) as u32).collect());
            let nanos = Plan::new(&middle, options, &context).ok()?.choice(&stop).ok()?.nanos();
            let nanos = nanos.saturating_add(ROW_NANOS).saturating_mul(rows as u128);
            let nanos = (nanos / context.threads as u128).min(LONGEST_LISTING.as_nanos());
            listed(context, regions, options, Duration::from_nanos(nanos as u64))
        }
    }
}

/// The packings of each way to leave cells open, unless their listing is expected to pass `limit`.
fn listed(
    context: Context,
    regions: Regions,
    options: &Options,
    limit: Duration,
) -> Option<KnownRows> {
    // The estimates may be far off. Trying costs a few times what the rows would, at most.
    let (start, stop) = (context.now(), context.within(4 * limit));
    let (context, options) =
        (context.with(&stop), Options { symmetry: Symmetry::None, ..options.clone() });
    let plan = Plan::new(&regions.joined()?, &options, &context).ok()?;
    // Where a grid has several kinds of cell, one plug may not fit them all.
    let places = Vec::from_iter(plan.facts().pieces.iter().map(|piece| piece.placements));
    let nanos = || Distinct::new(&plan, &stop).work.nanos() / context.threads as u128;
    if !places.ends_with(&Vec::from_iter(regions.sizes())) || nanos() > limit.as_nanos() {
        return None;
    }
    let mut totals = FxHashMap::<_, u64>::default();
    let listed = list(context, &plan, &Listing::default(), &mut |solution| {
        *totals.entry(regions.way_of(&solution.packing)).or_default() += 1;
        true
    });
    listed.ok().filter(|listed| listed.end.is_complete())?;
    let time = (context.now() - start).div_f64(regions.sizes().map(|size| size as f64).product());
    Some(Box::new(regions.ways().map(move |way| {
        Some(Known { solutions: None, total: totals.remove(&way).unwrap_or(0).into(), time })
    })))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_pcg::Pcg64;

    use super::*;
    use crate::goal::count::count;
    use crate::{Cancel, Counting, Freedom, Inline, Target, builtin};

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
            let symmetry = [Symmetry::Full, Symmetry::None][round / 30];
            let options = &Options { symmetry, ..Options::default() };
            let context = Context::new(&Inline(|| Duration::ZERO), options, &cancel);
            let Some(regions) = Regions::of(puzzle) else { continue };
            let Some(rows) = listed(context, regions.clone(), options, Duration::from_secs(3600))
            else {
                continue;
            };
            for (member, known) in
                regions.ways().map(|way| regions.member(&way)).zip(rows.flatten())
            {
                let Ok(plan) = Plan::new(&member, options, &context) else { continue };
                let Some(solutions) = known.solutions(&plan) else { continue };
                let alone =
                    count(context, &plan, &Counting::default(), None, &mut |_| {}).unwrap().count;
                compared += usize::from(alone.total.bits() > 1);
                assert_eq!((solutions, known.total), (alone.solutions, alone.total), "{member:?}");
            }
        }
        assert!(compared > 100, "{compared}");
    }
}
