//! Finishes a position in which some pieces already lie, and gives hints for it.

use super::partial::PartialPacking;
use super::{Emit, list};
use crate::apart::{TakeApart, Verdict, build_order};
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::run::Context;
use crate::{
    Answer, Cell, End, Event, Listing, Only, Options, Packing, Puzzle, Query, Solution, Symmetry,
};

/// Lists the ways to finish the position, or gives the one solution that is to be built.
pub(super) fn list(context: Context, query: &Query, goal: &Listing, emit: Emit) -> Result<Answer> {
    let position =
        PartialPacking::new(&query.puzzle, goal.given.as_deref().unwrap_or(&[]), context)?;
    let mut show = |solution: Solution| {
        emit(Event::Solution(Solution {
            packing: position.with(solution.packing.placed),
            ..solution
        }));
        true
    };
    if goal.only == Only::Buildable {
        let (answer, found) = buildable(context, query, goal, &position)?;
        found.map(show);
        return Ok(answer);
    }
    let plain = Listing { limit: goal.limit.or(Some(u64::MAX)), ..goal.clone() };
    finishes(context, query, &plain, &position, &mut show)
}

pub(super) fn hint(context: Context, query: &Query, goal: &Listing, emit: Emit) -> Result<Answer> {
    let given = goal.given.clone().unwrap_or_default();
    let position = PartialPacking::new(&query.puzzle, &given, context)?;
    if position.is_finished() {
        emit(Event::Solution(Solution::new(position.with([]))));
        return Ok(Answer {
            listed: 1,
            ..Answer::new(&query.puzzle.name, &query.options, End::Complete)
        });
    }
    let goal = Listing { given: Some(given), ..goal.clone() };
    let (mut answer, found) = buildable(context, query, &goal, &position)?;
    if let Some((piece, shown)) = found.and_then(|rest| position.with_hint(rest.packing)) {
        answer.hint = Some(piece);
        emit(Event::Solution(Solution::new(shown)));
    }
    Ok(answer)
}

/// Shows packings of what is left. Without a given position they are the puzzle's own solutions.
fn finishes(
    context: Context,
    Query { puzzle, options, .. }: &Query,
    goal: &Listing,
    position: &PartialPacking,
    show: &mut dyn FnMut(Solution) -> bool,
) -> Result<Answer> {
    if goal.given.is_none() {
        return list::list(context, &Plan::new(puzzle, options, &context)?, goal, show);
    } else if options.apart_from().is_some() || goal.only != Only::All {
        return Err(Error::Unsupported("the finishes of a position are listed plainly".into()));
    }
    let options = Options { symmetry: Symmetry::None, ..options.clone() };
    if let Some(rest) = position.rest() {
        return list::list(context, &Plan::new(&rest, &options, &context)?, goal, show);
    }
    let mut answer = Answer::new(&puzzle.name, &options, End::Complete);
    if position.is_finished() {
        show(Solution::new(Packing::new(Vec::new())));
        (answer.listed, answer.count.solutions) = (1, 1_u8.into());
    }
    Ok(answer)
}

/// The first finish that is not stuck, or else the first of all.
fn buildable(
    context: Context,
    query: &Query,
    goal: &Listing,
    position: &PartialPacking,
) -> Result<(Answer, Option<Solution>)> {
    let mut examiner = TakeApart::new(&query.puzzle).ok().map(|it| it.cancel(context.cancel));
    let (mut found, mut verdict) = (None, None);
    let all = Listing { limit: Some(u64::MAX), only: Only::All, ..goal.clone() };
    let mut answer = finishes(context, query, &all, position, &mut |solution| {
        let whole = position.with(solution.packing.placed.clone());
        let can = solution.moves().map(|_| true);
        let can = can.or_else(|| can_be_built(&query.puzzle, &whole, examiner.as_mut()));
        if found.is_none() || can != Some(false) {
            (found, verdict) = (Some(solution), can);
        }
        can == Some(false)
    })?;
    (answer.listed, answer.can_be_built) = (found.is_some().into(), verdict);
    Ok((answer, found))
}

/// `None` where quader cannot tell.
fn can_be_built(
    puzzle: &Puzzle,
    packing: &Packing,
    examiner: Option<&mut TakeApart>,
) -> Option<bool> {
    if build_order(puzzle, packing, Cell::new(0, 0, 1)).is_some() {
        return Some(true);
    }
    let verdict = examiner?.level(packing).ok().filter(|&it| it != Verdict::Undecided)?;
    Some(verdict != Verdict::Stuck)
}
