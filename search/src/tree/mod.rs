//! A plain model of the kernels' search trees, for estimating and splitting them.

mod crowd;
mod demands;
mod forced;
mod node;
mod sample;
mod tally;

pub use forced::forced_rows;
pub use node::{Branching, Fork, Node, Tree};
pub use sample::{Parent, Sample, Sampler, TreeSize, probe};
