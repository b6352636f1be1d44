//! Makes a puzzle of some pieces, and lets the ordinary count judge it.

use std::ops::ControlFlow;

use super::brief::{Brief, Goal};
use crate::apart::{TakeApart, Verdict};
use crate::{Cancel, Cell, Error, Freedom, Kernel, Options, Packing, Piece, Plan, Puzzle, Workers};

/// A puzzle with more solutions than this is far from unique, and is not searched to its end.
const MANY: u32 = 64;
/// So many solutions of a puzzle to improve are looked at for the one to start from.
const STARTS: u32 = 100_000;

/// A puzzle that meets its design.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invention {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its one solution that comes apart.
    pub packing: Packing,
    /// The level of that solution.
    pub level: u32,
    /// The nodes that the `sparse` kernel visits to count all solutions.
    pub hardness: u64,
}

/// The shapes of a set of pieces, in a form that its turned and mirrored sets share.
pub type Likeness = Vec<Vec<Cell>>;

fn outline(puzzle: &Puzzle, piece: &Piece, mirrored: bool) -> Vec<Cell> {
    let turns = puzzle.grid.turns().iter().copied().filter(|turn| turn.is_rotation() != mirrored);
    let first = puzzle.grid.orientations(&piece.shape(), turns).swap_remove(0);
    first.cells.into_iter().map(|cell| cell.0).collect()
}

pub fn likeness(puzzle: &Puzzle) -> Likeness {
    let of_hand = |mirrored| {
        let copies = |piece: &Piece| vec![outline(puzzle, piece, mirrored); piece.max as usize];
        let mut shapes: Likeness = puzzle.pieces.iter().flat_map(copies).collect();
        shapes.sort_unstable();
        shapes
    };
    of_hand(false).min(of_hand(true))
}

/// Equal pieces become copies, since swapping them is no other solution. Those without a name get a letter.
pub fn puzzle_of(brief: &Brief, pieces: Vec<Piece>) -> Puzzle {
    let (mut puzzle, mut shapes) = (brief.blank.clone(), Vec::new());
    for mut piece in pieces {
        if piece.name.is_empty() {
            piece = Piece::new("", outline(&puzzle, &piece, false));
        }
        let turns = piece.freedom.turns(puzzle.grid);
        let shape =
            (piece.freedom, puzzle.grid.orientations(&piece.shape(), turns).swap_remove(0).cells);
        match shapes.iter().position(|known| *known == shape && piece.freedom != Freedom::Fixed) {
            Some(equal) => {
                puzzle.pieces[equal] = puzzle.pieces[equal]
                    .clone()
                    .copies(puzzle.pieces[equal].max + 1, puzzle.pieces[equal].max + 1)
            }
            None => {
                shapes.push(shape);
                puzzle.pieces.push(piece);
            }
        }
    }
    let taken: Vec<String> = puzzle.pieces.iter().map(|piece| piece.name.clone()).collect();
    let letters = ('A'..='Z').map(String::from).chain((27..).map(|number| format!("P{number}")));
    let unnamed = puzzle.pieces.iter_mut().filter(|piece| piece.name.is_empty());
    unnamed
        .zip(letters.filter(|name| !taken.contains(name)))
        .for_each(|(piece, name)| piece.name = name);
    puzzle
}

/// The number of solutions, up to [`MANY`].
pub fn solutions(puzzle: &Puzzle, stop: &Cancel) -> Result<u32, Error> {
    let mut found = 0;
    Plan::new(puzzle, &Options::default())?.visit_solutions(stop, |_| {
        found += 1;
        if found < MANY { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Ok(found)
}

/// `None` if `puzzle` misses the goal, or the count was cancelled.
pub fn verified(puzzle: Puzzle, goal: Goal, stop: &Cancel) -> Result<Option<Invention>, Error> {
    let options = Options { take_apart: true, ..Options::default() };
    let count = Plan::new(&puzzle, &options)?.count(&Workers::inline(), stop)?;
    let levels = count.apart.unwrap_or_default();
    let is_unique = levels.apart() == 1 && levels.undecided() == 0;
    if !count.complete || !is_unique || (goal == Goal::Unique && count.solutions != 1) {
        return Ok(None);
    }
    let level = levels.iter().next().map_or(0, |(level, _)| level);
    let plain = Plan::new(&puzzle, &Options { kernel: Kernel::Sparse, ..Options::default() })?;
    let hardness = plain.count(&Workers::inline(), stop)?.nodes;
    let packing = highest(&puzzle, u32::MAX, stop)?.filter(|_| !stop.is_cancelled());
    Ok(packing.map(|packing| Invention { puzzle, packing, level, hardness }))
}

/// The solution to improve on: one that comes apart at the highest level, or else the first.
pub fn best_packing(puzzle: &Puzzle, stop: &Cancel) -> Result<Packing, Error> {
    highest(puzzle, STARTS, stop)?.ok_or_else(|| {
        let found = if stop.is_cancelled() { "none was found in time" } else { "it has none" };
        Error::Unsupported(format!("to improve a puzzle takes a solution of it, and {found}"))
    })
}

fn highest(puzzle: &Puzzle, mut most: u32, stop: &Cancel) -> Result<Option<Packing>, Error> {
    let (mut apart, mut best) = (TakeApart::new(puzzle)?.cancel(stop), None);
    Plan::new(puzzle, &Options::default())?.visit_solutions(stop, |packing| {
        let level = apart.level(&packing).ok().and_then(Verdict::apart);
        if best.as_ref().is_none_or(|(highest, _)| level > *highest) {
            best = Some((level, packing));
        }
        most -= 1;
        if most > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Ok(best.map(|(_, packing)| packing))
}
