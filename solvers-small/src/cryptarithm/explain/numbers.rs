//! The riddles in which each picture is a whole number, such as `🍎 + 🍎 = 20; 🍎 - 🍌 = 6`.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::notation::{signed_sum, times};
use super::{Explanation, Fact, Step, StepKind, Unknown};
use crate::cryptarithm::Puzzle;
use crate::cryptarithm::alphabet::BLANK;
use crate::cryptarithm::expression::{Equation, Expression, Symbol};
use crate::joined;

/// A riddle that passes one of these is none for a class, and is left to the digits.
const MOST_EQUATIONS: usize = 20;
const MOST_TERMS: usize = 64;
const MOST_TRIED: i64 = 1_000_000;

/// The factor of each product of unknowns. The empty product is 1.
type Terms = BTreeMap<Vec<usize>, i64>;

/// The only numbers that satisfy a riddle, one for each picture and blank.
pub struct Numbers {
    pub values: Vec<i64>,
    pub explanation: Explanation,
}

impl Puzzle {
    /// Whether it has pictures, and they and its blanks all stand alone.
    pub(in crate::cryptarithm) fn may_want_numbers(&self) -> bool {
        let is_picture = |&letter: &char| !self.name(letter).starts_with(char::is_alphabetic);
        let mut stand_alone = true;
        for equation in &self.equations {
            equation.walk(&mut |part| {
                stand_alone &= part.as_word().is_none_or(|it| it.len() == 1 || part.is_literal());
            });
        }
        let is_plain = self.base == 10 && self.divisions.is_empty();
        is_plain && stand_alone && self.letters.iter().any(is_picture)
    }

    /// `None` unless the equations lead to one whole number, 0 or more, for each unknown.
    pub(in crate::cryptarithm) fn numbers(&self) -> Option<Numbers> {
        (self.equations.len() <= MOST_EQUATIONS).then_some(())?;
        let values = Vec::from_iter(self.given.iter().map(|given| given.map(i64::from)));
        let mut solver = Solver { puzzle: self, values, steps: Vec::new() };
        while solver.values.contains(&None) {
            solver.find_one()?;
        }
        self.equations.iter().try_for_each(|it| solver.terms(it)?.is_empty().then_some(()))?;
        let values = Vec::from_iter(solver.values.iter().flatten().copied());
        let filled = self.spell(|index| values[index].to_string()).replace('*', "×");
        solver.steps.push(Step::new(StepKind::Solution, format!("Check: {filled}.")));
        let (sum, board) = (self.to_string(), self.board());
        let explanation = Explanation { sum, board, blanks: Vec::new(), steps: solver.steps };
        Some(Numbers { values, explanation })
    }
}

struct Solver<'a> {
    puzzle: &'a Puzzle,
    values: Vec<Option<i64>>,
    steps: Vec<Step>,
}

