//! Stopping a search, from another thread or at a deadline.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Gives the time since some fixed moment.
pub type Clock = fn() -> Duration;

/// A switch that stops the searches it was given to. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    switch: Arc<AtomicBool>,
    parent: Option<Box<Cancel>>,
    /// The earliest of its own and its parents'. Whoever asks reads the clock, so it needs no thread.
    deadline: Option<(Clock, Duration)>,
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the searches to stop. They do so within milliseconds.
    pub fn cancel(&self) {
        self.switch.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called, or the deadline has passed.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.is_thrown() || self.is_late()
    }

    /// The same for a loop that asks every few nanoseconds: it seldom reads the clock.
    #[inline]
    pub fn glance(&self) -> bool {
        thread_local!(static GLANCES: Cell<u8> = const { Cell::new(0) });
        let is_due = || GLANCES.replace(GLANCES.get().wrapping_add(1)) == 0;
        self.is_thrown() || self.deadline.is_some() && is_due() && self.is_late()
    }

    /// A switch that follows this one, and can also be thrown alone.
    pub fn child(&self) -> Self {
        Self { switch: Arc::default(), parent: Some(Box::new(self.clone())), ..*self }
    }

    /// A [`child`](Self::child) that also throws itself after `time`.
    pub fn within(&self, time: Duration, clock: Clock) -> Self {
        let deadlines = clock().checked_add(time).into_iter().chain(self.deadline.map(|it| it.1));
        Self { deadline: deadlines.min().map(|end| (clock, end)), ..self.child() }
    }

    #[inline]
    fn is_thrown(&self) -> bool {
        self.switch.load(Ordering::Relaxed) || self.parent.as_deref().is_some_and(Self::is_thrown)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|(clock, end)| clock() >= end).then(|| self.cancel()).is_some()
    }
}
