//! Checks that a puzzle is well formed and within the limits.

use super::{Colour, Freedom, Piece, Puzzle, limits};
use crate::grid::{Bounds, Cell, Grid};

/// A puzzle that is malformed or past one of the [`limits`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPuzzle(pub String);

/// An input that gave no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unusable {
    /// What to call it in results.
    pub name: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Unusable {
    /// The input called `name` has this fault.
    pub fn new(name: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { name: name.into(), cause: cause.into() }
    }
}

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(InvalidPuzzle(format!($($message)+)));
        }
    };
}

impl Puzzle {
    /// Checks that it is no exact cover, for whatever has to draw it or to move its pieces.
    ///
    /// # Errors
    /// If it is one.
    pub fn require_shapes(&self) -> Result<(), InvalidPuzzle> {
        require!(self.exact_cover.is_none(), "this needs shapes, and an exact cover has none");
        Ok(())
    }

    /// Checks the description. A puzzle that passes may still have no solution.
    ///
    /// # Errors
    /// Names the first fault found.
    pub fn validate(&self) -> Result<(), InvalidPuzzle> {
        if self.exact_cover.is_some() {
            let is_bare = self.target.cells.is_empty() && self.pieces.is_empty();
            require!(
                is_bare && self.max_holes.is_none() && !self.wrap.is_some(),
                "an exact cover takes no target, pieces or holes, and does not wrap"
            );
            return Ok(());
        }
        target_size(self.target.cells.len() as u128)?;
        shape(self.grid, self.target.cells.iter().map(|cell| (cell.at, cell.colour)))
            .map_err(|fault| InvalidPuzzle(format!("the target {fault}")))?;
        let can_wrap = matches!(self.grid, Grid::Cubes | Grid::Hexagons);
        require!(can_wrap || !self.wrap.is_some(), "only squares, cubes and hexagons can wrap");
        self.make.check().map_err(|fault| InvalidPuzzle(format!("the {fault}")))?;
        let (pieces, most) = (self.pieces.len(), limits::PIECES);
        require!(pieces > 0, "the puzzle has no pieces");
        require!(pieces <= most, "the puzzle has {pieces} pieces; the limit is {most}");
        let copies: u64 =
            self.pieces.iter().map(|piece| u64::from(piece.most_in(&self.target))).sum();
        let most = limits::COPIES;
        require!(copies <= most, "the pieces have {copies} copies in all; the limit is {most}");
        let flat = is_one_layer(self.target.cells.iter().map(|cell| cell.at));
        self.pieces.iter().try_for_each(|entry| {
            piece(self.grid, entry, flat)
                .map_err(|fault| InvalidPuzzle(format!("piece {} {fault}", entry.name)))
        })
    }
}

pub(super) fn target_size(cells: u128) -> Result<(), InvalidPuzzle> {
    let most = limits::CELLS;
    require!(cells > 0, "the target has no cells");
    require!(cells <= most as u128, "the target has {cells} cells; the limit is {most}");
    Ok(())
}

fn piece(grid: Grid, piece: &Piece, target_is_flat: bool) -> Result<(), InvalidPuzzle> {
    let (cells, most) = (piece.cells.len(), limits::CELLS);
    require!(cells > 0, "has no cells");
    require!(cells <= most, "has {cells} cells; the limit is {most}");
    let spare = piece.spare.iter().map(|&at| (at, 0));
    shape(grid, piece.cells.iter().map(|cell| (cell.at, cell.colour)).chain(spare))?;
    let Piece { min, max, .. } = *piece;
    require!(min <= max, "has at least {min} copies but at most {max}");
    require!(piece.wall.is_none() || grid == Grid::Cubes, "has a wall, which needs cubes");
    match piece.freedom {
        Freedom::Fixed => {
            require!((min, max) == (1, 1), "is fixed in place, so it must have exactly one copy");
        }
        Freedom::OneSided => {
            let flat = is_one_layer(piece.cells.iter().map(|cell| cell.at));
            require!(flat, "is one-sided, so it must lie in one layer");
            require!(target_is_flat, "is one-sided, so the target must lie in one layer");
        }
        Freedom::Rotate | Freedom::Mirror | Freedom::NoTurn => {}
    }
    Ok(())
}

fn shape(grid: Grid, cells: impl Iterator<Item = (Cell, Colour)>) -> Result<(), InvalidPuzzle> {
    let mut cells: Vec<_> = cells.collect();
    for &(at, colour) in &cells {
        let most = limits::COORDINATE;
        let near = at.axes().iter().all(|value| (-most..=most).contains(value));
        require!(near, "has a cell at {at}; the limit for a coordinate is {most}");
        require!(grid.holds(at), "has a cell at {at}, but {}", where_cells_lie(grid));
        require!(
            colour <= limits::COLOURS,
            "has colour {colour}; the limit is {}",
            limits::COLOURS
        );
    }
    cells.sort_unstable();
    for pair in cells.windows(2) {
        require!(pair[0].0 != pair[1].0, "has the cell {} twice", pair[0].0);
    }
    Ok(())
}

fn where_cells_lie(grid: Grid) -> &'static str {
    match grid {
        Grid::Cubes | Grid::Prisms => "cells lie everywhere",
        Grid::Hexagons => "hexagons lie in one layer, at z = 0",
        Grid::Triangles => "triangles lie at z = 0; `grid prisms` has layers",
        Grid::Spheres => "spheres lie where x + y + z is even",
        Grid::Rhombic => "rhombic cells lie 0, 1 and 2 steps from the middle of a 5x5x5 block",
        Grid::TetraOcta => {
            "tetra-octa cells lie in the middle and at every other corner of a 3x3x3 block"
        }
    }
}

fn is_one_layer(cells: impl Iterator<Item = Cell>) -> bool {
    Bounds::of(cells).size().z == 1
}
