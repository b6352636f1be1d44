//! Where the cells of a shape stand in a drawing made of text.

use quader_model::grid::{Bounds, Turn};
use quader_model::{Cell, Grid};

/// Gives each cell of one shape a *spot*: its column, row and layer. A flat shape is laid down.
#[derive(Clone, Copy)]
pub(crate) struct Spots {
    /// The grid that the drawing looks like. A hexagonal layer of balls looks like hexagons.
    pub looks: Grid,
    pub bounds: Bounds,
    grid: Grid,
    turn: Turn,
}

impl Spots {
    pub fn new(grid: Grid, cells: &[Cell]) -> Self {
        let view = |looks, axes| Self::seen(grid, looks, axes, cells);
        let upright = view(grid, Turn::IDENTITY);
        let standing = [[0, 2, 1], [1, 2, 0]].map(Turn::swapping).into_iter();
        let is_flat = |view: &Self| view.bounds.size().z == 1;
        let laid_down = match grid {
            _ if is_flat(&upright) => None,
            Grid::Cubes => standing.map(|turn| view(grid, turn)).find(is_flat),
            Grid::Spheres => {
                let hexagonal = Turn::all().take(4).map(|turn| view(Grid::Hexagons, turn));
                standing.map(|turn| view(grid, turn)).chain(hexagonal).find(is_flat)
            }
            _ => None,
        };
        laid_down.unwrap_or(upright)
    }

    fn seen(grid: Grid, looks: Grid, turn: Turn, cells: &[Cell]) -> Self {
        let view = Self { looks, bounds: Bounds::default(), grid, turn };
        Self { bounds: Bounds::of(cells.iter().map(|&cell| view.of(cell))), ..view }
    }

    pub fn of(self, cell: Cell) -> Cell {
        let Cell { x, y, z } = self.grid.apply(self.turn, cell);
        let cell = if self.looks == self.grid { [x, y, z] } else { [y, z, (x - y - z) / 2] };
        self.looks.to_page(cell.into())
    }

    /// Whether a cell could stand at `spot`.
    pub fn has_cell(self, spot: Cell) -> bool {
        let in_layer = if self.looks.is_flat() { Cell { z: 0, ..spot } } else { spot };
        self.looks.off_page(in_layer).is_some_and(|cell| self.looks.holds(cell))
    }
}
