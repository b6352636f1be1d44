//! Whether a packing can be taken apart, and so put together, by straight slides.
//!
//! Only the placed pieces exist: the target is no obstacle, so a box must be a piece. A *move*
//! slides some of the pieces along one axis by a whole number of cells. A *separation* is a move
//! that could go on for ever; each of the two parts is then treated alone. The *level* is the
//! fewest moves up to and including the first separation. Nothing is ever turned.
//!
//! ```
//! use quader_engine::apart::{TakeApart, Verdict};
//! use quader_engine::{Cancel, Options, Plan, builtin};
//!
//! let soma = builtin::puzzle("soma").ok_or("no such puzzle")?;
//! let mut solutions = Plan::new(&soma, &Options::default())?.solutions(1, &Cancel::new())?;
//! let packing = solutions.next().ok_or("no solution")?;
//!
//! let Verdict::Apart(separation) = TakeApart::new(&soma)?.moves(&packing)? else { panic!() };
//! assert_eq!(separation.level(), 1);
//! // Seven pieces need six separations.
//! assert_eq!(separation.all_moves().filter(|(_, slide)| slide.distance.is_none()).count(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod brick;
mod groups;
mod judge;
mod levels;
mod links;
mod lock;
mod order;
mod rating;
mod search;
mod separation;
mod shapes;
mod states;
mod take_apart;

pub use judge::Verdict;
pub use levels::Levels;
pub use lock::Lock;
pub use order::{Insertion, build_order};
pub(crate) use rating::{Rater, Rating};
pub use separation::{Move, Separation};
pub use take_apart::TakeApart;
pub(crate) use take_apart::{check_puzzle, check_twins};
