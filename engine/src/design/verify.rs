//! Lets the ordinary search judge a design.

use std::ops::ControlFlow;

use super::brief::Goal;
use crate::apart::{TakeApart, Verdict};
use crate::{Cancel, Error, Kernel, Options, Packing, Plan, Puzzle, Workers};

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
    let plan = |options| Plan::cancellable(&puzzle, &options, stop);
    // The first plan refuses what the user's own count with `take_apart` would.
    let count = plan(Options { take_apart: true, ..Options::default() })
        .and_then(|_| plan(Options { kernel: Kernel::Sparse, ..Options::default() }))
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
