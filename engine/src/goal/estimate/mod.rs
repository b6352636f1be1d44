//! Tells within seconds how long a count will take, and about what it will find.

mod beam;
mod interval;
mod sample;

use std::time::Duration;

use num_traits::ToPrimitive;
use quader_search::Work;
use quader_search::kernel::merging_outlook;

use super::count::count;
use crate::error::{Error, Result};
use crate::plan::{Choice, Plan};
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

/// From this share on, the progress of a kernel that only counts tells its time.
const TELLING_SHARE: f64 = 0.05;
/// The time and the memory of a front are known to about this factor.
const FRONT_SLACK: f64 = 3.0;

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
    /// The time of the count on these workers. Where a front is to grow far beyond what the
    /// budget shows of it, there is only a lower end.
    pub seconds: Interval,
    /// The bytes that the states of the merging kernel take, in memory or on disk.
    pub memory: Option<Interval>,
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
    // A front alone gets a try, since a sample cannot tell how many of its states are equal.
    let front = (planned > 0 && choice.lists_merged())
        .then(|| front_figures(context, plan, choice, budget));
    let trial = match planned {
        _ if planned == 0 || front.is_some_and(|it| it.is_over) => {
            Some(budget.saturating_mul(TRIAL.0).saturating_add(TRIAL.1))
        }
        ..10_000 if merges && front.is_none() => Some(budget),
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
        let exact = Estimate {
            is_exact: true,
            seed,
            solutions,
            total,
            seconds,
            memory: None,
            cut_short: false,
        };
        return Ok(Answer { estimate: Some(exact.into()), ..answer });
    }
    let front = front
        .or_else(|| choice.lists_merged().then(|| front_figures(context, plan, choice, budget)));
    let (context, patience) =
        (context.after(plan), budget.saturating_mul(PATIENCE.0).saturating_add(PATIENCE.1));
    let samples =
        sample::take(&context.with(&context.within(patience)), plan, choice, seed, budget);
    Error::if_thrown(context.cancel)?;
    let threads = context.threads;
    let mut estimate = scale_up(samples, choice.divisor, threads, seed);
    if let Some(front) = front {
        (estimate.seconds, estimate.memory) = (front.seconds, Some(front.memory));
    } else if merges {
        estimate.seconds =
            if share >= TELLING_SHARE { about(tried / share) } else { Interval::UNKNOWN };
    }
    estimate.seconds = estimate.seconds.at_least(tried);
    Ok(Answer { estimate: Some(estimate.into()), ..plan.answer(&choice.parts, &context) })
}

fn about(expected: f64) -> Interval {
    Interval {
        expected: Some(expected),
        low: expected / FRONT_SLACK,
        high: Some(expected * FRONT_SLACK),
    }
}

#[derive(Clone, Copy)]
struct FrontFigures {
    seconds: Interval,
    memory: Interval,
    /// Whether the pass has ended within its budget.
    is_over: bool,
}

/// Starts the first part of a merging count. The others fold the target, and add little.
fn front_figures(context: Context, plan: &Plan, choice: &Choice, budget: Duration) -> FrontFigures {
    let (context, work) = (context.after(plan), Work::unsplit(choice.parts.clone(), 1));
    let (tables, first) = (context.tables(plan, &work), &choice.parts[0]);
    let (start, mut tried) = (context.now(), 0.0);
    let then = &mut || tried = (context.now() - start).as_secs_f64();
    let outlook = merging_outlook(
        &first.cover,
        tables.means(0),
        [&context.within(budget), context.cancel],
        then,
    );
    let all = tried * choice.nanos() as f64 / first.nanos.max(1) as f64;
    FrontFigures {
        seconds: outlook
            .as_ref()
            .map_or(Interval::UNKNOWN, |it| about(all / it.share))
            .at_least(tried),
        memory: outlook.as_ref().map_or(Interval::UNKNOWN, |it| about(it.bytes)),
        is_over: outlook.is_some_and(|it| it.share == 1.0),
    }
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
        memory: None,
        cut_short: !timed,
    }
}
