//! Counts and lists the ways to pack polycubes or polyominoes into a shape.
//!
//! There is one way in. [`run`] takes a [`Query`] and a [`Host`], passes on each [`Event`], and
//! returns an [`Answer`].
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use quader_engine::native::Machine;
//! use quader_engine::{Counting, Event, Goal, Listing, Piece, Puzzle, Query, Target, builtin, run};
//!
//! // Three dominoes fill 2x3 in three ways, of which two are the same but turned.
//! let dominoes = Piece::new("D", [[0, 0, 0], [1, 0, 0]]).copies(3, 3);
//! let puzzle = Puzzle::new("dominoes", Target::cuboid(2, 3, 1)?, vec![dominoes]);
//! let machine = Machine::pinned(Machine::available())?;
//! let query = Query::new(puzzle, Goal::Count(Counting::default()));
//! let count = run(&query, &machine, &mut |_| ControlFlow::Continue(()))?.count;
//! assert_eq!((count.solutions, count.total), (2_u8.into(), 3_u8.into()));
//!
//! // Built-in puzzles load by name; files load with `format::read`.
//! let soma = builtin::puzzle("soma").ok_or("no such puzzle")?;
//! let mut first = None;
//! run(&Query::new(soma, Goal::List(Listing::default())), &machine, &mut |event| {
//!     let Event::Solution(solution) = event else { return ControlFlow::Continue(()) };
//!     first = Some(solution.packing);
//!     ControlFlow::Break(())
//! })?;
//! assert_eq!(first.ok_or("no solution")?.placed.len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `native` gives the host of a real machine. Without it the crate touches no
//! thread, clock or file, and runs as WebAssembly on an [`Inline`] host.

mod answer;
pub mod apart;
pub mod benchmark;
pub mod design;
mod error;
pub mod format;
mod goal;
mod host;
pub mod json;
#[cfg(feature = "native")]
pub mod native;
mod options;
mod plan;
mod query;
mod run;
mod store;

pub use answer::{Answer, Best, Class, Count, Effort, End, Event, Progress, Stats};
pub use error::Error;
pub use goal::batch::{Recurrences, Summary};
pub use goal::estimate::{Estimate, Interval};
pub use goal::run;
pub use host::{Checkpoint, Host, Inline, Pool, Purpose, StageStore};
pub use num_bigint::BigUint;
pub use options::{ByCopies, Kernel, Moves, Options, Symmetry};
pub use plan::{Facts, PieceFacts, SymmetryClass};
pub use quader_model::*;
pub use quader_search::{Cancel, Clock, Isa, Scratch, UnknownName};
pub use query::{Batch, Counting, Goal, Listing, Marked, Objective, Only, Query, Sampling, Sort};
pub use store::{InvalidShard, Merge, MergeError, Shard, ShardResult};
