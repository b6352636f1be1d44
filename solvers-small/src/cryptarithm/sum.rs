//! Equations that only add and subtract multiples of words, taken apart into columns.

use num_integer::Integer;

use super::expression::{Expression, Symbol};

/// The most that the factors may add up to. It keeps every column total and carry far inside `i64`.
const MAX_WEIGHT: i64 = 1 << 40;

/// Terms that add up to 0.
pub struct Sum<'a> {
    pub terms: Vec<Term<'a>>,
}

#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub factor: i64,
    pub word: &'a [Symbol],
}

/// One place of a sum: `letters + constant + carry in = base * carry out`.
#[derive(Default)]
pub struct Column {
    /// Each letter once, with a factor other than 0.
    pub letters: Vec<(usize, i64)>,
    pub constant: i64,
}

impl<'a> Sum<'a> {
    /// The signed `parts` added up, if all are sums.
    pub fn of(parts: &[(i64, &'a Expression)], base: u8) -> Option<Self> {
        let mut sum = Self { terms: Vec::new() };
        for &(sign, part) in parts {
            sum.add(part, sign, base)?;
        }
        let weight = sum
            .terms
            .iter()
            .try_fold(0i64, |weight, term| weight.checked_add(term.factor.checked_abs()?))?;
        (weight <= MAX_WEIGHT).then_some(sum)
    }

    fn add(&mut self, expression: &'a Expression, mut factor: i64, base: u8) -> Option<()> {
        match expression {
            Expression::Word(word) => self.terms.push(Term { factor, word }),
            Expression::Sum(terms) => {
                for (sign, term) in terms {
                    self.add(term, factor.checked_mul(*sign)?, base)?;
                }
            }
            Expression::Product(parts) if parts.iter().all(|part| !part.divides) => {
                let multiplied =
                    parts.iter().position(|part| !part.value.is_literal()).unwrap_or(0);
                for (_, part) in parts.iter().enumerate().filter(|&(index, _)| index != multiplied)
                {
                    let literal = part.value.is_literal().then_some(&part.value)?;
                    factor = factor.checked_mul(literal.small_integer(base, &[])?)?;
                }
                self.add(&parts[multiplied].value, factor, base)?;
            }
            Expression::Product(_) | Expression::Power { .. } => return None,
        }
        Some(())
    }

    /// The columns, units first.
    pub fn columns(&self) -> Vec<Column> {
        let mut columns = Vec::new();
        let width = self.terms.iter().map(|term| term.word.len()).max().unwrap_or(0);
        columns.resize_with(width, Column::default);
        for term in &self.terms {
            for (column, symbol) in columns.iter_mut().zip(term.word.iter().rev()) {
                match *symbol {
                    Symbol::Digit(digit) => column.constant += term.factor * i64::from(digit),
                    Symbol::Letter(letter) => add_term(&mut column.letters, letter, term.factor),
                }
            }
        }
        columns
    }
}

/// Adds `factor` times `unknown` to a list that holds each unknown once and no factor 0.
pub fn add_term<T: Copy + PartialEq>(terms: &mut Vec<(T, i64)>, unknown: T, factor: i64) {
    match terms.iter().position(|&(known, _)| known == unknown) {
        Some(index) if terms[index].1 == -factor => drop(terms.remove(index)),
        Some(index) => terms[index].1 += factor,
        None if factor != 0 => terms.push((unknown, factor)),
        None => {}
    }
}

impl Column {
    /// The least and greatest carry out, from those of the carry in and of each `(letter, factor)`.
    pub fn carry_out(
        &self,
        carry_in: (i64, i64),
        base: u8,
        range: impl Fn(usize, i64) -> (i64, i64),
    ) -> (i64, i64) {
        let (mut low, mut high) = (carry_in.0 + self.constant, carry_in.1 + self.constant);
        for &(letter, factor) in &self.letters {
            let (least, greatest) = range(letter, factor);
            low += least;
            high += greatest;
        }
        (Integer::div_ceil(&low, &base.into()), Integer::div_floor(&high, &base.into()))
    }
}
