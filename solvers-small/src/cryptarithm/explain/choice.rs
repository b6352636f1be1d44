//! Picks the next step: the easiest that settles something, or else the best case split.

use super::knowledge::Knowledge;
use super::model::{Linear, Model};
use super::rules::{ColumnRule, Finding, Reading, Rule, fits};
use crate::cryptarithm::values::Values;

/// The most ways to fill a column that a step lists. With more, a reader is better served by cases.
const MAX_FITS: usize = 6;
/// `Fit` is tried only on equations with at most this many combinations of values.
const MAX_COMBINATIONS: usize = 2000;

/// The best rule to apply with its news, if any rule has some.
pub fn next_step(model: &Model, known: &Knowledge) -> Option<(Rule, Finding)> {
    let mut choice = Choice { model, known, best: None };
    choice.offer_digit_rules();
    if choice.best.as_ref().is_none_or(|(merit, ..)| merit.gain != Gain::Contradiction) {
        let readings = readings(model, known);
        for reading in &readings {
            for rule in ColumnRule::simple_ones(model, &reading.equation) {
                choice.offer(Rule::Column(reading.clone(), rule));
            }
            if is_digit_and_carry(model, reading) {
                choice.offer(Rule::Column(reading.clone(), ColumnRule::Fit));
            }
        }
        if choice.best.as_ref().is_none_or(|(merit, ..)| merit.gain == Gain::Narrows) {
            for reading in readings.into_iter().filter(|r| has_few_fits(model, known, &r.equation))
            {
                choice.offer(Rule::Column(reading, ColumnRule::Fit));
            }
        }
    }
    choice.best.map(|(_, rule, finding)| (rule, finding))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    Contradiction,
    Fixes,
    Narrows,
}

/// Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    gain: Gain,
    /// For a step that only narrows: the fewest values that it leaves an unknown.
    values_left: usize,
    /// Roughly how many things the reader must hold in mind.
    effort: usize,
}

struct Choice<'a> {
    model: &'a Model<'a>,
    known: &'a Knowledge,
    best: Option<(Merit, Rule, Finding)>,
}

impl Choice<'_> {
    fn offer(&mut self, rule: Rule) {
        let known = self.known;
        let mut finding = rule.apply(self.model, known);
        let (gain, values_left) = match &mut finding {
            None => (Gain::Contradiction, 0),
            Some(news) => {
                let restates = matches!(rule, Rule::LastDigit(_));
                news.retain(|&(unknown, values)| restates || values != known.open(unknown));
                match news.iter().map(|(_, values)| values.len()).min() {
                    None => return,
                    Some(1) => {
                        // Beside a fixed value, a long list is noise. It can be derived again if needed.
                        news.retain(|(_, values)| values.len() <= 2);
                        (Gain::Fixes, 0)
                    }
                    Some(fewest) => (Gain::Narrows, fewest),
                }
            }
        };
        let effort = match &rule {
            Rule::Column(reading, ColumnRule::Fit) if is_digit_and_carry(self.model, reading) => 1,
            Rule::Column(reading, rule) => {
                let (helped, listed) = (reading.helper.is_some(), *rule == ColumnRule::Fit);
                reading.equation.terms.len() + 2 * usize::from(helped) + 2 * usize::from(listed)
            }
            Rule::LastDigit(_) => 0,
            Rule::Group(group) => group.len(),
            Rule::LastLetter(_) => 4,
        };
        let merit = Merit { gain, values_left, effort };
        if self.best.as_ref().is_none_or(|(best, ..)| merit < *best) {
            self.best = Some((merit, rule, finding));
        }
    }

    fn offer_digit_rules(&mut self) {
        let (model, known) = (self.model, self.known);
        let base = model.puzzle.base;
        if model.letters().len() > base.into() {
            return self.offer(Rule::Group(model.letters().collect()));
        }
        for letter in model.letters() {
            let digits = known.open(letter);
            if digits.is_empty() || digits.len() == 1 && known.fixed(letter).is_none() {
                self.offer(Rule::LastDigit(letter));
                continue;
            }
            let within = |&other: &usize| (known.open(other) - digits).is_empty();
            let group: Vec<_> = model.letters().filter(within).collect();
            if group.len() >= digits.len().max(2) {
                self.offer(Rule::Group(group));
            }
        }
        if model.letters().len() == base.into() {
            (0..base.into()).for_each(|digit| self.offer(Rule::LastLetter(digit)));
        }
    }
}

