//! Counts what is open of some work, and splits any job that would stay unsaved too long.

use std::time::Duration;

use quader_search::tree::{Fork, Node};
use quader_search::{Halt, Jobs, RowId, Sums, Tables, Watcher, Work, Worker};

use super::Context;
use super::examine::Examiners;
use super::executor::{Delivery, Outbox, Tasks};
use super::ledger::{Finding, Ledger};
use super::resume::{Branch, Record, Resume};
use super::stages::Follower;
use crate::error::Result;
use crate::plan::Plan;
use crate::{Cancel, StageStore};

/// No merging count that was measured held more than one byte for so many of its planned nanoseconds.
const NANOS_A_BYTE: u128 = 5;

/// One count of some work.
pub(crate) struct Counter<'a> {
    context: &'a Context<'a>,
    pub tables: Tables<'a>,
    /// If the solutions are taken apart.
    pub examiners: Option<Examiners<'a>>,
    /// Where long jobs keep their stages.
    pub stages: Option<&'a dyn StageStore>,
    /// How long a job may run before it is split. With `None` it runs to its end.
    pub patience: Option<Duration>,
}

enum Job<'a> {
    Units(&'a [u32]),
    Branch(Branch),
}

impl<'a> Counter<'a> {
    pub fn new(context: &'a Context, plan: &Plan, work: &'a Work) -> Self {
        let tables = context.tables(plan, work);
        Self { context, tables, examiners: None, stages: None, patience: None }
    }

