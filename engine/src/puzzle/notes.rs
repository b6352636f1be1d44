//! What a designer keeps with a puzzle, with no effect on any result.

use std::sync::Arc;

/// A puzzle's comment and the look of its colours. All problems of a file share them.
///
/// Puzzles that differ only in their notes are equal, and so all notes compare equal.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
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
