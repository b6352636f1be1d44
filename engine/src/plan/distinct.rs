//! Picks one packing of each solution, without remembering any.

use super::group::Element;
use super::regions::Region;
use quader_search::kernel::SPARSE;
use quader_search::{Part, RowId, Work, split};

use super::Plan;
use crate::cancel::Cancel;
use crate::options::Symmetry;
use crate::puzzle::Packing;

/// Enough to keep the workers busy, and few enough that the first solution is not kept waiting.
const UNITS: usize = 512;

/// The work of a listing, and the test that a packing found there stands for its solution.
pub(crate) struct Distinct {
    pub work: Work,
    regions: Vec<Region>,
    /// For each part, the whole puzzle's id of each of its rows.
    origins: Vec<Vec<RowId>>,
    /// How many of the plan's symmetries merge packings.
    symmetries: usize,
}

impl Distinct {
    pub fn new(plan: &Plan, cancel: &Cancel) -> Self {
        let choice = plan.choice(cancel);
        let (group, whole) = (&plan.group, &plan.placements.cover);
        let symmetries = match plan.options.symmetry {
            Symmetry::Full => group.elements.len(),
            Symmetry::Rotation => group.rotations().len(),
            Symmetry::None => 1,
        };
        let mirrors_used = group.mirrorable(&whole.quotas).as_ref() == Some(&whole.quotas);
        let used = if mirrors_used { group.elements.len() } else { group.rotations().len() };
        let regions: Vec<Region> = if plan.obstacle.is_some() || used <= symmetries {
            let counted = choice.regions.iter().zip(&choice.parts);
            counted.filter(|(_, part)| part.total_weight > 0).map(|it| it.0.clone()).collect()
        } else {
            // The count's regions leave out packings that this listing wants.
            vec![Region::whole()]
        };
        let rest = |region: &Region| {
            let (cover, origins) = whole.rest(&region.placed, &region.banned);
            let (cover, method, opening) = (cover.into(), SPARSE, None);
            (
                Part { cover, method, nanos: 1, total_weight: 1, solution_weight: 1, opening },
                origins,
            )
        };
        let (parts, origins): (Vec<Part>, _) = regions.iter().map(rest).unzip();
        let entries = parts.iter().map(|part| part.cover.entry_count()).max().unwrap_or(0);
        let most = (200_000_000 / (entries + 1)).min(UNITS);
        let units =
            split::split(&parts, (choice.nanos() / 1_000_000).min(most as u128) as usize, cancel);
        Self { work: Work::new(parts, 1, units), regions, origins, symmetries }
    }

    /// The packing made of `rows` of `part`, unless another packing that the search finds is a smaller image of it.
    pub fn pick(&self, plan: &Plan, part: usize, rows: &[RowId]) -> Option<Packing> {
        let whole = &plan.placements.cover;
        let mut packing = self.regions[part].placed.clone();
        packing.extend(rows.iter().map(|row| self.origins[part][row.index()]));
        if let Some(hole) = whole.hole {
            let mut filled = vec![false; whole.cell_count()];
            packing
                .iter()
                .flat_map(|&row| whole.row(row).cells)
                .for_each(|&cell| filled[usize::from(cell)] = true);
            packing.extend(
                whole.ids_of(hole).filter(|&row| !filled[usize::from(whole.row(row).cells[0])]),
            );
        }
        packing.sort_unstable();

        let is_beaten_by = |element: &Element| {
            image(plan, element, &packing).is_some_and(|image| {
                image < packing && self.regions.iter().any(|region| region.holds(&image))
            })
        };
        let beaten = plan.group.elements[1..self.symmetries].iter().any(is_beaten_by);
        (!beaten)
            .then(|| Packing::new(packing.iter().filter_map(|&row| plan.placed(row)).collect()))
    }
}

/// The sorted image of `packing`, if the set has the pieces for it.
fn image(plan: &Plan, element: &Element, packing: &[RowId]) -> Option<Vec<RowId>> {
    let whole = &plan.placements.cover;
    let mut image: Vec<RowId> = packing
        .iter()
        .map(|&row| plan.group.image(&plan.placements, element, row))
        .collect::<Option<_>>()?;
    image.sort_unstable();
    let mut used = vec![0; whole.quotas.len()];
    image.iter().for_each(|&row| used[whole.row(row).piece] += 1);
    whole
        .quotas
        .iter()
        .zip(used)
        .all(|(quota, used)| (quota.min..=quota.max).contains(&used))
        .then_some(image)
}
