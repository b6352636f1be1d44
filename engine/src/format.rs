//! Puzzle files, in and out: quader's text format, JSON, BurrTools' `.xmpuzzle` and Knuth's `.dlx`.

use std::io::Write;

pub use quader_model::format::*;

use crate::{Puzzle, plan};

/// Writes `puzzle` for Knuth's DLX1 and DLX2: an item for each cell and each single piece, and an
/// option for each placement. The file knows no symmetry, so it has a solution for each packing.
///
/// # Errors
/// If the puzzle is malformed, limits its copies or holes in a way that the format cannot, or has
/// more colours on one item than there are characters.
pub fn write_dlx(out: impl Write, puzzle: &Puzzle) -> Result<(), WriteError> {
    puzzle.validate()?;
    match &puzzle.exact_cover {
        Some(cover) => write_exact_cover(out, puzzle, cover),
        None => write_exact_cover(
            out,
            puzzle,
            &plan::to_exact_cover(puzzle).map_err(WriteError::CannotHold)?,
        ),
    }
}
