//! The lines along which pieces slide. This is all that take-apart knows of a grid.

use crate::{Cell, Error, Puzzle};

/// The most axes that any grid has.
pub(super) const MOST_AXES: usize = 4;
/// The most cells that one cell passes through in one step, on any grid.
pub(super) const LONGEST_STRIDE: usize = 2;

/// A direction of sliding. It cuts the grid into *lanes*: rows of cells that a sliding cell never
/// leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    /// The upright axis comes first, so that of equal moves the one shown is a lift.
    pub const CUBES: &[Self] = &[Self::Z, Self::X, Self::Y];

    /// The axes of the puzzle's grid.
    pub fn of(_puzzle: &Puzzle) -> Result<&'static [Self], Error> {
        Ok(Self::CUBES)
    }

    /// The shortest shift along the axis.
    pub fn step(self) -> Cell {
        match self {
            Self::X => Cell::new(1, 0, 0),
            Self::Y => Cell::new(0, 1, 0),
            Self::Z => Cell::new(0, 0, 1),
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
            Self::X => [y, z, x],
            Self::Y => [x, z, y],
            Self::Z => [x, y, z],
        }
    }
}
