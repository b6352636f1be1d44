//! Knuth's format for exact covers: a line of items, and then a line for each option.

mod read;
mod write;

pub(super) use read::{is_meant, read};
pub use write::write_dlx;
