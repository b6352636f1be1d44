//! Lists a plan's solutions in a fixed order.

use std::ops::ControlFlow;

use quader_search::{Halt, Jobs, Visit, Work, Worker};

use super::executor::Executor;
use super::workers::Workers;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::{Picker, Plan};
use crate::puzzle::Packing;

/// Shows each solution of a job, as rows of the whole puzzle.
pub(crate) type Showing<'s> = &'s mut dyn FnMut(Visit);

impl Plan {
    /// Shows one packing of each solution to `visit`, on this thread and in the order of
    /// `solutions`, until it breaks off or `cancel` is thrown. Returns whether all were shown.
    pub fn visit_solutions(
        &self,
        cancel: &Cancel,
        visit: impl FnMut(Packing) -> ControlFlow<()> + Send,
    ) -> bool {
        let (stop, visit) = (cancel.child(), std::sync::Mutex::new(visit));
        let show = |packing| {
            let mut visit = visit.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            if !stop.is_cancelled() && visit(packing).is_break() {
                stop.cancel();
            }
        };
        let job = |(), search: Showing| search(&mut |rows| show(self.packing(rows)));
        self.list(&Workers::inline(), &stop, || Some(()), job).is_ok() && !stop.is_cancelled()
    }

    /// Has the workers `perform` each job, with what `open` gave for it. Jobs are opened in order.
    pub(crate) fn list<T>(
        &self,
        workers: &Workers,
        cancel: &Cancel,
        open: impl FnMut() -> Option<T> + Send,
        perform: impl Fn(T, Showing) + Sync,
    ) -> Result<(), Error> {
        if cancel.is_cancelled() {
            return Ok(());
        }
        let distinct = self.distinct(cancel);
        self.list_work(&distinct.work, workers, cancel, open, |place, part, search| {
            let mut picker = Picker::new(self, &distinct, part);
            perform(place, &mut |show| {
                search(&mut |rows| picker.pick(rows).into_iter().for_each(&mut *show));
            });
        })
    }

    /// The same for any `work`. Each job comes with its part, and shows all of that part's packings in its own rows.
    pub(super) fn list_work<T>(
        &self,
        work: &Work,
        workers: &Workers,
        cancel: &Cancel,
        mut open: impl FnMut() -> Option<T> + Send,
        perform: impl Fn(T, usize, Showing) + Sync,
    ) -> Result<(), Error> {
        let units: Vec<u32> = (0..work.units().len() as u32).collect();
        let jobs =
            Jobs::listed(work, &units, workers.threads()).map_while(|job| Some((job, open()?)));
        let list = |worker: &mut Worker, job, place: T, stop: &Cancel| {
            let (part, placed) = work.job(job);
            let mut listed = Ok(Default::default());
            perform(place, part, &mut |show| listed = worker.list(part, &placed, stop, show));
            match listed {
                Ok(_) | Err(Halt::Cancelled) => Ok(()),
                Err(halt) => Err(halt.into()),
            }
        };
        let executor = Executor::new(self, work, workers);
        executor.run(
            jobs,
            cancel,
            |worker, (job, place), stop, _| list(worker, job, place, stop),
            Ok,
        )
    }
}
