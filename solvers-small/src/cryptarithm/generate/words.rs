//! The words that riddles are made of.

use rustc_hash::FxHashMap;

use crate::cryptarithm::alphabet::Alphabet;
use crate::cryptarithm::read;

/// A bit for each letter. Past 128 letters some share one, so a count of bits is a lower bound.
pub type LetterSet = u128;

/// No sum of longer words can be explained.
const MAX_LENGTH: usize = 64;

/// Words, each once, whatever case they were typed in.
pub struct WordList {
    /// Short ones first.
    pub(super) words: Vec<Word>,
    pub(super) letter_count: usize,
    /// The indices of the entries that are no words.
    pub skipped: Vec<usize>,
}

#[derive(Clone)]
pub struct Word {
    pub spelling: String,
    /// The number of each letter, units first.
    pub places: Vec<usize>,
    pub letters: LetterSet,
}

impl WordList {
    /// Takes those of `entries` that are up to 64 letters or emoji and nothing else.
    pub fn new(entries: &[&str]) -> Self {
        let mut alphabet = Alphabet::default();
        let read: Vec<_> = entries.iter().map(|entry| read::word(entry, &mut alphabet)).collect();
        let mut numbers = FxHashMap::default();
        let (mut words, mut skipped) = (Vec::new(), Vec::new());
        for (index, word) in read.into_iter().enumerate() {
            let Some(word) = word.filter(|word| word.chars().count() <= MAX_LENGTH) else {
                skipped.push(index);
                continue;
            };
            let word: String = word.chars().map(|letter| alphabet.capital(letter)).collect();
            let number = |letter| {
                let next = numbers.len();
                *numbers.entry(letter).or_insert(next)
            };
            let places: Vec<_> = word.chars().rev().map(number).collect();
            let bits = places.iter().map(|letter| 1 << (letter % LetterSet::BITS as usize));
            let letters = bits.fold(0, |set, bit| set | bit);
            words.push(Word { spelling: alphabet.spell(&word).into_owned(), places, letters });
        }
        words.sort_by(|a, b| (a.places.len(), &b.spelling).cmp(&(b.places.len(), &a.spelling)));
        words.dedup_by(|a, b| a.places == b.places);
        Self { words, letter_count: numbers.len(), skipped }
    }

    /// The `count` words with the lowest `key` of their spelling.
    pub(super) fn lowest(&self, count: usize, key: impl Fn(&str) -> u64) -> Self {
        let mut indices = Vec::from_iter(0..self.words.len());
        indices.sort_by_cached_key(|&index| key(&self.words[index].spelling));
        indices.truncate(count);
        indices.sort_unstable();
        let words = indices.into_iter().map(|index| self.words[index].clone()).collect();
        Self { words, letter_count: self.letter_count, skipped: Vec::new() }
    }

    /// How many different words it has.
    pub fn count(&self) -> usize {
        self.words.len()
    }
}
