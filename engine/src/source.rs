//! Finds the problems that a name stands for: a built-in one's, or a file's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use crate::format::json::read::starts_a_stream;
use crate::format::names::printable;
use crate::format::{self, Problem, json, library};
use crate::{Puzzle, limits};

/// The problems of a built-in name or a file. The name wins, so that it means the same everywhere.
pub fn open(path: &Path) -> Result<Vec<Problem>, String> {
    if let Some(problem) = path.to_str().and_then(library::problem) {
        return Ok(vec![problem]);
    }
    let (name, known) = (printable(&path.to_string_lossy()), library::names());
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Err(format!("{name}: no such file, and not one of the built-in {known}"));
    }
    read(File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?, &name)
}

/// The problems of the file called `name`.
pub fn read(input: impl Read, name: &str) -> Result<Vec<Problem>, String> {
    let mut bytes = Vec::with_capacity(4096);
    let read = input.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| format!("cannot read {name}: {error}"))?;
    format::read(&bytes, name).map_err(|error| error.to_string())
}

/// The puzzle of each JSON line, or else the line's name with its fault.
pub fn lines(input: impl Read, name: String) -> impl Iterator<Item = Result<Puzzle, [String; 2]>> {
    json::read::puzzles(input, name, open)
}
