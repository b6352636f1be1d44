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
        let mut answer = puzzle.solve(self.limit.min(room), is_stopped)?;
        let mut notes = puzzle.doubts.clone();
        if answer.count.min(self.limit as u64) > room as u64 {
            notes.push(format!("only {room} of the {} solutions are listed", answer.count));
        }
        let wants_numbers = answer.count == 0 && puzzle.may_want_numbers();
        let numbers = wants_numbers.then(|| puzzle.numbers()).flatten();
        if numbers.is_some() {
            (answer.count, answer.obstacle) = (1, None);
            notes.push("no different digits fit, so each picture is read as a whole number".into());
        } else if wants_numbers {
            notes.push("the pictures were tried as digits; as whole numbers, they are found only where the equations lead to one number after the other".into());
        }
        let mut report = Report { puzzle, answer, numbers, explanation: None, notes };
        match self.explain.then(|| report.explain()) {
            Some(Err(cause)) => report.notes.push(cause.to_string()),
            explanation => report.explanation = explanation.and_then(Result::ok),
        }
        Ok(report)
    }
}
