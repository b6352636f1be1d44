//! Families of puzzles made from one set of pieces.
//!
//! ```
//! use quader_engine::{builtin, family};
//!
//! let soma = builtin::pieces("soma").ok_or("no such set")?;
//! assert_eq!(family::boxes(&soma)?, [[3, 3, 3]]);
//! assert_eq!(family::choices(soma, 5).count(), 21);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "files")]
mod leave;
#[cfg(feature = "files")]
mod members;
mod recurrence;
mod sets;
#[cfg(feature = "files")]
mod shared;
#[cfg(feature = "files")]
mod sizes;
#[cfg(feature = "files")]
mod totals;
#[cfg(feature = "files")]
mod tuples;

pub use recurrence::Recurrence;
pub use sets::{boxes, choices};
#[cfg(feature = "files")]
pub use {members::Family, sizes::Boxes, totals::Totals};
