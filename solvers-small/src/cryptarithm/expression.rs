//! The syntax tree of a puzzle's equations.

use super::Position;

/// One place of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// An index into the puzzle's letters, and past those into its blanks.
    Letter(usize),
    Digit(u8),
}

impl Symbol {
    pub fn digit(self, digits: &[u8]) -> u8 {
        match self {
            Self::Letter(letter) => digits[letter],
            Self::Digit(digit) => digit,
        }
    }

    pub fn letter(self) -> Option<usize> {
        match self {
            Self::Letter(letter) => Some(letter),
            Self::Digit(_) => None,
        }
    }
}

/// Sums and products are lists, so that only brackets, signs and powers make the tree deep.
#[derive(Clone, Debug)]
pub enum Expression {
    /// Most significant place first.
    Word(Vec<Symbol>),
    /// Each term with its sign, 1 or -1.
    Sum(Vec<(i64, Expression)>),
    Product(Vec<Factor>),
    Power {
        base: Box<Expression>,
        exponent: Box<Expression>,
        at: Position,
    },
}

#[derive(Clone, Debug)]
pub struct Factor {
    pub divides: bool,
    /// Where its operator stands.
    pub at: Position,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub struct Equation {
    pub left: Expression,
    pub right: Expression,
}

/// A long multiplication.
#[derive(Clone, Debug)]
pub struct LongProduct {
    pub multiplicand: Vec<Symbol>,
    pub multiplier: Vec<Symbol>,
    /// One for each place of the multiplier, units first.
    pub partials: Vec<Vec<Symbol>>,
    pub total: Vec<Symbol>,
}

impl LongProduct {
    /// The rows, each with the word that the multiplicand is multiplied by to give it.
    pub fn partial_rows(&self) -> impl Iterator<Item = (&[Symbol], &[Symbol])> {
        self.multiplier.rchunks(1).zip(self.partials.iter().map(Vec::as_slice))
    }

    /// That the partial products add up to the total follows from these.
    pub fn equations(&self, at: Position) -> impl Iterator<Item = Equation> {
        let word = |word: &[Symbol]| Expression::Word(word.to_vec());
        let factor = move |value| Factor { divides: false, at, value };
        self.partial_rows().chain([(&self.multiplier[..], &self.total[..])]).map(
            move |(by, row)| {
                let factors = vec![factor(word(&self.multiplicand)), factor(word(by))];
                Equation { left: Expression::Product(factors), right: word(row) }
            },
        )
    }
}

impl Expression {
    pub fn as_word(&self) -> Option<&[Symbol]> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    /// The words, if it multiplies two, or else if it `divides` one by another.
    pub fn as_two_words(&self, divides: bool) -> Option<[&[Symbol]; 2]> {
        match self {
            Self::Product(factors) if factors.len() == 2 && factors[1].divides == divides => {
                Some([factors[0].value.as_word()?, factors[1].value.as_word()?])
            }
            _ => None,
        }
    }

    /// A bound on its size for any digits, if it only adds, subtracts and multiplies, and that fits.
    pub fn polynomial_bound(&self, radix: u8) -> Option<i64> {
        match self {
            Self::Word(word) => i64::from(radix).checked_pow(word.len().try_into().ok()?),
            Self::Sum(terms) => terms.iter().try_fold(0i64, |total, (_, term)| {
                total.checked_add(term.polynomial_bound(radix)?)
            }),
            Self::Product(factors) => factors.iter().try_fold(1i64, |product, factor| {
                product
                    .checked_mul(factor.value.polynomial_bound(radix).filter(|_| !factor.divides)?)
            }),
            Self::Power { .. } => None,
        }
    }

    /// Calls `visit` on this expression, then on all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Word(_) => {}
            Self::Sum(terms) => terms.iter().for_each(|(_, term)| term.walk(visit)),
            Self::Product(factors) => factors.iter().for_each(|factor| factor.value.walk(visit)),
            Self::Power { base, exponent, .. } => {
                base.walk(visit);
                exponent.walk(visit);
            }
        }
    }

    /// Whether `test` holds for each of its letters.
    pub fn all_letters(&self, test: impl Fn(usize) -> bool) -> bool {
        let mut all = true;
        self.walk(&mut |part| {
            if let Self::Word(word) = part {
                all &= word.iter().filter_map(|symbol| symbol.letter()).all(&test);
            }
        });
        all
    }

    pub fn is_literal(&self) -> bool {
        self.all_letters(|_| false)
    }

    /// The value, if it and every value on the way is an integer that fits.
    pub fn small_integer(&self, radix: u8, digits: &[u8]) -> Option<i64> {
        let value = |part: &Self| part.small_integer(radix, digits);
        match self {
            Self::Word(word) => word.iter().try_fold(0i64, |number, symbol| {
                number.checked_mul(radix.into())?.checked_add(symbol.digit(digits).into())
            }),
            Self::Sum(terms) => terms.iter().try_fold(0i64, |total, (sign, term)| {
                total.checked_add(value(term)?.checked_mul(*sign)?)
            }),
            Self::Product(factors) => factors.iter().try_fold(1i64, |product, factor| {
                let operand = value(&factor.value)?;
                if factor.divides {
                    (product.checked_rem(operand)? == 0).then(|| product / operand)
                } else {
                    product.checked_mul(operand)
                }
            }),
            Self::Power { base, exponent, .. } => {
                value(base)?.checked_pow(value(exponent)?.try_into().ok()?)
            }
        }
    }
}

impl Equation {
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        self.left.walk(visit);
        self.right.walk(visit);
    }
}
