//! A listing as an iterator, fed by any number of threads.

use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};

use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::puzzle::Packing;

/// How many solutions a worker may find ahead of the reader.
const AHEAD: usize = 4096;
/// A reader that has caught up rests this long before it waits, as waking it for each solution
/// would cost the worker a system call.
const REST: Duration = Duration::from_micros(500);

/// The solutions of a plan, one packing for each. Dropping it stops the search.
pub struct Solutions<T = Packing> {
    /// One channel for each job, in the jobs' order.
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
        Solutions::start(threads, cancel, move |workers, stop, open| {
            self.list(workers, stop, open, |sender: Sender<Packing>, search| {
                search(&mut |rows| _ = sender.send(self.packing(rows)));
            })
        })
    }
}

/// Opens the channel of the next job. Sending fails only once the reader has gone, and then the
/// listing is cancelled too.
type Open<'a, T> = &'a mut (dyn FnMut() -> Option<Sender<T>> + Send);

impl<T: Send + 'static> Solutions<T> {
    /// Runs `list` on a thread of its own.
    pub(super) fn start(
        threads: usize,
        cancel: &Cancel,
        list: impl FnOnce(&Workers, &Cancel, Open<T>) -> Result<(), Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let workers = Workers::unpinned(threads.clamp(1, Workers::LIMIT))?;
        let ((order, jobs), stop) = (bounded(2 * workers.threads()), cancel.child());
        let mut open = move || {
            let (sender, found) = bounded(AHEAD);
            order.send(found).ok().map(|()| sender)
        };
        let watched = stop.clone();
        let conduct = move || _ = list(&workers, &watched, &mut open);
        let conductor = std::thread::Builder::new().spawn(conduct).map_err(Error::threads)?;
        Ok(Self { jobs, current: None, stop, conductor: Some(conductor) })
    }
}

impl<T> Iterator for Solutions<T> {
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
                None => self.current = Some(self.jobs.recv().ok()?),
            }
        }
        None
    }
}

impl<T> Drop for Solutions<T> {
    fn drop(&mut self) {
        self.stop.cancel();
        self.current = None;
        // Dropping each job's channel frees the worker that waits on it.
        self.jobs.iter().for_each(drop);
        _ = self.conductor.take().map(JoinHandle::join);
    }
}
