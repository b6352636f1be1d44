//! Where cells stand when a shape is typed or printed in rows and layers.

use super::{Cell, Grid};

impl Grid {
    /// The column, row and layer of `cell`.
    ///
    /// Hexagons take every other column. Balls stand in square layers, each of which lies half a
    /// step to the right of the last and half a step down.
    pub fn to_page(self, cell: Cell) -> Cell {
        let Cell { x, y, z } = cell;
        match self {
            Self::Hexagons => Cell::new(2 * x + y, y, z),
            Self::Spheres => Cell::new((x - y - z) >> 1, (x + y - z) >> 1, z),
            _ => cell,
        }
    }

    /// The position that stands at a column, row and layer, if any does.
    pub fn off_page(self, spot: Cell) -> Option<Cell> {
        let Cell { x, y, z } = spot;
        match self {
            Self::Hexagons => ((x - y) & 1 == 0).then_some(Cell::new((x - y) / 2, y, z)),
            Self::Spheres => Some(Cell::new(x + y + z, y - x, z)),
            _ => Some(spot),
        }
    }

    /// The cells that stand for one cube of a box: a hexagon, a ball, a rhombus of two triangles,
    /// or the parts of a cube.
    pub(crate) fn unit(self, cube: Cell) -> Vec<Cell> {
        let Cell { x, y, z } = cube;
        let parts = |side: i32| {
            let corner = Cell::new(side * x, side * y, side * z);
            let at = |i| corner + Cell::new(i % side, i / side % side, i / (side * side));
            (0..side.pow(3)).map(at).filter(|&cell| self.holds(cell)).collect()
        };
        match self {
            Self::Cubes | Self::Hexagons => vec![cube],
            Self::Triangles | Self::Prisms => [0, 1].map(|i| Cell::new(2 * x + y + i, y, z)).into(),
            Self::Spheres => self.off_page(cube).into_iter().collect(),
            Self::Rhombic => parts(5),
            Self::TetraOcta => parts(3),
        }
    }
}
