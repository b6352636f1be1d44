//! From a puzzle to work units: placements, symmetry, the choice of kernel and the split.

mod burnside;
mod choice;
mod chooser;
mod distinct;
mod equal;
mod exact;
mod facts;
mod group;
mod least;
mod lengths;
mod listed;
mod lottery;
mod obstacle;
mod placements;
mod proof;
mod race;
mod regions;
#[cfg(all(test, feature = "native"))]
mod signature;
mod symmetric;
mod tally;
mod wrapped;

use std::sync::OnceLock;

use quader_search::{Cover, Isa, Part, RowId, Visit, Work};

use crate::error::{Error, Result};
use crate::options::{Kernel, Moves, Options, Symmetry};
use crate::run::Context;
use crate::{Answer, Cancel, End, Packing, Placed, Puzzle, apart};
pub(crate) use choice::Choice;
pub(crate) use distinct::Distinct;
pub use exact::to_exact_cover;
pub use facts::{Facts, PieceFacts};
use group::TargetGroup;
pub(crate) use lengths::count_lengths;
pub(crate) use listed::Listed;
pub(crate) use lottery::Lottery;
use placements::Placements;
pub(crate) use regions::Region;
pub(crate) use symmetric::Symmetric;
pub use symmetric::SymmetryClass;

/// A puzzle made ready to be counted or listed.
///
/// It depends on the puzzle and on the options `symmetry`, `kernel`, `take_apart` and `by_copies` alone, never
/// on the machine or the number of threads.
pub(crate) struct Plan {
    pub puzzle: Puzzle,
    pub options: Options,
    pub isa: Isa,
    /// The memory that the plan takes, with the parts that are cut from it.
    pub bytes: u64,
    placements: Placements,
    group: TargetGroup,
    /// Why the puzzle has no packing, if that is plain without a search.
    pub obstacle: Option<String>,
    proving: proof::Proving,
    tally: Option<tally::Tally>,
    /// Made on first use: showing a puzzle or finding one packing does without.
    choice: OnceLock<Choice>,
}

/// The work of a listing, and the test that a packing found there is to be shown.
pub(crate) trait Search: Sync {
    fn work(&self) -> &Work;

    /// For one thread: takes the rows of a packing of `part`, and if that stands for its solution,
    /// shows its sorted rows of the whole puzzle, without holes.
    fn picker(&self, part: usize) -> Picker<'_>;
}

pub(crate) type Picker<'a> = Box<dyn FnMut(&[RowId], Visit) + 'a>;

impl Plan {
    /// Computes the placements and symmetries of `puzzle`.
    pub fn new(puzzle: &Puzzle, options: &Options, context: &Context) -> Result<Self> {
        puzzle.validate()?;
        let (isa, cancel) = (options.usable_isa()?, context.cancel);
        let (group, obstacle, placements) = if let Some(problem) = &puzzle.exact_cover {
            let placements = exact::placements(problem);
            exact::check(&placements.cover, options)?;
            (TargetGroup::trivial(&placements), exact::obstacle(problem), placements)
        } else {
            let mut placements = Placements::new(puzzle, context.memory, cancel)?;
            let group = TargetGroup::new(puzzle, &placements, options.symmetry, cancel)?;
            placements.cover.symmetries =
                group.elements[1..].iter().map(|it| it.cells.clone()).collect();
            (group, obstacle::find(puzzle, &placements, cancel), placements)
        };
        Error::if_thrown(cancel)?;
        let regions =
            obstacle.is_none().then(|| regions::most(&placements, &group, context.memory));
        // Two cuts are compared at a time.
        let copies = 2 * regions.unwrap_or(0) as u64;
        let bytes = placements::check_memory(&placements.cover, copies, context.memory)?;
        let asked = options.kernel.method().filter(|_| obstacle.is_none());
        if let Some(need) = asked.and_then(|method| method.objection(&placements.cover)) {
            return Err(Error::Unsupported(format!("the {} kernel needs {need}", options.kernel)));
        }
        if options.apart_from().is_some() {
            let quotas = placements.cover.quotas.iter().take(puzzle.pieces.len());
            apart::check_puzzle(puzzle, quotas.map(|it| [it.min, it.max, it.size]).collect())?;
            if options.moves == Moves::Turns && !options.allows_turns(puzzle) {
                return Err(Error::Unsupported("pieces can turn only on the grid of cubes".into()));
            }
            let merges_mirrors = options.symmetry == Symmetry::Full
                && group.mirrorable(&placements.cover.quotas).is_some();
            if merges_mirrors {
                apart::check_twins(puzzle, &group.twins)?;
            }
        }
        let tally =
            options.by_copies.as_ref().map(|it| tally::Tally::new(puzzle, &placements.cover, it));
        let (puzzle, options) = (puzzle.clone(), options.clone());
        let plan = Self {
            proving: proof::Proving::new(context.memory.saturating_sub(bytes)),
            tally: tally.transpose()?,
            puzzle,
            options,
            isa,
            bytes,
            placements,
            group,
            obstacle,
            choice: OnceLock::new(),
        };
        plan.explain_parity(cancel);
        Ok(plan)
    }

    /// The most that one worker's tables take, whatever the memory.
    pub fn worker_bytes(&self) -> u64 {
        4 * self.cover().bytes()
    }

    /// All placements, with no symmetry broken.
    pub fn cover(&self) -> &Cover {
        &self.placements.cover
    }

    /// The parts that a count searches. They are made once, so a choice that was cancelled is an error.
    pub fn choice(&self, cancel: &Cancel) -> Result<&Choice> {
        if let Some(choice) = self.choice.get() {
            return Ok(choice);
        }
        let Self { placements, group, options, .. } = self;
        let options = (options, self.tallied());
        let choice = match (&self.obstacle, &self.puzzle.exact_cover) {
            (Some(_), _) => Choice::NOTHING,
            (None, Some(_)) => exact::choice(placements, group, options, cancel),
            (None, None) => Choice::for_counting(placements, group, options, cancel),
        };
        Error::if_thrown(cancel).map(|()| self.choice.get_or_init(|| choice))
    }

    /// An answer with nothing found yet by a search of these `parts`.
    pub fn answer(&self, parts: &[Part], context: &Context) -> Answer {
        let end = self.reason().map_or(End::Complete, End::Impossible);
        let mut answer = Answer::new(&self.puzzle.name, &self.options, end);
        answer.proof = self.proof().cloned().map(Box::new);
        answer.make = (self.puzzle.grid == crate::Grid::Cubes).then_some(self.puzzle.make);
        answer.effort.threads = context.threads;
        if let Some(Part { method, .. }) = parts.first() {
            answer.effort.kernel = Kernel::of(*method);
            answer.effort.isa = if method.is_vectorised() { self.isa } else { Isa::Portable };
        }
        answer
    }

    /// Rows of the whole puzzle in the user's terms.
    pub fn packing(&self, rows: &[RowId]) -> Packing {
        let mut placed = Vec::with_capacity(rows.len());
        placed.extend(rows.iter().filter_map(|&row| self.placed(row)));
        if self.puzzle.exact_cover.is_some() {
            placed.sort_unstable();
        }
        Packing::new(placed)
    }

    /// A row of the whole puzzle in the user's terms; `None` for a hole.
    pub fn placed(&self, row: RowId) -> Option<Placed> {
        let cover = &self.placements.cover;
        (Some(cover.row(row).piece) != cover.hole)
            .then(|| self.placements.placed(&self.puzzle, row))
    }
}
