//! Counts what is open of some work, and splits any job that would stay unsaved too long.

use std::time::{Duration, Instant};

use quader_search::tree::{Fork, Node};
use quader_search::{Halt, Jobs, RowId, Sums, Watcher, Work, Worker};

use super::alarm::Alarms;
use super::executor::{Executor, Outbox};
use super::ledger::{Count, Finding, Ledger, Progress};
use super::resume::{Branch, Record, Resume};
use super::stages::Follower;
use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;

/// Units are planned to take seconds. Only one that was badly misjudged runs this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20 * 60);

/// No sweep that was measured held more than one byte for so many of its planned nanoseconds.
const NANOS_A_BYTE: u128 = 5;

/// How long a job may run before it is split. With `None` it runs to its end.
pub(crate) type Patience<'a> = Option<(&'a Alarms, Duration)>;

impl Plan {
    /// Counts the packings on `workers`, until done or cancelled.
    ///
    /// # Errors
    /// If the count overflows.
    pub fn count(&self, workers: &Workers, cancel: &Cancel) -> Result<Count, Error> {
        self.count_with_progress(workers, cancel, |_| {})
    }

    /// Like [`count`](Self::count), and calls `progress` on this thread as the work moves on.
    ///
    /// # Errors
    /// If the count overflows.
    pub fn count_with_progress(
        &self,
        workers: &Workers,
        cancel: &Cancel,
        progress: impl FnMut(Progress),
    ) -> Result<Count, Error> {
        let work = self.work(cancel);
        Executor::new(self, &work, workers).count(cancel, progress)?.into_count(self)
    }
}

impl<'a> Executor<'a> {
    /// Counts all of the work, and saves nothing.
    pub fn count(
        &self,
        cancel: &Cancel,
        mut progress: impl FnMut(Progress),
    ) -> Result<Ledger<'a>, Error> {
        let mut resume = Resume::new(self.tables.work);
        self.resume(&mut resume, None, cancel, |resume, _| {
            progress(resume.ledger.progress);
            Ok(())
        })?;
        Ok(resume.ledger)
    }

    /// Adds each new record to `resume`, and then calls `save` with it on this thread.
    pub fn resume(
        &self,
        resume: &mut Resume,
        patience: Patience,
        cancel: &Cancel,
        mut save: impl FnMut(&Resume, Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (work, units, branches) = (self.tables.work, resume.todo(), resume.branches());
        let jobs = Jobs::new(work, &units, self.workers.threads()).map(Task::Units);
        let tasks = jobs.chain(branches.into_iter().map(Task::Branch));
        let (in_turn, side_by_side): (Vec<_>, Vec<_>) =
            tasks.partition(|task| work.parts()[task.part(work)].method.shares_states());
        let mut report = |record| {
            resume.add(&record);
            save(resume, record)
        };
        if !in_turn.is_empty() {
            // One worker leads, and calls on the others. Splitting such a job would not shorten it.
            let lead = |worker: &mut Worker, tasks: Vec<Task>, stop: &Cancel, send: Outbox<_>| {
                let counter = Counter { executor: self, patience: None, stop, send };
                let mut tasks = tasks.into_iter().take_while(|_| !stop.is_cancelled());
                tasks.try_for_each(|task| counter.perform(worker, task))
            };
            self.run(self.lanes(in_turn).into_iter(), cancel, lead, &mut report)?;
        }
        let perform = |worker: &mut Worker, task, stop: &Cancel, send: Outbox<_>| {
            Counter { executor: self, patience, stop, send }.perform(worker, task)
        };
        self.run(side_by_side.into_iter(), cancel, perform, report)
    }

    /// Jobs that each may take all the memory run in turn. Short ones need little of it, and are
    /// too small to share out well, so the first then runs beside the others.
    fn lanes<'t>(&self, mut jobs: Vec<Task<'t>>) -> Vec<Vec<Task<'t>>> {
        let is_short =
            self.tables.work.nanos() / NANOS_A_BYTE <= u128::from(self.tables.memory() / 5);
        // A shelf keeps the stage of one job.
        if is_short && self.shelf.is_none() && self.workers.threads().min(jobs.len()) > 1 {
            let others = jobs.split_off(1);
            vec![jobs, others]
        } else {
            vec![jobs]
        }
    }

    /// Counts the packings of a part that hold one of the lists of rows. `None` if cancelled.
    pub fn find(
        &self,
        worker: &mut Worker,
        (part, placed): (usize, Vec<&[RowId]>),
        cancel: &Cancel,
        watcher: &mut dyn Watcher,
    ) -> Result<Option<Finding>, Error> {
        // WebAssembly has no clock of its own.
        let start = (!cfg!(target_family = "wasm")).then(Instant::now);
        let found = match &self.examiners {
            Some(examiners) => (examiners.examine(worker, (part, &placed), cancel))
                .map(|(tally, examined)| ((tally.packings.into(), tally.nodes), examined)),
            None => worker.count(part, &placed, cancel, watcher).map(|counted| (counted, None)),
        };
        let ((packings, nodes), examined) = match found {
            Err(Halt::Cancelled) => return Ok(None),
            found => found?,
        };
        let mut sums = Sums::of(&self.tables.work.parts()[part], packings);
        let (solutions, apart) = examined.unzip();
        // A listing picks its solutions one by one, and needs no weights for them.
        solutions.inspect(|&solutions| sums.scaled = solutions.into());
        let time = start.map_or(Duration::ZERO, |start| start.elapsed());
        Ok(Some(Finding { sums, nodes, time, apart, has_lost_levels: false }))
    }
}

