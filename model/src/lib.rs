//! Packing puzzles as data: grids, puzzles, exact covers, packings, moves, and their file formats.
//!
//! It searches nothing and opens no file: bytes go in, and bytes come out. `quader-engine` answers
//! questions about these puzzles, and exports all that is here.

pub mod builtin;
pub mod family;
pub mod format;
pub mod grid;
pub mod moves;
mod puzzle;

pub use grid::{Cell, Grid, UnknownGrid};
pub use puzzle::*;
