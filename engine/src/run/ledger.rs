//! Adds up what the jobs of a count find, and keeps the statistics of the run.

use std::time::Duration;

use hdrhistogram::Histogram;
use num_bigint::BigUint;
use quader_search::{RowId, Sums, Work};
use serde::{Deserialize, Serialize};

use crate::apart::Levels;
use crate::error::Error;
use crate::options::Options;
use crate::plan::Plan;
use crate::puzzle::Placed;

/// The result of a count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The packings that differ under the chosen [`Symmetry`](crate::Symmetry).
    pub solutions: u128,
    /// All packings.
    pub total: u128,
    /// The solutions, of any size if [`Options::unbounded`](crate::Options::unbounded) is set.
    pub big_solutions: BigUint,
    /// The total, likewise.
    pub big_total: BigUint,
    /// False if the count was cancelled. The other figures then cover only the finished work.
    pub complete: bool,
    /// The states that the kernels looked at.
    pub nodes: u64,
    /// The count, divided by where the first piece lies.
    pub classes: Vec<Class>,
    /// The solutions that come apart, with [`Options::take_apart`](crate::Options::take_apart).
    pub apart: Option<Levels>,
    /// In nanoseconds.
    pub(crate) unit_times: Histogram<u64>,
}

/// The packings that have the first piece in one place, or in one of that place's images.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// The place; `None` for all the work that starts from no fixed place.
    pub first: Option<Placed>,
    /// `None` if symmetric packings keep the solutions from being divided among the classes.
    pub solutions: Option<u128>,
    /// All packings.
    pub total: u128,
    /// The solutions, of any size.
    pub big_solutions: Option<BigUint>,
    /// The total, of any size.
    pub big_total: BigUint,
    /// The states that the kernels looked at.
    pub nodes: u64,
    /// The workers' time, added up.
    pub time: Duration,
}

/// How far a count has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The finished work units.
    pub done: usize,
    /// All work units.
    pub units: usize,
    /// The share of the work that is done, from 0 to 1. It also moves within a long unit.
    pub share: f64,
}

/// For the 128-bit field beside a big one.
pub(crate) fn saturated(count: &BigUint) -> u128 {
    count.try_into().unwrap_or(u128::MAX)
}

impl Count {
    /// The number of work units that were counted.
    pub fn units(&self) -> u64 {
        self.unit_times.len()
    }

    /// The time within which `percentile` (0 to 100) of the work units were done. Units that were
    /// counted together share their time equally.
    pub fn unit_time(&self, percentile: f64) -> Duration {
        Duration::from_nanos(self.unit_times.value_at_percentile(percentile))
    }
}

/// What some jobs found and cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Finding {
    #[serde(flatten)]
    pub sums: Sums,
    pub nodes: u64,
    /// With the building of tables, if a job needed new ones.
    #[serde(rename = "micros", serialize_with = "to_micros", deserialize_with = "from_micros")]
    pub time: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub apart: Option<Levels>,
    /// Whether the counters of `apart` have overflowed.
    #[serde(skip)]
    pub has_lost_levels: bool,
}

fn to_micros<S: serde::Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u64(time.as_micros() as u64)
}

fn from_micros<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    u64::deserialize(from).map(Duration::from_micros)
}

impl Finding {
    fn add(&mut self, other: &Self) {
        self.sums.add(&other.sums);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.time = self.time.saturating_add(other.time);
        if let Some(levels) = &other.apart {
            self.has_lost_levels |= self.apart.get_or_insert_default().add(levels).is_none();
        }
        self.has_lost_levels |= other.has_lost_levels;
    }

    /// Whether it is too large to be reported under `options`.
    pub fn overflows(&self, options: &Options) -> bool {
        self.has_lost_levels || !(options.unbounded || self.sums.is_small())
    }
}

/// Adds up finished jobs.
pub(crate) struct Ledger<'w> {
    pub work: &'w Work,
    by_part: Vec<Finding>,
    unit_times: Histogram<u64>,
    pub progress: Progress,
    /// By part, the share of the work in one of its units.
    unit_shares: Vec<f64>,
    finished_share: f64,
}

