//! Solvers for hourglass puzzles and cryptarithms that explain their answers.
//!
//! Each has one way in: a `Request` is plain data, and its `answer` is a `Report` that serialises
//! to the JSON of the command line. The crate has no thread, clock or file. A long search asks the
//! caller's `is_stopped` from time to time.

pub mod cryptarithm;
pub mod hourglass;
mod list;
mod phrases;
mod sample;

pub use list::{Line, Row};
pub use phrases::joined;
pub use sample::Sample;

/// Says whether a search is to give up.
pub type IsStopped<'a> = &'a dyn Fn() -> bool;
