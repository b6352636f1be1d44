//! Targets whose opposite sides are joined: rings and tori.

use std::fmt;
use std::str::FromStr;

use super::{InvalidPuzzle, Placed, Puzzle};
use crate::grid::{Bounds, Cell};

const AXES: [char; 3] = ['x', 'y', 'z'];

/// For `x`, `y` and `z`, whether a piece that leaves the target's box on one side comes back on the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap(pub [bool; 3]);

impl Wrap {
    /// Whether any axis wraps.
    pub fn is_some(self) -> bool {
        self.0.contains(&true)
    }

    /// Where `cell` comes to lie in a target with these `bounds`.
    pub fn cell(self, bounds: Bounds, cell: Cell) -> Cell {
        let (low, size) = (bounds.low.axes(), bounds.size().axes());
        let along = |axis: usize| match self.0[axis] {
            true => low[axis] + (cell.axes()[axis] - low[axis]).rem_euclid(size[axis]),
            false => cell.axes()[axis],
        };
        [0, 1, 2].map(along).into()
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes = AXES.into_iter().zip(self.0).filter_map(|(axis, wraps)| wraps.then_some(axis));
        f.pad(&if self.is_some() { String::from_iter(axes) } else { "none".into() })
    }
}

impl FromStr for Wrap {
    type Err = InvalidPuzzle;

    fn from_str(text: &str) -> Result<Self, InvalidPuzzle> {
        let letters = text.to_ascii_lowercase().replace([',', ' ', '\t'], "");
        let wrap = Self(AXES.map(|axis| letters.contains(axis)));
        if letters != "none" && (!wrap.is_some() || letters.len() != wrap.to_string().len()) {
            return Err(InvalidPuzzle("name each axis that wraps once, as in x, xy or xyz".into()));
        }
        Ok(wrap)
    }
}

impl Puzzle {
    /// Checks that the target does not wrap. `what` names the thing that needs this.
    ///
    /// # Errors
    /// If it does.
    pub fn require_edges(&self, what: &str) -> Result<(), InvalidPuzzle> {
        let refusal = || InvalidPuzzle(format!("{what} needs a target that does not wrap"));
        if self.wrap.is_some() { Err(refusal()) } else { Ok(()) }
    }

    /// Whether a piece lies on both sides of a joined edge, so that a picture shows it in parts.
    pub fn crosses_seam(&self, placed: &Placed) -> bool {
        let distance = |a: Cell, b: Cell| {
            let [a, b] = [a, b].map(|cell| self.grid.centre(cell));
            (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>()
        };
        let own = |index: usize| self.pieces[placed.piece].cells[index].at;
        let is_torn = |(a, b): (usize, usize)| {
            (distance(placed.cells[a], placed.cells[b]) - distance(own(a), own(b))).abs() > 0.01
        };
        self.wrap.is_some()
            && (1..placed.cells.len()).flat_map(|it| [(0, it), (it - 1, it)]).any(is_torn)
    }
}
