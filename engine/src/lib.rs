//! Counts and lists the ways to pack polycubes or polyominoes into a shape.
//!
//! Build or load a [`Puzzle`], make a [`Plan`] of it, then count it or iterate over its solutions.
//!
//! ```
//! use quader_engine::{Cancel, Options, Piece, Plan, Puzzle, Target, Workers, builtin};
//!
//! // Three dominoes fill 2x3 in three ways, of which two are the same but turned.
//! let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(3, 3);
//! let puzzle = Puzzle::new("dominoes", Target::cuboid(2, 3, 1)?, vec![dominoes]);
//! let workers = Workers::pinned(Workers::available())?;
//! let cancel = Cancel::new();
//! let count = Plan::new(&puzzle, &Options::default())?.count(&workers, &cancel)?;
//! assert_eq!((count.solutions, count.total), (2, 3));
//!
//! // Built-in puzzles load by name; files load with `format::read`.
//! let soma = builtin::puzzle("soma").ok_or("no such puzzle")?;
//! let mut solutions = Plan::new(&soma, &Options::default())?.solutions(1, &cancel)?;
//! assert_eq!(solutions.next().ok_or("no solution")?.placed.len(), 7);
//!
//! // Any thread may cancel, with a clone of the switch.
//! cancel.cancel();
//! assert!(solutions.next().is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `threads` gives pools, estimates and timings; `files` adds checkpoints,
//! shards and batches. Without them the crate builds for WebAssembly, and works with
//! [`Workers::inline`] and [`Plan::visit_solutions`].

#![cfg_attr(
    not(feature = "files"),
    allow(dead_code, reason = "the executor also serves stored counts")
)]

pub mod apart;
#[cfg(feature = "files")]
mod batch;
pub mod builtin;
mod cancel;
pub mod design;
mod error;
#[cfg(feature = "threads")]
mod estimate;
pub mod family;
pub mod format;
// For quader's own crates only. It may change in any release.
#[doc(hidden)]
pub mod grid;
mod memory;
mod options;
mod partial;
mod plan;
mod puzzle;
mod run;
pub mod source;
#[cfg(feature = "files")]
mod store;
#[cfg(feature = "threads")]
mod timing;

/// For quader's own crates only. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::memory::MemoryLimit;
    pub use crate::run::alarm::Alarms;
}

pub use cancel::Cancel;
pub use error::Error;
pub use grid::{Cell, Grid, UnknownGrid};
pub use num_bigint::BigUint;
pub use options::{Isa, Kernel, Options, Symmetry, UnknownName};
pub use partial::{Misplaced, PartialPacking};
// For quader's own crates only. It may change in any release.
#[doc(hidden)]
pub use plan::count_lengths;
pub use plan::{PieceSymmetry, Plan, SymmetryClass, TargetSymmetry};
pub use puzzle::{
    Colour, Freedom, Group, InvalidPuzzle, Notes, Packing, Piece, PieceCell, Placed, Puzzle,
    Target, TargetCell, limits,
};
pub use run::{Class, Count, Progress, Workers};
#[cfg(feature = "files")]
pub use {
    batch::{Batch, Outcome, Row},
    store::{InvalidShard, Merge, MergeError, Merged, Shard, ShardResult},
};
#[cfg(feature = "threads")]
pub use {
    estimate::{Estimate, Interval},
    run::{Cpu, Judged, JudgedSolutions, Seen, Solutions},
    timing::{Prediction, Timing},
};
