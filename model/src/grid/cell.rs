//! A position on a grid.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// One cell of a [`Grid`](super::Grid). Flat shapes lie in a single `z` layer.
///
/// Cells sort by layer, then row, then column: `x` runs fastest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The layer.
    pub z: i32,
}

impl Cell {
    /// The cell in column `x`, row `y` and layer `z`.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// So many `steps` along axis 0, 1 or 2, which are `x`, `y` and `z`.
    pub fn along(axis: usize, steps: i32) -> Self {
        [0, 1, 2].map(|it| if it == axis { steps } else { 0 }).into()
    }

    /// How far it reaches in the direction of `step`.
    pub const fn dot(self, step: Self) -> i32 {
        self.x * step.x + self.y * step.y + self.z * step.z
    }

    /// Its `x`, `y` and `z`.
    pub const fn axes(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<[i32; 3]> for Cell {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Cell> for [i32; 3] {
    fn from(cell: Cell) -> Self {
        cell.axes()
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.z, self.y, self.x).cmp(&(other.z, other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Cell {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<i32> for Cell {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}

/// The smallest box around some cells, both corners included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The least `x`, `y` and `z`.
    pub low: Cell,
    /// The greatest.
    pub high: Cell,
}

impl Bounds {
    /// The box around `cells`; the origin alone if there are none.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let point = |cell| Self { low: cell, high: cell };
        let union = |a: Self, b: Self| Self {
            low: Cell::new(a.low.x.min(b.low.x), a.low.y.min(b.low.y), a.low.z.min(b.low.z)),
            high: Cell::new(a.high.x.max(b.high.x), a.high.y.max(b.high.y), a.high.z.max(b.high.z)),
        };
        cells.into_iter().map(point).reduce(union).unwrap_or_default()
    }

    /// Whether `cell` lies within.
    pub fn holds(self, cell: Cell) -> bool {
        (0..3).all(|i| (self.low.axes()[i]..=self.high.axes()[i]).contains(&cell.axes()[i]))
    }

    /// The number of cells along each axis.
    pub fn size(self) -> Cell {
        self.high - self.low + Cell::new(1, 1, 1)
    }
}