/// Units are made alike, except where a part cannot be split.
fn unit_shares(work: &Work) -> Vec<f64> {
    let mut units = vec![0.0; work.parts().len()];
    work.units().iter().for_each(|unit| units[unit.part] += 1.0);
    let is_uneven = work.parts().iter().any(|part| part.method.shares_states());
    let sizes = work.parts().iter().zip(&units).map(|(part, &units)| {
        if is_uneven && units > 0.0 { part.nanos.max(1) as f64 } else { units }
    });
    let all: f64 = sizes.clone().sum();
    sizes.zip(&units).map(|(size, units)| size / (all * units).max(1.0)).collect()
}

impl<'w> Ledger<'w> {
    pub fn new(work: &'w Work) -> Self {
        Self {
            work,
            by_part: vec![Finding::default(); work.parts().len()],
            unit_times: Histogram::new(2).expect("two digits are within the histogram's range"),
            progress: Progress { done: 0, units: work.units().len(), share: 0.0 },
            unit_shares: unit_shares(work),
            finished_share: 0.0,
        }
    }

    /// A branch of a split unit finishes no `units`, unless it is the last.
    pub fn add(&mut self, part: usize, units: usize, finding: &Finding) {
        self.by_part[part].add(finding);
        if let Some(nanos) = (finding.time.as_nanos() as u64).checked_div(units as u64) {
            // The histogram grows as needed, up to centuries.
            _ = self.unit_times.record_n(nanos, units as u64);
        }
        self.progress.done += units;
        self.finished_share += self.unit_shares[part] * units as f64;
        self.reach(part, 0.0);
    }

    /// A job under way in `part` has done the work of so many `units`.
    pub fn reach(&mut self, part: usize, units: f64) {
        let share = self.finished_share + self.unit_shares.get(part).unwrap_or(&0.0) * units;
        self.progress.share = self.progress.share.max(share).min(1.0);
    }

    pub fn all(&self) -> Finding {
        let mut all = Finding::default();
        self.by_part.iter().for_each(|finding| all.add(finding));
        all
    }

    /// Like [`all`](Self::all), unless `plan` allows no sums of their size.
    pub fn bounded(&self, plan: &Plan) -> Result<Finding, Error> {
        let all = self.all();
        if all.overflows(&plan.options) { Err(Error::Overflow) } else { Ok(all) }
    }

    pub fn is_complete(&self) -> bool {
        self.progress.done == self.progress.units
    }

    pub fn into_count(self, plan: &Plan) -> Result<Count, Error> {
        let (all, divisor) = (self.bounded(plan)?, self.work.divisor());
        let parts = || self.work.parts().iter().zip(&self.by_part);
        let corrected =
            parts().any(|(part, done)| part.total_weight == 0 && done.sums != Sums::default());
        let mut classes: Vec<(Option<RowId>, Finding)> = Vec::new();
        for (part, finding) in parts() {
            let first = part.opening.filter(|&row| plan.placed(row).is_some());
            match classes.iter_mut().find(|class| class.0 == first) {
                Some(class) => class.1.add(finding),
                None => classes.push((first, finding.clone())),
            }
        }
        let divisible = !corrected && classes.iter().all(|class| class.1.sums.is_whole(divisor));
        let class = |(first, Finding { sums, nodes, time, .. }): (Option<RowId>, Finding)| Class {
            first: first.and_then(|row| plan.placed(row)),
            solutions: divisible.then(|| saturated(&sums.solutions(divisor))),
            total: saturated(&sums.total),
            big_solutions: divisible.then(|| sums.solutions(divisor)),
            big_total: sums.total,
            nodes,
            time,
        };
        Ok(Count {
            solutions: saturated(&all.sums.solutions(divisor)),
            total: saturated(&all.sums.total),
            big_solutions: all.sums.solutions(divisor),
            big_total: all.sums.total,
            complete: self.is_complete(),
            nodes: all.nodes,
            classes: classes.into_iter().map(class).collect(),
            apart: plan.options.take_apart.then(|| all.apart.unwrap_or_default()),
            unit_times: self.unit_times,
        })
    }
}
