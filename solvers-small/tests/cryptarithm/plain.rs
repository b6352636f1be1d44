//! An independent solver: it tries every assignment on a tree that the tests build themselves.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Pow, ToPrimitive, Zero};
use quader_solvers_small::cryptarithm::Options;

pub enum Tree {
    Word(String),
    Operation(Box<Tree>, char, Box<Tree>),
}

impl Tree {
    pub fn join(self, operator: char, right: Self) -> Self {
        Self::Operation(Box::new(self), operator, Box::new(right))
    }

    /// The value as a numerator and a denominator; for `=` and `;`, 0 if the equations hold.
    /// Exponents must be small integers. To reduce the fractions would take most of the time.
    pub fn value(&self, base: u8, digit: &impl Fn(char) -> u8) -> Option<(BigInt, BigInt)> {
        let ((a, b), operator, (c, d)) = match self {
            Self::Word(word) => {
                let number =
                    word.chars().fold(0, |n, c| n * u128::from(base) + u128::from(digit(c)));
                return Some((number.into(), 1.into()));
            }
            Self::Operation(left, ';', right) => {
                left.value(base, digit).filter(|value| value.0.is_zero())?;
                return right.value(base, digit);
            }
            Self::Operation(left, operator, right) => {
                (left.value(base, digit)?, operator, right.value(base, digit)?)
            }
        };
        let value = match operator {
            '+' if b == d => (a + c, b),
            '-' | '=' if b == d => (a - c, b),
            '+' => (a * &d + c * &b, b * d),
            '-' | '=' => (a * &d - c * &b, b * d),
            '*' => (a * c, b * d),
            '/' => (a * d, b * c),
            _ => {
                let exponent = (c / d).to_i32().unwrap();
                let [a, b] = [a, b].map(|part| Pow::pow(part, exponent.unsigned_abs()));
                if exponent < 0 { (b, a) } else { (a, b) }
            }
        };
        (!value.1.is_zero()).then_some(value)
    }

    /// The text for the reader under test.
    pub fn typed(&self) -> String {
        self.to_string().replace(char::is_lowercase, "?")
    }

    /// Turns the places for which `blank` gives a small letter into that letter.
    pub fn hide(&mut self, blank: &mut impl FnMut() -> Option<char>) {
        match self {
            Self::Word(word) => *word = word.chars().map(|c| blank().unwrap_or(c)).collect(),
            Self::Operation(left, _, right) => {
                left.hide(blank);
                right.hide(blank);
            }
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "{word}"),
            Self::Operation(left, operator @ ('=' | ';'), right) => {
                write!(f, "{left}{operator}{right}")
            }
            Self::Operation(left, operator, right) => write!(f, "({left}{operator}{right})"),
        }
    }
}

/// All solutions in ascending order, with the letters in order of appearance.
/// Small letters stand for blanks, which come last.
pub fn solutions(puzzle: &Tree, options: &Options) -> Vec<Vec<u8>> {
    let text = puzzle.to_string();
    let mut letters = Vec::new();
    for c in text.chars().filter(|c| c.is_alphabetic()) {
        if !letters.contains(&c) {
            letters.push(c);
        }
    }
    letters.sort_by_key(|letter| letter.is_lowercase());
    let mut assignments = vec![Vec::new()];
    for &letter in &letters {
        let may_be = |digit: &u8| {
            (*digit != 0 || options.leading_zeros || !starts_a_word(&text, letter))
                && options
                    .given
                    .iter()
                    .all(|given| !given.0.starts_with(letter) || given.1 == *digit)
        };
        let extend = |digits: Vec<u8>| {
            let is_taken =
                |d: &u8| letters.iter().zip(&digits).any(|(l, e)| l.is_uppercase() && e == d);
            let is_free = |d: &u8| letter.is_lowercase() || !is_taken(d);
            let free: Vec<_> = (0..options.base).filter(|d| may_be(d) && is_free(d)).collect();
            free.into_iter().map(move |digit| [&digits[..], &[digit]].concat())
        };
        assignments = assignments.into_iter().flat_map(extend).collect();
    }
    assignments.retain(|digits| {
        let digit =
            |c| letters.iter().position(|&l| l == c).map_or_else(|| c as u8 - b'0', |i| digits[i]);
        puzzle.value(options.base, &digit).is_some_and(|value| value.0.is_zero())
    });
    assignments
}

pub fn starts_a_word(text: &str, letter: char) -> bool {
    text.split(|c: char| !c.is_alphanumeric())
        .any(|word| word.len() > 1 && word.starts_with(letter))
}
