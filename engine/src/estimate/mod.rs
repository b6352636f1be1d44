//! Tells within seconds how long a count will take, and about what it will find.

mod beam;
mod interval;
mod sample;

use std::time::{Duration, Instant};

use num_traits::ToPrimitive;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::run::Count;
use crate::run::Workers;
use crate::run::alarm::Alarms;
use beam::Figures;
pub use interval::Interval;
use sample::Samples;

/// A machine's speed drifts, and a sample's caches and batches are not quite those of a count.
const TIMING_SLACK: f64 = 1.25;
/// A count that was planned to fit the budget is given up after this many, and some time for a busy machine.
const TRIAL: (u32, Duration) = (3, Duration::from_secs(1));
/// The same for sampling.
const PATIENCE: (u32, Duration) = (4, Duration::from_secs(10));

/// From this share of a sweep on, the merging kernel's progress tells its time, to about this factor.
const TELLING_SHARE: f64 = 0.05;
const FRONT_SLACK: f64 = 4.0;

/// What to expect of a count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The count itself, if it was quick. The other figures then repeat it.
    pub exact: Option<Count>,
    /// The packings that differ under the chosen [`Symmetry`](crate::Symmetry).
    pub solutions: Interval,
    /// All packings.
    pub total: Interval,
    /// The time of [`Plan::count`] on these workers. The merging kernel has only bounds, unless
    /// it gets a twentieth done within the budget: a sample cannot tell how many states are equal.
    pub seconds: Interval,
    /// Whether the sample proved too slow, or was cancelled. The figures are then rougher, and may
    /// differ from those of another run with the same seed.
    pub cut_short: bool,
}

impl Plan {
    /// Estimates the count from samples that take about `budget` on one core, or makes the count if
    /// that is planned to take no longer. The plan is left as it was.
    ///
    /// The estimated counts depend on the plan, `seed` and `budget` alone; the time is measured.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn estimate(
        &mut self,
        seed: u64,
        budget: Duration,
        workers: &Workers,
        cancel: &Cancel,
    ) -> Result<Estimate, Error> {
        let (alarms, threads) = (Alarms::start()?, workers.threads());
        let choice = self.choice(cancel);
        let merges = choice.merges();
        let planned = choice.nanos() / budget.as_nanos().max(1);
        // No clock decides between a count and a sample, so that a seed always gives the same.
        // The merging kernel alone gets a try, unless that would show nothing.
        let trial = match planned {
            0 => Some(budget.saturating_mul(TRIAL.0).saturating_add(TRIAL.1)),
            ..10_000 if merges => Some(budget),
            _ => None,
        };
        let start = Instant::now();
        // A count that overflows can still be estimated.
        let mut share = 0.0;
        let count = |time| {
            let count = |stop: &_| self.count_with_progress(workers, stop, |now| share = now.share);
            alarms.within(time, cancel, count).ok()
        };
        let count = trial.and_then(count);
        let tried = trial.map_or(0.0, |_| start.elapsed().as_secs_f64());
        if let Some(count) = count.filter(|count| count.complete) {
            return Ok(exact(count, tried));
        }

        let patience = budget.saturating_mul(PATIENCE.0).saturating_add(PATIENCE.1);
        let samples = alarms.within(patience, cancel, |stop| {
            sample::take(self, &choice, seed, budget, workers, stop)
        });
        let mut estimate = Self::scale_up(samples, choice.divisor, threads);
        if merges && share >= TELLING_SHARE {
            let expected = tried / share;
            let (low, high) = (expected / FRONT_SLACK, Some(expected * FRONT_SLACK));
            estimate.seconds = Interval { expected: Some(expected), low, high };
        } else if merges {
            // A sample merges hardly any states, so its time on one core is a bound.
            let high = estimate.seconds.high.map(|high| high * threads as f64);
            estimate.seconds = Interval { high, ..Interval::UNKNOWN };
        }
        estimate.seconds = estimate.seconds.at_least(tried);
        Ok(estimate)
    }

    fn scale_up(samples: Option<Samples>, divisor: u64, threads: usize) -> Estimate {
        let of = |slack, figure: &dyn Fn(&Figures) -> f64| {
            samples.as_ref().map_or(Interval::UNKNOWN, |samples| {
                Interval::of(&samples.figures.iter().map(figure).collect::<Vec<_>>(), slack)
            })
        };
        let timed = samples.as_ref().is_some_and(|samples| samples.timed);
        let tables = samples.as_ref().map_or(0.0, |samples| samples.tables.as_secs_f64());
        let mut seconds = of(TIMING_SLACK, &|sample| tables + sample.nanos / 1e9 / threads as f64);
        if !timed {
            // The kernels were slower than the walks foretold, by an unknown factor.
            seconds = Interval { low: seconds.low, ..Interval::UNKNOWN };
        }
        let total = of(1.0, &|sample| sample.total);
        let solutions = of(1.0, &|sample| sample.scaled / divisor as f64);
        Estimate {
            exact: None,
            // With no packing in the sample, the corrections for symmetry alone would mislead.
            solutions: if total.expected == Some(0.0) { total } else { solutions },
            total,
            seconds,
            cut_short: !timed,
        }
    }
}

fn exact(count: Count, seconds: f64) -> Estimate {
    Estimate {
        solutions: Interval::exactly(count.big_solutions.to_f64().unwrap_or(f64::INFINITY)),
        total: Interval::exactly(count.big_total.to_f64().unwrap_or(f64::INFINITY)),
        seconds: Interval::exactly(seconds),
        cut_short: false,
        exact: Some(count),
    }
}
