//! Taking apart with quarter turns as well as slides, for the pieces as they are made.
//!
//! A turn is looked for in four stages, each of which passes few on to the next. `jam` drops those
//! that cannot even start. `raster` finds the pivots about which one may end, and a rough way.
//! `path` pushes that way clear of the other pieces, and `proof` shows it free of collisions. Only
//! the last has to be right for a way to be true. A fault in the others can only hide a way.

mod bar;
mod forms;
mod gaps;
mod jam;
mod path;
mod planner;
mod proof;
mod raster;
mod scene;
mod search;
mod turner;

pub(crate) use gaps::Allowance;
pub use search::MOST_IN_ALL_GROUPS;
pub(crate) use turner::Turner;

use crate::Make;

/// The gap and the bevel in cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Play {
    gap: f64,
    bevel: f64,
}

impl From<Make> for Play {
    /// Pieces that touch have no clearance to step by, so the gap is at least the finest.
    fn from(make: Make) -> Self {
        let [gap, bevel] = make.in_cells();
        Self { gap: gap.max(Make::FINEST), bevel }
    }
}
