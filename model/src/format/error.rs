//! Why a file cannot be read or written.

use std::{fmt, io};

use crate::InvalidPuzzle;

/// A fault in a puzzle file. Its message names the file, the line if there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: String,
    fault: Fault,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, fault: Fault { line, cause } } = self;
        match line {
            None if file.is_empty() => f.write_str(cause),
            Some(line) => write!(f, "{file}, line {line}: {cause}"),
            None => write!(f, "{file}: {cause}"),
        }
    }
}

impl std::error::Error for ReadError {}

impl ReadError {
    /// An error whose `message` names its file, if there is one.
    pub fn plain(message: impl AsRef<str>) -> Self {
        Fault::whole(super::names::printable(message.as_ref())).in_file("")
    }

    /// The `file` cannot be opened or read.
    pub fn unreadable(file: &str, error: &io::Error) -> Self {
        Self::plain(format!("cannot read {file}: {error}"))
    }
}

/// Something in a file that was read one way but may have been meant in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) ReadError);

impl Warning {
    /// A warning whose `message` names its file.
    pub fn plain(message: &str) -> Self {
        Self(ReadError::plain(message))
    }

    /// The line that it is about, from 1, if it is about one.
    pub fn line(&self) -> Option<usize> {
        self.0.fault.line
    }

    /// The message without the file and the line.
    pub fn cause(&self) -> &str {
        &self.0.fault.cause
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why a puzzle was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The format cannot hold the puzzle, or its count would change.
    #[error("{0}")]
    CannotHold(String),
    /// The puzzle is malformed.
    #[error(transparent)]
    Invalid(#[from] InvalidPuzzle),
    /// A packing does not consist of the puzzle's pieces.
    #[error("the packing does not belong to the puzzle")]
    ForeignPacking,
    /// The output failed.
    #[error("writing failed")]
    Io(#[from] io::Error),
}

/// A [`ReadError`] that does not know its file yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub line: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub fn in_file(self, file: &str) -> ReadError {
        ReadError { file: super::names::printable(file), fault: self }
    }
}

/// The start of some text from a file, quoted and safe to show in a terminal.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
