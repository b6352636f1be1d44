//! A sum as one linear equation for each column. The unknowns are numbered: letters, then carries.

use std::ops::Range;

use super::Unknown;
use crate::cryptarithm::sum::{Sum, Term, add_term};
use crate::cryptarithm::values::Values;
use crate::cryptarithm::{Error, Puzzle};

/// Each step looks at every pair of columns.
const MAX_COLUMNS: usize = 64;
const MAX_TERMS: usize = 1000;

/// `terms + constant = 0`, each term an unknown with its factor.
#[derive(Clone, Default)]
pub struct Linear {
    pub terms: Vec<(usize, i64)>,
    pub constant: i64,
}

impl Linear {
    pub fn factor(&self, unknown: usize) -> Option<i64> {
        self.terms.iter().find(|term| term.0 == unknown).map(|term| term.1)
    }

    /// This equation with `unknown` replaced by what `other`, where its factor is 1 or -1, says it is.
    pub fn substitute(&self, unknown: usize, other: &Self) -> Self {
        let times = -self.factor(unknown).unwrap_or(0) * other.factor(unknown).unwrap_or(0);
        let mut result = self.clone();
        for &(unknown, factor) in &other.terms {
            add_term(&mut result.terms, unknown, times * factor);
        }
        result.constant += times * other.constant;
        result
    }
}

pub struct Model<'a> {
    pub puzzle: &'a Puzzle,
    /// The rows above the line, then those below it, all with positive factors.
    pub sides: [Vec<Term<'a>>; 2],
    /// Whether words changed sides to get there.
    pub rearranged: bool,
    /// Units first.
    pub columns: Vec<Linear>,
    /// What each carry can be, whatever the digits.
    pub carries: Vec<Values>,
}

impl<'a> Model<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::NotExplained(format!("no explanation: {cause}"));
        let [equation] = &puzzle.equations[..] else {
            return Err(refuse("only a single equation can be explained"));
        };
        if puzzle.blanks() > 0 || !puzzle.long_products.is_empty() {
            return Err(refuse("blanks cannot be explained"));
        }
        let side = |side| Sum::of(&[(1, side)], puzzle.base);
        let (Some(left), Some(mut sum)) =
            (side(&equation.left), Sum::of_equation(equation, puzzle.base))
        else {
            return Err(refuse(
                "only sums and differences of words, or of their multiples, can be explained",
            ));
        };
        let is_left = |index| index < left.terms.len();
        let rearranged =
            sum.terms.iter().enumerate().any(|(i, term)| (term.factor > 0) != is_left(i));
        // The side with more to add goes above the line, so that carries are not negative.
        if sum.terms.iter().map(|term| term.factor).sum::<i64>() < 0 {
            sum.terms.iter_mut().for_each(|term| term.factor = -term.factor);
        }
        let mut model = Self {
            puzzle,
            sides: [1, -1].map(|sign| {
                let signed =
                    sum.terms.iter().map(|&term| Term { factor: sign * term.factor, ..term });
                signed.filter(|term| term.factor > 0).collect()
            }),
            rearranged,
            columns: Vec::new(),
            carries: Vec::new(),
        };
        let columns = sum.columns();
        let weight: i64 = sum.terms.iter().map(|term| term.factor.abs()).sum();
        if columns.len() > MAX_COLUMNS
            || sum.terms.len().max(weight.min(1 << 20) as usize) > MAX_TERMS
        {
            return Err(refuse(&format!(
                "the limits are {MAX_COLUMNS} columns and {MAX_TERMS} words"
            )));
        }
        let mut carry = (0, 0);
        for (place, column) in columns.iter().enumerate() {
            let mut terms = column.letters.clone();
            let carry_out = puzzle.letters.len() + place;
            if place > 0 {
                terms.push((carry_out - 1, 1));
            }
            if place + 1 < columns.len() {
                terms.push((carry_out, -i64::from(puzzle.base)));
                let (low, high) = column.carry_out(carry, puzzle.base, |_, factor| {
                    puzzle.all_digits().range_times(factor)
                });
                // A column that no digits satisfy has no range. It keeps one value, which a step refutes.
                carry = (low.min(high), high);
                if carry.0 < Values::LEAST || carry.1 > Values::GREATEST {
                    return Err(refuse(&format!("a carry could exceed {}", Values::GREATEST)));
                }
                model.carries.push(Values::between(carry.0, carry.1));
            }
            model.columns.push(Linear { terms, constant: column.constant });
        }
        Ok(model)
    }

    pub fn letters(&self) -> Range<usize> {
        0..self.puzzle.letters.len()
    }

    pub fn unknowns(&self) -> Range<usize> {
        0..self.letters().end + self.carries.len()
    }

    pub fn is_letter(&self, unknown: usize) -> bool {
        self.letters().contains(&unknown)
    }

    pub fn name(&self, unknown: usize) -> Unknown {
        match self.puzzle.letters.get(unknown) {
            Some(&letter) => Unknown::Letter(letter),
            None => Unknown::Carry(unknown - self.letters().end + 1),
        }
    }
}
