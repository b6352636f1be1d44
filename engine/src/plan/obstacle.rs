//! Quick proofs that a puzzle has no packing.

use std::collections::BTreeSet;

use quader_search::{Cover, CoverRow};

use super::placements::Placements;
use crate::Cancel;
use crate::grid::Grid;
use crate::{Colour, Puzzle};

/// The word that starts the reason if the chessboard test gives it.
pub(super) const PARITY: &str = "parity";

/// Says why there is no packing, if one of the checks can tell.
pub(crate) fn find(puzzle: &Puzzle, placements: &Placements, cancel: &Cancel) -> Option<String> {
    let cause = cause(puzzle, placements, cancel)?;
    let Some((piece, target)) = clash(puzzle) else { return Some(cause) };
    let mut plain = puzzle.clone();
    plain.target.cells.iter_mut().for_each(|cell| cell.colour = 0);
    let without = Placements::new(&plain, u64::MAX, cancel).ok();
    if without.and_then(|it| self::cause(&plain, &it, cancel)).as_ref() == Some(&cause) {
        return Some(cause);
    }
    Some(format!("{cause}, as colour {piece} of a piece may not lie on colour {target}"))
}

/// A colour of the pieces and one of the target that do not fit. Equal ones surprise most.
fn clash(puzzle: &Puzzle) -> Option<(Colour, Colour)> {
    let of_pieces = puzzle.pieces.iter().flat_map(|piece| &piece.cells).map(|cell| cell.colour);
    let of_target = BTreeSet::from_iter(puzzle.target.cells.iter().map(|cell| cell.colour));
    let pairs = BTreeSet::from_iter(of_pieces).into_iter();
    let pairs = pairs.flat_map(|piece| of_target.iter().map(move |&target| (piece, target)));
    pairs.filter(|&(a, b)| !puzzle.colours_fit(a, b)).min_by_key(|(a, b)| a != b)
}

fn cause(puzzle: &Puzzle, placements: &Placements, cancel: &Cancel) -> Option<String> {
    let cover = &placements.cover;
    let cells = cover.cell_count() as u64;
    let volume = |copies: fn(&crate::Piece) -> u32| -> u64 {
        puzzle.pieces.iter().map(|piece| u64::from(copies(piece)) * piece.cells.len() as u64).sum()
    };
    let (least, most) = (volume(|piece| piece.min), volume(|piece| piece.max));
    let to_fill = cells - cover.hole.map_or(0, |hole| u64::from(cover.quotas[hole].max));
    if least > cells {
        return Some(format!("the pieces have {least} cells, but the target has only {cells}"));
    }
    if most < to_fill {
        let hint = if placements.target.iter().all(|cell| cell.optional) {
            ""
        } else {
            "; to let cells stay empty, make them optional: `+` or `box SIZE optional` in a file, \
             or --optional"
        };
        return Some(format!(
            "the pieces have {most} cells, but {to_fill} of the target's must be filled{hint}"
        ));
    }
    if let Some((piece, _)) =
        puzzle.pieces.iter().zip(&cover.quotas).find(|(_, quota)| quota.min > quota.max)
    {
        return Some(format!("piece {} fits nowhere in the target", piece.name));
    }

    let mut reached = vec![false; cover.cell_count()];
    cover
        .ids()
        .flat_map(|id| cover.row(id).cells)
        .for_each(|&cell| reached[usize::from(cell)] = true);
    if let Some(cell) = reached.iter().position(|reached| !reached) {
        let at = placements.target[cell].at;
        return Some(format!("no piece can cover the target's cell {at}"));
    }

    if !can_add_up(cover, cancel, |_| 1) {
        return Some(format!(
            "no choice of pieces has a volume that fills the target's {cells} cells"
        ));
    }
    let shade = |cell: usize| 1 - 2 * (cover.positions[cell].axes().iter().sum::<i32>() & 1);
    (!can_add_up(cover, cancel, shade)).then(|| {
        let how = match puzzle.grid {
            Grid::Cubes | Grid::Triangles | Grid::Prisms => "like a chessboard",
            _ => "in stripes",
        };
        format!(
            "{PARITY}: with the target coloured {how}, the pieces cannot cover as many \
             black and white cells as it has"
        )
    })
}

/// Whether the rows' values can add up to the target's, overlaps aside. True also when that is costly to decide.
fn can_add_up(cover: &Cover, cancel: &Cancel, value: impl Fn(usize) -> i32) -> bool {
    let mut steps_left: usize = 2_000_000;
    let mut sums = vec![0];
    let of_row = |row: CoverRow| row.cells.iter().map(|&cell| value(cell.into())).sum::<i32>();
    for (piece, quota) in cover.quotas.iter().enumerate() {
        if cancel.is_cancelled() {
            return true;
        }
        let mut values = Vec::new();
        for value in cover.ids_of(piece).map(|id| of_row(cover.row(id))) {
            if let Err(place) = values.binary_search(&value) {
                values.insert(place, value);
            }
        }
        for copy in 0..quota.max {
            let Some(left) = steps_left.checked_sub(sums.len() * (values.len() + 1)) else {
                return true;
            };
            steps_left = left;
            let unused = (copy >= quota.min).then_some(&0);
            sums = values
                .iter()
                .chain(unused)
                .flat_map(|step| sums.iter().map(move |sum| sum + step))
                .collect();
            sums.sort();
            sums.dedup();
        }
    }
    sums.contains(&(0..cover.cell_count()).map(value).sum())
}
