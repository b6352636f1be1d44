//! Runs a plan's work, on the calling thread or on a pool.

pub(crate) mod alarm;
pub(crate) mod count;
#[cfg(feature = "threads")]
mod cpus;
mod examine;
pub(crate) mod executor;
mod first;
#[cfg(feature = "threads")]
mod judged;
pub(crate) mod ledger;
mod list;
#[cfg(feature = "threads")]
mod pool;
pub(crate) mod resume;
pub(crate) mod runs;
#[cfg(feature = "threads")]
mod solutions;
pub(crate) mod stages;
mod symmetric;
mod workers;

pub use ledger::{Class, Count, Progress};
pub use workers::Workers;
#[cfg(feature = "threads")]
pub use {
    cpus::Cpu,
    judged::{Judged, JudgedSolutions, Seen},
    solutions::Solutions,
};
