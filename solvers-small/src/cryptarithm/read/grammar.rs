//! Builds equations from a line of tokens, by recursive descent.
//!
//! ```text
//! equation = sum "=" sum { "=" sum } | long | division
//! long     = word "*" word "=" word "|" word { "|" word } "=" word
//! division = word "/" word "=" word [ "remainder" word ] { "|" word [ "-" word ] }
//! sum      = product { ("+" | "-") product }
//! product  = signed { ("*" | "/") signed }
//! signed   = ("+" | "-") signed | atom [ "^" signed ]
//! atom     = word | "(" sum ")"
//! ```

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::tokens::{BAR, Kind, REMAINDER, Token};
use crate::cryptarithm::alphabet::{Alphabet, BLANK};
use crate::cryptarithm::division::{Division, Subtraction};
use crate::cryptarithm::expression::{Equation, Expression, Factor, LongProduct, Symbol};
use crate::cryptarithm::{Error, Position, Puzzle};

/// How deep brackets, signs and powers may nest. All that walks a tree recurses this deep.
const MAX_DEPTH: usize = 100;
/// The search recurses once for each blank.
const MAX_BLANKS: usize = 500;

const LONG_FORM: &str = "a long multiplication has one partial product for each place of its \
                         multiplier, the units' first, as in AB * CD = EF | GH = IJK";
const REMAINDER_FORM: &str = "a remainder follows a division of two words, as in AB / C = D R E";
const DIVISION_FORM: &str = "a long division has a subtraction or a 0 for each place of its \
                             quotient, as in ABC / D = EF R G | HI | JC - KL";

struct Parser<'a> {
    rest: &'a [Token],
    /// The place just after the last token.
    end: Position,
    depth: usize,
    letter_index: FxHashMap<char, usize>,
    puzzle: Puzzle,
}

pub fn parse(tokens: &[Token], alphabet: Alphabet) -> Result<Puzzle, Error> {
    let end = tokens.last().map_or(Position { line: 1, column: 1 }, |last| {
        let width = if let Kind::Word(word) = &last.kind { word.chars().count() } else { 1 };
        Position { column: last.at.column + width, ..last.at }
    });
    let mut parser = Parser {
        rest: tokens,
        end,
        depth: 0,
        letter_index: FxHashMap::with_capacity_and_hasher(14, Default::default()),
        puzzle: Puzzle { alphabet, ..Puzzle::default() },
    };
    parser.number_letters()?;
    while !parser.rest.is_empty() {
        if !parser.skip(&Kind::Separator) {
            parser.equation()?;
        }
    }
    if parser.puzzle.equations.is_empty() {
        return Err(Error::syntax(end, "the puzzle is empty; write one such as SEND+MORE=MONEY"));
    }
    Ok(parser.puzzle)
}

