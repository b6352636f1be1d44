//! Finds the best packing: the most pieces, the fewest, or the most cells filled.

use quader_bounds::best::{Problem, Standing};
use quader_search::Quota;

use super::Emit;
use crate::error::{Error, Result};
use crate::format::SolutionLines;
use crate::plan::Plan;
use crate::run::Context;
use crate::{Answer, Best, End, Event, Freedom, Kernel, Objective, Options, Puzzle};

/// A proof gets its share of so many nanoseconds.
const QUICK_PROOF: u128 = 1_000_000_000;

pub(crate) fn best(
    context: Context,
    puzzle: &Puzzle,
    options: &Options,
    goal: Objective,
    emit: Emit,
) -> Result<Answer> {
    puzzle.require_shapes()?;
    if options.apart_from().is_some() || options.kernel != Kernel::Auto {
        return Err(Error::Unsupported(
            "the best packing has a search of its own, which takes nothing apart".into(),
        ));
    }
    let none = Best::unknown(goal);
    let plan = &match Plan::new(&goal.puzzle(puzzle), options, &context) {
        Err(Error::Cancelled) => {
            return Ok(Answer {
                best: Some(none.into()),
                ..Answer::new(&puzzle.name, options, End::Cancelled)
            });
        }
        plan => plan?,
    };
    let (context, mut cover) = (context.after(plan), plan.cover().clone());
    // Where cells may stay empty, the bound does all that a colouring would.
    let is_hopeless = plan.obstacle.is_some()
        || goal == Objective::Fewest && plan.is_refuted_beside(QUICK_PROOF, context.cancel);
    let mut answer = plan.answer(&[], &context);
    if is_hopeless {
        return Ok(Answer { best: Some(Best { is_proven: true, ..none }.into()), ..answer });
    }
    // The volumes keep this quota by themselves.
    if let Some(hole) = cover.hole.filter(|_| plan.puzzle.max_holes.is_none()) {
        cover.quotas[hole] = Quota { min: 0, max: cover.cell_count() as u32, size: 1 };
    }
    let value = |piece: usize| match (
        plan.puzzle.pieces.get(piece).filter(|it| it.freedom != Freedom::Fixed),
        goal,
    ) {
        (None, _) => 0,
        (Some(_), Objective::Most) => 1,
        (Some(_), Objective::Fewest) => -1,
        (Some(piece), Objective::Fill) => piece.cells.len() as i64,
    };
    // With pentominoes alone, a bound of 56 cells is one of 55.
    let unit = (0..cover.quotas.len()).map(value).fold(0, num_integer::gcd).max(1);
    let values = &Vec::from_iter((0..cover.quotas.len()).map(|piece| value(piece) / unit));
    let (symmetries, size) = (&plan.cell_symmetries(), |value: i64| (value * unit).unsigned_abs());
    let told = |standing: &Standing| {
        let packing = standing.packing.as_ref().map(|(_, rows)| {
            let mut rows = rows.clone();
            rows.sort_unstable();
            plan.packing(&rows)
        });
        Box::new(Best {
            value: standing.packing.as_ref().map(|packing| size(packing.0)),
            bound: standing.bound.map(size),
            pieces: packing.clone().map(|it| SolutionLines::new(&plan.puzzle).pieces(it).into()),
            packing,
            is_proven: standing.is_proven(),
            goal,
        })
    };
    let problem = Problem { cover: &cover, values, symmetries, memory: context.memory };
    let standing = problem.solve(&context, context.cancel, &mut |it| emit(Event::Best(told(it))));
    answer.end = match (standing.is_proven(), context.cancel.is_cancelled()) {
        (true, _) => End::Complete,
        (_, true) => End::Cancelled,
        _ => End::Undecided,
    };
    answer.effort.nodes = standing.nodes;
    Ok(Answer { best: Some(told(&standing)), ..answer })
}
