//! Counts the boxes of a range of lengths together, in one sweep through the longest.

use std::time::{Duration, Instant};

use num_bigint::BigUint;

use crate::plan::count_lengths;
use crate::run::alarm::Alarms;
use crate::{Batch, Cancel, Error, Options, Outcome, Puzzle, Workers};

#[derive(Clone)]
pub(super) struct Sweeper {
    options: Options,
    timeout: Option<Duration>,
    threads: usize,
    cancel: Cancel,
}

impl Sweeper {
    /// `None` if the batch needs each row by itself: to stop it early, or to save it.
    pub fn new(batch: &Batch, workers: &Workers, cancel: &Cancel) -> Option<Self> {
        (batch.limit.is_none() && batch.checkpoint.is_none()).then(|| Self {
            options: batch.options.clone(),
            timeout: batch.timeout,
            threads: workers.threads(),
            cancel: cancel.clone(),
        })
    }

    /// By length from 1, the outcomes that the sweep gives within one row's time, with an even
    /// share of that time for each of so many `rows`.
    pub fn sweep(
        &self,
        longest: &Puzzle,
        axis: usize,
        rows: u32,
    ) -> Vec<Option<(Outcome, Duration)>> {
        let start = Instant::now();
        let count = || -> Result<_, Error> {
            let workers = Workers::unpinned(self.threads)?;
            let count = |stop: &Cancel| count_lengths(longest, axis, &self.options, &workers, stop);
            match self.timeout {
                Some(time) => Alarms::start()?.within(time, &self.cancel, count),
                None => count(&self.cancel),
            }
        };
        // What fails here is tried row by row, and each row then names its own error.
        let counts = count().unwrap_or_default();
        let time = start.elapsed() / rows;
        counts.into_iter().map(|counts| Some((self.outcome(counts?)?, time))).collect()
    }

    fn outcome(&self, (solutions, total): (BigUint, BigUint)) -> Option<Outcome> {
        match ((&solutions).try_into(), (&total).try_into()) {
            (Ok(solutions), Ok(total)) => Some(Outcome::Counted { solutions, total }),
            _ => self.options.unbounded.then_some(Outcome::Big { solutions, total }),
        }
    }
}
