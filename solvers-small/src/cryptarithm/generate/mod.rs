//! Makes riddles: the sums of words from a list that have exactly one solution.

mod block;
mod columns;
mod join;
mod pattern;
mod sketch;
mod unique;
mod words;

use std::fmt;
use std::ops::ControlFlow;

use pattern::Patterns;
pub use words::WordList;
use words::{LetterSet, Word};

use super::Error;

/// How hard a [`Riddle`] is, by the cases of a derivation that reads one column at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Up to 6 cases.
    Easy,
    /// Up to 30 cases.
    Medium,
    /// More.
    Hard,
}

/// A sum with exactly one solution. It displays as `SEND + MORE = MONEY`.
#[derive(Clone, Copy)]
pub struct Riddle<'a> {
    addends: &'a [&'a Word],
    total: &'a Word,
    grade: Grade,
}

impl Riddle<'_> {
    /// How hard it is.
    pub fn grade(&self) -> Grade {
        self.grade
    }
}

impl fmt::Display for Riddle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, addend) in self.addends.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " + " }, addend.spelling)?;
        }
        write!(f, " = {}", self.total.spelling)
    }
}

impl WordList {
    /// The most words that a sum can add in this base.
    pub fn max_addends(base: u8) -> usize {
        sketch::MAX_TOTAL / usize::from(base.max(2))
    }

    /// Visits each sum of so many words that has exactly one solution, until `visit` breaks off.
    /// A word may be added more than once.
    pub fn riddles<B>(
        &self,
        addends: usize,
        base: u8,
        visit: impl FnMut(Riddle) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        super::puzzle::check_base(base)?;
        let most = Self::max_addends(base);
        if !(2..=most).contains(&addends) {
            return Err(Error::Options(format!("a sum in base {base} can add 2 to {most} words")));
        }
        let mut walk = SumWalk {
            words: &self.words,
            base,
            addends: Vec::with_capacity(addends),
            wanted: addends,
            patterns: Patterns::new(base, self.letter_count),
            visit,
        };
        Ok(walk.add_one_of(&self.words, 0))
    }
}

struct SumWalk<'a, V> {
    /// Short ones first.
    words: &'a [Word],
    base: u8,
    /// The longest first.
    addends: Vec<&'a Word>,
    wanted: usize,
    patterns: Patterns,
    visit: V,
}

impl<'a, B, V: FnMut(Riddle) -> ControlFlow<B>> SumWalk<'a, V> {
    fn has_digits_for(&self, letters: LetterSet) -> bool {
        letters.count_ones() <= self.base.into()
    }

    fn add_one_of(&mut self, choice: &'a [Word], letters: LetterSet) -> ControlFlow<B> {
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
        ControlFlow::Continue(())
    }

    fn try_totals(&mut self, letters: LetterSet) -> ControlFlow<B> {
        let shortest = self.addends[0].places.len();
        let longest = shortest + 1 + (self.wanted - 1).ilog(self.base.into()) as usize;
        let from = |length| self.words.partition_point(|word| word.places.len() < length);
        let totals = &self.words[from(shortest)..from(longest + 1)];
        self.patterns.set_addends(&self.addends);
        for total in totals {
            if self.has_digits_for(letters | total.letters)
                && let Some(grade) = self.patterns.grade_if_unique(&self.addends, total)
            {
                (self.visit)(Riddle { addends: &self.addends, total, grade })?;
            }
        }
        ControlFlow::Continue(())
    }
}
