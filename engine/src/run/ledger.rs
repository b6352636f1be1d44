//! Adds up what the jobs of a count find, and keeps the statistics of the run.

use std::time::Duration;

use hdrhistogram::Histogram;
use quader_search::{RowId, Sums, Work};
use serde::{Deserialize, Serialize};

use crate::apart::Levels;
use crate::error::Error;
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
}

fn to_micros<S: serde::Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u64(time.as_micros() as u64)
}

fn from_micros<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    u64::deserialize(from).map(Duration::from_micros)
}

impl Finding {
    fn add(&mut self, other: &Self) -> Result<(), Error> {
        self.sums = self.sums.plus(other.sums)?;
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.time = self.time.saturating_add(other.time);
        if let Some(levels) = &other.apart {
            self.apart.get_or_insert_default().add(levels).ok_or(Error::Overflow)?;
        }
        Ok(())
    }
}

/// Adds up finished jobs.
pub(crate) struct Ledger<'w> {
    pub work: &'w Work,
    by_part: Vec<Finding>,
    unit_times: Histogram<u64>,
    pub progress: Progress,
}

impl<'w> Ledger<'w> {
    pub fn new(work: &'w Work) -> Self {
        Self {
            work,
            by_part: vec![Finding::default(); work.parts().len()],
            unit_times: Histogram::new(2).expect("two digits are within the histogram's range"),
            progress: Progress { done: 0, units: work.units().len() },
        }
    }

    /// A branch of a split unit finishes no `units`, unless it is the last.
    pub fn add(&mut self, part: usize, units: usize, finding: &Finding) -> Result<(), Error> {
        self.by_part[part].add(finding)?;
        if let Some(nanos) = (finding.time.as_nanos() as u64).checked_div(units as u64) {
            // The histogram grows as needed, up to centuries.
            _ = self.unit_times.record_n(nanos, units as u64);
        }
        self.progress.done += units;
        Ok(())
    }

    pub fn all(&self) -> Result<Finding, Error> {
        let mut all = Finding::default();
        self.by_part.iter().try_for_each(|finding| all.add(finding)).map(|()| all)
    }

    pub fn is_complete(&self) -> bool {
        self.progress.done == self.progress.units
    }

    pub fn into_count(self, plan: &Plan) -> Result<Count, Error> {
        let (all, divisor) = (self.all()?, self.work.divisor());
        let parts = || self.work.parts().iter().zip(&self.by_part);
        let corrected = parts().any(|(part, done)| part.total_weight == 0 && done.sums.scaled != 0);
        let mut classes: Vec<(Option<RowId>, Finding)> = Vec::new();
        for (part, finding) in parts() {
            let first = part.opening.filter(|&row| plan.placed(row).is_some());
            match classes.iter_mut().find(|class| class.0 == first) {
                Some(class) => class.1.add(finding)?,
                None => classes.push((first, finding.clone())),
            }
        }
        let divisible = !corrected
            && classes.iter().all(|class| class.1.sums.scaled % i128::from(divisor) == 0);
        let class = |(first, Finding { sums, nodes, time, .. }): (Option<RowId>, Finding)| Class {
            first: first.and_then(|row| plan.placed(row)),
            solutions: divisible.then(|| sums.solutions(divisor)),
            total: sums.total,
            nodes,
            time,
        };
        Ok(Count {
            solutions: all.sums.solutions(divisor),
            total: all.sums.total,
            complete: self.is_complete(),
            nodes: all.nodes,
            classes: classes.into_iter().map(class).collect(),
            apart: plan.options.take_apart.then(|| all.apart.unwrap_or_default()),
            unit_times: self.unit_times,
        })
    }
}
