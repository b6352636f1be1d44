//! A plain model of the kernels' search trees, for estimating and splitting them.

mod crowd;
mod node;
mod sample;
mod tally;

pub use node::{Branching, Fork, Node, Tree};
pub use sample::{Parent, Sample, Sampler, TreeSize, probe};
