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
    digit_count: usize,
    /// What any letter or blank, and what any carry, is known to be.
    digits: Values,
    carries: Values,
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
        let is_signed = model.carries.iter().any(|carry| carry.1.min() < 0);
        let mut knowledge = Self {
            stated,
            letter_count: model.letters().end,
            digit_count: model.digits().end,
            digits: puzzle.all_digits(),
            carries: Values::between(if is_signed { Values::LEAST } else { 0 }, Values::GREATEST),
            taken: Values::default(),
        };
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
        equation.with_values(|unknown| self.fixed(unknown))
    }

    /// What a reader takes an unknown to be without being told.
    pub fn conceivable(&self, unknown: usize) -> Values {
        if unknown < self.digit_count { self.digits } else { self.carries }
    }

    /// The letters that have digits which were stated for `unknown`.
    pub fn rivals(&self, unknown: usize) -> impl Iterator<Item = usize> {
        let lost = self.stated(unknown) - self.open(unknown);
        (0..self.letter_count).filter(move |&it| self.fixed(it).is_some_and(|d| lost.contains(d)))
    }
}
