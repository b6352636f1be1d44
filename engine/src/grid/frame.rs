//! The distinct ways in which a coloured shape can lie, with its cells in some order.

use super::{Cell, Grid, Turn};

/// A colour of a cell, from 1 to [`limits::COLOURS`](crate::limits::COLOURS). Zero is neutral and fits everything.
pub type Colour = u8;

/// Gives each cell of a grid a *position*, and so an order. A shift of the cells is one of their
/// positions, so it keeps that order.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The grid whose cells are ordered.
    pub grid: Grid,
    turn: Turn,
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
        Self::new(grid, Turn::IDENTITY, [0, 1, 2])
    }

    /// Turns the cells by one of the grid's whole turns, then takes their `axes` as `x`, `y` and `z`.
    pub fn new(grid: Grid, turn: Turn, axes: [u8; 3]) -> Self {
        Self { grid, turn, axes }
    }

    /// Where `cell` lies in this frame.
    #[inline]
    pub fn position(self, cell: Cell) -> Cell {
        let turned =
            if self.turn == Turn::IDENTITY { cell } else { self.grid.apply(self.turn, cell) };
        self.axes.map(|axis| turned.axes()[usize::from(axis)]).into()
    }

    /// Each of `shape`'s distinct results of `turns`, sorted, so that equal shapes have equal lists.
    pub fn orientations(
        self,
        shape: &[(Cell, Colour)],
        turns: impl IntoIterator<Item = Turn>,
    ) -> Vec<Orientation> {
        let turned = |turn| Some(Orientation { cells: self.turned(shape, turn)?, turn });
        let mut all: Vec<Orientation> = turns.into_iter().filter_map(turned).collect();
        all.sort_by(|a, b| a.cells.cmp(&b.cells));
        all.dedup_by(|a, b| a.cells == b.cells);
        all
    }

    /// The [cells](Orientation::cells) of one orientation; `None` if `turn` takes `shape` off the grid.
    pub fn turned(self, shape: &[(Cell, Colour)], turn: Turn) -> Option<Vec<(Cell, Colour)>> {
        let images = self.grid.turned(turn, shape.iter().map(|cell| cell.0))?;
        let placed = images.into_iter().zip(shape).map(|(at, cell)| (self.position(at), cell.1));
        let mut cells: Vec<_> = placed.collect();
        cells.sort_unstable();
        let shift = cells.first().map(|&(first, _)| first - self.home(first)).unwrap_or_default();
        cells.iter_mut().for_each(|(at, _)| *at = *at - shift);
        Some(cells)
    }

    /// The cell that lies at `position`.
    pub fn cell(self, position: Cell) -> Cell {
        let turned = self.unswapped(position);
        if self.turn == Turn::IDENTITY {
            turned
        } else {
            self.grid.apply(self.turn.inverse(), turned)
        }
    }

    /// A shift leads from one position to another just if they have the same home.
    #[inline]
    pub fn home(self, position: Cell) -> Cell {
        let home = self.grid.home(self.unswapped(position));
        self.axes.map(|axis| home.axes()[usize::from(axis)]).into()
    }

    #[inline]
    fn unswapped(self, position: Cell) -> Cell {
        let mut turned = [0; 3];
        for (axis, value) in self.axes.into_iter().zip(position.axes()) {
            turned[usize::from(axis)] = value;
        }
        turned.into()
    }
}
