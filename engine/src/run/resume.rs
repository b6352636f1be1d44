//! Works out from stored records which work is still to do.

use std::collections::BTreeSet;

use quader_search::Work;
use serde::{Deserialize, Serialize};

use super::ledger::{Finding, Ledger};
use super::runs::Runs;

/// Some work on a plan.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Record {
    /// Whole units are done.
    Units {
        units: Runs,
        #[serde(flatten)]
        finding: Finding,
    },
    /// A branch took too long, and is replaced by one branch for each row of `into`.
    Split {
        #[serde(flatten)]
        branch: Branch,
        into: Vec<u32>,
    },
    /// A branch is done.
    Branch {
        #[serde(flatten)]
        branch: Branch,
        #[serde(flatten)]
        finding: Finding,
    },
    /// A long job in `part` has done the work of so many `units`. It adds nothing to the count.
    Stage {
        part: usize,
        units: f64,
        /// Whether a later run can go on from there.
        #[serde(skip)]
        is_kept: bool,
    },
}

impl Record {
    /// Whether it only shows progress, and is not to be stored.
    pub fn is_fleeting(&self) -> bool {
        matches!(self, Self::Stage { is_kept: false, .. })
    }

    /// Whether more memory might give another result, so that a later run is to do it again.
    pub fn is_undecided(&self) -> bool {
        let (Self::Units { finding, .. } | Self::Branch { finding, .. }) = self else {
            return false;
        };
        finding.apart.as_ref().is_some_and(|levels| levels.undecided() > 0)
    }
}

/// The packings of a unit that hold some more rows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Branch {
    pub unit: u32,
    pub rows: Vec<u32>,
}

impl Branch {
    pub fn child(&self, row: u32) -> Self {
        Self { unit: self.unit, rows: [&self.rows[..], &[row]].concat() }
    }
}

/// A count that records are added to. No packing is ever added twice, whatever the records.
pub(crate) struct Resume<'w> {
    /// All that was added.
    pub ledger: Ledger<'w>,
    /// By unit: whether it is to do as a whole.
    open: Vec<bool>,
    branches: BTreeSet<Branch>,
}

impl<'w> Resume<'w> {
    /// A count with nothing done.
    pub fn new(work: &'w Work) -> Self {
        let open = vec![true; work.units().len()];
        Self { ledger: Ledger::new(work), open, branches: BTreeSet::new() }
    }

    /// Adds `record`, unless some of its work is not open.
    pub fn add(&mut self, record: &Record) {
        let work = self.ledger.work;
        let part_of = |unit: u32| work.units()[unit as usize].part;
        match record {
            Record::Units { units, finding } => {
                let Some(units) = self.open_units(units) else { return };
                units.iter().for_each(|&unit| self.open[unit as usize] = false);
                self.ledger.add(part_of(units[0]), units.len(), finding)
            }
            Record::Split { branch, into } if self.close(branch) => {
                self.branches.extend(into.iter().map(|&row| branch.child(row)));
            }
            Record::Branch { branch, finding } if self.close(branch) => {
                let whole = Branch { unit: branch.unit, rows: Vec::new() };
                let next = self.branches.range(whole..).next();
                let is_last = next.is_none_or(|other| other.unit != branch.unit);
                self.ledger.add(part_of(branch.unit), is_last.into(), finding)
            }
            &Record::Stage { part, units, .. } => self.ledger.reach(part, units),
            _ => {}
        }
    }

    /// The units that are to do as a whole, in rising order.
    pub fn todo(&self) -> Vec<u32> {
        (0..).zip(&self.open).filter_map(|(unit, &open)| open.then_some(unit)).collect()
    }

    /// What is left of the units that were split. There are none without [`Record::Split`].
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        self.branches.iter().cloned()
    }

    /// The units of `runs`, if there are some, all open and each named once.
    fn open_units(&self, runs: &Runs) -> Option<Vec<u32>> {
        let mut units = Vec::new();
        for unit in runs.iter() {
            if !*self.open.get(unit as usize)? || units.last() >= Some(&unit) {
                return None;
            }
            units.push(unit);
        }
        (!units.is_empty()).then_some(units)
    }

    /// Whether `branch` was open.
    fn close(&mut self, branch: &Branch) -> bool {
        if branch.rows.is_empty() {
            self.open.get_mut(branch.unit as usize).is_some_and(std::mem::take)
        } else {
            self.branches.remove(branch)
        }
    }
}
