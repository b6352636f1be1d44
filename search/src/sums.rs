//! Weighted counts that can be added up across units, runs and machines.

use num_bigint::{BigInt, BigUint};

use crate::work::Part;

/// What some units add to a result.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Sums {
    #[serde(with = "digits")]
    pub total: BigUint,
    /// The solutions times the plan's divisor. Only the sum over all units need be positive, or divisible.
    #[serde(with = "digits")]
    pub scaled: BigInt,
}

impl Sums {
    pub fn of(part: &Part, packings: BigUint) -> Self {
        let packings =
            part.swaps.iter().flat_map(|&size| 2..=size).fold(packings, |all, it| all * it);
        let total = &packings * part.total_weight;
        Self { total, scaled: BigInt::from(packings) * part.solution_weight }
    }

    pub fn add(&mut self, other: &Self) {
        self.total += &other.total;
        self.scaled += &other.scaled;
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
