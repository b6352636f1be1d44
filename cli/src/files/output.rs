//! Writes a file completely or not at all, and never over one that the user may want to keep.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::input;
use crate::process::exit::Usage;
use crate::process::interrupt;

/// What a file is to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Page,
    Sheet,
    Mesh,
    /// Anything that a person may also write or edit, such as a puzzle.
    Document,
}

impl Kind {
    /// Its name and its extensions, if quader can always make such a file again.
    fn picture(self) -> Option<(&'static str, &'static [&'static str])> {
        match self {
            Self::Page => Some(("a web page", &["html", "htm"])),
            Self::Sheet => Some(("a sheet", &["svg"])),
            Self::Mesh => Some(("a mesh", &["stl"])),
            Self::Document => None,
        }
    }

    fn owns(self, path: &Path) -> bool {
        self.picture().is_some_and(|(_, endings)| endings.contains(&extension(path).as_str()))
    }
}

// A doc comment here would replace each command's own help.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct ForceFlag {
    /// Replace a file that is there. A page, a sheet or a mesh replaces its like without this
    #[arg(long)]
    pub force: bool,
}

/// A place to write to. It is checked before the work starts, so that none is lost to a bad name.
pub struct Output {
    path: PathBuf,
    /// Where its links lead. `None` for a device, a pipe or a file that the shell has opened.
    file: Option<PathBuf>,
    may_replace: bool,
}

impl Output {
    pub fn new(path: &Path, kind: Kind, ForceFlag { force }: ForceFlag) -> Result<Self> {
        /// The outputs of this command so far.
        static TAKEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
        let (name, old) = (input::label(path), fs::metadata(path).ok());
        let mut links = links(path).with_context(|| failed(path))?;
        if old.as_ref().is_some_and(|old| !old.is_file())
            || links.iter().any(|it| is_descriptor(it))
        {
            return Ok(Self { path: path.into(), file: None, may_replace: true });
        }
        if let Some((what, endings)) = kind.picture().filter(|_| !kind.owns(path)) {
            let hint =
                if kind == Kind::Page { ", and print it or make a PDF in a browser" } else { "" };
            bail!(Usage(format!(
                "{name} would hold {what}: end its name in .{}{hint}",
                endings[0]
            )));
        }
        let file = links.pop().unwrap_or_default();
        // An empty file, such as `mktemp` makes, has nothing to lose.
        let may_replace = force || kind.owns(&file) || old.as_ref().is_some_and(|it| it.len() == 0);
        ensure!(old.is_none() || may_replace, Usage(format!("{name} exists; --force replaces it")));
        let whole = folder(&file).canonicalize().with_context(|| failed(path))?;
        let whole = whole.join(file.file_name().unwrap_or_default());
        let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        ensure!(!taken.contains(&whole), Usage(format!("two outputs are both called {name}")));
        taken.push(whole);
        Ok(Self { path: path.into(), file: Some(file), may_replace })
    }

    /// Writes what `fill` gives. If anything fails, a file that was there stays as it was.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let ((), path) = self.write_result(|out| fill(out).map(|()| ((), true)))?;
        ensure!(
            path == self.path,
            "{} has appeared, so wrote {}",
            self.path.display(),
            path.display()
        );
        Ok(())
    }

    /// The same for a result that may prove incomplete: `fill` also tells whether it is whole. One
    /// that is not replaces no file, but goes beside it. Returns where it went.
    pub fn write_result<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(T, bool)>,
    ) -> Result<(T, PathBuf)> {
        let failed = || failed(&self.path);
        let Some(file) = &self.file else {
            let stream = open_stream(&self.path).with_context(failed)?;
            return Ok((fill_file(&stream, fill, failed)?.0, self.path.clone()));
        };
        // Unlike tempfile's own, a file made this way has the usual permissions.
        let create = |path: &Path| interrupt::temporary(path, |path| File::create_new(path));
        let new = tempfile::Builder::new().prefix(".quader-").make_in(folder(file), create);
        let new = new.with_context(failed)?;
        if let Ok(old) = fs::metadata(file) {
            ensure!(!old.permissions().readonly(), "{}: the file is read-only", failed());
            new.as_file().set_permissions(old.permissions()).with_context(failed)?;
        }
        let (value, is_whole) = fill_file(new.as_file(), fill, failed)?;
        new.as_file().sync_all().with_context(failed)?;
        // Another file may have taken the name during a long search.
        let is_free = !fs::metadata(file).is_ok_and(|old| old.len() > 0);
        let beside = (!(is_free || self.may_replace && is_whole)).then(|| beside(file, is_whole));
        new.persist(beside.as_ref().unwrap_or(file)).map_err(|it| it.error).with_context(failed)?;
        // This keeps the new name through a power cut. Not every system can do it.
        _ = File::open(folder(file)).and_then(|folder| folder.sync_all());
        Ok((value, beside.unwrap_or_else(|| self.path.clone())))
    }
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn failed(path: &Path) -> String {
    format!("cannot write {}", input::label(path))
}

/// The first free name of `all.partial.svg`, `all.partial-2.svg` and so on.
fn beside(file: &Path, is_whole: bool) -> PathBuf {
    let word = if is_whole { "new" } else { "partial" };
    let name = |number: u64| {
        let number = if number == 1 { String::new() } else { format!("-{number}") };
        file.with_extension(format!("{word}{number}.{}", extension(file)).trim_end_matches('.'))
    };
    (1..).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// The shell has emptied a file that it opened, if that was wanted, and may write to it after us.
fn open_stream(path: &Path) -> std::io::Result<File> {
    let named = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    match streams.find(|stream| named.as_ref() == Some(stream)) {
        Some(stream) => stream.as_file().try_clone(),
        None => File::options().append(true).open(path),
    }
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
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        let output = Output::new(&path, Kind::Document, ForceFlag { force: true }).unwrap();
        output.write(|out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = output.write(|out| {
            out.write_all(b"new")?;
            anyhow::bail!("stopped")
        });
        assert_eq!(failed.unwrap_err().to_string(), "stopped");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
