//! Times a count from the puzzle on, and replays it for more workers than the machine has.

pub mod contest;
mod replay;
mod share;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Duration;

pub use quader_search::OPT_LEVEL;
use quader_search::{Jobs, Work};

use crate::error::Result;
use crate::plan::Plan;
use crate::run::Context;
use crate::run::counter::Counter;
use crate::run::executor::{Delivery, Tasks};
use crate::run::resume::{Record, Resume};
use crate::{Answer, Host, Options, Progress, Puzzle};
use replay::Replay;

/// Rises with each change of the default kernel's speed. Only times of equal versions compare machines.
pub const KERNEL_VERSION: u32 = 2;

/// Jobs by their first unit and their length, each with its time.
type JobTimes = BTreeMap<(u32, usize), Duration>;

/// A puzzle to be timed again and again.
pub struct Benchmark<'a> {
    host: &'a dyn Host,
    /// The whole puzzle's plan, which only a share goes by.
    plan: Plan,
    share: Option<NonZeroUsize>,
}

/// A count that was timed with all it needs: its plan, its work units and its tables.
pub struct Timing {
    /// The result, with its statistics. Its time runs from the puzzle to the result.
    pub answer: Answer,
    /// The part of the time spent on the plan and its units, before any worker starts.
    pub planning: Duration,
    /// The workers' time in jobs, added up.
    pub busy: Duration,
    /// Empty unless one worker ran them all. The first job of each part built that part's tables.
    jobs: JobTimes,
    work: Work,
}

/// How a count would go on more workers, if each were as fast as the one that was measured.
#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    /// From the puzzle to the result.
    pub elapsed: Duration,
    /// The speed-up over one worker, divided by the number of workers.
    pub efficiency: f64,
}

impl<'a> Benchmark<'a> {
    /// With a `share`, it counts only one in so many of the ways in which the classic kernel places
    /// its first three pieces. Any kernel then gives the same total; the solutions mean nothing.
    ///
    /// # Errors
    /// If the puzzle is malformed, or the options cannot be met.
    pub fn new(
        puzzle: &Puzzle,
        options: &Options,
        share: Option<NonZeroUsize>,
        host: &'a dyn Host,
    ) -> Result<Self> {
        let cancel = host.cancel();
        let plan = Plan::new(puzzle, options, &Context::new(host, options, &cancel))?;
        // Planning the whole puzzle would take longer than the default kernel's count of a share.
        share.map(|_| plan.choice(&cancel)).transpose()?;
        Ok(Self { host, plan, share })
    }

    /// Plans and counts the puzzle anew.
    ///
    /// # Errors
    /// If the host is cancelled, or the classic kernel cannot take the puzzle of a share.
    pub fn measure(&self, progress: &mut dyn FnMut(Progress)) -> Result<Timing> {
        self.measure_in(Context::new(self.host, &self.plan.options, &self.host.cancel()), progress)
    }

    /// Has each worker make one count after another by itself, so that none waits for another.
    /// `finished` gets each count with the number of its worker, until it gives false.
    ///
    /// # Errors
    /// If the memory has no room for a count on every worker, or as for [`measure`](Self::measure).
    pub fn side_by_side(&self, finished: &mut dyn FnMut(usize, Timing) -> bool) -> Result<()> {
        let stop = self.host.cancel().child();
        let context = Context::new(self.host, &self.plan.options, &stop);
        let workers = self.host.pool().map_or(1, |pool| pool.size());
        if context.threads < workers {
            return Err(crate::Error::Threads(format!(
                "the memory has no room for {workers} counts"
            )));
        }
        let tasks = Tasks {
            all: &mut (0..workers),
            start: &|| (),
            perform: &|(), worker, stop, send| loop {
                match self.measure_in(context.alone().with(stop), &mut |_| {}) {
                    Err(crate::Error::Cancelled) => return Ok(()),
                    timing => send((worker, timing?)),
                }
            },
            delivery: Delivery::AT_ONCE,
        };
        context.execute(tasks, &mut |ready| {
            for (worker, timing) in ready {
                if !stop.is_cancelled() && !finished(worker, timing) {
                    stop.cancel();
                }
            }
            Ok(())
        })
    }

