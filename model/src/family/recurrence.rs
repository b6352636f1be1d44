//! Finds the shortest linear recurrence of a sequence of counts.
//!
//! Fractions would grow without bound where there is none. So Berlekamp and Massey's method runs
//! modulo one prime after another, until the joined coefficients hold for the exact terms.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

use crate::grid::Bounds;
use crate::{Grid, Piece, Puzzle};

/// A recurrence of order L fits any 2L terms. So many more must bear it out, and not by being zero.
const CHECKS: usize = 2;

/// `a(n) = c1*a(n-1) + c2*a(n-2) + ...`, with whole coefficients.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// `c1`, `c2` and so on. The last is not zero.
    pub coefficients: Vec<BigInt>,
    /// The first `n` for which it holds.
    pub from: u64,
    /// The number of terms that agree with it beyond those that it was made to fit.
    pub confirmed_by: usize,
}

impl Recurrence {
    /// Whether targets that grow from that of `first` to that of `last` get long enough for a law
    /// of their counts to hold further on. Each piece must fit twice along the sides that grow, and
    /// no bound on copies or holes may be still to come.
    pub fn can_show(first: &Puzzle, last: &Puzzle) -> bool {
        let sides =
            |it: &Puzzle| Bounds::of(it.target.cells.iter().map(|cell| cell.at)).size().axes();
        let grown = sides(last).into_iter().zip(sides(first)).filter(|(last, first)| last > first);
        let Some(length) = grown.map(|sides| sides.0).min() else { return true };
        let cells = last.target.cells.len();
        let is_seen = |piece: &Piece| {
            let sides =
                Bounds::of(piece.cells.iter().map(|cell| cell.at)).size().axes().into_iter();
            // On a slanted grid, turning a piece can add its sides up.
            let reach =
                if last.grid == Grid::Cubes { sides.max().unwrap_or(0) } else { sides.sum() };
            let is_bound = 2 * piece.max as usize * piece.cells.len() <= cells;
            2 * reach <= length && (is_bound || piece.has_any_copies())
        };
        let optional = last.target.cells.iter().filter(|cell| cell.optional).count();
        last.pieces.iter().all(is_seen)
            && last.max_holes.is_none_or(|most| optional == 0 || 2 * most as usize <= optional)
    }

    /// The shortest recurrence of `terms`, whose first is `a(offset)`, if they suffice to confirm one.
    ///
    /// ```
    /// use quader_model::family::Recurrence;
    ///
    /// let terms = [1_u32, 2, 3, 5, 8, 13].map(Into::into);
    /// let found = Recurrence::find(&terms, 1).ok_or("too few terms")?;
    /// assert_eq!(found.to_string(), "a(n) = a(n-1) + a(n-2) for n >= 3");
    /// # Ok::<(), &str>(())
    /// ```
    pub fn find(terms: &[BigUint], offset: u32) -> Option<Self> {
        // No coefficient is longer than the last terms are, as the roots bound both.
        let most_bits = 2 * terms.iter().map(BigUint::bits).max()? + terms.len() as u64 + 128;
        let (mut residues, mut modulus) = (Vec::<BigUint>::new(), BigUint::from(1_u8));
        for prime in primes().take(most_bits as usize / 30) {
            let found = shortest(&Vec::from_iter(terms.iter().map(|it| rest(it, prime))), prime);
            let unused = terms.get(2 * found.len()..)?;
            if unused.iter().filter(|&term| *term != BigUint::ZERO).count() < CHECKS {
                return None;
            }
            // A prime that divides the wrong number gives a recurrence that is too short.
            if found.len() > residues.len() {
                (residues, modulus) = (vec![BigUint::ZERO; found.len()], BigUint::from(1_u8));
            } else if found.len() < residues.len() {
                continue;
            }
            let step = inverse(rest(&modulus, prime), prime);
            for (residue, wanted) in residues.iter_mut().zip(found) {
                *residue += &modulus * ((wanted + prime - rest(residue, prime)) * step % prime);
            }
            modulus *= prime;
            let mut coefficients = Vec::from_iter(residues.iter().map(|it| signed(it, &modulus)));
            if holds(&coefficients, terms) {
                let from = u64::from(offset) + coefficients.len() as u64;
                let last = coefficients.iter().rposition(|it| it.sign() != Sign::NoSign)?;
                coefficients.truncate(last + 1);
                return Some(Self { coefficients, from, confirmed_by: unused.len() });
            }
        }
        None
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a(n) =")?;
        let used = (1..).zip(&self.coefficients).filter(|(_, it)| it.sign() != Sign::NoSign);
        for (place, (back, coefficient)) in used.enumerate() {
            f.write_str(match (place, coefficient.sign()) {
                (0, Sign::Minus) => " -",
                (0, _) => " ",
                (_, Sign::Minus) => " - ",
                _ => " + ",
            })?;
            if coefficient.bits() > 1 {
                write!(f, "{}*", coefficient.magnitude())?;
            }
            write!(f, "a(n-{back})")?;
        }
        write!(f, " for n >= {}", self.from)
    }
}

