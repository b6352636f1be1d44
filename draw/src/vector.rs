//! Points and directions in space.

use std::array::from_fn;
use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Vector(pub [f64; 3]);

/// A name for a point that rounding errors do not change.
pub type Key = [i64; 3];

/// Lengths below this, in cells, are rounding errors.
pub const TINY: f64 = 1e-7;

impl Vector {
    pub const RIGHT: Self = Self([1.0, 0.0, 0.0]);
    pub const FRONT: Self = Self([0.0, 1.0, 0.0]);
    pub const UP: Self = Self([0.0, 0.0, 1.0]);

    pub fn dot(self, other: Self) -> f64 {
        (0..3).map(|i| self.0[i] * other.0[i]).sum()
    }

    pub fn cross(self, other: Self) -> Self {
        let term = |i: usize, j: usize| self.0[i % 3] * other.0[j % 3];
        Self(from_fn(|i| term(i + 1, i + 2) - term(i + 2, i + 1)))
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    /// The part at right angles to the unit vector `axis`.
    pub fn off(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    pub fn mean(points: &[Self]) -> Self {
        points.iter().fold(Self::default(), |sum, &point| sum + point) * (1.0 / points.len() as f64)
    }

    /// Keys sort by height, then row by row.
    pub fn key(self) -> Key {
        // The bias keeps the grids' simple fractions away from where rounding tips.
        [2, 1, 0].map(|i| (self.0[i] * 65_536.0 + 0.437).floor() as i64)
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}

/// The lowest and the highest of some numbers.
pub fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// Each corner of a polygon with the next.
pub fn edges(corners: &[Vector]) -> impl Iterator<Item = [Vector; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}