    /// Counts all of the work, and saves nothing.
    pub fn count(&self) -> Result<Ledger<'a>> {
        let mut resume = Resume::new(self.tables.work);
        self.resume(&mut resume, &mut |_, _| Ok(()))?;
        Ok(resume.ledger)
    }

    /// Adds each new record to `resume`, and then calls `save` with it on this thread.
    pub fn resume(
        &self,
        resume: &mut Resume,
        save: &mut dyn FnMut(&Ledger, Record) -> Result<()>,
    ) -> Result<()> {
        let (work, context) = (self.tables.work, self.context);
        // A round leaves open only the jobs that took too long, and the next takes their units one by one.
        let mut is_first = true;
        while !resume.ledger.is_complete() && !context.cancel.is_cancelled() {
            let units = resume.todo();
            let jobs: Vec<_> = match (std::mem::take(&mut is_first), context.pool) {
                (true, Some(_)) => Jobs::new(work, &units, context.threads).collect(),
                (true, None) => Jobs::brief(work, &units).collect(),
                (false, _) => units.chunks(1).collect(),
            };
            let jobs = jobs.into_iter().map(Job::Units).chain(resume.branches().map(Job::Branch));
            let (in_turn, side_by_side): (Vec<_>, _) = jobs.partition(|job| self.merges(job));
            for lanes in
                [self.lanes(in_turn), side_by_side.into_iter().map(|it| vec![it]).collect()]
            {
                let tasks = Tasks {
                    all: &mut lanes.into_iter(),
                    start: &|| Worker::new(&self.tables),
                    perform: &|worker, jobs: Vec<_>, stop, send| {
                        let mut jobs = jobs.into_iter().take_while(|_| !stop.is_cancelled());
                        jobs.try_for_each(|job| self.perform(worker, job, stop, send))
                    },
                    delivery: Delivery::AT_ONCE,
                };
                if tasks.all.size_hint().0 > 0 {
                    context.execute(tasks, &mut |mut ready| {
                        (&mut ready).try_for_each(|record| {
                            resume.add(&record);
                            save(&resume.ledger, record)
                        })
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Whether one worker leads the job, and calls on the others. Splitting it would not shorten it.
    fn merges(&self, job: &Job) -> bool {
        let unit = match job {
            Job::Units(units) => units[0],
            Job::Branch(branch) => branch.unit,
        };
        let work = self.tables.work;
        work.parts()[work.units()[unit as usize].part].method.shares_states()
    }

    /// Jobs that each may take all the memory run in turn. Short ones need little of it, and are
    /// too small to share out well, so the first then runs beside the others.
    fn lanes<'j>(&self, mut jobs: Vec<Job<'j>>) -> Vec<Vec<Job<'j>>> {
        let is_short =
            self.tables.work.nanos() / NANOS_A_BYTE <= u128::from(self.tables.memory() / 5);
        // A checkpoint keeps the stage of one job.
        let shares = is_short && self.stages.is_none() && self.context.threads > 1;
        let others = jobs.split_off(jobs.len().min(if shares { 1 } else { usize::MAX }));
        [jobs, others].into_iter().filter(|lane| !lane.is_empty()).collect()
    }

    fn perform(
        &self,
        worker: &mut Worker,
        job: Job,
        stop: &Cancel,
        send: Outbox<Record>,
    ) -> Result<()> {
        let patience = self.patience.filter(|_| !self.merges(&job));
        let patient = patience.map(|time| stop.within(time, self.context.host.clock()));
        let mut count = |cancel: &Cancel, send: Outbox<Record>| match &job {
            Job::Units(units) => {
                let job = self.tables.work.job(units);
                let mut follower = Follower::new(job.0, units, self.stages, send, stop);
                let found = self.find(worker, job, cancel, &mut follower);
                let units = units.iter().copied().collect();
                Ok(follower
                    .failure
                    .map_or(found, Err)?
                    .map(|finding| Record::Units { units, finding }))
            }
            Job::Branch(branch) => {
                let (part, placed) = self.locate(branch);
                let found = self.find(worker, (part, vec![&placed]), cancel, &mut ());
                found.map(|it| it.map(|finding| Record::Branch { branch: branch.clone(), finding }))
            }
        };
        let mut record = count(patient.as_ref().unwrap_or(stop), send)?;
        if record.is_none() && !stop.is_cancelled() {
            let branch = match &job {
                Job::Units([unit]) => Branch { unit: *unit, rows: Vec::new() },
                // Of several units, any may be the slow one.
                Job::Units(_) => return Ok(()),
                Job::Branch(branch) => branch.clone(),
            };
            record = match self.choices(&branch) {
                Some(into) => Some(Record::Split { branch, into }),
                None => count(stop, send)?,
            };
        }
        record.into_iter().for_each(send);
        Ok(())
    }

    /// Counts the packings of a part that hold one of the lists of rows. `None` if cancelled.
    pub fn find(
        &self,
        worker: &mut Worker,
        (part, placed): (usize, Vec<&[RowId]>),
        cancel: &Cancel,
        watcher: &mut dyn Watcher,
    ) -> Result<Option<Finding>> {
        let start = self.context.now();
        let found = match &self.examiners {
            Some(examiners) => examiners.count(worker, (part, &placed), cancel),
            None => worker.count(part, &placed, cancel, watcher).map(|counts| {
                let sums = Sums::of(&self.tables.work.parts()[part], &counts);
                Finding { sums, nodes: counts.nodes, ..Finding::default() }
            }),
        };
        match found {
            Err(Halt::Cancelled) => Ok(None),
            found => Ok(Some(Finding { time: self.context.now() - start, ..found? })),
        }
    }

    /// The rows of the next choice below `branch`, unless it is a packing or a dead end.
    fn choices(&self, branch: &Branch) -> Option<Vec<u32>> {
        let (index, placed) = self.locate(branch);
        let part = &self.tables.work.parts()[index];
        let node = Node::root(&part.cover).after(&part.cover, &placed);
        match node.fork(&part.cover, part.method.branching()) {
            Fork::Choose(rows) if !rows.is_empty() => Some(rows.iter().map(|row| row.0).collect()),
            _ => None,
        }
    }

    /// The part of `branch`, and all rows that it fixes.
    fn locate(&self, branch: &Branch) -> (usize, Vec<RowId>) {
        let unit = &self.tables.work.units()[branch.unit as usize];
        let more = branch.rows.iter().map(|&row| RowId(row));
        (unit.part, unit.placed.iter().copied().chain(more).collect())
    }
}
