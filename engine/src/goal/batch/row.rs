//! Counts one row: on one worker if it is small, and else on all.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::queue::Round;
use super::saved::{Key, Saver};
use super::shared::Known;
use crate::error::{Error, Result};
use crate::goal::best::best;
use crate::goal::count::{PATIENCE, Saving, count, first_solutions};
use crate::plan::Plan;
use crate::query::duration;
use crate::run::Context;
use crate::store::entries::Entry;
use crate::{Answer, Best, Count, Counting, End, Objective, Options, Puzzle, Unusable};

/// A puzzle is big if it has this much work for each worker, which dwarfs their wait at its end.
const BIG_SHARE: Duration = Duration::from_millis(250);
/// Or this much in all, so that one worker never holds much unsaved work.
pub(super) const BIG: Duration = Duration::from_secs(5);
/// With workers to spare, even this much is worth spreading.
const WORTH_SPREADING: Duration = Duration::from_millis(20);
/// A puzzle that seemed small is big after all once it has taken this many times the limit.
const MISJUDGED: u32 = 4;
/// A puzzle is hopeless if all workers would need this many times its timeout. It gets only one.
const HOPELESS: u32 = 1000;

/// A row to be counted.
pub(super) struct Task {
    pub index: u64,
    /// The puzzle, or the answer if the row needs no search.
    pub puzzle: Result<Puzzle, Box<Answer>>,
    /// What it is known by in the checkpoint, if its answer is to be saved there.
    pub key: Option<Key>,
    /// The work of earlier runs.
    pub earlier: Vec<Entry>,
    known: Option<Known>,
    plan: Option<Plan>,
    /// What the first attempt found of the best packing.
    best: Option<Box<Best>>,
    /// What it has taken so far.
    time: Duration,
}

/// A row that has ended.
pub(super) struct Row {
    pub index: u64,
    pub key: Option<Key>,
    pub answer: Box<Answer>,
}

/// How far one worker got.
pub(super) enum Attempt {
    Ended(Row),
    Big(Box<Task>),
}

impl Task {
    pub fn new(
        index: u64,
        row: Result<Puzzle, Unusable>,
        known: Option<Known>,
        options: &Options,
    ) -> Self {
        let puzzle = row.map_err(|it| Answer::new(&it.name, options, End::Failed(it.cause)).into());
        let time = known.as_ref().map_or(Duration::ZERO, |known| known.time);
        Self { index, puzzle, key: None, earlier: Vec::new(), known, plan: None, best: None, time }
    }

    pub fn is_open(&self) -> bool {
        self.puzzle.is_ok()
    }
}

pub(super) struct Rules<'a> {
    pub context: Context<'a>,
    pub options: &'a Options,
    pub limit: Option<u64>,
    pub best: Option<Objective>,
    pub round: &'a Round,
}

