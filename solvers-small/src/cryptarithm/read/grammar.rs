//! Builds equations from a line of tokens, by recursive descent.
//!
//! ```text
//! equation = sum "=" sum { "=" sum } | long
//! long     = word "*" word "=" word "|" word { "|" word } "=" word
//! sum      = product { ("+" | "-") product }
//! product  = signed { ("*" | "/") signed }
//! signed   = ("+" | "-") signed | atom [ "^" signed ]
//! atom     = word | "(" sum ")"
//! ```

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Parsed;
use super::tokens::{Kind, Token};
use crate::cryptarithm::alphabet::{Alphabet, BLANK};
use crate::cryptarithm::expression::{Equation, Expression, Factor, LongProduct, Symbol};
use crate::cryptarithm::{Error, Position};

/// How deep brackets, signs and powers may nest. All that walks a tree recurses this deep.
const MAX_DEPTH: usize = 100;
/// The search recurses once for each blank.
const MAX_BLANKS: usize = 500;

const BAR: Kind = Kind::Operator('|');
const LONG_FORM: &str = "a long multiplication has one partial product for each place of its \
                         multiplier, the units' first, as in AB * CD = EF | GH = IJK";

struct Parser<'a> {
    rest: &'a [Token],
    /// The place just after the last token.
    end: Position,
    depth: usize,
    letter_index: FxHashMap<char, usize>,
    parsed: Parsed,
}

pub fn parse(tokens: &[Token], alphabet: Alphabet) -> Result<Parsed, Error> {
    let end = tokens.last().map_or(Position { line: 1, column: 1 }, |last| {
        let width = if let Kind::Word(word) = &last.kind { word.chars().count() } else { 1 };
        Position { column: last.at.column + width, ..last.at }
    });
    let mut parser = Parser {
        rest: tokens,
        end,
        depth: 0,
        letter_index: FxHashMap::with_capacity_and_hasher(14, Default::default()),
        parsed: Parsed { alphabet, ..Parsed::default() },
    };
    parser.number_letters()?;
    while !parser.rest.is_empty() {
        if !parser.skip(&Kind::Separator) {
            parser.equation()?;
        }
    }
    if parser.parsed.equations.is_empty() {
        return Err(Error::syntax(end, "the puzzle is empty; write one such as SEND+MORE=MONEY"));
    }
    Ok(parser.parsed)
}

