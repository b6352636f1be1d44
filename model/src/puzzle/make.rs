//! How the pieces are made: the figures that the search for turns and the printer share.

use std::collections::BTreeSet;
use std::fmt;

use super::{InvalidPuzzle, Piece, Target};
use crate::grid::{Bounds, Cell, Grid};

/// Lengths in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Make {
    /// The edge of a cube or a triangle, or the width of a hexagon or a ball.
    pub cell: f64,
    /// The play between two pieces in a packing: each loses half of it on every side.
    pub gap: f64,
    /// How much of each face the bevel along its edges takes.
    pub bevel: f64,
}

// A valid puzzle holds no NaN.
impl Eq for Make {}

impl Default for Make {
    fn default() -> Self {
        Self { cell: 10.0, gap: 0.2, bevel: 0.0 }
    }
}

impl Make {
    /// The names of the figures in files and flags.
    pub const NAMES: [&str; 3] = ["cell", "gap", "bevel"];
    /// The shortest gap or bevel, in cells. In the 32-bit numbers of STL, much less would vanish.
    pub const FINEST: f64 = 0.001;

    /// The same with the cell, gap and bevel that are given.
    #[must_use]
    pub fn with(self, [cell, gap, bevel]: [Option<f64>; 3]) -> Self {
        Self {
            cell: cell.unwrap_or(self.cell),
            gap: gap.unwrap_or(self.gap),
            bevel: bevel.unwrap_or(self.bevel),
        }
    }

    /// The cell, gap and bevel, where they are not the defaults.
    pub fn stated(self) -> [Option<f64>; 3] {
        let usual = Self::default();
        [(self.cell, usual.cell), (self.gap, usual.gap), (self.bevel, usual.bevel)]
            .map(|(own, usual)| (own != usual).then_some(own))
    }

    /// The gap and the bevel in cells.
    pub fn in_cells(self) -> [f64; 2] {
        [self.gap, self.bevel].map(|length| length / self.cell)
    }

    /// Checks that such pieces can be made.
    ///
    /// # Errors
    /// Names the figure that is out of range, after `prefix`, such as the dashes of a flag.
    pub fn check(self, prefix: &str) -> Result<(), InvalidPuzzle> {
        let (cell, finest) = (self.cell, self.cell / Self::FINEST.recip());
        let fault = |name: &str, length: f64, most: f64| {
            (length != 0.0 && !(finest..=most).contains(&length))
                .then(|| format!("{name} must be 0, or from {finest} to {most} millimetres"))
        };
        let fault = (!(1.0..=1000.0).contains(&cell))
            .then(|| "cell must be from 1 to 1000 millimetres".into())
            .or(fault("gap", self.gap, cell / 2.0))
            .or(fault("bevel", self.bevel, cell / 4.0));
        fault.map_or(Ok(()), |fault| Err(InvalidPuzzle(format!("{prefix}{fault}"))))
    }
}

impl fmt::Display for Make {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, gap, bevel } = self;
        write!(f, "cell {cell} mm, gap {gap} mm, bevel {bevel} mm")
    }
}

/// How thick the walls of a box are, measured from the inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wall {
    millionths: u32,
}

impl Wall {
    /// A wall that is so many cells thick.
    ///
    /// # Errors
    /// Unless that is from 0.05 to 1.
    pub fn new(cells: f64) -> Result<Self, InvalidPuzzle> {
        let wall = Self { millionths: (cells * 1e6).round() as u32 };
        let fault = || InvalidPuzzle(format!("a wall is from 0.05 to 1 cell thick, not {cells}"));
        (0.05..=1.0).contains(&cells).then_some(wall).ok_or_else(fault)
    }

    /// Its thickness in cells.
    pub fn cells(self) -> f64 {
        f64::from(self.millionths) / 1e6
    }
}

/// The sides of a box on which its outermost layer of cells is only a thin wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThinSides {
    /// The step outwards through each of them, as the piece is drawn.
    pub outwards: Vec<Cell>,
    /// The cells that each loses from the outside.
    pub loss: f64,
}

impl Piece {
    /// What its [`wall`](Self::wall) thins: each side that its cavity does not reach. The cavity is
    /// what it leaves of `target` within its own bounds, or else all but their outermost layers.
    pub fn thin_sides(&self, target: &Target) -> ThinSides {
        let Some(wall) = self.wall else { return ThinSides::default() };
        let (bounds, cavity) = (Bounds::of(self.cells.iter().map(|it| it.at)), self.cavity(target));
        let mut outwards = Vec::new();
        for axis in (0..3).filter(|&axis| bounds.size().axes()[axis] > 1) {
            for (sign, end) in [(-1, bounds.low), (1, bounds.high)] {
                if cavity.iter().all(|cell| cell.axes()[axis] != end.axes()[axis]) {
                    outwards.push(Cell::along(axis, sign));
                }
            }
        }
        ThinSides { outwards, loss: 1.0 - wall.cells() }
    }

    /// The cells of `target` within its bounds that it leaves empty, where it first fits.
    fn cavity(&self, target: &Target) -> Vec<Cell> {
        let own = BTreeSet::from_iter(self.cells.iter().map(|it| it.at));
        let (bounds, first) = (Bounds::of(own.iter().copied()), self.cells[0].at);
        let as_placed = self.freedom.turns(Grid::Cubes).find_map(|turn| {
            let back = turn.inverse();
            let room = BTreeSet::from_iter(target.cells.iter().map(|it| back.apply(it.at)));
            let mut shifts = [first].into_iter().chain(room.clone()).map(|at| at - first);
            let shift = shifts.find(|&by| own.iter().all(|&at| room.contains(&(at + by))))?;
            Some(room.into_iter().map(move |at| at - shift))
        });
        as_placed
            .into_iter()
            .flatten()
            .filter(|at| bounds.holds(*at) && !own.contains(at))
            .collect()
    }

    /// Its thin sides as it lies on `placed`, with its cell `i` on `placed[i]`.
    pub fn thin_sides_at(&self, drawn: &ThinSides, placed: &[Cell]) -> ThinSides {
        let lies_so = |turn: &crate::grid::Turn| {
            let cells =
                self.cells.iter().map(|it| turn.apply(it.at - self.cells[0].at) + placed[0]);
            cells.eq(placed.iter().copied())
        };
        let turn = self.freedom.turns(Grid::Cubes).filter(|_| self.wall.is_some()).find(lies_so);
        let outwards = drawn.outwards.iter().filter_map(|&step| Some(turn?.apply(step)));
        ThinSides { outwards: outwards.collect(), loss: drawn.loss }
    }
}