impl Rules<'_> {
    /// `None` if the batch was cancelled.
    pub fn try_alone(&self, mut task: Task) -> Option<Attempt> {
        let (start, stop) = (self.context.now(), self.context.within(self.time_left(&task)));
        self.round.busy.fetch_add(1, Relaxed);
        let found = self.count_alone(self.context.alone().with(&stop), &mut task);
        self.round.busy.fetch_sub(1, Relaxed);
        task.time += self.context.now() - start;
        match found {
            // One worker's share of the memory is not yet all.
            Ok(None) | Err(Error::Memory(_)) if !stop.is_cancelled() => {
                self.round.big.fetch_add(1, Relaxed);
                Some(Attempt::Big(task.into()))
            }
            found => {
                self.row(task, found.and_then(|it| it.ok_or(Error::Cancelled))).map(Attempt::Ended)
            }
        }
    }

    /// `None` if the puzzle is big, or time ran out.
    fn count_alone(&self, context: Context, task: &mut Task) -> Result<Option<Answer>> {
        let Ok(puzzle) = &task.puzzle else { return Err(Error::Cancelled) };
        if let Some(goal) = self.best {
            let stop = context.within(BIG_SHARE);
            let answer = best(context.with(&stop), puzzle, self.options, goal, &mut drop)?;
            task.best.clone_from(&answer.best);
            return Ok(
                Some(answer).filter(|it| it.end.is_complete() || context.cancel.is_cancelled())
            );
        }
        let known = |solutions, total| {
            let count = Count { solutions, total, apart: None };
            Ok(Some(Answer { count, ..Answer::new(&puzzle.name, self.options, End::Complete) }))
        };
        if let Some(Known { solutions: Some(solutions), total, .. }) = &task.known {
            return known(solutions.clone(), total.clone());
        }
        let plan = task.plan.insert(Plan::new(puzzle, self.options, &context)?);
        if let Some((solutions, it)) =
            task.known.take().and_then(|it| Some((it.solutions(plan)?, it)))
        {
            return known(solutions, it.total);
        } else if let Some(answer) = first_solutions(context, plan, self.limit)? {
            return Ok(Some(answer));
        } else if plan.is_refuted_before_plan(context.cancel) {
            return Ok(Some(plan.answer(&[], &context)));
        }
        let (nanos, threads) = (plan.choice(context.cancel)?.nanos(), self.context.threads as u32);
        let (takes, big) =
            (|time: Duration| nanos >= time.as_nanos(), (BIG_SHARE * threads).min(BIG));
        let timeout = self.options.timeout.map_or(Duration::MAX, duration);
        let is_hopeless = takes(big) && takes(timeout.saturating_mul(HOPELESS * threads));
        let has_idle_workers = self.round.is_dry.load(Relaxed)
            && 2 * self.round.busy.load(Relaxed) <= threads as usize;
        let is_big = takes(big) || takes(WORTH_SPREADING) && has_idle_workers;
        if !task.earlier.is_empty() || is_big && !is_hopeless {
            return Ok(None);
        }
        let stop = context.within(if is_hopeless { timeout } else { big * MISJUDGED });
        match count(context.with(&stop), plan, &self.goal(), None, &mut |_| {}) {
            Err(Error::Cancelled) => Ok(None),
            answer => answer.map(|it| {
                Some(it).filter(|it| ![End::Cancelled, End::Undecided].contains(&it.end))
            }),
        }
    }

    /// Goes on from the row's saved steps. `None` if the batch was cancelled. Only the checkpoint
    /// can fail the batch.
    pub fn count_together(
        &self,
        mut task: Box<Task>,
        saver: Option<&mut Saver>,
    ) -> Result<Option<Row>> {
        let (start, stop) = (self.context.now(), self.context.within(self.time_left(&task)));
        let context = self.context.with(&stop);
        let earlier = std::mem::take(&mut task.earlier);
        let mut steps =
            saver.zip(task.key).map(|(it, key)| it.steps(task.index, key, !earlier.is_empty()));
        let saving =
            steps.as_mut().map(|checkpoint| Saving { earlier, checkpoint, patience: PATIENCE });
        let counted = |plan: Plan| count(context, &plan, &self.goal(), saving, &mut |_| {});
        let found = match (task.plan.take(), &task.puzzle, self.best) {
            (Some(plan), ..) => counted(plan),
            (None, Ok(puzzle), Some(goal)) => best(context, puzzle, self.options, goal, &mut drop),
            (None, Ok(puzzle), None) => Plan::new(puzzle, self.options, &context).and_then(counted),
            (None, Err(_), _) => Err(Error::Cancelled),
        };
        task.time += self.context.now() - start;
        match found {
            Err(error @ Error::Checkpoint(_)) => Err(error),
            found => Ok(self.row(*task, found)),
        }
    }

    fn row(&self, task: Task, found: Result<Answer>) -> Option<Row> {
        let Task { index, key, time, .. } = task;
        let ended = |name: &str, end| Answer::new(name, self.options, end);
        let mut answer = match (task.puzzle, found) {
            (Err(answer), _) => return Some(Row { index, key, answer }),
            (_, Ok(answer)) if answer.end != End::Cancelled => answer,
            _ if self.context.cancel.is_cancelled() => return None,
            (_, Ok(answer)) if answer.best.is_some() => Answer { end: End::Deadline, ..answer },
            (Ok(puzzle), Ok(_) | Err(Error::Cancelled)) => ended(&puzzle.name, End::Deadline),
            (Ok(puzzle), Err(error)) => ended(&puzzle.name, End::Failed(error.to_string())),
        };
        answer.effort.time = time;
        if let Some(best) = &mut answer.best {
            **best = best.joined(task.best.as_ref().unwrap_or(best));
            if best.is_proven && !answer.end.is_complete() {
                answer.end = End::Complete;
            }
        }
        Some(Row { index, key, answer: answer.into() })
    }

    fn goal(&self) -> Counting {
        Counting { limit: self.limit, ..Counting::default() }
    }

    fn time_left(&self, task: &Task) -> Duration {
        self.options.timeout.map_or(Duration::MAX, |it| duration(it).saturating_sub(task.time))
    }
}
