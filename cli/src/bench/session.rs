//! Takes the measurements of one record.

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use quader_draw::labels::counted;
use quader_engine::benchmark::{Benchmark, KERNEL_VERSION, Timing};
use quader_engine::native::Machine;
use quader_engine::{Cancel, Error, Kernel, Options};

use super::cycles::{self, Counter};
use super::load::Ticks;
use super::record::{
    self, Bucket, Cpu, CycleSource, Prediction, Record, Run, Series, Sustained, UnitTimes,
};
use super::sustain::Scorer;
use super::workload::{QUICK, Workload};
use super::{machine, warnings};
use crate::process::exit;
use crate::render::progress::Bar;

const PREDICTED_WORKERS: [u32; 3] = [16, 64, 256];

/// A series to be measured.
pub struct Task {
    pub workload: Workload,
    pub kernel: Kernel,
    pub threads: usize,
    pub predict: bool,
}

/// How long each series goes on.
#[derive(Clone, Copy)]
pub enum Length {
    Runs(u32),
    Sustained(Duration),
}

/// The runs of a series. Their cycles are the counter's, and zero where it gave none.
struct Measured {
    runs: Vec<Run>,
    /// Those that the unit times and the predictions come from.
    timings: Vec<Timing>,
    sustained: Option<Sustained>,
    predictions: Vec<Prediction>,
}

/// Makes one checked count, or gives `None` if cancelled.
type Count<'a> = &'a mut dyn FnMut() -> Result<Option<(Run, Timing)>>;

pub struct Session {
    pub options: Options,
    pub length: Length,
    pub label: Option<String>,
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
            let title = warnings::title(task.workload.name, task.kernel, task.threads);
            let length = match self.length {
                Length::Runs(runs) => counted(runs, "run"),
                Length::Sustained(time) => format!("for {}", humantime::format_duration(time)),
            };
            exit::note(format_args!("[{number}/{}] {title}, {length}", tasks.len()));
            // Minutes of measuring are worth a warning while there is time to act on it.
            let warn_early = || {
                if let Some(warning) = warnings::busy(other_load()).filter(|_| number == 1) {
                    exit::note(format_args!("warning: {warning}"));
                }
            };
            let Some(done) = self.series(task, warn_early).context(title)? else { break };
            series.push(done);
        }
        let other_load = other_load();
        let warnings = warnings::all(other_load, &series);
        Ok(Record {
            format: record::FORMAT.into(),
            version: record::VERSION,
            date: humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH))
                .to_string(),
            label: self.label.clone(),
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
        let start = if self.pinned { Machine::pinned } else { Machine::unpinned };
        let mut workers = start(task.threads)?;
        workers.cancel = self.cancel.clone();
        let options = Options { kernel: task.kernel, ..self.options.clone() };
        let prepare = |workload: Workload| {
            unless_cancelled(Benchmark::new(
                &workload.puzzle()?,
                &options,
                workload.share,
                &workers,
            ))
        };
        let Some(quick) = prepare(QUICK)? else { return Ok(None) };
        if checked(&quick, QUICK).context("warm-up")?.is_none() {
            return Ok(None);
        }
        warmed_up();
        let Some(benchmark) = prepare(task.workload)? else { return Ok(None) };
        let count = &mut || {
            let before = (read_counter(), cycles::cpu_seconds());
            let Some(timing) = checked(&benchmark, task.workload)? else { return Ok(None) };
            let run = Run {
                cpu_seconds: cycles::cpu_seconds().zip(before.1).map(|(now, then)| now - then),
                cycles: read_counter().zip(before.0).map_or(0.0, |(now, then)| (now - then) as f64),
                ..run_of(&timing)
            };
            Ok(Some((run, timing)))
        };
        let measured = match self.length {
            Length::Runs(runs) => repeat(count, runs)?,
            Length::Sustained(duration) => sustain(&benchmark, duration, task)?,
        };
        let Some(Measured { mut runs, mut timings, sustained, predictions: predicted }) = measured
        else {
            return Ok(None);
        };
        let (cycles_from, clock_mhz) = self.settle_cycles(&mut runs, task.threads);
        timings.sort_by_key(|timing| timing.answer.effort.time);
        let middle = &timings[(timings.len() - 1) / 2];
        Ok(Some(Series {
            workload: task.workload.name.into(),
            kernel: task.kernel.to_string(),
            kernel_used: middle.answer.effort.kernel.to_string(),
            kernel_version: (task.kernel != Kernel::Classic).then_some(KERNEL_VERSION),
            isa: middle.answer.effort.isa.to_string(),
            threads: task.threads as u32,
            cpus: workers
                .cpus()
                .iter()
                .map(|it| Cpu { id: it.id, core: it.core, small: it.small })
                .collect(),
            solutions: task
                .workload
                .solutions
                .and((&middle.answer.count.solutions).try_into().ok()),
            packings: (&middle.answer.count.total).try_into()?,
            clock_mhz: clock_mhz.round(),
            cycles_from,
            runs,
            units: unit_times(middle.answer.stats.as_ref().context("the count has no statistics")?),
            predictions: if task.predict { predictions(&benchmark, &timings)? } else { predicted },
            sustained,
        }))
    }

    /// Reckons the cycles, unless all were counted. Gives their source and the clock in MHz.
    fn settle_cycles(&self, runs: &mut [Run], threads: usize) -> (CycleSource, f64) {
        let sum = |figure: fn(&Run) -> f64| runs.iter().map(figure).sum::<f64>();
        if runs.iter().all(|run| run.cycles > 0.0) {
            return (CycleSource::Counters, sum(|run| run.cycles) / sum(Run::seconds_on_cpu) / 1e6);
        }
        let (source, clock) = match self.clock_mhz {
            Some(clock) => (CycleSource::GivenClock, clock),
            None => (CycleSource::MeasuredClock, cycles::measure_clock(threads)),
        };
        for run in runs {
            run.cycles = (run.seconds_on_cpu() * 1e6 * clock).round();
        }
        (source, clock)
    }
}

