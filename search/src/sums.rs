//! Weighted counts that can be added up across units, runs and machines.

use num_bigint::{BigInt, BigUint};

use crate::method::Counts;
use crate::work::Part;

/// What some units add to a result.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Sums {
    #[serde(with = "digits")]
    pub total: BigUint,
    /// The solutions times the plan's divisor. Only the sum over all units need be positive, or divisible.
    #[serde(with = "digits")]
    pub scaled: BigInt,
    /// The total by the number of tallied copies; empty if there is no tally.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_copies: Vec<Digits>,
}

/// A number that is stored as text.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Digits(#[serde(with = "digits")] pub BigUint);

impl Sums {
    pub fn of(part: &Part, counts: &Counts) -> Self {
        let orders: BigUint = part.swaps.iter().flat_map(|&size| 2..=size).product();
        let (packings, weight) = (counts.packings() * &orders, orders * part.total_weight);
        let by_copies = part.cover.tallied.iter().flat_map(|tallied| {
            let before = std::iter::repeat_n(BigUint::ZERO, tallied.placed as usize);
            before.chain(counts.by_copies.iter().map(|packings| packings * &weight))
        });
        Self {
            total: &packings * part.total_weight,
            scaled: BigInt::from(packings) * part.solution_weight,
            by_copies: by_copies.map(Digits).collect(),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.total += &other.total;
        self.scaled += &other.scaled;
        self.by_copies.resize(self.by_copies.len().max(other.by_copies.len()), Digits::default());
        self.by_copies.iter_mut().zip(&other.by_copies).for_each(|(sum, term)| sum.0 += &term.0);
    }

    /// Exact for the sums of all units.
    pub fn solutions(&self, divisor: u64) -> BigUint {
        self.scaled.to_biguint().unwrap_or_default() / divisor
    }

    /// Whether they are a whole number of solutions.
    pub fn is_whole(&self, divisor: u64) -> bool {
        self.solutions(divisor) * divisor == *self.scaled.magnitude()
    }
}

/// Stores a number as a string, since many JSON tools round numbers above 2^53.
mod digits {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(number: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr>(from: D) -> Result<T, D::Error> {
        let text = String::deserialize(from)?;
        text.parse().map_err(|_| D::Error::custom(format!("{text:?} is not a sum")))
    }
}
