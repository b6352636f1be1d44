//! Knuth's format for exact covers: a line of items, and then a line for each option.

mod alias;
mod read;
mod write;

pub use read::exact_cover;
pub(super) use read::{is_marked, read, unmarked_items};
pub use write::write_exact_cover;