    fn measure_in(&self, context: Context, progress: &mut dyn FnMut(Progress)) -> Result<Timing> {
        let (Plan { puzzle, options, .. }, cancel) = (&self.plan, context.cancel);
        let (start, plan) = (context.now(), Plan::new(puzzle, options, &context)?);
        let (context, work) = match self.share {
            Some(every) => (context.after(&plan), share::work(&self.plan, every, &context)?),
            None => (context.after(&plan), plan.choice(cancel)?.work(cancel)),
        };
        let (mut resume, mut jobs) = (Resume::new(&work), JobTimes::new());
        let planning = context.now() - start;
        Counter::new(&context, &plan, &work).resume(&mut resume, &mut |ledger, record| {
            if let (Record::Units { units, finding }, 1) = (record, context.threads) {
                jobs.insert(key(&units.iter().collect::<Vec<_>>()), finding.time);
            }
            progress(ledger.progress);
            Ok(())
        })?;
        crate::Error::if_thrown(cancel)?;
        let (mut answer, all) = (plan.answer(work.parts(), &context), resume.ledger.all());
        (answer.count, answer.effort.nodes) = (resume.ledger.count(&plan)?, all.nodes);
        answer.stats = Some(resume.ledger.into_stats(&plan).into());
        answer.effort.time = context.now() - start;
        Ok(Timing { answer, planning, busy: all.time, jobs, work })
    }

    /// Predicts the count on `workers`, by handing out its jobs as the scheduler would.
    ///
    /// Of the `runs` that were made on one
    /// thread, each job's shortest time is used. Where the scheduler would cut other jobs for so
    /// many workers, these are timed now, which takes as long as two counts on one thread for each
    /// of up to three runs. All that is no job stays serial, and each worker builds its own tables.
    ///
    /// `None` if there is no such run or no worker.
    ///
    /// # Errors
    /// If the host is cancelled.
    pub fn predict(&self, runs: &[Timing], workers: usize) -> Result<Option<Prediction>> {
        let (plan, cancel) = (&self.plan, &self.host.cancel());
        let context = Context::new(self.host, &plan.options, cancel);
        let runs = || runs.iter().filter(|run| !run.jobs.is_empty());
        let Some(first) = runs().next().filter(|_| workers > 0) else { return Ok(None) };
        let work = &first.work;
        let todo: Vec<u32> = (0..work.units().len() as u32).collect();
        let serial = runs()
            .map(|run| run.answer.effort.time.saturating_sub(run.busy))
            .min()
            .unwrap_or_default();
        let shortest = |job| runs().filter_map(|run| run.jobs.get(&job).copied()).min();
        let busy: Duration = first.jobs.keys().filter_map(|&job| shortest(job)).sum();

        let replay = Replay { plan, work, todo: &todo, workers, context };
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
        crate::Error::if_thrown(cancel)?;
        let (alone, elapsed) = (serial + busy, serial + jobs?);
        let efficiency = alone.div_duration_f64(elapsed) / workers as f64;
        Ok(Some(Prediction { elapsed, efficiency }))
    }
}

fn key(job: &[u32]) -> (u32, usize) {
    (job[0], job.len())
}

#[cfg(all(test, feature = "native"))]
mod tests {
    use super::*;
    use crate::native::Machine;
    use crate::{Kernel, Target, builtin};

    #[test]
    fn only_complete_runs_on_one_thread_predict() {
        let pieces = builtin::pieces("pentominoes").unwrap();
        let puzzle = Puzzle::new("4x15", Target::cuboid(4, 15, 1).unwrap(), pieces);
        let options = Options { kernel: Kernel::Sliced, ..Options::default() };
        let [one, two] = [1, 2].map(|threads| Machine::unpinned(threads).unwrap());
        let [single, double] =
            [&one, &two].map(|it| Benchmark::new(&puzzle, &options, None, it).unwrap());
        let [alone, shared] = [&single, &double].map(|it| [it.measure(&mut |_| {}).unwrap()]);
        let predict = |runs: &[Timing], workers| single.predict(runs, workers).unwrap();
        assert!(predict(&shared, 8).is_none());
        assert_eq!(alone[0].answer.count.solutions, 368_u32.into());
        let stats = alone[0].answer.stats.as_ref().unwrap();
        assert_eq!(
            stats.histogram().iter().map(|bucket| bucket.1).sum::<u64>(),
            stats.unit_times.len()
        );
        assert!(predict(&alone, 1).unwrap().elapsed >= alone[0].planning + alone[0].busy);
        assert!(predict(&alone, 64).unwrap().elapsed > alone[0].planning);
        assert!(predict(&alone, 0).is_none());
        one.cancel.cancel();
        assert!(single.measure(&mut |_| {}).is_err());
    }
}
