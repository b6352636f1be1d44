//! Puzzles as JSON: one object for each, as a rule on a line of its own.

mod form;
mod read;
pub(super) mod records;
mod write;

pub(super) use read::{Open, Reader};
pub use write::write_json;

const VERSION: u32 = 1;
