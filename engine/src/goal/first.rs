//! Searches for solutions as long as that is cheap beside a listing of them all.

use quader_search::first::{FirstSearch, Report};
use quader_search::kernel::SPARSE;
use quader_search::tree::probe;
use quader_search::{Cover, Part, RowId};

use crate::Cancel;
use crate::plan::{Listed, Plan, Region};

/// With no more pieces and placements than these, a listing starts as soon as a search would.
const FEW_PIECES: u64 = 8;
const FEW_ROWS: usize = 5_000;
/// With so many copies beyond one of each piece, a puzzle counts as a tiling.
const MANY_COPIES: u64 = 16;
/// A tiling's count may take far less than the search thinks, so the plan is asked after so many steps in vain.
const TILING_STEPS: u64 = 3_000_000;
/// Beyond this many solutions, remembering them costs more than the listing's slow start.
pub(super) const MOST_SOLUTIONS: u64 = 20_000;
/// Once this many were found, the sequel will meet solutions often too, and gets its turn sooner.
const PLENTY: u64 = 16;
/// A step of the search on the nominal machine of the estimates.
const STEP_NANOS: u128 = 20;
/// The work for each level of a sample that need only be right to a few times.
const ROUGH: u64 = 200_000;
/// A search's solutions are more varied than a listing's, which is worth so many nanoseconds for each.
const LEAST_PATIENCE: u128 = 100_000_000;

/// What comes after the search, if that gives too few solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    Listing,
    Count,
}

/// Gives the same solutions on every machine with 2 GB to spare, since it counts steps and not seconds.
pub(super) struct FirstSolutions {
    sequel: Sequel,
    is_tiling: bool,
    /// With the part that it searches, and the plan's id of each row there. `None` once it has ended.
    search: Option<(FirstSearch, Part, Vec<RowId>)>,
    /// It holds the forced rows, which the search is spared.
    region: Region,
    /// Known once the plan was asked.
    allowance: Option<Allowance>,
    pub listed: Listed,
    found: u64,
    /// The search's steps when it last found one.
    found_at: u64,
    /// Whether the solutions given are known to be all.
    pub has_all: bool,
}

impl FirstSolutions {
    pub fn new(plan: &Plan, sequel: Sequel, seed: Option<u64>, memory: u64) -> Self {
        let (cover, has_all) = (plan.cover(), plan.obstacle.is_some());
        let pieces = (0..cover.quotas.len()).filter(|&piece| Some(piece) != cover.hole);
        let copies: u64 = pieces.map(|piece| u64::from(cover.quotas[piece].max)).sum();
        let is_tiny = copies <= FEW_PIECES && cover.row_count() <= FEW_ROWS;
        let is_tiling = copies >= cover.quotas.len() as u64 + MANY_COPIES;
        // The search goes by where cells lie, and knows no colours.
        let searches = !has_all && plan.puzzle.exact_cover.is_none();
        let mut region = Region::whole();
        let search = (searches && (seed.is_some() || !is_tiny)).then(|| {
            let (part, origins) = region.part(cover, SPARSE);
            (FirstSearch::new(&part.cover, seed, memory), part, origins)
        });
        Self {
            sequel,
            is_tiling,
            search,
            region,
            allowance: None,
            listed: Listed::default(),
            found: 0,
            found_at: 0,
            has_all,
        }
    }

    /// Whether the search has given way to a count by the merging kernel.
    pub fn has_planned_merge(&self, plan: &Plan, cancel: &Cancel) -> bool {
        self.allowance.as_ref().is_some_and(|allowance| allowance.in_vain > 0)
            && !cancel.is_cancelled()
            && plan.choice(cancel).is_ok_and(|choice| choice.lists_merged())
    }

    /// `None` once the rest is left to the listing, or `cancel` is thrown.
    pub fn next(&mut self, plan: &Plan, cancel: &Cancel) -> Option<Vec<RowId>> {
        while let Some((search, Part { cover, .. }, origins)) =
            self.search.as_mut().filter(|_| !cancel.is_cancelled())
        {
            if self.found == 0
                && plan.is_refuted_beside(u128::from(search.steps()) * STEP_NANOS, cancel)
            {
                (self.search, self.has_all) = (None, true);
                return None;
            }
            let mut is_allowed = |steps: u64| {
                let allowance = self
                    .allowance
                    .get_or_insert_with(|| Allowance::new(plan, cover, self.sequel, cancel));
                steps < allowance.in_all / if self.found < PLENTY { 1 } else { 8 }
                    && steps - self.found_at < allowance.in_vain
            };
            let is_young = |search: &FirstSearch| {
                search.is_young()
                    && !(self.is_tiling && search.steps() > self.found_at + TILING_STEPS)
            };
            match search.advance(cover, cancel) {
                Report::Found(rows) if self.found < MOST_SOLUTIONS => {
                    let rows = rows.iter().map(|row| origins[row.index()]);
                    let rows = rows.chain(self.region.placed.iter().copied()).collect();
                    if let Some(rows) = self.listed.admit(plan, rows) {
                        (self.found, self.found_at) = (self.found + 1, search.steps());
                        return Some(rows.to_vec());
                    }
                }
                // Planning takes longer than most searches, so it is put off.
                Report::Paused if is_young(search) || is_allowed(search.steps()) => {}
                end => (self.search, self.has_all) = (None, end == Report::Exhausted),
            }
        }
        None
    }
}

/// The steps that a search may take.
struct Allowance {
    in_all: u64,
    /// Since its last solution.
    in_vain: u64,
}

impl Allowance {
    fn new(plan: &Plan, cover: &Cover, sequel: Sequel, cancel: &Cancel) -> Self {
        let choice = (!plan.is_refuted_before_plan(cancel)).then(|| plan.choice(cancel));
        let Some(Ok(choice)) = choice else { return Self { in_all: 0, in_vain: 0 } };
        let all = if sequel == Sequel::Listing && choice.merges() {
            // Such a count passes over most packings, and says nothing of the time to list them.
            let size = probe(&[cover], SPARSE.branching(), ROUGH, cancel)[0];
            SPARSE.cost(cover).of(size) / plan.symmetry_count() as u128
        } else {
            choice.nanos()
        };
        let steps = |nanos: u128| u64::try_from(nanos / STEP_NANOS).unwrap_or(u64::MAX);
        let pass = choice.listed_merge_nanos();
        Self {
            // An eighth of a short sequel's time. A long one runs on many threads, so the share is less.
            in_all: steps((all / 8).min(1_000_000_000 + all / 64)),
            // A merged listing has its first solution soon after one pass, however rare they are.
            in_vain: pass.map_or(u64::MAX, |pass| steps((pass / 8).max(LEAST_PATIENCE))),
        }
    }
}
