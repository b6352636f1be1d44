//! Adds up what the jobs of a count find, and keeps the statistics of the run.

use std::time::Duration;

use hdrhistogram::Histogram;
use quader_search::{RowId, Sums, Work};
use serde::{Deserialize, Serialize};

use crate::apart::Levels;
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::{Class, Count, Packing, Progress, Stats};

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
    /// The solution that slides apart, if there is just one. It is then searched for shortcuts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only: Option<Box<Packing>>,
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
        let is_one = self.apart.as_ref().is_some_and(|levels| levels.apart() == 1);
        self.only = is_one.then(|| self.only.take().or_else(|| other.only.clone())).flatten();
        self.has_lost_levels |= other.has_lost_levels;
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

    pub fn is_complete(&self) -> bool {
        self.progress.done == self.progress.units
    }

    /// What is counted so far.
    pub fn count(&self, plan: &Plan) -> Result<Count> {
        let Finding { sums, apart, has_lost_levels: false, .. } = self.all() else {
            return Err(Error::Overflow);
        };
        let apart =
            plan.options.apart_from().map(|_| apart.unwrap_or(Levels::none(plan.options.moves)));
        let solutions = match self.is_complete() || apart.is_some() {
            true => sums.solutions(self.work.divisor()),
            // The terms that correct for symmetry are only partly in, but this is a true bound.
            false => (&sums.total + (plan.symmetry_count() - 1)) / plan.symmetry_count(),
        };
        Ok(Count { solutions, total: sums.total, apart })
    }

    pub fn into_stats(self, plan: &Plan) -> Stats {
        let (divisor, parts) =
            (self.work.divisor(), || self.work.parts().iter().zip(&self.by_part));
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
        let named = |it: crate::Placed| (plan.puzzle.pieces[it.piece].name.clone(), it);
        let class = |(first, Finding { sums, nodes, time, .. }): (Option<RowId>, Finding)| Class {
            first: first.and_then(|row| plan.placed(row)).map(named),
            solutions: divisible.then(|| sums.solutions(divisor)),
            total: sums.total,
            nodes,
            time,
        };
        Stats { classes: classes.into_iter().map(class).collect(), unit_times: self.unit_times }
    }
}
