//! Puzzles as JSON: one object for each, as a rule on a line of its own.

mod form;
mod keys;
mod read;
pub(super) mod records;
mod shape;
mod solution;
mod write;

pub use keys::with_keys;
pub use solution::{SolutionLines, read_solution};

pub(super) use read::{Open, Reader};
pub use write::write_json;

/// What is written, and what an object that states no version is read as.
const VERSION: u32 = 2;
