//! quader's own format, in which shapes are drawn as layers of characters.

mod comment;
mod drawing;
mod options;
mod read;
mod words;
mod write;

pub(super) use read::read;
pub use words::{Copies, parse_box};
pub use write::write_text;

const VERSION: u32 = 1;
