//! Puzzles as JSON: one object for each, as a rule on a line of its own.

mod form;
mod read;
pub(super) mod records;
mod shape;
mod solution;
mod write;

pub use solution::SolutionLines;

pub(super) use read::{Open, Reader};
pub use write::write_json;

/// What is written, and what an object that states no version is read as.
const VERSION: u32 = 2;
