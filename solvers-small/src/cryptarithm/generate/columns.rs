//! A sum of words as one equation for each column, in buffers that serve millions of sums.

use super::words::Word;

/// Bit `v` stands for the value `v`.
pub type ValueMask = u64;
/// A bit for each column.
pub type ColumnSet = u128;

/// The unknowns are the letters that occur, then the carries.
#[derive(Default)]
pub struct Columns {
    pub base: u8,
    /// Their numbers in the list.
    letters: Vec<usize>,
    /// For each unknown, what it can be.
    pub values: Vec<ValueMask>,
    /// For each unknown.
    pub columns_of: Vec<ColumnSet>,
    /// Unknowns with their factors, column after column, the positive ones of each first.
    terms: Vec<(usize, i32)>,
    /// Where each column starts among the terms, and where the last one ends.
    starts: Vec<usize>,
}

impl Columns {
    pub fn new(base: u8) -> Self {
        Self { base, ..Self::default() }
    }

    pub fn letter_count(&self) -> usize {
        self.letters.len()
    }

    pub fn width(&self) -> usize {
        self.starts.len() - 1
    }

    /// The terms that add up to 0 in a column.
    pub fn terms(&self, column: usize) -> &[(usize, i32)] {
        &self.terms[self.starts[column]..self.starts[column + 1]]
    }

    /// `None` if there are too many letters.
    pub fn set_up(&mut self, addends: &[&Word], total: &Word) -> Option<()> {
        let words = || addends.iter().map(|&word| (word, 1)).chain([(total, -1)]);
        self.letters.clear();
        for letter in words().flat_map(|(word, _)| &word.places) {
            if !self.letters.contains(letter) {
                self.letters.push(*letter);
            }
        }
        let (letters, width) = (self.letters.len(), total.places.len());
        if letters > self.base.into() {
            return None;
        }
        self.values.clear();
        self.values.resize(letters, (1 << self.base) - 1);
        self.values.resize(letters + width - 1, (1 << addends.len()) - 1);
        self.columns_of.clear();
        self.columns_of.resize(self.values.len(), 0);
        self.terms.clear();
        self.starts.clear();
        for place in 0..width {
            let start = self.terms.len();
            self.starts.push(start);
            self.terms.extend((place > 0).then(|| (letters + place - 1, 1)));
            for (word, sign) in words().filter(|(word, _)| place < word.places.len()) {
                let letter = self.letters.iter().position(|&l| l == word.places[place])?;
                if place > 0 && place + 1 == word.places.len() {
                    self.values[letter] &= !1;
                }
                match self.terms[start..].iter().position(|term| term.0 == letter) {
                    Some(at) if self.terms[start + at].1 == -sign => {
                        self.terms.remove(start + at);
                    }
                    Some(at) => self.terms[start + at].1 += sign,
                    None => self.terms.push((letter, sign)),
                }
            }
            self.terms
                .extend((place + 1 < width).then(|| (letters + place, -i32::from(self.base))));
            self.terms[start..].iter().for_each(|term| self.columns_of[term.0] |= 1 << place);
        }
        self.starts.push(self.terms.len());
        Some(())
    }
}

pub fn members(mut values: ValueMask) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let least = (values != 0).then(|| values.trailing_zeros())?;
        values &= values - 1;
        Some(least as i32)
    })
}
