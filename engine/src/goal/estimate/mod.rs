//! Tells within seconds how long a count will take, and about what it will find.

mod beam;
mod interval;
mod sample;

use std::time::Duration;

use num_traits::ToPrimitive;

use super::count::count;
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::query::duration;
use crate::run::Context;
use crate::{Answer, Counting, Event, Sampling};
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
pub struct Estimate {
    /// Whether the count was quick. The answer then holds it, and these figures repeat it.
    pub is_exact: bool,
    /// The seed of the sample.
    pub seed: u64,
    /// The packings that differ under the chosen [`Symmetry`](crate::Symmetry).
    pub solutions: Interval,
    /// All packings.
    pub total: Interval,
    /// The time of the count on these workers. The merging kernel has only bounds, unless
    /// it gets a twentieth done within the budget: a sample cannot tell how many states are equal.
    pub seconds: Interval,
    /// Whether the sample proved too slow, or was cancelled. The figures are then rougher, and may
    /// differ from those of another run with the same seed.
    pub cut_short: bool,
}

pub(super) fn estimate(context: Context, plan: &Plan, goal: &Sampling) -> Result<Answer> {
    if plan.options.apart_from().is_some() {
        return Err(Error::Unsupported("no sample tells how long taking apart will be".into()));
    }
    let (seed, budget, choice) = (goal.seed, duration(goal.budget), plan.choice(context.cancel)?);
    let merges = choice.merges();
    let planned = choice.nanos() / budget.as_nanos().max(1);
    // No clock decides between a count and a sample, so that a seed always gives the same.
    // The merging kernel alone gets a try, unless that would show nothing.
    let trial = match planned {
        0 => Some(budget.saturating_mul(TRIAL.0).saturating_add(TRIAL.1)),
        ..10_000 if merges => Some(budget),
        _ => None,
    };
    let (start, mut share) = (context.now(), 0.0);
    let follow = &mut |event| {
        if let Event::Progress(progress) = event {
            share = progress.share;
        }
    };
    let counted = trial.map(|time| {
        count(context.with(&context.within(time)), plan, &Counting::default(), None, follow)
    });
    let tried = trial.map_or(0.0, |_| (context.now() - start).as_secs_f64());
    if let Some(Ok(answer)) = counted.filter(|it| it.as_ref().is_ok_and(|it| it.end.is_complete()))
    {
        let exactly =
            |count: &crate::BigUint| Interval::exactly(count.to_f64().unwrap_or(f64::INFINITY));
        let [solutions, total] = [&answer.count.solutions, &answer.count.total].map(exactly);
        let seconds = Interval::exactly(tried);
        let exact = Estimate { is_exact: true, seed, solutions, total, seconds, cut_short: false };
        return Ok(Answer { estimate: Some(exact.into()), ..answer });
    }
    let (context, patience) =
        (context.after(plan), budget.saturating_mul(PATIENCE.0).saturating_add(PATIENCE.1));
    let samples =
        sample::take(&context.with(&context.within(patience)), plan, choice, seed, budget);
    Error::if_thrown(context.cancel)?;
    let threads = context.threads;
    let mut estimate = scale_up(samples, choice.divisor, threads, seed);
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
    Ok(Answer { estimate: Some(estimate.into()), ..plan.answer(&choice.parts, &context) })
}

fn scale_up(samples: Option<Samples>, divisor: u64, threads: usize, seed: u64) -> Estimate {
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
        is_exact: false,
        seed,
        // With no packing in the sample, the corrections for symmetry alone would mislead.
        solutions: if total.expected == Some(0.0) { total } else { solutions },
        total,
        seconds,
        cut_short: !timed,
    }
}
