//! Input that lists the names of puzzles, as `ls` and `find` write it.

use std::io::{self, BufRead, Read};
use std::iter;
use std::path::{Path, PathBuf};

use quader_engine::Unusable;
use quader_engine::format::decode_text;
use quader_engine::native::source;

use super::folder::EXTENSIONS;

/// Longer than any system's longest path.
const LONGEST: usize = 1 << 16;

/// What may end a name: a line's end, or a NUL as from `find -print0`.
const ENDS: &[u8] = b"\n\r\0";

/// Reads `input` up to its first line that is no comment. Gives what was read, and if the input
/// is a list, what ends its names.
pub fn start(input: &mut impl BufRead) -> (Vec<u8>, Option<&'static [u8]>) {
    let mut start = Vec::new();
    while start.len() < LONGEST {
        let from = start.len();
        if read_name(input, ENDS, &mut start).is_err() || start.len() == from {
            break;
        } else if let Some(first) = name(&start[from..]) {
            let (of_lines, nul) = ENDS.split_at(2);
            let ends = if start.ends_with(nul) { nul } else { of_lines };
            return (start, is_name(&first).then_some(ends));
        }
    }
    (start, None)
}

/// Adds the bytes up to and with one of `ends` to `line`, but no more than the longest name.
fn read_name(input: &mut impl BufRead, ends: &[u8], line: &mut Vec<u8>) -> io::Result<()> {
    for byte in input.bytes().take(LONGEST) {
        line.push(byte?);
        if ends.iter().any(|&end| line.ends_with(&[end])) {
            break;
        }
    }
    Ok(())
}

fn is_name(first: &Path) -> bool {
    let text = first.to_string_lossy();
    let has = |known| first.extension().is_some_and(|it| it.eq_ignore_ascii_case(known));
    // A folder may be called `target`, but no statement is one word with a dot or a slash in it.
    let is_name = match text.contains(char::is_whitespace) {
        true => first.exists(),
        false if first.exists() => text.contains(['.', '/', '\\']) || source::is_built_in(first),
        false => EXTENSIONS.into_iter().any(has) || source::is_built_in(first),
    };
    is_name && !text.starts_with(['{', '[', '<'])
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
    ends: &'static [u8],
    label: String,
) -> impl Iterator<Item = Result<PathBuf, Unusable>> {
    let mut input = Some(input);
    let lines = iter::from_fn(move || {
        let mut line = Vec::new();
        let cause = match read_name(input.as_mut()?, ends, &mut line) {
            Ok(()) if line.is_empty() => return None,
            Ok(()) if line.len() < LONGEST => return Some(name(&line).map(Ok)),
            Ok(()) => "a name is too long".into(),
            Err(error) => error.to_string(),
        };
        input = None;
        Some(Some(Err(Unusable::new(&label, format!("{label}: {cause}; the rest is not read")))))
    });
    lines.flatten()
}
