//! The lines along which pieces slide. This is all that take-apart knows of a grid.

use crate::{Cell, Grid};

/// The most axes that any grid has.
pub const MOST_AXES: usize = 4;
/// The most cells that one cell passes through in one step, on any grid.
pub const LONGEST_STRIDE: usize = 2;

/// A direction of sliding. It cuts the grid into *lanes*: rows of cells that a sliding cell never
/// leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Along the rows of cubes.
    X,
    /// Along their columns.
    Y,
    /// From layer to layer.
    Z,
    /// Along the rows of triangles.
    Row,
    /// Along their strips in which `x` rises with `y`.
    Rising,
    /// Along their strips in which `x` falls as `y` rises.
    Falling,
}

impl Axis {
    /// The axes of a grid, if its pieces can slide.
    pub fn of(grid: Grid) -> Option<&'static [Self]> {
        match grid {
            Grid::Cubes => Some(&[Self::Z, Self::X, Self::Y]),
            Grid::Prisms | Grid::Triangles => {
                Some(&[Self::Z, Self::Row, Self::Rising, Self::Falling])
            }
            _ => None,
        }
    }

    /// The shortest shift along the axis.
    pub fn step(self) -> Cell {
        match self {
            Self::X => Cell::new(1, 0, 0),
            Self::Y => Cell::new(0, 1, 0),
            Self::Z => Cell::new(0, 0, 1),
            Self::Row => Cell::new(2, 0, 0),
            Self::Rising => Cell::new(1, 1, 0),
            Self::Falling => Cell::new(-1, 1, 0),
        }
    }

    /// The places along its lane that a cell advances in one step. All of them must be free.
    pub fn stride(self) -> usize {
        self.lane(self.step())[2] as usize
    }

    /// Two numbers that name the cell's lane, then its place along it. Shifting a cell adds the
    /// three numbers of the shift.
    #[inline]
    pub fn lane(self, Cell { x, y, z }: Cell) -> [i32; 3] {
        match self {
            Self::X | Self::Row => [y, z, x],
            Self::Y => [x, z, y],
            Self::Z => [x, y, z],
            Self::Rising => [(x - y) >> 1, z, x + y],
            Self::Falling => [(x + y + 1) >> 1, z, y - x],
        }
    }
}
