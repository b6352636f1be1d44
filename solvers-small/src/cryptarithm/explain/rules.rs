//! The rules of inference. None knows any particular puzzle.

use num_integer::Integer;

use super::fit::Fits;
use super::knowledge::{Knowledge, Narrowing};
use super::model::Model;
use super::polynomial::Polynomial;
use crate::cryptarithm::values::Values;

/// The equation that a rule reads: a column, with fixed unknowns put in.
#[derive(Clone)]
pub struct Reading {
    pub column: usize,
    /// Another column, which was used to replace one unknown.
    pub helper: Option<usize>,
    pub equation: Polynomial,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnRule {
    /// Each side lies in the range that the other can reach.
    Bounds,
    /// These two letters face each other and differ, so the rest of the equation does not cancel.
    Differ(usize, usize),
    /// The terms other than this unknown are multiples of this number.
    Multiple(usize, i64),
    /// A value must be part of a way to satisfy the equation with different digits.
    Fit,
}

#[derive(Clone)]
pub enum Rule {
    Column(Reading, ColumnRule),
    /// The few ways to fill one column are tried in another.
    Pair([Reading; 2]),
    /// Other letters have all but one of this letter's digits.
    LastDigit(usize),
    /// These letters have no more digits between them than they need.
    Group(Vec<usize>),
    /// Every digit is used, and only one letter can have this one.
    LastLetter(i64),
}

/// What a rule finds: the values that it leaves to some unknowns, or `None` for a contradiction.
pub type Finding = Option<Vec<Narrowing>>;

impl Rule {
    pub fn apply(&self, model: &Model, known: &Knowledge) -> Finding {
        let left = match self {
            Self::Column(reading, rule) => rule.apply(model, known, &reading.equation)?,
            Self::Pair(_) => self.listed(model, known).last()?.narrowings()?,
            Self::LastDigit(letter) => vec![(*letter, known.open(*letter))],
            Self::Group(group) => {
                let digits = digits_of(group, known);
                if digits.len() < group.len() {
                    return None;
                }
                let others =
                    model.letters().filter(|l| digits.len() == group.len() && !group.contains(l));
                others.map(|letter| (letter, known.open(letter) - digits)).collect()
            }
            Self::LastLetter(digit) => {
                let mut takers =
                    model.letters().filter(|&letter| known.open(letter).contains(*digit));
                let first = takers.next()?;
                if takers.next().is_some() {
                    Vec::new()
                } else {
                    vec![(first, Values::one(*digit))]
                }
            }
        };
        left.iter().all(|(_, values)| !values.is_empty()).then_some(left)
    }

    /// The ways that the step lists for the reader: after each of its columns.
    pub fn listed(&self, model: &Model, known: &Knowledge) -> Vec<Fits> {
        match self {
            Self::Column(reading, ColumnRule::Fit) => {
                vec![Fits::of(model, known, &reading.equation)]
            }
            Self::Pair([first, second]) => {
                let first = Fits::of(model, known, &first.equation);
                let both = first.extended(usize::MAX, model, known, &second.equation);
                [first].into_iter().chain(both).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The columns that it reads, counted from 0.
    pub fn columns(&self) -> Vec<usize> {
        match self {
            Self::Column(reading, _) => {
                [reading.column].into_iter().chain(reading.helper).collect()
            }
            Self::Pair(pair) => pair.iter().map(|reading| reading.column).collect(),
            _ => Vec::new(),
        }
    }

    /// The unknowns that it reads.
    pub fn subjects(&self, model: &Model) -> Vec<usize> {
        match self {
            Self::Column(..) | Self::Pair(_) => {
                let columns = self.columns().into_iter();
                columns.flat_map(|column| model.columns[column].unknowns()).collect()
            }
            Self::LastDigit(letter) => vec![*letter],
            Self::Group(group) => group.clone(),
            Self::LastLetter(_) => model.letters().collect(),
        }
    }
}

impl ColumnRule {
    /// The rules short of `Fit` that have something to say about an equation of this form.
    pub fn simple_ones(model: &Model, equation: &Polynomial) -> Vec<Self> {
        let mut rules = vec![Self::Bounds];
        let terms = if equation.is_linear() { &equation.terms[..] } else { &[] };
        for (index, &(unknown, factor)) in terms.iter().enumerate() {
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

    /// Whether it matters to the rule which values are open to this unknown of its equation.
    pub fn reads_values_of(self, unknown: usize) -> bool {
        match self {
            Self::Differ(first, second) => unknown != first && unknown != second,
            Self::Multiple(subject, _) => unknown == subject,
            Self::Bounds | Self::Fit => true,
        }
    }

    fn apply(self, model: &Model, known: &Knowledge, equation: &Polynomial) -> Finding {
        let Polynomial { terms, constant, .. } = equation;
        match self {
            Self::Bounds if !equation.is_linear() => {
                let narrow = |unknown: usize| {
                    let may_be = |value| {
                        let (low, high) = equation.range(|other| match other == unknown {
                            true => (value, value),
                            false => known.open(other).range_times(1),
                        });
                        low <= 0 && 0 <= high
                    };
                    (unknown, known.open(unknown).filter(may_be))
                };
                Some(equation.unknowns().into_iter().map(narrow).collect())
            }
            Self::Bounds => {
                let (low, high) = known.range(equation);
                let narrow = |&(unknown, factor): &(usize, i64)| {
                    let (least, greatest) = known.open(unknown).range_times(factor);
                    let room = greatest - high..=least - low;
                    (unknown, known.open(unknown).filter(|value| room.contains(&(factor * value))))
                };
                (low <= 0 && 0 <= high).then(|| terms.iter().map(narrow).collect())
            }
            Self::Differ(first, second) => {
                match terms.iter().find(|t| t.0 != first && t.0 != second) {
                    Some(&(third, factor)) => Some(vec![(
                        third,
                        known.open(third).filter(|value| factor * value + constant != 0),
                    )]),
                    None => (*constant != 0).then(Vec::new),
                }
            }
            Self::Multiple(unknown, divisor) => {
                let factor = equation.factor(unknown).unwrap_or(0);
                let fits = |value| (factor * value + constant) % divisor == 0;
                Some(vec![(unknown, known.open(unknown).filter(fits))])
            }
            Self::Fit => Fits::of(model, known, equation).narrowings(),
        }
    }
}

pub fn digits_of(letters: &[usize], known: &Knowledge) -> Values {
    letters.iter().fold(Values::default(), |digits, &letter| digits | known.open(letter))
}