impl Parser<'_> {
    /// Done first, since the blanks are numbered after the letters.
    fn number_letters(&mut self) -> Result<(), Error> {
        let mut blanks = 0;
        for token in self.rest {
            for typed in token.word().unwrap_or_default().chars().filter(|c| !c.is_ascii_digit()) {
                let letter = self.puzzle.alphabet.capital(typed);
                if letter == BLANK {
                    blanks += 1;
                } else if let Entry::Vacant(entry) = self.letter_index.entry(letter) {
                    entry.insert(self.puzzle.letters.len());
                    self.puzzle.letters.push(letter);
                    self.puzzle.leads.push(false);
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
        self.puzzle.text.push_str(padding);
        self.puzzle.text.push(operator);
        self.puzzle.text.push_str(padding);
        Some((operator, at))
    }

    fn equation(&mut self) -> Result<(), Error> {
        let earlier = self.puzzle.equations.len();
        if earlier > 0 {
            self.puzzle.text.push_str("; ");
        }
        let mut left = self.sum()?;
        while self.operator(&['='], " ").is_some() {
            let right = self.sum()?;
            let goes_on = self.next_kind().is_some_and(|kind| [BAR, REMAINDER].contains(kind));
            if self.puzzle.equations.len() == earlier && goes_on {
                match left.as_two_words(true) {
                    Some(words) => self.division(words, right)?,
                    None if self.next_kind() == Some(&BAR) => self.long_product(left, right)?,
                    None => return Err(Error::syntax(self.here(), REMAINDER_FORM)),
                }
                break;
            }
            let left = std::mem::replace(&mut left, right.clone());
            self.puzzle.equations.push(Equation { left, right });
        }
        let message = match self.next_kind() {
            Some(Kind::Close) if self.puzzle.equations.len() == earlier && self.rest.len() > 1 => {
                "this bracket was never opened; if it ends a label, leave that out"
            }
            Some(Kind::Close) => "this bracket was never opened",
            Some(&REMAINDER) => REMAINDER_FORM,
            Some(Kind::Operator(_)) => LONG_FORM,
            Some(Kind::Word(_) | Kind::Open) => "an operator or '=' is missing before this",
            _ if self.puzzle.equations.len() > earlier => return Ok(()),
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
            (factors.as_two_words(false), self.operator(&['='], " "))
        else {
            return Err(Error::syntax(at, LONG_FORM));
        };
        if partials.len() != multiplier.len() {
            return Err(Error::syntax(at, LONG_FORM));
        }
        let (multiplicand, multiplier) = (multiplicand.to_vec(), multiplier.to_vec());
        let product =
            LongProduct { multiplicand, multiplier, partials, total: word(&self.sum()?)? };
        self.puzzle.equations.extend(product.equations(at));
        self.puzzle.long_products.push(product);
        Ok(())
    }

    /// Goes on after the quotient.
    fn division(&mut self, words: [&[Symbol]; 2], quotient: Expression) -> Result<(), Error> {
        let at = self.here();
        let word = |part: &Expression, form| {
            part.as_word().map(<[_]>::to_vec).ok_or_else(|| Error::syntax(at, form))
        };
        let [dividend, divisor] = words.map(<[_]>::to_vec);
        let (quotient, steps) = (word(&quotient, REMAINDER_FORM)?, Vec::new());
        let mut division = Division { dividend, divisor, quotient, remainder: None, steps };
        if self.skip(&REMAINDER) {
            self.puzzle.text.push_str(" remainder ");
            division.remainder = Some(word(&self.sum()?, REMAINDER_FORM)?);
        }
        let places = division.quotient.len();
        while division.steps.len() < places && self.operator(&['|'], " ").is_some() {
            let is_first = division.steps.iter().all(Option::is_none);
            let step = match self.sum()? {
                Expression::Word(word) if word == [Symbol::Digit(0)] => None,
                Expression::Word(product) if is_first => Some(Subtraction { from: None, product }),
                Expression::Sum(terms) if matches!(terms[..], [(1, _), (-1, _)]) => {
                    let from = Some(word(&terms[0].1, DIVISION_FORM)?);
                    Some(Subtraction { from, product: word(&terms[1].1, DIVISION_FORM)? })
                }
                _ => return Err(Error::syntax(at, DIVISION_FORM)),
            };
            division.steps.push(step);
        }
        if !division.steps.is_empty() && division.steps.len() < places {
            return Err(Error::syntax(at, DIVISION_FORM));
        }
        if division.steps.len() > division.dividend.len() {
            let message = "the quotient of this long division is longer than its dividend";
            return Err(Error::syntax(at, message));
        }
        self.puzzle.equations.extend(division.equations(at));
        // The remainder may stand both beside the quotient and in the last row.
        if self.operator(&['|'], " ").is_some() {
            let left = Expression::Word(word(&self.sum()?, DIVISION_FORM)?);
            let right = Expression::Word(division.remainder().to_vec());
            self.puzzle.equations.push(Equation { left, right });
        }
        self.puzzle.divisions.push(division);
        match self.next_kind() {
            Some(Kind::Operator(_)) => Err(Error::syntax(self.here(), DIVISION_FORM)),
            _ => Ok(()),
        }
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
        self.puzzle.text.push('(');
        let inner = self.sum()?;
        if matches!(self.next_kind(), Some(Kind::Word(_) | Kind::Open)) {
            return Err(Error::syntax(self.here(), "an operator is missing before this"));
        }
        if !self.skip(&Kind::Close) {
            return Err(Error::syntax(at, "this bracket is never closed"));
        }
        self.puzzle.text.push(')');
        Ok(inner)
    }

    fn symbol(&mut self, typed: char) -> Symbol {
        let c = self.puzzle.alphabet.capital(typed);
        self.puzzle.text.push(c);
        if let Some(digit) = c.to_digit(10) {
            return Symbol::Digit(digit as u8);
        }
        if c == BLANK {
            self.puzzle.leads.push(false);
            return Symbol::Letter(self.puzzle.leads.len() - 1);
        }
        Symbol::Letter(self.letter_index[&c])
    }
}
