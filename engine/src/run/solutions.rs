//! A listing as an iterator, fed by any number of threads.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};
use quader_search::RowId;

use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::puzzle::Packing;

/// How far a job may be ahead of the reader. Some kernels give thousands of solutions at once.
const ROWS_AHEAD: usize = 1 << 20;
/// A reader that has caught up rests this long before it waits, as waking it for each solution
/// would cost the worker a system call.
const REST: Duration = Duration::from_micros(500);

/// The solutions of a plan, one packing for each. Dropping it stops the search.
pub struct Solutions {
    /// The reader makes the packings: memory that one thread takes and another frees is slow.
    rows: Stream<Box<[RowId]>>,
    plan: Arc<Plan>,
}

/// What the jobs of a listing send, in the jobs' order.
pub(super) struct Stream<T> {
    /// One channel for each job.
    jobs: Receiver<Receiver<T>>,
    current: Option<Receiver<T>>,
    stop: Cancel,
    conductor: Option<JoinHandle<()>>,
}

impl Plan {
    /// Lists one packing of each solution. The order does not depend on `threads` or the machine.
    /// The iterator ends early if `cancel` is thrown.
    ///
    /// # Errors
    /// If the system refuses the threads.
    pub fn solutions(self, threads: usize, cancel: &Cancel) -> Result<Solutions, Error> {
        Solutions::start(self, threads, cancel, |plan, workers, stop, open| {
            plan.list(workers, stop, open, |sender, search| {
                search(&mut |rows| send(&sender, rows, stop));
            })
        })
    }
}

impl Solutions {
    /// Runs `list`, which passes each solution to [`send`].
    pub(super) fn start(
        plan: Plan,
        threads: usize,
        cancel: &Cancel,
        list: impl FnOnce(&Plan, &Workers, &Cancel, Open<Box<[RowId]>>) -> Result<(), Error>
        + Send
        + 'static,
    ) -> Result<Self, Error> {
        let plan = Arc::new(plan);
        let shared = Arc::clone(&plan);
        let rows = Stream::start(threads, cancel, None, move |workers, stop, open| {
            list(&shared, workers, stop, open)
        })?;
        Ok(Self { rows, plan })
    }
}

impl Iterator for Solutions {
    type Item = Packing;

    fn next(&mut self) -> Option<Packing> {
        self.rows.next().map(|rows| self.plan.packing(&rows))
    }
}

/// Waits while the job is too far ahead of the reader, which thus never has to wake it.
pub(super) fn send(sender: &Sender<Box<[RowId]>>, rows: &[RowId], stop: &Cancel) {
    // A solution's place in the channel and on the heap is as large as 8 rows.
    while sender.len() * (rows.len() + 8) > ROWS_AHEAD && !stop.is_cancelled() {
        std::thread::sleep(4 * REST);
    }
    _ = sender.send(rows.into());
}

/// Opens the channel of the next job. Sending fails only once the reader has gone, and then the
/// listing is cancelled too.
type Open<'a, T> = &'a mut (dyn FnMut() -> Option<Sender<T>> + Send);

impl<T: Send + 'static> Stream<T> {
    /// Runs `list` on a thread of its own. The channel of a job holds `ahead` items, or any number.
    pub(super) fn start(
        threads: usize,
        cancel: &Cancel,
        ahead: Option<usize>,
        list: impl FnOnce(&Workers, &Cancel, Open<T>) -> Result<(), Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let workers = Workers::unpinned(threads.clamp(1, Workers::LIMIT))?;
        let ((order, jobs), stop) = (bounded(2 * workers.threads()), cancel.child());
        let mut open = move || {
            let (sender, found) = ahead.map_or_else(unbounded, bounded);
            order.send(found).ok().map(|()| sender)
        };
        let watched = stop.clone();
        let conduct = move || _ = list(&workers, &watched, &mut open);
        let conductor = std::thread::Builder::new().spawn(conduct).map_err(Error::threads)?;
        Ok(Self { jobs, current: None, stop, conductor: Some(conductor) })
    }
}

impl<T> Stream<T> {
    /// A panic of the search goes on in the reader, which would else take a short list for the whole.
    fn next_job(&mut self) -> Option<Receiver<T>> {
        let job = self.jobs.recv().ok();
        if let Some(conductor) = self.conductor.take_if(|_| job.is_none()) {
            conductor.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        job
    }
}

impl<T> Iterator for Stream<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        match self.current.as_ref().map(Receiver::try_recv) {
            Some(Ok(item)) => return (!self.stop.is_cancelled()).then_some(item),
            Some(Err(TryRecvError::Empty)) => std::thread::sleep(REST),
            _ => {}
        }
        while !self.stop.is_cancelled() {
            match self.current.as_ref().and_then(|found| found.recv().ok()) {
                Some(item) => return Some(item),
                None => self.current = Some(self.next_job()?),
            }
        }
        None
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.stop.cancel();
        self.current = None;
        // Dropping each job's channel frees the worker that waits on it.
        self.jobs.iter().for_each(drop);
        _ = self.conductor.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "a worker's fault"]
    fn a_panic_of_the_search_does_not_pass_for_the_end_of_the_list() {
        let list = |_: &Workers, _: &Cancel, open: Open<u8>| {
            open().unwrap().send(1).unwrap();
            panic!("a worker's fault")
        };
        Stream::start(1, &Cancel::new(), None, list).unwrap().for_each(drop);
    }
}
