//! quader's own format, in which shapes are drawn as layers of characters.

mod comment;
mod dissection;
mod drawing;
mod layout;
pub(super) mod lists;
mod marks;
mod options;
mod pasted;
mod read;
mod words;
mod write;

pub(super) use drawing::cells_of_rows;
pub(super) use read::{is_statement, read};
pub use words::{Copies, parse_box};
pub use write::write_text;

/// What is written, and what a file that states no version is read as.
pub(super) const VERSION: u32 = 2;
