//! Writes an exact cover, or a packing puzzle as one.

use std::io::Write;
use std::sync::Arc;

use crate::format::{WriteError, names};
use crate::{Puzzle, plan};

/// Writes `puzzle` for Knuth's DLX1 and DLX2: an item for each cell and each single piece, and an
/// option for each placement. The file knows no symmetry, so it has a solution for each packing.
///
/// # Errors
/// If the puzzle is malformed, or limits its copies or holes in a way that the format cannot.
pub fn write_dlx(mut out: impl Write, puzzle: &Puzzle) -> Result<(), WriteError> {
    puzzle.validate()?;
    let cover = match &puzzle.exact_cover {
        Some(cover) => Arc::clone(cover),
        None => plan::to_exact_cover(puzzle).map_err(WriteError::CannotHold)?.into(),
    };
    writeln!(out, "| {}", names::printable(&puzzle.name))?;
    write!(out, "{}", cover.primary_items().join(" "))?;
    match cover.secondary_items() {
        [] => writeln!(out)?,
        secondary => writeln!(out, " | {}", secondary.join(" "))?,
    }
    Ok((0..cover.option_count()).try_for_each(|index| writeln!(out, "{}", cover.option(index)))?)
}
