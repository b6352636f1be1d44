//! Hunts for solutions as long as that is cheap beside a listing of them all.

use quader_search::first::{Hunt, Report};
use quader_search::kernel::SPARSE;
use quader_search::tree::probe;

use crate::cancel::Cancel;
use crate::plan::{Given, Plan};
use crate::puzzle::Packing;

/// With no more pieces and placements than these, a listing starts as soon as a hunt would.
const FEW_PIECES: u64 = 8;
const FEW_ROWS: usize = 5_000;
/// Beyond this many solutions, remembering them costs more than the listing's slow start.
pub(super) const MOST_SOLUTIONS: u64 = 20_000;
/// Once this many were found, the rival will meet solutions often too, and gets its turn sooner.
const PLENTY: u64 = 16;
/// A step of the hunt on the nominal machine of the estimates.
const STEP_NANOS: u128 = 20;
/// The work for each level of a sample that need only be right to a few times.
const ROUGH: u64 = 200_000;

/// What comes after the hunt, if that gives too few solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rival {
    Listing,
    Count,
}

/// Gives the same solutions on every machine, since it counts steps and not seconds.
pub(super) struct Scout {
    rival: Rival,
    /// `None` once it has ended.
    hunt: Option<Hunt>,
    /// The steps that it may take, once the plan was asked.
    allowance: Option<u64>,
    pub given: Given,
    found: u64,
    /// Whether the solutions given are known to be all.
    pub has_all: bool,
}

impl Scout {
    pub fn new(plan: &Plan, rival: Rival, seed: Option<u64>) -> Self {
        let (cover, has_all) = (plan.cover(), plan.impossible().is_some());
        let pieces = (0..cover.quotas.len()).filter(|&piece| Some(piece) != cover.hole);
        let copies: u64 = pieces.map(|piece| u64::from(cover.quotas[piece].max)).sum();
        let is_tiny = copies <= FEW_PIECES && cover.row_count() <= FEW_ROWS;
        // The hunt goes by where cells lie, and knows no colours.
        let hunts = !has_all && plan.puzzle.exact_cover.is_none();
        let hunt = (hunts && (seed.is_some() || !is_tiny)).then(|| Hunt::new(cover, seed));
        Self { rival, hunt, allowance: None, given: Given::default(), found: 0, has_all }
    }

    /// `None` once the rest is left to the listing, or `cancel` is thrown.
    pub fn next(&mut self, plan: &Plan, cancel: &Cancel) -> Option<Packing> {
        while let Some(hunt) = self.hunt.as_mut().filter(|_| !cancel.is_cancelled()) {
            let mut allowed = || {
                let steps =
                    *self.allowance.get_or_insert_with(|| allowance(plan, self.rival, cancel));
                if self.found < PLENTY { steps } else { steps / 8 }
            };
            match hunt.turn(plan.cover(), cancel) {
                Report::Found(rows) if self.found < MOST_SOLUTIONS => {
                    if let Some(packing) = self.given.admit(plan, rows) {
                        self.found += 1;
                        return Some(packing);
                    }
                }
                // Planning takes longer than most hunts, so it is put off.
                Report::Paused if hunt.is_young() || hunt.steps() < allowed() => {}
                end => (self.hunt, self.has_all) = (None, end == Report::Exhausted),
            }
        }
        None
    }
}

/// An eighth of a short rival's time. A long one runs on many threads, so the share is less.
fn allowance(plan: &Plan, rival: Rival, cancel: &Cancel) -> u64 {
    let choice = plan.choice(cancel);
    let all =
        if rival == Rival::Listing && choice.parts.iter().any(|part| part.method.shares_states()) {
            // Such a count passes over most packings, and says nothing of the time to list them.
            let size = probe(&[plan.cover()], SPARSE.branching(), ROUGH, cancel)[0];
            SPARSE.cost(plan.cover()).of(size) / plan.symmetry_count() as u128
        } else {
            choice.nanos()
        };
    let nanos = (all / 8).min(1_000_000_000 + all / 64);
    u64::try_from(nanos / STEP_NANOS).unwrap_or(u64::MAX)
}
