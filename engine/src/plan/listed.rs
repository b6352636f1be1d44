//! Remembers the solutions that were listed, so that no image of one is listed again.

use quader_search::RowId;
use quader_search::first::fingerprint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::group::Element;
use crate::options::Symmetry;

#[derive(Default)]
pub(crate) struct Listed {
    /// The latest packing. Its images are made only once another comes.
    latest: Option<Vec<RowId>>,
    /// Of all images, also those that the set has too few pieces for: no packing matches these.
    fingerprints: FxHashSet<u128>,
    /// For each row of a packing, its image under each symmetry.
    images: FxHashMap<RowId, Vec<Option<RowId>>>,
}

impl Plan {
    /// The symmetries that make packings one solution, the identity first.
    fn merging_symmetries(&self) -> &[Element] {
        match self.options.symmetry {
            Symmetry::Full => &self.group.elements,
            Symmetry::Rotation => self.group.rotations(),
            Symmetry::None => &self.group.elements[..1],
        }
    }

    pub(crate) fn symmetry_count(&self) -> usize {
        self.merging_symmetries().len()
    }
}

impl Listed {
    pub fn is_empty(&self) -> bool {
        self.latest.is_none() && self.fingerprints.is_empty()
    }

    /// The sorted `rows` without their holes, unless this solution was listed before.
    pub fn admit(&mut self, plan: &Plan, mut rows: Vec<RowId>) -> Option<&[RowId]> {
        rows.retain(|&row| Some(plan.cover().row(row).piece) != plan.cover().hole);
        rows.sort_unstable();
        (!self.has(plan, &rows)).then(|| &self.latest.insert(rows)[..])
    }

    /// Whether a packing without holes belongs to a solution that was listed.
    pub fn has(&mut self, plan: &Plan, rows: &[RowId]) -> bool {
        self.add_images(plan);
        !self.fingerprints.is_empty() && self.fingerprints.contains(&fingerprint(rows))
    }

    fn add_images(&mut self, plan: &Plan) {
        let Some(packing) = self.latest.take() else { return };
        let symmetries = plan.merging_symmetries();
        let mut images = vec![Some(Vec::with_capacity(packing.len())); symmetries.len()];
        for row in packing {
            let of_row = self.images.entry(row).or_insert_with(|| {
                let image = |element| plan.group.image(&plan.placements, element, row);
                [Some(row)].into_iter().chain(symmetries[1..].iter().map(image)).collect()
            });
            for (image, &row) in images.iter_mut().zip(&*of_row) {
                match (image.as_mut(), row) {
                    (Some(rows), Some(row)) => rows.push(row),
                    _ => *image = None,
                }
            }
        }
        self.fingerprints.extend(images.iter().flatten().map(|rows| fingerprint(rows)));
    }
}
