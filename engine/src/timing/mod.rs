//! Times a count from the puzzle on, and replays it for more workers than the machine has.

mod replay;
mod share;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quader_search::{Jobs, Work};

use crate::cancel::Cancel;
use crate::error::Error;
use crate::options::Options;
use crate::plan::Plan;
use crate::puzzle::Puzzle;
use crate::run::executor::Executor;
use crate::run::resume::{Record, Resume};
use crate::run::{Count, Progress, Workers};
use replay::Replay;

/// Jobs by their first unit and their length, each with its time.
type JobTimes = BTreeMap<(u32, usize), Duration>;

/// A count that was timed with all it needs: its plan, its work units and its tables.
///
/// ```
/// use quader_engine::{Cancel, Options, Timing, Workers, builtin};
///
/// let soma = builtin::puzzle("soma").ok_or("no such puzzle")?;
/// let (workers, cancel) = (Workers::pinned(1)?, Cancel::new());
/// let timing = Timing::measure(&soma, &Options::default(), &workers, &cancel, |_| {})?;
/// assert_eq!(timing.count.solutions, 240);
/// assert!(timing.planning < timing.elapsed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[non_exhaustive]
pub struct Timing {
    /// The plan that was made and counted.
    pub plan: Plan,
    /// The result.
    pub count: Count,
    /// From the puzzle to the result.
    pub elapsed: Duration,
    /// The part of `elapsed` spent on the plan and its units, before any worker starts.
    pub planning: Duration,
    /// The workers' time in jobs, added up.
    pub busy: Duration,
    /// Empty unless one worker ran them all. The first job of each part built that part's tables.
    jobs: JobTimes,
    work: Arc<Work>,
}

/// How a count would go on more workers, if each were as fast as the one that was measured.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prediction {
    /// From the puzzle to the result.
    pub elapsed: Duration,
    /// The speed-up over one worker, divided by the number of workers.
    pub efficiency: f64,
}

impl Timing {
    /// Plans and counts `puzzle`, calling `progress` as [`Plan::count_with_progress`] does.
    ///
    /// # Errors
    /// As for [`Plan::new`] and [`Plan::count`].
    pub fn measure(
        puzzle: &Puzzle,
        options: &Options,
        workers: &Workers,
        cancel: &Cancel,
        progress: impl FnMut(Progress),
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let plan = Plan::new(puzzle, options)?;
        Self::count(start, plan.work(cancel), plan, workers, cancel, progress)
    }

    /// Like [`measure`](Self::measure), but counts only one in `every` of the ways in which the
    /// classic kernel places its first three pieces. `whole` gives the puzzle, the options and the
    /// kernel. Any kernel gives the same [`Count::total`]; [`Count::solutions`] means nothing.
    ///
    /// # Errors
    /// As for [`measure`](Self::measure), and if the classic kernel cannot take the puzzle.
    pub fn measure_share(
        whole: &Plan,
        every: NonZeroUsize,
        workers: &Workers,
        cancel: &Cancel,
        progress: impl FnMut(Progress),
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let plan = Plan::new(&whole.puzzle, &whole.options)?;
        plan.choice.set(whole.choice(cancel));
        Self::count(
            start,
            share::work(whole, every, cancel)?.into(),
            plan,
            workers,
            cancel,
            progress,
        )
    }

