//! A quarter turn on the grid of cubes, with the path that keeps it clear of the other pieces.

use serde::{Deserialize, Serialize};

use crate::Cell;

/// A turn through 90 degrees about a line along an axis. It starts and ends on the grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuarterTurn {
    /// A step across the line, such as 1,0,0.
    pub from: Cell,
    /// The step that it is turned into.
    pub to: Cell,
    /// A point on the line. The centres of cells have whole coordinates.
    pub pivot: [f64; 3],
    /// Where the pieces are on the way: turned by so many degrees, and then shifted by so many
    /// cells along `from` and along `to`. Between two entries all three change evenly. The first is
    /// `[0, 0, 0]` and the last `[90, 0, 0]`.
    pub path: Vec<[f64; 3]>,
}

// A path that was proved holds no NaN.
impl Eq for QuarterTurn {}

impl QuarterTurn {
    /// Where a step points afterwards.
    pub fn turned(&self, step: Cell) -> Cell {
        let (ahead, aside) = (step.dot(self.from), step.dot(self.to));
        step + self.from * (-aside - ahead) + self.to * (ahead - aside)
    }

    /// Where `cell` lies afterwards.
    pub fn apply(&self, cell: Cell) -> Cell {
        let twice = Cell::from(self.pivot.map(|part| (2.0 * part) as i32));
        (self.turned(cell * 2 - twice) + twice).axes().map(|part| part / 2).into()
    }

    /// The furthest that the pieces shift on the way, in cells.
    pub fn shift(&self) -> f64 {
        self.path.iter().map(|[_, a, b]| (a * a + b * b).sqrt()).fold(0.0, f64::max)
    }
}
