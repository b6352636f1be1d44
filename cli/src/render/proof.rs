//! A proof as text.

use std::io::{self, Write};

use quader_draw::layers::{Mark, Terminal};
use quader_engine::Puzzle;
use quader_engine::proof::Proof;

/// The argument after the words `lead`, and the number of each cell.
pub fn write(
    terminal: &mut Terminal,
    lead: &str,
    puzzle: &Puzzle,
    proof: &Proof,
) -> io::Result<()> {
    writeln!(terminal.out, "{lead}: with these numbers, {}", proof.sentence(puzzle))?;
    let numbers = Vec::from_iter(proof.weights.iter().map(i64::to_string));
    let marks =
        proof.cells.iter().zip(&numbers).map(|(&at, text)| (at, Mark { text, piece: None }));
    terminal.layers(puzzle.grid, marks, ".")
}
