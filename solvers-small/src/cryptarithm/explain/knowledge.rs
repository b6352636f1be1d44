//! What is known about each letter, blank and carry at one point of a derivation.

use super::model::Model;
use super::polynomial::Polynomial;
use crate::cryptarithm::values::Values;

/// An unknown with the values left to it.
pub type Narrowing = (usize, Values);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Knowledge {
    /// For each unknown, what the last step about it stated.
    stated: Vec<Values>,
    letter_count: usize,
    /// The digits of the letters that are fixed.
    taken: Values,
}

impl Knowledge {
    /// What the puzzle states. A given 0 at the start of a word leaves its letter no value.
    pub fn initial(model: &Model) -> Self {
        let puzzle = model.puzzle;
        let letters = model.digits().map(|letter| {
            let digits =
                puzzle.given[letter].map_or(puzzle.all_digits(), |d| Values::one(d.into()));
            if puzzle.leads[letter] { digits - Values::one(0) } else { digits }
        });
        let stated = letters.chain(model.carries.iter().map(|carry| carry.1)).collect();
        let mut knowledge =
            Self { stated, letter_count: model.letters().end, taken: Values::default() };
        knowledge.learn(&[]);
        knowledge
    }

    pub fn learn(&mut self, narrowings: &[Narrowing]) {
        for &(unknown, values) in narrowings {
            self.stated[unknown] = values;
        }
        let fixed =
            self.stated[..self.letter_count].iter().filter(|values| values.single().is_some());
        self.taken = fixed.fold(Values::default(), |taken, &digit| taken | digit);
    }

    pub fn after(&self, narrowings: &[Narrowing]) -> Self {
        let mut knowledge = self.clone();
        knowledge.learn(narrowings);
        knowledge
    }

    pub fn with(&self, narrowing: Narrowing) -> Self {
        self.after(&[narrowing])
    }

    /// The least and greatest value of `sum`.
    pub fn range(&self, sum: &Polynomial) -> (i64, i64) {
        sum.range(|unknown| self.open(unknown).range_times(1))
    }

    pub fn stated(&self, unknown: usize) -> Values {
        self.stated[unknown]
    }

    pub fn fixed(&self, unknown: usize) -> Option<i64> {
        self.stated[unknown].single()
    }

    /// The stated values, less the digits that other letters have.
    pub fn open(&self, unknown: usize) -> Values {
        let stated = self.stated[unknown];
        if unknown < self.letter_count && stated.single().is_none() {
            stated - self.taken
        } else {
            stated
        }
    }

    /// The equation with the fixed unknowns put in.
    pub fn simplify(&self, equation: &Polynomial) -> Polynomial {
        let mut simple = Polynomial { constant: equation.constant, ..Polynomial::default() };
        for &(pair, factor) in &equation.products {
            let factor = pair.iter().filter_map(|&u| self.fixed(u)).product::<i64>() * factor;
            simple.add_product(factor, pair.map(|u| self.fixed(u).is_none().then_some(u)));
        }
        for &(unknown, factor) in &equation.terms {
            match self.fixed(unknown) {
                Some(value) => simple.constant += factor * value,
                None => simple.add_product(factor, [Some(unknown), None]),
            }
        }
        simple
    }
}
