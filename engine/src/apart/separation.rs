//! Finds the moves that take a packing apart.

use super::judge::Judge;
use super::links::{self, BodySet, members};
use super::search::{Failure, Slide};
use super::shapes::Body;
use super::{Move, Separation};
use crate::Cell;

/// What makes a body stay while others move: its weight, then its cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight {
    pub weight: i32,
    pub cells: usize,
}

impl Weight {
    fn of(set: BodySet, weights: &[Self]) -> Self {
        let join =
            |a: Self, b: Self| Self { weight: a.weight.max(b.weight), cells: a.cells + b.cells };
        members(set).map(|body| weights[body]).reduce(join).unwrap_or_default()
    }
}

impl Judge {
    /// The moves of an assembly that is known to come apart, given its groups.
    pub(super) fn separation(
        &mut self,
        bodies: &[Body],
        weights: &[Weight],
    ) -> Result<Separation, Failure> {
        bodies.clone_into(&mut self.moved);
        self.separation_of(links::first(bodies.len()), weights)
    }

    fn separation_of(&mut self, part: BodySet, weights: &[Weight]) -> Result<Separation, Failure> {
        let axes = self.shapes.axes;
        let search = self.searches.start(&mut self.shapes, &self.moved, part, self.memory);
        search.shortest_way(&mut self.shapes, &self.cancel)?;
        search.arrange(&mut self.moved);

        // The lighter side is the one that is shown moving.
        let shown = |Slide { set, axis, .. }: Slide| {
            if Weight::of(set, weights) <= Weight::of(part ^ set, weights) {
                (set, axes[axis].step())
            } else {
                (part ^ set, Cell::default() - axes[axis].step())
            }
        };
        let as_move =
            |(set, step), distance| Move { pieces: members(set).collect(), step, distance };
        let exits = search.separations(axes.len()).into_iter().map(shown);
        let exit =
            exits.min_by_key(|&(set, step)| (set.count_ones(), -step.z)).ok_or(Failure::Stuck)?;
        let way = search.way().into_iter().map(|slide| as_move(shown(slide), Some(slide.steps)));
        Ok(Separation {
            pieces: members(part).collect(),
            moves: way.chain([as_move(exit, None)]).collect(),
            stayed: self.later_separation(part ^ exit.0, weights)?,
            left: self.later_separation(exit.0, weights)?,
        })
    }

    fn later_separation(
        &mut self,
        part: BodySet,
        weights: &[Weight],
    ) -> Result<Option<Box<Separation>>, Failure> {
        if part.is_power_of_two() || self.groups.is_finished(&self.moved, part) {
            return Ok(None);
        }
        match self.separation_of(part, weights) {
            Ok(separation) => Ok(Some(Box::new(separation))),
            // As the whole comes apart, this part's groups excuse it.
            Err(Failure::Stuck) => Ok(None),
            Err(Failure::Undecided) => Err(Failure::Undecided),
        }
    }
}
