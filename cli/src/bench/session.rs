//! Takes the measurements of one record.

use std::time::SystemTime;

use anyhow::{Context, Result};
use quader_draw::labels::counted;
use quader_engine::{Cancel, Kernel, Options, Plan, Timing, Workers};

use super::cycles::{self, Counter};
use super::load::Ticks;
use super::machine;
use super::record::{self, Bucket, CycleSource, Prediction, Record, Run, Series, UnitTimes};
use super::workload::{QUICK, Workload};
use crate::exit;
use crate::progress::Bar;

const PREDICTED_WORKERS: [u32; 3] = [16, 64, 256];
/// Shares above which a warning is given.
const MOST_OTHER_LOAD: f64 = 0.1;
const MOST_SPREAD: f64 = 0.1;

/// A series to be measured.
pub struct Task {
    pub workload: Workload,
    pub kernel: Kernel,
    pub threads: usize,
    pub predict: bool,
}

pub struct Session {
    pub options: Options,
    pub runs: u32,
    pub pinned: bool,
    pub clock_mhz: Option<f64>,
    pub cancel: Cancel,
}

impl Session {
    /// Measures `tasks` in turn. If cancelled, the record holds those that were finished.
    pub fn measure(&self, tasks: &[Task]) -> Result<Record> {
        let (start, mut series) = (Ticks::now(), Vec::new());
        let other_load = || Ticks::now()?.others_since(start.as_ref()?);
        for (number, task) in (1..).zip(tasks) {
            let title = title(task.workload.name, task.kernel, task.threads);
            let runs = counted(self.runs, "run");
            exit::note(format_args!("[{number}/{}] {title}, {runs}", tasks.len()));
            // Minutes of measuring are worth a warning while there is time to act on it.
            let warn_early = || {
                if let Some(warning) = busy_warning(other_load()).filter(|_| number == 1) {
                    exit::note(format_args!("warning: {warning}"));
                }
            };
            let Some(done) = self.series(task, warn_early).context(title)? else { break };
            series.push(done);
        }
        let other_load = other_load();
        let unoptimised = cfg!(debug_assertions).then(|| {
            "this is a debug build, whose figures mean nothing; build with --release".into()
        });
        let warnings = (unoptimised.into_iter().chain(busy_warning(other_load)))
            .chain(series.iter().filter_map(spread_warning))
            .collect();
        Ok(Record {
            format: record::FORMAT.into(),
            version: record::VERSION,
            date: humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH))
                .to_string(),
            quick: tasks.iter().any(|task| task.workload.share.is_some()),
            machine: machine::describe(),
            build: machine::build(),
            pinned: self.pinned,
            other_load,
            peak_memory_bytes: machine::peak_memory(),
            series,
            warnings,
        })
    }

    /// `None` if cancelled.
    fn series(&self, task: &Task, warmed_up: impl FnOnce()) -> Result<Option<Series>> {
        let mut counter = Counter::open().filter(|_| self.clock_mhz.is_none());
        let mut read_counter = || counter.as_mut()?.read();
        let start = if self.pinned { Workers::pinned } else { Workers::unpinned };
        let workers = start(task.threads)?;
        if self.runner(QUICK, task.kernel, &workers)?().context("warm-up")?.is_none() {
            return Ok(None);
        }
        warmed_up();
        let run = self.runner(task.workload, task.kernel, &workers)?;
        let (mut timings, mut cycles) = (Vec::new(), Vec::new());
        for _ in 0..self.runs {
            let before = read_counter();
            let Some(timing) = run()? else {
                return Ok(None);
            };
            let spent = read_counter().zip(before).map(|(after, before)| after - before);
            cycles.push(spent.filter(|&spent| spent > 0).map(|spent| spent as f64));
            timings.push(timing);
        }
        let (cycles_from, clock_mhz, cycles) = self.cycles(&timings, cycles, task.threads);
        let run = |(timing, cycles): (&Timing, f64)| Run {
            seconds: timing.elapsed.as_secs_f64(),
            planning_seconds: timing.planning.as_secs_f64(),
            busy_seconds: timing.busy.as_secs_f64(),
            cycles: cycles.round(),
        };
        let runs = timings.iter().zip(cycles).map(run).collect();
        timings.sort_by_key(|timing| timing.elapsed);
        let middle = &timings[(timings.len() - 1) / 2];
        Ok(Some(Series {
            workload: task.workload.name.into(),
            kernel: task.kernel.to_string(),
            kernel_used: middle.plan.kernel().to_string(),
            isa: middle.plan.isa().to_string(),
            threads: task.threads as u32,
            solutions: task.workload.solutions.and(middle.count.solutions.try_into().ok()),
            packings: middle.count.total.try_into()?,
            clock_mhz: clock_mhz.round(),
            cycles_from,
            runs,
            units: unit_times(middle),
            predictions: if task.predict { self.predictions(&timings)? } else { Vec::new() },
        }))
    }

    /// Does what is not timed, and gives a function that makes one checked count, or `None` if cancelled.
    fn runner(
        &self,
        workload: Workload,
        kernel: Kernel,
        workers: &Workers,
    ) -> Result<impl Fn() -> Result<Option<Timing>>> {
        let (puzzle, mut options) = (workload.puzzle()?, self.options.clone());
        options.kernel = kernel;
        // Planning the whole puzzle would take longer than the default kernel's count of a share.
        let share = workload.share.map(|every| Plan::new(&puzzle, &options).map(|it| (it, every)));
        let share = share.transpose()?;
        Ok(move || {
            let bar = Bar::new();
            let (cancel, show) = (&self.cancel, |progress| bar.show(progress));
            let timing = match &share {
                Some((whole, every)) => Timing::measure_share(whole, *every, workers, cancel, show),
                None => Timing::measure(&puzzle, &options, workers, cancel, show),
            }?;
            if !timing.count.complete {
                return Ok(None);
            }
            workload.check(&timing.count).map(|()| Some(timing))
        })
    }

    /// The source of the cycles, the clock in MHz, and each run's cycles.
    fn cycles(
        &self,
        timings: &[Timing],
        counted: Vec<Option<f64>>,
        threads: usize,
    ) -> (CycleSource, f64, Vec<f64>) {
        let micros = timings.iter().map(|run| (run.planning + run.busy).as_secs_f64() * 1e6);
        if let Some(cycles) = counted.into_iter().collect::<Option<Vec<f64>>>() {
            let clock = cycles.iter().sum::<f64>() / micros.sum::<f64>();
            return (CycleSource::Counters, clock, cycles);
        }
        let (source, clock) = match self.clock_mhz {
            Some(clock) => (CycleSource::GivenClock, clock),
            None => (CycleSource::MeasuredClock, cycles::measure_clock(threads)),
        };
        (source, clock, micros.map(|micros| micros * clock).collect())
    }

    fn predictions(&self, timings: &[Timing]) -> Result<Vec<Prediction>> {
        let mut predictions = Vec::new();
        for workers in PREDICTED_WORKERS {
            let predicted = Timing::predict(timings, workers as usize, &self.cancel)?;
            predictions.extend(predicted.map(|predicted| Prediction {
                workers,
                seconds: predicted.elapsed.as_secs_f64(),
                efficiency: predicted.efficiency,
            }));
        }
        Ok(predictions)
    }
}

fn unit_times(timing: &Timing) -> UnitTimes {
    let [p50, p90, p99, max] =
        [50.0, 90.0, 99.0, 100.0].map(|at| timing.count.unit_time(at).as_secs_f64());
    let histogram = (timing.unit_histogram().into_iter())
        .map(|(limit, units)| Bucket { below_seconds: limit.as_secs_f64(), units })
        .collect();
    UnitTimes { count: timing.count.units(), p50, p90, p99, max, histogram }
}

fn title(workload: &str, kernel: impl std::fmt::Display, threads: usize) -> String {
    format!("{workload}, {kernel} kernel, {}", counted(threads, "thread"))
}

fn busy_warning(other_load: Option<f64>) -> Option<String> {
    let percent = 100.0 * other_load.filter(|&load| load > MOST_OTHER_LOAD)?;
    Some(format!(
        "the machine is busy: other programs took {percent:.0}% of it; close them and run again"
    ))
}

fn spread_warning(series: &Series) -> Option<String> {
    let percent = 100.0 * series.spread().filter(|&spread| spread > MOST_SPREAD)?;
    let title = title(&series.workload, &series.kernel, series.threads as usize);
    Some(format!("{title}: the runs spread by {percent:.0}%; quieten the machine, or raise --runs"))
}
