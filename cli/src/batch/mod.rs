//! The puzzles of `quader batch`, read and made one at a time.

mod folder;

use std::io::{BufRead, BufReader};
use std::iter;
use std::path::{Path, PathBuf};

use quader_engine::format::Problem;
use quader_engine::{Puzzle, Row, source};

use crate::input::{self, is_stdin, label};
use crate::source::is_built_in;

/// A puzzle, which may still lack a part, or the row of an error.
pub type Entry = Result<Puzzle, Row>;
pub type Entries = Box<dyn Iterator<Item = Entry> + Send>;

/// The problems of a built-in name, a folder, a file or `-`. Folders leave out the file `ignored`.
pub fn entries(input: PathBuf, ignored: Option<PathBuf>) -> Entries {
    if is_built_in(&input) {
        let problems = source::open(&input).unwrap_or_default();
        Box::new(problems.into_iter().flat_map(Problem::into_parts).map(Ok))
    } else if !is_stdin(&input) && input.is_dir() {
        Box::new(folder::files(input, ignored).flat_map(|file| match file {
            Ok(path) => of_file(&path),
            Err(row) => one(Err(row)),
        }))
    } else {
        of_file(&input)
    }
}

pub fn one(entry: Entry) -> Entries {
    Box::new(iter::once(entry))
}

fn of_file(path: &Path) -> Entries {
    let name = label(path);
    let read = || -> Result<Entries, String> {
        let unreadable = |error| format!("{}: {error}", input::unreadable(path));
        let mut reader = BufReader::new(input::open(path).map_err(unreadable)?);
        if source::starts_a_stream(reader.fill_buf().map_err(unreadable)?) {
            let lines = source::lines(reader, name.clone());
            return Ok(Box::new(lines.map(|it| it.map_err(|[name, why]| Row::failed(name, why)))));
        }
        Ok(named(source::read(reader, &name)?, &name))
    };
    read().unwrap_or_else(|error| one(Err(Row::failed(&name, error))))
}

/// Names each problem by its file, and by its own name where that says more.
fn named(problems: Vec<Problem>, file: &str) -> Entries {
    let stem = Path::new(file).file_stem().filter(|_| problems.len() == 1);
    let entry = |problem: Problem| {
        let name = match stem {
            Some(stem) if stem == problem.name.as_str() => file.to_owned(),
            _ => format!("{file}: {}", problem.name),
        };
        match problem.into_parts() {
            Ok(mut puzzle) => {
                puzzle.name = name;
                Ok(puzzle)
            }
            Err(error) => Err(Row::failed(name, error.to_string())),
        }
    };
    Box::new(problems.into_iter().map(entry).collect::<Vec<_>>().into_iter())
}
