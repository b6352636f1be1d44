//! What one worker does with a puzzle: it counts a small one, and hands on a big one.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use quader_search::{Part, Work, split};

use super::saved::Task;
use super::{Batch, Outcome};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::plan::{Choice, Plan};
use crate::run::Workers;
use crate::run::alarm::Alarms;
use crate::run::executor::Executor;
use crate::run::ledger::Finding;

/// A puzzle is big if it has this much work for each worker, which dwarfs their wait at its end.
const BIG_SHARE: Duration = Duration::from_millis(250);
/// Or this much in all, so that one worker never holds much unsaved work.
const BIG: Duration = Duration::from_secs(5);
/// With workers to spare, even this much is worth spreading.
const WORTH_SPREADING: Duration = Duration::from_millis(20);
/// A puzzle that seemed small is big after all once it has taken this many times the limit.
const MISJUDGED: u32 = 4;
/// A puzzle is hopeless if all workers would need this many times its timeout.
const HOPELESS: u128 = 1000;

pub(super) struct Rules<'a> {
    pub batch: &'a Batch,
    pub alarms: &'a Alarms,
    pub workers: &'a Workers,
    pub stop: &'a Cancel,
}

/// How far one worker got, and in what time.
pub(super) enum Attempt {
    Ended(Outcome, Duration),
    Big(Box<Plan>, Duration),
    Cancelled,
}