/// Each column from the left, then each with an unknown replaced by way of a short column.
fn readings(model: &Model, known: &Knowledge) -> Vec<Reading> {
    let plain =
        |(column, equation)| Reading { column, helper: None, equation: known.simplify(equation) };
    let mut readings: Vec<_> = model.columns.iter().enumerate().rev().map(plain).collect();
    let mut combined = Vec::new();
    for helper in readings.iter().filter(|helper| matches!(helper.equation.terms.len(), 2 | 3)) {
        for &(unknown, _) in helper.equation.terms.iter().filter(|term| term.1.abs() == 1) {
            for main in &readings {
                if main.column == helper.column || main.equation.factor(unknown).is_none() {
                    continue;
                }
                let equation = main.equation.substitute(unknown, &helper.equation);
                if equation.terms.len() <= main.equation.terms.len() {
                    combined.push(Reading {
                        column: main.column,
                        helper: Some(helper.column),
                        equation,
                    });
                }
            }
        }
    }
    readings.append(&mut combined);
    readings
}

/// Whether the column reads like `14 = R + 10*c1`, where both unknowns show at a glance.
fn is_digit_and_carry(model: &Model, reading: &Reading) -> bool {
    let base = i64::from(model.puzzle.base);
    reading.helper.is_none()
        && matches!(reading.equation.terms[..], [(_, -1), (_, f)] if f == -base)
}

fn has_few_fits(model: &Model, known: &Knowledge, equation: &Linear) -> bool {
    let sizes = equation.terms.iter().map(|term| known.open(term.0).len());
    sizes.fold(1, usize::saturating_mul) <= MAX_COMBINATIONS
        && fits(model, known, equation).len() <= MAX_FITS
}

/// The unknown whose cases leave least to do, or `None` if all are fixed.
/// Each column read in looking ahead is paid from `budget`. Once that is spent, fewest cases win.
pub fn next_split(model: &Model, known: &Knowledge, budget: &mut usize) -> Option<usize> {
    /// Looking ahead is dear, so only this many of the unknowns with fewest values are tried.
    const CANDIDATES: usize = 12;
    let mut open: Vec<_> =
        model.unknowns().filter(|&unknown| known.fixed(unknown).is_none()).collect();
    open.sort_by_key(|&unknown| known.open(unknown).len());
    let mut work = |unknown: usize| -> f64 {
        let cases =
            known.open(unknown).iter().map(|value| known.with((unknown, Values::one(value))));
        cases
            .map(|case| work_left(model, case, budget))
            .sum::<Option<f64>>()
            .unwrap_or(f64::INFINITY)
    };
    let rated = open.into_iter().take(CANDIDATES).map(|unknown| (work(unknown), unknown));
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, unknown)| unknown)
}

/// A guess at the steps that a case needs: those that the rules take, and more for what stays open.
fn work_left(model: &Model, mut known: Knowledge, budget: &mut usize) -> Option<f64> {
    let mut steps = 1.0;
    loop {
        *budget = budget.checked_sub(model.columns.len())?;
        let Some((_, finding)) = next_step(model, &known) else { break };
        steps += 1.0;
        let Some(news) = finding else { return Some(steps) };
        known.learn(&news);
    }
    let choices: f64 = model.letters().map(|letter| known.open(letter).len() as f64).product();
    // Of eight pairs of constants tried, this gave about the fewest steps on the known sums.
    Some(steps + 2.0 * choices.powf(0.2))
}
