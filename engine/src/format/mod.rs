//! Puzzle files, in and out: quader's text format and BurrTools' `.xmpuzzle`.
//!
//! ```
//! let file = "box 2x3\npiece D copies 3\n##\n";
//! let problems = quader_engine::format::read(file.as_bytes(), "dominoes.txt")?;
//! assert_eq!(problems[0].name, "dominoes");
//! assert_eq!(problems[0].puzzle.clone()?.pieces[0].max, 3);
//! # Ok::<(), quader_engine::format::ReadError>(())
//! ```

mod budget;
mod choose;
mod decode;
mod equal;
mod error;
pub(crate) mod json;
pub(crate) mod library;
pub(crate) mod names;
mod problem;
mod text;
mod xmpuzzle;

pub use choose::{choose, common_pieces};
pub use decode::decode_text;
pub use error::{ReadError, Warning, WriteError};
pub use problem::Problem;
pub use text::{Copies, parse_box, write_text};
pub use xmpuzzle::{SolutionWriter, write_xmpuzzle};

use error::Fault;

/// Reads a puzzle file of either format, gzipped or not, and returns its problems: at least one.
/// `name` is the file's name, which appears in errors and names the problems that have no name.
///
/// # Errors
/// If the file is broken, empty or past a limit. A problem that is merely unusable has its own
/// error in [`Problem::puzzle`].
pub fn read(bytes: &[u8], name: &str) -> Result<Vec<Problem>, ReadError> {
    let drafts = drafts(bytes).map_err(|fault| fault.in_file(name))?;
    let several = drafts.len() > 1;
    let problems = drafts.into_iter().enumerate();
    Ok(problems.map(|(index, draft)| draft.finish(name, several.then_some(index))).collect())
}

fn drafts(bytes: &[u8]) -> Result<Vec<problem::Draft>, Fault> {
    let bytes = decode::unpack(bytes)?;
    let text = decode::decode(&bytes);
    if let Some((before, _)) = text.split_once('\0') {
        let cause = "a NUL byte: this is a binary file, or UTF-16 without a byte order mark";
        return Err(Fault::at(1 + before.matches('\n').count(), cause));
    }
    match text.trim_start().chars().next() {
        None => Err(Fault::whole("the file is empty")),
        Some('<') => xmpuzzle::read(&text),
        Some(_) => text::read(&text, &library::set),
    }
}
