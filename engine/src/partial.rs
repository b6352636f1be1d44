//! A puzzle in which some pieces already lie.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Cell;
use crate::options::{Options, Symmetry};
use crate::plan::Plan;
use crate::puzzle::{Freedom, Packing, Piece, Placed, Puzzle, Target, TargetCell};

/// Some pieces in their target. Each packing of the [`rest`](Self::rest) finishes it.
#[derive(Clone, Debug)]
pub struct PartialPacking {
    puzzle: Puzzle,
    placed: Vec<Placed>,
    empty: FxHashMap<Cell, TargetCell>,
}

/// Why a piece cannot lie where it is said to.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Misplaced {
    #[error("{0} is no empty cell of the target")]
    NotEmpty(Cell),
    #[error("the piece has {size} cells, but {marked} are marked")]
    Size { size: usize, marked: usize },
    #[error("that makes {copies} copies of the piece, but the puzzle allows {most}")]
    TooMany { copies: usize, most: u32 },
    #[error("the piece cannot lie on the marked cells")]
    Shape,
    #[error("the marked cells cannot be divided into {0} copies of the piece")]
    Division(usize),
    #[error(transparent)]
    Search(#[from] Error),
}

impl PartialPacking {
    /// The empty target of a valid `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        let empty = puzzle.target.cells.iter().map(|&cell| (cell.at, cell)).collect();
        Self { puzzle: puzzle.clone(), placed: Vec::new(), empty }
    }

    /// Fills `cells` with copies of the puzzle's `piece`. If they can be divided in several ways,
    /// one is taken, since all leave the same rest.
    ///
    /// # Errors
    /// If the copies cannot lie so. Nothing is then changed.
    pub fn put(&mut self, piece: usize, cells: &[Cell], cancel: &Cancel) -> Result<(), Misplaced> {
        let entry = &self.puzzle.pieces[piece];
        let (size, marked) = (entry.cells.len(), cells.len());
        if marked % size != 0 {
            return Err(Misplaced::Size { size, marked });
        }
        let new = marked / size;
        let copies = new + self.placed.iter().filter(|placed| placed.piece == piece).count();
        if copies > entry.max as usize {
            return Err(Misplaced::TooMany { copies, most: entry.max });
        }
        let to_fill = |at: &Cell| match self.empty.get(at) {
            Some(&cell) => Ok(TargetCell { optional: false, ..cell }),
            None => Err(Misplaced::NotEmpty(*at)),
        };
        let region = Target { cells: cells.iter().map(to_fill).collect::<Result<_, _>>()? };
        let pieces = vec![entry.clone().copies(new as u32, new as u32)];
        let mut part = Puzzle::new("", region, pieces).on(self.puzzle.grid);
        part.colour_fits.clone_from(&self.puzzle.colour_fits);
        let fault = if new == 1 { Misplaced::Shape } else { Misplaced::Division(new) };
        let division = first_packing(&part, cancel)?.ok_or(fault)?;
        self.placed.extend(division.placed.into_iter().map(|it| Placed::new(piece, it.cells)));
        cells.iter().for_each(|at| _ = self.empty.remove(at));
        Ok(())
    }

    /// The empty cells and the copies left, with the pieces in their old order; `None` if no cell
    /// is empty. Its symmetries are not the puzzle's, so list it under [`Symmetry::None`].
    pub fn rest(&self) -> Option<Puzzle> {
        let mut rest = self.puzzle.clone();
        rest.pieces = self.pieces_left();
        rest.target.cells.retain(|cell| self.empty.contains_key(&cell.at));
        (!rest.target.cells.is_empty()).then_some(rest)
    }

    /// Whether the pieces that lie are a packing as they are.
    pub fn is_finished(&self) -> bool {
        self.pieces_left().iter().all(|piece| piece.min == 0)
            && self.empty.values().all(|cell| cell.optional)
            && self.puzzle.max_holes.is_none_or(|most| self.empty.len() <= most as usize)
    }

    /// The pieces that lie, together with `more`.
    pub fn with(&self, more: impl IntoIterator<Item = Placed>) -> Packing {
        let mut placed: Vec<_> = self.placed.iter().cloned().chain(more).collect();
        placed.sort_by_key(|placed| placed.piece);
        Packing::new(placed)
    }

    /// The piece to add next, from a packing of the rest: the lowest, as one builds upwards.
    pub fn hint(rest: Packing) -> Option<Placed> {
        let lowest = |placed: &Placed| placed.cells.iter().map(|at| (at.z, at.y, at.x)).min();
        rest.placed.into_iter().min_by_key(lowest)
    }

    fn pieces_left(&self) -> Vec<Piece> {
        let mut pieces = self.puzzle.pieces.clone();
        for piece in &mut pieces {
            piece.max = piece.most_in(&self.puzzle.target);
        }
        for placed in &self.placed {
            let piece = &mut pieces[placed.piece];
            (piece.min, piece.max) = (piece.min.saturating_sub(1), piece.max - 1);
            if piece.freedom == Freedom::Fixed {
                // A fixed piece must have its one copy.
                piece.freedom = Freedom::NoTurn;
            }
        }
        pieces
    }
}

fn first_packing(puzzle: &Puzzle, cancel: &Cancel) -> Result<Option<Packing>, Error> {
    let options = Options { symmetry: Symmetry::None, ..Options::default() };
    let mut first = None;
    Plan::cancellable(puzzle, &options, cancel)?.visit_first_solutions(cancel, |packing| {
        first = Some(packing);
        ControlFlow::Break(())
    });
    Error::if_thrown(cancel).map(|()| first)
}
