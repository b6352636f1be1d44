//! Which cells touch.

use super::{Cell, Grid, within_block};

/// Once around a hexagon.
pub(super) const AROUND_HEXAGON: [[i32; 2]; 6] =
    [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

impl Grid {
    /// The cells that share a face with `cell`, or the balls that touch it.
    pub fn neighbours(self, cell: Cell) -> Vec<Cell> {
        let mut steps = self.steps(cell);
        steps.retain(|step| step.z == 0 || !self.is_flat());
        steps.into_iter().map(|step| cell + step).collect()
    }

    /// The way to each neighbour, in the order of the solid's faces. Flat cells have a floor and a lid.
    pub(super) fn steps(self, cell: Cell) -> Vec<Cell> {
        let upright = [Cell::new(0, 0, -1), Cell::new(0, 0, 1)];
        let prism = |sides: &[[i32; 2]]| {
            sides.iter().map(|&[x, y]| Cell::new(x, y, 0)).chain(upright).collect()
        };
        match self {
            Self::Cubes => prism(&[[1, 0], [0, 1], [-1, 0], [0, -1]]),
            Self::Hexagons => prism(&AROUND_HEXAGON),
            Self::Triangles | Self::Prisms => prism(&[[1, 0], [-1, 0], [0, -tip(cell)]]),
            Self::Spheres => {
                let diagonals = [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter();
                diagonals
                    .flat_map(|[a, b]| [[a, b, 0], [a, 0, b], [0, a, b]])
                    .map(Cell::from)
                    .collect()
            }
            Self::Rhombic => {
                let [face, edge, along] = rhombic_axes(cell);
                vec![along - edge, Cell::default() - along - edge, edge - face, face]
            }
            Self::TetraOcta => match within_block(cell, 3) {
                Cell { x: 0, .. } => self.corners_around(cell),
                Cell { x, y, z } => {
                    [[x, 0, 0], [0, y, 0], [0, 0, z], [-x, -y, -z]].map(Cell::from).into()
                }
            },
        }
    }

    /// The steps from a regular tetrahedron to the four corners of its cube.
    pub(super) fn corners_around(self, middle: Cell) -> Vec<Cell> {
        let diagonals = (0..8).map(|signs| Cell::from([0, 1, 2].map(|i| (signs >> i & 1) * 2 - 1)));
        diagonals.filter(|&step| self.holds(middle + step)).collect()
    }
}

/// The way along `y` that a triangle's tip points.
pub(super) fn tip(cell: Cell) -> i32 {
    1 - 2 * ((cell.x + cell.y) & 1)
}

/// Unit steps towards the cube's face that a rhombic cell lies on, towards that face's edge, and along the edge.
pub(super) fn rhombic_axes(cell: Cell) -> [Cell; 3] {
    let offsets = within_block(cell, 5).axes();
    let unit = |offset: i32| if offset < 0 { -1 } else { 1 };
    [2, 1, 0].map(|far| offsets.map(|it| if it.abs() == far { unit(it) } else { 0 }).into())
}
