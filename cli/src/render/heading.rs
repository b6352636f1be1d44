//! The words at the top of a page or a sheet.

use std::path::Path;

use quader_draw::{Heading, layers};
use quader_engine::Puzzle;

use crate::flags::source::Source;

/// The puzzle's name, then its size or grid and `contents`. A BurrTools problem is often just "Problem",
/// so its file is named too.
pub fn heading(source: &Source, puzzle: &Puzzle, contents: &str) -> Heading {
    let is_burrtools = |path: &&Path| {
        path.extension().is_some_and(|it| {
            ["xmpuzzle", "xml", "gz"].iter().any(|end| it.eq_ignore_ascii_case(end))
        })
    };
    let stem = source.puzzle.as_deref().filter(is_burrtools).and_then(|path| path.file_stem());
    let title = match stem.map(|stem| stem.to_string_lossy()) {
        Some(stem) if !puzzle.name.contains(&*stem) => format!("{stem}: {}", puzzle.name),
        _ => puzzle.name.clone(),
    };
    let size = layers::size_in_words(puzzle)
        .map_or(puzzle.grid.to_string(), |size| size.replace('x', " × "));
    Heading { title, summary: format!("{size} · {contents}") }
}
