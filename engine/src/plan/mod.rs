//! From a puzzle to work units: placements, symmetry, the choice of kernel and the split.

mod burnside;
mod choice;
mod cost;
mod distinct;
mod facts;
mod group;
mod obstacle;
mod placements;
mod probe;
mod regions;
#[cfg(test)]
mod signature;
pub(crate) mod tree;
pub(crate) mod units;

use std::sync::OnceLock;

use crate::cover::{Cover, RowId};
use crate::error::Error;
use crate::kernel::sweep::Endgame;
use crate::kernel::{self, Means, Search};
use crate::options::{Isa, Kernel, Options};
use crate::puzzle::{Placed, Puzzle};
use choice::Chooser;
pub(crate) use distinct::Distinct;
pub use facts::{PieceSymmetry, TargetSymmetry};
use group::Group;
use placements::Placements;
use regions::Region;
use units::Unit;

/// A puzzle made ready to be counted or listed.
///
/// A plan depends on the puzzle and on the options `symmetry` and `kernel` alone, never on the
/// machine or the number of threads.
pub struct Plan {
    pub(crate) puzzle: Puzzle,
    pub(crate) options: Options,
    pub(crate) isa: Isa,
    pub(crate) parts: Vec<Part>,
    /// The parts' counts times their `solution_weight` add up to this many times the solutions.
    pub(crate) divisor: u64,
    placements: Placements,
    group: Group,
    obstacle: Option<String>,
    pub(crate) units: OnceLock<Vec<Unit>>,
    /// What all parts of the sweep kernel share. It must be cleared if the parts change.
    pub(crate) endgame: OnceLock<Option<Endgame>>,
    /// How many plans may hold an endgame at once, and so share the memory for it.
    pub(crate) side_by_side: usize,
}

/// One cover for one kernel, and what its count adds to the result.
pub(crate) struct Part {
    pub cover: Cover,
    pub kernel: Kernel,
    /// The estimated time on one core of a nominal machine.
    pub nanos: u128,
    /// Zero for a part that only corrects the number of solutions.
    pub total_weight: u64,
    pub solution_weight: i64,
    pub region: Region,
}

impl Part {
    fn new(whole: &Cover, region: Region) -> Self {
        let (cover, _) = whole.rest(&region.placed, &region.banned);
        let (total_weight, solution_weight) = (region.weight, region.weight as i64);
        Self { cover, kernel: Kernel::Sparse, nanos: 0, total_weight, solution_weight, region }
    }

    /// The first placement of every packing that this part adds to the total, if they share one.
    pub fn opening(&self) -> Option<RowId> {
        self.region.placed.first().copied().filter(|_| self.total_weight > 0)
    }
}

impl Plan {
    /// Computes the placements and symmetries of `puzzle` and decides how to search it.
    ///
    /// # Errors
    /// If the puzzle is malformed or too large, or the options cannot be met.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, Error> {
        puzzle.validate()?;
        let isa = options.usable_isa()?;
        let placements = Placements::new(puzzle)?;
        let group = Group::new(puzzle, &placements);
        let obstacle = obstacle::find(puzzle, &placements);
        let (terms, divisor) = if obstacle.is_none() {
            burnside::terms(&placements, &group, options.symmetry)
        } else {
            (Vec::new(), 1)
        };
        let mut parts = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            for mut part in
                (Chooser { placements: &placements, group: &group, term }).parts(options.kernel)?
            {
                part.total_weight *= u64::from(index == 0);
                part.solution_weight *= term.coefficient;
                parts.push(part);
            }
        }
        drop(terms);
        let (puzzle, options) = (puzzle.clone(), options.clone());
        Ok(Self {
            puzzle,
            options,
            isa,
            parts,
            divisor,
            placements,
            group,
            obstacle,
            units: OnceLock::new(),
            endgame: OnceLock::new(),
            side_by_side: 1,
        })
    }

    /// Why the puzzle has no packing, if that is plain without a search.
    pub fn impossible(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// The kernel that does the main search; [`Kernel::Auto`] only if nothing is left to search.
    pub fn kernel(&self) -> Kernel {
        self.parts.first().map_or(self.options.kernel, |part| part.kernel)
    }

    /// The instructions that the main search uses.
    pub fn isa(&self) -> Isa {
        if matches!(self.kernel(), Kernel::Sweep | Kernel::Sliced | Kernel::Sparse) {
            self.isa
        } else {
            Isa::Portable
        }
    }

    /// The estimated time on one core of a nominal machine.
    pub(crate) fn nanos(&self) -> u128 {
        cost::nanos(&self.parts)
    }

    /// Sorted by part. Made on first use, since listing needs none.
    pub(crate) fn units(&self) -> &[Unit] {
        self.units
            .get_or_init(|| units::split(&self.parts, units::wanted(&self.parts, self.nanos())))
    }

    /// The numbers of all units.
    pub(crate) fn all_units(&self) -> Vec<u32> {
        (0..self.units().len() as u32).collect()
    }

    /// The kernel of a part with its tables, for one of `threads` that share the memory.
    pub(crate) fn search(&self, part: usize, threads: usize) -> Box<dyn Search + '_> {
        let Part { kernel, cover, .. } = &self.parts[part];
        let (isa, memory) = (self.isa, self.options.memory / threads as u64);
        let means = Means { isa, memory, nanos: self.nanos() / self.parts.len() as u128 };
        kernel::prepare(*kernel, cover, means, || {
            self.endgame.get_or_init(|| self.new_endgame()).as_ref()
        })
    }

    /// `None` if no part is for the sweep kernel.
    pub(crate) fn new_endgame(&self) -> Option<Endgame> {
        let swept = self.parts.iter().filter(|part| part.kernel == Kernel::Sweep);
        let covers: Vec<&Cover> = swept.map(|part| &part.cover).collect();
        let memory = self.options.memory / self.side_by_side as u64;
        (!covers.is_empty()).then(|| Endgame::new(&covers, memory, self.nanos()))?
    }

    /// A row of the whole puzzle in the user's terms; `None` for a hole.
    pub(crate) fn placed(&self, row: RowId) -> Option<Placed> {
        let cover = &self.placements.cover;
        (Some(cover.row(row).piece) != cover.hole)
            .then(|| self.placements.placed(&self.puzzle, row))
    }
}
