//! The grids that puzzles lie on: their cells, neighbours, turns and shifts.
//!
//! A *shift* adds the same numbers to all cells of a shape. Only some keep each cell's solid as it
//! is: those between two cells with the same [`home`](Grid::home). A [`Turn`] is a matrix that acts
//! on a cell's *point*, which is its centre in whole numbers.

mod cell;
mod frame;
mod neighbours;
mod packed;
mod page;
mod rotate;
mod solid;
mod turn;

use std::fmt;
use std::str::FromStr;

pub use cell::{Bounds, Cell};
pub use frame::{Colour, Frame, Orientation};
pub use solid::{Face, Solid};
pub use turn::Turn;

/// How space is cut into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Grid {
    /// Cubes, and so squares.
    #[default]
    Cubes,
    /// Hexagons at `z` = 0. The neighbours of 0,0 are ±(1,0), ±(0,1) and ±(1,-1).
    Hexagons,
    /// The layer `z` = 0 of [`Prisms`](Self::Prisms).
    Triangles,
    /// Triangular prisms, in rows along `x`. Where `x + y` is even, the tip points towards higher `y`.
    Prisms,
    /// Closely packed balls, where `x + y + z` is even.
    Spheres,
    /// Cubes cut into 24 tetrahedra, each cube spread over 5x5x5 positions.
    Rhombic,
    /// Cubes cut into a regular tetrahedron and four corners, each cube spread over 3x3x3 positions.
    TetraOcta,
}

/// A word that names no grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", Grid::ALL.iter().map(|grid| grid.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownGrid;

impl Grid {
    /// Every grid.
    pub const ALL: &[Self] = &[
        Self::Cubes,
        Self::Hexagons,
        Self::Triangles,
        Self::Prisms,
        Self::Spheres,
        Self::Rhombic,
        Self::TetraOcta,
    ];

