//! Makes riddles: the sums of words from a list that have exactly one solution.

mod block;
mod columns;
mod grader;
mod join;
mod pattern;
mod selection;
mod unique;
mod words;

use anyhow::{Result, ensure};
use pattern::Patterns;
pub use selection::Selection;
use serde::{Deserialize, Serialize};
pub use words::WordList;
use words::{LetterSet, Word};

use super::{Error, Options, Puzzle};
use crate::IsStopped;

/// So many words are tried between two calls of `is_stopped`.
const WORDS_PER_CHECK: u64 = 64;

/// How hard a [`Riddle`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// The explanation is short, and each of its steps can be checked in the head.
    Easy,
    /// A derivation that reads one column at a time has up to 30 cases.
    Medium,
    /// More.
    Hard,
}

/// A sum with exactly one solution.
#[derive(Clone, Serialize)]
pub struct Riddle {
    /// How hard it is.
    pub grade: Grade,
    /// Such as `SEND + MORE = MONEY`.
    pub puzzle: String,
}

/// Takes a riddle. An error ends the search.
type Visit<'a> = &'a mut dyn FnMut(Riddle) -> Result<()>;

impl WordList {
    /// Visits each sum of `wanted` words that has exactly one solution. A word may be added more
    /// than once. Once it `is_stopped`, it ends with [`Error::TimeLimit`].
    fn riddles(&self, wanted: usize, base: u8, is_stopped: IsStopped, visit: Visit) -> Result<()> {
        let (words, addends) = (&self.words[..], Vec::new());
        let patterns = Patterns::new(base, self.letter_count);
        SumWalk { words, base, addends, wanted, patterns, visit, is_stopped, tried: 0 }
            .add_one_of(words, 0)
    }
}

struct SumWalk<'a> {
    /// Short ones first.
    words: &'a [Word],
    base: u8,
    /// The longest first.
    addends: Vec<&'a Word>,
    wanted: usize,
    patterns: Patterns,
    visit: Visit<'a>,
    is_stopped: IsStopped<'a>,
    tried: u64,
}

impl<'a> SumWalk<'a> {
    fn has_digits_for(&self, letters: LetterSet) -> bool {
        letters.count_ones() <= self.base.into()
    }

    fn check_stop(&mut self) -> Result<()> {
        self.tried += 1;
        let is_due = self.tried.is_multiple_of(WORDS_PER_CHECK);
        ensure!(!(is_due && (self.is_stopped)()), Error::TimeLimit(0));
        Ok(())
    }

    fn add_one_of(&mut self, choice: &'a [Word], letters: LetterSet) -> Result<()> {
        self.check_stop()?;
        if self.addends.len() == self.wanted {
            return self.try_totals(letters);
        }
        for (index, word) in choice.iter().enumerate() {
            if self.has_digits_for(letters | word.letters) {
                self.addends.push(word);
                self.add_one_of(&choice[..=index], letters | word.letters)?;
                self.addends.pop();
            }
        }
        Ok(())
    }

    fn try_totals(&mut self, letters: LetterSet) -> Result<()> {
        let shortest = self.addends[0].places.len();
        let longest = shortest + 1 + (self.wanted - 1).ilog(self.base.into()) as usize;
        let from = |length| self.words.partition_point(|word| word.places.len() < length);
        let totals = &self.words[from(shortest)..from(longest + 1)];
        self.patterns.set_addends(&self.addends);
        for total in totals {
            if !self.has_digits_for(letters | total.letters) {
                continue;
            }
            self.check_stop()?;
            if let Some(mut grade) = self.patterns.grade_if_unique(&self.addends, total) {
                let addends = Vec::from_iter(self.addends.iter().map(|word| &*word.spelling));
                let puzzle = format!("{} = {}", addends.join(" + "), total.spelling);
                // The quick grade only says which sums are worth explaining.
                let rules = Options { base: self.base, ..Options::default() };
                if grade == Grade::Easy
                    && !Puzzle::parse(&puzzle, &rules).is_ok_and(|it| it.is_easy())
                {
                    grade = Grade::Medium;
                }
                (self.visit)(Riddle { grade, puzzle })?;
            }
        }
        Ok(())
    }
}
