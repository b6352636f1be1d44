//! The pieces that `solve --given` finds in a drawing.

use std::path::Path;

use anyhow::{Context, Result};
use quader_draw::lettered::{self, Lettered};
use quader_engine::{Marked, Puzzle, format};

use crate::files::input;

const MOST_MIB: usize = 16;

pub fn read(path: &Path, puzzle: &Puzzle) -> Result<Vec<Marked>> {
    puzzle.require_shapes()?;
    let text = format::decode_text(&input::read(path, MOST_MIB)?);
    let (text, file) = (anstream::adapter::strip_str(&text).to_string(), input::label(path));
    let marked = |Lettered { label, line, piece, is_numbered, cells }| Marked {
        piece,
        cells,
        one_copy: is_numbered,
        name: format!("{file}: line {line}: {label}"),
    };
    Ok(lettered::read(puzzle, &text).context(file.clone())?.into_iter().map(marked).collect())
}
