//! The equations that show their solution at a glance, such as `2×P = 10` and `14 = R + 10×c1`.

use super::knowledge::Knowledge;
use super::model::Model;
use super::polynomial::Polynomial;
use crate::cryptarithm::values::Values;

/// Unknowns with a value each.
pub type Way = Vec<(usize, i64)>;

pub enum Glance {
    /// No whole numbers satisfy it.
    Impossible,
    /// Only these do, whether or not the unknowns may have them.
    Only(Way),
}

impl Glance {
    /// `None` if the equation takes more than a glance.
    pub fn at(model: &Model, equation: &Polynomial) -> Option<Self> {
        let (base, constant) = (i64::from(model.puzzle.base), equation.constant);
        Some(match equation.terms[..] {
            _ if !equation.is_linear() => return None,
            [] if constant == 0 => Self::Only(Vec::new()),
            [(unknown, factor)] if constant % factor == 0 => {
                Self::Only(vec![(unknown, -constant / factor)])
            }
            [] | [_] => Self::Impossible,
            [a, b] => {
                let ((digit, sign), (carry, factor)) = if a.0 < b.0 { (a, b) } else { (b, a) };
                let total = -constant * sign;
                let is_number = sign.abs() == 1 && factor == sign * base && total >= 0;
                (is_number && model.is_digit(digit) && !model.is_digit(carry))
                    .then(|| Self::Only(vec![(digit, total % base), (carry, total / base)]))?
            }
            _ => return None,
        })
    }

    /// What each value of `pivot` leads to, if that takes only a glance each time.
    pub fn for_each(
        model: &Model,
        known: &Knowledge,
        equation: &Polynomial,
        pivot: usize,
    ) -> Option<Vec<(i64, Self)>> {
        let case = |value| {
            let rest = equation.with_values(|unknown| (unknown == pivot).then_some(value));
            Some((value, Self::at(model, &rest)?))
        };
        known.open(pivot).iter().map(case).collect()
    }

    /// The values, if the unknowns may have them.
    pub fn allowed(self, known: &Knowledge) -> Option<Way> {
        let Self::Only(way) = self else { return None };
        way.iter().all(|&(unknown, value)| known.open(unknown).contains(value)).then_some(way)
    }
}

pub fn narrowings(way: Way) -> impl Iterator<Item = (usize, Values)> {
    way.into_iter().map(|(unknown, value)| (unknown, Values::one(value)))
}
