//! Writes the sum with the digits known so far.

use super::model::Model;
use crate::cryptarithm::expression::Symbol;
use crate::cryptarithm::puzzle::digit_char;
use crate::cryptarithm::sum::Term;

pub struct Slate<'a> {
    pub model: &'a Model<'a>,
    /// For each letter.
    pub digits: Vec<Option<i64>>,
}

impl Slate<'_> {
    /// `9END + 10RE = 10NEY`
    pub fn line(&self) -> String {
        let sides = self.model.sides.each_ref().map(|side| {
            let terms: Vec<_> =
                side.iter().map(|term| self.word(term, "") + &self.times(term)).collect();
            if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
        });
        sides.join(" = ")
    }

    /// The same in rows, with a line between the sides.
    pub fn rows(&self) -> String {
        let width = 2 * self.model.columns.len() - 1;
        let sides = self.model.sides.each_ref().map(|side| {
            let row = |(index, term)| {
                let sign = if index == 0 { ' ' } else { '+' };
                format!("{sign} {:>width$}{}", self.word(term, " "), self.times(term))
            };
            let rows: Vec<_> = side.iter().enumerate().map(row).collect();
            if rows.is_empty() { format!("  {:>width$}", 0) } else { rows.join("\n") }
        });
        sides.join(&format!("\n{}\n", "-".repeat(width + 2)))
    }

    fn word(&self, term: &Term, gap: &str) -> String {
        let place = |symbol: &Symbol| match *symbol {
            Symbol::Digit(digit) => digit_char(digit),
            Symbol::Letter(letter) => match self.digits[letter] {
                Some(digit) => digit_char(digit as u8),
                None => self.model.puzzle.letters[letter],
            },
        };
        term.word.iter().map(|symbol| place(symbol).to_string()).collect::<Vec<_>>().join(gap)
    }

    fn times(&self, term: &Term) -> String {
        if term.factor == 1 {
            return String::new();
        }
        format!(
            " * {}",
            num_bigint::BigInt::from(term.factor).to_str_radix(self.model.puzzle.base.into())
        )
    }
}
