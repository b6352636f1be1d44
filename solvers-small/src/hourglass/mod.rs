//! Hourglass puzzles: measure a time exactly with glasses that run for other times.
//!
//! One may act only at the start and when a glass runs out. To act is to turn any of the
//! glasses, running ones too. A *wait* lasts from one such moment to the next.
//!
//! ```
//! use quader_solvers_small::hourglass::{Answer, Request};
//!
//! let (glasses, target) = (vec!["4".into(), "7".into()], Some("9".into()));
//! let report = Request { glasses, target, ..Request::default() }.answer(&|| false)?;
//! assert!(matches!(report.answer, Answer::Plan(plan) if plan.waits == 4));
//! # anyhow::Ok(())
//! ```

mod bezout;
mod condense;
mod generate;
mod json;
mod list;
mod minutes;
mod options;
mod plan;
mod puzzle;
mod replay;
mod report;
mod request;
mod search;
mod solve;
mod store;

pub use minutes::{Minutes, ParseMinutesError};
pub use options::{Minimize, Options};
pub use plan::{Moment, Plan, Repeat};
pub use puzzle::{Puzzle, PuzzleError};
pub use replay::ReplayError;
pub use report::Report;
pub use request::Request;
pub use solve::{Answer, Obstacle, solve};