    /// The grid's name in puzzle files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cubes => "cubes",
            Self::Hexagons => "hexagons",
            Self::Triangles => "triangles",
            Self::Prisms => "prisms",
            Self::Spheres => "spheres",
            Self::Rhombic => "rhombic",
            Self::TetraOcta => "tetra-octa",
        }
    }

    /// Whether the grid has only the layer `z` = 0.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Hexagons | Self::Triangles)
    }

    /// Whether its whole turns only swap and reverse the axes.
    pub fn is_square(self) -> bool {
        !matches!(self, Self::Hexagons | Self::Triangles | Self::Prisms)
    }

    /// Whether the shapes of `other` are shapes of this grid, as those of triangles are of prisms.
    pub fn includes(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Prisms, Self::Triangles)
    }

    /// Whether the grid has a cell at this position.
    pub fn holds(self, at: Cell) -> bool {
        match self {
            Self::Cubes | Self::Prisms => true,
            Self::Hexagons | Self::Triangles => at.z == 0,
            Self::Spheres => !is_odd(at),
            Self::Rhombic => {
                let mut distances = within_block(at, 5).axes().map(i32::abs);
                distances.sort_unstable();
                distances == [0, 1, 2]
            }
            Self::TetraOcta => {
                let Cell { x, y, z } = within_block(at, 3);
                [x, y, z] == [0; 3] || x * y * z == if is_odd(block(at, 3)) { -1 } else { 1 }
            }
        }
    }

    /// Where shifts take a position nearest to the origin, with no coordinate below zero.
    /// A shift leads from one position to another just if they have the same home.
    #[inline]
    pub fn home(self, at: Cell) -> Cell {
        match self {
            Self::Cubes | Self::Hexagons => Cell::default(),
            Self::Triangles | Self::Prisms => Cell::new((at.x + at.y) & 1, 0, 0),
            Self::Spheres => Cell::new(is_odd(at).into(), 0, 0),
            Self::Rhombic => at.axes().map(|value| value.rem_euclid(5)).into(),
            Self::TetraOcta => {
                let inside = Cell::from(at.axes().map(|value| value.rem_euclid(3)));
                inside + Cell::new(3 * i32::from(is_odd(block(at, 3))), 0, 0)
            }
        }
    }

    /// The rotations and reflections, the identity first.
    ///
    /// They are a group, but for the last 192 of the spheres: those fit only some shapes.
    pub fn turns(self) -> &'static [Turn] {
        match self {
            Self::Cubes | Self::Rhombic | Self::TetraOcta => &turn::OF_CUBES,
            Self::Hexagons | Self::Triangles | Self::Prisms => &turn::OF_HEXAGONS,
            Self::Spheres => &turn::OF_SPHERES,
        }
    }

    /// The reflection that reverses each row along `x`.
    pub fn mirror(self) -> Turn {
        match self {
            Self::Hexagons | Self::Triangles | Self::Prisms => Turn::MIRROR_SLANTED_X,
            _ => Turn::MIRROR_X,
        }
    }

    /// Turns a cell about the origin, which `turn` must take onto the grid.
    #[inline(always)]
    pub fn apply(self, turn: Turn, cell: Cell) -> Cell {
        self.cell_at(turn.apply(self.point(cell)))
    }

    /// The images of `cells`, up to a shift; `None` if this turn takes the shape off the grid.
    pub fn turned(self, turn: Turn, cells: impl IntoIterator<Item = Cell>) -> Option<Vec<Cell>> {
        let mut cells = cells.into_iter().peekable();
        let pivot = cells.peek().copied().unwrap_or_default();
        let mut images = Vec::with_capacity(cells.size_hint().0);
        for cell in cells {
            images.push(self.image(turn, cell, pivot)?);
        }
        Some(images)
    }

    /// Where `cell` goes when a shape that holds `pivot` is turned, if that is on the grid.
    #[inline(always)]
    fn image(self, turn: Turn, cell: Cell, pivot: Cell) -> Option<Cell> {
        if turn.is_whole() {
            Some(self.apply(turn, cell))
        } else {
            turn.apply_exactly(cell - pivot)
        }
    }

    /// The distinct results of `turns`, sorted, so that equal shapes have equal lists.
    pub fn orientations(
        self,
        shape: &[(Cell, Colour)],
        turns: impl IntoIterator<Item = Turn>,
    ) -> Vec<Orientation> {
        Frame::plain(self).orientations(shape, turns)
    }

    /// On the grids of hexagons and triangles, a point's `x` and `y` run along axes 60° apart.
    #[inline]
    fn point(self, cell: Cell) -> Cell {
        let Cell { x, y, z } = cell;
        match self {
            Self::Cubes | Self::Hexagons | Self::Spheres => cell,
            Self::Triangles | Self::Prisms => {
                let third = 1 + ((x + y) & 1);
                Cell::new(3 * ((x - y) >> 1) + third, 3 * y + third, z)
            }
            Self::Rhombic | Self::TetraOcta => cell + cell + Cell::new(1, 1, 1),
        }
    }

    #[inline]
    fn cell_at(self, point: Cell) -> Cell {
        let Cell { x, y, z } = point;
        match self {
            Self::Cubes | Self::Hexagons | Self::Spheres => point,
            Self::Triangles | Self::Prisms => Cell::new((2 * x + y) / 3 - 1, y.div_euclid(3), z),
            Self::Rhombic | Self::TetraOcta => Cell::new(x >> 1, y >> 1, z >> 1),
        }
    }
}

fn is_odd(at: Cell) -> bool {
    (at.x ^ at.y ^ at.z) & 1 == 1
}

/// The cube that a position belongs to, where each is spread over `side` positions along an axis.
fn block(at: Cell, side: i32) -> Cell {
    at.axes().map(|value| value.div_euclid(side)).into()
}

/// A position as seen from the middle of its block.
fn within_block(at: Cell, side: i32) -> Cell {
    at.axes().map(|value| value.rem_euclid(side) - side / 2).into()
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grid {
    type Err = UnknownGrid;
    fn from_str(name: &str) -> Result<Self, UnknownGrid> {
        let named = Self::ALL.iter().find(|grid| grid.name().eq_ignore_ascii_case(name));
        named.copied().ok_or(UnknownGrid)
    }
}

#[cfg(test)]
mod tests;
