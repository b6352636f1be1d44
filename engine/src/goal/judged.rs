//! Takes the solutions of a listing apart, and gives those that are wanted their moves.

use quader_search::RowId;

use crate::apart::{Allowance, Levels, TakeApart, Turner, WithTurns};
use crate::plan::Plan;
use crate::run::Context;
use crate::run::examine::{Examiner, Examiners};
use crate::{Only, Solution};

/// The solutions that a job has taken apart since its last message.
#[derive(Default)]
pub(super) struct Judged {
    pub solutions: u64,
    pub levels: Levels,
}

/// Notes one solution, and returns it if it is wanted.
pub(super) fn judge(
    plan: &Plan,
    (examiners, Examiner { slides, turns }): (&Examiners, &mut Examiner),
    rows: &[RowId],
    only: Only,
    judged: &mut Judged,
) -> Option<Solution> {
    let min_level = plan.options.min_level;
    let is_wanted = |level: Option<u32>| match only {
        Only::Stuck => level.is_none(),
        _ => level.is_some_and(|level| level >= min_level),
    };
    let with_slides = |examiner: &mut TakeApart, level: Option<u32>| {
        let mut solution = Solution::new(plan.packing(rows));
        match level {
            // The shortest moves of the later parts may need more memory than a yes did.
            Some(_) => solution.separation = Some(examiner.last_moves(&solution.packing).apart()?),
            None => solution.lock = (only == Only::Stuck).then(|| examiner.last_lock()),
        }
        Some(solution)
    };
    judged.solutions += 1;
    let Some(turner) = turns else {
        let found = examiners.judge(slides, rows, |examiner, level| {
            Some((level, if is_wanted(level) { Some(with_slides(examiner, level)?) } else { None }))
        });
        judged.levels.note(found.as_ref().map(|found| found.0), min_level);
        return found?.1;
    };
    let verdict = examiners.judge(slides, rows, |_, level| Some(level));
    judged.levels.note(verdict, min_level);
    let (by_slides, mut wanted) = (verdict.flatten(), None);
    let mut level = turner.level(|| plan.packing(rows), by_slides);
    // What slides take apart is shown even if a shortcut cannot be ruled out.
    if verdict.is_some() && is_wanted(level.ok().or(by_slides)) {
        wanted = examiners.judge(slides, rows, with_slides);
        if let Some(solution) = &mut wanted {
            level = turner.add_outcome(solution);
            if let Some(WithTurns::Closed { opening_gap }) = solution.with_turns.as_deref_mut() {
                *opening_gap = turner.opening_gap();
            }
        }
    }
    judged.levels.note_turns(level, min_level);
    wanted.filter(|it| only == Only::Stuck || it.moves().is_some())
}

/// Looks for a shortcut in each solution that is shown. It takes them in their order, so its
/// allowance runs out at the same one on every machine.
pub(super) struct Shortcuts {
    turner: Turner,
    allowance: Allowance,
    /// Its `with_turns` has the levels that the shortcuts left.
    pub levels: Levels,
}

impl Shortcuts {
    pub fn new(context: &Context, plan: &Plan) -> Self {
        let (mut turner, (allowance, levels)) = (Turner::new(&plan.puzzle), Default::default());
        turner.limit(context.memory / 4, context.cancel);
        Self { turner, allowance, levels }
    }

    pub fn seek(&mut self, solution: &mut Solution) {
        let level = self.allowance.spend(&mut self.turner, |it| it.add_outcome(solution));
        self.levels.note_turns(level, 1);
    }
}
