//! A puzzle in which some pieces already lie.

use rustc_hash::FxHashMap;

use super::list;
use crate::plan::Plan;
use crate::run::Context;
use crate::{
    Cell, Colour, Error, Freedom, Listing, Marked, Options, Packing, Piece, Placed, Puzzle,
    Symmetry, Target, TargetCell, limits,
};

/// Some pieces in their target. Each packing of the [`rest`](Self::rest) finishes it.
#[derive(Clone, Debug)]
pub(super) struct PartialPacking {
    puzzle: Puzzle,
    placed: Vec<Placed>,
    empty: FxHashMap<Cell, TargetCell>,
    /// The pieces of which one copy is pinned by a clue. In the rest, each is an entry of its own.
    pinned: Vec<usize>,
    /// The entry of the rest that each cell of a clue is kept for.
    clues: FxHashMap<Cell, usize>,
}

/// Why a piece cannot lie where it is said to.
#[derive(Debug, thiserror::Error)]
enum Misplaced {
    #[error("there is no piece {0}")]
    Unknown(usize),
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
    #[error("too many pieces are given only in part")]
    Clues,
    #[error(transparent)]
    Search(#[from] Error),
}

impl PartialPacking {
    /// The target of `puzzle`, with the pieces and clues that are `given`.
    pub fn new(puzzle: &Puzzle, given: &[Marked], context: Context) -> Result<Self, Error> {
        puzzle.validate()?;
        puzzle.require_shapes()?;
        if !given.is_empty() {
            puzzle.require_edges("a given position")?;
        }
        let empty = puzzle.target.cells.iter().map(|&cell| (cell.at, cell)).collect();
        let (placed, pinned, clues) = Default::default();
        let mut position = Self { puzzle: puzzle.clone(), placed, empty, pinned, clues };
        for marked in given.iter().filter(|marked| !marked.cells.is_empty()) {
            position.mark(marked, context).map_err(|fault| match fault {
                Misplaced::Search(error) => error,
                fault => Error::Misplaced(format!("{}: {fault}", marked.name)),
            })?;
        }
        Ok(position)
    }

    fn mark(&mut self, marked: &Marked, context: Context) -> Result<(), Misplaced> {
        let &Marked { piece, ref cells, one_copy, .. } = marked;
        let entry = self.puzzle.pieces.get(piece).ok_or(Misplaced::Unknown(piece))?;
        let room = entry.cells.len() * if one_copy { 1 } else { entry.max as usize };
        match self.put(piece, cells, context) {
            // Marks that make no whole copies are a clue, if the piece has cells to spare.
            Err(Misplaced::Size { .. } | Misplaced::Shape | Misplaced::Division(_))
                if cells.len() < room =>
            {
                self.clue(piece, cells, one_copy)
            }
            put => put,
        }
    }

    /// Fills `cells` with copies of the puzzle's `piece`. If they can be divided in several ways,
    /// one is taken, since all leave the same rest.
    fn put(&mut self, piece: usize, cells: &[Cell], context: Context) -> Result<(), Misplaced> {
        let entry = &self.puzzle.pieces[piece];
        let (size, marked) = (entry.cells.len(), cells.len());
        if marked % size != 0 {
            return Err(Misplaced::Size { size, marked });
        }
        let new = marked / size;
        let region = self.region(piece, new, cells)?;
        let pieces = vec![entry.clone().copies(new as u32, new as u32)];
        let mut part = Puzzle::new("", region, pieces).on(self.puzzle.grid);
        part.colour_fits = self.puzzle.colour_rules();
        let fault = if new == 1 { Misplaced::Shape } else { Misplaced::Division(new) };
        let division = first_packing(&part, context)?.ok_or(fault)?;
        self.placed.extend(division.placed.into_iter().map(|it| Placed::new(piece, it.cells)));
        cells.iter().for_each(|at| _ = self.empty.remove(at));
        Ok(())
    }

    /// Gives a clue: `cells` must be covered by the puzzle's `piece`, and if `one_copy` is set,
    /// by a copy that no other clue is about.
    fn clue(&mut self, piece: usize, cells: &[Cell], one_copy: bool) -> Result<(), Misplaced> {
        self.region(piece, one_copy.into(), cells)?;
        let entry = if one_copy { self.puzzle.pieces.len() + self.pinned.len() } else { piece };
        self.pinned.extend(one_copy.then_some(piece));
        self.clues.extend(cells.iter().map(|&at| (at, entry)));
        self.colour_clues(self.plain_rest()).map(drop).ok_or(Misplaced::Clues)
    }

    /// The empty cells and the copies left; `None` if no cell is empty. The pieces are in their old
    /// order, followed by the copies that clues pin. Its symmetries are not the puzzle's, so list
    /// it under [`Symmetry::None`].
    pub fn rest(&self) -> Option<Puzzle> {
        let rest = Some(self.plain_rest()).filter(|rest| !rest.target.cells.is_empty())?;
        if self.clues.is_empty() { Some(rest) } else { self.colour_clues(rest) }
    }

    /// Whether the pieces that lie are a packing as they are.
    pub fn is_finished(&self) -> bool {
        self.clues.is_empty()
            && self.pieces_left().iter().all(|piece| piece.min == 0)
            && self.empty.values().all(|cell| cell.optional)
            && self.puzzle.max_holes.is_none_or(|most| self.empty.len() <= most as usize)
    }

