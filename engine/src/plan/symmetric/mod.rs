//! Sorts solutions by their own symmetry, without looking at those that have none.
//!
//! The packings that a subgroup fixes are those of a cover whose rows are orbits of placements.
//! Taking away what each larger subgroup fixes leaves those with exactly that symmetry.

mod subgroups;
mod words;

use num_bigint::BigUint;
use quader_search::kernel::SPARSE;
use quader_search::{Cover, Part, Quota, RowId, Work, split};

use super::burnside::{self, Term};
use super::choice::Choice;
use super::chooser::Chooser;
use super::group::Element;
use super::regions::first_hole;
use super::{Picker, Plan, Search};
use crate::Cancel;
use crate::error::Error;
use crate::options::Symmetry;
use subgroups::Subgroup;

/// The solutions that have the same symmetry, up to the way in which they are held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymmetryClass {
    /// The number of the target's symmetries that map such a packing onto itself; 1 for none.
    pub order: u32,
    /// Symmetries from which the others follow, such as `1/2 turn about z`.
    pub generators: Vec<String>,
    /// Its share of the solutions.
    pub solutions: BigUint,
    /// Its share of all packings.
    pub total: BigUint,
}

pub(crate) struct Symmetric<'a> {
    plan: &'a Plan,
    /// Rotations first.
    elements: &'a [Element],
    rotations: usize,
    /// The quotas of the packings that every element maps onto packings.
    closed: Vec<Quota>,
    subgroups: Vec<Subgroup>,
}

/// The work of listing the symmetric solutions.
pub(crate) struct Lists<'a> {
    symmetric: Symmetric<'a>,
    work: Work,
    /// For each part its subgroup, and one placement of each of its rows.
    origins: Vec<(usize, Vec<RowId>)>,
}

impl Search for Lists<'_> {
    fn work(&self) -> &Work {
        &self.work
    }

    fn picker(&self, part: usize) -> Picker<'_> {
        Box::new(move |rows, show| {
            self.symmetric.pick(self, part, rows).iter().for_each(|it| show(it))
        })
    }
}

