//! The time limit of a search.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Clock<'a> {
    end: Option<Instant>,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Option<Duration>, is_stopped: &'a dyn Fn() -> bool) -> Self {
        Self { end: limit.and_then(|limit| Instant::now().checked_add(limit)), is_stopped }
    }

    pub fn has_run_out(self) -> bool {
        (self.is_stopped)() || self.end.is_some_and(|end| Instant::now() >= end)
    }
}
