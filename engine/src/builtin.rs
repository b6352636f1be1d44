//! The built-in puzzles and piece sets. Each is a file in the text format, under `puzzles/`.
//!
//! ```
//! use quader_engine::{Puzzle, Target, builtin};
//!
//! let pieces = builtin::pieces("pentominoes").unwrap();
//! let puzzle = Puzzle::new("6x10", Target::cuboid(6, 10, 1)?, pieces);
//! assert_eq!(puzzle.pieces.len(), builtin::puzzle("ct").unwrap().pieces.len());
//! # Ok::<(), quader_engine::InvalidPuzzle>(())
//! ```

pub use crate::format::library::{Entry, list, pieces, puzzle};
