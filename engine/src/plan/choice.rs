//! The parts that a count searches.

use quader_search::{Part, Tallied, Work, split};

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
        (options, mut tallied): (&Options, Option<Tallied>),
        cancel: &Cancel,
    ) -> Self {
        let (terms, divisor) = burnside::terms(placements, group, options.symmetry);
        let (mut parts, asked) = (Vec::new(), options.kernel.method());
        for (index, mut term) in terms.into_iter().enumerate() {
            if let Some(tallied) = tallied.take() {
                // A mirror may turn a piece that counts into one that does not.
                let keeps = |element| {
                    let image = |piece| group.piece_image(element, piece).unwrap_or(piece);
                    (0..tallied.pieces.len())
                        .all(|it| tallied.pieces[it] == tallied.pieces[image(it)])
                };
                term.symmetries =
                    &term.symmetries[..term.symmetries.iter().take_while(|it| keeps(it)).count()];
                term.cover.tallied = Some(tallied);
            }
            let suits = |term: &Term| asked.is_none_or(|it| it.objection(&term.cover).is_none());
            let merged = equal::merged(&term, group).filter(|merged| suits(&merged.0));
            let (term, swaps) = merged.unwrap_or((term, Vec::new()));
            let chooser =
                Chooser { placements, group, term: &term, merges: true, counts: true, cancel };
            let trial = match parts.first() {
                Some(all @ Part { method, .. })
                    if method.shares_states() && term.fixed_by.is_some() =>
                {
                    chooser.folded(all)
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

    /// Whether its kernel is the merging one, which can also list.
    pub fn lists_merged(&self) -> bool {
        self.merges() && !self.parts[0].method.only_counts()
    }

    /// The time of the count, if a listing is likely to merge its states too.
    pub fn listed_merge_nanos(&self) -> Option<u128> {
        Some(self.nanos()).filter(|&nanos| self.lists_merged() && nanos <= LONGEST_LISTED_MERGE)
    }

    /// The parts with their units.
    pub fn work(&self, cancel: &Cancel) -> Work {
        self.split(split::wanted(&self.parts), cancel)
    }

    pub fn split(&self, wanted: usize, cancel: &Cancel) -> Work {
        Work::new(self.parts.clone(), self.divisor, split::split(&self.parts, wanted, cancel))
    }
}
