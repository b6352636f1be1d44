//! Why a count could not be made.

use quader_search::Halt;

use crate::cancel::Cancel;
use crate::memory::MemoryLimit;
use crate::puzzle::InvalidPuzzle;

/// Why a puzzle could not be planned or counted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The puzzle is malformed or too large.
    #[error(transparent)]
    Invalid(#[from] InvalidPuzzle),
    /// The options ask for a kernel that cannot take this puzzle, or for instructions that the CPU lacks.
    #[error("{0}")]
    Unsupported(String),
    /// The count is too large for the 128-bit counters.
    #[error("the count does not fit the 128-bit counters (the limit is about 10^36)")]
    Overflow,
    /// The operating system refused to start the workers.
    #[error("cannot start the worker threads: {0}")]
    Threads(String),
    /// A checkpoint belongs to other work, is in use, or cannot be read or written.
    #[error("checkpoint {0}")]
    Checkpoint(String),
    /// The switch was thrown before there was anything to return.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn threads(refusal: impl ToString) -> Self {
        let limit = MemoryLimit::get().map_or(String::new(), |limit| format!(", under {limit}"));
        Self::Threads(refusal.to_string() + &limit)
    }
}

#[doc(hidden)]
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cancelled => Self::Cancelled,
            Halt::Overflow => Self::Overflow,
        }
    }
}

impl Error {
    /// Ends the making of a plan once `cancel` is thrown.
    pub(crate) fn if_thrown(cancel: &Cancel) -> Result<(), Self> {
        if cancel.is_cancelled() { Err(Self::Cancelled) } else { Ok(()) }
    }
}
