//! The rules of inference. None knows any particular puzzle, and each has a reason that can be told.

use num_integer::Integer;

use super::glance::{Glance, narrowings};
use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::polynomial::Polynomial;
use crate::cryptarithm::values::Values;

/// A result leaves out the digits that are taken only if it is then so short a list.
pub const SHORT_LIST: usize = 3;

/// The equation that a rule reads: a column, with fixed unknowns put in.
#[derive(Clone)]
pub struct Reading {
    pub column: usize,
    /// Another column, and the unknown that was replaced by way of it.
    pub helper: Option<(usize, usize)>,
    pub equation: Polynomial,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnRule {
    /// The equation shows its solution.
    Glance,
    /// The other terms keep this unknown's within bounds.
    Bounds(usize),
    /// These two letters face each other and differ, so the rest of the equation does not cancel.
    Differ(usize, usize),
    /// The terms other than this unknown's are multiples of this number.
    Multiple(usize, i64),
    /// Each value of this unknown leaves an equation that shows its solution.
    Try(usize),
}

#[derive(Clone)]
pub enum Rule {
    Column(Reading, ColumnRule),
    /// Other letters have all but one of this letter's digits.
    LastDigit(usize),
    /// These letters have no more digits between them than they need.
    Group(Vec<usize>),
}

/// What a rule finds: the values that it leaves to some unknowns, or `None` for a contradiction.
pub type Finding = Option<Vec<Narrowing>>;

impl Rule {
    pub fn apply(&self, model: &Model, known: &Knowledge) -> Finding {
        match self {
            Self::Column(reading, rule) => rule.apply(model, known, &reading.equation),
            Self::LastDigit(letter) => Some(vec![narrowed(known, *letter, known.open(*letter))?]),
            Self::Group(group) => {
                let digits = digits_of(group, known);
                if digits.len() != group.len() {
                    return (digits.len() > group.len()).then(Vec::new);
                }
                let others = model.letters().filter(|l| !group.contains(l));
                let left = model.puzzle.all_digits() - digits;
                // A letter that has no digit left belongs to a larger group, which says so.
                Some(others.filter_map(|letter| narrowed(known, letter, left)).collect())
            }
        }
    }

    /// The columns that it reads, counted from 0, in the order in which it quotes them.
    pub fn columns(&self) -> Vec<usize> {
        let Self::Column(Reading { column, helper, .. }, _) = self else { return Vec::new() };
        helper.map(|helper| helper.0).into_iter().chain([*column]).collect()
    }
}

/// `None` if none of the `allowed` values is open.
pub fn narrowed(known: &Knowledge, unknown: usize, allowed: Values) -> Option<Narrowing> {
    let (open, stated) = (known.open(unknown) & allowed, known.stated(unknown) & allowed);
    let values = if open.len() <= SHORT_LIST {
        open
    } else if open == known.open(unknown) {
        stated
    } else {
        // A new range that ended in a taken digit would look like a slip.
        stated & Values::between(open.min(), open.max())
    };
    (!open.is_empty()).then_some((unknown, values))
}

impl ColumnRule {
    /// The rules short of `Try` that have something to say about an equation of this form.
    pub fn simple_ones(model: &Model, equation: &Polynomial) -> Vec<Self> {
        if Glance::at(model, equation).is_some() {
            return vec![Self::Glance];
        }
        let (terms, mut rules) = (&equation.terms, Vec::new());
        for (index, &(unknown, factor)) in terms.iter().enumerate() {
            if !equation.products.iter().any(|product| product.0.contains(&unknown)) {
                rules.push(Self::Bounds(unknown));
            }
            if !equation.is_linear() {
                continue;
            }
            if terms.len() <= 3 && model.is_letter(unknown) {
                let facing =
                    terms[..index].iter().filter(|t| model.is_letter(t.0) && t.1 == -factor);
                rules.extend(facing.map(|&(other, _)| Self::Differ(other, unknown)));
            }
            let divisor = terms.iter().filter(|t| t.0 != unknown).fold(0, |gcd, t| t.1.gcd(&gcd));
            if divisor > 1 {
                rules.push(Self::Multiple(unknown, divisor));
            }
        }
        rules
    }

