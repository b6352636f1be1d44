//! The pieces that `solve --given` finds in a drawing.

use std::path::Path;

use anyhow::{Context, Result};
use quader_draw::lettered;
use quader_engine::{Error, Misplaced, PartialPacking, Puzzle, format};

use crate::files::input;
use crate::process::interrupt;

const MOST_MIB: usize = 16;

pub fn read(path: &Path, puzzle: &Puzzle) -> Result<PartialPacking> {
    let text = format::decode_text(&input::read(path, MOST_MIB)?);
    let text = anstream::adapter::strip_str(&text).to_string();
    let (mut given, file) = (PartialPacking::new(puzzle), input::label(path));
    for lettered::Lettered { label, line, piece, is_numbered, cells } in
        lettered::read(puzzle, &text).context(file.clone())?
    {
        let entry = &puzzle.pieces[piece];
        let room = entry.cells.len() * if is_numbered { 1 } else { entry.max as usize };
        let put = match given.put(piece, &cells, &interrupt::watch()) {
            Err(Misplaced::Search(Error::Cancelled)) => interrupt::abandon(),
            // Marks that make no whole copies are a clue, if the piece has cells to spare.
            Err(Misplaced::Size { .. } | Misplaced::Shape | Misplaced::Division(_))
                if cells.len() < room =>
            {
                given.clue(piece, &cells, is_numbered)
            }
            put => put,
        };
        put.with_context(|| format!("{file}: line {line}: {label}"))?;
    }
    Ok(given)
}
