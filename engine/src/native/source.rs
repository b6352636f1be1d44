//! Finds the puzzles that a user's word stands for: a built-in name, a set, or a file.
//!
//! ```
//! use quader_engine::{format, native::source};
//!
//! let soma = source::open("soma")?.remove(0).puzzle?;
//! assert_eq!(soma.pieces.len(), 7);
//! let set = format::common_pieces(source::open("pentominoes:Y,L")?, "the set")?;
//! assert_eq!(set.pieces.len(), 2);
//! # Ok::<(), quader_engine::format::ReadError>(())
//! ```

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::format::{self, Problem, ReadError, Warning};
use crate::{Puzzle, Unusable, builtin, limits};

/// Whether [`open`] takes `path` for a built-in name or a [set](crate::builtin::set), and not for a file.
///
/// A file wins over either, unless it is empty, as the shell leaves it for `convert soma > soma`.
pub fn is_built_in(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    names_built_in(path) && !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// What to say as `path` is read, if it is also a built-in name or a set.
pub fn hidden_built_in(path: &Path) -> Option<Warning> {
    let name = path.display();
    let message = || format!("./{name} is read, not the built-in {name}; rename it to use that");
    names_built_in(path).then(|| Warning::plain(&message()))
}

fn names_built_in(path: &Path) -> bool {
    path.to_str().is_some_and(builtin::is_expression)
}

/// The problems of a built-in name, a set or a file: at least one.
///
/// # Errors
/// If there is no such thing, or as [`format::read`].
pub fn open(path: impl AsRef<Path>) -> Result<Vec<Problem>, ReadError> {
    open_with(path.as_ref(), read)
}

/// The problems of the input called `name`. JSON may name files, from the working directory.
///
/// # Errors
/// If `input` fails, or as [`format::read`].
pub fn read(input: impl Read, name: &str) -> Result<Vec<Problem>, ReadError> {
    format::read_with(&bytes(input, name)?, name, open_named)
}

/// The puzzles of the input called `name`, named as the rows of a [`Batch`](crate::Batch). Each may
/// lack its target or its pieces. JSON lines are read one at a time, as they are asked for.
pub fn entries<R: Read + Send + 'static, W: FnMut(&Warning) + Send>(
    input: R,
    name: &str,
    mut warn: W,
) -> impl Iterator<Item = Result<Puzzle, Unusable>> + Send + use<R, W> {
    let (problems, failure) = match format::problems(input, name, open_named) {
        Ok(problems) => (Some(problems), None),
        Err(error) => (None, Some(Err(Unusable::new(name, error.to_string())))),
    };
    let entries = problems.into_iter().flatten().map(move |(name, problem)| {
        problem.warnings.iter().for_each(&mut warn);
        match problem.into_parts() {
            Ok(puzzle) => Ok(Puzzle { name, ..puzzle }),
            Err(error) => Err(Unusable::new(name, error.to_string())),
        }
    });
    entries.chain(failure)
}

/// What JSON names. That cannot name further files, so no names lead in a circle.
fn open_named(path: &str) -> Result<Vec<Problem>, ReadError> {
    if path == "-" {
        return Err(ReadError::plain("a line cannot name standard input"));
    }
    open_with(Path::new(path), |file, name| format::read(&bytes(file, name)?, name))
}

fn open_with(
    path: &Path,
    read: fn(File, &str) -> Result<Vec<Problem>, ReadError>,
) -> Result<Vec<Problem>, ReadError> {
    let name = path.to_string_lossy();
    if let Some(problem) = is_built_in(path).then(|| format::built_in(&name)).flatten() {
        return Ok(vec![problem?]);
    }
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Err(ReadError::plain(format!(
            "{name}: no such file, and not one of the built-in {}, or a set such as 7-ominoes",
            builtin::names()
        )));
    }
    let file = File::open(path).map_err(|error| ReadError::unreadable(&name, &error))?;
    let Some(warning) = hidden_built_in(path) else { return read(file, &name) };
    let mut problems =
        read(file, &name).map_err(|it| ReadError::plain(format!("{it}; {warning}")))?;
    problems.iter_mut().for_each(|problem| problem.warnings.insert(0, warning.clone()));
    Ok(problems)
}

/// Stops one byte past the limit, which is enough to tell that the input is too large.
fn bytes(input: impl Read, name: &str) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(4096);
    let read = input.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| ReadError::unreadable(name, &error))
}
