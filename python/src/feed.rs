//! Runs searches without the GIL, so that Python's other threads go on and its signals are heard.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;
use std::{process, thread};

use crossbeam_channel::{Receiver, bounded};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quader_engine::Cancel;

/// How often Python may run its signal handlers.
pub const TICK: Duration = Duration::from_millis(20);
/// The messages that a search may be ahead of its reader.
const AHEAD: usize = 64;
/// Planning and the hunt for first solutions recurse on this stack.
const STACK_BYTES: usize = 16 << 20;

/// The kind of an event, or `answer`, with its value as JSON.
pub type Message = (&'static str, String);

/// The messages of a search on a thread of its own, and one of no kind for each tick without any.
#[pyclass(module = "quader._native")]
pub struct Feed {
    messages: Option<Receiver<PyResult<Message>>>,
    cancel: Cancel,
    process: u32,
}

impl Feed {
    /// `search` passes on its events, and returns its answer.
    pub fn start(
        search: impl FnOnce(&Cancel, &dyn Fn(Message)) -> PyResult<String> + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, messages), cancel) = (bounded(AHEAD), Cancel::new());
        let stop = cancel.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let search = || search(&stop, &|event| _ = sender.send(Ok(event)));
            let bug =
                |_| Err(PyRuntimeError::new_err("a bug in quader ended the search; see stderr"));
            let answer = catch_unwind(AssertUnwindSafe(search)).unwrap_or_else(bug);
            _ = sender.send(answer.map(|answer| ("answer", answer)));
        })?;
        Ok(Self { messages: Some(messages), cancel, process: process::id() })
    }
}

#[pymethods]
impl Feed {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Message>> {
        let Some(messages) = &self.messages else { return Ok(None) };
        match messages.try_recv().or_else(|_| py.detach(|| messages.recv_timeout(TICK))) {
            Ok(message) => message.map(Some),
            Err(error) => py.check_signals().map(|()| error.is_timeout().then(Message::default)),
        }
    }

    /// Stops the search. What it has found can still be read.
    fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Stops the search, and drops what it has found.
    fn close(&mut self) {
        self.cancel();
        let messages = self.messages.take();
        // After a fork, the channel may be locked by a thread that the child does not have.
        if self.process != process::id() {
            std::mem::forget(messages);
        }
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.close();
    }
}
