//! The one loop that hands tasks to workers and collects what they report.

use std::sync::{Mutex, mpsc};

use quader_search::{Tables, Work, Worker};

use super::examine::Examiners;
use super::stages::Shelf;
use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;

/// Takes a task's results, from any thread.
pub(crate) type Outbox<'a, R> = &'a (dyn Fn(R) + Sync);

/// One run of some work on some workers.
pub(crate) struct Executor<'a> {
    pub tables: Tables<'a>,
    pub workers: &'a Workers,
    /// If the plan takes its solutions apart.
    pub examiners: Option<Examiners<'a>>,
    /// Where long jobs keep their stages.
    pub shelf: Option<&'a dyn Shelf>,
}

impl<'a> Executor<'a> {
    pub fn new(plan: &'a Plan, work: &'a Work, workers: &'a Workers) -> Self {
        Self::one_of(1, plan, work, workers)
    }

    /// For one of so many `runs` side by side, which share the plan's memory.
    pub fn one_of(runs: usize, plan: &'a Plan, work: &'a Work, workers: &'a Workers) -> Self {
        let (isa, memory) = (plan.isa.into(), plan.options.memory / runs as u64);
        let examiners =
            plan.options.take_apart.then(|| Examiners::new(plan, runs * workers.threads()));
        Self {
            tables: Tables::new(work, isa, memory, workers.threads(), workers),
            workers,
            examiners,
            shelf: None,
        }
    }

    /// Has the workers `perform` the tasks, which they take in order, and calls `report` on this
    /// thread with what they send. The first error of either stops all. This thread must be none
    /// of the pool's.
    pub fn run<T, R: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        cancel: &Cancel,
        perform: impl Fn(&mut Worker, T, &Cancel, Outbox<R>) -> Result<(), Error> + Sync,
        mut report: impl FnMut(R) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (tasks, stop) = (Mutex::new(tasks), cancel.child());
        let (sender, results) = mpsc::channel();
        let perform_next = |worker: &mut Worker, sender: &mpsc::Sender<_>| {
            let task = tasks.lock().ok()?.next().filter(|_| !stop.is_cancelled())?;
            let performed = perform(worker, task, &stop, &|result| _ = sender.send(Ok(result)));
            performed.map_err(|error| sender.send(Err(error))).ok()
        };
        let mut collect = |mut results: &mut dyn Iterator<Item = Result<R, Error>>| {
            (&mut results).try_for_each(|result| report(result?)).inspect_err(|_| stop.cancel())
        };

        #[cfg(feature = "threads")]
        if let Some(pool) = &self.workers.pool {
            return pool.threads.in_place_scope(|scope| {
                for sender in std::iter::repeat_n(sender, self.workers.threads()) {
                    scope.spawn(|_| {
                        let (mut worker, sender) = (Worker::new(&self.tables), sender);
                        while perform_next(&mut worker, &sender).is_some() {}
                    });
                }
                collect(&mut results.iter())
            });
        }
        let mut worker = Worker::new(&self.tables);
        while perform_next(&mut worker, &sender).is_some() {
            collect(&mut results.try_iter())?;
        }
        collect(&mut results.try_iter())
    }
}
