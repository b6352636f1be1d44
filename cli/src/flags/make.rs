//! The flags that say how the pieces are made, for turning them and for printing them.

use quader_engine::{InvalidPuzzle, Puzzle};

use crate::process::exit::Usage;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct MakeFlags {
    /// The edge of a cube or triangle, or the width of a hexagon or ball, in millimetres [default: the puzzle's, or 10]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    cell: Option<f64>,
    /// The play between two pieces, in millimetres [default: the puzzle's, or 0.2]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    gap: Option<f64>,
    /// The edges of each cell are bevelled by this many millimetres [default: the puzzle's, or 0]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    bevel: Option<f64>,
}

impl MakeFlags {
    pub fn are_given(self) -> bool {
        self != Self::default()
    }

    pub fn apply(self, mut puzzle: Puzzle) -> Result<Puzzle, InvalidPuzzle> {
        puzzle.make = puzzle.make.with([self.cell, self.gap, self.bevel]);
        let advised = |fault: InvalidPuzzle| {
            InvalidPuzzle(format!(
                "the {fault}; give another --{}",
                fault.0.split(' ').next().unwrap_or("")
            ))
        };
        puzzle.make.check().map(|()| puzzle).map_err(advised)
    }

    /// The same, where a fault ends the command.
    pub fn require(self, puzzle: Puzzle) -> Result<Puzzle, Usage> {
        self.apply(puzzle).map_err(|fault| Usage(fault.0))
    }
}
