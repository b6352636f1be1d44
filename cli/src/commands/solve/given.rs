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
    for lettered::Lettered { label, line, piece, cells } in
        lettered::read(puzzle, &text).context(file.clone())?
    {
        match given.put(piece, &cells, &interrupt::watch()) {
            Err(Misplaced::Search(Error::Cancelled)) => interrupt::abandon(),
            put => put.with_context(|| format!("{file}: line {line}: {label}"))?,
        }
    }
    Ok(given)
}
