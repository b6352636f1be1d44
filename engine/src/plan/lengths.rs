//! Counts a box and all shorter ones of its cross-section, for little more than the longest costs.
//!
//! Each term of [Burnside's sum](super::burnside) is swept once. If its symmetry turns the box end
//! for end, the sweep goes from the middle outwards, and passes every other length.

use std::collections::HashSet;

use num_bigint::{BigInt, BigUint};
use quader_search::Means;
use quader_search::kernel::count_layers;

use super::burnside;
use super::group::TargetGroup;
use super::placements::Placements;
use crate::error::Error;
use crate::grid::{Bounds, Grid};
use crate::options::{Kernel, Options, Symmetry};
use crate::run::Context;
use crate::{Freedom, Puzzle, TargetCell};

/// The solutions and the total, for each length from 1 that the target of `longest` can be cut to
/// along `axis`, with the same pieces and ranges of copies.
///
/// A length that is `None`, or past the end of the list, must be counted by itself: it may have
/// more symmetries than the others, or the puzzle does not suit, or the memory ran out.
pub(crate) fn count_lengths(
    longest: &Puzzle,
    axis: usize,
    options: &Options,
    context: &Context,
) -> Result<Vec<Option<(BigUint, BigUint)>>, Error> {
    longest.validate()?;
    let bounds = Bounds::of(longest.target.cells.iter().map(|cell| cell.at));
    let sides = (bounds.high - bounds.low).axes().map(|side| side as usize + 1);
    let layer = |cell: &TargetCell| (cell.at - bounds.low).axes()[axis] as usize;
    let (length, unlike) = (sides[axis], longest_unlike(longest, sides, axis));
    let wraps =
        longest.wrap.0[axis] || longest.wrap.is_some() && options.symmetry != Symmetry::None;
    if length <= unlike + 1 || wraps || !suits(longest, options) || !is_prism(longest, axis, length)
    {
        return Ok(Vec::new());
    }
    let (isa, &Context { memory, cancel, .. }) = (options.usable_isa()?, context);
    let means = Means { isa, memory, nanos: 0, crew: context, shared: None, disk: None };

    let mut sums = vec![Some((BigInt::ZERO, BigUint::ZERO)); length];
    let mut divisor = 1;
    for own in [length, length - 1] {
        let mut puzzle = longest.clone();
        puzzle.target.cells.retain(|cell| layer(cell) < own);
        let mut placements = Placements::new(&puzzle, memory, cancel)?;
        if let Some(hole) = placements.cover.hole {
            placements.cover.quotas[hole].min = 0;
        }
        let group = TargetGroup::new(&puzzle, &placements, options.symmetry, cancel)?;
        let terms;
        (terms, divisor) = burnside::terms(&placements, &group, options.symmetry);
        for (index, term) in terms.iter().enumerate() {
            let image = term.fixed_by.map_or(0, |element| element.cells[0].into());
            let reverses = layer(&placements.target[image]) != layer(&placements.target[0]);
            if !reverses && own < length {
                continue;
            }
            let from_middle = |layer: usize| (2 * layer + 1).abs_diff(own) / 2;
            let layers = placements.target.iter().map(layer);
            let layers: Vec<_> =
                layers.map(|it| if reverses { from_middle(it) } else { it }).collect();
            let mut counts = count_layers(&term.cover, &layers, means, cancel)?.into_iter();
            let (shortest, step) = if reverses { (2 - own % 2, 2) } else { (1, 1) };
            for sum in sums[shortest - 1..own].iter_mut().step_by(step) {
                *sum = sum.take().zip(counts.next()).map(|((scaled, total), count)| {
                    let scaled = scaled + BigInt::from(count.clone()) * term.coefficient;
                    (scaled, if index == 0 { count } else { total })
                });
            }
        }
        if options.symmetry == Symmetry::None {
            break;
        }
    }
    if options.symmetry != Symmetry::None {
        sums[..unlike].fill(None);
    }
    let counts = |(scaled, total): (BigInt, _)| (scaled.magnitude() / divisor, total);
    Ok(sums.into_iter().map(|sum| sum.map(counts)).collect())
}

/// Up to this length the symmetries may differ from those of a long box: it may be turned on its
/// side, or lack room for a piece that would forbid a turn.
fn longest_unlike(puzzle: &Puzzle, sides: [usize; 3], axis: usize) -> usize {
    let extent = |piece: &crate::Piece| {
        let bounds = Bounds::of(piece.cells.iter().map(|cell| cell.at));
        (bounds.high - bounds.low).axes()[axis] as usize
    };
    let unturned = puzzle.pieces.iter().filter(|piece| piece.freedom == Freedom::NoTurn);
    unturned.map(extent).fold(sides[(axis + 1) % 3].max(sides[(axis + 2) % 3]), usize::max)
}

/// With exact numbers of copies and no holes, all lengths but one are plainly impossible.
fn suits(puzzle: &Puzzle, options: &Options) -> bool {
    let (pieces, cells) = (&puzzle.pieces, &puzzle.target.cells);
    matches!(options.kernel, Kernel::Auto | Kernel::Merging)
        && options.apart_from().is_none()
        && puzzle.grid == Grid::Cubes
        && pieces.iter().all(|piece| piece.freedom != Freedom::Fixed)
        && (pieces.iter().any(|piece| piece.min < piece.max)
            || cells.iter().any(|cell| cell.optional))
}

/// Whether all of the target's layers along `axis` are alike.
fn is_prism(puzzle: &Puzzle, axis: usize, length: usize) -> bool {
    let flattened = |cell: &TargetCell| {
        let mut at = cell.at.axes();
        at[axis] = 0;
        (at, cell.optional, cell.colour)
    };
    let section: HashSet<_> = puzzle.target.cells.iter().map(flattened).collect();
    section.len() * length == puzzle.target.cells.len()
}
