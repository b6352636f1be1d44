//! Solves each pattern of letters once: `TO + GO = OUT` is the same riddle as `BE + WE = EAB`.
//!
//! A letter's *weight* is what it adds to the left side less the right, if it is 1. Sums whose
//! letters have the same weights, and start words alike, have the same solutions.

use rustc_hash::FxHashMap;

use super::Grade;
use super::columns::Columns;
use super::sketch::Sketch;
use super::unique::UniquenessTest;
use super::words::Word;

/// For each letter, twice its weight, plus 1 if it starts a word; ascending.
type Pattern = [i32; MAX_LETTERS];

const MAX_LETTERS: usize = 10;
const NO_LETTER: i32 = i32::MAX;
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
    sketch: Sketch,
}

#[derive(Clone, Copy)]
struct Weights {
    letters: [usize; MAX_LETTERS],
    pattern: Pattern,
    /// Past `MAX_LETTERS` if the sum has no pattern.
    count: usize,
}

impl Weights {
    const NONE: Self =
        Self { letters: [0; MAX_LETTERS], pattern: [NO_LETTER; MAX_LETTERS], count: 0 };

    fn add(&mut self, word: &Word, sign: i32, base: u8, slots: &mut [u8]) {
        let (mut weight, mut slot) = (2 * sign, 0);
        for &letter in &word.places {
            slot = usize::from(slots[letter]);
            if slot >= self.count.min(MAX_LETTERS) || self.letters[slot] != letter {
                (slot, self.count) = (self.count, self.count + 1);
                if slot >= MAX_LETTERS {
                    return;
                }
                (slots[letter], self.letters[slot], self.pattern[slot]) = (slot as u8, letter, 0);
            }
            self.pattern[slot] = self.pattern[slot].wrapping_add(weight);
            weight = weight.wrapping_mul(base.into());
        }
        self.pattern[slot] |= i32::from(word.places.len() > 1);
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
            sketch: Sketch::new(),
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
        let mut solve = || {
            self.columns.set_up(addends, total)?;
            self.test.passes(&self.columns).then(|| self.sketch.grade(&self.columns))
        };
        if weights.count > MAX_LETTERS || !fits {
            return solve();
        }
        let pattern = &mut weights.pattern[..weights.count];
        pattern.sort_unstable();
        // Two letters that are alike can swap their digits.
        if pattern.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        *self.verdicts.entry(weights.pattern).or_insert_with(solve)
    }
}
