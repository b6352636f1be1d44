//! The changes that flags and JSON keys make to a puzzle that was read.

use super::{Freedom, InvalidPuzzle, Piece, Puzzle};
use crate::family::Regions;
use crate::format::Copies;

impl Puzzle {
    /// Gives it the pieces of `set`. If its target stays, so do its fixed pieces, unless the set has
    /// some. Without colour rules of its own it takes the set's.
    ///
    /// # Errors
    /// If the target stays, and is on another grid.
    pub fn replace_pieces(&mut self, set: &Self, keeps_target: bool) -> Result<(), InvalidPuzzle> {
        let keeps_target = keeps_target && !self.target.cells.is_empty();
        if !self.grid.includes(set.grid) {
            let (grid, other) = (self.grid, set.grid);
            if keeps_target {
                let cause = format!(
                    "the target is on the grid of {grid}, but the pieces are on that of {other}"
                );
                return Err(InvalidPuzzle(cause));
            }
            self.grid = other;
        }
        let is_fixed = |piece: &Piece| piece.freedom == Freedom::Fixed;
        let keeps_fixed = keeps_target && !set.pieces.iter().any(is_fixed);
        self.pieces.retain(|piece| keeps_fixed && is_fixed(piece));
        self.pieces.extend_from_slice(&set.pieces);
        if self.colour_fits.is_empty() && !set.colour_fits.is_empty() {
            (self.colour_fits, self.equal_colours_fit) = (set.colour_fits.clone(), false);
        }
        Ok(())
    }

    /// Gives each piece that is not fixed these `copies` and this `freedom`.
    pub fn restyle_pieces(&mut self, copies: Option<Copies>, freedom: Option<Freedom>) {
        if freedom.is_some() || copies.is_some() {
            self.change_pieces(|mut piece| {
                piece.freedom = freedom.unwrap_or(piece.freedom);
                copies.into_iter().fold(piece, |piece, copies| copies.apply(piece))
            });
        }
    }

    /// The puzzle whose packings compete for the best. A plain number of copies becomes a supply,
    /// and a lone single piece an endless one. With `has_gaps`, any cell may stay empty.
    pub fn loosened(mut self, has_gaps: bool) -> Self {
        let cells = self.target.cells.len() as u32;
        let mut loose =
            Vec::from_iter(self.pieces.iter_mut().filter(|it| it.freedom != Freedom::Fixed));
        if let [lone @ Piece { min: 1, max: 1, .. }] = &mut loose[..] {
            (lone.min, lone.max) = (0, cells);
        }
        loose.into_iter().filter(|piece| piece.min == piece.max).for_each(|piece| piece.min = 0);
        if has_gaps {
            self.target.cells.iter_mut().for_each(|cell| cell.optional = true);
            self.max_holes = None;
        }
        self
    }

    /// Without one cell of each region, as named in the rows of a family: `3/14`. A target that
    /// marks no regions is one.
    ///
    /// # Errors
    /// If `cells` names no such cells.
    pub fn leaving(self, cells: &str) -> Result<Self, InvalidPuzzle> {
        self.require_shapes()?;
        self.require_edges("leaving cells open")?;
        Regions::of(self.clone()).unwrap_or_else(|| Regions::whole(self)).member_named(cells)
    }
}