fn unless_cancelled<T>(result: Result<T, Error>) -> Result<Option<T>> {
    if matches!(result, Err(Error::Cancelled)) { Ok(None) } else { Ok(Some(result?)) }
}

/// One count whose result is checked, or `None` if cancelled.
fn checked(benchmark: &Benchmark, workload: Workload) -> Result<Option<Timing>> {
    let bar = Bar::new();
    let timing = unless_cancelled(benchmark.measure(&mut |progress| bar.show(progress)))?;
    timing.iter().try_for_each(|timing| workload.check(&timing.answer.count)).map(|()| timing)
}

fn predictions(benchmark: &Benchmark, timings: &[Timing]) -> Result<Vec<Prediction>> {
    let mut predictions = Vec::new();
    for workers in PREDICTED_WORKERS {
        let predicted = unless_cancelled(benchmark.predict(timings, workers as usize))?;
        predictions.extend(predicted.flatten().map(|predicted| Prediction {
            workers,
            seconds: predicted.elapsed.as_secs_f64(),
            efficiency: predicted.efficiency,
        }));
    }
    Ok(predictions)
}

fn repeat(count: Count, runs: u32) -> Result<Option<Measured>> {
    let all: Option<(_, _)> = (0..runs).map(|_| count()).collect::<Result<_>>()?;
    Ok(all.map(|(runs, timings)| Measured {
        runs,
        timings,
        sustained: None,
        predictions: Vec::new(),
    }))
}

fn run_of(timing: &Timing) -> Run {
    Run {
        seconds: timing.answer.effort.time.as_secs_f64(),
        planning_seconds: timing.planning.as_secs_f64(),
        busy_seconds: timing.busy.as_secs_f64(),
        ..Run::default()
    }
}

/// Counts until `duration` is over, and tells the score as it goes. Ctrl-C keeps what is finished.
fn sustain(benchmark: &Benchmark, duration: Duration, task: &Task) -> Result<Option<Measured>> {
    let (mut scorer, start) = (Scorer::new(duration, task.threads), Instant::now());
    let unit = if task.workload.share.is_some() { "quick shares" } else { "c't-Puzzles" };
    let (mut last, mut check) = (None, Ok(()));
    let (mut counting, mut checking, mut ends) = (0.0, 0.0, vec![0.0; task.threads]);
    benchmark.side_by_side(&mut |worker, timing| {
        let (now, run) = (start.elapsed(), run_of(&timing));
        (counting, ends[worker]) = (counting + run.seconds, now.as_secs_f64());
        check = task.workload.check(&timing.answer.count);
        // The machine finishes a count this often.
        let run = Run { seconds: run.seconds / task.threads as f64, ..run };
        let has_closed = check.is_ok() && scorer.add(worker, run, now);
        last = Some(timing);
        checking += (start.elapsed() - now).as_secs_f64();
        if let Some((seconds, now)) = scorer.closed.curve().last().filter(|_| has_closed) {
            let score = scorer.closed.score();
            exit::note(format_args!(
                "{seconds:>6.0} s: {now:.1} {unit} a minute, {score:.1} so far"
            ));
        }
        check.is_ok() && !scorer.is_over()
    })?;
    check?;
    let Some(((sustained, runs), last)) = scorer.finish().zip(last) else { return Ok(None) };
    // The workers lose the time between their counts, and share the one thread that checks them.
    let busy = (counting / ends.iter().sum::<f64>()).min(1.0);
    let predict = |workers: u32| {
        let efficiency = busy.min(counting / (checking * f64::from(workers)));
        let seconds = last.answer.effort.time.as_secs_f64() / (efficiency * f64::from(workers));
        Prediction { workers, seconds, efficiency }
    };
    let predictions = PREDICTED_WORKERS.map(predict).into();
    Ok(Some(Measured { runs, timings: vec![last], sustained: Some(sustained), predictions }))
}

fn unit_times(stats: &quader_engine::Stats) -> UnitTimes {
    let [p50, p90, p99, max] = stats.percentiles();
    let bucket =
        |(limit, units): (Duration, _)| Bucket { below_seconds: limit.as_secs_f64(), units };
    let histogram = stats.histogram().into_iter().map(bucket).collect();
    UnitTimes { count: stats.unit_times.len(), p50, p90, p99, max, histogram }
}
