//! The puzzle files of a folder and of those below it, by name.

use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use quader_engine::Unusable;
use walkdir::{DirEntry, WalkDir};

use crate::files::input::label;
use crate::process::exit;

pub(super) const EXTENSIONS: [&str; 6] = ["quader", "xmpuzzle", "dlx", "txt", "xml", "gz"];
/// A large folder is walked several times, each for the next so many files, to keep memory flat.
const PAGE: usize = 10_000;
/// In a huge one the pages grow, to keep the time in proportion.
const MOST_PAGES: usize = 16;

/// A file, or a folder with the reason why it cannot be listed.
type Found = (PathBuf, Option<Box<str>>);

fn walk(root: &Path, extensions: &[&str]) -> impl Iterator<Item = Found> {
    let is_wanted = move |entry: &DirEntry| {
        let has = |known| entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case(known));
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (entry.file_type().is_dir() || extensions.iter().any(has))
    };
    let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_wanted);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => is_readable(&entry).then(|| (entry.into_path(), None)),
        Err(error) => Some((error.path().unwrap_or(root).into(), Some(error.to_string().into()))),
    })
}

/// False for a pipe or a device, which could wait for ever. A broken link gets the row of an error.
fn is_readable(entry: &DirEntry) -> bool {
    entry.file_type().is_file() || fs::metadata(entry.path()).map_or(true, |end| end.is_file())
}

fn sorted(root: PathBuf, mut page_length: usize) -> impl Iterator<Item = Found> {
    let mut after = Some(PathBuf::new());
    let pages = iter::from_fn(move || {
        let (last, mut page, mut count) = (after.take()?, BinaryHeap::new(), 0);
        for found in walk(&root, &EXTENSIONS).filter(|found| found.0 > last) {
            count += 1;
            page.push(found);
            _ = (count > page_length).then(|| page.pop());
        }
        after = page.peek().filter(|_| count > page_length).map(|last| last.0.clone());
        page_length = page_length.max(count / MOST_PAGES);
        Some(page.into_sorted_vec())
    });
    pages.flatten()
}

/// Leaves out the file `ignored`. A folder that cannot be listed, or a `root` with no puzzle file,
/// gives the row of an error.
pub fn files(
    root: PathBuf,
    ignored: Option<PathBuf>,
) -> impl Iterator<Item = Result<PathBuf, Unusable>> {
    let is_ignored = move |path: &Path| {
        let namesake = ignored.as_deref().filter(|other| other.file_name() == path.file_name());
        namesake.is_some_and(|other| fs::canonicalize(other).ok() == fs::canonicalize(path).ok())
    };
    // Results, shards and records are JSON too, so such a file is a puzzle only if it is named.
    if let Some((path, _)) = walk(&root, &["json", "jsonl"]).find(|found| found.1.is_none()) {
        let example = label(&path);
        exit::note(format_args!("note: JSON files such as {example} are counted only if named"));
    }
    let cause = format!("the folder has no file that ends in .{}", EXTENSIONS.join(", ."));
    let mut all = sorted(root.clone(), PAGE).filter(move |found| !is_ignored(&found.0));
    let first = all.next().unwrap_or((root, Some(cause.into())));
    iter::once(first).chain(all).map(|(path, fault)| match fault {
        Some(cause) => Err(Unusable::new(label(&path), cause)),
        None => Ok(path),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_join_up_in_the_order_of_the_names() {
        let folder = tempfile::tempdir().unwrap();
        let paths: Vec<_> = (10..31).map(|n| folder.path().join(format!("{n}.txt"))).collect();
        paths.iter().for_each(|path| fs::write(path, "").unwrap());
        assert_eq!(Vec::from_iter(sorted(folder.path().into(), 3).map(|found| found.0)), paths);
    }
}
