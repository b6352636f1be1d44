//! What one `quader bench` measured. `docs/formats.md` describes the stored form.

use serde::{Deserialize, Serialize};

pub const FORMAT: &str = "quader-bench";
/// Adding a field keeps the version; changing or removing one raises it.
pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: String,
    pub version: u64,
    pub date: String,
    pub label: Option<String>,
    pub quick: bool,
    pub machine: Machine,
    pub build: Build,
    pub pinned: bool,
    pub other_load: Option<f64>,
    pub peak_memory_bytes: Option<u64>,
    pub series: Vec<Series>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub cores: Option<u32>,
    pub threads: u32,
    pub caches: Vec<Cache>,
    pub isa: String,
    pub os: String,
    pub cpu_family: Option<u32>,
    pub cpu_model: Option<u32>,
    pub small_cores: Option<u32>,
    pub memory_bytes: Option<u64>,
    pub os_version: Option<String>,
    pub governor: Option<String>,
    pub numa_nodes: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Cache {
    pub name: String,
    pub kib: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Build {
    pub quader: String,
    pub commit: Option<String>,
    pub compiler: String,
    pub target: String,
    pub opt_level: String,
    pub flags: String,
    pub features: String,
}

/// The runs of one workload with one kernel on one number of threads.
#[derive(Serialize, Deserialize)]
pub struct Series {
    pub workload: String,
    pub kernel: String,
    pub kernel_used: String,
    /// Of the default kernel. The classic one never changes, and has none.
    pub kernel_version: Option<u32>,
    pub isa: String,
    pub threads: u32,
    /// Where the pinned workers ran.
    #[serde(default)]
    pub cpus: Vec<Cpu>,
    pub solutions: Option<u64>,
    pub packings: u64,
    pub clock_mhz: f64,
    pub cycles_from: CycleSource,
    pub runs: Vec<Run>,
    pub units: UnitTimes,
    pub predictions: Vec<Prediction>,
    /// With it, `runs` has the median run of each stretch.
    pub sustained: Option<Sustained>,
}

#[derive(Serialize, Deserialize)]
pub struct Cpu {
    pub id: usize,
    pub core: usize,
    pub small: bool,
}

/// Counts made for a given time.
#[derive(Serialize, Deserialize)]
pub struct Sustained {
    pub asked_seconds: f64,
    /// Whether each thread made counts of its own. Else all threads shared each count.
    #[serde(default)]
    pub side_by_side: bool,
    pub stretches: Vec<Stretch>,
}

/// A part of a sustained load.
#[derive(Serialize, Deserialize)]
pub struct Stretch {
    pub seconds: f64,
    /// Those that ended in it.
    pub counts: u32,
    /// In counts, each shared among the stretches that it ran in.
    pub work: Option<f64>,
}

impl Stretch {
    pub fn work(&self) -> f64 {
        self.work.unwrap_or(self.counts.into())
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CycleSource {
    Counters,
    MeasuredClock,
    GivenClock,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    pub seconds: f64,
    pub planning_seconds: f64,
    pub busy_seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub cycles: f64,
}

/// The work units of the median run, with their times in seconds.
#[derive(Serialize, Deserialize)]
pub struct UnitTimes {
    pub count: u64,
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub max: f64,
    pub histogram: Vec<Bucket>,
}

#[derive(Serialize, Deserialize)]
pub struct Bucket {
    pub below_seconds: f64,
    pub units: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Prediction {
    pub workers: u32,
    pub seconds: f64,
    pub efficiency: f64,
}

impl Record {
    /// The processor, with the label if there is one.
    pub fn name(&self) -> String {
        let label = self.label.as_ref().map(|label| format!(", {label}")).unwrap_or_default();
        format!("{}{label}", self.machine.cpu)
    }

    /// How many times as fast `series` is as the same count on one thread, if that was measured.
    pub fn speed_up(&self, series: &Series) -> Option<f64> {
        let alone = self.like(series).find(|other| other.threads == 1)?;
        Some(alone.seconds() / series.seconds())
    }

    /// The series of the same workload and kernel.
    pub fn like<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = &'a Series> {
        self.series
            .iter()
            .filter(|other| other.workload == series.workload && other.kernel == series.kernel)
    }
}

impl Series {
    pub fn is_side_by_side(&self) -> bool {
        self.sustained.as_ref().is_some_and(|load| load.side_by_side)
    }

    pub fn seconds(&self) -> f64 {
        self.median(|run| run.seconds)
    }

    pub fn cycles(&self) -> f64 {
        self.median(|run| run.cycles)
    }

    /// The share of the threads' time that went neither to planning nor to a job.
    pub fn idle(&self) -> f64 {
        let threads = f64::from(self.threads);
        self.median(|run| 1.0 - (run.planning_seconds + run.busy_seconds) / (threads * run.seconds))
            .max(0.0)
    }

    /// From the fastest run to the slowest, as a share of the median. One run has none.
    pub fn spread(&self) -> Option<f64> {
        let times = || self.runs.iter().map(|run| run.seconds);
        let range = times().reduce(f64::max)? - times().reduce(f64::min)?;
        (self.runs.len() > 1).then(|| range / self.seconds())
    }

    pub fn median(&self, figure: impl Fn(&Run) -> f64) -> f64 {
        median(self.runs.iter().map(figure).collect())
    }
}

impl Run {
    /// The threads' time at work, less what they spent waiting for a CPU.
    pub fn seconds_on_cpu(&self) -> f64 {
        let at_work = self.planning_seconds + self.busy_seconds;
        self.cpu_seconds.map_or(at_work, |on_cpu| on_cpu.min(at_work))
    }
}

impl Sustained {
    pub fn seconds(&self) -> f64 {
        self.stretches.iter().map(|stretch| stretch.seconds).sum()
    }

    pub fn counts(&self) -> u64 {
        self.stretches.iter().map(|stretch| u64::from(stretch.counts)).sum()
    }

    /// Counts a minute.
    pub fn score(&self) -> f64 {
        Self::score_of(&self.stretches)
    }

    pub fn score_of(stretches: &[Stretch]) -> f64 {
        let sum = |figure: fn(&Stretch) -> f64| stretches.iter().map(figure).sum::<f64>();
        60.0 * sum(Stretch::work) / sum(|it| it.seconds)
    }

    /// The scores of the first and the last fifth of the stretches.
    pub fn first_and_last(&self) -> (f64, f64) {
        let (all, fifth) = (&self.stretches, self.stretches.len().div_ceil(5));
        (Self::score_of(&all[..fifth]), Self::score_of(&all[all.len() - fifth..]))
    }

    /// Each stretch's end in seconds, and its score.
    pub fn curve(&self) -> impl Iterator<Item = (f64, f64)> {
        self.stretches.chunks(1).scan(0.0, |end, stretch| {
            *end += stretch[0].seconds;
            Some((*end, Self::score_of(stretch)))
        })
    }
}

/// `values` must not be empty.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
