//! Picks one packing of each solution, without remembering any.

use std::sync::Arc;

use quader_search::kernel::BITSET;
use quader_search::{Part, RowId, Work, split};

use super::Plan;
use super::burnside::Term;
use super::chooser::{Chooser, Trial};
use super::least::{Least, Scratch};
use super::regions::{Region, first_hole};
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
        let for_exact_covers = plan.puzzle.exact_cover.as_ref().map(|_| BITSET);
        let asked = plan.options.kernel.method().or(for_exact_covers);
        let mut trial = match plan.obstacle {
            None => choose(plan, cancel, |chooser| {
                chooser.best_lister(asked.filter(|it| chooser.merges || !it.shares_states()))
            }),
            Some(_) => Trial::default(),
        };
        let parts = unweighted(&mut trial);
        let entries = parts.iter().map(|part| part.cover.entry_count()).max().unwrap_or(0);
        let millis = Part::nanos_of(&parts) / 1_000_000;
        let wanted = if plan.options.take_apart {
            let units = millis.saturating_mul(APART_FACTOR).min(UNITS as u128) as usize;
            units.max(LEAST_APART_UNITS).max(split::wanted(&parts))
        } else {
            split::wanted(&parts).min(2_000_000_000 / (entries + 1)).min(UNITS)
        };
        let units = split::split(&parts, wanted, cancel);
        Self::of(plan, Work::new(parts, 1, units).into(), trial)
    }

    /// For `work` that another planner made, if `are_its_parts` knows them in some cut of this one.
    pub fn for_stored(
        plan: &Plan,
        work: &Arc<Work>,
        are_its_parts: impl Fn(&[Part]) -> bool,
        cancel: &Cancel,
    ) -> Option<Self> {
        let trial = choose(plan, cancel, |chooser| {
            let matches = |mut trial| are_its_parts(&unweighted(&mut trial)).then_some(trial);
            chooser.all_cuts().find_map(matches)
        })?;
        Some(Self::of(plan, Arc::clone(work), trial))
    }

    fn of(plan: &Plan, work: Arc<Work>, Trial { regions, origins, .. }: Trial) -> Self {
        let early = work.parts().iter().zip(&origins).flat_map(|(part, origins)| {
            part.method.listing_order(&part.cover).into_iter().map(|row| origins[row.index()])
        });
        let whole = &plan.placements.cover;
        let least = Least::new(whole, plan.symmetry_count() - 1, &regions, &origins, early);
        Self { work, regions, origins, least }
    }
}

/// Shows `choose` the chooser for parts that hold an image of each packing.
fn choose<T>(plan: &Plan, cancel: &Cancel, choose: impl FnOnce(Chooser) -> T) -> T {
    let Plan { placements, group, .. } = plan;
    let cover = placements.cover.clone();
    let mirrors_used = group.mirrorable(&cover.quotas).as_ref() == Some(&cover.quotas);
    let used = if mirrors_used { group.elements.len() } else { group.rotations().len() };
    let symmetries = match plan.puzzle.exact_cover {
        Some(_) => &[],
        None => &group.elements[..used.min(plan.symmetry_count())],
    };
    let term = &Term { cover, coefficient: 1, symmetries, fixed_by: None };
    // Taking apart needs many units, which a merged listing does not have.
    choose(Chooser { placements, group, term, merges: !plan.options.take_apart, cancel })
}

/// Takes the parts of `trial`. A listing picks its solutions one by one, and needs no weights for them.
fn unweighted(trial: &mut Trial) -> Vec<Part> {
    trial.parts.drain(..).map(|part| Part { solution_weight: 1, opening: None, ..part }).collect()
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
