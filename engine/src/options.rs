//! The choices that shape a search.

use std::path::PathBuf;

use quader_search::{Isa, Method, kernel, named_values};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::{Grid, Puzzle};

/// How to search. The default counts as BurrTools does, as fast as this CPU can.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Which packings count as one solution.
    pub symmetry: Symmetry,
    /// The search method.
    pub kernel: Kernel,
    /// The instruction set; `None` for the best that the CPU has.
    pub isa: Option<Isa>,
    /// The most bytes for the whole run; `None` for what the [`Host`](crate::Host) can spare.
    pub memory: Option<u64>,
    /// The folder in which states wait when the memory is full; `None` for the host's own.
    pub scratch: Option<PathBuf>,
    /// Stops after so many seconds, planning included.
    pub timeout: Option<f64>,
    /// Keeps only the solutions that [come apart](crate::apart). A count then has to list them,
    /// which is slower than counting.
    pub take_apart: bool,
    /// Keeps only those of this level or above. Above 1 it implies `take_apart`.
    pub min_level: u32,
    /// When pieces may turn as they are taken apart. [`Moves::Turns`] implies `take_apart`.
    pub moves: Moves,
    /// Also splits the packings of a count or of a batch by a number of copies.
    pub by_copies: Option<ByCopies>,
}

/// The copies that are counted in each packing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ByCopies {
    /// Those of all pieces that are not fixed, or the options of an exact cover.
    All,
    /// Those of the piece with this name.
    Piece(String),
}

impl Default for Options {
    fn default() -> Self {
        let (symmetry, kernel) = (Symmetry::Full, Kernel::Auto);
        let (isa, memory, scratch, timeout, take_apart, by_copies) = Default::default();
        Self {
            symmetry,
            kernel,
            isa,
            memory,
            scratch,
            timeout,
            take_apart,
            min_level: 1,
            moves: Moves::Auto,
            by_copies,
        }
    }
}

impl Options {
    /// The lowest level that counts, if solutions are taken apart.
    pub fn apart_from(&self) -> Option<u32> {
        let is_wanted = self.take_apart || self.min_level > 1 || self.moves == Moves::Turns;
        is_wanted.then_some(self.min_level.max(1))
    }

    /// Whether pieces of `puzzle` may turn at all, if they are taken apart.
    pub(crate) fn allows_turns(&self, puzzle: &Puzzle) -> bool {
        self.moves != Moves::Slides && puzzle.grid == Grid::Cubes
    }

    /// The instruction set to search with, unless the CPU lacks the one asked for.
    pub(crate) fn usable_isa(&self) -> Result<Isa, Error> {
        let isa = self.isa.unwrap_or_else(Isa::best);
        if !isa.is_available() {
            return Err(Error::Unsupported(format!("this CPU has no {isa} instructions")));
        }
        Ok(isa)
    }
}

named_values! {
    /// Which packings count as one solution.
    Symmetry {
        /// Those related by a rotation of the target, or by a mirror where the pieces allow it.
        Full = "full",
        /// Those related by a rotation of the target.
        Rotation = "rotation",
        /// None: every packing is a solution.
        None = "none",
    }
}

named_values! {
    /// The moves that take a packing apart. Pieces turn only on the grid of cubes.
    Moves {
        /// Slides. Turns are tried if no solution slides apart, and as shortcuts on a solution
        /// that is listed or is the only one.
        Auto = "auto",
        /// Slides alone.
        Slides = "slides",
        /// Slides and turns on every solution. Limits and lowest levels then count with turns.
        Turns = "turns",
    }
}

named_values! {
    /// A search method. All give the same counts.
    Kernel {
        /// Whichever is estimated to be fastest.
        Auto = "auto",
        /// The 2003 contest algorithm, for up to 16 single pieces within a 3x4x5 box.
        Classic = "classic",
        /// A plain and slow search, to check the others.
        Reference = "reference",
        /// Fills cell by cell and looks the last pieces up, for single pieces in up to 64 cells.
        Sweep = "sweep",
        /// 512 states at once, for dense packings of up to 256 cells.
        Sliced = "sliced",
        /// Lists of the placements that still fit, for burrs and any other puzzle.
        Sparse = "sparse",
        /// Moves a front across the target and merges equal fronts, for many copies of few shapes.
        Merging = "merging",
        /// One bit for each placement that still fits, for exact covers of any form.
        Bitset = "bitset",
        /// A front that decides its pieces cell by cell, for rectangles of any size and for colours.
        Deferring = "deferring",
        /// Kasteleyn's determinant, for pieces of two cells in a flat target.
        Determinant = "determinant",
    }
}

impl Kernel {
    /// Whether the instruction set matters to it.
    pub fn is_vectorised(self) -> bool {
        self.method().is_some_and(Method::is_vectorised)
    }

    /// The table of kernels. `Auto` is none of them.
    pub(crate) fn method(self) -> Option<&'static dyn Method> {
        Some(match self {
            Self::Auto => return None,
            Self::Classic => kernel::CLASSIC,
            Self::Reference => kernel::REFERENCE,
            Self::Sweep => kernel::SWEEP,
            Self::Sliced => kernel::SLICED,
            Self::Sparse => kernel::SPARSE,
            Self::Merging => kernel::MERGING,
            Self::Bitset => kernel::BITSET,
            Self::Deferring => kernel::DEFERRING,
            Self::Determinant => kernel::DETERMINANT,
        })
    }

    pub(crate) fn of(method: &dyn Method) -> Self {
        method.name().parse().expect("every kernel is in the table")
    }
}