    /// The one unknown that the rule's reason speaks of, with the values that this alone allows it.
    pub fn restriction(self, known: &Knowledge, equation: &Polynomial) -> Option<Narrowing> {
        let factor = |unknown| equation.factor(unknown).unwrap_or(1);
        let such_that = |unknown, holds: &dyn Fn(i64) -> bool| {
            let values = known.conceivable(unknown);
            (unknown, values.filter(|value| holds(factor(unknown) * value + equation.constant)))
        };
        Some(match self {
            Self::Bounds(unknown) => {
                let (low, high) = bounds(known, equation, unknown);
                (unknown, multiples_between(factor(unknown).abs(), low, high))
            }
            Self::Differ(first, second) => {
                let third = equation.terms.iter().find(|t| t.0 != first && t.0 != second)?;
                such_that(third.0, &|rest| rest != 0)
            }
            Self::Multiple(unknown, divisor) => such_that(unknown, &|rest| rest % divisor == 0),
            Self::Glance | Self::Try(_) => return None,
        })
    }

    pub fn apply(self, model: &Model, known: &Knowledge, equation: &Polynomial) -> Finding {
        match (self, self.restriction(known, equation)) {
            (_, Some((unknown, allowed))) => {
                let mut news = vec![narrowed(known, unknown, allowed)?];
                // What is left of the column is finished in the same step.
                if news[0].1.len() == 1 {
                    let after = known.after(&news);
                    let rest = Glance::at(model, &after.simplify(equation));
                    news.extend(narrowings(
                        rest.and_then(|it| it.allowed(&after)).unwrap_or_default(),
                    ));
                }
                Some(news)
            }
            (Self::Differ(..), _) => (equation.constant != 0).then(Vec::new),
            (Self::Try(pivot), _) => {
                let Some(cases) = Glance::for_each(model, known, equation, pivot) else {
                    return Some(Vec::new());
                };
                tried(known, equation, pivot, cases)
            }
            _ => Some(narrowings(Glance::at(model, equation)?.allowed(known)?).collect()),
        }
    }
}

fn tried(
    known: &Knowledge,
    equation: &Polynomial,
    pivot: usize,
    cases: Vec<(i64, Glance)>,
) -> Finding {
    let ways = Vec::from_iter(cases.into_iter().filter_map(|(value, glance)| {
        let mut way = glance.allowed(&known.with((pivot, Values::one(value))))?;
        way.push((pivot, value));
        Some(way)
    }));
    // A factor 0 leaves an unknown out of its way, and then it may be anything.
    let values = |unknown: usize| {
        let mut found = ways.iter().map(|way| way.iter().find(|it| it.0 == unknown));
        let values = found.try_fold(Values::default(), |all, it| Some(all | Values::one(it?.1)));
        Some((unknown, values?))
    };
    (!ways.is_empty()).then(|| equation.unknowns().into_iter().filter_map(values).collect())
}

/// The least and the most that the other terms allow that of `unknown` to be, without its sign.
pub fn bounds(known: &Knowledge, equation: &Polynomial, unknown: usize) -> (i64, i64) {
    let (low, high) =
        equation.range(|it| if it == unknown { (0, 0) } else { known.open(it).range_times(1) });
    if equation.factor(unknown) > Some(0) { (-high, -low) } else { (low, high) }
}

/// The values that lie from `low` to `high` when they are multiplied by `factor`.
pub fn multiples_between(factor: i64, low: i64, high: i64) -> Values {
    Values::between(Integer::div_ceil(&low, &factor), Integer::div_floor(&high, &factor))
}

pub fn digits_of(letters: &[usize], known: &Knowledge) -> Values {
    letters.iter().fold(Values::default(), |digits, &letter| digits | known.open(letter))
}
