//! Cryptarithms: equations in which each letter stands for a digit of its own.
//!
//! ```
//! use quader_solvers_small::cryptarithm::{Limits, Options, Puzzle};
//!
//! let puzzle = Puzzle::parse("send + more = money", &Options::default())?;
//! let answer = puzzle.solve(Limits::default())?;
//! assert_eq!(answer.count, 1);
//! assert_eq!(puzzle.fill(answer.solutions().next().unwrap()), "9567 + 1085 = 10652");
//! # Ok::<(), quader_solvers_small::cryptarithm::Error>(())
//! ```

mod alphabet;
mod division;
mod error;
mod explain;
mod expression;
mod generate;
mod puzzle;
mod read;
mod solve;
mod sum;
mod values;

pub use error::{Error, Position};
pub use explain::{Explanation, Fact, Step, StepKind, Unknown};
pub use generate::{Grade, Riddle, WordList};
pub use puzzle::{Options, Puzzle};
pub use solve::{Answer, Limits};
