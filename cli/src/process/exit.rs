//! How the program ends: messages on stderr and exit codes.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use quader_engine::native::MemoryLimit;

/// A flag or argument that cannot be used. It exits with 2, as clap's own errors do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
/// A message may quote a file or its name, so nothing in it is left for the terminal to obey.
pub fn note(message: impl Display) {
    let message = message.to_string().replace(|c: char| c.is_control() && c != '\n', " ");
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints `error` and picks the exit code. A closed pipe is no error: the reader has what it wanted.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    let is_full = |cause: &io::Error| cause.kind() == io::ErrorKind::OutOfMemory;
    let is_full = error.chain().filter_map(|cause| cause.downcast_ref()).any(is_full);
    match MemoryLimit::get().filter(|_| is_full) {
        Some(limit) => note(format_args!("error: {error:#}, under {limit}")),
        None => note(format_args!("error: {error:#}")),
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let kind = if let Some(error) = cause.downcast_ref::<serde_json::Error>() {
        error.io_error_kind()
    } else if let Some(csv::ErrorKind::Io(error)) = cause.downcast_ref().map(csv::Error::kind) {
        Some(error.kind())
    } else {
        cause.downcast_ref().map(io::Error::kind)
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}
