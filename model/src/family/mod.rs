//! Families of puzzles made from one set of pieces.
//!
//! ```
//! use quader_model::{builtin, family};
//!
//! let soma = builtin::pieces("soma").ok_or("no such set")?;
//! assert_eq!(family::boxes(&soma)?, [[3, 3, 3]]);
//! assert_eq!(family::choices(soma, 5).count(), 21);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod leave;
mod members;
mod recurrence;
mod sets;
mod sizes;
mod tuples;

pub use leave::Regions;
pub use members::{Family, Member, Shared};
pub use recurrence::Recurrence;
pub use sets::{boxes, choices};
pub use sizes::Boxes;
