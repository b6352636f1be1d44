//! The exact determinant of a band matrix, from its remainders by enough primes.

use std::sync::OnceLock;

use num_bigint::BigUint;

use crate::cancel::Cancel;
use crate::method::Crew;

/// All primes lie just below this power of two, so that sums of two residues fit a word.
const PRIME_BITS: u64 = 62;
/// The time of one multiplication with its subtraction, and of one inverse.
const STEP_NANOS: u128 = 2;
const INVERSE_NANOS: u128 = 900;

/// Each row has its columns and values. It is square, and no row is empty.
pub struct Matrix(Vec<Vec<(usize, i64)>>);

impl Matrix {
    pub fn new(mut rows: Vec<Vec<(usize, i64)>>) -> Self {
        rows.iter_mut().for_each(|row| row.sort_unstable());
        // This may change the sign, which is not asked for.
        rows.sort_by_key(|row| row[0].0);
        Self(rows)
    }

    /// By Hadamard's bound, the product of so many exceeds twice the determinant.
    fn primes(&self) -> usize {
        let square = |row: &Vec<(usize, i64)>| row.iter().map(|it| it.1.pow(2) as u64).sum::<u64>();
        let bits = self.0.iter().map(square).product::<BigUint>().bits() / 2 + 2;
        bits.div_ceil(PRIME_BITS - 1) as usize
    }

    pub fn nanos(&self) -> u128 {
        let half = |row: &Vec<(usize, i64)>| (row[row.len() - 1].0 - row[0].0) as u128 / 2 + 2;
        let each: u128 =
            self.0.iter().map(|row| half(row).pow(2) * STEP_NANOS + INVERSE_NANOS).sum();
        each * self.primes() as u128
    }

    /// Its absolute value; `None` if cancelled. `moved` gets the share that is done.
    pub fn determinant(
        &self,
        crew: &dyn Crew,
        cancel: &Cancel,
        moved: &mut dyn FnMut(f64),
    ) -> Option<BigUint> {
        let odd = (1..1_u64 << PRIME_BITS).rev().step_by(2);
        let primes =
            Vec::from_iter(odd.filter(|&it| primal_check::miller_rabin(it)).take(self.primes()));
        let (mut value, mut modulus) = (BigUint::ZERO, BigUint::from(1_u8));
        for (round, some) in primes.chunks(crew.size()).enumerate() {
            let remainders = Vec::from_iter(some.iter().map(|_| OnceLock::new()));
            crew.each(some.len(), &|it| {
                _ = remainders[it].set(self.modulo(Field::new(some[it]), cancel))
            });
            for (&prime, remainder) in some.iter().zip(remainders) {
                let field = Field::new(prime);
                let [known, step] = [&value, &modulus].map(|it| field.of_big(it));
                let lacking = field.minus(remainder.into_inner()??, known);
                value += &modulus * field.plain(field.times(lacking, field.inverse(step)));
                modulus *= prime;
            }
            moved(((round + 1) * crew.size()).min(primes.len()) as f64 / primes.len() as f64);
        }
        Some((modulus - &value).min(value))
    }

    /// Eliminates column by column. Only the rows that have begun are held, each from that column on.
    fn modulo(&self, field: Field, cancel: &Cancel) -> Option<u64> {
        let (mut rows, mut begun) = (self.0.iter().peekable(), Vec::<(usize, Vec<u64>)>::new());
        let mut product = field.of(1);
        for column in 0..self.0.len() {
            if cancel.glance() {
                return None;
            }
            while let Some(row) = rows.next_if(|row| row[0].0 == column) {
                let mut values = vec![0; row[row.len() - 1].0 + 1 - column];
                row.iter().for_each(|&(at, value)| values[at - column] = field.of(value));
                begun.push((column, values));
            }
            let has_column = |(start, values): &(usize, Vec<u64>)| {
                values.get(column - start).is_some_and(|&value| value != 0)
            };
            // The row that ends first widens the others least.
            let usable = (0..begun.len()).filter(|&row| has_column(&begun[row]));
            let Some(place) = usable.min_by_key(|&row| begun[row].0 + begun[row].1.len()) else {
                return Some(0);
            };
            let (start, values) = begun.remove(place);
            let pivot = &values[column - start..];
            product = field.times(product, pivot[0]);
            product = if place % 2 == 1 { field.minus(0, product) } else { product };
            let inverse = field.inverse(pivot[0]);
            for (start, values) in begun.iter_mut().filter(|row| has_column(row)) {
                let values = &mut values[column - *start..];
                let factor = field.times(values[0], inverse);
                for (value, &above) in values.iter_mut().zip(pivot) {
                    *value = field.minus(*value, field.times(factor, above));
                }
            }
        }
        Some(product)
    }
}

/// The numbers modulo a prime, in Montgomery's form: each is held times 2^64.
#[derive(Clone, Copy)]
struct Field {
    prime: u64,
    /// The inverse of the prime modulo 2^64.
    reciprocal: u64,
}

impl Field {
    fn new(prime: u64) -> Self {
        // Each of Newton's steps doubles the bits that are right.
        let step = |it: u64, _| it.wrapping_mul(2_u64.wrapping_sub(prime.wrapping_mul(it)));
        Self { prime, reciprocal: (0..5).fold(prime, step) }
    }

    fn of(self, value: i64) -> u64 {
        (i128::from(value) << 64).rem_euclid(self.prime.into()) as u64
    }

    fn of_big(self, value: &BigUint) -> u64 {
        self.of((value % self.prime).iter_u64_digits().next().unwrap_or(0) as i64)
    }

    fn plain(self, value: u64) -> u64 {
        self.times(value, 1)
    }

    #[inline(always)]
    fn minus(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.prime))
    }

    #[inline(always)]
    fn times(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let multiple =
            u128::from((product as u64).wrapping_mul(self.reciprocal)) * u128::from(self.prime);
        self.minus((product >> 64) as u64, (multiple >> 64) as u64)
    }

    /// By Fermat's little theorem. The exponent's highest bit stands for the first factor.
    fn inverse(self, value: u64) -> u64 {
        let exponent = self.prime - 2;
        (0..exponent.ilog2()).rev().fold(value, |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 { self.times(square, value) } else { square }
        })
    }
}
