//! Puzzle files, in and out: quader's text format, JSON, BurrTools' `.xmpuzzle` and Knuth's `.dlx`.
//!
//! ```
//! let file = "box 2x3\npiece D copies 3\n##\n";
//! let problems = quader_model::format::read(file.as_bytes(), "dominoes.txt")?;
//! assert_eq!(problems[0].name, "dominoes");
//! assert_eq!(problems[0].puzzle.clone()?.pieces[0].max, 3);
//! # Ok::<(), quader_model::format::ReadError>(())
//! ```

mod budget;
mod choose;
mod decode;
mod dlx;
mod error;
mod file;
mod json;
pub(crate) mod library;
mod markup;
mod names;
mod problem;
pub(crate) mod sets;
mod stream;
mod text;
mod xmpuzzle;

pub use choose::{choose, common_pieces};
pub use decode::decode_text;
pub use dlx::{exact_cover, write_exact_cover};
pub use error::{ReadError, Warning, WriteError};
pub use file::{built_in, read, read_with};
pub use json::{SolutionLines, read_solution, with_keys, write_json};
pub use problem::Problem;
pub use stream::problems;
pub use text::{Copies, parse_box, write_text};
pub use xmpuzzle::{SolutionWriter, write_xmpuzzle};
