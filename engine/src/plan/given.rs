//! Remembers the solutions that were given out, so that no image of one is given again.

use quader_search::first::fingerprint;
use quader_search::{Cover, RowId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::group::Element;
use crate::options::Symmetry;
use crate::puzzle::{Packing, Placed};

#[derive(Default)]
pub(crate) struct Given {
    /// The latest packing. Its images are made only once another comes.
    latest: Option<Vec<RowId>>,
    /// Of all images, also those that the set has too few pieces for: no packing matches these.
    fingerprints: FxHashSet<u128>,
    /// For each row of a packing, its image under each symmetry.
    images: FxHashMap<RowId, Vec<Option<RowId>>>,
    /// The rows of all images, by their look in a [`Packing`].
    rows: FxHashMap<Placed, RowId>,
}

impl Plan {
    /// All placements, with no symmetry broken.
    pub(crate) fn cover(&self) -> &Cover {
        &self.placements.cover
    }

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

impl Given {
    /// The packing made of `rows`, unless its solution was given before.
    pub fn admit(&mut self, plan: &Plan, mut rows: Vec<RowId>) -> Option<Packing> {
        self.add_images(plan);
        rows.retain(|&row| Some(plan.cover().row(row).piece) != plan.cover().hole);
        rows.sort_unstable();
        (!self.fingerprints.contains(&fingerprint(&rows)))
            .then(|| plan.packing(self.latest.insert(rows)))
    }

    /// Makes the test whether a packing belongs to a solution that was given.
    pub fn into_test(mut self, plan: &Plan) -> impl Fn(&Packing) -> bool + use<> {
        self.add_images(plan);
        move |packing| {
            let rows = packing.placed.iter().map(|placed| self.rows.get(placed).copied());
            let rows = rows.collect::<Option<Vec<_>>>();
            rows.is_some_and(|rows| self.fingerprints.contains(&fingerprint(&rows)))
        }
    }

    fn add_images(&mut self, plan: &Plan) {
        let Some(packing) = self.latest.take() else { return };
        let symmetries = plan.merging_symmetries();
        let mut images = vec![Some(Vec::with_capacity(packing.len())); symmetries.len()];
        for row in packing {
            let of_row = self.images.entry(row).or_insert_with(|| {
                let image = |element| plan.group.image(&plan.placements, element, row);
                let of_row: Vec<_> = symmetries.iter().map(image).collect();
                let looks = of_row.iter().flatten().filter_map(|&id| Some((plan.placed(id)?, id)));
                self.rows.extend(looks);
                of_row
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
