//! The puzzles of `quader batch`, read and made one at a time.

mod folder;
mod list;

use std::io::{BufReader, Cursor, Read};
use std::iter;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quader_engine::native::source::{self, is_built_in};
use quader_engine::{Puzzle, Unusable};

use crate::files::input::{self, is_stdin, label};
use crate::flags::source::warn;

/// A puzzle, which may still lack a part, or the row of an error.
pub type Entry = Result<Puzzle, Unusable>;
type Entries = Box<dyn Iterator<Item = Entry> + Send>;

/// The problems of a built-in name, a folder, a file or `-`, which may also be a list of the others.
/// Folders leave out the file `ignored`.
pub fn entries(input: PathBuf, ignored: Option<PathBuf>) -> impl Iterator<Item = Entry> + Send {
    if is_built_in(&input) || !is_stdin(&input) && input.is_dir() {
        return of_name(input, ignored);
    }
    source::hidden_built_in(&input).iter().for_each(warn);
    with_file(&input, |file| {
        // Windows saves lists as UTF-16. Without a byte order mark, the bytes pass unchanged.
        let mut reader =
            BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file));
        let (start, ends) = list::start(&mut reader);
        let reader = Cursor::new(start).chain(reader);
        match ends {
            Some(ends) => {
                Box::new(list::names(reader, ends, label(&input)).flat_map(move |name| {
                    name.map_or_else(|row| one(Err(row)), |it| of_name(it, ignored.clone()))
                }))
            }
            None => Box::new(source::entries(reader, &label(&input), warn)),
        }
    })
}

fn of_name(name: PathBuf, ignored: Option<PathBuf>) -> Entries {
    let of_file =
        |path: &Path| with_file(path, |it| Box::new(source::entries(it, &label(path), warn)));
    if is_built_in(&name) && !name.is_dir() {
        let puzzle = source::open(&name).and_then(|mut all| all.remove(0).into_parts());
        return one(puzzle.map_err(|error| Unusable::new(label(&name), error.to_string())));
    }
    source::hidden_built_in(&name).iter().for_each(warn);
    if !name.is_dir() {
        return of_file(&name);
    }
    Box::new(folder::files(name, ignored).flat_map(move |file| match file {
        Ok(path) => of_file(&path),
        Err(row) => one(Err(row)),
    }))
}

fn one(entry: Entry) -> Entries {
    Box::new(iter::once(entry))
}

fn with_file(path: &Path, read: impl FnOnce(Box<dyn Read + Send>) -> Entries) -> Entries {
    match input::open(path) {
        Ok(file) => read(file),
        Err(error) => {
            one(Err(Unusable::new(label(path), format!("{}: {error}", input::unreadable(path)))))
        }
    }
}
