//! Works out on one thread when many workers would finish, if each job goes to the one that is free first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use quader_search::{Alone, Jobs, Tables, Work, Worker};

use crate::Cancel;
use crate::error::Error;
use crate::plan::Plan;
use crate::run::Context;

/// One count on so many workers.
pub(super) struct Replay<'a> {
    pub plan: &'a Plan,
    pub work: &'a Work,
    /// All units.
    pub todo: &'a [u32],
    pub workers: usize,
    pub context: Context<'a>,
}

impl Replay<'_> {
    /// The time of the jobs, from the `times` that they took a single worker who did them all in order.
    pub fn of_known(&self, times: Vec<Duration>) -> Duration {
        let parts = Jobs::new(self.work, self.todo, self.workers).map(|job| self.work.job(job).0);
        replay(parts.zip(times), &self.table_times(), self.workers)
    }

    /// The time of the jobs, as a share of that on one worker. Each worker pays for its own
    /// tables. The two counts take turns part by part, so that a busy machine slows both alike.
    pub fn rehearse(&self) -> Result<f64, Error> {
        let (many, one) = (self.tables(self.workers), self.tables(1));
        let shared = self.shared_time(&many);
        // One stands in for all. Each is known by when it is free, and by the part that it holds.
        let mut stand_in = Worker::new(&many);
        let mut free: BinaryHeap<_> = vec![Reverse((shared, None)); self.workers].into();
        let (mut single, mut alone) = (Worker::new(&one), Duration::ZERO);
        let [mut jobs, mut long_jobs] =
            [self.workers, 1].map(|workers| Jobs::new(self.work, self.todo, workers).peekable());
        for part in 0..self.work.parts().len() {
            let is_in_part = |job: &&[u32]| self.work.units()[job[0] as usize].part == part;
            while let Some(job) = jobs.next_if(is_in_part)
                && let Some(Reverse((start, held))) = free.pop()
            {
                match held {
                    None => stand_in = Worker::new(&many),
                    Some(other) if other != part => stand_in.leave_part(),
                    Some(_) => {}
                }
                let time = self.time(&mut stand_in, job, self.context.cancel)?;
                free.push(Reverse((start + time, Some(part))));
            }
            while let Some(job) = long_jobs.next_if(is_in_part) {
                alone += self.time(&mut single, job, self.context.cancel)?;
            }
        }
        let end = free.into_iter().map(|Reverse((end, _))| end).max().unwrap_or_default();
        Ok(end.div_duration_f64(alone.max(Duration::from_nanos(1))))
    }

    fn tables(&self, workers: usize) -> Tables<'_> {
        Tables::new(self.work, self.plan.isa, self.context.memory, workers, &Alone)
    }

    fn time(&self, worker: &mut Worker, job: &[u32], cancel: &Cancel) -> Result<Duration, Error> {
        let (start, (part, placed)) = (self.context.now(), self.work.job(job));
        Ok(worker.count(part, &placed, cancel, &mut ()).map(|_| self.context.now() - start)?)
    }

    /// How long the workers take to make the tables that they share. All wait for the last task of each stage.
    fn shared_time(&self, tables: &Tables) -> Duration {
        let start = self.context.now();
        tables.lay_out();
        let serial = self.context.now() - start;
        let (mut tasks, mut last) = (Vec::new(), serial);
        tables.build(self.context.cancel, &mut |stage| {
            let now = self.context.now() - start;
            tasks.push((stage, now - std::mem::replace(&mut last, now)));
        });
        serial + replay_stages(&tasks, self.workers)
    }

    /// By part, the time to build a worker's own tables.
    fn table_times(&self) -> Vec<Duration> {
        // A search that is cancelled from the start stops as soon as it has its tables.
        let (tables, at_once) = (self.tables(self.workers), Cancel::new());
        at_once.cancel();
        let mut times = vec![Duration::ZERO; self.work.parts().len()];
        let part_of = |unit: &u32| self.work.units()[*unit as usize].part;
        for units in self.todo.chunk_by(|a, b| part_of(a) == part_of(b)) {
            let build = |_| {
                let start = self.context.now();
                _ = self.time(&mut Worker::new(&tables), &units[..1], &at_once);
                self.context.now() - start
            };
            times[part_of(&units[0])] = (0..3).map(build).min().unwrap_or_default();
        }
        times
    }
}

/// Tasks are given as their stage and their time.
fn replay_stages(tasks: &[(usize, Duration)], workers: usize) -> Duration {
    let stages = tasks.chunk_by(|a, b| a.0 == b.0);
    stages.map(|tasks| replay(tasks.iter().map(|it| (0, it.1)), &[Duration::ZERO], workers)).sum()
}

/// When the last of `workers` finishes, if each job goes to the one that is free first. A job is
/// given as its part and the time that it took a single worker who did them all in this order.
fn replay(
    jobs: impl Iterator<Item = (usize, Duration)>,
    tables: &[Duration],
    workers: usize,
) -> Duration {
    let mut free: BinaryHeap<_> = vec![Reverse((Duration::ZERO, None)); workers].into();
    let mut previous = None;
    for (part, time) in jobs {
        let Some(Reverse((start, held))) = free.pop() else { break };
        let build = |held| if held == Some(part) { Duration::ZERO } else { tables[part] };
        let search = time.saturating_sub(build(previous));
        free.push(Reverse((start + build(held) + search, Some(part))));
        previous = Some(part);
    }
    free.into_iter().map(|Reverse((end, _))| end).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replayed(jobs: &[(usize, u64)], tables: [u64; 2], workers: usize) -> u64 {
        let jobs = jobs.iter().map(|&(part, time)| (part, Duration::from_secs(time)));
        replay(jobs, &tables.map(Duration::from_secs), workers).as_secs()
    }

    #[test]
    fn a_long_job_at_the_end_leaves_the_others_idle() {
        assert_eq!(replayed(&[(0, 4), (0, 1), (0, 1), (0, 1), (0, 1)], [0, 0], 2), 4);
        assert_eq!(replayed(&[(0, 1), (0, 1), (0, 1), (0, 1), (0, 4)], [0, 0], 2), 6);
    }

    #[test]
    fn a_stage_of_shared_tables_ends_with_its_last_task() {
        let tasks = [(0, 5), (0, 1), (1, 2), (1, 2)].map(|it| (it.0, Duration::from_secs(it.1)));
        assert_eq!([1, 2].map(|workers| replay_stages(&tasks, workers).as_secs()), [10, 7]);
    }

    #[test]
    fn every_worker_pays_for_the_tables_of_every_part_that_it_meets() {
        let jobs = [(0, 11), (0, 1), (0, 1), (0, 1), (1, 21), (1, 1)];
        assert_eq!(replayed(&jobs, [10, 20], 1), 36);
        assert_eq!(replayed(&jobs, [10, 20], 2), 10 + 2 + 20 + 1);
        assert_eq!(replayed(&jobs, [10, 20], 100), 21);
    }
}
