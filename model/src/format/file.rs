//! Tells the formats apart by content, and reads a whole file.

use super::budget::Budget;
use super::error::{Fault, ReadError};
use super::json::{self, Open, records};
use super::markup::text_or_xml;
use super::problem::{Draft, Problem};
use super::{decode, dlx, library, sets, text};

/// Reads a puzzle file of any format, gzipped or not, and returns its problems: at least one.
/// `name` is the file's name, which appears in errors and names the problems that have no name.
/// An exact cover is told by a name that ends in `.dlx`, by a first line that starts with `|`, or
/// by a line of items with an option below it.
///
/// JSON may name built-in puzzles and sets here, but no files; [`read_with`] allows those.
///
/// # Errors
/// If the file is broken, empty or past a limit. A problem that is merely unusable has its own
/// error in [`Problem::puzzle`].
pub fn read(bytes: &[u8], name: &str) -> Result<Vec<Problem>, ReadError> {
    read_with(bytes, name, |name| {
        let unknown = || format!("{name:?} is not built in, and no file can be named from here");
        built_in(name).unwrap_or_else(|| Err(ReadError::plain(unknown()))).map(|one| vec![one])
    })
}

/// Like [`read`], where `open` gives the problems of each name or path that JSON mentions.
///
/// # Errors
/// As for [`read`].
pub fn read_with(bytes: &[u8], name: &str, open: Open) -> Result<Vec<Problem>, ReadError> {
    let drafts = content(bytes, name).and_then(|content| match content {
        Content::Drafts(drafts) => Ok(drafts),
        Content::Records(records, comments) => {
            let last = records.last().map(|record| record.0);
            let mut comments = comments.into_iter().peekable();
            let (mut reader, mut budget) = (json::Reader::new(open), Budget::default());
            let draft = |(line, text): records::Record| {
                let mut draft = reader.draft(&text, line);
                while let Some(above) = comments.next_if(|it| it.0 < line || Some(line) == last) {
                    draft.comment(&above.1);
                }
                let pieces = draft.puzzle.pieces.iter().map(|piece| piece.cells.len());
                let mut shapes = pieces.chain([draft.puzzle.target.cells.len()]);
                shapes
                    .try_for_each(|cells| budget.charge(cells))
                    .map_err(|it| Fault::at(line, it))?;
                Ok(draft)
            };
            records.into_iter().map(draft).collect()
        }
    });
    Ok(finish(drafts.map_err(|fault| fault.in_file(name))?, name))
}

pub(super) fn finish(drafts: Vec<Draft>, name: &str) -> Vec<Problem> {
    let several = drafts.len() > 1;
    let problems = drafts.into_iter().enumerate();
    problems.map(|(index, draft)| draft.finish(name, several.then_some(index))).collect()
}

/// What a file holds. JSON is left as text, as each record can be read by itself.
pub(super) enum Content {
    Drafts(Vec<Draft>),
    /// With the comments between them.
    Records(Vec<records::Record>, Vec<(usize, String)>),
}

pub(super) fn content(bytes: &[u8], name: &str) -> Result<Content, Fault> {
    let bytes = decode::unpack(bytes)?;
    let text = decode::decode(&bytes);
    if let Some((before, _)) = text.split_once('\0') {
        let cause = "a NUL byte: this is a binary file, or UTF-16 without a byte order mark";
        return Err(Fault::at(1 + before.matches('\n').count(), cause));
    }
    let text = decode::unfenced(&text);
    if dlx::is_marked(&text, name) {
        return Ok(Content::Drafts(vec![dlx::read(&text)?]));
    } else if let Some(records) = records::of_text(&text) {
        return Ok(Content::Records(records?, records::comments(&text)));
    }
    let drafts = match (text_or_xml(&text, text::VERSION), dlx::unmarked_items(&text, name)) {
        (drafts, None) => drafts?,
        (Err(_), Some(_)) => vec![dlx::read(&text)?],
        (Ok(drafts), Some(_)) if dlx::read(&text).is_err() => drafts,
        (Ok(_), Some(line)) => {
            let cause = "this may be an exact cover or a lettered dissection; start an exact cover \
                         with a line `|`, and a dissection with a line `puzzle NAME`";
            return Err(Fault::at(line, cause));
        }
    };
    Ok(Content::Drafts(drafts))
}

/// The built-in puzzle or the set that `name` stands for; `None` if it is not meant as one.
pub fn built_in(name: &str) -> Option<Result<Problem, ReadError>> {
    library::problem(name).map(Ok).or_else(|| {
        let set = sets::is_expression(name).then(|| sets::evaluate(name))?;
        Some(set.map_err(ReadError::plain).map(|set| {
            let mut draft = Draft::new("", None);
            (draft.puzzle, draft.note_equal) = (set, false);
            draft.finish(name, None)
        }))
    })
}
