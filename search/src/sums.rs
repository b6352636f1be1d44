//! Weighted counts that can be added up across units, runs and machines.

use crate::method::Halt;
use crate::work::Part;

/// What some units add to a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Sums {
    #[serde(with = "digits")]
    pub total: u128,
    /// The solutions times the plan's divisor. Only the sum over all units need be positive, or divisible.
    #[serde(with = "digits")]
    pub scaled: i128,
}

impl Sums {
    pub fn of(part: &Part, packings: u128) -> Result<Self, Halt> {
        let total = packings.checked_mul(part.total_weight.into());
        let scaled = i128::try_from(packings)
            .ok()
            .and_then(|count| count.checked_mul(part.solution_weight.into()));
        Self::checked(total, scaled)
    }

    pub fn plus(self, other: Self) -> Result<Self, Halt> {
        Self::checked(self.total.checked_add(other.total), self.scaled.checked_add(other.scaled))
    }

    /// Exact for the sums of all units.
    pub fn solutions(self, divisor: u64) -> u128 {
        self.scaled.max(0).unsigned_abs() / u128::from(divisor)
    }

    fn checked(total: Option<u128>, scaled: Option<i128>) -> Result<Self, Halt> {
        total.zip(scaled).map(|(total, scaled)| Self { total, scaled }).ok_or(Halt::Overflow)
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
        text.parse().map_err(|_| D::Error::custom(format!("{text:?} is not a 128-bit sum")))
    }
}
