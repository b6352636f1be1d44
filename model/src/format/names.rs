//! Names and comments, as they are kept and written.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use crate::Piece;

/// Characters kept of a name. One shape's name is copied into every problem that uses it.
const LONGEST: usize = 200;

/// `text` on one line, with nothing that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

/// Control characters, and the two others that XML forbids.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// A name as it is kept.
pub(super) fn tidy(name: &str) -> String {
    let end = name.char_indices().nth(LONGEST).map_or(name.len(), |(end, _)| end);
    printable(name[..end].trim_matches(|c: char| c.is_whitespace() || is_unprintable(c)))
}

/// The name of an unnamed problem; `index` is its place if the file has several.
pub(super) fn from_file(file: &str, index: Option<usize>) -> String {
    let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str());
    let stem = tidy(stem.unwrap_or(file));
    index.map_or_else(|| stem.clone(), |index| format!("{stem}-{index}"))
}

/// Gives each unnamed piece the first free name of A to Z, a to z, P53, P54 and so on.
pub(super) fn fill_in(pieces: &mut [Piece]) {
    if pieces.iter().all(|piece| !piece.name.is_empty()) {
        return;
    }
    let (unnamed, named): (Vec<_>, Vec<_>) =
        pieces.iter_mut().map(|piece| &mut piece.name).partition(|name| name.is_empty());
    let taken: HashSet<&str> = named.iter().map(|name| name.as_str()).collect();
    let letters = ('A'..='Z').chain('a'..='z').map(String::from);
    let all = letters.chain((53_u32..).map(|number| format!("P{number}")));
    for (name, free) in unnamed.into_iter().zip(all.filter(|name| !taken.contains(&**name))) {
        *name = free;
    }
}

/// Writes each line of `comment` after `sign`.
pub(super) fn write_comment(out: &mut impl Write, sign: &str, comment: &str) -> io::Result<()> {
    comment.lines().try_for_each(|line| {
        // A byte order mark would start a new file.
        let line = line.replace(|c| is_unprintable(c) && c != '\t' || c == '\u{feff}', " ");
        writeln!(out, "{}", format!("{sign} {line}").trim_end())
    })
}
