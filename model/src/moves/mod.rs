//! How the pieces of a packing move.

mod axis;
mod order;
mod quarter;
mod separation;

pub use axis::{Axis, LONGEST_STRIDE, MOST_AXES};
pub use order::{Insertion, build_order};
pub use quarter::QuarterTurn;
pub use separation::{Lock, Move, Separation, WithTurns};
