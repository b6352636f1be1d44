//! Cryptarithms: equations in which each letter stands for a digit of its own.
//!
//! ```
//! use quader_solvers_small::cryptarithm::Request;
//!
//! let request = Request { puzzle: "send + more = money".into(), limit: 1, ..Request::default() };
//! let report = request.answer(&|| false)?;
//! assert_eq!(report.answer.count, 1);
//! assert_eq!(report.puzzle.fill(report.answer.solutions()[0]), "9567 + 1085 = 10652");
//! # Ok::<(), quader_solvers_small::cryptarithm::Error>(())
//! ```

mod alphabet;
mod division;
mod error;
mod explain;
mod expression;
mod generate;
mod list;
mod puzzle;
mod read;
mod report;
mod request;
mod rows;
mod solve;
mod sum;
mod values;

pub use error::{Error, Position};
pub use explain::{CARRIES_LABEL, Explanation, Fact, Step, StepKind, Unknown};
pub use generate::{Grade, Riddle, Selection, WordList};
pub use puzzle::{Options, Puzzle};
pub use report::{Hint, Report, Solution};
pub use request::Request;
pub use solve::Answer;