impl Parser<'_> {
    /// Done first, since the blanks are numbered after the letters.
    fn number_letters(&mut self) -> Result<(), Error> {
        let mut blanks = 0;
        for token in self.rest {
            for typed in token.word().unwrap_or_default().chars().filter(|c| !c.is_ascii_digit()) {
                let letter = self.parsed.alphabet.capital(typed);
                if letter == BLANK {
                    blanks += 1;
                } else if let Entry::Vacant(entry) = self.letter_index.entry(letter) {
                    entry.insert(self.parsed.letters.len());
                    self.parsed.letters.push(letter);
                }
            }
            if blanks > MAX_BLANKS {
                return Err(Error::syntax(token.at, format!("the limit is {MAX_BLANKS} blanks")));
            }
        }
        Ok(())
    }

    fn here(&self) -> Position {
        self.rest.first().map_or(self.end, |token| token.at)
    }

    fn next_kind(&self) -> Option<&Kind> {
        self.rest.first().map(|token| &token.kind)
    }

    fn skip(&mut self, kind: &Kind) -> bool {
        let found = self.next_kind() == Some(kind);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// Takes the next token if it is one of the operators, and spells it between two `padding`s.
    fn operator(&mut self, among: &[char], padding: &str) -> Option<(char, Position)> {
        let at = self.here();
        let operator = *among.iter().find(|&&operator| self.skip(&Kind::Operator(operator)))?;
        self.parsed.text.push_str(padding);
        self.parsed.text.push(operator);
        self.parsed.text.push_str(padding);
        Some((operator, at))
    }

    fn equation(&mut self) -> Result<(), Error> {
        let earlier = self.parsed.equations.len();
        if earlier > 0 {
            self.parsed.text.push_str("; ");
        }
        let mut left = self.sum()?;
        while self.operator(&['='], " ").is_some() {
            let right = self.sum()?;
            if self.parsed.equations.len() == earlier && self.next_kind() == Some(&BAR) {
                self.long_product(left, right)?;
                break;
            }
            let left = std::mem::replace(&mut left, right.clone());
            self.parsed.equations.push(Equation { left, right });
        }
        let message = match self.next_kind() {
            Some(Kind::Close) if self.parsed.equations.len() == earlier && self.rest.len() > 1 => {
                "this bracket was never opened; if it ends a label, leave that out"
            }
            Some(Kind::Close) => "this bracket was never opened",
            Some(Kind::Operator(_)) => LONG_FORM,
            Some(Kind::Word(_) | Kind::Open) => "an operator or '=' is missing before this",
            _ if self.parsed.equations.len() > earlier => return Ok(()),
            _ => "'=' is missing; an equation looks like SEND+MORE=MONEY",
        };
        Err(Error::syntax(self.here(), message))
    }

    /// Goes on after the first partial product.
    fn long_product(&mut self, factors: Expression, first: Expression) -> Result<(), Error> {
        let at = self.here();
        let word = |part: &Expression| {
            part.as_word().map(<[_]>::to_vec).ok_or_else(|| Error::syntax(at, LONG_FORM))
        };
        let mut partials = vec![word(&first)?];
        while self.operator(&['|'], " ").is_some() {
            partials.push(word(&self.sum()?)?);
        }
        let (Some([multiplicand, multiplier]), Some(_)) =
            (factors.as_two_factors(), self.operator(&['='], " "))
        else {
            return Err(Error::syntax(at, LONG_FORM));
        };
        if partials.len() != multiplier.len() {
            return Err(Error::syntax(at, LONG_FORM));
        }
        let (multiplicand, multiplier) = (multiplicand.to_vec(), multiplier.to_vec());
        let product =
            LongProduct { multiplicand, multiplier, partials, total: word(&self.sum()?)? };
        self.parsed.equations.extend(product.equations(at));
        self.parsed.long_products.push(product);
        Ok(())
    }

    fn sum(&mut self) -> Result<Expression, Error> {
        let mut terms = vec![(1, self.product()?)];
        while let Some((operator, _)) = self.operator(&['+', '-'], " ") {
            terms.push((if operator == '-' { -1 } else { 1 }, self.product()?));
        }
        Ok(if terms.len() == 1 { terms.remove(0).1 } else { Expression::Sum(terms) })
    }

    fn product(&mut self) -> Result<Expression, Error> {
        let mut factors = vec![Factor { divides: false, at: self.here(), value: self.signed()? }];
        while let Some((operator, at)) = self.operator(&['*', '/'], " ") {
            factors.push(Factor { divides: operator == '/', at, value: self.signed()? });
        }
        Ok(if factors.len() == 1 { factors.remove(0).value } else { Expression::Product(factors) })
    }

    fn signed(&mut self) -> Result<Expression, Error> {
        if self.depth > MAX_DEPTH {
            let message = format!("brackets, signs and powers nest more than {MAX_DEPTH} deep");
            return Err(Error::syntax(self.here(), message));
        }
        self.depth += 1;
        let expression = match self.operator(&['+', '-'], "") {
            Some(('-', _)) => Expression::Sum(vec![(-1, self.signed()?)]),
            Some(_) => self.signed()?,
            None => self.power()?,
        };
        self.depth -= 1;
        Ok(expression)
    }

    fn power(&mut self) -> Result<Expression, Error> {
        let base = self.atom()?;
        Ok(match self.operator(&['^'], "") {
            Some((_, at)) => {
                Expression::Power { base: Box::new(base), exponent: Box::new(self.signed()?), at }
            }
            None => base,
        })
    }

    fn atom(&mut self) -> Result<Expression, Error> {
        let at = self.here();
        if let [Token { kind: Kind::Word(word), .. }, rest @ ..] = self.rest {
            self.rest = rest;
            return Ok(Expression::Word(word.chars().map(|c| self.symbol(c)).collect()));
        }
        if !self.skip(&Kind::Open) {
            let starred = matches!(self.next_kind(), Some(Kind::Operator('*' | '^')));
            let hint = if starred { "; write '?' for a blank" } else { "" };
            return Err(Error::syntax(at, format!("a word or number is missing here{hint}")));
        }
        self.parsed.text.push('(');
        let inner = self.sum()?;
        if matches!(self.next_kind(), Some(Kind::Word(_) | Kind::Open)) {
            return Err(Error::syntax(self.here(), "an operator is missing before this"));
        }
        if !self.skip(&Kind::Close) {
            return Err(Error::syntax(at, "this bracket is never closed"));
        }
        self.parsed.text.push(')');
        Ok(inner)
    }

    fn symbol(&mut self, typed: char) -> Symbol {
        let c = self.parsed.alphabet.capital(typed);
        self.parsed.text.push(c);
        if let Some(digit) = c.to_digit(10) {
            return Symbol::Digit(digit as u8);
        }
        if c == BLANK {
            self.parsed.blanks += 1;
            return Symbol::Letter(self.parsed.letters.len() + self.parsed.blanks - 1);
        }
        Symbol::Letter(self.letter_index[&c])
    }
}
