//! Puzzles as JSON.

pub(crate) mod read;