impl<'a> Symmetric<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let (group, quotas) = (&plan.group, &plan.placements.cover.quotas);
        let closed =
            group.mirrorable(quotas).filter(|_| plan.options.symmetry != Symmetry::Rotation);
        let elements = if closed.is_some() { &group.elements[..] } else { group.rotations() };
        let (rotations, closed) =
            (group.rotations().len(), closed.unwrap_or_else(|| quotas.clone()));
        // Where there is no packing, the identity alone spares all further work.
        let elements = if plan.obstacle.is_some() { &elements[..1] } else { elements };
        let (rotations, subgroups) = (rotations.min(elements.len()), subgroups::of(elements));
        Self { plan, elements, rotations, closed, subgroups }
    }

    /// The classes that have solutions, but for that of no symmetry. `count` gives the total of some work.
    pub fn classes(
        &self,
        cancel: &Cancel,
        count: impl Fn(&Work) -> Result<BigUint, Error>,
    ) -> Result<Vec<SymmetryClass>, Error> {
        let quotas = &self.plan.placements.cover.quotas;
        let closed = self.fixed(&self.closed, true, cancel, &count)?;
        // The others have no mirror image in the set, so only rotations join them.
        let mut others = vec![BigUint::ZERO; closed.len()];
        if self.closed != *quotas {
            let all = self.fixed(quotas, false, cancel, &count)?;
            for index in (0..others.len()).filter(|&index| !self.mirrors(index)) {
                others[index] = &all[index] - &closed[index];
            }
        }
        let [closed, others] = [closed, others].map(|fixed| self.exactly(fixed));
        let class = |(first, subgroup): (usize, &Subgroup)| {
            let all = self.subgroups.iter().enumerate();
            let members = all.filter(|(_, it)| it.first_conjugate(self.elements.len()) == first);
            let members = Vec::from_iter(members.map(|(index, _)| index));
            let [closed, others]: [BigUint; 2] =
                [&closed, &others].map(|counts| members.iter().map(|&it| &counts[it]).sum());
            let (order, total) = (subgroup.order(), &closed + &others);
            let solutions = match self.plan.options.symmetry {
                Symmetry::None => total.clone(),
                _ => closed * order / self.elements.len() + others * order / self.rotations,
            };
            let turns = self.generators(first).into_iter().map(|element| element.turn);
            let generators = turns.map(|turn| words::describe(&self.plan.puzzle, turn)).collect();
            SymmetryClass { order, generators, solutions, total }
        };
        let classes = self.subgroups.iter().enumerate().skip(1).map(class);
        Ok(classes.filter(|class| class.total != BigUint::ZERO).collect())
    }

    /// For each subgroup but the first, the packings within `quotas` that it fixes.
    fn fixed(
        &self,
        quotas: &[Quota],
        with_mirrors: bool,
        cancel: &Cancel,
        count: &impl Fn(&Work) -> Result<BigUint, Error>,
    ) -> Result<Vec<BigUint>, Error> {
        let Plan { placements, group, options, .. } = self.plan;
        let mut counts = vec![BigUint::ZERO; self.subgroups.len()];
        for (index, subgroup) in self.subgroups.iter().enumerate().skip(1) {
            let first = subgroup.first_conjugate(self.rotations);
            let fixes_none =
                |it| subgroup.holds(&self.subgroups[it]) && counts[it] == BigUint::ZERO;
            if first < index {
                counts[index] = counts[first].clone();
            } else if (with_mirrors || !self.mirrors(index))
                && !(1..index).any(fixes_none)
                && let Some((cover, _)) = self.cover(index, quotas)
            {
                let term = &Term { cover, coefficient: 1, symmetries: &[], fixed_by: None };
                let chooser =
                    Chooser { placements, group, term, merges: true, counts: true, cancel };
                let choice =
                    Choice { parts: chooser.best(options.kernel.method()).parts, divisor: 1 };
                counts[index] = count(&choice.work(cancel))?;
            }
        }
        Ok(counts)
    }

    /// From the packings that each subgroup fixes, those that no larger one does.
    fn exactly(&self, mut counts: Vec<BigUint>) -> Vec<BigUint> {
        for (index, subgroup) in self.subgroups.iter().enumerate().skip(1).rev() {
            let larger = (index + 1..counts.len()).filter(|&it| self.subgroups[it].holds(subgroup));
            let more: BigUint = larger.map(|it| &counts[it]).sum();
            counts[index] -= more;
        }
        counts
    }

    pub fn lists(self, cancel: &Cancel) -> Lists<'a> {
        /// Enough to keep the workers busy.
        const UNITS: usize = 256;
        let keeps_all = self.plan.options.symmetry == Symmetry::None;
        let is_needed =
            |&it: &usize| keeps_all || self.subgroups[it].first_conjugate(self.rotations) == it;
        let part = |index| {
            let all = &self.plan.placements.cover.quotas;
            let (cover, firsts) =
                self.cover(index, if self.mirrors(index) { &self.closed } else { all })?;
            let (cover, kept) = cover.rest(&[], &[]);
            let (cover, method, opening, swaps) = (cover.into(), SPARSE, None, Vec::new());
            let part = Part {
                cover,
                method,
                nanos: 1,
                total_weight: 1,
                solution_weight: 1,
                opening,
                swaps,
            };
            Some((part, (index, kept.iter().map(|row| firsts[row.index()]).collect())))
        };
        let (parts, origins): (Vec<_>, _) =
            (1..self.subgroups.len()).rev().filter(is_needed).filter_map(part).unzip();
        let units = split::split(&parts, UNITS, cancel);
        Lists { work: Work::new(parts, 1, units), origins, symmetric: self }
    }

    /// The `rows` of a part as rows of the whole puzzle, if this packing is to stand for its solution.
    fn pick(&self, lists: &Lists, part: usize, rows: &[RowId]) -> Option<Vec<RowId>> {
        let (Plan { placements, group, options, .. }, (index, firsts)) =
            (self.plan, &lists.origins[part]);
        let (subgroup, generators) = (&self.subgroups[*index], self.generators(*index));
        let orbit =
            |row: &RowId| burnside::orbit(placements, group, &generators, firsts[row.index()]);
        let holes = first_hole(&placements.cover);
        let mut packing = Vec::from_iter(rows.iter().flat_map(orbit).filter(|&row| row < holes));
        packing.sort_unstable();
        let piece = |row: &RowId| placements.cover.row(*row).piece;
        let is_closed = self.closed.iter().enumerate().take(self.plan.puzzle.pieces.len()).all(
            |(it, quota)| {
                (quota.min..=quota.max)
                    .contains(&(packing.iter().filter(|row| piece(row) == it).count() as u32))
            },
        );
        let usable = if is_closed { self.elements } else { &self.elements[..self.rotations] };
        for (number, element) in
            usable.iter().enumerate().filter(|it| subgroup.members >> it.0 & 1 == 0)
        {
            let image = packing.iter().map(|&row| group.image(placements, element, row));
            let mut image = image.collect::<Option<Vec<_>>>()?;
            image.sort_unstable();
            let is_earlier = (subgroup.conjugates[number], &image) < (*index, &packing);
            // With more symmetry than this part's, it comes in another.
            if image == packing || is_earlier && options.symmetry != Symmetry::None {
                return None;
            }
        }
        Some(packing)
    }

    fn cover(&self, subgroup: usize, quotas: &[Quota]) -> Option<(Cover, Vec<RowId>)> {
        burnside::fixed_by(
            &self.plan.placements,
            &self.plan.group,
            &self.generators(subgroup),
            quotas,
        )
    }

    fn generators(&self, subgroup: usize) -> Vec<&'a Element> {
        self.subgroups[subgroup].generators.iter().map(|&it| &self.elements[it]).collect()
    }

    fn mirrors(&self, subgroup: usize) -> bool {
        self.subgroups[subgroup].members >> self.rotations != 0
    }
}
