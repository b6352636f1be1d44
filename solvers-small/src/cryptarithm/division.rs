//! A division of whole numbers, with a remainder or with all rows of its working.

use unicode_width::UnicodeWidthStr;

use super::alphabet::BLANK;
use super::expression::{Equation, Expression, Factor, Symbol};
use super::puzzle::digit_char;
use super::{Position, Puzzle};

const ZERO: Symbol = Symbol::Digit(0);

/// `dividend = divisor * quotient + remainder`, with a remainder below the divisor.
#[derive(Clone, Debug)]
pub struct Division {
    pub dividend: Vec<Symbol>,
    pub divisor: Vec<Symbol>,
    pub quotient: Vec<Symbol>,
    pub remainder: Option<Vec<Symbol>>,
    /// In a long division, one for each place of the quotient from the left; `None` for a 0 without
    /// rows. The quotient then has no more places than the dividend.
    pub steps: Vec<Option<Subtraction>>,
}

/// The two rows that one place of the quotient has in a long division.
#[derive(Clone, Debug)]
pub struct Subtraction {
    /// What was left, with the places brought down. The first step uses the dividend instead.
    pub from: Option<Vec<Symbol>>,
    pub product: Vec<Symbol>,
}

impl Division {
    pub fn remainder(&self) -> &[Symbol] {
        self.remainder.as_deref().unwrap_or(&[ZERO])
    }

    /// Each row as a product of the divisor, so that the search can read it off and never guesses it.
    pub fn equations(&self, at: Position) -> Vec<Equation> {
        let times = |by: &[Symbol]| {
            let factor = |word| Factor { divides: false, at, value: Expression::Word(word) };
            Expression::Product(vec![factor(self.divisor.clone()), factor(by.to_vec())])
        };
        let with_remainder = |product| {
            Expression::Sum(vec![(1, product), (1, Expression::Word(self.remainder().to_vec()))])
        };
        let equation =
            |left, row: &[Symbol]| Equation { left, right: Expression::Word(row.into()) };
        let (mut products, mut leftovers) = (Vec::new(), Vec::new());
        for (index, step) in self.steps.iter().enumerate() {
            let place = &self.quotient[index..=index];
            let Some(Subtraction { from, product }) = step else {
                products.push(equation(Expression::Word(place.to_vec()), &[ZERO]));
                continue;
            };
            products.push(equation(times(place), product));
            if let Some(from) = from {
                // A 0 in front keeps the first place of a part from counting as the start of a word.
                let by = [&[ZERO], &self.quotient[index..]].concat();
                let untouched = &self.dividend[self.end_of_step(index)..];
                let front: &[Symbol] = if from.len() == 1 { &[ZERO] } else { &[] };
                let leftover = [front, from, untouched].concat();
                leftovers.push(equation(with_remainder(times(&by)), &leftover));
            }
        }
        let whole = equation(with_remainder(times(&self.quotient)), &self.dividend);
        products.into_iter().chain(leftovers.into_iter().rev()).chain([whole]).collect()
    }

    /// How many places of the dividend have been brought down by this step.
    fn end_of_step(&self, index: usize) -> usize {
        self.dividend.len() - self.quotient.len() + index + 1
    }

    pub fn has_small_remainder(&self, digits: &[u8]) -> bool {
        let size = |word: &[Symbol]| {
            let places = word.iter().map(|symbol| symbol.digit(digits));
            let places: Vec<_> = places.skip_while(|&digit| digit == 0).collect();
            (places.len(), places)
        };
        size(self.remainder()) < size(&self.divisor)
    }
}

impl Puzzle {
    /// The puzzle in rows, with a space between places, if it is one long division and nothing else.
    pub(super) fn division_rows(&self) -> Option<String> {
        let [division] = &self.divisions[..] else { return None };
        if division.steps.is_empty() || self.text.contains(';') {
            return None;
        }
        let pitch = 1 + self.letters.iter().map(|&it| self.name(it).width()).fold(1, usize::max);
        let places = |word: &[Symbol]| -> String {
            let name = |symbol: &Symbol| match *symbol {
                Symbol::Digit(digit) => digit_char(digit).to_string(),
                Symbol::Letter(index) => {
                    self.name(self.letters.get(index).copied().unwrap_or(BLANK)).into_owned()
                }
            };
            word.iter().map(name).map(|name| " ".repeat(pitch - name.width()) + &name).collect()
        };
        let Division { dividend, divisor, quotient, .. } = division;
        let bracket = format!("{} )", places(divisor));
        // The text ends under so many places of the dividend.
        let under = |end: usize, text: String| {
            " ".repeat((bracket.width() + end * pitch).saturating_sub(text.width())) + &text
        };
        let rule = |places: usize| "-".repeat(places * pitch - 1);
        let all = dividend.len();
        let mut rows = vec![under(all, places(quotient)), under(all, rule(all))];
        rows.push(bracket.clone() + &places(dividend));
        for (index, step) in division.steps.iter().enumerate() {
            let Some(Subtraction { from, product }) = step else { continue };
            let words = from.iter().chain([product]).map(|word| places(word));
            let end = division.end_of_step(index);
            rows.extend(words.chain([rule(product.len())]).map(|text| under(end, text)));
        }
        rows.push(under(all, places(division.remainder())));
        Some(rows.join("\n"))
    }
}
