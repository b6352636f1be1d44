//! Lets the ordinary search judge a design.

use super::brief::{Aim, Brief};
use crate::apart::{Failure, TakeApart, Turner, Verdict};
use crate::goal::count::count;
use crate::plan::Plan;
use crate::run::Context;
use crate::{Counting, Error, Kernel, Listing, Options, Packing, Puzzle, Solution};

/// A puzzle with more solutions than this is far from unique, and is not searched to its end.
const MANY: u32 = 64;
/// No more solutions of one puzzle are taken apart, to judge it or to find the one to start from.
const STARTS: u32 = 100_000;

/// A design whose search for turns takes more effort is dropped. A count gives its only solution
/// several times as much, and so confirms every design.
const TURN_EFFORT: u64 = 600_000;

/// A puzzle that meets its design.
#[derive(Clone, Debug)]
pub struct Invention {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its one solution that comes apart.
    pub packing: Packing,
    /// The level of that solution, with turns if they count.
    pub level: u32,
    /// Whether turns count. The puzzle then states the gap and the bevel that they count at.
    pub counts_turns: bool,
    /// The nodes that the `sparse` kernel visits to count all solutions.
    pub hardness: u64,
}

impl Invention {
    /// Its solution with the moves, which are searched for now.
    pub fn solution(&self) -> Solution {
        let moves = TakeApart::new(&self.puzzle).and_then(|mut it| it.moves(&self.packing));
        let separation = moves.ok().and_then(Verdict::apart);
        let mut solution = Solution { separation, ..Solution::new(self.packing.clone()) };
        if self.counts_turns
            && solution.separation.as_ref().is_none_or(|it| it.level() > self.level)
        {
            _ = Turner::new(&self.puzzle).add_outcome(&mut solution);
        }
        solution
    }
}

/// What the solutions of a puzzle say of it.
pub struct Judgement {
    /// How many were seen; for [`Aim::Unique`], up to [`MANY`].
    pub solutions: u32,
    /// `None` if the puzzle misses the aim, or the search was cancelled.
    pub invention: Option<Invention>,
}

/// Judges the designs of one search.
pub struct Referee<'a> {
    aim: Aim,
    /// If turns count.
    pub turner: Option<Turner>,
    pub context: Context<'a>,
}

impl<'a> Referee<'a> {
    pub fn new(brief: &Brief, may_turn: bool, context: Context<'a>) -> Self {
        let mut turner = may_turn.then(|| Turner::new(&brief.bare));
        if let Some(turner) = &mut turner {
            // The effort bounds the memory, and does so alike on every machine.
            turner.limit(u64::MAX, context.cancel);
        }
        Self { aim: brief.aim, turner, context }
    }

    /// Lists the solutions once. Only a puzzle that meets the aim is also counted, for its hardness.
    pub fn judge(&mut self, puzzle: Puzzle) -> Result<Judgement, Error> {
        let (mut solutions, context) = (0, self.context);
        let Some((packing, level)) = unless_cancelled(self.only_way(&puzzle, &mut solutions))?
        else {
            return Ok(Judgement { solutions, invention: None });
        };
        let plan = |options| Plan::new(&puzzle, &options, &context);
        // The first plan refuses what the user's own count with `take_apart` would.
        let answer = plan(Options { take_apart: true, ..Options::default() })
            .and_then(|_| plan(Options { kernel: Kernel::Sparse, ..Options::default() }))
            .and_then(|plan| {
                count(context, &plan, &Counting::default(), None, &mut |_| {}).map(Some)
            });
        let answer = unless_cancelled(answer)?
            .filter(|it| it.end.is_complete() && it.found() == solutions.into());
        let counts_turns = self.turner.is_some();
        let invention = answer.map(|it| Invention {
            puzzle,
            packing,
            level,
            counts_turns,
            hardness: it.effort.nodes,
        });
        Ok(Judgement { solutions, invention })
    }

    /// The one solution that comes apart, with its level, if the puzzle meets the aim.
    fn only_way(
        &mut self,
        puzzle: &Puzzle,
        seen: &mut u32,
    ) -> Result<Option<(Packing, u32)>, Error> {
        let (mut slider, mut all) =
            (TakeApart::new(puzzle)?.cancel(self.context.cancel), Vec::new());
        let mut may_slide = usize::from(self.aim != Aim::Turns);
        let is_complete = list(puzzle, self.context, |packing| {
            *seen += 1;
            if self.aim == Aim::Unique && *seen > 1 {
                return *seen < MANY;
            }
            let verdict = slider.level(&packing).unwrap_or(Verdict::Undecided);
            all.push((packing, verdict.apart()));
            match verdict {
                Verdict::Apart(_) => std::mem::take(&mut may_slide) > 0,
                verdict => verdict == Verdict::Stuck && *seen < STARTS,
            }
        })?;
        if !is_complete || all.len() < *seen as usize {
            return Ok(None);
        }
        let Some(turner) = &mut self.turner else {
            return Ok(all.into_iter().find_map(|(packing, level)| Some((packing, level?))));
        };
        turner.take_up(puzzle);
        turner.effort = TURN_EFFORT;
        let mut only = None;
        for (packing, slides) in all {
            match turner.level(|| &packing, slides) {
                Err(Failure::Stuck) => {}
                Ok(level) if only.is_none() => only = Some((packing, level)),
                _ => return Ok(None),
            }
        }
        Ok(only)
    }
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
