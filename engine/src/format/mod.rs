//! Puzzle files, in and out: quader's text format, JSON, BurrTools' `.xmpuzzle` and Knuth's `.dlx`.
//!
//! ```
//! let file = "box 2x3\npiece D copies 3\n##\n";
//! let problems = quader_engine::format::read(file.as_bytes(), "dominoes.txt")?;
//! assert_eq!(problems[0].name, "dominoes");
//! assert_eq!(problems[0].puzzle.clone()?.pieces[0].max, 3);
//! # Ok::<(), quader_engine::format::ReadError>(())
//! ```

mod budget;
pub(crate) mod choose;
mod decode;
mod dlx;
mod error;
pub(crate) mod file;
mod json;
pub(crate) mod library;
mod markup;
mod names;
mod problem;
pub(crate) mod sets;
pub(crate) mod stream;
mod text;
mod xmpuzzle;

pub use crate::puzzle::ExactCover;
pub use decode::decode_text;
pub use dlx::write_dlx;
pub use error::{ReadError, Warning, WriteError};
pub use file::read;
pub use json::{SolutionLines, write_json};
pub use problem::Problem;
pub use text::{Copies, parse_box, write_text};
pub use xmpuzzle::{SolutionWriter, write_xmpuzzle};
