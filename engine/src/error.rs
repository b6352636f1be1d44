//! Why a query has no answer.

use crate::{Cancel, InvalidPuzzle};

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The puzzle is malformed or too large.
    #[error(transparent)]
    Invalid(#[from] InvalidPuzzle),
    /// The options do not suit each other, the puzzle, the CPU or the host.
    #[error("{0}")]
    Unsupported(String),
    /// The pieces that are said to lie in the target cannot lie so.
    #[error("{0}")]
    Misplaced(String),
    /// The puzzle's tables do not fit the memory.
    #[error("the placements need more than {} MiB of memory; raise --memory or its limit", .0 >> 20)]
    Memory(u64),
    /// A counter that has a fixed size is full.
    #[error("there are too many solutions to take apart or to list")]
    Overflow,
    /// The operating system refused to start the workers.
    #[error("cannot start the worker threads: {0}")]
    Threads(String),
    /// A checkpoint belongs to other work, is in use, or cannot be read or written.
    #[error("checkpoint {0}")]
    Checkpoint(String),
    /// The states that the memory has no room for cannot be written or read.
    #[error("{0}")]
    Disk(String),
    /// The switch was thrown. [`run`](crate::run) turns this into the [`End`](crate::End) of an answer.
    #[error("cancelled")]
    Cancelled,
}

impl From<quader_search::Halt> for Error {
    fn from(halt: quader_search::Halt) -> Self {
        match halt {
            quader_search::Halt::Cancelled => Self::Cancelled,
            quader_search::Halt::Overflow => Self::Overflow,
            quader_search::Halt::Disk(complaint) => Self::Disk(complaint),
        }
    }
}

impl Error {
    pub(crate) fn if_thrown(cancel: &Cancel) -> Result<(), Self> {
        if cancel.is_cancelled() { Err(Self::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn of_checkpoint(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::Checkpoint(format!("{}: {cause}", path.display()).replace(char::is_control, " "))
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
