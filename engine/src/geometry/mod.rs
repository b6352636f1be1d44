//! Cells of the cube grid and the ways to turn them.

mod cell;
mod shape;
mod turn;

pub use cell::{Bounds, Cell};
pub(crate) use shape::Orientation;
pub use turn::Turn;
