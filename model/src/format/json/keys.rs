//! Makes or changes a puzzle by keys that a program gives. No user has seen their text, so a message
//! names the key and not the line.

use super::read::{Open, Reader, parse};
use crate::Puzzle;
use crate::format::problem::Draft;
use crate::format::{Problem, ReadError};

/// Each key of the JSON form with its value, as JSON on one line.
pub type Keys = [(String, String)];

/// `base`, or else a blank puzzle, with `keys` and with those of the `earlier` keys that these do
/// not replace. `open` gives the problems of each name or path that they mention.
///
/// # Errors
/// If a key is unknown or does not suit the puzzle.
pub fn with_keys(
    base: Option<&Puzzle>,
    earlier: &Keys,
    keys: &Keys,
    open: Open,
) -> Result<Problem, Box<dyn std::error::Error>> {
    let is_target = |key: &str| matches!(key, "box" | "target");
    let is_replaced =
        |old| keys.iter().any(|(new, _)| old == new || is_target(old) && is_target(new));
    let all = Vec::from_iter(earlier.iter().filter(|(key, _)| !is_replaced(key)).chain(keys));
    // With a line for each key, the line of a fault tells its key.
    let lines = all.iter().map(|(key, value)| format!("{}:{value}", serde_json::json!(key)));
    let form = parse(&format!("{{{}}}", Vec::from_iter(lines).join(",\n"))).map_err(|error| {
        let (key, message) = (&all[error.line().clamp(1, all.len()) - 1].0, error.to_string());
        let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
        ReadError::plain(format!("{key}: {cause}"))
    })?;
    let mut draft = Draft::new("", None);
    if let Some(base) = base {
        base.require_shapes()?;
        draft.puzzle.clone_from(base);
        draft.puzzle.colour_fits.retain(|_| form.colour_fits.is_none());
    }
    Reader::new(open).fill(&mut draft, form)?;
    if draft.puzzle.name.is_empty() {
        draft.puzzle.name = "puzzle".into();
    }
    Ok(draft.finish("", None))
}
