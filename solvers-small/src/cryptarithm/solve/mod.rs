//! Counts and lists a puzzle's solutions.

mod exact;
mod obstacle;
mod residue;
mod schedule;
mod search;

use super::values::Values;
use super::{Error, Puzzle};
use crate::IsStopped;

/// What a finished search found.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The exact number of solutions.
    pub count: u64,
    /// Why there is no solution, where that is plain without a search.
    pub obstacle: Option<String>,
    kept: usize,
    /// The kept solutions, end to end.
    digits: Vec<u8>,
}

impl Answer {
    /// The solutions that were kept, each with one digit for each of [`Puzzle::letters`], and then
    /// one for each blank. They ascend, as the order of the search changes between versions.
    pub fn solutions(&self) -> Vec<&[u8]> {
        let width = self.digits.len().checked_div(self.kept).unwrap_or(0);
        let mut all = Vec::from_iter((0..self.kept).map(|it| &self.digits[it * width..][..width]));
        all.sort_unstable();
        all
    }
}

impl Puzzle {
    /// Counts every solution, and will `keep` so many. Once it `is_stopped`, it gives no count.
    pub fn solve(&self, keep: usize, is_stopped: IsStopped) -> Result<Answer, Error> {
        let allowed = self.allowed_digits();
        if let Some(obstacle) = obstacle::find(self, &allowed, is_stopped)? {
            return Ok(Answer { obstacle: Some(obstacle), ..Answer::default() });
        }
        search::run(self, &schedule::Schedule::new(self, allowed), keep, is_stopped)
    }

    /// For each letter and blank, the digits that its place in the words and the given letters leave it.
    fn allowed_digits(&self) -> Vec<Values> {
        let one = |digit: u8| Values::one(digit.into());
        let taken = self.given[..self.letters.len()].iter().flatten();
        let free = taken.fold(self.all_digits(), |set, &d| set - one(d));
        let allowed = |index: usize| {
            let open = if index < self.letters.len() { free } else { self.all_digits() };
            let digits = self.given[index].map_or(open, one);
            if self.leads[index] { digits - one(0) } else { digits }
        };
        (0..self.leads.len()).map(allowed).collect()
    }
}
