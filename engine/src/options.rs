//! The choices that shape a search.

use std::fmt;
use std::str::FromStr;

use quader_search::{Method, kernel};

use crate::error::Error;
use crate::memory::MemoryLimit;

/// How to search. The default counts as BurrTools does, as fast as this CPU can.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which packings count as one solution.
    pub symmetry: Symmetry,
    /// The search method.
    pub kernel: Kernel,
    /// The instruction set; `None` for the best that the CPU has.
    pub isa: Option<Isa>,
    /// The most bytes that all workers together spend on filters and on remembered and waiting states.
    pub memory: u64,
    /// Whether a count also [takes each solution apart](crate::apart). It then has to list them,
    /// which is slower than counting.
    pub take_apart: bool,
    /// With `take_apart`, solutions of a lower level are left out of those that come apart.
    pub min_level: u32,
    /// Allows counts past 128 bits, which are otherwise [`Error::Overflow`]. Read them from the
    /// fields named `big_`, and from `Outcome::Big`; the 128-bit fields then stop at `u128::MAX`.
    pub unbounded: bool,
}

impl Default for Options {
    fn default() -> Self {
        // A 32-bit build has to fit a machine with 128 MB.
        let memory = if usize::BITS == 32 { 48 << 20 } else { 768 << 20 };
        let memory = MemoryLimit::grant(memory);
        Self {
            symmetry: Symmetry::Full,
            kernel: Kernel::Auto,
            isa: None,
            memory,
            take_apart: false,
            min_level: 1,
            unbounded: false,
        }
    }
}

impl Options {
    /// The lowest level that counts, if solutions are taken apart.
    #[cfg(feature = "files")]
    pub(crate) fn apart_from(&self) -> Option<u32> {
        self.take_apart.then_some(self.min_level.max(1))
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

/// A word that names none of an option's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", .0.join(", "))]
pub struct UnknownName(&'static [&'static str]);

macro_rules! named_values {
    ($(#[$doc:meta])* $type:ident { $($(#[$value_doc:meta])* $value:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$value_doc])* #[serde(rename = $name)] $value,)+
        }

        impl $type {
            /// The names of all values, as they are printed and parsed.
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$value => $name,)+ })
            }
        }

        impl FromStr for $type {
            type Err = UnknownName;
            fn from_str(name: &str) -> Result<Self, UnknownName> {
                match name.to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$value),)+
                    _ => Err(UnknownName(Self::NAMES)),
                }
            }
        }
    };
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
    /// A search method. All give the same counts.
    Kernel {
        /// Whichever of `Sweep`, `Sliced`, `Sparse` and `Merging` is estimated to be fastest.
        /// For an exact cover, `Bitset` is one of them.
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
    }
}

named_values! {
    /// A set of CPU instructions.
    Isa {
        /// What every CPU of the architecture has.
        Portable = "portable",
        /// AVX2, with BMI and POPCNT.
        Avx2 = "avx2",
        /// AVX-512 F and VL, on top of `Avx2`.
        Avx512 = "avx512",
        /// NEON, on 64-bit Arm.
        Neon = "neon",
    }
}

impl Kernel {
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
        })
    }

    pub(crate) fn of(method: &dyn Method) -> Self {
        method.name().parse().expect("every kernel is in the table")
    }
}

impl Isa {
    /// Whether this CPU and this build can run these instructions.
    pub fn is_available(self) -> bool {
        quader_search::Isa::from(self).is_available()
    }

    /// The fastest set that is available.
    pub fn best() -> Self {
        let available =
            [Self::Avx512, Self::Avx2, Self::Neon].into_iter().find(|isa| isa.is_available());
        available.unwrap_or(Self::Portable)
    }
}

#[doc(hidden)]
impl From<Isa> for quader_search::Isa {
    fn from(isa: Isa) -> Self {
        match isa {
            Isa::Portable => Self::Portable,
            Isa::Avx2 => Self::Avx2,
            Isa::Avx512 => Self::Avx512,
            Isa::Neon => Self::Neon,
        }
    }
}
