//! Keeps the best solutions of a listing, and gives them in order once all are seen.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Emit, list};
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::run::Context;
use crate::{Answer, Cell, End, Event, Listing, Moves, Only, Options, Query, Solution, Sort};

pub(super) fn list(
    mut context: Context,
    query: &Query,
    goal: &Listing,
    sort: Sort,
    emit: Emit,
) -> Result<Answer> {
    if goal.given.is_some() || !matches!(goal.only, Only::All | Only::Symmetric) {
        return Err(Error::Unsupported("only the solutions that come apart can be sorted".into()));
    }
    let moves = match (sort, query.options.moves) {
        (Sort::Turns, Moves::Slides) => {
            return Err(Error::Unsupported("to sort by turns takes moves that allow them".into()));
        }
        (Sort::Turns, _) => Moves::Turns,
        (_, moves) => moves,
    };
    let options = Options { take_apart: true, moves, ..query.options.clone() };
    let (room, limit) = (context.memory / 4, goal.limit.unwrap_or(u64::MAX));
    context.memory -= room;
    let (plan, all) =
        (Plan::new(&query.puzzle, &options, &context)?, Listing { limit: None, ..goal.clone() });
    let (mut best, mut held) = (BTreeMap::new(), 0);
    let mut answer = list::list(context, &plan, &all, &mut |solution| {
        held += bytes(&solution);
        best.insert((Reverse(merit(&solution, sort)), solution.number), solution);
        if best.len() as u64 > limit {
            held -= best.pop_last().map_or(0, |worst| bytes(&worst.1));
        }
        held <= room
    })?;
    if held > room {
        let count = best.len();
        return Err(Error::Unsupported(format!(
            "the memory holds only about {count} solutions to sort; give a lower limit"
        )));
    }
    if answer.listed > limit && answer.end == End::Complete {
        answer.end = End::Limit;
    }
    answer.listed = best.len() as u64;
    best.into_values().for_each(|solution| emit(Event::Solution(solution)));
    Ok(answer)
}

/// What is asked for, and then what breaks a tie.
fn merit(solution: &Solution, sort: Sort) -> [usize; 3] {
    let Some(way) = solution.moves() else { return [0; 3] };
    let (level, moves, turns) = (way.level() as usize, way.all_moves().count(), way.turns());
    match sort {
        Sort::Level => [level, moves, turns],
        Sort::Moves => [moves, level, turns],
        Sort::Turns => [turns, level, moves],
    }
}

/// About the memory that it takes.
fn bytes(solution: &Solution) -> u64 {
    let pieces = solution.packing.placed.iter().map(|it| 64 + it.cells.len() * size_of::<Cell>());
    let moves =
        solution.moves().into_iter().chain(&solution.separation).flat_map(|way| way.all_moves());
    (256 + pieces.sum::<usize>() + moves.map(|(part, _)| 96 + 8 * part.pieces.len()).sum::<usize>())
        as u64
}
