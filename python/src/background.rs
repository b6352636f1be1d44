//! Runs searches without the GIL, so that Python's other threads go on and its signals are heard.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, process, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quader_engine::Cancel;
use quader_engine::internal::Alarms;

use crate::error::refusal;

/// How often Python may run its signal handlers.
pub const TICK: Duration = Duration::from_millis(20);
/// About ten times what it costs to start threads.
const BRIEF: Duration = Duration::from_millis(2);
/// The results that a search may be ahead of its reader.
const AHEAD: usize = 64;
/// Planning and the hunt for first solutions recurse on this stack.
const STACK_BYTES: usize = 16 << 20;

static PANICS: AtomicUsize = AtomicUsize::new(0);

/// A panic only ends the thread of a search, which must not pass for the end of its results.
pub fn count_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        PANICS.fetch_add(1, Ordering::SeqCst);
        report(info);
    }));
}

/// Passes on a result. False once the reader has gone.
pub type Give<'a, T> = &'a dyn Fn(T) -> bool;

/// A search on a thread of its own. Dropping it stops the search.
struct Task<T> {
    results: Receiver<PyResult<T>>,
    cancel: Cancel,
    panics: usize,
}

impl<T: Send + 'static> Task<T> {
    fn start(
        search: impl FnOnce(&Cancel, Give<T>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, results), cancel) = (bounded(AHEAD), Cancel::new());
        let (stop, panics) = (cancel.clone(), PANICS.load(Ordering::SeqCst));
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(error) = search(&stop, &|result| sender.send(Ok(result)).is_ok()) {
                _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { results, cancel, panics })
    }

    /// `None` at the end, and `Some(None)` if nothing came within a tick.
    fn poll(&self, py: Python) -> PyResult<Option<Option<T>>> {
        let received =
            self.results.try_recv().or_else(|_| py.detach(|| self.results.recv_timeout(TICK)));
        if PANICS.load(Ordering::SeqCst) != self.panics {
            return Err(PyRuntimeError::new_err("a bug in quader ended the search; see stderr"));
        }
        match received {
            Ok(result) => Ok(Some(Some(result?))),
            Err(RecvTimeoutError::Timeout) => py.check_signals().map(|()| Some(None)),
            Err(RecvTimeoutError::Disconnected) => Ok(None),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// The result of `search`. An exception from a signal handler stops it.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    search: impl FnOnce(&Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let task = Task::start(|cancel, give| search(cancel).map(|result| _ = give(result)))?;
    loop {
        if let Some(result) = task.poll(py)?.expect("a search gives a result, fails or panics") {
            return Ok(result);
        }
    }
}

/// Tries `search` on this thread, for too short a time to keep a signal waiting.
pub fn briefly<T: Send>(py: Python, search: impl FnOnce(&Cancel) -> T + Send) -> PyResult<T> {
    static ALARMS: Mutex<Option<(u32, &Alarms)>> = Mutex::new(None);
    // The GIL keeps a fork from finding this locked. A forked child has to start its own thread.
    let mut kept = ALARMS.lock().unwrap_or_else(PoisonError::into_inner);
    let alarms = match kept.filter(|&(owner, _)| owner == process::id()) {
        Some((_, alarms)) => alarms,
        None => kept.insert((process::id(), Box::leak(Alarms::start().map_err(refusal)?.into()))).1,
    };
    drop(kept);
    Ok(py.detach(|| alarms.within(BRIEF, &Cancel::new(), search)))
}

type Next = Box<dyn Fn(Python) -> PyResult<Option<Py<PyAny>>> + Send + Sync>;

/// The results of a search as they come, and `None` for each tick without one.
#[pyclass(module = "quader._native")]
pub struct Feed {
    next: Option<Next>,
    cancel: Cancel,
    process: u32,
}

impl Feed {
    pub fn start<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        search: impl FnOnce(&Cancel, Give<T>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let task = Task::start(search)?;
        let cancel = task.cancel.clone();
        let next = move |py: Python| task.poll(py)?.map(|it| it.into_py_any(py)).transpose();
        Ok(Self { next: Some(Box::new(next)), cancel, process: process::id() })
    }
}

#[pymethods]
impl Feed {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        self.next.as_ref().map_or(Ok(None), |next| next(py))
    }

    /// Stops the search. What it has found can still be read.
    fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Stops the search, and drops what it has found.
    fn close(&mut self) {
        let next = self.next.take();
        // After a fork, the channel may be locked by a thread that the child does not have.
        if self.process != process::id() {
            std::mem::forget(next);
        }
    }
}
