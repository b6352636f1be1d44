//! Takes solutions apart, on the worker that finds them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use quader_search::{Counts, Halt, RowId, Sums, Worker};

use super::Context;
use super::executor::lock;
use super::ledger::Finding;
use crate::Cancel;
use crate::apart::{Levels, TakeApart, Turner, Verdict};
use crate::plan::{Plan, Search};

/// What one job takes its solutions apart with.
pub(crate) struct Examiner {
    pub slides: TakeApart,
    /// If turns are tried on every solution.
    pub turns: Option<Turner>,
}

/// The examiners of one run. A job borrows one, and finds what earlier jobs learnt of the shapes.
pub(crate) struct Examiners<'a> {
    plan: &'a Plan,
    search: &'a dyn Search,
    /// The bytes for each of them.
    memory: u64,
    tries_turns: bool,
    idle: Mutex<Vec<Examiner>>,
    /// For the packings that need more memory, one at a time.
    large: Option<Mutex<TakeApart>>,
    /// So many solutions that come apart throw this switch, even in the middle of a job.
    pub enough: Option<(u64, Cancel)>,
    /// Counted only towards `enough`.
    pub found: AtomicU64,
}

impl<'a> Examiners<'a> {
    /// They take half of the memory, and the kernels the other half.
    pub fn new(
        context: &Context,
        plan: &'a Plan,
        search: &'a dyn Search,
        tries_turns: bool,
    ) -> Self {
        let (half, threads) = (context.memory / 2, context.threads as u64);
        let large = (threads > 2).then(|| examiner(plan, half / 2).cancel(context.cancel).into());
        let memory = if large.is_some() { half / 2 } else { half } / threads;
        Self {
            plan,
            search,
            memory,
            tries_turns,
            idle: Mutex::default(),
            large,
            enough: None,
            found: 0.into(),
        }
    }

    /// Lends an examiner to `job`.
    pub fn lend<T>(&self, cancel: &Cancel, job: impl FnOnce(&mut Examiner) -> T) -> T {
        let kept = lock(&self.idle).pop();
        let Examiner { slides, mut turns } = kept.unwrap_or_else(|| Examiner {
            slides: examiner(self.plan, self.memory),
            turns: self.tries_turns.then(|| Turner::new(&self.plan.puzzle)),
        });
        turns.iter_mut().for_each(|turner| turner.limit(self.memory / 2, cancel));
        let mut own = Examiner { slides: slides.cancel(cancel), turns };
        let result = job(&mut own);
        lock(&self.idle).push(own);
        result
    }

    /// Shows `then` the level of the packing made of these rows of the whole puzzle, and the
    /// examiner that found it. If `then` gives `None` for lack of memory, the large one tries.
    pub fn judge<T>(
        &self,
        own: &mut TakeApart,
        packing: &[RowId],
        then: impl Fn(&mut TakeApart, Option<u32>) -> Option<T>,
    ) -> Option<T> {
        let placed = |row| self.plan.placed(RowId(row)).expect("a picked packing has no holes");
        let judge = |examiner: &mut TakeApart| match examiner
            .level_of_numbered(packing.iter().map(|row| row.0), placed)
        {
            Verdict::Undecided => None,
            verdict => then(examiner, verdict.apart()),
        };
        judge(own).or_else(|| judge(&mut lock(self.large.as_ref()?)))
    }

    /// Lists a job, and counts its packings, the solutions among them, and their levels.
    pub fn count(
        &self,
        worker: &mut Worker,
        (part, placed): (usize, &[&[RowId]]),
        cancel: &Cancel,
    ) -> Result<Finding, Halt> {
        let (mut solutions, mut only, options) = (0_u64, None, &self.plan.options);
        let mut levels = Levels::none(options.moves);
        let mut pick = self.search.picker(part);
        let tally = self.lend(cancel, |own| {
            let mut note = |packing: &[RowId]| {
                solutions += 1;
                let verdict = self.judge(&mut own.slides, packing, |_, level| Some(level));
                let mut is_kept = levels.note(verdict, options.min_level);
                if let Some(turner) = &mut own.turns {
                    let level = turner.level(|| self.plan.packing(packing), verdict.flatten());
                    is_kept = levels.note_turns(level, options.min_level);
                } else if is_kept && only.is_none() {
                    only = Some(packing.to_vec());
                }
                if let Some((enough, switch)) = self.enough.as_ref().filter(|_| is_kept)
                    && self.found.fetch_add(1, Ordering::Relaxed) + 1 >= *enough
                {
                    switch.cancel();
                }
            };
            worker.list(part, placed, cancel, &mut |rows| pick(rows, &mut note))
        })?;
        // A search that was cancelled looks undecided.
        if cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        // A listing picks its solutions one by one, and needs no weights for them.
        let counts = Counts { by_copies: vec![tally.packings.into()], nodes: tally.nodes };
        let sums = Sums {
            scaled: solutions.into(),
            ..Sums::of(&self.search.work().parts()[part], &counts)
        };
        let only = only.filter(|_| levels.apart() == 1).map(|rows| self.plan.packing(&rows).into());
        Ok(Finding { sums, nodes: tally.nodes, apart: Some(levels), only, ..Finding::default() })
    }
}

fn examiner(plan: &Plan, memory: u64) -> TakeApart {
    let new = TakeApart::new(&plan.puzzle).expect("the plan has checked the grid");
    new.memory(usize::try_from(memory).unwrap_or(usize::MAX))
}
