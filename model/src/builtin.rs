//! The built-in puzzles and piece sets. Each is a file in the text format, under `puzzles/`.
//!
//! ```
//! use quader_model::{Puzzle, Target, builtin};
//!
//! let pieces = builtin::pieces("pentominoes").unwrap();
//! let puzzle = Puzzle::new("6x10", Target::cuboid(6, 10, 1)?, pieces);
//! assert_eq!(puzzle.pieces.len(), builtin::puzzle("ct").unwrap().pieces.len());
//! # Ok::<(), quader_model::InvalidPuzzle>(())
//! ```

pub use crate::format::library::{Entry, MADE, list, names, pieces, puzzle};
use crate::format::sets;
pub use crate::format::sets::burr::burr;
pub use crate::format::sets::is_expression;
use crate::{InvalidPuzzle, Puzzle};

/// The pieces that `expression` stands for, as a puzzle on their grid that has no target yet.
///
/// | expression | pieces |
/// |---|---|
/// | `soma`, `pentominoes` | those of a built-in name |
/// | `7-ominoes`, `6-cubes`, `5-hexes`, `7-iamonds` | every shape of so many cells, up to rotation in space |
/// | `one-sided-pentominoes` | each flat piece and its mirror image, never to be turned over |
/// | `pentominoes:Y,L` | those of these names |
/// | `tetrominoes+pentominoes` | those of both; a shape that comes twice gets two copies |
///
/// # Errors
/// If the expression is faulty, or a set would be too large.
pub fn set(expression: &str) -> Result<Puzzle, InvalidPuzzle> {
    sets::evaluate(expression).map_err(InvalidPuzzle)
}
