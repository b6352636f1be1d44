//! The file's grids and axes, against ours.
//!
//! Its `y` runs up the page and ours runs down, so rows swap order on the way in and out.
//! Otherwise each program would show the mirror image of the other's shapes.

use crate::grid::{Bounds, Cell, Grid};

/// The grids by their `type`.
pub(super) const GRIDS: [Grid; 5] =
    [Grid::Cubes, Grid::Prisms, Grid::Spheres, Grid::Rhombic, Grid::TetraOcta];

/// The file's grid that holds the shapes of `grid`.
pub(super) fn stored_grid(grid: Grid) -> Grid {
    match grid {
        Grid::Hexagons => Grid::Spheres,
        Grid::Triangles => Grid::Prisms,
        _ => grid,
    }
}

/// A cell of `grid` in the file's grid and axes, up to a shift.
pub(super) fn to_file(grid: Grid, cell: Cell) -> Cell {
    match grid {
        Grid::Hexagons => Cell::new(cell.x + cell.y, cell.x, cell.y),
        _ => Cell { y: first_row(grid, 0) - cell.y, ..cell },
    }
}

/// Our `y` for the first of a shape's `rows`: the least that keeps cells on the grid and `y` positive.
pub(super) fn first_row(grid: Grid, rows: u32) -> i32 {
    let multiple = |step: i64| ((i64::from(rows) + step - 1) / step * step - 1) as i32;
    match grid {
        Grid::Cubes | Grid::Hexagons => multiple(1),
        Grid::Triangles | Grid::Prisms => multiple(2),
        Grid::Spheres => (rows & !1) as i32,
        Grid::Rhombic => multiple(5),
        Grid::TetraOcta => multiple(6),
    }
}

/// The shift to take from the cells of a shape in the file's `grid`, to crop its empty margins.
pub(super) fn margin(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Cell {
    let low = Bounds::of(cells).low;
    low - grid.home(low)
}
