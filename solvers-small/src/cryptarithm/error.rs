//! Why a puzzle cannot be read, solved or explained.

use std::fmt;

/// A place in the puzzle's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.line > 1 {
            write!(f, "line {}, ", self.line)?;
        }
        write!(f, "column {}", self.column)
    }
}

/// Why there is no answer. A puzzle without solutions is no error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The text is no puzzle.
    #[error("{0}: {1}")]
    Syntax(Position, String),
    /// The base or a given letter cannot be used.
    #[error("{0}")]
    Options(String),
    /// The answer depends on a number too large to work out.
    #[error("{0}: {1}")]
    TooLarge(Position, String),
    /// The search was stopped, after this many solutions had been found.
    #[error("the time limit ended the search; solutions found by then: {0}")]
    TimeLimit(u64),
    /// The puzzle is not of a kind that can be explained.
    #[error("{0}")]
    NotExplained(String),
}

impl Error {
    /// Where in the text the cause lies.
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::Syntax(at, _) | Self::TooLarge(at, _) => Some(*at),
            _ => None,
        }
    }

    pub(super) fn syntax(at: Position, message: impl Into<String>) -> Self {
        Self::Syntax(at, message.into())
    }
}