impl Solver<'_> {
    /// Takes an equation that has one unknown left, or else combines equations until one has.
    fn find_one(&mut self) -> Option<()> {
        let mut linear = Vec::new();
        for (number, equation) in (1..).zip(&self.puzzle.equations) {
            let terms = self.terms(equation)?;
            let (left, right) = (self.written(&equation.left), self.written(&equation.right));
            let (mut text, tidy) = (format!("{left} = {right}"), self.equation(&terms));
            if tidy != text
                && terms.iter().any(|(of, f)| of.len() > 1 || of.len() == 1 && f.abs() > 1)
            {
                text += &format!(", so {tidy}");
            }
            let text = format!("Equation {number} reads {text}.");
            if let Some(found) = only_root(&terms) {
                return self.conclude(text, found);
            }
            if !terms.is_empty() && terms.keys().all(|product| product.len() <= 1) {
                linear.push((terms, text));
            }
        }
        while let Some(shortest) = (0..linear.len()).min_by_key(|&it| linear[it].0.len()) {
            let (pivot, story) = linear.remove(shortest);
            let Some((unknown, &factor)) = pivot.last_key_value().filter(|it| !it.0.is_empty())
            else {
                continue;
            };
            for (terms, text) in &mut linear {
                let Some(&other) = terms.get(unknown) else { continue };
                let gcd = factor.gcd(&other) * factor.signum();
                let (mine, its) = (factor / gcd, other / gcd);
                let result = combined([(terms, mine), (&pivot, -its)])?;
                let told = |factor: i64, terms| match (factor.abs(), self.equation(terms)) {
                    (1, equation) => equation,
                    (factor, equation) => format!("{factor} times {equation}"),
                };
                let (first, second) = (told(mine, terms), told(its, &pivot));
                let verb = if its * orientation(terms) * orientation(&pivot) < 0 {
                    "Adding"
                } else {
                    "Taking"
                };
                let link = if verb == "Adding" { "to" } else { "from" };
                *text = format!(
                    "{text} {story} {verb} {second} {link} {first} gives {}.",
                    self.equation(&result)
                );
                if let Some(found) = only_root(&result) {
                    return self.conclude(text.clone(), found);
                }
                *terms = result;
            }
        }
        None
    }

    fn conclude(&mut self, reason: String, (index, value): (usize, i64)) -> Option<()> {
        let puzzle = self.puzzle;
        let known = (0..).zip(&self.values).filter_map(|(index, &value)| Some((index, value?)));
        let uses = Vec::from_iter(known.map(|(index, value)| self.fact(index, value)));
        let used = (0..self.values.len()).filter(|&it| self.values[it].is_some());
        let used = joined(used.map(|it| format!("{} = {}", self.name(it), self.shown(it))), "and");
        let start = if used.is_empty() { used } else { format!("We know that {used}. ") };
        let text = format!("{start}{reason} So {} = {value}.", self.name(index));
        self.values[index] = Some(value);
        let board = Some(puzzle.spell(|index| self.shown(index)).replace("; ", "\n"));
        let derives = vec![self.fact(index, value)];
        self.steps.push(Step { uses, derives, board, ..Step::new(StepKind::Deduction, text) });
        Some(())
    }

    fn fact(&self, index: usize, value: i64) -> Fact {
        let letters = &self.puzzle.letters;
        let blank = || Unknown::Blank(index - letters.len() + 1);
        let unknown = letters.get(index).map_or_else(blank, |&letter| Unknown::Letter(letter));
        Fact { unknown, name: self.puzzle.name_at(index), values: vec![value] }
    }

    fn name(&self, index: usize) -> String {
        self.puzzle.name(*self.puzzle.letters.get(index).unwrap_or(&BLANK)).into_owned()
    }

    fn shown(&self, index: usize) -> String {
        self.values[index].map_or_else(|| self.name(index), |value| value.to_string())
    }

    /// As it was typed, with the numbers found so far.
    fn written(&self, part: &Expression) -> String {
        let inner = |part: &Expression| match part {
            Expression::Word(_) => self.written(part),
            _ => format!("({})", self.written(part)),
        };
        let text: String =
            match part {
                Expression::Word(word) => {
                    return crate::cryptarithm::rows::places(word, &|it| self.shown(it)).concat();
                }
                Expression::Sum(terms) => String::from_iter(terms.iter().map(|(sign, term)| {
                    let is_sum = matches!(term, Expression::Sum(_));
                    let term = if is_sum { inner(term) } else { self.written(term) };
                    format!(" {} {term}", if *sign < 0 { '−' } else { '+' })
                })),
                Expression::Product(factors) => String::from_iter(factors.iter().map(|it| {
                    format!(" {} {}", if it.divides { '÷' } else { '×' }, inner(&it.value))
                })),
                Expression::Power { base, exponent, .. } => {
                    format!("{}^{}", inner(base), inner(exponent))
                }
            };
        text.trim_start_matches([' ', '+', '×']).to_owned()
    }

    /// With the unknowns on the left and the number on the right.
    fn equation(&self, terms: &Terms) -> String {
        let sign = orientation(terms);
        let unknowns = terms.iter().filter(|term| !term.0.is_empty()).map(|(product, factor)| {
            let names = Vec::from_iter(product.iter().map(|&it| self.name(it))).join("×");
            (sign * factor < 0, times(factor.abs(), names))
        });
        let number = -sign * terms.get(&Vec::new()).unwrap_or(&0);
        format!("{} = {number}", signed_sum(&Vec::from_iter(unknowns)))
    }

    /// The left side less the right, without denominators.
    fn terms(&self, Equation { left, right }: &Equation) -> Option<Terms> {
        let ([a, b], [c, d]) = (self.fraction(left)?, self.fraction(right)?);
        combined([(&product(&a, &d)?, 1), (&product(&c, &b)?, -1)])
    }

    /// `None` if it divides by 0, or grows too large.
    fn fraction(&self, part: &Expression) -> Option<[Terms; 2]> {
        let number = |value| Terms::from_iter((value != 0).then_some((Vec::new(), value)));
        let multiplied =
            |[a, b]: [Terms; 2], [c, d]: &[Terms; 2]| Some([product(&a, c)?, product(&b, d)?]);
        match part {
            Expression::Word(word) => Some([
                match word[..] {
                    [Symbol::Letter(it)] => self.values[it].map_or([(vec![it], 1)].into(), number),
                    _ => number(part.small_integer(10, &[])?),
                },
                number(1),
            ]),
            Expression::Sum(terms) => {
                terms.iter().try_fold([number(0), number(1)], |[a, b], it| {
                    let [c, d] = self.fraction(&it.1)?;
                    Some([
                        combined([(&product(&a, &d)?, 1), (&product(&c, &b)?, it.0)])?,
                        product(&b, &d)?,
                    ])
                })
            }
            Expression::Product(factors) => {
                factors.iter().try_fold([1, 1].map(number), |all, it| {
                    let mut fraction = self.fraction(&it.value)?;
                    fraction.rotate_left(it.divides.into());
                    multiplied(all, &fraction).filter(|[_, below]| !below.is_empty())
                })
            }
            Expression::Power { base, exponent, .. } => {
                let exponent = exponent.is_literal().then(|| exponent.small_integer(10, &[]))??;
                let base = self.fraction(base).filter(|_| (0..=4).contains(&exponent))?;
                (0..exponent).try_fold([1, 1].map(number), |all, _| multiplied(all, &base))
            }
        }
    }
}

