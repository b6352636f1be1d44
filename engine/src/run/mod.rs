//! Runs a plan's work units on worker threads.

mod alarm;
mod batch;
mod checkpoint;
mod count;
mod cpus;
mod estimate;
pub(crate) mod fingerprint;
mod list;
mod measure;
pub(crate) mod schedule;
mod shard;
mod share;
mod sums;
mod workers;

pub use batch::{Batch, Outcome, Row};
pub use count::{Class, Count, Progress};
pub use cpus::Cpu;
pub use estimate::{Estimate, Interval};
pub use list::Solutions;
pub use measure::{Prediction, Timing};
pub use shard::{InvalidShard, Merge, MergeError, Merged, Shard, ShardResult};
pub use workers::Workers;
