//! Input that lists the names of puzzles, as `ls` and `find` write it.

use std::io::{BufRead, Read};
use std::iter;
use std::path::{Path, PathBuf};

use quader_engine::format::decode_text;
use quader_engine::{Row, source};

use super::folder::EXTENSIONS;

/// Longer than any system's longest path.
const LONGEST: u64 = 1 << 16;

/// What ends each name, if the input that has this `start` is a list.
pub fn separator(start: &[u8]) -> Option<u8> {
    let start = start.trim_ascii_start();
    let end = start.iter().position(|byte| matches!(byte, b'\n' | 0)).unwrap_or(start.len());
    let first = name(&start[..end])?;
    let text = first.to_string_lossy();
    let has = |known| first.extension().is_some_and(|it| it.eq_ignore_ascii_case(known));
    // A folder may be called `target`, but no statement is one word with a dot or a slash in it.
    let is_name = match text.contains(char::is_whitespace) {
        true => first.exists(),
        false if first.exists() => text.contains(['.', '/', '\\']) || source::is_built_in(&first),
        false => EXTENSIONS.into_iter().any(has) || source::is_built_in(&first),
    };
    (is_name && !text.starts_with(['{', '[', '<'])).then(|| *start.get(end).unwrap_or(&b'\n'))
}

/// Blank lines and comments name nothing.
fn name(line: &[u8]) -> Option<PathBuf> {
    let text = decode_text(line);
    let text = text.trim_matches(['\r', '\n', '\0']);
    let plain = if Path::new(text).exists() { text } else { text.trim().trim_matches('"') };
    // `-` is a file here: the list may be standard input itself.
    let path = if plain == "-" { "./-" } else { plain };
    (!(path.is_empty() || path.starts_with('#') || path.starts_with("//"))).then(|| path.into())
}

/// The names in the list called `label`, each as soon as it has come.
pub fn names(
    input: impl BufRead,
    separator: u8,
    label: String,
) -> impl Iterator<Item = Result<PathBuf, Row>> {
    let mut input = Some(input);
    let lines = iter::from_fn(move || {
        let mut line = Vec::new();
        let cause = match input.as_mut()?.take(LONGEST).read_until(separator, &mut line) {
            Ok(0) => return None,
            Ok(length) if (length as u64) < LONGEST => return Some(name(&line).map(Ok)),
            Ok(_) => "a name is too long".into(),
            Err(error) => error.to_string(),
        };
        input = None;
        Some(Some(Err(Row::failed(&label, format!("{label}: {cause}; the rest is not read")))))
    });
    lines.flatten()
}
