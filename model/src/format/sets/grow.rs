//! Makes every connected shape of some number of cells.

use std::collections::BTreeSet;

use crate::grid::{Colour, Turn};
use crate::{Cell, Freedom, Grid, Piece};

type Shape = Vec<(Cell, Colour)>;

/// One piece for each shape of `size` cells, up to rotation in space. A `flat` one lies at `z` = 0.
pub(super) fn pieces(grid: Grid, flat: bool, size: usize) -> Vec<Piece> {
    let stays_flat = |turn: &Turn| turn.apply(Cell::new(0, 0, 1)).z != 0;
    let turns = Vec::from_iter(Freedom::Rotate.turns(grid).filter(|it| !flat || stays_flat(it)));
    let first_form = |shape: &Shape| grid.orientations(shape, turns.iter().copied()).swap_remove(0);
    let mut shapes = BTreeSet::from([vec![(Cell::default(), 0)]]);
    for _ in 1..size {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            let around = shape.iter().flat_map(|cell| grid.neighbours(cell.0));
            let free = around.filter(|&at| (!flat || at.z == 0) && !shape.contains(&(at, 0)));
            for at in BTreeSet::from_iter(free) {
                larger.insert(first_form(&[shape, &[(at, 0)][..]].concat()).cells);
            }
        }
        shapes = larger;
    }
    shapes.iter().map(|shape| Piece::new("", shape.iter().map(|cell| cell.0))).collect()
}
