//! The space that each cell takes up.
//!
//! A cube has side 1 and its lowest corner at the cell's coordinates; so has a cube that is cut into
//! tetrahedra, at its block's. Triangles have side 1, hexagons and balls width 1, prisms height 1.

use std::array::from_fn;
use std::f64::consts::FRAC_1_SQRT_2;

use super::neighbours::{AROUND_HEXAGON, rhombic_axes, tip};
use super::{Cell, Grid, block, within_block};

/// The height of an equilateral triangle of side 1.
const ROW: f64 = 0.866_025_403_784_438_6;

/// The shape of one cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    /// A ball, which touches its neighbours.
    Ball {
        /// Its centre.
        centre: [f64; 3],
        /// Its radius.
        radius: f64,
    },
    /// A convex polyhedron.
    Polyhedron(Vec<Face>),
}

/// One face of a polyhedron.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Anticlockwise from outside, if `x`, `y`, `z` are right-handed. A corner that cells share has
    /// the very same numbers in each.
    pub corners: Vec<[f64; 3]>,
    /// The position across the face. On a flat grid, those above and below are no cells.
    pub neighbour: Cell,
}

impl Grid {
    /// The solid of `cell`.
    pub fn solid(self, cell: Cell) -> Solid {
        let centre = self.centre(cell);
        if self == Self::Spheres {
            return Solid::Ball { centre, radius: 0.5 };
        }
        let face = |(corners, step): (Vec<Cell>, Cell)| {
            let mut corners: Vec<_> = corners.into_iter().map(|it| self.in_space(it)).collect();
            let [a, b, c]: [[f64; 3]; 3] = from_fn(|n| from_fn(|i| corners[n][i] - centre[i]));
            let term = |i: usize, j: usize, k: usize| a[i] * (b[j] * c[k] - b[k] * c[j]);
            if term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0.0 {
                corners.reverse();
            }
            Face { corners, neighbour: cell + step }
        };
        Solid::Polyhedron(self.faces(cell).into_iter().zip(self.steps(cell)).map(face).collect())
    }

    /// The centre of gravity of `cell`'s solid.
    pub fn centre(self, cell: Cell) -> [f64; 3] {
        if self == Self::Spheres {
            return self.in_space(cell);
        }
        // Each corner lies on three faces.
        let corners = self.faces(cell).concat();
        let sum = self.in_space(corners.iter().fold(Cell::default(), |sum, &it| sum + it));
        sum.map(|value| value / corners.len() as f64)
    }

    /// Scales the whole numbers in which corners are given.
    fn in_space(self, corner: Cell) -> [f64; 3] {
        let [x, y, z] = corner.axes().map(f64::from);
        match self {
            Self::Cubes => [x, y, z],
            Self::Hexagons => [(2.0 * x + y) / 6.0, y * ROW / 3.0, z],
            Self::Triangles | Self::Prisms => [x / 2.0, y * ROW, z],
            Self::Spheres => [x, y, z].map(|value| value * FRAC_1_SQRT_2),
            Self::Rhombic | Self::TetraOcta => [x, y, z].map(|value| value / 2.0),
        }
    }

    /// The corners around each face, in the order of the steps to the neighbours.
    fn faces(self, cell: Cell) -> Vec<Vec<Cell>> {
        let Cell { x, y, z } = cell;
        let middle = |side| block(cell, side) + block(cell, side) + Cell::new(1, 1, 1);
        match self {
            Self::Cubes => prism(&[[x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]], z),
            Self::Hexagons => {
                let corner = |side: usize| {
                    let ([a, b], [c, d]) = (AROUND_HEXAGON[(side + 5) % 6], AROUND_HEXAGON[side]);
                    [3 * x + a + c, 3 * y + b + d]
                };
                prism(&from_fn::<_, 6, _>(corner), z)
            }
            Self::Triangles | Self::Prisms => {
                let base = y + i32::from(tip(cell) < 0);
                prism(&[[x + 2, base], [x + 1, base + tip(cell)], [x, base]], z)
            }
            Self::Spheres => Vec::new(),
            Self::Rhombic => {
                let [face, edge, along] = rhombic_axes(cell);
                let (centre, on_edge) = (middle(5), middle(5) + face + edge);
                tetrahedron([on_edge - along, on_edge + along, centre + face, centre])
            }
            Self::TetraOcta => match within_block(cell, 3) {
                Cell { x: 0, .. } => {
                    let corners = self.corners_around(cell);
                    tetrahedron(from_fn(|index| middle(3) - corners[index]))
                }
                Cell { x, y, z } => {
                    let corners = [[-x, y, z], [x, -y, z], [x, y, -z], [x, y, z]];
                    tetrahedron(corners.map(|corner| middle(3) + corner.into()))
                }
            },
        }
    }
}

/// The wall from each corner to the next, then the floor and the lid.
fn prism(outline: &[[i32; 2]], floor: i32) -> Vec<Vec<Cell>> {
    let at = |index: usize, z| {
        let [x, y] = outline[index % outline.len()];
        Cell::new(x, y, z)
    };
    let wall = |i| vec![at(i, floor), at(i + 1, floor), at(i + 1, floor + 1), at(i, floor + 1)];
    let level = |z| (0..outline.len()).map(|index| at(index, z)).collect();
    (0..outline.len()).map(wall).chain([floor, floor + 1].map(level)).collect()
}

/// The face opposite each corner.
fn tetrahedron(corners: [Cell; 4]) -> Vec<Vec<Cell>> {
    (0..4).map(|index| (1..4).map(|step| corners[(index + step) % 4]).collect()).collect()
}
