//! Sets of the values that a letter or a carry may still take.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of integers from `LEAST` to `GREATEST`, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values(u128);

impl Values {
    pub const LEAST: i64 = -64;
    pub const GREATEST: i64 = 63;

    pub fn one(value: i64) -> Self {
        Self::between(value, value)
    }

    /// `low..=high`, as far as a set can hold it.
    pub fn between(low: i64, high: i64) -> Self {
        let (low, high) = (low.max(Self::LEAST), high.min(Self::GREATEST));
        if low > high {
            return Self(0);
        }
        Self((u128::MAX << (low - Self::LEAST)) & (u128::MAX >> (Self::GREATEST - high)))
    }

    /// The values from 0 up, as a mask in which bit `d` stands for `d`.
    pub fn digit_mask(self) -> u64 {
        (self.0 >> -Self::LEAST) as u64
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, value: i64) -> bool {
        !(self & Self::one(value)).is_empty()
    }

    /// The least value. Means nothing for the empty set.
    pub fn min(self) -> i64 {
        Self::LEAST + i64::from(self.0.trailing_zeros())
    }

    /// The greatest value. Means nothing for the empty set.
    pub fn max(self) -> i64 {
        Self::GREATEST - i64::from(self.0.leading_zeros())
    }

    /// The value, if there is exactly one.
    pub fn single(self) -> Option<i64> {
        self.0.is_power_of_two().then(|| self.min())
    }

    pub fn iter(mut self) -> impl Iterator<Item = i64> {
        std::iter::from_fn(move || {
            let least = (!self.is_empty()).then(|| self.min())?;
            self.0 &= self.0 - 1;
            Some(least)
        })
    }

    pub fn filter(self, keep: impl Fn(i64) -> bool) -> Self {
        self.iter().filter(|&value| keep(value)).fold(Self(0), |set, value| set | Self::one(value))
    }

    /// The least and greatest of `factor * value`.
    pub fn range_times(self, factor: i64) -> (i64, i64) {
        let (first, last) = (factor * self.min(), factor * self.max());
        (first.min(last), first.max(last))
    }
}

impl BitAnd for Values {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Values {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Values {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
