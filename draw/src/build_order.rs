//! The order in which to put the pieces of a packing in place.

use std::collections::BTreeSet;

use quader_engine::{Packing, Placed};

use crate::frame::Frame;

/// The pieces from the bottom up. If all can be lowered into place, each comes after those that
/// it lies over.
pub fn bottom_up(packing: &Packing, frame: Frame) -> Vec<&Placed> {
    let count = packing.placed.len();
    let mut columns = Vec::new();
    let mut lowest = Vec::with_capacity(count);
    for (index, placed) in packing.placed.iter().enumerate() {
        let cells = placed.cells.iter().map(|&cell| frame.place(cell));
        columns.extend(cells.clone().map(|cell| ((cell.x, cell.y), cell.z, index)));
        lowest.push(cells.min());
    }
    columns.sort_unstable();

    let mut above = vec![Vec::new(); count];
    let mut missing_supports = vec![0_usize; count];
    for pair in columns.windows(2) {
        let ((column, _, lower), (next_column, _, upper)) = (pair[0], pair[1]);
        if column == next_column && lower != upper {
            above[lower].push(upper);
            missing_supports[upper] += 1;
        }
    }

    let rank = |index: usize, missing: usize| (missing > 0, lowest[index], index);
    let mut waiting: BTreeSet<_> = (0..count).map(|i| rank(i, missing_supports[i])).collect();
    let mut order = Vec::with_capacity(count);
    while let Some((_, _, next)) = waiting.pop_first() {
        order.push(&packing.placed[next]);
        for &upper in &above[next] {
            if waiting.remove(&rank(upper, missing_supports[upper])) {
                missing_supports[upper] -= 1;
                waiting.insert(rank(upper, missing_supports[upper]));
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use quader_engine::{Cell, Target};

    use super::*;

    fn order(pieces: &[&[[i32; 3]]]) -> Vec<usize> {
        let placed = pieces.iter().enumerate().map(|(piece, cells)| {
            Placed::new(piece, cells.iter().copied().map(Cell::from).collect())
        });
        let frame = Frame::of_target(&Target::cuboid(3, 3, 3).unwrap());
        let packing = Packing::new(placed.collect());
        bottom_up(&packing, frame).iter().map(|placed| placed.piece).collect()
    }

    #[test]
    fn an_overhang_comes_after_the_piece_under_it() {
        let (lid, hook, stone) = ([[0, 0, 2]], [[0, 0, 0], [0, 0, 1], [1, 0, 1]], [[1, 0, 0]]);
        assert_eq!(order(&[&lid, &hook, &stone]), [2, 1, 0]);
    }

    #[test]
    fn pieces_that_lie_over_each_other_go_lowest_first() {
        let (bar, clamp) = ([[0, 0, 1]], [[0, 0, 0], [0, 0, 2]]);
        assert_eq!(order(&[&bar, &clamp]), [1, 0]);
    }
}
