//! How the sentences write places, equations and sets of values.

use super::board::Board;
use super::knowledge::Narrowing;
use super::model::{Model, Part};
use super::polynomial::Polynomial;
use super::rules::SHORT_LIST;
use crate::cryptarithm::values::Values;
use crate::joined;

const DECIMAL_PLACES: [&str; 7] =
    ["units", "tens", "hundreds", "thousands", "ten thousands", "hundred thousands", "millions"];

/// A set of values as it is told.
pub enum Listing {
    /// Every second value from the first to the last.
    Alternate(i64, i64),
    /// Each item is a value or a long run.
    Items(Vec<(i64, i64)>),
}

impl Listing {
    pub fn of(values: Values) -> Self {
        let all = Vec::from_iter(values.iter());
        if all.len() > SHORT_LIST && all.windows(2).all(|pair| pair[0] + 2 == pair[1]) {
            return Self::Alternate(values.min(), values.max());
        }
        Self::Items(runs(values))
    }

    pub fn is_short(&self) -> bool {
        !matches!(self, Self::Items(items) if items.len() > SHORT_LIST)
    }
}

fn runs(values: Values) -> Vec<(i64, i64)> {
    let all = Vec::from_iter(values.iter());
    let items = all.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, _, .., last] => vec![(*first, *last)],
        _ => run.iter().map(|&value| (value, value)).collect(),
    });
    items.collect()
}

pub fn span(low: i64, high: i64) -> String {
    match high - low {
        0 => low.to_string(),
        1 => format!("{low} or {high}"),
        _ => format!("{low} to {high}"),
    }
}

/// `0, 1 or 4 to 7`
pub fn listed(values: Values, conjunction: &str) -> String {
    joined(runs(values).into_iter().map(|(low, high)| span(low, high)), conjunction)
}

/// `9 + 1 − 2`, from each term and whether it is subtracted. What is added comes first.
pub fn signed_sum(terms: &[(bool, String)]) -> String {
    let with = |sign| terms.iter().filter(move |term| term.0 == sign).map(|term| &*term.1);
    let added = Vec::from_iter(with(false)).join(" + ");
    let added = if added.is_empty() { "0" } else { &added };
    Vec::from_iter([added].into_iter().chain(with(true))).join(" − ")
}

pub fn times(factor: i64, what: String) -> String {
    if factor == 1 { what } else { format!("{factor}×{what}") }
}

impl Model<'_> {
    /// `O = 0`, `M is not 0` or `S is 8 or 9`
    pub fn fact(&self, (unknown, values): Narrowing) -> String {
        let (name, excluded) = (self.name(unknown), self.puzzle.all_digits() - values);
        match (values.single(), excluded.single(), Listing::of(values)) {
            (Some(value), ..) => format!("{name} = {value}"),
            (_, Some(digit), _) if self.is_digit(unknown) => format!("{name} is not {digit}"),
            (.., Listing::Alternate(first, last)) => {
                let kind = if first % 2 == 0 { "even" } else { "odd" };
                format!("{name} is an {kind} number from {first} to {last}")
            }
            _ => format!("{name} is {}", listed(values, "or")),
        }
    }

    /// Semicolons part them if one is a list.
    pub fn facts(&self, facts: impl IntoIterator<Item = Narrowing>) -> String {
        let facts = Vec::from_iter(facts);
        let parts = facts.iter().map(|&fact| self.fact(fact));
        match facts.iter().all(|fact| fact.1.len() == 1) {
            true => joined(parts, "and"),
            false => Vec::from_iter(parts).join("; "),
        }
    }

    pub fn names(&self, unknowns: impl IntoIterator<Item = usize>) -> String {
        joined(unknowns.into_iter().map(|unknown| self.name(unknown)), "and")
    }

    /// `the tens`, or `the tens of p1q × 2`
    pub fn place(&self, column: usize) -> String {
        let (index, place) = self.origins[column];
        let place = match DECIMAL_PLACES.get(place) {
            Some(name) if place == 0 || self.puzzle.base == 10 => format!("the {name}"),
            _ => format!("column {} from the right", place + 1),
        };
        let working = &self.workings[index];
        match self.workings.len() {
            1 => place,
            _ if working.is_whole => format!("equation {}", index + 1),
            _ if self.is_system() => format!("{place} of equation {}", index + 1),
            count if index + 1 == count => format!("{place} of the sum"),
            _ => format!("{place} of {}", Board::new(self, |_| None).side(&working.sides[0])),
        }
    }

    /// The column term by term, with the `value` of each unknown that has one.
    pub fn quote(&self, column: usize, value: impl Fn(usize) -> Option<i64>) -> String {
        let term = |parts: &Vec<Part>| {
            let number = |part: &Part| match *part {
                Part::Number(number) => Ok(number),
                Part::Unknown(unknown) => value(unknown).ok_or_else(|| self.name(unknown)),
            };
            let parts = Vec::from_iter(parts.iter().map(number));
            Vec::from_iter(parts.into_iter().map(|it| it.map_or_else(|name| name, bracketed)))
                .join("×")
        };
        let side = |terms: &Vec<Vec<Part>>| {
            signed_sum(&Vec::from_iter(terms.iter().map(|parts| (false, term(parts)))))
        };
        self.printed[column].each_ref().map(side).join(" = ")
    }

    /// What the column makes above and below the line, if each of its unknowns has a `value`.
    pub fn totals(&self, column: usize, value: impl Fn(usize) -> Option<i64>) -> Option<[i64; 2]> {
        let number = |part: &Part| match *part {
            Part::Number(number) => Some(number),
            Part::Unknown(unknown) => value(unknown),
        };
        let [above, below] = self.printed[column].each_ref().map(|terms| {
            terms.iter().map(|parts| parts.iter().map(number).product::<Option<i64>>()).sum()
        });
        Option::zip(above, below).map(Into::into)
    }

    /// With nothing subtracted, and a plain number on the right.
    pub fn equation(&self, equation: &Polynomial) -> String {
        let mut sides = equation.sides();
        if sides[0].unknowns().is_empty() {
            sides.reverse();
        }
        sides.map(|side| self.sum(&side)).join(" = ")
    }

    pub fn sum(&self, sum: &Polynomial) -> String {
        let name = |unknown| self.name(unknown);
        let products = sum.products.iter().map(|&(pair, f)| (f, pair.map(name).join("×")));
        let terms = products.chain(sum.terms.iter().map(|&(unknown, f)| (f, name(unknown))));
        let terms = terms.map(|(factor, what)| (factor < 0, times(factor.abs(), what)));
        let constant =
            (sum.constant != 0).then(|| (sum.constant < 0, sum.constant.abs().to_string()));
        signed_sum(&Vec::from_iter(terms.chain(constant)))
    }
}

pub fn bracketed(number: i64) -> String {
    if number < 0 { format!("({number})") } else { number.to_string() }
}
