//! The search from which packings are drawn.
//!
//! It is cut by all symmetries, as a count is. A packing of a region, weighed as that region is and
//! then turned at random, is any packing of the puzzle with the same chance.

use quader_search::{RowId, Work, split};

use super::burnside::Term;
use super::chooser::{Chooser, Trial};
use super::group::Element;
use super::regions::{Region, first_hole};
use super::{Plan, exact};
use crate::Cancel;

/// A draw waits for no search that is planned to take longer. A machine of today takes half of this.
const LONGEST_NANOS: u128 = 30_000_000_000;
const MOST_UNITS: usize = 2048;

pub(crate) struct Lottery<'a> {
    plan: &'a Plan,
    symmetries: &'a [Element],
    pub work: Work,
    regions: Vec<Region>,
    /// For each part, the whole puzzle's id of each of its rows.
    origins: Vec<Vec<RowId>>,
}

impl<'a> Lottery<'a> {
    /// For about so many `draws`; `None` if even one would take too long.
    pub fn new(plan: &'a Plan, draws: u64, cancel: &Cancel) -> Option<Self> {
        let Plan { placements, group, .. } = plan;
        let (cover, symmetries) = (plan.cover().clone(), group.keeping(&plan.cover().quotas));
        let levels = cover.cell_count() as u128 * cover.row_count() as u128
            / cover.entry_count().max(1) as u128;
        // An exact cover has no shapes that a symmetry could turn.
        let is_exact = plan.puzzle.exact_cover.is_some();
        let cutting = if is_exact { &[] } else { symmetries };
        let term = &Term { cover, coefficient: 1, symmetries: cutting, fixed_by: None };
        let counter = Chooser { placements, group, term, merges: true, counts: true, cancel };
        let asked = plan.options.kernel.method();
        let best = |chooser: Chooser| match asked.filter(|it| chooser.counts || !it.only_counts()) {
            None if is_exact => exact::fastest(chooser, (term, &[])),
            asked => chooser.best(asked),
        };
        let mut trial = best(counter);
        let mut nanos = trial.nanos();
        if trial.parts.iter().any(|part| part.method.only_counts()) {
            // Such a kernel has to count again for each row of each packing, if ever less.
            nanos = nanos.saturating_mul(levels / 2 + 1);
            let lister = best(Chooser { counts: false, ..counter });
            if lister.nanos() < nanos.saturating_mul(draws.into()).min(LONGEST_NANOS) {
                (nanos, trial) = (lister.nanos(), lister);
            }
        }
        (nanos <= LONGEST_NANOS && !cancel.is_cancelled()).then_some(())?;
        let Trial { parts, regions, origins, .. } = trial;
        let units = split::split(&parts, split::wanted(&parts).min(MOST_UNITS), cancel);
        Some(Self { plan, symmetries, work: Work::new(parts, 1, units), regions, origins })
    }

    pub fn symmetries(&self) -> usize {
        self.symmetries.len()
    }

    /// The `rows` of a part as rows of the whole puzzle, after the symmetry with the number `turn`.
    pub fn packing(&self, part: usize, rows: &[RowId], turn: usize) -> Vec<RowId> {
        let Plan { placements, group, .. } = self.plan;
        let found = rows.iter().map(|row| self.origins[part][row.index()]);
        let all = self.regions[part].placed.iter().copied().chain(found);
        let image = |row| match turn {
            0 => row,
            _ => group
                .image(placements, &self.symmetries[turn], row)
                .expect("these symmetries keep the rows"),
        };
        all.filter(|&row| row < first_hole(&placements.cover)).map(image).collect()
    }
}
