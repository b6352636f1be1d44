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
use std::time::Duration;

use pattern::Patterns;
pub use words::WordList;
use words::{LetterSet, Word};

use super::Error;
use super::solve::Clock;

/// So many words are tried between two looks at the clock.
const WORDS_PER_LOOK: u64 = 64;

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
    /// A word may be added more than once. Past `time`, it ends with [`Error::TimeLimit`].
    pub fn riddles<B>(
        &self,
        addends: usize,
        base: u8,
        time: Option<Duration>,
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
            clock: Clock::start(time, &|| false),
            tried: 0,
            found: 0,
        };
        match walk.add_one_of(&self.words, 0) {
            ControlFlow::Continue(()) => Ok(ControlFlow::Continue(())),
            ControlFlow::Break(Some(value)) => Ok(ControlFlow::Break(value)),
            ControlFlow::Break(None) => Err(Error::TimeLimit(walk.found)),
        }
    }
}

/// It breaks off with `None` when the time is up.
struct SumWalk<'a, V> {
    /// Short ones first.
    words: &'a [Word],
    base: u8,
    /// The longest first.
    addends: Vec<&'a Word>,
    wanted: usize,
    patterns: Patterns,
    visit: V,
    clock: Clock<'a>,
    tried: u64,
    found: u64,
}

impl<'a, B, V: FnMut(Riddle) -> ControlFlow<B>> SumWalk<'a, V> {
    fn has_digits_for(&self, letters: LetterSet) -> bool {
        letters.count_ones() <= self.base.into()
    }

    fn watch_clock(&mut self) -> ControlFlow<Option<B>> {
        self.tried += 1;
        match self.tried.is_multiple_of(WORDS_PER_LOOK) && self.clock.has_run_out() {
            true => ControlFlow::Break(None),
            false => ControlFlow::Continue(()),
        }
    }

    fn add_one_of(&mut self, choice: &'a [Word], letters: LetterSet) -> ControlFlow<Option<B>> {
        self.watch_clock()?;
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

    fn try_totals(&mut self, letters: LetterSet) -> ControlFlow<Option<B>> {
        let shortest = self.addends[0].places.len();
        let longest = shortest + 1 + (self.wanted - 1).ilog(self.base.into()) as usize;
        let from = |length| self.words.partition_point(|word| word.places.len() < length);
        let totals = &self.words[from(shortest)..from(longest + 1)];
        self.patterns.set_addends(&self.addends);
        for total in totals {
            if !self.has_digits_for(letters | total.letters) {
                continue;
            }
            self.watch_clock()?;
            if let Some(grade) = self.patterns.grade_if_unique(&self.addends, total) {
                self.found += 1;
                (self.visit)(Riddle { addends: &self.addends, total, grade }).map_break(Some)?;
            }
        }
        ControlFlow::Continue(())
    }
}
