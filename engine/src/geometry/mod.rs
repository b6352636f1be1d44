//! What the planner uses of the cube grid.

mod shape;

pub use crate::grid::{Bounds, Cell, Turn};
pub(crate) use shape::Orientation;
