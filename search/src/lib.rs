//! Counts and lists exact covers. It knows no puzzle, file, thread pool or clock.
//!
//! This crate is for quader's own crates only, and may change in any release. Use `quader-engine`.
//!
//! ```text
//! Cover --Method--> Part --split--> Work --Jobs--> Worker --> Sums, or packings
//! ```

#![allow(missing_docs, reason = "plain fields and getters of an internal crate")]

mod bits;
mod cancel;
pub mod cost;
mod cover;
pub mod first;
mod jobs;
pub mod kernel;
mod method;
mod names;
mod needs;
pub mod split;
mod sums;
#[cfg(test)]
mod testing;
mod trail;
pub mod tree;
mod work;
mod worker;

pub use bits::simd::Isa;
pub use bits::transpose::open_planes_of;
pub use cancel::{Cancel, Clock};
pub use cover::{CellId, Cover, CoverRow, Demand, Paint, Position, Quota, RowId, Tallied};
pub use jobs::Jobs;
pub use method::{
    Alone, Cost, Counts, Crew, Disk, Halt, Means, Method, Opening, Scratch, Stage, Tally, Visit,
    Watcher,
};
pub use names::UnknownName;
pub use needs::Need;
pub use sums::Sums;
pub use work::{Part, Unit, Work};
pub use worker::{Tables, Worker};

/// The compiler's level of optimisation for the kernels.
pub const OPT_LEVEL: &str = env!("QUADER_OPT_LEVEL");
#[cfg(any(test, feature = "twins"))]
pub use bits::simd::twins;
