//! The files that a command names.

pub mod input;
pub mod output;
