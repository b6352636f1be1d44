//! Where cells go in a drawing: `x` runs right, `y` down the page and `z` up, each from zero.

use quader_engine::internal::Bounds;
use quader_engine::{Cell, Piece, Target};

/// The box around a shape. A flat shape that stands on its edge is laid down.
#[derive(Clone, Copy)]
pub struct Frame(Bounds);

impl Frame {
    pub fn of_target(target: &Target) -> Self {
        Self(Bounds::of(target.cells.iter().map(|cell| cell.at)))
    }

    pub fn of_piece(piece: &Piece) -> Self {
        Self(Bounds::of(piece.cells.iter().map(|cell| cell.at)))
    }

    /// Where `cell` is drawn.
    pub fn place(self, cell: Cell) -> Cell {
        let Cell { x, y, z } = cell - self.0.low;
        match self.0.high - self.0.low {
            Cell { y: 0, z: 1.., .. } => Cell::new(x, z, y),
            Cell { x: 0, z: 1.., .. } => Cell::new(y, z, x),
            _ => Cell::new(x, y, z),
        }
    }

    /// The columns, rows and layers of the drawing.
    pub fn size(self) -> Cell {
        self.place(self.0.high) + Cell::new(1, 1, 1)
    }

    pub fn is_flat(self) -> bool {
        self.size().z == 1
    }

    /// "3x4x5", or "10x6" for a flat shape.
    pub fn size_in_words(self) -> String {
        let Cell { x, y, z } = self.size();
        if self.is_flat() { format!("{x}x{y}") } else { format!("{x}x{y}x{z}") }
    }
}
