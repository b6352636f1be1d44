//! The equation of one column, over numbered unknowns.

use crate::cryptarithm::sum::add_term;

/// `products + terms + constant = 0`.
#[derive(Clone, Default)]
pub struct Polynomial {
    /// Two unknowns, with the factor of their product.
    pub products: Vec<([usize; 2], i64)>,
    /// An unknown with its factor.
    pub terms: Vec<(usize, i64)>,
    pub constant: i64,
}

impl Polynomial {
    /// Adds `factor` times those of the unknowns that are there.
    pub fn add_product(&mut self, factor: i64, unknowns: [Option<usize>; 2]) {
        match unknowns {
            [None, None] => self.constant += factor,
            [Some(one), None] | [None, Some(one)] => add_term(&mut self.terms, one, factor),
            [Some(a), Some(b)] => add_term(&mut self.products, [a.min(b), a.max(b)], factor),
        }
    }

    /// With the `value` of each unknown that has one put in.
    pub fn with_values(&self, value: impl Fn(usize) -> Option<i64>) -> Self {
        let mut simple = Self { constant: self.constant, ..Self::default() };
        for &(pair, factor) in &self.products {
            let factor = pair.iter().filter_map(|&u| value(u)).product::<i64>() * factor;
            simple.add_product(factor, pair.map(|u| value(u).is_none().then_some(u)));
        }
        for &(unknown, factor) in &self.terms {
            match value(unknown) {
                Some(value) => simple.constant += factor * value,
                None => simple.add_product(factor, [Some(unknown), None]),
            }
        }
        simple
    }

    /// What the term of `unknown` equals, without its sign.
    pub fn solved_for(&self, unknown: usize) -> Self {
        let sign = -self.factor(unknown).unwrap_or(1).signum();
        let others = self.terms.iter().filter(|term| term.0 != unknown);
        Self {
            products: self.products.iter().map(|&(pair, factor)| (pair, sign * factor)).collect(),
            terms: others.map(|&(other, factor)| (other, sign * factor)).collect(),
            constant: sign * self.constant,
        }
    }

    pub fn is_linear(&self) -> bool {
        self.products.is_empty()
    }

    /// Each once, those of the products first.
    pub fn unknowns(&self) -> Vec<usize> {
        let mut unknowns = Vec::with_capacity(2 * self.products.len() + self.terms.len());
        let multiplied = self.products.iter().flat_map(|product| product.0);
        for unknown in multiplied.chain(self.terms.iter().map(|term| term.0)) {
            if !unknowns.contains(&unknown) {
                unknowns.push(unknown);
            }
        }
        unknowns
    }

    pub fn factor(&self, unknown: usize) -> Option<i64> {
        self.terms.iter().find(|term| term.0 == unknown).map(|term| term.1)
    }

    /// The least and greatest value, from those of each unknown. Only digits are multiplied.
    pub fn range(&self, bounds: impl Fn(usize) -> (i64, i64)) -> (i64, i64) {
        let products = self.products.iter().map(|&([a, b], factor)| {
            let (a, b) = (bounds(a), bounds(b));
            ((a.0 * b.0, a.1 * b.1), factor)
        });
        let terms = self.terms.iter().map(|&(unknown, factor)| (bounds(unknown), factor));
        products.chain(terms).fold((self.constant, self.constant), |(low, high), ((a, b), f)| {
            (low + (f * a).min(f * b), high + (f * a).max(f * b))
        })
    }

    /// This linear equation with `unknown` replaced by what `other`, where its factor is 1 or -1,
    /// says it is.
    pub fn substitute(&self, unknown: usize, other: &Self) -> Self {
        let times = -self.factor(unknown).unwrap_or(0) * other.factor(unknown).unwrap_or(0);
        let mut result = self.clone();
        for &(unknown, factor) in &other.terms {
            add_term(&mut result.terms, unknown, times * factor);
        }
        result.constant += times * other.constant;
        result
    }

    /// Two sides in which nothing is negative.
    pub fn sides(&self) -> [Self; 2] {
        fn part<T: Copy>(terms: &[(T, i64)], sign: i64) -> Vec<(T, i64)> {
            terms.iter().map(|&(what, factor)| (what, sign * factor)).filter(|t| t.1 > 0).collect()
        }
        [1, -1].map(|sign| Self {
            products: part(&self.products, sign),
            terms: part(&self.terms, sign),
            constant: (sign * self.constant).max(0),
        })
    }
}