    /// The pieces that lie, together with `more` from a packing of the rest.
    pub fn with(&self, more: impl IntoIterator<Item = Placed>) -> Packing {
        let more = more.into_iter().map(|it| Placed::new(self.piece_of(it.piece), it.cells));
        let mut placed: Vec<_> = self.placed.iter().cloned().chain(more).collect();
        placed.sort_by_key(|placed| placed.piece);
        Packing::new(placed)
    }

    /// The piece to add next from a packing of the rest: the lowest, as one builds upwards. Also the
    /// position to draw: with that piece, and with each open clue as a part of its copy in `rest`.
    pub fn with_hint(&self, rest: Packing) -> Option<(usize, Packing)> {
        let lowest = |placed: &&Placed| placed.cells.iter().map(|at| (at.z, at.y, at.x)).min();
        let hint = rest.placed.iter().min_by_key(lowest)?.clone();
        let mut shown = rest.placed;
        for placed in shown.iter_mut().filter(|placed| **placed != hint) {
            placed.cells.retain(|at| self.clues.contains_key(at));
        }
        shown.retain(|placed| !placed.cells.is_empty());
        Some((self.piece_of(hint.piece), self.with(shown)))
    }

    /// The puzzle's piece that an entry of the rest stands for.
    fn piece_of(&self, entry: usize) -> usize {
        entry.checked_sub(self.puzzle.pieces.len()).map_or(entry, |index| self.pinned[index])
    }

    /// The piece of each copy that lies or is pinned.
    fn used(&self) -> impl Iterator<Item = usize> {
        self.placed.iter().map(|placed| placed.piece).chain(self.pinned.iter().copied())
    }

    /// `cells` as a target, if they are free and `piece` has `new` copies left.
    fn region(&self, piece: usize, new: usize, cells: &[Cell]) -> Result<Target, Misplaced> {
        let copies = new + self.used().filter(|&used| used == piece).count();
        let most = self.puzzle.pieces[piece].max;
        if copies > most as usize {
            return Err(Misplaced::TooMany { copies, most });
        }
        let to_fill = |at: &Cell| match self.empty.get(at) {
            Some(&it) if !self.clues.contains_key(at) => Ok(TargetCell { optional: false, ..it }),
            _ => Err(Misplaced::NotEmpty(*at)),
        };
        Ok(Target { cells: cells.iter().map(to_fill).collect::<Result<_, _>>()? })
    }

    fn plain_rest(&self) -> Puzzle {
        let mut rest = self.puzzle.clone();
        rest.pieces = self.pieces_left();
        rest.target.cells.retain(|cell| self.empty.contains_key(&cell.at));
        rest
    }

    /// States the clues as colour rules, which every kernel heeds. A new colour stands for an old
    /// one together with an entry that has a clue. `None` if the colours run out.
    fn colour_clues(&self, mut rest: Puzzle) -> Option<Puzzle> {
        type Key = (Colour, Option<usize>);
        fn number(keys: &mut Vec<Key>, key: Key) -> Option<Colour> {
            keys.extend((!keys.contains(&key)).then_some(key));
            (1..=limits::COLOURS).zip(&*keys).find(|it| *it.1 == key).map(|it| it.0)
        }
        let (mut of_pieces, mut of_target) = (Vec::new(), Vec::new());
        for (entry, piece) in rest.pieces.iter_mut().enumerate() {
            let entry = self.clues.values().any(|&clue| clue == entry).then_some(entry);
            for cell in &mut piece.cells {
                cell.colour = number(&mut of_pieces, (cell.colour, entry))?;
            }
        }
        for cell in &mut rest.target.cells {
            let clue = self.clues.get(&cell.at).copied();
            cell.optional &= clue.is_none();
            cell.colour = number(&mut of_target, (cell.colour, clue))?;
        }
        (rest.colour_fits, rest.equal_colours_fit) = Default::default();
        for (a, &(piece, entry)) in (1..).zip(&of_pieces) {
            for (b, &(target, clue)) in (1..).zip(&of_target) {
                let is_kept_for = [None, entry, entry.map(|it| self.piece_of(it))].contains(&clue);
                let fits = is_kept_for && self.puzzle.colours_fit(piece, target);
                rest.colour_fits.extend(fits.then_some((a, b)));
            }
        }
        Some(rest)
    }

    fn pieces_left(&self) -> Vec<Piece> {
        let mut pieces = self.puzzle.pieces.clone();
        for piece in &mut pieces {
            piece.max = piece.most_in(&self.puzzle.target);
        }
        for used in self.used() {
            let piece = &mut pieces[used];
            (piece.min, piece.max) = (piece.min.saturating_sub(1), piece.max.saturating_sub(1));
            if piece.freedom == Freedom::Fixed {
                // A fixed piece must have its one copy.
                piece.freedom = Freedom::NoTurn;
            }
        }
        pieces.extend(self.pinned.iter().map(|&it| self.puzzle.pieces[it].clone().copies(1, 1)));
        pieces
    }
}

fn first_packing(puzzle: &Puzzle, context: Context) -> Result<Option<Packing>, Error> {
    let options = Options { symmetry: Symmetry::None, ..Options::default() };
    let (plan, mut first) = (Plan::new(puzzle, &options, &context)?, None);
    let one = Listing { limit: Some(1), ..Listing::default() };
    list::list(context.alone(), &plan, &one, &mut |it| first.replace(it.packing).is_none())?;
    Error::if_thrown(context.cancel).map(|()| first)
}