/// The sign that makes the first unknown's factor positive.
fn orientation(terms: &Terms) -> i64 {
    terms.iter().find(|term| !term.0.is_empty()).map_or(1, |term| term.1.signum())
}

fn summed(terms: impl Iterator<Item = Option<(Vec<usize>, i64)>>) -> Option<Terms> {
    let mut sum = Terms::new();
    for term in terms {
        let (product, factor) = term.filter(|term| term.0.len() <= MOST_TERMS)?;
        let total = sum.entry(product).or_default();
        *total = total.checked_add(factor).filter(|&total| total != i64::MIN)?;
    }
    sum.retain(|_, factor| *factor != 0);
    (sum.len() <= MOST_TERMS).then_some(sum)
}

fn combined(parts: [(&Terms, i64); 2]) -> Option<Terms> {
    summed(parts.into_iter().flat_map(|(terms, by)| {
        terms.iter().map(move |(product, factor)| Some((product.clone(), factor.checked_mul(by)?)))
    }))
}

fn product(left: &Terms, right: &Terms) -> Option<Terms> {
    summed(left.iter().flat_map(|(a, f)| {
        right.iter().map(move |(b, g)| {
            let mut both = [&a[..], b].concat();
            both.sort_unstable();
            Some((both, f.checked_mul(*g)?))
        })
    }))
}

/// The unknown and its value, if the equation has one unknown and just one whole number fits.
fn only_root(terms: &Terms) -> Option<(usize, i64)> {
    let (highest, &lead) = terms.last_key_value()?;
    let unknown = *highest.first()?;
    terms.keys().flatten().all(|&other| other == unknown).then_some(())?;
    if highest.len() == 1 {
        let (value, remainder) = (-terms.get(&Vec::new()).unwrap_or(&0)).div_rem(&lead);
        return (remainder == 0 && value >= 0).then_some((unknown, value));
    }
    // No root is greater than 1 and the largest factor together.
    let most = terms.values().map(|it| it.abs()).max().filter(|&most| most <= MOST_TRIED)? + 1;
    let total = |value: i64| {
        terms.iter().try_fold(0i128, |sum, (product, &factor)| {
            let power = i128::from(value).checked_pow(product.len() as u32)?;
            sum.checked_add(power.checked_mul(factor.into())?)
        })
    };
    let mut roots = (0..=most).filter(|&value| total(value) == Some(0));
    roots.next().filter(|_| roots.next().is_none()).map(|value| (unknown, value))
}
