//! What a designer keeps with a puzzle, with no effect on any result.

use std::sync::Arc;

use super::Piece;

/// A puzzle's comment and the look of its colours. All problems of an `.xmpuzzle` share them.
///
/// Puzzles that differ only in their notes are equal, and so all notes compare equal.
#[derive(Clone, Debug, Default, Eq)]
pub struct Notes {
    /// Free text; empty for none.
    pub comment: Arc<str>,
    /// Whether BurrTools shows the comment as it opens the file.
    pub popup: bool,
    /// Red, green and blue of the colours from 1 on. It may end before the highest in use.
    pub palette: Arc<[[u8; 3]]>,
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How a file gave a piece. Like notes, all origins compare equal.
#[derive(Clone, Debug, Default, Eq)]
pub struct Origin {
    /// The comments that stood with it.
    pub comment: Arc<str>,
    /// Whether its name was made up, so that it does not tell the piece from an equal one.
    pub is_unnamed: bool,
    /// The equal pieces without names that it was merged from.
    pub entries: Arc<[Piece]>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The comments that are not empty, one below the other.
pub(crate) fn joined<'a>(comments: impl IntoIterator<Item = &'a str>) -> Arc<str> {
    Vec::from_iter(comments.into_iter().filter(|comment| !comment.is_empty())).join("\n").into()
}
