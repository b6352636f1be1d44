//! Draws puzzles and packings for the `quader` command. Its items may change in any release.
#![allow(missing_docs, reason = "only quader's own crates use it")]

mod build_order;
pub mod frame;
pub mod hourglass;
pub mod labels;
pub mod layers;
mod palette;
mod script;
mod spots;
pub mod stl;
pub mod svg;
pub mod viewer;
