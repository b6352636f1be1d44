//! Files named on the command line, where `-` stands for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Stops one byte past `limit`, which is enough to tell that the input is too large.
pub fn read_past(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    // Room for a typical file, so that it takes a single read.
    let mut bytes = Vec::with_capacity(4096);
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The whole file, unless it has more than so many MiB.
pub fn read(path: &Path, most_mib: usize) -> Result<Vec<u8>> {
    let bytes = open(path).and_then(|file| read_past(file, most_mib << 20));
    let bytes = bytes.with_context(|| unreadable(path))?;
    ensure!(bytes.len() <= most_mib << 20, "{} is larger than {most_mib} MiB", label(path));
    Ok(bytes)
}

/// The `.json` files of a folder in the order of their names, or else `path` itself.
pub fn json_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
    let files = entries.map(|entry| entry.map(DirEntry::into_path)).collect::<Result<Vec<_>, _>>();
    let mut files = files.with_context(|| unreadable(path))?;
    files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    // A named pipe would wait for ever.
    files.retain(|file| file.is_file() || !file.exists());
    Ok(files)
}

/// What a message starts with if reading fails.
pub fn unreadable(path: &Path) -> String {
    format!("cannot read {}", label(path))
}

/// What messages call the file.
pub fn label(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { printable(&path.to_string_lossy()) }
}

/// Text from a user's file or its name, with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