enum Task<'a> {
    Units(&'a [u32]),
    Branch(Branch),
}

impl Task<'_> {
    fn part(&self, work: &Work) -> usize {
        let unit = match self {
            Self::Units(units) => units[0],
            Self::Branch(branch) => branch.unit,
        };
        work.units()[unit as usize].part
    }
}

#[derive(Clone, Copy)]
struct Counter<'a> {
    executor: &'a Executor<'a>,
    patience: Patience<'a>,
    stop: &'a Cancel,
    send: Outbox<'a, Record>,
}

impl Counter<'_> {
    fn perform(self, worker: &mut Worker, task: Task) -> Result<(), Error> {
        let mut find = |stop: &Cancel| match &task {
            Task::Units(units) => {
                let (job, shelf) = (self.executor.tables.work.job(units), self.executor.shelf);
                let (part, send) = (job.0, self.send);
                let mut follower =
                    Follower { part, units, shelf, send, stop, reported: 0.0, failure: None };
                let found = self.executor.find(worker, job, stop, &mut follower);
                follower.failure.map_or(found, Err)
            }
            Task::Branch(branch) => {
                let (part, placed) = self.locate(branch);
                self.executor.find(worker, (part, vec![&placed]), stop, &mut ())
            }
        };
        let found = match self.patience {
            Some((alarms, time)) => alarms.within(time, self.stop, find),
            None => find(self.stop),
        };
        let whole = |&unit| Branch { unit, rows: Vec::new() };
        match (found?, task) {
            (Some(finding), Task::Units(units)) => {
                (self.send)(Record::Units { units: units.iter().copied().collect(), finding });
            }
            (Some(finding), Task::Branch(branch)) => {
                (self.send)(Record::Branch { branch, finding })
            }
            (None, _) if self.stop.is_cancelled() => {}
            (None, Task::Branch(branch)) => self.split(branch)?,
            (None, Task::Units([unit])) => self.split(whole(unit))?,
            // Of several units, any may be the slow one.
            (None, Task::Units(units)) => self.spread(units.iter().map(whole).collect())?,
        }
        Ok(())
    }

    /// Replaces `branch` by those below its next choice. With no choice left, counts it to its end.
    fn split(self, mut branch: Branch) -> Result<(), Error> {
        loop {
            let (index, placed) = self.locate(&branch);
            let part = &self.executor.tables.work.parts()[index];
            let node = Node::root(&part.cover).after(&part.cover, &placed);
            let into: Vec<_> = match node.fork(&part.cover, part.method.branching()) {
                Fork::Choose(rows) if !rows.is_empty() => rows.iter().map(|row| row.0).collect(),
                _ => return Self { patience: None, ..self }.spread(vec![branch]),
            };
            let mut children: Vec<_> = into.iter().map(|&row| branch.child(row)).collect();
            (self.send)(Record::Split { branch, into });
            if children.len() > 1 {
                return self.spread(children);
            }
            branch = children.remove(0);
        }
    }

    /// Counts `branches`, with the help of any worker that is idle.
    fn spread(self, branches: Vec<Branch>) -> Result<(), Error> {
        let count = |branch| {
            if self.stop.is_cancelled() {
                return Ok(());
            }
            self.perform(&mut Worker::new(&self.executor.tables), Task::Branch(branch))
        };
        self.executor.workers.map(branches, count).into_iter().collect()
    }

    /// The part of `branch`, and all rows that it fixes.
    fn locate(self, branch: &Branch) -> (usize, Vec<RowId>) {
        let unit = &self.executor.tables.work.units()[branch.unit as usize];
        let more = branch.rows.iter().map(|&row| RowId(row));
        (unit.part, unit.placed.iter().copied().chain(more).collect())
    }
}
