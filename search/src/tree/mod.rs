//! A plain model of the kernels' search trees, for estimating and splitting them.

mod node;
mod sample;

pub use node::{Branching, Fork, Node, Tree};
pub use sample::{Parent, Sample, Sampler, TreeSize, probe};
