//! Makes a puzzle of some pieces, and lets the ordinary count judge it.

use std::ops::ControlFlow;

use super::brief::{Brief, Goal};
use crate::apart::{TakeApart, Verdict};
use crate::format::equal;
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
        let shape = (piece.freedom, equal::form(puzzle.grid, &piece));
        match shapes.iter().position(|known| *known == shape && piece.freedom != Freedom::Fixed) {
            Some(index) => {
                let known = &mut puzzle.pieces[index];
                (known.min, known.max) = (known.min + 1, known.max + 1);
                if known.name.is_empty() {
                    known.name = piece.name;
                }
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

/// What the solutions of a puzzle say of it.
pub struct Judgement {
    /// How many were seen; for [`Goal::Unique`], up to [`MANY`].
    pub solutions: u32,
    /// `None` if the puzzle misses the goal, or the search was cancelled.
    pub invention: Option<Invention>,
}

/// Lists the solutions once. Only a puzzle that meets the goal is also counted, for its hardness.
pub fn judge(puzzle: Puzzle, goal: Goal, stop: &Cancel) -> Result<Judgement, Error> {
    let mut solutions = 0;
    let found = match goal {
        Goal::Unique => only_solution(&puzzle, &mut solutions, stop),
        Goal::Level => only_one_apart(&puzzle, &mut solutions, stop),
    };
    let Some((packing, level)) = unless_cancelled(found)? else {
        return Ok(Judgement { solutions, invention: None });
    };
    let options = Options { kernel: Kernel::Sparse, ..Options::default() };
    let count = Plan::cancellable(&puzzle, &options, stop)
        .and_then(|plan| plan.count(&Workers::inline(), stop).map(Some));
    let count =
        unless_cancelled(count)?.filter(|it| it.complete && it.solutions == solutions.into());
    let invention = count.map(|count| Invention { puzzle, packing, level, hardness: count.nodes });
    Ok(Judgement { solutions, invention })
}

fn unless_cancelled<T>(result: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Cancelled) => Ok(None),
        result => result,
    }
}

/// Shows each solution to `goes_on`. Returns whether all were shown.
fn list(
    puzzle: &Puzzle,
    stop: &Cancel,
    mut goes_on: impl FnMut(Packing) -> bool + Send,
) -> Result<bool, Error> {
    Ok(Plan::cancellable(puzzle, &Options::default(), stop)?.visit_solutions(stop, |packing| {
        if goes_on(packing) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }))
}

/// A packing with its level.
type Apart = (Packing, u32);

fn only_solution(puzzle: &Puzzle, seen: &mut u32, stop: &Cancel) -> Result<Option<Apart>, Error> {
    let mut last = None;
    let is_complete = list(puzzle, stop, |packing| {
        (last, *seen) = (Some(packing), *seen + 1);
        *seen < MANY
    })?;
    let Some(packing) = last.filter(|_| is_complete && *seen == 1) else { return Ok(None) };
    let level = TakeApart::new(puzzle)?.cancel(stop).level(&packing)?.apart();
    Ok(level.map(|level| (packing, level)))
}

fn only_one_apart(puzzle: &Puzzle, seen: &mut u32, stop: &Cancel) -> Result<Option<Apart>, Error> {
    let (mut apart, mut only) = (TakeApart::new(puzzle)?.cancel(stop), None);
    let is_complete = list(puzzle, stop, |packing| {
        *seen = seen.saturating_add(1);
        match apart.level(&packing) {
            Ok(Verdict::Stuck) => true,
            Ok(Verdict::Apart(level)) => only.replace((packing, level)).is_none(),
            _ => false,
        }
    })?;
    Ok(only.filter(|_| is_complete))
}

/// The solution to improve on: one that comes apart at the highest level, or else the first.
pub fn best_packing(puzzle: &Puzzle, stop: &Cancel) -> Result<Packing, Error> {
    let (mut apart, mut best, mut seen) = (TakeApart::new(puzzle)?.cancel(stop), None, 0);
    let listed = list(puzzle, stop, |packing| {
        let level = apart.level(&packing).ok().and_then(Verdict::apart);
        if best.as_ref().is_none_or(|(highest, _)| level > *highest) {
            best = Some((level, packing));
        }
        seen += 1;
        seen < STARTS
    });
    unless_cancelled(listed.map(Some))?;
    best.map(|(_, packing)| packing).ok_or_else(|| {
        let found = if stop.is_cancelled() { "none was found in time" } else { "it has none" };
        Error::Unsupported(format!("to improve a puzzle takes a solution of it, and {found}"))
    })
}
