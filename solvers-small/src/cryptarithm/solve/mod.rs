//! Counts and lists a puzzle's solutions.

mod clock;
mod exact;
mod obstacle;
mod residue;
mod schedule;
mod search;

use std::time::Duration;

use super::values::Values;
use super::{Error, Puzzle};
pub(super) use clock::Clock;

/// What a search may use. By default there is no limit.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// How many solutions to keep. All are counted.
    pub keep: Option<usize>,
    /// When to give up with [`Error::TimeLimit`].
    pub time: Option<Duration>,
}

/// What a finished search found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
    /// one for each blank.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let width = self.digits.len().checked_div(self.kept).unwrap_or(0);
        (0..self.kept).map(move |index| &self.digits[index * width..][..width])
    }
}

impl Puzzle {
    /// Finds every solution.
    pub fn solve(&self, limits: Limits) -> Result<Answer, Error> {
        self.solve_until(limits, &|| false)
    }

    /// The same, but time is up once `is_stopped`. For quader's own crates only.
    #[doc(hidden)]
    pub fn solve_until(
        &self,
        limits: Limits,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Answer, Error> {
        let clock = Clock::start(limits.time, is_stopped);
        let allowed = self.allowed_digits();
        if let Some(obstacle) = obstacle::find(self, &allowed, clock)? {
            return Ok(Answer { obstacle: Some(obstacle), ..Answer::default() });
        }
        search::run(self, &schedule::Schedule::new(self, allowed), limits.keep, clock)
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
