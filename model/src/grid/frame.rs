//! The distinct ways in which a coloured shape can lie, with its cells in some order.

use std::cmp::Reverse;

use super::{Cell, Grid, Turn, packed};

/// A colour of a cell, from 1 to [`limits::COLOURS`](crate::limits::COLOURS). Zero is neutral and fits everything.
pub type Colour = u8;

/// Gives each cell of a grid a *position*, and so an order. A shift of the cells is one of their
/// positions, so it keeps that order.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The grid whose cells are ordered.
    pub grid: Grid,
    turn: Turn,
    /// Whether balls go by their places on the page, where rows and columns touch as cubes do.
    paged: bool,
    axes: [u8; 3],
}

/// A shape turned one way.
#[derive(Clone, Debug)]
pub struct Orientation {
    /// The positions in rising order, shifted so that the first cell is at its [home](Grid::home).
    pub cells: Vec<(Cell, Colour)>,
    /// The first turn that gives them.
    pub turn: Turn,
}

impl Frame {
    /// The frame in which each cell is its own position.
    pub fn plain(grid: Grid) -> Self {
        Self { grid, turn: Turn::IDENTITY, paged: false, axes: [0, 1, 2] }
    }

    /// The frame in which to fill `target`: the one with the smallest cross-sections along `z`, and
    /// then along `y`, which keeps the open front short.
    pub fn filling(grid: Grid, target: &[Cell]) -> Self {
        let tried = |&turn: &Turn| {
            let mut frame = Self { turn, paged: grid == Grid::Spheres, ..Self::plain(grid) };
            let positions: Vec<Cell> = target.iter().map(|&cell| frame.position(cell)).collect();
            let mut fronts = [0, 1, 2].map(|axis| widest_section(&positions, axis));
            if Grid::Prisms.includes(grid) {
                // Only every other triangle of a row touches the next row.
                fronts = [2 * fronts[0], fronts[1], 2 * fronts[2]];
            }
            frame.axes.sort_by_key(|&axis| Reverse(fronts[usize::from(axis)]));
            fronts.sort_unstable();
            (fronts, frame)
        };
        // Where rows can run askew to the axes, a turn brings other rows into line.
        let turns = match grid {
            Grid::Hexagons | Grid::Triangles | Grid::Prisms => &grid.turns()[..3],
            Grid::Spheres => &grid.turns()[..48],
            _ => &grid.turns()[..1],
        };
        turns.iter().map(tried).min_by_key(|tried| tried.0).map_or(Self::plain(grid), |it| it.1)
    }

    /// Where `cell` lies in this frame.
    #[inline(always)]
    pub fn position(self, cell: Cell) -> Cell {
        let is_turned = self.turn != Turn::IDENTITY;
        self.arranged(if is_turned { self.grid.apply(self.turn, cell) } else { cell })
    }

    /// Each of `shape`'s distinct results of `turns`, sorted, so that equal shapes have equal lists.
    pub fn orientations(
        self,
        shape: &[(Cell, Colour)],
        turns: impl IntoIterator<Item = Turn>,
    ) -> Vec<Orientation> {
        if self.grid == Grid::Cubes && packed::suits(shape) {
            return packed::orientations(shape, turns, |cell| self.position(cell));
        }
        let turned = |turn| Some(Orientation { cells: self.turned(shape, turn)?, turn });
        let mut all: Vec<Orientation> = turns.into_iter().filter_map(turned).collect();
        all.sort_by(|a, b| a.cells.cmp(&b.cells));
        all.dedup_by(|a, b| a.cells == b.cells);
        all
    }

    /// The [cells](Orientation::cells) of one orientation; `None` if `turn` takes `shape` off the grid.
    pub fn turned(self, shape: &[(Cell, Colour)], turn: Turn) -> Option<Vec<(Cell, Colour)>> {
        let mut cells = Vec::new();
        self.turn_into(shape, turn, &mut cells).map(|()| cells)
    }

    /// The same, in place of `cells`.
    pub fn turn_into(
        self,
        shape: &[(Cell, Colour)],
        turn: Turn,
        cells: &mut Vec<(Cell, Colour)>,
    ) -> Option<()> {
        shape.clone_into(cells);
        let pivot = shape.first().map(|cell| cell.0).unwrap_or_default();
        for (at, _) in cells.iter_mut() {
            *at = self.position(self.grid.image(turn, *at, pivot)?);
        }
        cells.sort_unstable();
        let shift = cells.first().map(|&(first, _)| first - self.home(first)).unwrap_or_default();
        cells.iter_mut().for_each(|(at, _)| *at = *at - shift);
        Some(())
    }

    /// A shift leads from one position to another just if they have the same home.
    #[inline]
    pub fn home(self, position: Cell) -> Cell {
        if self.paged {
            return Cell::default();
        }
        let mut turned = [0; 3];
        for (axis, value) in self.axes.into_iter().zip(position.axes()) {
            turned[usize::from(axis)] = value;
        }
        self.arranged(self.grid.home(turned.into()))
    }

    #[inline(always)]
    fn arranged(self, turned: Cell) -> Cell {
        let Cell { x, y, z } = if self.paged { self.grid.to_page(turned) } else { turned };
        let pick = |axis: u8| match axis {
            0 => x,
            1 => y,
            _ => z,
        };
        Cell::new(pick(self.axes[0]), pick(self.axes[1]), pick(self.axes[2]))
    }
}

fn widest_section(positions: &[Cell], axis: usize) -> usize {
    let mut layers: Vec<i32> = positions.iter().map(|at| at.axes()[axis]).collect();
    layers.sort_unstable();
    layers.chunk_by(i32::eq).map(<[i32]>::len).max().unwrap_or(0)
}
