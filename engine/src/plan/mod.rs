//! From a puzzle to work units: placements, symmetry, the choice of kernel and the split.

mod burnside;
mod choice;
mod chooser;
mod distinct;
mod equal;
mod exact;
mod facts;
mod given;
mod group;
mod kept;
mod least;
mod lengths;
mod obstacle;
mod placements;
mod regions;
#[cfg(all(test, feature = "files"))]
mod signature;
mod symmetric;

use std::sync::Arc;

use quader_search::{Part, RowId, Work, split};

use crate::apart;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::options::{Isa, Kernel, Options, Symmetry};
use crate::puzzle::{Packing, Placed, Puzzle};
pub(crate) use choice::Choice;
pub(crate) use chooser::MANY_COPIES;
pub(crate) use distinct::{Distinct, Picker};
pub(crate) use exact::to_exact_cover;
pub use facts::{PieceSymmetry, TargetSymmetry};
pub(crate) use given::Given;
use group::TargetGroup;
use kept::Kept;
pub use lengths::count_lengths;
use placements::Placements;
pub(crate) use symmetric::Symmetric;
pub use symmetric::SymmetryClass;

/// A puzzle made ready to be counted or listed.
///
/// A plan depends on the puzzle and on the options `symmetry`, `kernel` and `take_apart` alone, never on the
/// machine or the number of threads.
pub struct Plan {
    pub(crate) puzzle: Puzzle,
    pub(crate) options: Options,
    pub(crate) isa: Isa,
    placements: Placements,
    group: TargetGroup,
    obstacle: Option<String>,
    cancel: Cancel,
    /// Made on first use, as is the work: showing a puzzle or finding one packing needs neither.
    pub(crate) choice: Kept<Choice>,
    work: Kept<Work>,
    pub(crate) distinct: Kept<Distinct>,
}

impl Plan {
    /// Computes the placements and symmetries of `puzzle`. How to search it is decided when a
    /// search or [`kernel`](Self::kernel) first asks.
    ///
    /// # Errors
    /// If the puzzle is malformed or too large, or the options cannot be met.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, Error> {
        Self::cancellable(puzzle, options, &Cancel::new())
    }

    /// Like [`new`](Self::new), but `cancel` also stops the planning, now and in [`kernel`](Self::kernel).
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::Cancelled`].
    pub fn cancellable(puzzle: &Puzzle, options: &Options, cancel: &Cancel) -> Result<Self, Error> {
        puzzle.validate()?;
        let isa = options.usable_isa()?;
        let (group, obstacle, placements) = if let Some(problem) = &puzzle.exact_cover {
            let placements = exact::placements(problem);
            exact::check(&placements.cover, options)?;
            (TargetGroup::trivial(&placements), exact::obstacle(problem), placements)
        } else {
            let placements = Placements::new(puzzle, cancel)?;
            let group = TargetGroup::new(puzzle, &placements, cancel)?;
            (group, obstacle::find(puzzle, &placements, cancel), placements)
        };
        Error::if_thrown(cancel)?;
        let asked = options.kernel.method().filter(|_| obstacle.is_none());
        if let Some(need) = asked.and_then(|method| method.objection(&placements.cover)) {
            return Err(Error::Unsupported(format!("the {} kernel needs {need}", options.kernel)));
        }
        if options.take_apart {
            let quotas = placements.cover.quotas.iter().take(puzzle.pieces.len());
            apart::check_puzzle(puzzle, quotas.map(|it| [it.min, it.max, it.size]).collect())?;
            let merges_mirrors = options.symmetry == Symmetry::Full
                && group.mirrorable(&placements.cover.quotas).is_some();
            if merges_mirrors {
                apart::check_twins(puzzle, &group.twins)?;
            }
        }
        let (puzzle, options, cancel) = (puzzle.clone(), options.clone(), cancel.clone());
        let (choice, work, distinct) = Default::default();
        Ok(Self {
            puzzle,
            options,
            isa,
            placements,
            group,
            obstacle,
            cancel,
            choice,
            work,
            distinct,
        })
    }

    /// Why the puzzle has no packing, if that is plain without a search.
    pub fn impossible(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// The kernel that does the main search; [`Kernel::Auto`] only if nothing is left to search.
    pub fn kernel(&self) -> Kernel {
        let main = |parts: &[Part]| {
            parts.first().map_or(self.options.kernel, |part| Kernel::of(part.method))
        };
        if self.options.take_apart {
            main(self.work(&self.cancel).parts())
        } else {
            main(&self.choice(&self.cancel).parts)
        }
    }

    /// The instructions that the main search uses.
    pub fn isa(&self) -> Isa {
        if self.kernel().method().is_some_and(|method| method.is_vectorised()) {
            self.isa
        } else {
            Isa::Portable
        }
    }

    /// The parts to search. Once `cancel` is thrown they are still right, but chosen in haste.
    pub(crate) fn choice(&self, cancel: &Cancel) -> Arc<Choice> {
        self.choice.get_or_make(cancel, || match self.obstacle {
            None if self.puzzle.exact_cover.is_some() => {
                exact::choice(&self.placements, &self.group, &self.options, cancel)
            }
            None => Choice::for_counting(&self.placements, &self.group, &self.options, cancel),
            Some(_) => Choice::NOTHING,
        })
    }

    /// The parts with their units.
    pub(crate) fn work(&self, cancel: &Cancel) -> Arc<Work> {
        if self.options.take_apart {
            return Arc::clone(&self.distinct(cancel).work);
        }
        self.work.get_or_make(cancel, || {
            let choice = self.choice(cancel);
            choice.split(split::wanted(&choice.parts), cancel)
        })
    }

    /// The work of a listing.
    pub(crate) fn distinct(&self, cancel: &Cancel) -> Arc<Distinct> {
        self.distinct.get_or_make(cancel, || Distinct::new(self, cancel))
    }

    /// Rows of the whole puzzle in the user's terms.
    pub(crate) fn packing(&self, rows: &[RowId]) -> Packing {
        let mut placed = Vec::with_capacity(rows.len());
        placed.extend(rows.iter().filter_map(|&row| self.placed(row)));
        if self.puzzle.exact_cover.is_some() {
            placed.sort_unstable();
        }
        Packing::new(placed)
    }

    /// A row of the whole puzzle in the user's terms; `None` for a hole.
    pub(crate) fn placed(&self, row: RowId) -> Option<Placed> {
        let cover = &self.placements.cover;
        (Some(cover.row(row).piece) != cover.hole)
            .then(|| self.placements.placed(&self.puzzle, row))
    }
}