impl Rules<'_> {
    pub fn try_alone(&self, task: &Task, has_idle_workers: impl Fn() -> bool) -> Attempt {
        let start = Instant::now();
        let attempt = |stop: &Cancel| {
            let plan = Plan::cancellable(&task.puzzle, &self.batch.options, stop)?;
            Ok((self.settle(&plan, task, has_idle_workers, stop)?, plan))
        };
        let outcome = match self.alarms.within(self.time_left(Duration::ZERO), self.stop, attempt) {
            Ok((Some(outcome), _)) => outcome,
            _ if self.stop.is_cancelled() => return Attempt::Cancelled,
            Ok((None, plan)) if !self.time_left(start.elapsed()).is_zero() => {
                return Attempt::Big(Box::new(plan), start.elapsed());
            }
            Ok(_) | Err(Error::Cancelled) => Outcome::TimedOut,
            Err(error) => Outcome::Failed(error.to_string()),
        };
        Attempt::Ended(outcome, start.elapsed())
    }

    /// `None` if the puzzle is big, or time ran out.
    fn settle(
        &self,
        plan: &Plan,
        task: &Task,
        has_idle_workers: impl Fn() -> bool,
        stop: &Cancel,
    ) -> Result<Option<Outcome>, Error> {
        if let Some(limit) = self.batch.limit.filter(|_| !self.batch.options.take_apart) {
            let listed = || {
                let time = listing_time(&plan.choice(stop));
                self.alarms.within(time, stop, |stop| list(plan, limit, stop))
            };
            match plan.count_first(limit, stop).or_else(listed) {
                Some(0) => return Ok(Some(self.outcome(Finding::default(), 1))),
                Some(found) if found == limit => return Ok(Some(Outcome::AtLeast(limit))),
                // Only the count knows the total.
                _ => {}
            }
        }

        let choice = plan.choice(stop);
        let big = (BIG_SHARE * self.workers.threads() as u32).min(BIG);
        let takes = |time: Duration| choice.nanos() >= time.as_nanos();
        if !task.earlier.is_empty() {
            Ok(None)
        } else if let Some(work) = self.hopeless(&choice).filter(|_| takes(big)) {
            self.count(plan, &work, stop)
        } else if takes(big) || takes(WORTH_SPREADING) && has_idle_workers() {
            Ok(None)
        } else {
            self.alarms
                .within(big * MISJUDGED, stop, |stop| self.count(plan, &plan.work(stop), stop))
        }
    }

    pub fn time_left(&self, spent: Duration) -> Duration {
        self.batch.timeout.map_or(Duration::MAX, |timeout| timeout.saturating_sub(spent))
    }

    /// Of a finished count. It is the same whichever way the limit was seen to be reached.
    pub fn outcome(&self, finding: Finding, divisor: u64) -> Outcome {
        let overflows = finding.overflows(&self.batch.options);
        let Finding { sums, apart, .. } = finding;
        let (solutions, total) = (sums.solutions(divisor), sums.total);
        let apart = self.batch.options.take_apart.then(|| apart.unwrap_or_default());
        let found = apart.as_ref().map_or(solutions.clone(), |levels| levels.apart().into());
        let small = u128::try_from(&solutions).ok().zip(u128::try_from(&total).ok());
        match (self.batch.limit, small, apart) {
            (Some(limit), ..) if found >= limit.into() => Outcome::AtLeast(limit),
            _ if overflows => Outcome::Failed(Error::Overflow.to_string()),
            (_, Some((solutions, total)), Some(apart)) => {
                Outcome::TakenApart { solutions, total, apart }
            }
            (_, Some((solutions, total)), None) => Outcome::Counted { solutions, total },
            (_, None, _) => Outcome::Big { solutions, total },
        }
    }

    /// If the puzzle will only run into its timeout: its work unsplit, with tables that suit that time.
    fn hopeless(&self, choice: &Choice) -> Option<Work> {
        let share = choice.nanos() / self.workers.threads() as u128;
        let nanos = self.batch.timeout.filter(|_| !self.batch.options.take_apart)?.as_nanos();
        let parts = choice.parts.iter().map(|part| Part { nanos, ..part.clone() });
        (share / HOPELESS > nanos).then(|| Work::unsplit(parts.collect(), choice.divisor))
    }

    /// `None` if cancelled.
    fn count(&self, plan: &Plan, work: &Work, stop: &Cancel) -> Result<Option<Outcome>, Error> {
        let inline = Workers::inline();
        let mut executor = Executor::one_of(self.workers.threads(), plan, work, &inline);
        let stop = self.stop_at_limit(&mut executor, 0, stop);
        let ledger = executor.count(&stop, |_| {})?;
        let outcome = self.outcome(ledger.all(), work.divisor());
        Ok(ledger.is_complete().then_some(outcome).or(self.stopped_at_limit(&executor)))
    }

    /// A switch that follows `stop`, and is also thrown once enough solutions have come apart,
    /// counting those `found` before.
    pub fn stop_at_limit(&self, executor: &mut Executor, found: u64, stop: &Cancel) -> Cancel {
        let stop = stop.child();
        if let Some((examiners, limit)) = executor.examiners.as_mut().zip(self.batch.limit) {
            examiners.stop_after(limit.saturating_sub(found), &stop);
        }
        stop
    }

    pub fn stopped_at_limit(&self, executor: &Executor) -> Option<Outcome> {
        self.batch
            .limit
            .filter(|_| executor.examiners.as_ref().is_some_and(|it| it.have_enough()))
            .map(Outcome::AtLeast)
    }
}

/// Listing meets the first solutions soonest, but counting is much faster at showing that there
/// are no more. So listing gets a fraction of the count's time, and no more than the count needs
/// for its own first results.
fn listing_time(choice: &Choice) -> Duration {
    let unit = choice.nanos() / split::wanted(&choice.parts).max(1) as u128;
    let nanos = (choice.nanos() / 8).clamp(5_000_000, unit.clamp(1_000_000_000, 600_000_000_000));
    Duration::from_nanos(nanos as u64)
}

/// The number of solutions, up to `limit`. `None` if cancelled.
fn list(plan: &Plan, limit: u64, cancel: &Cancel) -> Option<u64> {
    let mut found = 0;
    let is_all = limit == 0
        || plan.visit_solutions(cancel, |_| {
            found += 1;
            if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    (is_all || found == limit).then_some(found)
}
