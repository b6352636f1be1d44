//! How the pieces are made: the figures that the search for turns and the printer share.

use std::fmt;

use super::InvalidPuzzle;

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
    /// Starts with the name of the figure that is out of range.
    pub fn check(self) -> Result<(), InvalidPuzzle> {
        let (cell, finest) = (self.cell, self.cell / Self::FINEST.recip());
        let fault = |name: &str, length: f64, most: f64| {
            (length != 0.0 && !(finest..=most).contains(&length))
                .then(|| format!("{name} must be 0, or from {finest} to {most} millimetres"))
        };
        let fault = (!(1.0..=1000.0).contains(&cell))
            .then(|| "cell must be from 1 to 1000 millimetres".into())
            .or(fault("gap", self.gap, cell / 2.0))
            .or(fault("bevel", self.bevel, cell / 4.0));
        fault.map_or(Ok(()), |fault| Err(InvalidPuzzle(fault)))
    }
}

impl fmt::Display for Make {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, gap, bevel } = self;
        write!(f, "cell {cell} mm, gap {gap} mm, bevel {bevel} mm")
    }
}
