//! Writes a file completely or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::input;
use super::precious::{holds_puzzle, holds_riddle};
use crate::process::exit::Usage;
use crate::process::interrupt;

/// Creates or replaces the file at `path` with what `fill` writes. If anything fails, a file
/// that was there stays as it was. Only a puzzle replaces a puzzle.
pub fn write_file<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = || format!("cannot write {}", input::label(path));
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must be written to, not replaced.
        let file = File::options().write(true).open(path).with_context(failed)?;
        return fill_file(&file, fill, failed);
    }
    let links = links(path).with_context(failed)?;
    if links.iter().any(|link| is_descriptor(link)) {
        // The shell has opened this file, and has emptied it if that was wanted.
        let named = Handle::from_path(path).ok();
        let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        return match streams.find(|stream| named.as_ref() == Some(stream)) {
            Some(stream) => fill_file(stream.as_file(), fill, failed),
            None => {
                let file = File::options().append(true).open(path).with_context(failed)?;
                fill_file(&file, fill, failed)
            }
        };
    }
    let path = links.last().map_or(path, PathBuf::as_path);
    // Unlike tempfile's own, a file made this way has the usual permissions.
    let create = |path: &Path| interrupt::temporary(path, |path| File::create_new(path));
    let new = tempfile::Builder::new().prefix(".quader-").make_in(folder(path), create);
    let new = new.with_context(failed)?;
    if let Some(old) = &old {
        ensure!(!old.permissions().readonly(), "{}: the file is read-only", failed());
        new.as_file().set_permissions(old.permissions()).with_context(failed)?;
    }
    let value = fill_file(new.as_file(), fill, failed)?;
    let loses = |holds: fn(&Path) -> bool| holds(path) && !holds(new.path());
    if old.is_some_and(|old| old.len() > 0) && (loses(holds_puzzle) || loses(holds_riddle)) {
        bail!(Usage(format!("{}: it holds a puzzle, which would be lost", failed())));
    }
    new.as_file().sync_all().with_context(failed)?;
    new.persist(path).map_err(|error| error.error).with_context(failed)?;
    // This keeps the new name through a power cut. Not every system can do it.
    _ = File::open(folder(path)).and_then(|folder| folder.sync_all());
    Ok(value)
}

/// Whether both are the same plain file. An `input` of `-` is standard input.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a named pipe would wait.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input::is_stdin(input) { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && input == handle(output)
}

/// `path`, then each place that links lead to. The last need not exist.
fn links(path: &Path) -> Result<Vec<PathBuf>> {
    const MOST: usize = 64;
    let next = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    let all: Vec<_> = std::iter::successors(Some(path.to_owned()), next).take(MOST).collect();
    ensure!(all.len() < MOST, "its links lead in a circle");
    Ok(all)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` is one such as `/dev/fd/1`, which names a file that is already open.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder(path).canonicalize().unwrap_or_default();
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

fn fill_file<T>(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    failed: impl Fn() -> String,
) -> Result<T> {
    let mut out = BufWriter::new(file);
    let value = fill(&mut out).map_err(|error| {
        if error.is::<std::io::Error>() { error.context(failed()) } else { error }
    })?;
    out.flush().with_context(failed)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_riddles_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("list.txt");
        for list in ["4 7 -> 9\n", "# easy\r\nTO+GO=OUT\r\n", "1. TO+GO=OUT"] {
            fs::write(&path, list).unwrap();
            let refused = write_file(&path, |out| Ok(out.write_all(b"<html>")?)).unwrap_err();
            assert!(refused.to_string().contains("holds a puzzle"), "{list}");
            assert_eq!(fs::read_to_string(&path).unwrap(), list);
        }
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        write_file(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write_file(&path, |out| -> Result<()> {
            out.write_all(b"new")?;
            anyhow::bail!("stopped")
        });
        assert_eq!(failed.unwrap_err().to_string(), "stopped");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