    fn count(
        start: Instant,
        work: Arc<Work>,
        plan: Plan,
        workers: &Workers,
        cancel: &Cancel,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, Error> {
        let (mut resume, mut jobs) = (Resume::new(&work), JobTimes::new());
        let planning = start.elapsed();
        Executor::new(&plan, &work, workers).resume(
            &mut resume,
            None,
            cancel,
            |resume, record| {
                if let (Record::Units { units, finding }, 1) = (record, workers.threads()) {
                    jobs.insert(key(&units.iter().collect::<Vec<_>>()), finding.time);
                }
                progress(resume.ledger.progress);
                Ok(())
            },
        )?;
        let (busy, count) = (resume.ledger.all().time, resume.ledger.into_count(&plan)?);
        Ok(Self { plan, count, elapsed: start.elapsed(), planning, busy, jobs, work })
    }

    /// Predicts the count on `workers`, by handing out its jobs as the scheduler would.
    ///
    /// `runs` are counts of one puzzle with the same options. Of those that were completed on one
    /// thread, each job's shortest time is used. Where the scheduler would cut other jobs for so
    /// many workers, these are timed now, which takes as long as two counts on one thread for each
    /// of up to three runs. All that is no job stays serial, and each worker builds its own tables.
    ///
    /// `None` if there is no such run or no worker, or if cancelled.
    ///
    /// # Errors
    /// If the count overflows.
    pub fn predict(
        runs: &[Self],
        workers: usize,
        cancel: &Cancel,
    ) -> Result<Option<Prediction>, Error> {
        let runs = || runs.iter().filter(|run| run.count.complete && !run.jobs.is_empty());
        let Some(first) = runs().next().filter(|_| workers > 0) else { return Ok(None) };
        let (plan, work) = (&first.plan, &*first.work);
        let todo: Vec<u32> = (0..work.units().len() as u32).collect();
        let serial =
            runs().map(|run| run.elapsed.saturating_sub(run.busy)).min().unwrap_or_default();
        let shortest = |job| runs().filter_map(|run| run.jobs.get(&job).copied()).min();
        let busy: Duration = first.jobs.keys().filter_map(|&job| shortest(job)).sum();

        let replay = Replay { plan, work, todo: &todo, workers, cancel };
        let jobs = match Jobs::new(work, &todo, workers).map(|job| shortest(key(job))).collect() {
            Some(times) => Ok(replay.of_known(times)),
            None => {
                let shares: Result<Vec<f64>, _> =
                    runs().take(3).map(|_| replay.rehearse()).collect();
                shares.map(|mut shares| {
                    shares.sort_by(f64::total_cmp);
                    busy.mul_f64(shares[shares.len() / 2])
                })
            }
        };
        if cancel.is_cancelled() {
            return Ok(None);
        }
        let (alone, elapsed) = (serial + busy, serial + jobs?);
        let efficiency = alone.div_duration_f64(elapsed) / workers as f64;
        Ok(Some(Prediction { elapsed, efficiency }))
    }

    /// The work units by their time: for each limit, the number that took less than it but no less
    /// than the limit before. The limits double, from the shortest unit to the longest.
    pub fn unit_histogram(&self) -> Vec<(Duration, u64)> {
        let buckets = self.count.unit_times.iter_log(1000, 2.0).map(|bucket| {
            let limit = Duration::from_nanos(bucket.value_iterated_to().saturating_add(1));
            (limit, bucket.count_since_last_iteration())
        });
        buckets.skip_while(|&(_, units)| units == 0).collect()
    }
}

fn key(job: &[u32]) -> (u32, usize) {
    (job[0], job.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kernel, Target, builtin};

    #[test]
    fn only_complete_runs_on_one_thread_predict() {
        let pieces = builtin::pieces("pentominoes").unwrap();
        let puzzle = Puzzle::new("4x15", Target::cuboid(4, 15, 1).unwrap(), pieces);
        let (go, stop) = (Cancel::new(), Cancel::new());
        stop.cancel();
        let run = |threads, cancel| {
            let options = Options { kernel: Kernel::Sliced, ..Options::default() };
            let workers = Workers::unpinned(threads).unwrap();
            [Timing::measure(&puzzle, &options, &workers, cancel, |_| {}).unwrap()]
        };
        let predict = |runs: &[Timing], workers| Timing::predict(runs, workers, &go).unwrap();
        assert!(predict(&run(2, &go), 8).is_none() && predict(&run(1, &stop), 8).is_none());

        let alone = run(1, &go);
        assert_eq!(alone[0].count.solutions, 368);
        let units: u64 = alone[0].unit_histogram().iter().map(|bucket| bucket.1).sum();
        assert_eq!(units, alone[0].count.units());
        assert!(predict(&alone, 1).unwrap().elapsed >= alone[0].planning + alone[0].busy);
        assert!(predict(&alone, 64).unwrap().elapsed > alone[0].planning);
        assert!(predict(&alone, 0).is_none());
    }
}
