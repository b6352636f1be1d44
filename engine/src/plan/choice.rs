//! The parts that a count searches.

use quader_search::{Part, Work, split};

use super::burnside::{self, Term};
use super::chooser::{Chooser, LONGEST_LISTED_MERGE};
use super::equal;
use super::group::TargetGroup;
use super::placements::Placements;
use crate::Cancel;
use crate::options::Options;

pub(crate) struct Choice {
    pub parts: Vec<Part>,
    pub divisor: u64,
}

impl Choice {
    pub const NOTHING: Self = Self { parts: Vec::new(), divisor: 1 };

    pub(super) fn for_counting(
        placements: &Placements,
        group: &TargetGroup,
        options: &Options,
        cancel: &Cancel,
    ) -> Self {
        let (terms, divisor) = burnside::terms(placements, group, options.symmetry);
        let (mut parts, asked) = (Vec::new(), options.kernel.method());
        for (index, term) in terms.into_iter().enumerate() {
            let suits = |term: &Term| asked.is_none_or(|it| it.objection(&term.cover).is_none());
            let merged = equal::merged(&term, group).filter(|merged| suits(&merged.0));
            let (term, swaps) = merged.unwrap_or((term, Vec::new()));
            let chooser = Chooser { placements, group, term: &term, merges: true, cancel };
            let trial = match parts.first() {
                Some(Part { method, nanos, .. })
                    if method.shares_states() && term.fixed_by.is_some() =>
                {
                    chooser.folded(*nanos)
                }
                _ => chooser.best(asked),
            };
            parts.extend(trial.parts.into_iter().map(|part| Part {
                total_weight: part.total_weight * u64::from(index == 0),
                solution_weight: part.solution_weight * term.coefficient,
                opening: part.opening.filter(|_| index == 0),
                swaps: swaps.clone(),
                ..part
            }));
        }
        Self { parts, divisor }
    }

    pub fn nanos(&self) -> u128 {
        Part::nanos_of(&self.parts)
    }

    pub fn merges(&self) -> bool {
        self.parts.first().is_some_and(|part| part.method.shares_states())
    }

    /// The time of the count, if a listing is likely to merge its states too.
    pub fn listed_merge_nanos(&self) -> Option<u128> {
        Some(self.nanos()).filter(|&nanos| self.merges() && nanos <= LONGEST_LISTED_MERGE)
    }

    /// The parts with their units.
    pub fn work(&self, cancel: &Cancel) -> Work {
        self.split(split::wanted(&self.parts), cancel)
    }

    pub fn split(&self, wanted: usize, cancel: &Cancel) -> Work {
        Work::new(self.parts.clone(), self.divisor, split::split(&self.parts, wanted, cancel))
    }
}
