//! What the rows of a family add up to.

use num_bigint::BigUint;

use crate::{Outcome, Row};

impl Outcome {
    /// The solutions and the total, if they are known exactly.
    pub fn counts(&self) -> Option<(BigUint, BigUint)> {
        match self {
            Self::Counted { solutions, total } | Self::TakenApart { solutions, total, .. } => {
                Some(((*solutions).into(), (*total).into()))
            }
            Self::Big { solutions, total } => Some((solutions.clone(), total.clone())),
            _ => None,
        }
    }

    /// Whether there is a solution, if that is known. Where solutions are taken apart, only those
    /// that come apart count, here and in [`is_unique`](Self::is_unique).
    pub fn is_solvable(&self) -> Option<bool> {
        let (least, is_exact) = self.found();
        (least > 0 || is_exact).then_some(least > 0)
    }

    /// Whether there is exactly one solution, if that is known.
    pub fn is_unique(&self) -> Option<bool> {
        let (least, is_exact) = self.found();
        (least > 1 || is_exact).then_some(least == 1)
    }

    /// So many solutions at least, and whether there are no more.
    fn found(&self) -> (u128, bool) {
        match self {
            Self::Counted { solutions, .. } => (*solutions, true),
            Self::TakenApart { apart, .. } => (apart.apart().into(), apart.undecided() == 0),
            Self::AtLeast(limit) => ((*limit).into(), false),
            Self::Big { .. } => (u128::MAX, false),
            Self::TimedOut | Self::Failed(_) => (0, false),
        }
    }
}

/// The sums over some rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// All rows.
    pub rows: u64,
    /// The rows without an exact count. If there are any, the sums are lower bounds.
    pub inexact: u64,
    /// The rows that are known to have a solution.
    pub solvable: u64,
    /// The rows that are known to have just one.
    pub unique: u64,
    /// The solutions of all rows.
    pub solutions: BigUint,
    /// The packings of the rows with an exact count.
    pub total: BigUint,
}

impl Totals {
    /// Adds one row.
    pub fn add(&mut self, Row { outcome, .. }: &Row) {
        self.rows += 1;
        self.solvable += u64::from(outcome.is_solvable() == Some(true));
        self.unique += u64::from(outcome.is_unique() == Some(true));
        let (solutions, total) = outcome.counts().unwrap_or_else(|| {
            self.inexact += 1;
            (outcome.found().0.into(), BigUint::ZERO)
        });
        self.solutions += solutions;
        self.total += total;
    }
}
