//! Hourglass puzzles: measure a time exactly with glasses that run for other times.
//!
//! One may act only at the start and when a glass runs out. To act is to turn any of the
//! glasses, running ones too. A *wait* lasts from one such moment to the next.
//!
//! ```
//! use quader_solvers_small::hourglass::{Answer, Options, Puzzle, solve};
//!
//! let puzzle = Puzzle::new(&["4".parse()?, "7".parse()?], "9".parse()?)?;
//! let Answer::Plan(plan) = solve(&puzzle, &Options::default())? else { panic!("no plan") };
//! assert_eq!(plan.waits, 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bezout;
mod condense;
mod generate;
mod minutes;
mod options;
mod plan;
mod puzzle;
mod replay;
mod search;
mod solve;
mod store;

pub use generate::{Riddle, riddles};
pub use minutes::{Minutes, ParseMinutesError};
pub use options::{Minimize, Options};
pub use plan::{Moment, Plan, Repeat};
pub use puzzle::{Puzzle, PuzzleError};
pub use replay::ReplayError;
#[doc(hidden)]
pub use solve::solve_until;
pub use solve::{Answer, Obstacle, solve};
