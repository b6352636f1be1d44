//! Solves each pattern of letters once: `TO + GO = OUT` is the same riddle as `BE + WE = EAB`.
//!
//! A letter's *weight* is what it adds to the left side less the right, if it is 1. Sums whose
//! letters have the same weights, and start words alike, have the same solutions.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::Grade;
use super::block::{self, ABSENT, Column, Ends, LEADS};
use super::columns::Columns;
use super::grader::Grader;
use super::unique::UniquenessTest;
use super::words::Word;

/// For each letter, twice its weight, plus 1 if it starts a word; ascending.
type Pattern = [i32; MAX_LETTERS];

const MAX_LETTERS: usize = 10;
/// With its number, an unused slot. No weight is as great.
const NO_LETTER: i32 = i32::MAX - MAX_LETTERS as i32;
/// About 90 MB.
const MAX_REMEMBERED: usize = 1_800_000;

pub struct Patterns {
    base: u8,
    /// The grade of each pattern with one solution.
    verdicts: FxHashMap<Pattern, Option<Grade>>,
    /// The length of the longest addend. Sums that differ in it seldom share a pattern.
    length: usize,
    addends: Weights,
    /// For each letter of the list, where it is in the weights, if it is there.
    slots: Vec<u8>,
    columns: Columns,
    test: UniquenessTest,
    pair: Vec<Column>,
    ends: Ends,
    grader: Grader,
}

#[derive(Clone, Copy)]
struct Weights {
    /// The last slot takes all letters that are too many.
    letters: [u32; MAX_LETTERS + 1],
    entries: [i32; MAX_LETTERS + 1],
    /// Past `MAX_LETTERS` if the sum has no pattern.
    count: usize,
}

impl Weights {
    const NONE: Self =
        Self { letters: [u32::MAX; MAX_LETTERS + 1], entries: [0; MAX_LETTERS + 1], count: 0 };

    fn add(&mut self, word: &Word, sign: i32, base: u8, slots: &mut [u8]) {
        let (mut weight, mut slot) = (2 * sign, 0);
        for &letter in &word.places {
            slot = usize::from(slots[letter]);
            let is_new = self.letters[slot] != letter as u32;
            slot = select_unpredictable(is_new, self.count.min(MAX_LETTERS), slot);
            self.count += usize::from(is_new);
            (slots[letter], self.letters[slot]) = (slot as u8, letter as u32);
            self.entries[slot] = self.entries[slot].wrapping_add(weight);
            weight = weight.wrapping_mul(base.into());
        }
        self.entries[slot] |= i32::from(word.places.len() > 1);
    }

    /// `None` if two letters are alike, since they can swap their digits.
    fn pattern(&self) -> Option<Pattern> {
        // Counting the lesser entries sorts them without a branch to mispredict.
        let entries: Pattern = std::array::from_fn(|slot| {
            select_unpredictable(slot < self.count, self.entries[slot], NO_LETTER + slot as i32)
        });
        let (mut pattern, mut ranks) = ([0; MAX_LETTERS], 0);
        for entry in entries {
            let rank = entries.iter().map(|&other| u32::from(other < entry)).sum::<u32>();
            (pattern[rank as usize], ranks) = (entry, ranks | 1 << rank);
        }
        (ranks == (1 << MAX_LETTERS) - 1).then_some(pattern)
    }
}

impl Patterns {
    pub fn new(base: u8, letter_count: usize) -> Self {
        let (verdicts, slots) = (FxHashMap::default(), vec![0; letter_count]);
        Self {
            base,
            verdicts,
            length: 0,
            addends: Weights::NONE,
            slots,
            columns: Columns::new(base),
            test: UniquenessTest::default(),
            pair: Vec::new(),
            ends: Ends::new(base),
            grader: Grader::new(),
        }
    }

    pub fn set_addends(&mut self, addends: &[&Word]) {
        if self.length != addends[0].places.len() || self.verdicts.len() > MAX_REMEMBERED {
            self.length = addends[0].places.len();
            self.verdicts.clear();
        }
        self.addends = Weights::NONE;
        addends.iter().for_each(|word| self.addends.add(word, 1, self.base, &mut self.slots));
    }

    /// The addends are those last set.
    pub fn grade_if_unique(&mut self, addends: &[&Word], total: &Word) -> Option<Grade> {
        let mut weights = self.addends;
        weights.add(total, -1, self.base, &mut self.slots);
        let heaviest = i32::from(self.base).checked_pow(total.places.len() as u32);
        let fits =
            heaviest.and_then(|weight| weight.checked_mul(2 * addends.len() as i32)).is_some();
        let has_pattern = weights.count <= MAX_LETTERS && fits;
        let mut solve = || {
            if let [a, b] = addends
                && has_pattern
                && usize::from(self.base) <= block::MAX_BASE
                && total.places.len() > block::MAX_COLUMNS
            {
                lay_out([a, b, total], &self.slots, &mut self.pair);
                self.ends.is_unique(&self.pair).then(|| self.columns.set_up(addends, total))??;
            } else {
                self.columns.set_up(addends, total)?;
                self.test.passes(&self.columns).then_some(())?;
            }
            Some(self.grader.grade(&self.columns))
        };
        if !has_pattern {
            return solve();
        }
        *self.verdicts.entry(weights.pattern()?).or_insert_with(solve)
    }
}

/// Writes two addends and their total in columns, with each letter's slot for its number.
fn lay_out(words: [&Word; 3], slots: &[u8], columns: &mut Vec<Column>) {
    columns.clear();
    columns.resize(words[2].places.len(), [ABSENT; 3]);
    for (row, Word { places, .. }) in words.into_iter().enumerate() {
        columns.iter_mut().zip(places).for_each(|(column, &letter)| column[row] = slots[letter]);
        if places.len() > 1 {
            columns[places.len() - 1][row] |= LEADS;
        }
    }
}
