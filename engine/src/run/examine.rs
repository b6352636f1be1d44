//! Takes the solutions of a job apart, on the worker that finds them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use quader_search::{Halt, RowId, Tally, Worker};

use crate::apart::{Levels, TakeApart, Verdict};
use crate::cancel::Cancel;
use crate::plan::{Distinct, Picker, Plan};

/// The examiners of one run. A job borrows one, and finds what earlier jobs learnt of the shapes.
pub(crate) struct Examiners<'a> {
    plan: &'a Plan,
    /// Of the work that is run. It is missing only if the planning was cancelled.
    pub distinct: Option<Arc<Distinct>>,
    /// For each of them.
    memory: usize,
    idle: Mutex<Vec<TakeApart>>,
    /// So many solutions that come apart throw this switch, even in the middle of a job.
    enough: Option<(u64, Cancel)>,
    /// Counted only towards `enough`.
    found: AtomicU64,
}

impl<'a> Examiners<'a> {
    /// For so many `workers`, which share the plan's memory.
    pub fn new(plan: &'a Plan, workers: usize) -> Self {
        let memory = usize::try_from(plan.options.memory / workers as u64).unwrap_or(usize::MAX);
        let distinct = plan.distinct.get().cloned();
        Self {
            plan,
            distinct,
            memory,
            idle: Mutex::default(),
            enough: None,
            found: AtomicU64::new(0),
        }
    }

    /// Throws `switch` once `missing` more solutions have come apart.
    pub fn stop_after(&mut self, missing: u64, switch: &Cancel) {
        self.enough = Some((missing, switch.clone()));
    }

    pub fn have_enough(&self) -> bool {
        self.enough.as_ref().is_some_and(|enough| self.found.load(Ordering::Relaxed) >= enough.0)
    }

    /// Lends an examiner to `job`.
    pub fn lend<T>(&self, cancel: &Cancel, job: impl FnOnce(&mut TakeApart) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || TakeApart::new(&self.plan.puzzle).expect("the plan has checked the grid");
        let kept = idle().pop();
        let mut examiner = kept.unwrap_or_else(new).memory(self.memory).cancel(cancel);
        let result = job(&mut examiner);
        idle().push(examiner);
        result
    }

    /// The level of the packing made of these rows of the whole puzzle.
    pub fn level(&self, examiner: &mut TakeApart, packing: &[RowId]) -> Verdict<u32> {
        let placed = |row| self.plan.placed(RowId(row)).expect("a picked packing has no holes");
        examiner.level_of_numbered(packing.iter().map(|row| row.0), placed)
    }

    /// Lists a job of the plan. Returns its packings, the solutions among them, and their levels.
    pub fn examine(
        &self,
        worker: &mut Worker,
        (part, placed): (usize, &[&[RowId]]),
        cancel: &Cancel,
    ) -> Result<(Tally, Option<(u64, Levels)>), Halt> {
        let distinct = self.distinct.as_ref().ok_or(Halt::Cancelled)?;
        let (mut solutions, mut levels) = (0, Levels::default());
        let mut picker = Picker::new(self.plan, distinct, part);
        let tally = self.lend(cancel, |examiner| {
            worker.list(part, placed, cancel, &mut |rows| {
                let Some(packing) = picker.pick(rows) else { return };
                solutions += 1;
                let verdict = self.level(examiner, packing);
                if verdict.apart().is_some_and(|level| level < self.plan.options.min_level) {
                    return;
                }
                levels.note(verdict);
                if let (Verdict::Apart(_), Some((enough, switch))) = (verdict, &self.enough)
                    && self.found.fetch_add(1, Ordering::Relaxed) + 1 >= *enough
                {
                    switch.cancel();
                }
            })
        })?;
        // A search that was cancelled looks undecided.
        if cancel.is_cancelled() {
            Err(Halt::Cancelled)
        } else {
            Ok((tally, Some((solutions, levels))))
        }
    }
}