fn holds(coefficients: &[BigInt], terms: &[BigUint]) -> bool {
    terms.windows(coefficients.len() + 1).all(|window| {
        let mut back = window.iter().rev().cloned().map(BigInt::from);
        back.next() == Some(back.zip(coefficients).map(|(term, factor)| term * factor).sum())
    })
}

/// The coefficients of the shortest recurrence modulo `prime`.
fn shortest(terms: &[u64], prime: u64) -> Vec<u64> {
    // Polynomials that take each run of terms to zero: the best so far, and the last shorter one.
    let (mut current, mut earlier) = (vec![1], vec![1]);
    let (mut order, mut shift, mut earlier_inverse) = (0, 0, 1);
    for n in 0..terms.len() {
        shift += 1;
        let products = current.iter().zip(terms[..=n].iter().rev()).map(|(a, b)| a * b % prime);
        let error = products.sum::<u64>() % prime;
        if error == 0 {
            continue;
        }
        let (before, factor) = (current.clone(), prime - error * earlier_inverse % prime);
        current.resize(current.len().max(earlier.len() + shift), 0);
        for (value, earlier) in current[shift..].iter_mut().zip(&earlier) {
            *value = (*value + factor * earlier) % prime;
        }
        if 2 * order <= n {
            (order, shift, earlier) = (n + 1 - order, 0, before);
            earlier_inverse = inverse(error, prime);
        }
    }
    current.resize(order + 1, 0);
    current[1..].iter().map(|value| (prime - value) % prime).collect()
}

/// Those below 2^31, from the top, so that a product and a sum fit 64 bits.
fn primes() -> impl Iterator<Item = u64> {
    let is_prime = |&n: &u64| (2..=n.isqrt()).all(|divisor| n % divisor != 0);
    (1 << 30..1 << 31).rev().filter(is_prime)
}

fn rest(number: &BigUint, prime: u64) -> u64 {
    (number % prime).iter_u64_digits().next().unwrap_or(0)
}

fn inverse(number: u64, prime: u64) -> u64 {
    BigUint::from(number).modinv(&prime.into()).map_or(0, |inverse| rest(&inverse, prime))
}

/// The number nearest to zero that has this residue.
fn signed(residue: &BigUint, modulus: &BigUint) -> BigInt {
    let below = modulus - residue;
    if below < *residue { -BigInt::from(below) } else { residue.clone().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(terms: impl IntoIterator<Item = u64>) -> Option<String> {
        let terms = Vec::from_iter(terms.into_iter().map(BigUint::from));
        Recurrence::find(&terms, 1).map(|found| found.to_string())
    }

    #[test]
    fn a_recurrence_needs_terms_that_confirm_it() {
        // Domino tilings of 3xn, OEIS A001835 with zeros between.
        let tilings = [0, 3, 0, 11, 0, 41, 0, 153, 0, 571, 0, 2131];
        assert_eq!(find(tilings).unwrap(), "a(n) = 4*a(n-2) - a(n-4) for n >= 5");
        assert_eq!(find(tilings.into_iter().take(11)), None);
        assert_eq!(find([7, 7, 1, 2, 4, 8, 16, 32]).unwrap(), "a(n) = 2*a(n-1) for n >= 4");
    }

    #[test]
    fn some_sequences_have_none() {
        assert_eq!(find([]), None);
        assert_eq!(find([0; 20]), None);
        assert_eq!(find((1..=20).map(|n| (1..=n).product())), None);
        assert_eq!(find([256, 128, 64, 32, 16, 8, 4, 2, 1]), None);
    }

    #[test]
    fn coefficients_may_be_longer_than_a_prime() {
        // The first root is a multiple of the first prime, which then sees only the second.
        let roots = [BigUint::from(i32::MAX as u64 * 1_000_003), BigUint::from(10_u8).pow(20)];
        let terms = Vec::from_iter((1..9).map(|n| roots[0].pow(n) + roots[1].pow(n)));
        let [a, b] = roots.map(BigInt::from);
        assert_eq!(Recurrence::find(&terms, 1).unwrap().coefficients, [&a + &b, -(a * b)]);
    }
}
