//! Picks one packing of each solution, without remembering any.

use quader_search::kernel::{BITSET, SPARSE};
use quader_search::{Part, RowId, Work, split};

use super::burnside::Term;
use super::chooser::{Chooser, Trial};
use super::least::{Least, Scratch};
use super::regions::{Region, first_hole};
use super::{Picker, Plan, Search};
use crate::Cancel;

/// Enough to keep the workers busy, and few enough that the first solution is not kept waiting.
const UNITS: usize = 512;
/// No estimate sees the time for taking apart, which was measured at 2 to 50 times that of the search.
const APART_FACTOR: u128 = 16;
/// Even a few solutions may each take long to come apart.
const LEAST_APART_UNITS: usize = 32;

/// The search that meets each solution, and picks one of its packings.
pub(crate) struct Distinct<'a> {
    plan: &'a Plan,
    pub work: Work,
    pub regions: Vec<Region>,
    /// For each part, the whole puzzle's id of each of its rows.
    origins: Vec<Vec<RowId>>,
    least: Least,
}

impl<'a> Distinct<'a> {
    pub fn new(plan: &'a Plan, cancel: &Cancel) -> Self {
        let for_exact_covers = plan.puzzle.exact_cover.as_ref().map(|_| BITSET);
        let asked =
            plan.options.kernel.method().filter(|it| !it.only_counts()).or(for_exact_covers);
        let mut trial = match plan.obstacle {
            None => choose(plan, cancel, |chooser| {
                chooser.best_lister(asked.filter(|it| chooser.merges || !it.shares_states()))
            }),
            Some(_) => Trial::default(),
        };
        let parts = unweighted(&mut trial);
        let entries = parts.iter().map(|part| part.cover.entry_count()).max().unwrap_or(0);
        let millis = Part::nanos_of(&parts) / 1_000_000;
        let wanted = if plan.options.apart_from().is_some() {
            let units = millis.saturating_mul(APART_FACTOR).min(UNITS as u128) as usize;
            units.max(LEAST_APART_UNITS).max(split::wanted(&parts))
        } else {
            split::wanted(&parts).min(2_000_000_000 / (entries + 1)).min(UNITS)
        };
        let units = split::split(&parts, wanted, cancel);
        Self::of(plan, Work::new(parts, 1, units), trial)
    }

    /// For stored `work`, if `are_its_parts` knows them in its stored `regions`. A checkpoint that
    /// lacks those was made with one of the cuts that the planner can make.
    pub fn for_stored(
        plan: &'a Plan,
        work: Work,
        regions: &[Region],
        are_its_parts: impl Fn(&[Part]) -> bool,
        cancel: &Cancel,
    ) -> Option<Self> {
        let (whole, mut stored) = (plan.cover(), Trial::default());
        let is_sound = |it: &Region| it.placed.iter().all(|row| row.index() < whole.row_count());
        stored.regions.extend(regions.iter().filter(|it| is_sound(it)).cloned());
        (stored.parts, stored.origins) =
            stored.regions.iter_mut().map(|it| it.part(whole, SPARSE)).unzip();
        let trial = choose(plan, cancel, |chooser| {
            let matches = |mut trial| are_its_parts(&unweighted(&mut trial)).then_some(trial);
            [stored].into_iter().chain(chooser.all_cuts()).find_map(matches)
        })?;
        Some(Self::of(plan, work, trial))
    }

    fn of(plan: &'a Plan, work: Work, Trial { regions, origins, .. }: Trial) -> Self {
        let early = work.parts().iter().zip(&origins).flat_map(|(part, origins)| {
            part.method.listing_order(&part.cover).into_iter().map(|row| origins[row.index()])
        });
        let whole = &plan.placements.cover;
        let least = Least::new(whole, plan.symmetry_count() - 1, &regions, &origins, early);
        Self { plan, work, regions, origins, least }
    }
}

/// Shows `choose` the chooser for parts that hold an image of each packing.
fn choose<T>(plan: &Plan, cancel: &Cancel, choose: impl FnOnce(Chooser) -> T) -> T {
    let Plan { placements, group, .. } = plan;
    let cover = placements.cover.clone();
    let used = group.keeping(&cover.quotas).len();
    let symmetries = match plan.puzzle.exact_cover {
        Some(_) => &[],
        None => &group.elements[..used.min(plan.symmetry_count())],
    };
    let term = &Term { cover, coefficient: 1, symmetries, fixed_by: None };
    // Taking apart needs many units, which a merged listing does not have.
    choose(Chooser {
        placements,
        group,
        term,
        merges: plan.options.apart_from().is_none(),
        counts: false,
        cancel,
    })
}

/// Takes the parts of `trial`. A listing picks its solutions one by one, and needs no weights for them.
fn unweighted(trial: &mut Trial) -> Vec<Part> {
    trial.parts.drain(..).map(|part| Part { solution_weight: 1, opening: None, ..part }).collect()
}

impl Search for Distinct<'_> {
    fn work(&self) -> &Work {
        &self.work
    }

    /// It passes over a packing if the search also finds a smaller image of it.
    fn picker(&self, part: usize) -> Picker<'_> {
        let Self { plan: Plan { placements, group, .. }, regions, origins, least, .. } = self;
        let (holes, mut packing, mut scratch) =
            (first_hole(&placements.cover), Vec::new(), Scratch::default());
        Box::new(move |rows, show| {
            let found = rows.iter().map(|row| origins[part][row.index()]);
            packing.clear();
            packing.extend(
                regions[part].placed.iter().copied().chain(found).filter(|&row| row < holes),
            );
            packing.sort_unstable();
            if least.holds((placements, group), regions, &packing, &mut scratch) {
                show(&packing);
            }
        })
    }
}
