//! Lets the ordinary search judge a design.

use super::brief::Aim;
use crate::apart::{TakeApart, Verdict};
use crate::goal::count::count;
use crate::plan::Plan;
use crate::run::Context;
use crate::{Counting, Error, Kernel, Listing, Options, Packing, Puzzle, Solution};

/// A puzzle with more solutions than this is far from unique, and is not searched to its end.
const MANY: u32 = 64;
/// So many solutions of a puzzle to improve are looked at for the one to start from.
const STARTS: u32 = 100_000;

/// A puzzle that meets its design.
#[derive(Clone, Debug)]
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

impl Invention {
    /// Its solution with the moves, which are searched for now.
    pub fn solution(&self) -> Solution {
        let moves = TakeApart::new(&self.puzzle).and_then(|mut it| it.moves(&self.packing));
        let separation = moves.ok().and_then(Verdict::apart);
        Solution { separation, ..Solution::new(self.packing.clone()) }
    }
}

/// What the solutions of a puzzle say of it.
pub struct Judgement {
    /// How many were seen; for [`Aim::Unique`], up to [`MANY`].
    pub solutions: u32,
    /// `None` if the puzzle misses the aim, or the search was cancelled.
    pub invention: Option<Invention>,
}

/// Lists the solutions once. Only a puzzle that meets the aim is also counted, for its hardness.
pub fn judge(puzzle: Puzzle, aim: Aim, context: Context) -> Result<Judgement, Error> {
    let mut solutions = 0;
    let found = match aim {
        Aim::Unique => only_solution(&puzzle, &mut solutions, context),
        Aim::Level => only_one_apart(&puzzle, &mut solutions, context),
    };
    let Some((packing, level)) = unless_cancelled(found)? else {
        return Ok(Judgement { solutions, invention: None });
    };
    let plan = |options| Plan::new(&puzzle, &options, &context);
    // The first plan refuses what the user's own count with `take_apart` would.
    let answer = plan(Options { take_apart: true, ..Options::default() })
        .and_then(|_| plan(Options { kernel: Kernel::Sparse, ..Options::default() }))
        .and_then(|plan| count(context, &plan, &Counting::default(), None, &mut |_| {}).map(Some));
    let answer = unless_cancelled(answer)?
        .filter(|it| it.end.is_complete() && it.found() == solutions.into());
    let invention =
        answer.map(|it| Invention { puzzle, packing, level, hardness: it.effort.nodes });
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
    context: Context,
    mut goes_on: impl FnMut(Packing) -> bool,
) -> Result<bool, Error> {
    let (plan, all) = (Plan::new(puzzle, &Options::default(), &context)?, Listing::default());
    Ok(crate::goal::list::list(context, &plan, &all, &mut |it| goes_on(it.packing))?
        .end
        .is_complete())
}

/// A packing with its level.
type Apart = (Packing, u32);

fn only_solution(
    puzzle: &Puzzle,
    seen: &mut u32,
    context: Context,
) -> Result<Option<Apart>, Error> {
    let mut last = None;
    let is_complete = list(puzzle, context, |packing| {
        (last, *seen) = (Some(packing), *seen + 1);
        *seen < MANY
    })?;
    let Some(packing) = last.filter(|_| is_complete && *seen == 1) else { return Ok(None) };
    let level = TakeApart::new(puzzle)?.cancel(context.cancel).level(&packing)?.apart();
    Ok(level.map(|level| (packing, level)))
}

fn only_one_apart(
    puzzle: &Puzzle,
    seen: &mut u32,
    context: Context,
) -> Result<Option<Apart>, Error> {
    let (mut apart, mut only) = (TakeApart::new(puzzle)?.cancel(context.cancel), None);
    let is_complete = list(puzzle, context, |packing| {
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
pub fn best_packing(puzzle: &Puzzle, context: Context) -> Result<Packing, Error> {
    let (mut apart, mut best, mut seen) = (TakeApart::new(puzzle)?.cancel(context.cancel), None, 0);
    let listed = list(puzzle, context, |packing| {
        let level = apart.level(&packing).ok().and_then(Verdict::apart);
        if best.as_ref().is_none_or(|(highest, _)| level > *highest) {
            best = Some((level, packing));
        }
        seen += 1;
        seen < STARTS
    });
    unless_cancelled(listed.map(Some))?;
    best.map(|(_, packing)| packing).ok_or_else(|| {
        let found =
            if context.cancel.is_cancelled() { "none was found in time" } else { "it has none" };
        Error::Unsupported(format!("to improve a puzzle takes a solution of it, and {found}"))
    })
}
