//! The one loop that hands tasks to workers and collects what they report.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::Context;
use crate::error::Result;
use crate::{Cancel, Pool};

/// Takes a task's results.
pub(crate) type Outbox<'a, R> = &'a mut dyn FnMut(R);

/// How the results of the tasks reach the calling thread.
#[derive(Clone, Copy)]
pub(crate) struct Delivery {
    /// With a number, they come in the order of the tasks, and a task waits once it is so many
    /// results ahead. They then end as soon as the run is cancelled.
    pub in_order: Option<usize>,
    /// The caller rests this long once it has caught up, as waking it for each result would cost
    /// the worker a system call.
    pub rest: Duration,
}

impl Delivery {
    pub const AT_ONCE: Self = Self { in_order: None, rest: Duration::ZERO };
}

/// What is to be done. Each worker makes a state of its own with `start`, and keeps it for all its tasks.
pub(crate) struct Tasks<'a, S, T, R> {
    pub all: &'a mut (dyn Iterator<Item = T> + Send),
    pub start: &'a (dyn Fn() -> S + Sync),
    #[expect(clippy::type_complexity, reason = "a name would only hide the arguments")]
    pub perform: &'a (dyn Fn(&mut S, T, &Cancel, Outbox<R>) -> Result<()> + Sync),
    pub delivery: Delivery,
}

/// Takes the results that are ready.
pub(crate) type Report<'a, R> = &'a mut dyn FnMut(&mut dyn Iterator<Item = R>) -> Result<()>;

/// The results of one task, or of all. The second channel only closes, which ends the reader's rest.
type Lane<R> = (Receiver<R>, Receiver<()>);

impl Context<'_> {
    /// Has the workers perform the tasks, which they take in order, and calls `report` on this
    /// thread with what they send. The first error of either stops all.
    pub fn execute<S, T, R: Send>(&self, tasks: Tasks<S, T, R>, report: Report<R>) -> Result<()> {
        let (stop, failure) = (self.cancel.child(), Mutex::new(Ok(())));
        let check = |result: Result<()>| {
            let mut failure = lock(&failure);
            if result.is_err() && failure.is_ok() {
                *failure = result;
                stop.cancel();
            }
        };
        let is_in_order = tasks.delivery.in_order.is_some();
        let mut deliver = |ready: &mut dyn Iterator<Item = R>| {
            if lock(&failure).is_ok() {
                check(report(&mut ready.take_while(|_| !(is_in_order && stop.glance()))));
            }
        };
        if let Some(pool) = self.pool {
            on_pool(pool, self.threads, tasks, &stop, &check, &mut deliver);
        } else {
            let mut state = (tasks.start)();
            while let Some(task) = tasks.all.next().filter(|_| !stop.is_cancelled()) {
                let send = &mut |result| deliver(&mut std::iter::once(result));
                check((tasks.perform)(&mut state, task, &stop, send));
            }
        }
        failure.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// `work` of each item, in their order; `None` if cancelled.
    pub fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: &(dyn Fn(T) -> Option<R> + Sync),
    ) -> Option<Vec<R>> {
        let (count, mut results) = (items.len(), Vec::new());
        let tasks = Tasks {
            all: &mut items.into_iter(),
            start: &|| (),
            perform: &|(), item, _, send| {
                work(item).into_iter().for_each(send);
                Ok(())
            },
            delivery: Delivery { in_order: Some(1), ..Delivery::AT_ONCE },
        };
        let keep = &mut |ready: &mut dyn Iterator<Item = R>| {
            results.extend(ready);
            Ok(())
        };
        self.execute(tasks, keep).ok().and((results.len() == count).then_some(results))
    }
}

fn on_pool<S, T, R: Send>(
    pool: &dyn Pool,
    workers: usize,
    Tasks { all, start, perform, delivery }: Tasks<S, T, R>,
    stop: &Cancel,
    check: &(dyn Fn(Result<()>) + Sync),
    deliver: &mut dyn FnMut(&mut dyn Iterator<Item = R>),
) {
    let (lanes, to_read) = bounded::<Lane<R>>(2 * workers);
    let open = |lanes: &Sender<Lane<R>>| {
        let ((sender, results), (guard, closed)) = (unbounded(), bounded::<()>(0));
        lanes.send((results, closed)).ok().map(|()| (sender, guard))
    };
    let common = delivery.in_order.is_none().then(|| open(&lanes)).flatten();
    // The reader ends once each worker has dropped its copy of the senders.
    let (copies, all) = (Mutex::new(vec![(lanes, common); workers]), Mutex::new(all));
    let work = || {
        let (Some((lanes, common)), _panic) = ({ lock(&copies).pop() }, StopOnPanic(stop)) else {
            return;
        };
        let mut state = start();
        let next = || {
            let mut all = lock(&all);
            let task = all.next().filter(|_| !stop.is_cancelled())?;
            Some((task, common.clone().or_else(|| open(&lanes))?))
        };
        while let Some((task, (sender, _guard))) = next() {
            check(perform(&mut state, task, stop, &mut |result| {
                while delivery.in_order.is_some_and(|most| sender.len() > most) && !stop.glance() {
                    pool.pause();
                }
                _ = sender.send(result);
            }));
        }
    };
    let mut to_read = Some(to_read);
    pool.beside(workers, &work, &mut || {
        let _panic = StopOnPanic(stop);
        for (results, closed) in to_read.take().into_iter().flatten() {
            while let Ok(first) = results.recv() {
                let more = results.try_iter().take(results.len());
                deliver(&mut std::iter::once(first).chain(more));
                if results.is_empty() && !delivery.rest.is_zero() {
                    _ = closed.recv_timeout(delivery.rest);
                }
            }
        }
    });
}

/// The others would wait for a thread that has panicked, and its short list would pass for whole.
struct StopOnPanic<'a>(&'a Cancel);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

/// A panic is passed on by the pool, so a poisoned lock needs no second one.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(all(test, feature = "native"))]
mod tests {
    use super::*;
    use crate::{Options, native::Machine};

    #[test]
    #[should_panic = "a worker's fault"]
    fn a_panic_of_the_search_does_not_pass_for_the_end_of_the_list() {
        let (machine, cancel) = (Machine::unpinned(2).unwrap(), Cancel::new());
        let work = |item| if item == 3 { panic!("a worker's fault") } else { Some(item) };
        Context::new(&machine, &Options::default(), &cancel).map((0..99).collect(), &work);
    }
}
