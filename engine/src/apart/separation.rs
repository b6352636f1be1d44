//! Finds the moves that take a packing apart.

use super::judge::Judge;
use super::links::{BodySet, members};
use super::search::{Failure, Slide};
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

/// Gives the moves that split a part, or `None` if it may stay whole.
pub(super) type Splitter<'a> = &'a mut dyn FnMut(BodySet) -> Result<Option<Vec<Move>>, Failure>;

/// The separation of `part` by `moves`, and those of the two parts that it leaves.
pub(super) fn tree(
    part: BodySet,
    moves: Vec<Move>,
    split: Splitter,
) -> Result<Separation, Failure> {
    let leaving =
        moves.last().iter().flat_map(|it| &it.pieces).fold(0, |set, body| set | 1 << body);
    let mut later = |part: BodySet| {
        let moves = if part.is_power_of_two() { None } else { split(part)? };
        moves.map(|moves| tree(part, moves, split).map(Box::new)).transpose()
    };
    let (stayed, left) = (later(part ^ leaving)?, later(leaving)?);
    Ok(Separation { pieces: members(part).collect(), moves, stayed, left })
}

impl Judge {
    /// The moves of the bodies in `moved`, which are known to come apart, given their groups.
    pub(super) fn separation(
        &mut self,
        all: BodySet,
        weights: &[Weight],
    ) -> Result<Separation, Failure> {
        tree(all, self.slides(all, weights)?, &mut |part| {
            if self.groups.is_finished(&self.moved, part) {
                return Ok(None);
            }
            match self.slides(part, weights) {
                // As the whole comes apart, this part's groups excuse it.
                Err(Failure::Stuck) => Ok(None),
                slides => slides.map(Some),
            }
        })
    }

    /// The fewest slides that split `part`. Its bodies in `moved` follow them.
    pub(super) fn slides(
        &mut self,
        part: BodySet,
        weights: &[Weight],
    ) -> Result<Vec<Move>, Failure> {
        let axes = self.shapes.axes;
        let search = self.searches.start(&mut self.shapes, &self.moved, part, self.memory);
        search.shortest_way(&mut self.shapes, &self.cancel)?;

        // The lighter side is the one that is shown moving.
        let shown = |Slide { set, axis, .. }: Slide| {
            if Weight::of(set, weights) <= Weight::of(part ^ set, weights) {
                (set, axes[axis].step())
            } else {
                (part ^ set, Cell::default() - axes[axis].step())
            }
        };
        let as_move = |(set, step), distance| Move::slide(members(set).collect(), step, distance);
        let exits = search.separations(axes.len()).into_iter().map(shown);
        let exit =
            exits.min_by_key(|&(set, step)| (set.count_ones(), -step.z)).ok_or(Failure::Stuck)?;
        let way = search.way().into_iter().map(|slide| as_move(shown(slide), Some(slide.steps)));
        let moves = Vec::from_iter(way.chain([as_move(exit, None)]));
        for slide in &moves {
            for &body in &slide.pieces {
                self.moved[body].at = slide.apply(self.moved[body].at.into()).into();
            }
        }
        Ok(moves)
    }
}
