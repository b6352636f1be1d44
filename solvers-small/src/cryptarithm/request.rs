//! A puzzle as it was typed.

use super::{Error, Options, Puzzle, Report};
use crate::IsStopped;

/// More than ten letters can have.
const MAX_LISTED: usize = 4_000_000;
/// It keeps a list under 300 MB, however many blanks there are.
const MAX_LISTED_DIGITS: usize = 36 * MAX_LISTED;

/// A question about a cryptarithm.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// Its text, as [`Puzzle::parse`] reads it.
    pub puzzle: String,
    /// Its rules.
    pub options: Options,
    /// The most solutions to list. All are counted.
    pub limit: usize,
    /// Also derives the solutions step by step, if the puzzle is of a kind that can be explained.
    pub explain: bool,
}

impl Request {
    /// Counts the solutions.
    ///
    /// # Errors
    /// If the text is no puzzle, or the search `is_stopped` or meets too large a number.
    pub fn answer(&self, is_stopped: IsStopped) -> Result<Report, Error> {
        let puzzle = Puzzle::parse(&self.puzzle, &self.options)?;
        let room = MAX_LISTED.min(MAX_LISTED_DIGITS / puzzle.leads.len().max(1));
        let answer = puzzle.solve(self.limit.min(room), is_stopped)?;
        let mut notes = puzzle.doubts.clone();
        if answer.count.min(self.limit as u64) > room as u64 {
            notes.push(format!("only {room} of the {} solutions are listed", answer.count));
        }
        if answer.count == 0 && wants_numbers(&puzzle) {
            notes.push("each picture stands for one digit, so none can be 10 or more".into());
        }
        let explain = || puzzle.explain().map_err(|cause| notes.push(cause.to_string())).ok();
        let explanation = self.explain.then(explain).flatten();
        Ok(Report { puzzle, answer, explanation, notes })
    }
}

/// Whether it looks like the riddles in which each picture is a number, such as `🍎 + 🍎 = 20`.
fn wants_numbers(puzzle: &Puzzle) -> bool {
    let names: Vec<_> = puzzle.letters.iter().map(|&letter| puzzle.name(letter)).collect();
    let stands_alone =
        |word: &str| names.iter().all(|name| word == name || !word.contains(&**name));
    puzzle.base == 10
        && names.iter().any(|name| !name.starts_with(char::is_alphabetic))
        && puzzle.to_string().split([' ', ';']).all(stands_alone)
}
