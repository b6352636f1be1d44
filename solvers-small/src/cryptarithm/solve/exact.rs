//! Evaluates expressions exactly, over the rationals.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::IsStopped;
use crate::cryptarithm::expression::{Equation, Expression};
use crate::cryptarithm::{Position, Puzzle};

/// Powers are worked out up to at least this size, and further in a puzzle with long words.
pub const MAX_POWER_BITS: u64 = 1 << 16;
/// Mostly it is enough to know that a power has more bits than this.
const FIRST_TRY_BITS: u64 = 128;

pub enum Value {
    /// A numerator and a positive denominator. It is not reduced, as a gcd costs more than it saves.
    Fraction(BigInt, BigInt),
    /// A positive integer of more than `max_bits` bits, from the power at this place.
    Huge(Position),
}

pub enum Failure {
    DivisionByZero(Position),
    /// A root that is no rational number.
    NotRational,
    TooLarge(Position),
    OutOfTime,
}

use Value::{Fraction, Huge};

impl Value {
    fn integer(number: impl Into<BigInt>) -> Self {
        Fraction(number.into(), BigInt::one())
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Fraction(numerator, _) if numerator.is_zero())
    }

    /// Whether it lies further than `limit` from 0.
    pub fn exceeds(&self, limit: u64) -> bool {
        match self {
            Fraction(numerator, denominator) => numerator.abs() > denominator * limit,
            Huge(_) => true,
        }
    }

    /// Whether it is one of 0, 1, 2 and so on.
    fn is_natural(&self) -> bool {
        match self {
            Fraction(a, b) => !a.is_negative() && a.is_multiple_of(b),
            Huge(_) => true,
        }
    }

    fn is_one(&self) -> bool {
        matches!(self, Fraction(numerator, denominator) if numerator == denominator)
    }

    fn negated(self) -> Result<Self, Failure> {
        match self {
            Fraction(numerator, denominator) => Ok(Fraction(-numerator, denominator)),
            Huge(at) => Err(Failure::TooLarge(at)),
        }
    }

    fn inverted(self, at: Position) -> Result<Self, Failure> {
        match self {
            _ if self.is_zero() => Err(Failure::DivisionByZero(at)),
            Fraction(a, b) => Ok(Fraction(b * a.signum(), a.abs())),
            Huge(at) => Err(Failure::TooLarge(at)),
        }
    }

    fn plus(self, other: Self) -> Result<Self, Failure> {
        match (self, other) {
            (Fraction(a, b), Fraction(c, d)) if b == d => Ok(Fraction(a + c, b)),
            (Fraction(a, b), Fraction(c, d)) => Ok(Fraction(a * &d + c * &b, b * d)),
            (Huge(at), other) | (other, Huge(at)) => huge_if(other.is_natural(), at),
        }
    }

    fn times(self, other: Self) -> Result<Self, Failure> {
        match (self, other) {
            (Fraction(a, b), Fraction(c, d)) => Ok(Fraction(a * c, b * d)),
            (Huge(_), other) | (other, Huge(_)) if other.is_zero() => Ok(other),
            (Huge(at), other) | (other, Huge(at)) => huge_if(other.is_natural(), at),
        }
    }
}

fn huge_if(stays_huge: bool, at: Position) -> Result<Value, Failure> {
    if stays_huge { Ok(Huge(at)) } else { Err(Failure::TooLarge(at)) }
}

