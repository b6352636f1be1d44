//! A listing as an iterator, fed by any number of threads.

use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::puzzle::Packing;

/// How many solutions a worker may find ahead of the reader.
const AHEAD: usize = 1024;

/// The solutions of a plan, one packing for each. Dropping it stops the search.
pub struct Solutions {
    /// One channel for each job, in the jobs' order.
    jobs: Receiver<Receiver<Packing>>,
    current: Option<Receiver<Packing>>,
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
        let workers = Workers::unpinned(threads.clamp(1, Workers::LIMIT))?;
        let ((order, jobs), stop) = (bounded(4 * workers.threads()), cancel.child());
        let open = move || {
            let (sender, found) = bounded(AHEAD);
            order.send(found).ok().map(|()| sender)
        };
        // Sending fails only once the reader has gone, and then `stop` is thrown too.
        let show = |sender: &Sender<Packing>, packing| _ = sender.send(packing);
        let watched = stop.clone();
        let conduct = move || _ = self.list(&workers, &watched, open, show);
        let conductor = std::thread::Builder::new().spawn(conduct).map_err(Error::threads)?;
        Ok(Solutions { jobs, current: None, stop, conductor: Some(conductor) })
    }
}

impl Iterator for Solutions {
    type Item = Packing;

    fn next(&mut self) -> Option<Packing> {
        while !self.stop.is_cancelled() {
            match self.current.as_ref().and_then(|found| found.recv().ok()) {
                Some(packing) => return Some(packing),
                None => self.current = Some(self.jobs.recv().ok()?),
            }
        }
        None
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.stop.cancel();
        self.current = None;
        // Dropping each job's channel frees the worker that waits on it.
        self.jobs.iter().for_each(drop);
        _ = self.conductor.take().map(JoinHandle::join);
    }
}
