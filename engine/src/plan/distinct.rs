//! Picks one packing of each solution, without remembering any.

use std::sync::Arc;

use quader_search::kernel::BITSET;
use quader_search::{Part, RowId, Work, split};

use super::chooser::Trial;
use super::least::{Least, Scratch};
use super::regions::{Region, first_hole};
use super::{Plan, choice};
use crate::cancel::Cancel;

/// Enough to keep the workers busy, and few enough that the first solution is not kept waiting.
const UNITS: usize = 512;
/// No estimate sees the time for taking apart, which was measured at 2 to 50 times that of the search.
const APART_FACTOR: u128 = 16;
/// Even a few solutions may each take long to come apart.
const LEAST_APART_UNITS: usize = 32;

/// The work of a listing, and the test that a packing found there stands for its solution.
pub(crate) struct Distinct {
    pub work: Arc<Work>,
    regions: Vec<Region>,
    /// For each part, the whole puzzle's id of each of its rows.
    origins: Vec<Vec<RowId>>,
    least: Least,
}

impl Distinct {
    pub fn new(plan: &Plan, cancel: &Cancel) -> Self {
        let (group, whole) = (&plan.group, &plan.placements.cover);
        let symmetries = plan.symmetry_count();
        let mirrors_used = group.mirrorable(&whole.quotas).as_ref() == Some(&whole.quotas);
        let used = if mirrors_used { group.elements.len() } else { group.rotations().len() };
        let asked = plan.options.kernel.method();
        let (asked, used) = match plan.puzzle.exact_cover {
            Some(_) => (asked.or(Some(BITSET)), &[][..]),
            None => (asked, &group.elements[..used.min(symmetries)]),
        };
        let Trial { mut parts, regions, origins, .. } = match plan.obstacle {
            None => choice::for_listing(
                (&plan.placements, group),
                used,
                (asked, plan.options.take_apart),
                cancel,
            ),
            Some(_) => Trial::default(),
        };
        parts.iter_mut().for_each(|part| (part.solution_weight, part.opening) = (1, None));
        let entries = parts.iter().map(|part| part.cover.entry_count()).max().unwrap_or(0);
        let millis = Part::nanos_of(&parts) / 1_000_000;
        let wanted = if plan.options.take_apart {
            let units = millis.saturating_mul(APART_FACTOR).min(UNITS as u128) as usize;
            units.max(LEAST_APART_UNITS).max(split::wanted(&parts))
        } else {
            split::wanted(&parts).min(2_000_000_000 / (entries + 1)).min(UNITS)
        };
        let units = split::split(&parts, wanted, cancel);
        let early = parts.iter().zip(&origins).flat_map(|(part, origins)| {
            part.method.listing_order(&part.cover).into_iter().map(|row| origins[row.index()])
        });
        let least = Least::new(whole, symmetries - 1, &regions, &origins, &Vec::from_iter(early));
        Self { work: Work::new(parts, 1, units).into(), regions, origins, least }
    }
}

/// Picks from the packings of one part, on one thread.
pub(crate) struct Picker<'a> {
    plan: &'a Plan,
    distinct: &'a Distinct,
    part: usize,
    packing: Vec<RowId>,
    scratch: Scratch,
}

impl<'a> Picker<'a> {
    pub fn new(plan: &'a Plan, distinct: &'a Distinct, part: usize) -> Self {
        Self { plan, distinct, part, packing: Vec::new(), scratch: Scratch::default() }
    }

    /// The part's `rows` as sorted rows of the whole puzzle, without holes; `None` if the search
    /// also finds a smaller image of this packing.
    pub fn pick(&mut self, rows: &[RowId]) -> Option<&[RowId]> {
        let (Plan { placements, group, .. }, Distinct { regions, origins, least, .. }) =
            (self.plan, self.distinct);
        let found = rows.iter().map(|row| origins[self.part][row.index()]);
        let holes = first_hole(&placements.cover);
        self.packing.clear();
        self.packing.extend(
            regions[self.part].placed.iter().copied().chain(found).filter(|&row| row < holes),
        );
        self.packing.sort_unstable();
        least
            .holds((placements, group), regions, &self.packing, &mut self.scratch)
            .then_some(&self.packing)
    }
}