pub struct Evaluator<'a> {
    radix: u8,
    digits: &'a [u8],
    max_bits: u64,
    is_stopped: IsStopped<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(puzzle: &Puzzle, digits: &'a [u8], is_stopped: IsStopped<'a>) -> Self {
        // A digit takes under 6 bits, so only powers can come near the limit.
        let max_bits = MAX_POWER_BITS.max(8 * puzzle.text.len() as u64);
        Self { radix: puzzle.base, digits, max_bits, is_stopped }
    }

    /// Uses the smallest numbers that settle it.
    pub fn holds(&self, equation: &Equation) -> Result<bool, Failure> {
        let small = |side: &Expression| side.small_integer(self.radix, self.digits);
        if let (Some(left), Some(right)) = (small(&equation.left), small(&equation.right)) {
            return Ok(left == right);
        }
        match (Self { max_bits: FIRST_TRY_BITS, ..*self }).compare(equation) {
            Err(Failure::TooLarge(_)) => self.compare(equation),
            verdict => verdict,
        }
    }

    fn compare(&self, equation: &Equation) -> Result<bool, Failure> {
        let (left, right) = match (self.value(&equation.left), self.value(&equation.right)) {
            // A side without a value settles it, however large the other is.
            (Err(Failure::TooLarge(_)), Err(failure)) => return Err(failure),
            (left, right) => (left?, right?),
        };
        match (left, right) {
            (Fraction(a, b), Fraction(c, d)) => Ok(a * d == c * b),
            (Huge(_), Fraction(a, _)) | (Fraction(a, _), Huge(_)) if a.bits() <= self.max_bits => {
                Ok(false)
            }
            (Huge(at), _) | (_, Huge(at)) => Err(Failure::TooLarge(at)),
        }
    }

    pub fn value(&self, expression: &Expression) -> Result<Value, Failure> {
        if (self.is_stopped)() {
            return Err(Failure::OutOfTime);
        }
        match expression {
            Expression::Word(word) => {
                let digits: Vec<u8> = word.iter().map(|symbol| symbol.digit(self.digits)).collect();
                let number = BigUint::from_radix_be(&digits, self.radix.into());
                Ok(Value::integer(number.expect("digits are below the base")))
            }
            Expression::Sum(terms) => {
                terms.iter().try_fold(Value::integer(0), |sum, (sign, term)| {
                    let term = self.value(term)?;
                    sum.plus(if *sign < 0 { term.negated()? } else { term })
                })
            }
            Expression::Product(factors) => {
                factors.iter().try_fold(Value::integer(1), |product, f| {
                    let value = self.value(&f.value)?;
                    match product.times(if f.divides { value.inverted(f.at)? } else { value })? {
                        Fraction(a, b) if a.bits().max(b.bits()) > 16 * self.max_bits => {
                            Err(Failure::TooLarge(f.at))
                        }
                        product => Ok(product),
                    }
                })
            }
            Expression::Power { base, exponent, at } => {
                self.power(self.value(base)?, self.value(exponent)?, *at)
            }
        }
    }

    fn power(&self, base: Value, exponent: Value, at: Position) -> Result<Value, Failure> {
        if exponent.is_zero() || base.is_one() {
            return Ok(Value::integer(1));
        }
        match (base, exponent) {
            (base, Fraction(p, q)) if p.is_negative() => {
                self.power(base.inverted(at)?, Fraction(-p, q), at)
            }
            (base, _) if base.is_zero() => Ok(base),
            (Fraction(a, b), Fraction(p, q)) => {
                let ((a, b), (p, q)) = (reduced(a, b), reduced(p, q));
                let (a, b) = (root(a, &q)?, root(b, &q)?);
                // The power has more bits than this, and at most twice as many.
                let bits = &p * (a.bits().max(b.bits()) - 1);
                if bits.is_zero() {
                    return Ok(Value::integer(if p.is_even() { BigInt::one() } else { a }));
                }
                match p.to_u32().filter(|_| bits <= self.max_bits.into()) {
                    Some(p) => Ok(Fraction(a.pow(p), b.pow(p))),
                    None => huge_if(b.is_one() && (a.is_positive() || p.is_even()), at),
                }
            }
            (base, exponent) => huge_if(base.is_natural() && exponent.is_natural(), at),
        }
    }
}

fn reduced(numerator: BigInt, denominator: BigInt) -> (BigInt, BigInt) {
    if denominator.is_one() {
        return (numerator, denominator);
    }
    let common = numerator.gcd(&denominator);
    (numerator / &common, denominator / common)
}

/// The real root of a number other than 0, if it is an integer.
fn root(number: BigInt, degree: &BigInt) -> Result<BigInt, Failure> {
    if number.is_negative() && degree.is_even() {
        return Err(Failure::NotRational);
    }
    if degree.is_one() || number.magnitude().is_one() {
        return Ok(number);
    }
    let degree = degree.to_u32().filter(|&degree| u64::from(degree) < number.bits());
    let degree = degree.ok_or(Failure::NotRational)?;
    Some(number.nth_root(degree))
        .filter(|root| root.pow(degree) == number)
        .ok_or(Failure::NotRational)
}
