//! Draws puzzles and packings for the `quader` command. Its items may change in any release.
#![allow(missing_docs, reason = "only quader's own crates use it")]

mod instructions;
pub mod labels;
pub mod layers;
pub mod lettered;
pub mod moves;
pub mod outline;
mod palette;
mod pose;
pub mod riddles;
pub mod scad;
mod script;
mod solid;
mod spots;
pub mod stl;
mod subject;
pub mod svg;
mod vector;
pub mod viewer;

pub use subject::Heading;
